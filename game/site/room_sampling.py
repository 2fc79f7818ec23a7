"""Uniform sampling of the positions in a room that the ghost can reach."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import accumulate

from game.engine.geometry import Point
from game.engine.rng import RandomStream
from game.site.derived_geometry import Triangulation
from game.site.floor_geometry import FloorGeometry
from game.site.navmesh import Triangle
from game.site.rooms import RoomDefinition


class RoomPointSampler:
    """Samples points from the `triangles` of one room."""

    def __init__(self, triangles: list[Triangle]) -> None:
        self._triangles = triangles
        areas = [triangle.area for triangle in triangles]
        self._cumulative_areas = list(accumulate(areas))
        self.largest_triangle_center = triangles[areas.index(max(areas))].centroid

    def sample_point(self, rng: RandomStream) -> Point:
        """Return a point that is uniformly distributed by area. Consumes three values of `rng`."""
        triangle = self._triangles[
            bisect(self._cumulative_areas, rng.random() * self._cumulative_areas[-1])
        ]
        (ax, ay), (bx, by), (cx, cy) = triangle.corners
        floor = triangle.floor
        u, v = rng.random(), rng.random()
        if u + v > 1:
            u, v = 1 - u, 1 - v
        return Point(ax + (bx - ax) * u + (cx - ax) * v, ay + (by - ay) * u + (cy - ay) * v, floor)


def build_room_samplers(
    samples: Iterable[Triangulation],
    floors: Mapping[int, FloorGeometry],
    rooms: Iterable[RoomDefinition],
) -> dict[str, RoomPointSampler]:
    """Return a sampler for each room, by name. A room with no triangle in `samples` is left out."""
    triangles_by_room = defaultdict(list)
    for triangulation in samples:
        for corners in triangulation.iterate_triangles():
            triangle = Triangle(corners, triangulation.floor)
            x, y, floor = triangle.centroid
            if space := floors[floor].find_space(x, y):
                triangles_by_room[space.room].append(triangle)
    return {
        room.name: RoomPointSampler(room_triangles)
        for room in rooms
        if (room_triangles := triangles_by_room[room])
    }
