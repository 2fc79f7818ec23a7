"""Pathfinding for investigators over the whole site, outdoors included.

A coarse graph of triangle clusters above the navigation mesh keeps each search short.
"""

import heapq
import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from game.engine.geometry import Point
from game.site.navmesh import NavMesh, Triangle
from game.site.pathfinding import find_path
from game.site.site import Site

_CLUSTER_SIZE_METRES = 6
_MAX_LEG_METRES = 16  # approximate length of the part of a route that is refined at once


class HierarchicalPathfinder:
    """Finds routes on the part of the investigator mesh that is connected to the truck."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self.mesh = NavMesh(site.geometry.investigator_mesh, [site.truck.get_position(0.5, 0.5)])
        self._cluster_by_triangle: dict[Triangle, int] = {}
        self._cluster_centers: list[Point] = []
        for triangle in self.mesh.triangles:
            if triangle not in self._cluster_by_triangle:
                self._add_cluster(triangle)
        targets: list[dict[int, None]] = [{} for _center in self._cluster_centers]
        for triangle, cluster in self._cluster_by_triangle.items():
            for neighbor, _edge in triangle.neighbors:
                if (target := self._cluster_by_triangle[neighbor]) != cluster:
                    targets[cluster][target] = None
        centers = [center[:2] for center in self._cluster_centers]
        links = [
            [(target, math.dist(center, centers[target])) for target in cluster_targets]
            for center, cluster_targets in zip(centers, targets, strict=True)
        ]
        self._get_search = lru_cache(maxsize=32)(partial(_DijkstraSearch, links))
        self._get_cluster = lru_cache(maxsize=1024)(self._find_cluster)
        for room in site.room_samplers:  # fill the cache at load time, not during play
            self._get_cluster(site.get_room_center(site.rooms[room]))

    def find_walkable_position(self, position: Point) -> Point | None:
        """Return the mesh point nearest to `position`, or None if none is in search range."""
        location = self.mesh.find_nearest_location(position)
        return location[1] if location else None

    def estimate_distance(self, start: Point, goal: Point) -> float:
        """Return the approximate walking distance in metres, or infinity if there is no route.

        The search is cached for each start cluster, so many goals for one `start` are cheap.
        """
        start_cluster, goal_cluster = self._get_cluster(start), self._get_cluster(goal)
        if start_cluster is None or goal_cluster is None:
            return math.inf
        return max(
            math.dist(start[:2], goal[:2]),
            self._get_search(start_cluster).find_distance(goal_cluster),
        )

    def find_cheapest_goal(
        self, start: Point, goals: Sequence[Point], compute_cost: Callable[[int, float], float]
    ) -> int:
        """Return the index of the first of `goals` with the lowest `compute_cost(index, distance)`.

        `distance` is that of `estimate_distance`, and the cost must not decrease with it. A goal is
        searched for only if it could win at its straight-line distance.
        """
        origin = start[:2]
        lower_bounds = sorted(
            (compute_cost(index, math.dist(origin, goal[:2])), index)
            for index, goal in enumerate(goals)
        )
        best = math.inf, len(goals)
        for lower_bound, index in lower_bounds:
            if (lower_bound, index) > best:
                break
            distance = self.estimate_distance(start, goals[index])
            best = min(best, (compute_cost(index, distance), index))
        return best[1]

    def find_next_leg(self, start: Point, goal: Point) -> tuple[list[Point], bool]:
        """Return the waypoints of the route's first leg, and whether that leg ends at `goal`.

        Returns `([], True)` if there is no route.
        """
        start_cluster, cluster = self._get_cluster(start), self._get_cluster(goal)
        if start_cluster is None or cluster is None:
            return [], True
        search = self._get_search(start_cluster)
        if search.find_distance(cluster) == math.inf:
            return [], True
        distances, predecessors = search.distances, search.predecessors
        end = goal
        while cluster != start_cluster and (
            distances[cluster] > _MAX_LEG_METRES or self._is_waypoint_on_stairs(end, goal)
        ):
            if predecessors[cluster] == start_cluster:
                break
            cluster = predecessors[cluster]
            end = self._cluster_centers[cluster]
        return find_path(self.mesh, start, end), end == goal

    def _is_waypoint_on_stairs(self, position: Point, goal: Point) -> bool:
        """Return whether `position` is on stairs and is not `goal`."""
        return position != goal and bool(
            self._site.floors[position.floor].find_stairs(position.x, position.y)
        )

    def _find_cluster(self, position: Point) -> int | None:
        """Return the index of the cluster nearest to `position`, or None if none is in range."""
        location = self.mesh.find_nearest_location(position)
        return self._cluster_by_triangle[location[0]] if location else None

    def _add_cluster(self, seed_triangle: Triangle) -> None:
        """Add a cluster of the triangles that connect to `seed_triangle` within its grid cell."""
        grid_cell, members = _get_grid_cell(seed_triangle), [seed_triangle]
        self._cluster_by_triangle[seed_triangle] = len(self._cluster_centers)
        for member in members:  # breadth-first search: the loop appends to `members`
            for neighbor, _edge in member.neighbors:
                if (
                    neighbor not in self._cluster_by_triangle
                    and _get_grid_cell(neighbor) == grid_cell
                ):
                    self._cluster_by_triangle[neighbor] = len(self._cluster_centers)
                    members.append(neighbor)
        self._cluster_centers.append(max(members, key=lambda member: member.area).centroid)


class _DijkstraSearch:
    """A shortest-path search from the cluster `source`, which goes only as far as it is asked to.

    `links` holds each cluster's neighbors and the distances to them. No result depends on the order
    of the queries.
    """

    def __init__(self, links: list[list[tuple[int, float]]], source: int) -> None:
        self._links, self._frontier = links, [(0.0, source)]
        self.distances, self.predecessors = [math.inf] * len(links), [source] * len(links)
        self.distances[source] = 0.0

    def find_distance(self, goal: int) -> float:
        """Return the distance to `goal`, or infinity. The entries on its route are then final."""
        frontier, distances, predecessors = self._frontier, self.distances, self.predecessors
        while frontier and frontier[0][0] < distances[goal]:
            distance, cluster = heapq.heappop(frontier)
            if distance > distances[cluster]:
                continue
            for target, link_length in self._links[cluster]:
                if (total := distance + link_length) < distances[target]:
                    distances[target], predecessors[target] = total, cluster
                    heapq.heappush(frontier, (total, target))
        return distances[goal]


def _get_grid_cell(triangle: Triangle) -> tuple[float, float, int]:
    """Return the column, row and floor of the grid cell that holds the triangle's centroid."""
    (ax, ay), (bx, by), (cx, cy) = triangle.corners
    x, y = (ax + bx + cx) / 3, (ay + by + cy) / 3
    return x // _CLUSTER_SIZE_METRES, y // _CLUSTER_SIZE_METRES, triangle.floor


@lru_cache(maxsize=1)
def get_pathfinder(site: Site) -> HierarchicalPathfinder:
    """Return the pathfinder of `site`, which is cached for the latest site."""
    return HierarchicalPathfinder(site)
