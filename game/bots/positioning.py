"""Chooses positions for a bot to stand at."""

import math
from collections.abc import Callable

from game.bots import room_inference
from game.bots.interface import Me
from game.engine.geometry import Point, compute_segment_distance

_SAMPLE_COUNT = 8
_DOOR_CLEARANCE_METRES = 0.9
_TEAMMATE_CLEARANCE_METRES = 0.7


def is_clear_of_passages(bot: Me, position: Point) -> bool:
    """Return whether `position` is off stairs, outside hiding places and away from doorways."""
    floor_geometry = bot.site.floors[position.floor]
    doors = floor_geometry.doorway_grid.query_bounds([position[:2]], _DOOR_CLEARANCE_METRES)
    return (
        not floor_geometry.find_stairs(position.x, position.y)
        and not floor_geometry.find_hiding_area(position.x, position.y)
        and all(
            compute_segment_distance(door.barrier, position.x, position.y) >= _DOOR_CLEARANCE_METRES
            for door in doors
        )
    )


def choose_position_in_room(
    bot: Me, room_name: str, compute_cost: Callable[[Point], float] = lambda _position: 0
) -> Point:
    """Sample positions in `room_name`, and return the one with the lowest `compute_cost`.

    Positions in a passage or beside a teammate are penalized.
    """
    teammate_positions = [
        teammate.position
        for teammate in bot.list_teammates()
        if teammate.investigator != bot.investigator
    ]

    def compute_total_cost(position: Point) -> float:
        """Return the cost of `position`, including the penalties."""
        is_crowded = any(
            math.dist(position, other) < _TEAMMATE_CLEARANCE_METRES for other in teammate_positions
        )
        return (
            compute_cost(position)
            + 50 * (not is_clear_of_passages(bot, position))
            + 10 * is_crowded
        )

    return min(
        (
            bot.site.room_samplers[room_name].sample_point(bot.rng)
            for _sample in range(_SAMPLE_COUNT)
        ),
        key=compute_total_cost,
    )


def choose_position_near(bot: Me, room_name: str, target: Point) -> Point:
    """Return a sampled position in `room_name` that is close to `target`."""
    return choose_position_in_room(
        bot,
        room_name,
        lambda candidate: (
            math.dist(candidate[:2], target[:2]) + 20 * (candidate.floor != target.floor)
        ),
    )


def choose_position_outside(bot: Me, room_name: str) -> Point:
    """Return a position in the nearest neighbor of `room_name`, or in the truck if it has none."""
    if not (neighbor_names := room_inference.get_neighbors(bot.site, room_name)):
        return get_truck_position(bot)
    return choose_position_near(
        bot, neighbor_names[0], room_inference.get_room_center(bot.site, room_name)
    )


def get_truck_position(bot: Me) -> Point:
    """Return the position in the truck that is assigned to `bot`."""
    return bot.site.truck.get_position(0.5, 0.25 + 0.15 * (bot.investigator % 4))
