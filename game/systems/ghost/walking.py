"""Path planning and path following for the ghost."""

import math
from itertools import pairwise

from game.components.ghost import Arrived, GhostAiState, GhostConfig, PathFollower
from game.components.room import InRoom
from game.components.spatial import Facing, Position
from game.engine.clock import count_down
from game.engine.geometry import Point, compute_heading, lerp
from game.engine.mod import Mod
from game.engine.stats import Stat
from game.engine.system import Phase, System
from game.engine.text import later
from game.engine.world import Entity, World
from game.site.pathfinding import find_path
from game.site.site import Site
from game.systems.queries import apart, place_of, room_at

GHOST_SPEED: Stat[Entity] = Stat(
    "speed", lambda world, _ghost: world.given(GhostConfig).walk_speed, later("walking"), " m/s"
)

_REPLAN_DISTANCE_METRES = 0.4


def walk_to(
    world: World, ghost: Entity, goal: Point, purpose: str, max_length: float = math.inf
) -> bool:
    """Start `ghost` walking to `goal`, and return whether a path was found.

    `purpose` is a label that the `Arrived` event reports. A path longer than `max_length` metres is
    rejected. Without a path, the current walk continues.
    """
    path = find_path(world.given(Site).mesh, place_of(world, ghost), goal, max_length)
    if path:
        path_follower = world.get(ghost, PathFollower)
        path_follower.path, path_follower.purpose, path_follower.goal = path, purpose, goal
        path_follower.timeout_seconds = world.given(GhostConfig).give_up
    return bool(path)


def follow_target(world: World, ghost: Entity, goal: Point, purpose: str) -> None:
    """Walk `ghost` toward the moving position `goal`, replanning only when necessary.

    The current path is kept if it has the same `purpose` and its goal is close to `goal`.
    """
    path_follower = world.get(ghost, PathFollower)
    if (
        not path_follower.path
        or path_follower.purpose != purpose
        or apart(path_follower.goal or goal, goal) > _REPLAN_DISTANCE_METRES
    ):
        walk_to(world, ghost, goal, purpose)


def truncate_path(path_follower: PathFollower, max_length: float) -> None:
    """Keep only the first `max_length` metres of the newly planned path of `path_follower`."""
    for index, (start, end) in enumerate(pairwise(path_follower.path), start=1):
        if (segment_length := math.dist(start[:2], end[:2])) > max_length:
            fraction = max(0.0, max_length) / segment_length if segment_length else 0.0
            end_point = Point(
                lerp(start.x, end.x, fraction), lerp(start.y, end.y, fraction), start.floor
            )
            path_follower.path = [*path_follower.path[:index], end_point]
            return
        max_length -= segment_length


def stop_walking(world: World, ghost: Entity) -> None:
    """Clear the path of `ghost` and its purpose."""
    path_follower = world.get(ghost, PathFollower)
    path_follower.path, path_follower.purpose = [], ""


def teleport(world: World, ghost: Entity, to: Point) -> None:
    """Stop `ghost`, move it to the position `to`, and update its room."""
    stop_walking(world, ghost)
    world.get(ghost, Position).move_to(to)
    if room := room_at(world, to):  # `RoomMembership` may already have run in this tick.
        world.add(ghost, InRoom(room))


class GhostWalk(System):
    """Moves the ghost along its path until it arrives, which emits `Arrived`, or times out."""

    phase = Phase.MOVE

    def process(self, dt: float) -> None:
        world = self.world
        for ghost, (path_follower, ai_state, position) in world.query(
            PathFollower, GhostAiState, Position
        ):
            if not path_follower.path or ai_state.frozen:
                continue
            self._advance_along_path(
                ghost, path_follower.path, position, max(0, world.stat(GHOST_SPEED, ghost)) * dt
            )
            path_follower.timeout_seconds = count_down(path_follower.timeout_seconds, dt)
            if not path_follower.path:
                world.emit(Arrived(path_follower.purpose))
            if not path_follower.path or not path_follower.timeout_seconds:
                stop_walking(world, ghost)

    def _advance_along_path(
        self, ghost: Entity, path: list[Point], position: Position, step_length: float
    ) -> None:
        """Move `position` by `step_length` metres along `path`, removing the waypoints passed."""
        while (
            path
            and (waypoint_distance := math.hypot(path[0].x - position.x, path[0].y - position.y))
            <= step_length
        ):
            step_length -= waypoint_distance
            position.move_to(path.pop(0))
        if path:
            dx, dy = path[0].x - position.x, path[0].y - position.y
            position.x += dx * step_length / waypoint_distance
            position.y += dy * step_length / waypoint_distance
            self.world.get(ghost, Facing).degrees = compute_heading(dx, dy)


def setup(mod: Mod) -> None:
    """Register the `GhostWalk` system."""
    mod.systems(GhostWalk)
