"""The truck's sanity monitor, whose readings include a random offset."""

from game.components.investigator import Alive
from game.components.sanity import FULL_SANITY, Sanity, SanityConfig, SanityMonitorOffset
from game.components.settings import Difficulty
from game.engine.geometry import clamp
from game.engine.mod import Mod
from game.engine.system import Phase, System
from game.engine.world import Entity, World
from game.systems.sanity.change import team_sanity


class SanityMonitor(System):
    """Periodically gives each investigator's reading a new random offset."""

    phase = Phase.SENSES
    period = 2.0

    def process(self, dt: float) -> None:
        max_offset = self.world.given(SanityConfig).monitor_error
        for _investigator, offset in self.world.each(SanityMonitorOffset):
            offset.points = self.world.random("monitor").uniform(-max_offset, max_offset)


def get_displayed_sanity(world: World, investigator: Entity) -> float | None:
    """Return the reading for `investigator`, or None if they are dead or the monitor is broken."""
    if not world.given(Difficulty).sanity_monitor or not world.has(investigator, Alive):
        return None
    return clamp(
        world.get(investigator, Sanity).value + world.get(investigator, SanityMonitorOffset).points,
        0,
        FULL_SANITY,
    )


def get_displayed_team_sanity(world: World) -> float | None:
    """Return the team reading, or None if nobody is alive or the monitor is broken.

    It is less accurate than an individual reading, because the offsets are summed.
    """
    offsets = [
        offset.points for _investigator, (offset, _alive) in world.query(SanityMonitorOffset, Alive)
    ]
    if not world.given(Difficulty).sanity_monitor or not offsets:
        return None
    return clamp(team_sanity(world) + sum(offsets), 0, FULL_SANITY)


def setup(mod: Mod) -> None:
    """Register the `SanityMonitor` system."""
    mod.systems(SanityMonitor)
