"""One synthesizer for each sound. Importing a module here adds its sounds to `RECIPES`."""

from tools.sounds.recipe import RECIPES
from tools.sounds.recipes import (
    doors,
    electrics,
    evidence,
    gear,
    ghost,
    haunting,
    household,
    investigator,
    loops,
    possessions,
    props,
    screens,
    supplies,
    weather,
)

__all__ = [
    "RECIPES",
    "doors",
    "electrics",
    "evidence",
    "gear",
    "ghost",
    "haunting",
    "household",
    "investigator",
    "loops",
    "possessions",
    "props",
    "screens",
    "supplies",
    "weather",
]
