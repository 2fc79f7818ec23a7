"""The job that visits rooms until one is suspected to be the favorite room."""

import math

from game.bots import deduction, inventory, room_inference
from game.bots.interface import Me
from game.bots.jobs import JOBS, Job
from game.bots.steps import build_go_step, build_hold_step, build_reading_steps
from game.components.bots import Step
from game.engine.mod import Mod

_STALE_SECONDS = 240
# Bonuses, in metres of path that they offset.
_BONUS_PER_SCORE_POINT = 40
_STALE_ROOM_BONUS = 90
_LISTEN_SECONDS = 5.0


def find_carried_thermometer(bot: Me) -> str | None:
    """Return the tool id of a thermometer that `bot` carries, or None."""
    return next(
        (
            tool_id
            for tool_id in bot.list_tools_with_part("thermometer")
            if tool_id in bot.get_carried_tools()
        ),
        None,
    )


def _choose_next_room(bot: Me, is_measuring: bool) -> str:
    """Return the eligible room with the lowest cost to visit, or to measure if `is_measuring`."""
    blackboard, scores, other_jobs = (
        bot.blackboard,
        room_inference.compute_room_scores(bot),
        bot.list_other_jobs(),
    )
    reading_times = {
        room_name: time for room_name, (time, _degrees) in blackboard.temperature_readings.items()
    }

    room_names = bot.site.favorite_candidates
    visit_times, now = reading_times if is_measuring else blackboard.visit_times, bot.now

    def compute_cost(index: int, path_length: float) -> float:
        """Return `path_length` to the room at `index`, less its bonuses for clues and staleness."""
        room_name = room_names[index]
        seconds_since_visit = now - visit_times.get(room_name, -math.inf)
        staleness = (
            min(1.0, seconds_since_visit / _STALE_SECONDS)
            if math.isfinite(seconds_since_visit)
            else 1.3
        )
        clue_bonus = _BONUS_PER_SCORE_POINT * scores[room_name] * min(1.0, seconds_since_visit / 20)
        claimed_penalty = 30 * (not is_measuring and f"search {room_name}" in other_jobs)
        return path_length + claimed_penalty - clue_bonus - _STALE_ROOM_BONUS * staleness

    centers = [room_inference.get_room_center(bot.site, room_name) for room_name in room_names]
    return room_names[bot.pathfinder.find_cheapest_goal(bot.position, centers, compute_cost)]


def _plan_room_search(bot: Me) -> list[Step] | None:
    """While no room is suspected, plan to fetch a thermometer, or to measure or listen in one."""
    if bot.blackboard.room:
        return None
    thermometer_id = find_carried_thermometer(bot)
    if not thermometer_id and not any(
        inventory.is_claimed(bot, tool_id) for tool_id in bot.list_tools_with_part("thermometer")
    ):
        fetch_plans = (
            inventory.plan_obtaining_tool(bot, tool_id)
            for tool_id in bot.list_tools_with_part("thermometer")
        )
        if "thermometer" not in bot.list_other_jobs() and (
            plan := next(filter(None, fetch_plans), None)
        ):
            bot.state.job = "thermometer"
            return plan
    room_name = _choose_next_room(bot, thermometer_id is not None)
    bot.state.job = f"search {room_name}"
    if thermometer_id:
        return build_reading_steps(bot, room_name, thermometer_id)
    bot.state.idling = True
    scanner_ids = (
        deduction.find_evidence_tool(bot, evidence_id)
        for evidence_id in bot.blackboard.unresolved_evidence
        if deduction.get_search_config(bot, evidence_id).way == "scan"
    )
    hold_steps = [
        build_hold_step(tool_id)
        for tool_id in scanner_ids
        if tool_id and tool_id in bot.get_carried_tools()
    ]
    return [
        *hold_steps,
        build_go_step(room_inference.get_room_center(bot.site, room_name)),
        Step("sweep", seconds=_LISTEN_SECONDS),
    ]


def setup(mod: Mod) -> None:
    """Register the job `search`."""
    mod.hook(JOBS, "search", Job(60, _plan_room_search))
