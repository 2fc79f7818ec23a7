"""The condition that both the heartbeat sound and the `dread_gaze` drain use."""

from game.components.ghost import Manifesting
from game.components.hunt import HuntConfig, Hunting
from game.components.investigator import Alive
from game.components.room import InRoom
from game.engine.world import Entity, World
from game.systems.queries import apart, place_of, the_ghost
from game.systems.sight import in_sight


def is_embodied(world: World, ghost: Entity) -> bool:
    """Return whether `ghost` shows its body: not as a mist, and not in a hunt's grace period."""
    manifestation, hunt = world.find(ghost, Manifesting), world.find(ghost, Hunting)
    return bool((manifestation and not manifestation.mist) or (hunt and not hunt.grace))


def is_exposed_to(world: World, investigator: Entity, ghost: Entity, max_distance: float) -> bool:
    """Return whether a living `investigator` on the site has the embodied `ghost` in sight."""
    ghost_position, position = place_of(world, ghost), place_of(world, investigator)
    return (
        is_embodied(world, ghost)
        and world.has(investigator, Alive)
        and world.has(investigator, InRoom)
        and apart(ghost_position, position) <= max_distance
        and in_sight(world, ghost_position, position)
    )


def can_hear_heartbeat(world: World, investigator: Entity) -> bool:
    """Return whether `investigator` is exposed to the ghost within the heartbeat range."""
    return is_exposed_to(world, investigator, the_ghost(world), world.given(HuntConfig).heartbeat)
