"""Synthesizes every sound in assets/sounds. Run it as `python -m tools.sounds [ID ...]`."""
