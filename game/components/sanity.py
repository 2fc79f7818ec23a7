"""The config, components and events of sanity."""

from dataclasses import dataclass, field

from game.components.settings import Range
from game.engine.component import component
from game.engine.events import Event
from game.engine.rules import Data
from game.engine.world import Entity
from game.site.plan import MapSize

FULL_SANITY = 100.0


class SanityConfig(Data):
    """The `[sanity]` section."""

    drain: dict[MapSize, Range]  # points per second in the dark: during setup, and afterwards
    solo: float  # multiplies the drain when there is one investigator
    large_room_lit: float  # multiplies the drain in a fully lit large room
    setup_floor: float  # the minimum to which sanity can fall during setup
    death: float  # the points lost when a teammate dies
    medication_limit: float  # the sanity above which medication is refused
    monitor_error: float  # the maximum error of the truck's monitor, in points


@component("sanity")
class Sanity:
    """An investigator's sanity, from 0 to `FULL_SANITY`."""

    value: float
    # the cumulative change from each cause
    by_cause: dict[str, float] = field(default_factory=dict)


@component("sanity_monitor_offset")
class SanityMonitorOffset:
    """The error that the truck's monitor currently adds to this investigator's sanity."""

    points: float = 0.0


@component("medicated")
class Medicated:
    """On an investigator while medication is restoring sanity."""

    doses: list[tuple[float, float]]  # (remaining points, points per second)
    free_sprint: bool = False  # sprinting uses no stamina


@dataclass(frozen=True)
class SanityChanged(Event, name="sanity_changed"):
    """The sanity of the investigator `who` changed abruptly, by `by` points.

    Gradual changes emit no event, and only accumulate in `Sanity.by_cause`.
    """

    who: Entity
    by: float
    cause: str
