"""The reach test on fixed geometry, shared by the rules, the bots and the map check."""

import math
from collections.abc import Callable, Iterable
from functools import cache

from game.engine.geometry import Point, Segment, Vec, segments_intersect
from game.site.floor_geometry import FloorGeometry

# The tested line ends this many metres early, so a target on a wall or a door does not block it.
_END_TOLERANCE = 0.01
_JOINT_OVERLAP = 1e-6  # as a fraction of a wall's length
_STANCE_SPACING = 0.2  # metres between candidate standing positions


def is_reach_clear(
    floor_geometry: FloorGeometry, start: Vec, end: Vec, leaves: Iterable[Segment] = ()
) -> bool:
    """Return whether nothing solid lies between `start` and `end`, at any distance.

    Walls, windows, bars, fences, tall furniture and the door `leaves` block the line.
    The piece of furniture that contains `end` does not.
    """
    distance = math.dist(start, end)
    if distance <= _END_TOLERANCE:
        return True
    fraction = 1 - _END_TOLERANCE / distance
    line = (
        *start,
        start[0] + (end[0] - start[0]) * fraction,
        start[1] + (end[1] - start[1]) * fraction,
    )
    walls = (*floor_geometry.wall_segments.query_bounds((start, end)), *leaves)
    if any(segments_intersect(line, _extend_segment(wall)) for wall in walls):
        return False
    solid = floor_geometry.find_solid(*end)
    own_corners = solid.outline if solid else ()
    return not any(
        segments_intersect(line, side) and side[:2] not in own_corners
        for side in floor_geometry.opaque_segments.query_bounds((start, end))
    )


def find_stance(
    floor_geometry: FloorGeometry,
    target: Point,
    max_distance: float,
    is_walkable: Callable[[Point], bool],
) -> Point | None:
    """Return the nearest walkable position that reaches `target` within `max_distance`."""
    for dx, dy in _list_offsets(max_distance):
        stance = Point(target.x + dx, target.y + dy, target.floor)
        if is_walkable(stance) and is_reach_clear(floor_geometry, stance[:2], target[:2]):
            return stance
    return None


def _extend_segment(segment: Segment) -> Segment:
    """Lengthen both ends, so that rounding lets no line through the joint of two walls."""
    ax, ay, bx, by = segment
    dx, dy = (bx - ax) * _JOINT_OVERLAP, (by - ay) * _JOINT_OVERLAP
    return ax - dx, ay - dy, bx + dx, by + dy


@cache
def _list_offsets(max_distance: float) -> list[Vec]:
    """Return the grid offsets within `max_distance` of the origin, nearest first."""
    step_count = int(max_distance / _STANCE_SPACING)
    span = range(-step_count, step_count + 1)
    return [
        (column * _STANCE_SPACING, row * _STANCE_SPACING)
        for squared_distance, column, row in sorted(
            (i * i + j * j, i, j) for i in span for j in span
        )
        if math.sqrt(squared_distance) * _STANCE_SPACING <= max_distance
    ]
