"""Rooms, doors and temperatures."""

from dataclasses import dataclass

from game.components.settings import HidingLevel, LevelOrNone
from game.engine.component import component
from game.engine.events import Event
from game.engine.rules import Data
from game.engine.world import Entity


class RoomConfig(Data):
    """The `[rooms]` section."""

    favorite_change: dict[LevelOrNone, float]  # the chance that the favorite room changes
    doors_open: dict[LevelOrNone, float]  # the chance that an interior door starts open
    hiding_blocked: dict[HidingLevel, float]  # the fraction of hiding places that are blocked
    hiding_spared: tuple[int, int, int, int]  # subtracted from the number blocked, by team size
    heated: float  # the temperature of an indoor room with the power on
    fast_cooling: float  # degrees per second
    slow_cooling: float  # degrees per second, in the ghost's room below `WeatherDefinition.low`
    warming: float  # degrees per second
    coldest: float  # the temperature to which the ghost cools its room
    coldest_freezing: float  # the same, for a ghost with the freezing evidence


@component("room", write_barrier=True)
class Room:
    """A room of the site, on an entity of its own."""

    name: str
    large: bool
    outdoor: bool


@component("temperature")
class Temperature:
    """A room's air temperature, in degrees Celsius."""

    degrees: float


@component("occupant")
class Occupant:
    """Marks an entity whose `InRoom` is updated as it moves."""


@component("in_room")
class InRoom:
    """The room that an entity is in. An entity that is off the site lacks this component."""

    room: Entity


@component("visited_rooms")
class VisitedRooms:
    """The names of the rooms that this investigator has entered."""

    rooms: list[str]


@component("favorite_room")
class FavoriteRoom:
    """A singleton with the ghost's favorite room."""

    room: Entity


@component("door", write_barrier=True)
class Door:
    """The state of a door."""

    openness: float = 0.0  # 0 is shut, 1 is wide open
    locked: bool = False


@component("blocked_hiding_area")
class BlockedHidingArea:
    """A hiding place that clutter makes inaccessible. `outline` is its polygon."""

    outline: list[tuple[float, float]]


@component("site_entities")
class SiteEntities:
    """A singleton that maps the names of the site's rooms and doors to their entities."""

    rooms: dict[str, Entity]
    doors: dict[str, Entity]


@dataclass(frozen=True)
class FavoriteChanged(Event, name="favorite_changed"):
    """The ghost's favorite room changed to `room`."""

    room: Entity


@dataclass(frozen=True)
class DoorMoved(Event, name="door_moved"):
    """`door` moved to a new `openness`."""

    door: Entity
    openness: float
