"""Path following with the four direction keys, through doors and along stairs."""

import math

from game.bots.interface import Me
from game.engine.geometry import (
    Point,
    clamp,
    compute_angle_difference,
    compute_direction,
    compute_heading,
    compute_segment_distance,
    segments_intersect,
)
from game.site.contact import is_reach_clear

# Distances are in metres.
_WAYPOINT_RADIUS = 0.12
_STEERING_DEAD_ZONE = 0.03
_REPLAN_DISTANCE = 2.0  # from the end of a partial path, to cut its last corner
_DOOR_OPENING_DISTANCE = 0.9
_STUCK_SECONDS = 1.0
_STUCK_METRES = 0.25
_MAX_RECOVERY_ATTEMPTS = 6
_MAX_TURN_DEGREES_PER_TICK = 14
_DIRECTION_KEYS = ("right", "left", "down", "up")


def stop_moving(bot: Me) -> None:
    """Clear the path of `bot`, and release its direction and sprint keys."""
    bot.state.path, bot.state.last_progress = [], None
    for key in (*_DIRECTION_KEYS, "sprint") if bot.held_keys else ():
        bot.set_key_held(key, False)


def turn_toward(bot: Me, target_degrees: float) -> None:
    """Rotate `bot` toward the heading `target_degrees`, by at most one tick's turn."""
    if abs(turn_degrees := compute_angle_difference(bot.facing, target_degrees)) > 1:
        bot.press_key(
            "face",
            round(
                bot.facing
                + clamp(turn_degrees, -_MAX_TURN_DEGREES_PER_TICK, _MAX_TURN_DEGREES_PER_TICK)
            )
            % 360,
        )


def move_toward(bot: Me, goal: Point, sprint: bool) -> bool | None:
    """Advance `bot` toward `goal` for one tick, planning a path when it needs one.

    Returns True on arrival, False if `goal` is unreachable, and None while under way.
    """
    state, position = bot.state, bot.position
    _drop_reached_waypoints(bot)
    if state.whole_path and not state.path:
        return True
    is_near_path_end = (
        len(state.path) == 1
        and _compute_planar_distance(position, state.path[0]) < _REPLAN_DISTANCE
    )
    if not state.path or (is_near_path_end and not state.whole_path and not bot.legs.on_stairs):
        if not _plan_path(bot, goal):
            return None if state.stumbles < _MAX_RECOVERY_ATTEMPTS else False
        _drop_reached_waypoints(bot)
        if not state.path:
            return None
    if _is_stuck(bot):
        _recover_from_stuck(bot)
        return None if state.stumbles < _MAX_RECOVERY_ATTEMPTS else False
    _open_blocking_door(bot, state.path[0])
    _steer_toward(bot, state.path[0], sprint)
    return None


def _compute_planar_distance(start: Point, end: Point) -> float:
    """Return the distance in metres from `start` to `end`, ignoring their floors."""
    return math.hypot(start.x - end.x, start.y - end.y)


def _plan_path(bot: Me, goal: Point) -> bool:
    """Compute the next part of the path to `goal`, and return whether `bot` has a path.

    The whole team computes at most one path per tick.
    """
    state = bot.state
    if bot.blackboard.last_pathfinding_time == bot.now:
        return bool(state.path)
    bot.blackboard.last_pathfinding_time = bot.now
    state.path, state.whole_path = bot.pathfinder.find_next_leg(bot.position, goal)
    if not state.path:
        state.whole_path, state.stumbles = False, _MAX_RECOVERY_ATTEMPTS
    return bool(state.path)


def _drop_reached_waypoints(bot: Me) -> None:
    """Remove the waypoints that `bot` has reached, and repair a path that is on another floor."""
    state, position = bot.state, bot.position
    path, radius = state.path, _WAYPOINT_RADIUS * (2 if "sprint" in bot.held_keys else 1)
    if path and path[0].floor != position.floor:
        arrival_index = next(
            (index for index, waypoint in enumerate(path[:6]) if waypoint.floor == position.floor),
            None,
        )
        # it changed floor before the middle of the stairs
        if arrival_index and len(path) > arrival_index + 1:
            del path[:arrival_index]
        elif (
            bot.legs.on_stairs
            and _compute_planar_distance(position, path[0]) <= 2 * _WAYPOINT_RADIUS
        ):
            _plan_stairs_exit(bot)
        else:
            state.path, state.whole_path = [], False
        return
    while (
        path
        and path[0].floor == position.floor
        and _compute_planar_distance(position, path[0]) < radius
    ):
        del path[0]


def _plan_stairs_exit(bot: Me) -> None:
    """Set the path to a nearby position off the stairs, which only trigger again on re-entry."""
    floor_geometry, position = bot.site.floors[bot.position.floor], bot.position
    for metres in (0.7, 1.1, 1.5, 2.0, 2.6):
        for dx, dy in map(compute_direction, range(0, 360, 45)):
            candidate = Point(position.x + dx * metres, position.y + dy * metres, position.floor)
            is_obstructed = not is_reach_clear(floor_geometry, position[:2], candidate[:2])
            early_stop = (
                candidate.x - dx * 3 * _WAYPOINT_RADIUS,
                candidate.y - dy * 3 * _WAYPOINT_RADIUS,
            )
            if (
                not is_obstructed
                and bot.pathfinder.mesh.contains_point(candidate)
                and not floor_geometry.find_stairs(*early_stop)
            ):
                bot.state.path, bot.state.whole_path = [candidate], False
                return
    bot.state.path, bot.state.whole_path = [], False
    bot.state.stumbles += 1


def _is_stuck(bot: Me) -> bool:
    """Return whether `bot` moved under `_STUCK_METRES` in the last `_STUCK_SECONDS`.

    Each completed interval starts the next one.
    """
    last_check_time, last_position = bot.state.last_progress = bot.state.last_progress or (
        bot.now,
        bot.position,
    )
    if bot.now - last_check_time < _STUCK_SECONDS:
        return False
    bot.state.last_progress = bot.now, bot.position
    return _compute_planar_distance(last_position, bot.position) < _STUCK_METRES


def _recover_from_stuck(bot: Me) -> None:
    """Count a recovery attempt, and make `bot` step 0.6 m in a random direction, then replan."""
    dx, dy = compute_direction(bot.rng.uniform(0, 360))
    sidestep = bot.pathfinder.find_walkable_position(
        Point(bot.position.x + dx * 0.6, bot.position.y + dy * 0.6, bot.position.floor)
    )
    bot.state.stumbles += 1
    bot.state.path, bot.state.whole_path = [sidestep] * 2 if sidestep else [], False


def _open_blocking_door(bot: Me, waypoint: Point) -> None:
    """Open a nearby closed door on the path through `waypoint`, except an exit during a hunt."""
    position = bot.position
    for doorway in bot.site.floors[position.floor].doorway_grid.query_point(position.x, position.y):
        ax, ay = doorway.barrier[:2]
        if (
            abs(ax - position.x) > 3
            or abs(ay - position.y) > 3
            or bot.is_on_or_open(bot.get_door(doorway))
        ):
            continue
        door_distance = compute_segment_distance(doorway.barrier, position.x, position.y)
        next_waypoint = (
            (bot.state.path[1:2] or [waypoint])[0]
            if _compute_planar_distance(position, waypoint) < _DOOR_OPENING_DISTANCE
            else waypoint
        )
        segments = (
            (position.x, position.y, waypoint.x, waypoint.y),
            (waypoint.x, waypoint.y, next_waypoint.x, next_waypoint.y),
        )
        is_waypoint_in_doorway = (
            compute_segment_distance(doorway.barrier, waypoint.x, waypoint.y) < 0.4
        )
        if door_distance < _DOOR_OPENING_DISTANCE and (
            is_waypoint_in_doorway
            or any(segments_intersect(segment, doorway.barrier) for segment in segments)
        ):
            if not (doorway.exit and bot.is_hunt_active):
                bot.interact_with(bot.get_door(doorway))
            return


def _steer_toward(bot: Me, waypoint: Point, sprint: bool) -> None:
    """Hold the keys that move `bot` toward `waypoint`, and turn it to face that direction."""
    dx, dy = waypoint.x - bot.position.x, waypoint.y - bot.position.y
    threshold, held_keys = max(_STEERING_DEAD_ZONE, 0.42 * max(abs(dx), abs(dy))), bot.held_keys
    key_states = {
        "right": dx > threshold,
        "left": -dx > threshold,
        "down": dy > threshold,
        "up": -dy > threshold,
    }
    key_states |= {"sprint": sprint and not bot.legs.winded, "strafe": True, "crouch": False}
    for key, is_down in key_states.items():
        if is_down != (key in held_keys):
            bot.set_key_held(key, is_down)
    if abs(dx) + abs(dy) > 2 * _WAYPOINT_RADIUS:
        turn_toward(bot, compute_heading(dx, dy))
