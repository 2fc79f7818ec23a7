"""Jobs that carry out a player's orders, and that let players enter the site first."""

import math

from game.bots import inventory, positioning
from game.bots.interface import Me
from game.bots.jobs import JOBS, Job
from game.bots.jobs.restocking import plan_initial_loadout
from game.bots.steps import STEPS, build_go_step, build_hold_step, build_wait_step
from game.components.bots import Step
from game.engine.geometry import Point, compute_direction
from game.engine.mod import Mod

FOLLOW, WAIT, SEARCH, PLACE, TRUCK = ORDERS = ("follow", "wait", "search", "place", "truck")
_TRUCK_STAY_SECONDS = 45.0  # a longer stay would keep the team's average sanity high
_FOLLOW_OFFSET_METRES = 1.3


def _choose_position_beside(bot: Me, target: Point) -> Point:
    """Return a clear position beside `target` in the same room, or else `target` itself."""
    directions = (compute_direction(bot.investigator * 100 + angle) for angle in range(0, 360, 60))
    candidates = (
        Point(
            target.x + dx * _FOLLOW_OFFSET_METRES,
            target.y + dy * _FOLLOW_OFFSET_METRES,
            target.floor,
        )
        for dx, dy in directions
    )
    walkable_candidates = (
        candidate
        for candidate in candidates
        if bot.pathfinder.mesh.contains_point(candidate)
        and bot.site.find_room(candidate) is bot.site.find_room(target)
    )
    return next(
        (
            candidate
            for candidate in walkable_candidates
            if positioning.is_clear_of_passages(bot, candidate)
        ),
        target,
    )


def plan_following(bot: Me, leader_position: Point) -> list[Step]:
    """Plan to approach `leader_position`, or to wait if `bot` is near it and clear of passages."""
    is_near = (
        bot.position.floor == leader_position.floor
        and math.dist(bot.position, leader_position) <= bot.config.follow_within
    )
    if is_near and positioning.is_clear_of_passages(bot, bot.position):
        return [build_wait_step(0.4)]
    return [Step("chase", _choose_position_beside(bot, leader_position), seconds=1.5)]


def _plan_tool_placement(bot: Me) -> list[Step] | None:
    """Plan to obtain the ordered tool or to deliver it. Cancel the order if it is unavailable."""
    state = bot.state
    fetch_steps = inventory.plan_obtaining_tool(bot, state.ordered_tool)
    if fetch_steps is None or not state.ordered_at:
        bot.call_out("cannot", state.ordered_tool)
        state.order = ""
        return None
    face_step = Step("press", what=f"face {state.ordered_facing}")
    delivery_steps = [
        build_go_step(state.ordered_at),
        build_hold_step(state.ordered_tool),
        face_step,
        Step("hand_over"),
    ]
    return fetch_steps or [*delivery_steps, Step("dismiss")]


def _plan_order(bot: Me) -> list[Step] | None:
    """Plan the current order, or cancel it if its issuer is dead or has become a bot."""
    state = bot.state
    leader = next(
        (
            teammate
            for teammate in bot.list_teammates()
            if teammate.investigator == state.ordered_by
        ),
        None,
    )
    if not state.order or not leader or leader.bot_state:
        state.order = ""
        return None
    if state.order == PLACE:
        return _plan_tool_placement(bot)
    if state.order == TRUCK or (
        state.order == WAIT and bot.is_in_truck and bot.has_investigation_begun
    ):
        return [
            build_go_step(positioning.get_truck_position(bot)),
            build_wait_step(_TRUCK_STAY_SECONDS),
            Step("dismiss"),
        ]
    if state.order == WAIT:
        return (
            [build_wait_step(1)]
            if positioning.is_clear_of_passages(bot, bot.position)
            else [build_go_step(_choose_position_beside(bot, bot.position)), build_wait_step(3)]
        )
    return (bot.is_in_truck and plan_initial_loadout(bot)) or plan_following(bot, leader.position)


def _run_dismiss_step(bot: Me, _step: Step) -> bool:
    """Clear the current order of `bot`."""
    bot.state.order = ""
    return True


def _plan_wait_for_players(bot: Me) -> list[Step] | None:
    """Plan to wait until the players have chosen their tools and begun the investigation.

    A bot fetches its own tools once they have left the truck. Any order ends the wait.
    """
    players = [teammate for teammate in bot.list_teammates() if not teammate.bot_state]
    if bot.has_investigation_begun or not players or bot.state.ordered_by:
        return None
    if bot.get_carried_tools() or any(
        bot.site.truck.contains_point(player.position) for player in players
    ):
        return [build_wait_step(0.5)]
    return inventory.plan_truck_fetch(bot)


def setup(mod: Mod) -> None:
    """Register the jobs `obey` and `hold_back`, and the step `dismiss`."""
    mod.hook(JOBS, "obey", Job(10, _plan_order))
    mod.hook(JOBS, "hold_back", Job(20, _plan_wait_for_players))
    mod.hook(STEPS, "dismiss", _run_dismiss_step)
