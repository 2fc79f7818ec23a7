"""The ways that use a tool in the hand: `sweep`, `scan`, `measure` and `trace`."""

import math

from game.bots import deduction, positioning, room_inference
from game.bots.interface import Me
from game.bots.steps import build_go_step, build_hold_step, build_reading_steps, build_wait_step
from game.bots.ways import WAYS, Task, is_room_reserved
from game.components.bots import Step
from game.engine.mod import Mod

_FULL_TURN_SECONDS = 3.1
_INSPECTION_SECONDS = 0.6
_NEIGHBOR_SCAN_CHANCE = 0.4
_READING_INTERVAL_SECONDS = 25
_RECENT_READING_SECONDS = 40  # neighbors are measured only while the room's reading is this recent
_NEIGHBOR_INTERVAL_SECONDS = 60
_COLD_NEIGHBOR_INTERVAL_SECONDS = 120
_COLD_WAIT_SECONDS = 6
_MAX_SOUND_METRES = 12  # from the center of the suspected room
_ESTIMATED_RUN_SPEED = 2.5  # metres per second
_LONG_TRACE_SECONDS = 20  # a trace that lasts longer than this is worth a full turn


def _build_sweep_steps(bot: Me, task: Task) -> list[Step]:
    """Return the steps that turn a full circle with `task.tool` somewhere in `task.room`."""
    position = positioning.choose_position_in_room(bot, task.room)
    return [
        build_hold_step(task.tool),
        build_go_step(position),
        Step("sweep", seconds=_FULL_TURN_SECONDS),
    ]


def _list_eligible_neighbors(bot: Me, task: Task) -> list[str]:
    """Return the neighbors of `task.room` that can be the favorite room."""
    return [
        room_name
        for room_name in room_inference.get_neighbors(bot.site, task.room)
        if room_name in bot.site.favorite_candidates
    ]


def _plan_sweep(bot: Me, task: Task) -> list[Step] | None:
    """Plan one sweep of `task.room`, unless it is reserved."""
    return None if is_room_reserved(bot) else [*_build_sweep_steps(bot, task), task.tally]


def _plan_scan(bot: Me, task: Task) -> list[Step] | None:
    """Plan a sweep of `task.room`, or sometimes of a neighbor in case the room is wrong."""
    neighbor_names = _list_eligible_neighbors(bot, task)
    if neighbor_names and (bot.rng.chance(_NEIGHBOR_SCAN_CHANCE) or is_room_reserved(bot)):
        center = room_inference.get_room_center(bot.site, bot.rng.choice(neighbor_names))
        return [
            build_hold_step(task.tool),
            build_go_step(center),
            Step("sweep", seconds=_FULL_TURN_SECONDS),
        ]
    return _plan_sweep(bot, task)


def _plan_measurement(bot: Me, task: Task) -> list[Step] | None:
    """Plan a reading of `task.room` or of a neighbor, since temperatures also confirm the room.

    A search counts as failed only in a room that is colder than `EvidenceSearch.under`.
    """
    readings, cold_threshold = (
        bot.blackboard.temperature_readings,
        deduction.get_search_config(bot, task.evidence).under,
    )

    def get_reading_age(room_name: str) -> float:
        """Return the seconds since `room_name` was measured, or infinity if it never was."""
        return bot.now - readings[room_name][0] if room_name in readings else math.inf

    degrees = readings[task.room][1] if task.room in readings else math.inf
    is_cold = (
        cold_threshold is not None
        and degrees < cold_threshold
        and task.evidence in bot.blackboard.unresolved_evidence
    )
    stalest_neighbor = max(_list_eligible_neighbors(bot, task), key=get_reading_age, default=None)
    neighbor_interval = _COLD_NEIGHBOR_INTERVAL_SECONDS if is_cold else _NEIGHBOR_INTERVAL_SECONDS
    if (
        stalest_neighbor
        and get_reading_age(stalest_neighbor) > neighbor_interval
        and get_reading_age(task.room) < _RECENT_READING_SECONDS
    ):
        return build_reading_steps(bot, stalest_neighbor, task.tool)
    if is_room_reserved(bot) or (
        get_reading_age(task.room) < _READING_INTERVAL_SECONDS and not is_cold
    ):
        return None
    return [
        *build_reading_steps(bot, task.room, task.tool),
        *[build_wait_step(_COLD_WAIT_SECONDS), task.tally] * is_cold,
    ]


def plan_sound_inspection(bot: Me, task: Task) -> list[Step] | None:
    """Plan to inspect the latest new sound that `bot` can reach within `EvidenceSearch.fresh`."""
    max_age = deduction.get_search_config(bot, task.evidence).fresh
    center = room_inference.get_room_center(bot.site, task.room)
    for sound in reversed(bot.blackboard.sounds):
        position = bot.pathfinder.find_walkable_position(sound.at)
        if not position or task.evidence in sound.followed_for or not bot.site.find_room(position):
            continue
        age_on_arrival = (
            bot.now
            - sound.time
            + bot.pathfinder.estimate_distance(bot.position, position) / _ESTIMATED_RUN_SPEED
        )
        if age_on_arrival <= max_age and math.dist(position[:2], center[:2]) <= _MAX_SOUND_METRES:
            sound.followed_for.append(task.evidence)
            sweep_step = Step(
                "sweep",
                seconds=_FULL_TURN_SECONDS
                if max_age > _LONG_TRACE_SECONDS
                else _INSPECTION_SECONDS,
            )
            return [
                build_hold_step(task.tool),
                build_go_step(position, sprint=True),
                sweep_step,
                task.tally,
            ]
    return None


def _is_quiet_time(bot: Me) -> bool:
    """Return whether bots should stay out of the room after a long silence.

    Some ghosts are inactive while an investigator is near.
    """
    delay_seconds, quiet_seconds = bot.config.quiet_after, bot.config.quiet_seconds
    overdue_seconds = bot.now - bot.blackboard.last_sound_time - delay_seconds
    return overdue_seconds > 0 and overdue_seconds % (quiet_seconds + delay_seconds) < quiet_seconds


def _plan_idle_sweep(bot: Me, task: Task) -> list[Step] | None:
    """Plan a sweep of `task.room` that a new sound can interrupt, unless bots must stay out."""
    if is_room_reserved(bot) or _is_quiet_time(bot):
        return None
    bot.state.idling = True
    return _build_sweep_steps(bot, task)


def setup(mod: Mod) -> None:
    """Register the ways `sweep`, `scan`, `measure` and `trace`."""
    for way_name, planner in {
        "sweep": _plan_sweep,
        "scan": _plan_scan,
        "measure": _plan_measurement,
        "trace": _plan_idle_sweep,
    }.items():
        mod.hook(WAYS, way_name, planner)
