"""Moves an investigator with the game's own input, collision, doors and stairs, with no ghost."""

import math
from itertools import pairwise

from game.components.investigator import Keys
from game.components.room import Door, SiteEntities
from game.components.spatial import Position
from game.engine.geometry import Point, compute_segment_distance, lerp
from game.site.collision import find_nearest_free_position
from game.site.navmesh import NavMesh
from game.site.pathfinding import find_path
from game.site.reachability import ReachableArea
from game.systems.investigator.movement import WALK_SPEED, Movement
from game.systems.investigator.team import get_investigators_by_name
from game.systems.rooms.doors import operate_door

STEP_LENGTH = 0.25  # metres
MAX_LEGS = 16  # a path that crosses stairs changes floor each time that it does


class InvestigatorWalker:
    """Walks player 1 of `lab` along paths on the investigator mesh."""

    def __init__(self, lab):
        self.world, self.site = lab.world, lab.contract.site
        self.investigator = get_investigators_by_name(self.world)["p1"]
        self.reachable_area = ReachableArea(self.site, include_furniture=True)
        self.mesh = NavMesh(self.site.geometry.investigator_mesh, [self.position])
        self._speed = self.world.stat(WALK_SPEED, self.investigator)
        self._movement = Movement()
        self._movement.world = self.world

    @property
    def position(self):
        """The investigator's current position."""
        return self.world.get(self.investigator, Position).point

    def walk_to(self, goal):
        """Walk until within 5 cm of `goal`, or until `MAX_LEGS` paths have been followed."""
        for _leg in range(MAX_LEGS):
            floor = self.position.floor
            self._follow_path(goal)
            if self.position.floor == goal.floor and math.dist(self.position[:2], goal[:2]) < 0.05:
                return
            if self.position.floor == floor and self.site.floors[floor].find_stairs(
                *self.position[:2]
            ):
                self._leave_stairs()

    def _leave_stairs(self):
        """Walk to the nearest position off the stairs, so that they can be entered again."""
        position = self.position
        floor_geometry = self.site.floors[position.floor]

        def is_clear_of_stairs(point):
            """Return whether `point` is off the stairs and within a 4 m walk."""
            probe_points = ((point[0] + x, point[1] + y) for x in (-0.1, 0.1) for y in (-0.1, 0.1))
            candidate = Point(*point, position.floor)
            return (
                not any(floor_geometry.find_stairs(*probe_point) for probe_point in probe_points)
                and self.mesh.contains_point(candidate)
                and find_path(self.mesh, position, candidate, max_length=4)
            )

        if clear_position := find_nearest_free_position(
            floor_geometry, position[:2], self.site.config.body_radius, is_clear_of_stairs
        ):
            self._follow_path(Point(*clear_position, position.floor))

    def _follow_path(self, goal):
        """Walk along the path to `goal`, up to the next change of floor."""
        floor = self.position.floor
        path = find_path(self.mesh, self.position, goal)
        for a, b in pairwise([*path, *path[-1:], *path[-1:]]):
            step_count = max(1, math.ceil(math.dist(a[:2], b[:2]) / STEP_LENGTH))
            for step in range(1, step_count + 1):
                if floor != b.floor or floor != self.position.floor:
                    return
                self._step_towards(
                    lerp(a.x, b.x, step / step_count), lerp(a.y, b.y, step / step_count)
                )

    def _step_towards(self, x, y):
        """Open nearby doors, then run one movement update towards (`x`, `y`)."""
        position, world = self.position, self.world
        for doorway in self.site.floors[position.floor].doorway_grid.query_point(
            position.x, position.y
        ):
            if compute_segment_distance(doorway.barrier, position.x, position.y) < 0.7:
                door = world.single(SiteEntities).doors[doorway.name]
                if world.get(door, Door).openness < 1:
                    operate_door(world, door, True, self.investigator)
        key_components = {
            "right": x - position.x,
            "left": position.x - x,
            "down": y - position.y,
            "up": position.y - y,
        }
        max_component = max(key_components.values())
        world.get(self.investigator, Keys).held = [
            key for key in key_components if key_components[key] > 0.41 * max_component
        ]
        self._movement.process(min(2 * STEP_LENGTH, math.dist(position[:2], (x, y))) / self._speed)
