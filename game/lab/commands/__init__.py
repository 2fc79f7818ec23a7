"""The language's commands, by topic. A command's docstring is its help."""

from game.engine.mod import Mod
from game.lab.commands import files, flow, ghost, keyboard, values, world
from game.lab.grammar import Command, add_commands


def setup(mod: Mod) -> None:
    """Register every command that the topic modules define."""
    for module in (flow, keyboard, world, ghost, values, files):
        add_commands(mod, *(value for value in vars(module).values() if isinstance(value, Command)))
