"""Infers the ghost's favorite room from sounds, temperatures and orbs."""

import math
from collections.abc import Callable
from functools import cache, lru_cache, partial

from game.bots import deduction
from game.bots.interface import Me
from game.engine.geometry import Point, lerp
from game.site.hierarchical_pathfinding import get_pathfinder
from game.site.site import Site

_CONCLUSIVE_CLUE_SCORE = 25.0
_MAX_NEIGHBOR_GAP_METRES = 3.0
_MAX_NEIGHBORS = 4
_MAX_NEIGHBOR_PATH_METRES = 22
_HYSTERESIS_FACTOR = 1.3  # another room must score this many times the suspected one
_SOUND_SPREAD_METRES = 2.0  # the ghost may have interacted through a wall


def get_neighbors(site: Site, room_name: str) -> list[str]:
    """Return the rooms adjacent to `room_name`, nearest on foot first.

    They include rooms that cannot be the favorite room.
    """
    return _get_neighbor_cache(site)(room_name)


@lru_cache(maxsize=1)  # one site only, so that the cache keeps no earlier site alive
def _get_neighbor_cache(site: Site) -> Callable[[str], list[str]]:
    """Return a memoized `_find_neighbors` for `site`."""
    return cache(partial(_find_neighbors, site))


def _find_neighbors(site: Site, room_name: str) -> list[str]:
    """Return the closest rooms on the floor of `room_name`, or else the one nearest on foot."""
    own_space, start = site.rooms[room_name].main_space, get_room_center(site, room_name)
    pathfinder = get_pathfinder(site)
    centers = {
        name: get_room_center(site, name) for name in site.room_samplers if name != room_name
    }
    path_lengths = {
        other_name: pathfinder.estimate_distance(start, center)
        for other_name, center in centers.items()
        if math.dist(start[:2], center[:2]) <= _MAX_NEIGHBOR_PATH_METRES
    }
    names_by_distance = sorted(path_lengths, key=path_lengths.__getitem__)
    adjacent_names = [
        other_name
        for other_name in names_by_distance
        if path_lengths[other_name] <= _MAX_NEIGHBOR_PATH_METRES
        and (space := site.rooms[other_name].main_space).floor == own_space.floor
        and space.compute_distance(own_space) <= _MAX_NEIGHBOR_GAP_METRES
    ]
    if adjacent_names or not centers:
        return adjacent_names[:_MAX_NEIGHBORS]
    nearest = pathfinder.find_cheapest_goal(
        start, [*centers.values()], lambda _index, metres: metres
    )
    return [list(centers)[nearest]]


def get_room_center(site: Site, room_name: str) -> Point:
    """Return the central position of `room_name`."""
    return site.get_room_center(site.rooms[room_name])


def record_sound(bot: Me, position: Point, is_source_visible: bool) -> None:
    """Raise the clue score of the room at `position`, and less so of the rooms around it."""
    if position.floor not in bot.site.floors:
        return
    source_room = bot.site.find_room(position)
    directions = ((1, 0), (0, 1), (-1, 0), (0, -1))
    nearby_positions = (
        Point(
            position.x + x * _SOUND_SPREAD_METRES,
            position.y + y * _SOUND_SPREAD_METRES,
            position.floor,
        )
        for x, y in directions
    )
    for room in dict.fromkeys(
        filter(None, (source_room, *map(bot.site.find_room, nearby_positions)))
    ):
        weight = (1.0 if is_source_visible else 0.6) if room is source_room else 0.4
        bot.blackboard.room_scores[room.name] = (
            bot.blackboard.room_scores.get(room.name, 0.0) + weight
        )


def record_evidence(bot: Me, evidence_id: str, position: Point) -> None:
    """Treat evidence of the way `scan` at `position` as conclusive.

    Such evidence exists only in the favorite room.
    """
    if (room := bot.site.find_room(position)) and deduction.get_search_config(
        bot, evidence_id
    ).way == "scan":
        bot.blackboard.room_scores[room.name] = _CONCLUSIVE_CLUE_SCORE


def record_temperature(bot: Me, room_name: str, degrees: float) -> None:
    """Store a reading of `degrees` for `room_name`, smoothed if it closely follows another."""
    previous_time, previous_degrees = bot.blackboard.temperature_readings.get(
        room_name, (-math.inf, degrees)
    )
    is_consecutive = bot.now - previous_time < bot.config.reading_seconds
    bot.blackboard.temperature_readings[room_name] = (
        bot.now,
        lerp(previous_degrees, degrees, 0.2) if is_consecutive else degrees,
    )


def compute_temperature_deficits(bot: Me) -> dict[str, float]:
    """Return by how many degrees each recently measured room is colder than its baseline.

    Indoors the baseline is the warmest room or the outside. Thermometer error is deducted.
    """
    config, rooms = bot.config, bot.site.rooms
    recent_readings = {
        room_name: degrees
        for room_name, (time, degrees) in bot.blackboard.temperature_readings.items()
        if bot.now - time < config.reading_life
    }
    outdoor_baseline = bot.weather.high + config.chill_noise
    indoor_baseline = max(
        (
            outdoor_baseline,
            *(
                degrees
                for room_name, degrees in recent_readings.items()
                if not rooms[room_name].outdoor
            ),
        )
    )
    return {
        room_name: max(
            0.0,
            (outdoor_baseline if rooms[room_name].outdoor else indoor_baseline)
            - degrees
            - config.chill_noise,
        )
        for room_name, degrees in recent_readings.items()
    }


def compute_room_scores(bot: Me) -> dict[str, float]:
    """Return each eligible room's temperature deficit plus its clue score."""
    deficits, clues = compute_temperature_deficits(bot), bot.blackboard.room_scores
    return {
        room_name: deficits.get(room_name, 0) + clues.get(room_name, 0)
        for room_name in bot.site.favorite_candidates
    }


def update_suspected_room(bot: Me, dt: float) -> None:
    """Decay the clues by `dt` seconds, then adopt, change or drop the suspected room."""
    blackboard, config = bot.blackboard, bot.config
    decayed_clues = (
        (room_name, clue * (1 - config.clue_fade * dt))
        for room_name, clue in blackboard.room_scores.items()
    )
    blackboard.room_scores = {
        room_name: round(clue, 4) for room_name, clue in decayed_clues if clue > 0.05
    }
    scores = compute_room_scores(bot)
    best_room, current_score = (
        max(scores, key=scores.__getitem__),
        scores[blackboard.room] if blackboard.room else 0.0,
    )
    if best_room != blackboard.room and scores[best_room] >= max(
        config.room_found, current_score * _HYSTERESIS_FACTOR
    ):
        _set_suspected_room(bot, best_room)
        bot.call_out("room", best_room)
    elif blackboard.room and current_score < config.room_lost:
        _set_suspected_room(bot, None)


def _set_suspected_room(bot: Me, room_name: str | None) -> None:
    """Suspect `room_name`, and halve the counts of failed searches, which were made elsewhere."""
    blackboard = bot.blackboard
    blackboard.room, blackboard.room_selected_at, blackboard.last_sound_time = (
        room_name,
        bot.now,
        bot.now,
    )
    blackboard.attempt_counts = {
        evidence_id: count // 2 for evidence_id, count in blackboard.attempt_counts.items()
    }
    deduction.update_deduction(bot)
