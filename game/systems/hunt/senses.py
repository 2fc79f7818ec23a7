"""How a hunting ghost detects investigators. Darkness does not affect its sight."""

from game.components.ghost import PathFollower
from game.components.hunt import HuntConfig
from game.engine.geometry import Point
from game.engine.stats import Stat, constant
from game.engine.text import later
from game.engine.world import Entity, World
from game.site.site import Site
from game.systems.gear_state import has_active_electronics
from game.systems.investigator.movement import is_crouching
from game.systems.queries import apart, living_on_site, place_of
from game.systems.sight import in_sight, is_behind_cover

CHASE_PURPOSE = "chase"

VOICE_RANGE: Stat[Entity] = Stat(
    "hearing", lambda world, _ghost: world.given(HuntConfig).hears_voices, later("usual"), " m"
)
ELECTRONICS_RANGE: Stat[Entity] = Stat(
    "electronics_range",
    lambda world, _ghost: world.given(HuntConfig).senses_electronics,
    later("usual"),
    " m",
)


# The subject of these three stats is an investigator. At an interest of 0, the ghost neither
# detects nor harms them.
TARGET_INTEREST: Stat[Entity] = constant("interest", 1.0)
# Above 0, the investigator's voice and electronics are detected at any distance.
TARGET_EXPOSURE: Stat[Entity] = constant("exposure", 0.0)
# If not 0, the ghost knows the investigator's position without sensing them.
TARGET_REVEALED: Stat[Entity] = constant("second_sight", 0.0)


def get_sensed_position(world: World, ghost: Entity, investigator: Entity) -> Point:
    """Return the position of `investigator`, on the floor of `ghost` if on stairs to it."""
    position, ghost_floor = place_of(world, investigator), place_of(world, ghost).floor
    stairs = world.given(Site).floors[position.floor].find_stairs(position.x, position.y)
    return (
        Point(position.x, position.y, ghost_floor)
        if stairs and stairs.properties.to == ghost_floor
        else position
    )


def compute_sensed_distance(world: World, ghost: Entity, investigator: Entity) -> float:
    """Return the distance in metres from `ghost` to the sensed position of `investigator`."""
    return apart(place_of(world, ghost), get_sensed_position(world, ghost, investigator))


def can_see_investigator(world: World, ghost: Entity, investigator: Entity) -> bool:
    """Return whether `ghost` sees `investigator`, given obstacles, hiding areas and cover."""
    ghost_position, position = (
        place_of(world, ghost),
        get_sensed_position(world, ghost, investigator),
    )
    if not in_sight(world, ghost_position, position):
        return False
    floor_geometry = world.given(Site).floors[position.floor]
    if (
        closet := floor_geometry.find_hiding_area(position.x, position.y)
    ) and closet is not floor_geometry.find_hiding_area(ghost_position.x, ghost_position.y):
        # The ghost sees into a hiding area only if it has chased someone there.
        is_close = apart(ghost_position, position) <= world.given(HuntConfig).kill_range
        return is_close and world.get(ghost, PathFollower).purpose == CHASE_PURPOSE
    return not (
        is_crouching(world, investigator) and is_behind_cover(world, ghost_position, position)
    )


def list_targets_by_distance(world: World, ghost: Entity) -> list[Entity]:
    """Return the living investigators on the site whom `ghost` may target, nearest first."""
    targets = (
        investigator
        for investigator in living_on_site(world)
        if world.stat(TARGET_INTEREST, investigator)
    )
    return sorted(
        targets, key=lambda investigator: compute_sensed_distance(world, ghost, investigator)
    )


def is_in_sense_range(
    world: World, ghost: Entity, investigator: Entity, range_stat: Stat[Entity]
) -> bool:
    """Return whether `investigator` is within `range_stat` of `ghost`, or is exposed."""
    return (
        compute_sensed_distance(world, ghost, investigator) <= world.stat(range_stat, ghost)
        or world.stat(TARGET_EXPOSURE, investigator) > 0
    )


def can_sense_electronics(world: World, ghost: Entity, investigator: Entity) -> bool:
    """Return whether `investigator` carries active electronics that `ghost` detects."""
    return is_in_sense_range(
        world, ghost, investigator, ELECTRONICS_RANGE
    ) and has_active_electronics(world, investigator)
