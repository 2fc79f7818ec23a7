"""Builders and handlers of plan steps. A handler is called each tick until it returns True."""

import math
from collections.abc import Callable

from game.bots import deduction, navigation, room_inference
from game.bots.interface import Me
from game.bots.positioning import is_clear_of_passages
from game.components.bots import Step
from game.engine.geometry import Point, compute_heading
from game.engine.mod import Mod
from game.engine.rules import Hook
from game.engine.world import Entity
from game.site.contact import find_stance, is_reach_clear

STEPS: Hook[Callable[[Me, Step], bool]] = Hook("bot_steps")
_SWEEP_DEGREES_PER_TICK = 4
# Distances are in metres.
_MIN_SPRINT_DISTANCE = 6.0
_REACH_DISTANCE = 1.2
_MAX_STANCE_DISTANCE = 1.4
_READING_MARGIN_SECONDS = 0.6  # long enough to include a perception update


def build_go_step(goal: Point, sprint: bool = False) -> Step:
    """Return a step that walks to `goal`, or runs if `sprint` is set."""
    return Step("run" if sprint else "go", goal)


def build_wait_step(seconds: float) -> Step:
    """Return a step that waits for `seconds`."""
    return Step("wait", seconds=seconds)


def build_hold_step(tool_id: str) -> Step:
    """Return a step that selects the carried tool `tool_id` and activates it."""
    return Step("hold", what=tool_id)


def build_switch_steps(fixture: Entity, position: Point, turn_on: bool) -> list[Step]:
    """Return the steps that approach `fixture` at `position` and turn it on or off."""
    return [Step("reach", position), Step("work", what="on" if turn_on else "off", thing=fixture)]


def build_reading_steps(bot: Me, room_name: str, tool_id: str) -> list[Step]:
    """Return the steps that enter `room_name` with `tool_id` and wait for a stable reading."""
    enter_step = Step("enter", room_inference.get_room_center(bot.site, room_name), room_name)
    return [
        build_hold_step(tool_id),
        enter_step,
        build_wait_step(bot.config.reading_seconds + _READING_MARGIN_SECONDS),
    ]


def abort_plan(bot: Me) -> bool:
    """Replace the rest of the plan with a 1 s wait. Return True, which ends the current step."""
    bot.state.plan[1:] = [build_wait_step(1)]
    return True


def get_step_seconds(bot: Me) -> float:
    """Return the seconds since the current step of `bot` began."""
    return bot.now - (bot.state.step_began or 0.0)


def _choose_stance(bot: Me, target: Point) -> Point:
    """Return `target`, unless the walkable position nearest to it is behind a wall or a window."""
    floor_geometry = bot.site.floors[target.floor]
    nearest = bot.pathfinder.find_walkable_position(target)
    if nearest and is_reach_clear(floor_geometry, nearest[:2], target[:2]):
        return target
    return (
        find_stance(
            floor_geometry, target, _MAX_STANCE_DISTANCE, bot.pathfinder.mesh.contains_point
        )
        or target
    )


def _run_movement_step(bot: Me, step: Step) -> bool:
    """Move toward `step.at`, and abort the plan if it is unreachable.

    `reach` ends within arm's reach, `enter` inside the room `step.what`, and `chase` after
    `step.seconds`.
    """
    assert step.at
    distance = math.dist(step.at[:2], bot.position[:2])
    if step.do == "reach" and distance < _REACH_DISTANCE and bot.can_reach(step.at):
        return True
    if (
        step.do == "enter"
        and bot.state.room == step.what
        and is_clear_of_passages(bot, bot.position)
    ):
        return True
    if step.do == "chase" and get_step_seconds(bot) > step.seconds and not bot.legs.on_stairs:
        return True
    is_far = step.at.floor != bot.position.floor or distance > _MIN_SPRINT_DISTANCE
    # Otherwise it saves stamina for a hunt.
    may_sprint = bot.blackboard.hunt_count == 0 or bot.state.room is None
    goal = _choose_stance(bot, step.at) if step.do == "reach" else step.at
    has_arrived = navigation.move_toward(bot, goal, step.do == "run" or (is_far and may_sprint))
    return abort_plan(bot) if has_arrived is False else bool(has_arrived)


def _run_sweep_step(bot: Me, step: Step) -> bool:
    """Rotate on the spot for `step.seconds`."""
    bot.press_key("face", round(bot.facing + _SWEEP_DEGREES_PER_TICK) % 360)
    return get_step_seconds(bot) >= step.seconds


def _run_face_step(bot: Me, step: Step) -> bool:
    """Turn to face `step.at`."""
    assert step.at
    bot.press_key("face", compute_heading(step.at.x - bot.position.x, step.at.y - bot.position.y))
    return True


def _run_select_step(bot: Me, step: Step) -> bool:
    """Select the slot of the tool `step.what`, or abort the plan if it is not carried."""
    if not (item := bot.get_carried_tools().get(step.what)):
        return abort_plan(bot)
    bot.press_key("slot", bot.hands.slots.index(item) + 1)
    return True


def _run_hold_step(bot: Me, step: Step) -> bool:
    """Select the tool `step.what`, and switch it on or shake it if it needs that."""
    _run_select_step(bot, step)
    if (item := bot.get_carried_tools().get(step.what)) and (
        bot.needs_shaking(item)
        or (
            (electronic := bot.find_electronic(item))
            and not (electronic.on or electronic.placed or electronic.in_hand)
        )
    ):
        bot.press_key("use")
    return True


def _run_drop_step(bot: Me, step: Step) -> bool:
    """Put down the held item.

    `set_up` records it as deployed, `drop` only records its position, and `hand_over` leaves it to
    a player. An item dropped in the truck is not recorded.
    """
    if item := bot.hands.held:
        bot.press_key("drop")
        if step.do != "hand_over" and not bot.is_in_truck:
            bot.blackboard.dropped_gear[item] = bot.position
            bot.blackboard.deployed_gear += [item] * (step.do == "set_up")
    return True


def _run_fetch_step(bot: Me, step: Step) -> bool:
    """Take the tool `step.what` from the shelf, if `bot` is in the truck and it is in stock."""
    if bot.is_in_truck and bot.get_truck_stock().get(step.what):
        bot.press_key("fetch", step.what)
    return True


def _run_take_step(bot: Me, step: Step) -> bool:
    """Pick up `step.thing`. If it was thrown or taken, update its record and abort the plan."""
    assert step.thing
    if step.thing in bot.blackboard.dropped_gear and bot.interact_with(step.thing):
        return True
    if (
        visible_position := bot.find_visible_position(step.thing)
    ) and visible_position != bot.blackboard.dropped_gear[step.thing]:
        bot.blackboard.dropped_gear[step.thing] = visible_position
    else:
        bot.blackboard.dropped_gear.pop(step.thing, None)
    return abort_plan(bot)


def _run_work_step(bot: Me, step: Step) -> bool:
    """Operate `step.thing` unless it is already in the state `step.what`, `on` or `off`."""
    assert step.thing
    if bot.is_on_or_open(step.thing) != (step.what == "on"):
        bot.interact_with(step.thing)
    return True


def _run_press_step(bot: Me, step: Step) -> bool:
    """Press the action in `step.what`, which is followed by its arguments."""
    bot.press_key(*step.what.split())
    return True


def record_failed_search(bot: Me, step: Step) -> bool:
    """Count one failed search for the evidence `step.what`, and update the deduction."""
    bot.blackboard.attempt_counts[step.what] = bot.blackboard.attempt_counts.get(step.what, 0) + 1
    deduction.update_deduction(bot)
    return True


def setup(mod: Mod) -> None:
    """Register the basic step handlers."""
    handlers: dict[str, Callable[[Me, Step], bool]] = {
        **dict.fromkeys(("go", "run", "reach", "enter", "chase"), _run_movement_step),
        **dict.fromkeys(("drop", "set_up", "hand_over"), _run_drop_step),
        "wait": lambda bot, step: get_step_seconds(bot) >= step.seconds,
        "sweep": _run_sweep_step,
        "face": _run_face_step,
        "select": _run_select_step,
        "hold": _run_hold_step,
        "fetch": _run_fetch_step,
        "take": _run_take_step,
        "work": _run_work_step,
        "press": _run_press_step,
        "tally": record_failed_search,
    }
    for step_name, handler in handlers.items():
        mod.hook(STEPS, step_name, handler)
