"""Pathfinding on a navigation mesh: A* over its triangles, then the funnel algorithm."""

import heapq
import math
from collections.abc import Sequence
from itertools import count, pairwise

from game.engine.geometry import Point, Segment, Vec, find_nearest_on_segment
from game.site.navmesh import NavMesh, Triangle

# The A* cost overestimates the smoothed path's length, so the search gets a larger limit.
_SEARCH_LENGTH_FACTOR = 1.3


def find_path(
    mesh: NavMesh, start: Point, goal: Point, max_length: float = math.inf
) -> list[Point]:
    """Return the waypoints between the mesh points that are nearest to `start` and to `goal`.

    Returns an empty list if there is no path of at most `max_length` metres.
    """
    start_location, goal_location = (
        mesh.find_nearest_location(start),
        mesh.find_nearest_location(goal),
    )
    if not start_location or not goal_location:
        return []
    crossings = _run_a_star(*start_location, *goal_location, max_length * _SEARCH_LENGTH_FACTOR)
    if crossings is None:
        return []
    path = [start_location[1]]
    portals: list[Segment] = []
    for triangle, edge in crossings:
        if triangle.floor == path[-1].floor:
            portals.append(edge)
        else:
            path += _apply_funnel(path[-1], portals, edge[:2])
            path.append(Point(*edge[:2], triangle.floor))
            portals = []
    path += _apply_funnel(path[-1], portals, goal_location[1][:2])
    return path if compute_path_length(path) <= max_length else []


def compute_path_length(path: Sequence[Point]) -> float:
    """Return the length of `path` in metres, in plan view. A change of floor adds nothing."""
    return sum(math.dist(a[:2], b[:2]) for a, b in pairwise(path))


def _run_a_star(
    start_triangle: Triangle, start: Point, goal_triangle: Triangle, goal: Point, max_length: float
) -> list[tuple[Triangle, Segment]] | None:
    """Return each triangle to enter on the route to `goal_triangle`, with the edge to cross.

    Returns None if there is no route whose estimated length is at most `max_length`.
    """
    tie_breaker = count()
    target = goal[:2]
    frontier = [(0.0, next(tie_breaker), 0.0, start[:2], start_triangle)]
    best_costs = {start_triangle: 0.0}
    predecessors: dict[Triangle, tuple[Triangle, Segment]] = {}
    while frontier:
        _estimate, _tie_breaker, current_cost, position, triangle = heapq.heappop(frontier)
        if triangle is goal_triangle:
            crossings = []
            while triangle is not start_triangle:
                previous, edge = predecessors[triangle]
                crossings.append((triangle, edge))
                triangle = previous
            return crossings[::-1]
        if current_cost > best_costs[triangle]:
            continue
        for neighbor, edge in triangle.neighbors:
            known_cost = best_costs.get(neighbor, math.inf)
            if known_cost <= current_cost:
                continue
            entry_point = find_nearest_on_segment(edge, *position)
            cost = current_cost + math.dist(position, entry_point)
            estimate = cost + math.dist(entry_point, target)
            if cost < known_cost and estimate <= max_length:
                best_costs[neighbor], predecessors[neighbor] = cost, (triangle, edge)
                heapq.heappush(frontier, (estimate, next(tie_breaker), cost, entry_point, neighbor))
    return None


def _apply_funnel(start: Point, portals: list[Segment], end: Vec) -> list[Point]:
    """Return the shortest path from `start` through `portals` to `end`, without `start`.

    Each portal narrows the funnel. Where one side crosses the other, the path gets a corner.
    """
    portals = [*portals, (*end, *end)]
    corners: list[Vec] = []
    apex = left = right = start[:2]
    index = left_index = right_index = 0
    while index < len(portals):
        new_left, new_right = portals[index][:2], portals[index][2:]
        next_apex = None
        if _compute_cross_product(apex, left, new_left) >= 0:
            if apex == left or _compute_cross_product(apex, right, new_left) <= 0:
                left, left_index = new_left, index
            else:
                next_apex = right, right_index
        if not next_apex and _compute_cross_product(apex, right, new_right) <= 0:
            if apex == right or _compute_cross_product(apex, left, new_right) >= 0:
                right, right_index = new_right, index
            else:
                next_apex = left, left_index
        if next_apex:
            apex, index = next_apex
            left = right = apex
            left_index = right_index = index
            corners.append(apex)
        index += 1
    return [Point(*corner, start.floor) for corner in (*corners, end)]


def _compute_cross_product(apex: Vec, a: Vec, b: Vec) -> float:
    """Return (`a` - `apex`) × (`b` - `apex`), which is positive if `b` is clockwise of `a`."""
    return (a[0] - apex[0]) * (b[1] - apex[1]) - (a[1] - apex[1]) * (b[0] - apex[0])
