"""Adds two ghost types, each with its own trait."""

from game.api import Mod

from . import follows_movement, mood_swings


def setup(mod: Mod) -> None:
    """Register both traits."""
    follows_movement.setup(mod)
    mood_swings.setup(mod)
