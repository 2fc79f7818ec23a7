"""Electric power, switches and lights."""

from dataclasses import dataclass

from game.components.id_types import SoundId
from game.components.settings import Positive, Range
from game.engine.component import component
from game.engine.events import Event
from game.engine.rules import Data
from game.engine.world import Entity
from game.site.plan import MapSize

Color = tuple[int, int, int]


class LightConfig(Data):
    """The `[lights]` section."""

    most_on: dict[MapSize, int]  # the maximum number of switches on without an overload
    ceiling_radius: float
    flicker_range: float  # from an investigator, within which lights flicker
    # mean seconds between flickers at sanity 0 and at 100
    flicker_interval: tuple[Positive, Positive]
    flicker_seconds: Range


@component("power")
class Power:
    """A singleton with the state of the site's electricity."""

    on: bool
    broken: bool = False  # the breaker cannot be turned on


@component("breaker")
class Breaker:
    """Marks the breaker, which toggles `Power`."""


@component("switch", write_barrier=True)
class Switch:
    """The part of a light switch or an appliance."""

    on: bool = False
    load: bool = True  # counts toward an overload
    sound: SoundId = "switch"  # played when it turns on


@component("main_switch", write_barrier=True)
class MainSwitch:
    """Marks a switch of the ceiling lights of `room`."""

    room: Entity


@component("bulb", write_barrier=True)
class Bulb:
    """The part of an electric light source."""

    radius: float
    color: Color = (255, 222, 170)
    switch: Entity | None = None  # defaults to its own; without any, it is always lit
    broken: bool = False
    red: bool = False  # a manifestation lights it red, regardless of its switch
    glowing: bool = False  # derived: whether it currently emits light
    flickers_until: float = 0.0  # the time at which its flicker ends


@component("room_light", write_barrier=True)
class RoomLight:
    """How lit a room is."""

    share: float = 0.0  # the fraction of its main switches that are on, powered and unbroken


@dataclass(frozen=True)
class Switched(Event, name="switched"):
    """`switch` was turned on or off. `by` is the investigator who did it, if any."""

    switch: Entity
    on: bool
    by: Entity | None


@dataclass(frozen=True)
class PowerChanged(Event, name="power_changed"):
    """The power turned on or off. `overload` is whether too many lights caused it."""

    on: bool
    overload: bool


@dataclass(frozen=True)
class Flickered(Event, name="flickered"):
    """Lights began to flicker. `lights` is their number."""

    lights: int
