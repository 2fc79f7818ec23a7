"""Collision of circles with walls, furniture and closed doors."""

import math
from collections.abc import Callable
from functools import cache

from game.engine.geometry import Vec, find_nearest_on_segment
from game.site.floor_geometry import Barrier, FloorGeometry

BarrierFilter = Callable[[Barrier], bool]  # returns whether a barrier stops the moving circle

MAX_SUBSTEP_METRES = 0.1  # far less than a wall's clearance, to prevent tunneling
_MAX_PUSH_COUNT = 4
_PENETRATION_TOLERANCE = 1e-6
_AVOIDANCE_OFFSETS = (0.1, 0.2, 0.3, 0.4, 0.5)  # metres to either side
_AVOIDANCE_PROBE_DISTANCE = 0.2  # metres ahead
_MIN_PROGRESS_FRACTION = 0.45  # of a substep; with less progress, a body tries to sidestep


def compute_separation(
    floor_geometry: FloorGeometry, x: float, y: float, radius: float, is_blocking: BarrierFilter
) -> Vec | None:
    """Return the vector that moves a circle out of the barrier that it penetrates most.

    Returns None if the circle at (`x`, `y`) overlaps no barrier for which `is_blocking` is true.
    """
    separation, max_depth = None, _PENETRATION_TOLERANCE
    for barrier in floor_geometry.barriers.query_point(x, y):
        nearest_x, nearest_y = find_nearest_on_segment(barrier.segment, x, y)
        distance = math.hypot(x - nearest_x, y - nearest_y)
        depth = radius + barrier.radius - distance
        if depth > max_depth and is_blocking(barrier):
            max_depth = depth
            if distance:
                separation = (x - nearest_x) / distance * depth, (y - nearest_y) / distance * depth
            else:
                ax, ay, bx, by = barrier.segment
                scale = depth / math.hypot(bx - ax, by - ay)
                separation = (ay - by) * scale, (bx - ax) * scale
    return separation


def resolve_penetration(
    floor_geometry: FloorGeometry, x: float, y: float, radius: float, is_blocking: BarrierFilter
) -> Vec | None:
    """Return (`x`, `y`) moved so that the circle overlaps no blocking barrier.

    Returns None if it still overlaps one after `_MAX_PUSH_COUNT` corrections.
    """
    for _attempt in range(_MAX_PUSH_COUNT + 1):
        separation = compute_separation(floor_geometry, x, y, radius, is_blocking)
        if separation is None:
            return x, y
        x, y = x + separation[0], y + separation[1]
    return None


def move_and_slide(
    floor_geometry: FloorGeometry,
    start: Vec,
    displacement: Vec,
    radius: float,
    is_blocking: BarrierFilter,
) -> Vec:
    """Return the final position of a circle that moves from `start` by `displacement`.

    It slides along barriers, and sidesteps a corner that it barely hits.
    """
    substep_count = math.ceil(math.hypot(*displacement) / MAX_SUBSTEP_METRES)
    x, y = start
    for _substep in range(substep_count):
        dx, dy = displacement[0] / substep_count, displacement[1] / substep_count
        next_position = resolve_penetration(
            floor_geometry, x + dx, y + dy, radius, is_blocking
        ) or (x, y)
        is_obstructed = (next_position[0] - x) * dx + (
            next_position[1] - y
        ) * dy < _MIN_PROGRESS_FRACTION * (dx * dx + dy * dy)
        if is_obstructed and (
            side := _find_avoidance_side(floor_geometry, (x, y), (dx, dy), radius, is_blocking)
        ):
            next_position = (
                resolve_penetration(
                    floor_geometry, x - dy * side, y + dx * side, radius, is_blocking
                )
                or next_position
            )
        x, y = next_position
    return x, y


def _find_avoidance_side(
    floor_geometry: FloorGeometry,
    position: Vec,
    displacement: Vec,
    radius: float,
    is_blocking: BarrierFilter,
) -> int:
    """Probe lateral offsets of 0.1 to 0.5 m for a circle of `radius` blocked at `position`.

    Returns 1 (clockwise of `displacement`) or -1 (counterclockwise) for the first offset that is
    collision-free both there and 0.2 m ahead, or 0 if none is.
    """
    distance = math.hypot(*displacement)
    dx, dy = displacement[0] / distance, displacement[1] / distance
    for offset in _AVOIDANCE_OFFSETS:
        for side in (1, -1):
            x, y = position[0] - dy * offset * side, position[1] + dx * offset * side
            ahead = (x + dx * _AVOIDANCE_PROBE_DISTANCE, y + dy * _AVOIDANCE_PROBE_DISTANCE)
            if not any(
                compute_separation(floor_geometry, *point, radius, is_blocking)
                for point in (ahead, (x, y))
            ):
                return side
    return 0


def find_nearest_free_position(
    floor_geometry: FloorGeometry, position: Vec, radius: float, is_allowed: Callable[[Vec], bool]
) -> Vec | None:
    """Return a point near `position` where a circle is clear of furniture, walls and doorways.

    Searches square rings of a 5 cm grid outward, up to 3 m, for a point that `is_allowed` accepts.
    Returns None if there is none.
    """

    def is_free(point: Vec) -> bool:
        """Return whether the circle fits at `point` and `is_allowed` accepts it."""
        return (
            not floor_geometry.find_solid(*point)
            and not compute_separation(floor_geometry, *point, radius, lambda _barrier: True)
            and is_allowed(point)
        )

    spacing = 0.05
    for ring in range(60):
        for i, j in _list_ring_cells(ring):
            if is_free(point := (position[0] + i * spacing, position[1] + j * spacing)):
                return point
    return None


@cache
def _list_ring_cells(ring: int) -> list[tuple[int, int]]:
    """Return the cells of the square that is `ring` cells from the origin, nearest first."""
    cells = [(i, j) for i in range(-ring, ring + 1) for j in (-ring, ring)]
    return sorted({*cells, *((j, i) for i, j in cells)}, key=lambda cell: (math.hypot(*cell), cell))
