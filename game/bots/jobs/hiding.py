"""The job for hunts: switch electronics off, hide, and burn incense or run from a near ghost."""

import math

from game.bots import positioning, room_inference
from game.bots.interface import Me
from game.bots.jobs import JOBS, Job
from game.bots.steps import STEPS, build_go_step, build_wait_step, get_step_seconds
from game.components.bots import Step
from game.engine.geometry import Point, is_in_polygon
from game.engine.mod import Mod
from game.site.closets import find_closet_doorways
from game.site.plan import Shape

# Costs are in metres of path.
_MAX_CLOSET_COST = 16
_SHARED_CLOSET_COST = 3
_SIGHTING_LIFETIME_SECONDS = 1.5


def _estimate_ghost_position(bot: Me) -> Point | None:
    """Return the last sighting of the ghost, else the suspected room's center, else None."""
    if bot.state.ghost_seen:
        return bot.state.ghost_seen[1]
    return (
        room_inference.get_room_center(bot.site, bot.blackboard.room)
        if bot.blackboard.room
        else None
    )


def _list_other_flee_steps(bot: Me) -> list[Step]:
    """Return the `flee` steps of the other bots, which hold their destinations."""
    plans = (
        teammate.bot_state.plan
        for teammate in bot.list_teammates()
        if teammate.bot_state and teammate.investigator != bot.investigator
    )
    return [step for plan in plans for step in plan if step.do == "flee"]


def _compute_hiding_cost(bot: Me, position: Point) -> float:
    """Return the path length to `position`, plus penalties if it is claimed or near the ghost."""
    cost, ghost_position = (
        bot.pathfinder.estimate_distance(bot.position, position),
        _estimate_ghost_position(bot),
    )
    cost += _SHARED_CLOSET_COST * any(step.at == position for step in _list_other_flee_steps(bot))
    if ghost_position and ghost_position.floor == position.floor:
        cost += (8 if bot.state.ghost_seen else 1.5) * max(
            0.0, 6 - math.dist(ghost_position[:2], position[:2])
        )
    return cost


def _list_usable_closets(bot: Me) -> list[Shape]:
    """Return the hiding places that are not known to be blocked and hold no human player.

    Entering a player's closet would open its door.
    """
    player_positions = [
        teammate.position for teammate in bot.list_teammates() if not teammate.bot_state
    ]
    return [
        closet
        for closet in bot.site.get_shapes("hiding")
        if closet.name not in bot.blackboard.excluded_locations
        and not any(
            position.floor == closet.floor and is_in_polygon(closet.outline, *position[:2])
            for position in player_positions
        )
    ]


def _plan_hiding(bot: Me) -> list[Step] | None:
    """During a hunt, plan to run to the cheapest closet, or else away from the ghost."""
    if not bot.is_hunt_active:
        return None
    if bot.state.room is None:
        return [build_wait_step(1)]
    closet = min(
        (shape.point for shape in _list_usable_closets(bot)),
        key=lambda position: _compute_hiding_cost(bot, position),
        default=None,
    )
    if closet and _compute_hiding_cost(bot, closet) <= _MAX_CLOSET_COST:
        doorway = next(iter(find_closet_doorways(bot.site, closet)), None)
        hide_step = Step("lie_low", closet, thing=bot.get_door(doorway) if doorway else None)
        return [Step("switch_off"), Step("flee", closet), hide_step]
    nearby_rooms = (
        [bot.state.room, *room_inference.get_neighbors(bot.site, bot.state.room)]
        if bot.state.room in bot.site.room_samplers
        else []
    )
    candidates = [
        positioning.choose_position_in_room(bot, room_name) for room_name in nearby_rooms
    ] or [bot.position]
    refuge = min(
        candidates,
        key=lambda position: (
            _compute_hiding_cost(bot, position)
            - 0.9 * bot.pathfinder.estimate_distance(bot.position, position)
        ),
    )
    return [Step("switch_off"), Step("flee", refuge), Step("lie_low", refuge)]


def _run_switch_off_step(bot: Me, _step: Step) -> bool:
    """Switch off one electronic item per tick. An item with no switch is deselected instead."""
    for slot_index, item in enumerate(bot.hands.slots):
        electronic = item and bot.find_electronic(item)
        if electronic and electronic.on and electronic.in_pocket:
            bot.press_key("slot", slot_index + 1)
            bot.press_key("use")
            return False
    held_item = bot.hands.held
    if (electronic := held_item and bot.find_electronic(held_item)) and electronic.on:
        bot.press_key("next_slot" if electronic.in_hand else "use")
        return get_step_seconds(bot) > 0.2
    return True


def _is_ghost_close(bot: Me) -> bool:
    """Return whether `bot` has just seen the ghost within `config.flee_within` metres."""
    if not bot.state.ghost_seen:
        return False
    sighting_time, position = bot.state.ghost_seen
    return (
        bot.now - sighting_time < _SIGHTING_LIFETIME_SECONDS
        and math.dist(position, bot.position) <= bot.config.flee_within
    )


def _try_burn_incense(bot: Me) -> bool:
    """Light carried incense, at most once per plan, and return whether `bot` did."""
    tools = bot.get_carried_tools()
    incense = next(
        (tools[tool_id] for tool_id in bot.list_tools_with_part("incense") if tool_id in tools),
        None,
    )
    if not incense or bot.state.job == "smudged":
        return False
    bot.state.job = "smudged"
    bot.press_key("slot", bot.hands.slots.index(incense) + 1)
    bot.press_key("use")
    return True


def _run_flee_step(bot: Me, step: Step) -> bool:
    """Run to `step.at`. If the ghost is close, burn incense, or else abandon the plan."""
    assert step.at
    if _is_ghost_close(bot) and not _try_burn_incense(bot) and get_step_seconds(bot) > 1:
        bot.state.plan[1:] = []  # the ghost blocks the route, so replan
        return True
    return bot.rules.hooked(STEPS)["run"](bot, build_go_step(step.at, sprint=True))


def _run_lie_low_step(bot: Me, step: Step) -> bool:
    """Crouch until the hunt ends, and close the door `step.thing` once no teammate is coming.

    If the ghost is close, the step ends when `bot` burns incense or is outside a hiding place.
    """
    bot.set_key_held("crouch", True)
    if step.thing and bot.is_on_or_open(step.thing) and not _is_teammate_approaching(bot, step):
        bot.interact_with(step.thing)
    is_hidden = bot.site.floors[bot.position.floor].find_hiding_area(bot.position.x, bot.position.y)
    if _is_ghost_close(bot) and (_try_burn_incense(bot) or not is_hidden):
        return True
    return not bot.is_hunt_active


def _is_teammate_approaching(bot: Me, step: Step) -> bool:
    """Return whether to keep the door open for a bot that runs to `step.at`, or a near player."""
    if any(other_step.at == step.at for other_step in _list_other_flee_steps(bot)):
        return not _is_ghost_close(bot)
    floor_geometry = bot.site.floors[bot.position.floor]
    player_positions = (
        teammate.position for teammate in bot.list_teammates() if not teammate.bot_state
    )
    return any(
        math.dist(position, bot.position) < 2.5
        and not floor_geometry.find_hiding_area(*position[:2])
        for position in player_positions
    )


def setup(mod: Mod) -> None:
    """Register the job `hide` and its steps."""
    mod.hook(JOBS, "hide", Job(0, _plan_hiding))
    mod.hook(STEPS, "switch_off", _run_switch_off_step)
    mod.hook(STEPS, "flee", _run_flee_step)
    mod.hook(STEPS, "lie_low", _run_lie_low_step)
