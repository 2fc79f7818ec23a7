"""Sounds, and how far they can be heard."""

from dataclasses import dataclass

from game.components.settings import Positive
from game.engine.events import Event
from game.engine.geometry import Point
from game.engine.rules import Data
from game.engine.world import Entity


class SoundDefinition(Data):
    """An entry of `[sounds]`."""

    caption: str = ""  # shown when it is heard
    range: float = 8.0
    volume: float = 1.0  # from 0 to 1


class HearingConfig(Data):
    """The `[hearing]` section."""

    through_wall: Positive  # multiplies a sound's range and volume, per wall
    most_walls: int  # the maximum number of walls counted
    through_floor: Positive  # multiplies them per floor


@dataclass(frozen=True)
class Noise(Event, name="noise"):
    """`sound` was played at the position `at`."""

    sound: str
    at: Point
    by: Entity | None = None  # the investigator who made it
    range: float | None = None  # overrides `SoundDefinition.range`
