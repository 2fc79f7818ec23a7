"""Runs the command line as `python -m game`."""

from game.cli import main

main()
