"""Line-of-sight queries for the rules. They are independent of the renderer's shadows."""

from collections.abc import Iterator

from game.components.investigator import InvestigatorConfig
from game.components.room import Door, SiteEntities
from game.components.spatial import Facing
from game.engine.geometry import (
    Point,
    Segment,
    compute_angle_difference,
    compute_heading,
    segments_intersect,
)
from game.engine.world import Entity, World
from game.site.site import Site
from game.systems.queries import apart, place_of

# A sight line to a surface stops this far before its end, which may be on a wall or a door.
_SURFACE_MARGIN_METRES = 0.2


def find_sight_obstacles(world: World, start: Point, end: Point) -> Iterator[Segment]:
    """Yield the walls, tall furniture sides and door leaves that cross `start` to `end`.

    Only the floor of `start` is searched.
    """
    floor_geometry = world.given(Site).floors[start.floor]
    line = start.x, start.y, end.x, end.y
    for segment in floor_geometry.opaque_segments.query_segment(line):
        if segments_intersect(line, segment):
            yield segment
    for leaf in find_door_leaves(world, start, end):
        if segments_intersect(line, leaf):
            yield leaf


def find_door_leaves(world: World, start: Point, end: Point) -> Iterator[Segment]:
    """Yield the leaves of the shut or ajar doors near the line from `start` to `end`."""
    doors = world.single(SiteEntities).doors
    for doorway in (
        world.given(Site).floors[start.floor].doorway_grid.query_segment((*start[:2], *end[:2]))
    ):
        if (openness := world.get(doors[doorway.name], Door).openness) < 1:
            yield doorway.get_leaf_segment(openness)


def in_sight(world: World, start: Point, end: Point) -> bool:
    """Return whether `start` and `end` are on one floor with no opaque obstacle between them."""
    return start.floor == end.floor and not any(find_sight_obstacles(world, start, end))


def is_surface_in_sight(world: World, start: Point, end: Point) -> bool:
    """Return whether `end`, which may be inside an obstacle, is visible from `start`.

    Unlike `in_sight`, the wall, door or tall furniture that contains `end` does not block the line.
    """
    distance = apart(start, end)
    if distance <= _SURFACE_MARGIN_METRES or start.floor != end.floor:
        return distance <= _SURFACE_MARGIN_METRES
    fraction = 1 - _SURFACE_MARGIN_METRES / distance
    shortened_end = Point(
        start.x + (end.x - start.x) * fraction, start.y + (end.y - start.y) * fraction, end.floor
    )
    furniture = world.given(Site).floors[end.floor].find_solid(end.x, end.y)
    target_outline = furniture.outline if furniture else ()
    return all(
        side[:2] in target_outline for side in find_sight_obstacles(world, start, shortened_end)
    )


def is_behind_cover(world: World, start: Point, end: Point) -> bool:
    """Return whether low furniture hides a body that crouches at `end` from `start`."""
    cover = world.given(Site).floors[start.floor].cover_segments
    line = (*start[:2], *end[:2])
    return any(segments_intersect(line, side) for side in cover.query_segment(line))


def is_looking_at(world: World, investigator: Entity, target: Point) -> bool:
    """Return whether `target` is within the gaze angle of `investigator`, ignoring obstacles."""
    offset_degrees = compute_aim_offset(
        place_of(world, investigator), world.get(investigator, Facing).degrees, target
    )
    return offset_degrees <= world.given(InvestigatorConfig).gaze / 2


def compute_aim_offset(start: Point, facing_degrees: float, end: Point) -> float:
    """Return the unsigned angle in degrees between `facing_degrees` and `start` to `end`."""
    return abs(
        compute_angle_difference(facing_degrees, compute_heading(end.x - start.x, end.y - start.y))
    )
