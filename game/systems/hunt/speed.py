"""The ghost's speed in a hunt. Both stats are also readable between hunts, for the lab."""

from game.components.hunt import Hunting
from game.engine.mod import Mod
from game.engine.stats import Stat
from game.engine.text import later
from game.engine.world import Entity, World
from game.systems.ghost.walking import GHOST_SPEED
from game.systems.queries import get_behavior_type

# `HUNT_PACE` excludes the line-of-sight multiplier, and `HUNT_SPEED` includes it.
HUNT_PACE: Stat[Entity] = Stat(
    "hunt_pace",
    lambda world, ghost: get_behavior_type(world, ghost).hunt_speed,
    later("its type"),
    " m/s",
)
HUNT_SPEED: Stat[Entity] = Stat(
    "hunt_speed", lambda world, ghost: world.stat(HUNT_PACE, ghost), later("pace"), " m/s"
)


def _get_hunt_speed_override(world: World, ghost: Entity) -> float | None:
    """Return `HUNT_SPEED` if `ghost` is hunting, or None."""
    return world.stat(HUNT_SPEED, ghost) if world.has(ghost, Hunting) else None


def _get_line_of_sight_multiplier(world: World, ghost: Entity) -> float | None:
    """Return the hunt's speed multiplier, or None outside a hunt or for a type without one."""
    hunt = world.find(ghost, Hunting)
    return hunt.rush if hunt and get_behavior_type(world, ghost).speeds_up else None


def setup(mod: Mod) -> None:
    """Register the hunt's override of `GHOST_SPEED` and the line-of-sight multiplier."""
    mod.replace(GHOST_SPEED, later("hunting"), _get_hunt_speed_override)
    mod.multiply(HUNT_SPEED, later("line of sight"), _get_line_of_sight_multiplier)
