"""The navigation mesh: a walkable area as triangles, connected through doorways and stairs."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import compress

import numpy as np

from game.engine.geometry import Point, Segment, Vec, find_nearest_on_segment, iterate_edges
from game.site.derived_geometry import MILLIMETRES_PER_METRE, MeshGeometry, Triangulation
from game.site.outlines import is_in_convex
from game.site.packed_grid import PackedGrid, compute_boxes

_SEARCH_MARGINS = (0.5, 2.0, 8.0)  # metres, tried in order for a position off the mesh


@dataclass(eq=False, slots=True)
class Triangle:
    """A node of the navigation mesh. Triangles compare by identity."""

    corners: tuple[Vec, ...]  # clockwise
    floor: int
    # Each adjacent triangle, with the edge to cross. For a stair link, that edge is a point.
    neighbors: list[tuple[Triangle, Segment]] = field(default_factory=list)

    @property
    def area(self) -> float:
        """The area in square metres."""
        (ax, ay), (bx, by), (cx, cy) = self.corners
        return ((bx - ax) * (cy - ay) - (by - ay) * (cx - ax)) / 2

    @property
    def centroid(self) -> Point:
        """The mean of the three corners."""
        (ax, ay), (bx, by), (cx, cy) = self.corners
        return Point((ax + bx + cx) / 3, (ay + by + cy) / 3, self.floor)

    def find_nearest_point(self, x: float, y: float) -> Vec:
        """Return the point of the triangle, interior included, that is nearest to (`x`, `y`)."""
        if is_in_convex(self.corners, x, y):
            return x, y
        sides = iterate_edges(self.corners)
        return min(
            (find_nearest_on_segment(side, x, y) for side in sides),
            key=lambda point: _compute_squared_distance(point, x, y),
        )


class NavMesh:
    """The triangles of `geometry` that are reachable from `entrances`, with a spatial index."""

    def __init__(self, geometry: MeshGeometry, entrances: Iterable[Point]) -> None:
        floors = [
            (_link_triangles(triangulation), compute_boxes(triangulation.build_corner_array()))
            for triangulation in geometry.floors
            if triangulation.indices
        ]
        self._grids = {
            triangles[0].floor: PackedGrid(1, triangles, boxes) for triangles, boxes in floors
        }
        for source_floor, target_floor, grid_x, grid_y in geometry.stair_links:
            x, y = grid_x / MILLIMETRES_PER_METRE, grid_y / MILLIMETRES_PER_METRE
            source, target = (
                self.find_nearest_location(Point(x, y, floor))
                for floor in (source_floor, target_floor)
            )
            if source and target:
                source[0].neighbors.append((target[0], (x, y, x, y)))
        reached = find_connected_triangles(
            location[0]
            for entrance in entrances
            if (location := self.find_nearest_location(entrance))
        )
        self.triangles: list[Triangle] = []
        for triangles, boxes in floors:
            is_reached = [triangle in reached for triangle in triangles]
            kept = list(compress(triangles, is_reached))
            self.triangles += kept
            self._grids[triangles[0].floor] = PackedGrid(1, kept, boxes[is_reached])

    def find_nearest_location(self, position: Point) -> tuple[Triangle, Point] | None:
        """Return the triangle and the mesh point that are nearest to `position` on its floor.

        Returns None if no triangle is within the largest of `_SEARCH_MARGINS`.
        """
        grid = self._grids.get(position.floor)
        if grid is None:
            return None
        for triangle in grid.query_point(position.x, position.y):
            if is_in_convex(triangle.corners, position.x, position.y):
                return triangle, position
        for margin in _SEARCH_MARGINS:
            nearby = dict.fromkeys(grid.query_bounds([(position.x, position.y)], margin))
            if candidates := [
                (triangle, triangle.find_nearest_point(position.x, position.y))
                for triangle in nearby
            ]:
                triangle, point = min(
                    candidates,
                    key=lambda pair: _compute_squared_distance(pair[1], position.x, position.y),
                )
                return triangle, Point(*point, position.floor)
        return None

    def contains_point(self, position: Point) -> bool:
        """Return whether `position` is on a triangle of the mesh."""
        grid = self._grids.get(position.floor)
        nearby = grid.query_point(position.x, position.y) if grid else ()
        return any(is_in_convex(triangle.corners, position.x, position.y) for triangle in nearby)


def find_connected_triangles(start_triangles: Iterable[Triangle]) -> set[Triangle]:
    """Return the triangles that are reachable from `start_triangles`, those included."""
    reached = set(start_triangles)
    frontier = list(reached)
    while frontier:
        for neighbor, _edge in frontier.pop().neighbors:
            if neighbor not in reached:
                reached.add(neighbor)
                frontier.append(neighbor)
    return reached


def _compute_squared_distance(point: Vec, x: float, y: float) -> float:
    """Return the squared distance from `point` to (`x`, `y`)."""
    return (point[0] - x) * (point[0] - x) + (point[1] - y) * (point[1] - y)


def _link_triangles(triangulation: Triangulation) -> list[Triangle]:
    """Build the triangles of one floor, and make neighbors of each two that share an edge."""
    floor = triangulation.floor
    triangles = [Triangle(corners, floor) for corners in triangulation.iterate_triangles()]
    indices = np.array(triangulation.indices).reshape(-1, 3)
    starts, ends = indices[:, [2, 0, 1]].ravel(), indices.ravel()  # three edges for each triangle
    vertex_count = len(triangulation.coordinates) // 2
    keys, reversed_keys = starts * vertex_count + ends, ends * vertex_count + starts
    order = np.argsort(keys, kind="stable")
    twins = order[np.searchsorted(keys[order], reversed_keys).clip(max=len(keys) - 1)]
    edges = np.flatnonzero(keys[twins] == reversed_keys)
    for index, side, neighbor in zip(
        (edges // 3).tolist(), (edges % 3).tolist(), (twins[edges] // 3).tolist(), strict=True
    ):
        corners = triangles[index].corners
        triangles[index].neighbors.append((triangles[neighbor], corners[side - 1] + corners[side]))
    return triangles
