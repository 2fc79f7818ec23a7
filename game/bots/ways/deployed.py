"""The ways that deploy a tool in the room: `leave` revisits it, and `watch` films it."""

import math

from game.bots import deduction, inventory, positioning, room_inference
from game.bots.interface import Me
from game.bots.steps import STEPS, build_go_step, build_hold_step, build_wait_step, get_step_seconds
from game.bots.ways import WAYS, Task, is_player_in_suspected_room, is_room_reserved
from game.components.bots import Step
from game.engine.mod import Mod
from game.engine.world import Entity

DEPLOYING_WAYS = ("leave", "watch")
_DEPLOY_DELAY_SECONDS = 25.0  # after the suspected room last changed
_MONITORING_SECONDS = 45.0
_MONITORING_COOLDOWN_SECONDS = 40.0
_MONITORING_DELAY_SECONDS = 90.0
_MIN_HANDHELD_SCANS = 6  # before the camera is deployed
_CAMERA_DISTANCE_METRES = 4
_DISPLACEMENT_THRESHOLD_METRES = 0.6
_INSPECTION_SECONDS = 0.6


def find_deployed_item(bot: Me, tool_id: str, room_name: str) -> Entity | None:
    """Return an item of `tool_id` that a bot deployed in `room_name`, or None."""
    deployed_items = (
        item for item in bot.blackboard.deployed_gear if item in bot.blackboard.dropped_gear
    )
    items_in_room = (
        item
        for item in deployed_items
        if bot.site.find_room(bot.blackboard.dropped_gear[item]) is bot.site.rooms[room_name]
    )
    return next((item for item in items_in_room if bot.get_tool_id(item) == tool_id), None)


def _plan_deployment(bot: Me, task: Task) -> list[Step] | None:
    """Plan to deploy `task.tool` facing the room's center, once the suspected room is stable."""
    if bot.now - bot.blackboard.room_selected_at < _DEPLOY_DELAY_SECONDS or is_room_reserved(bot):
        return None
    center = room_inference.get_room_center(bot.site, task.room)
    position = positioning.choose_position_near(bot, task.room, center)
    return [
        build_go_step(position),
        build_hold_step(task.tool),
        Step("face", center),
        Step("set_up"),
    ]


def _plan_leave_search(bot: Me, task: Task) -> list[Step] | None:
    """Plan to deploy `task.tool`, or to inspect it again after a new sound."""
    if not (item := find_deployed_item(bot, task.tool, task.room)):
        return _plan_deployment(bot, task)
    new_sounds = [
        sound for sound in bot.blackboard.sounds if task.evidence not in sound.followed_for
    ]
    if not new_sounds or is_room_reserved(bot):
        return None
    for sound in new_sounds:
        sound.followed_for.append(task.evidence)
    inspection_steps = [
        Step("reach", bot.blackboard.dropped_gear[item]),
        build_wait_step(_INSPECTION_SECONDS),
    ]
    return [*inspection_steps, Step("check_on", thing=item), task.tally]


def _run_check_on_step(bot: Me, step: Step) -> bool:
    """Mark `step.thing` as not deployed if it has been thrown, so that it is set up again."""
    assert step.thing
    visible_position, recorded_position = (
        bot.find_visible_position(step.thing),
        bot.blackboard.dropped_gear.get(step.thing),
    )
    if (
        visible_position
        and recorded_position
        and math.dist(visible_position, recorded_position) > _DISPLACEMENT_THRESHOLD_METRES
    ):
        bot.blackboard.dropped_gear[step.thing] = visible_position
        bot.blackboard.deployed_gear = [
            item for item in bot.blackboard.deployed_gear if item != step.thing
        ]
    return True


def _plan_watch_search(bot: Me, task: Task) -> list[Step] | None:
    """Plan to deploy `task.tool`, then a camera that faces it, then to monitor from the truck.

    Any bot nearby can witness the evidence. The camera is for a ghost that avoids investigators.
    """
    if not (item := find_deployed_item(bot, task.tool, task.room)):
        return _plan_deployment(bot, task)
    blackboard, camera_ids = bot.blackboard, bot.list_tools_with_part("lens")
    is_cooldown_over = (
        bot.now - blackboard.attempt_times.get("vigil", 0) > _MONITORING_COOLDOWN_SECONDS
    )
    if (
        not camera_ids
        or not is_cooldown_over
        or bot.now - blackboard.room_selected_at < _MONITORING_DELAY_SECONDS
        or is_room_reserved(bot)
    ):
        return None
    if camera := find_deployed_item(bot, camera_ids[0], task.room):
        bot.state.job = f"screens {task.evidence}"
        monitoring_step = Step(
            "vigil", what=task.evidence, thing=camera, seconds=_MONITORING_SECONDS
        )
        return [build_go_step(positioning.get_truck_position(bot)), monitoring_step, task.tally]
    scanned_evidence = (
        evidence_id
        for evidence_id in blackboard.unresolved_evidence
        if deduction.get_search_config(bot, evidence_id).way == "scan"
    )
    if any(
        blackboard.attempt_counts.get(evidence_id, 0) < _MIN_HANDHELD_SCANS
        for evidence_id in scanned_evidence
    ):
        return None
    if (fetch_steps := inventory.plan_obtaining_tool(bot, camera_ids[0])) != []:
        return fetch_steps
    tool_position = blackboard.dropped_gear[item]
    camera_position = positioning.choose_position_in_room(
        bot,
        task.room,
        lambda position: abs(math.dist(position, tool_position) - _CAMERA_DISTANCE_METRES),
    )
    return [
        build_go_step(camera_position),
        build_hold_step(camera_ids[0]),
        Step("face", tool_position),
        Step("set_up"),
    ]


def _run_vigil_step(bot: Me, step: Step) -> bool:
    """Watch the camera `step.thing` for `step.seconds`, or until the evidence is found.

    If a player enters the room, the search does not count as failed.
    """
    bot.state.job, bot.blackboard.attempt_times["vigil"] = f"vigil {step.what}", bot.now
    if bot.watched_camera != step.thing:
        bot.press_key("watch")
    if is_player_in_suspected_room(bot):
        bot.state.plan[1:] = []
    return get_step_seconds(bot) >= step.seconds or step.what in bot.blackboard.found


def setup(mod: Mod) -> None:
    """Register the ways `leave` and `watch`, and their steps."""
    mod.hook(WAYS, "leave", _plan_leave_search)
    mod.hook(WAYS, "watch", _plan_watch_search)
    mod.hook(STEPS, "check_on", _run_check_on_step)
    mod.hook(STEPS, "vigil", _run_vigil_step)
