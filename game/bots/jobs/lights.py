"""Jobs that turn on flashlights, the breaker and the lights around the suspected room."""

from game.bots import inventory, room_inference
from game.bots.interface import Me
from game.bots.jobs import JOBS, Job
from game.bots.steps import STEPS, build_switch_steps, build_wait_step
from game.components.bots import Step
from game.components.light import LightConfig
from game.engine.mod import Mod

_RESERVED_SWITCH_COUNT = 2  # breaker capacity kept for the players and the ghost
_INSPECTION_SECONDS = 0.6


def _plan_flashlight(bot: Me) -> list[Step] | None:
    """Plan to switch on a carried flashlight that is off."""
    flashlights = [
        item
        for tool_id, item in bot.get_carried_tools().items()
        if tool_id in inventory.list_flashlights(bot)
    ]
    is_any_off = any(
        electronic and not electronic.on for electronic in map(bot.find_electronic, flashlights)
    )
    return [Step("press", what="flashlight")] if is_any_off else None


def _plan_power_restoration(bot: Me) -> list[Step] | None:
    """Plan to turn the breaker on, or to check the nearest of its possible locations.

    A bot with a thermometer leaves this to a teammate, if it has one.
    """
    blackboard = bot.blackboard
    if blackboard.is_power_on or blackboard.is_breaker_broken or "power" in bot.list_other_jobs():
        return None
    if len(bot.list_teammates()) > 1 and set(bot.list_tools_with_part("thermometer")) & set(
        bot.get_carried_tools()
    ):
        return None
    if blackboard.breaker:
        return [
            *build_switch_steps(
                blackboard.breaker, bot.get_fixture_position(blackboard.breaker), turn_on=True
            ),
            Step("check_power"),
        ]
    candidates = [
        candidate
        for candidate in bot.site.get_shapes("breaker")
        if candidate.name not in blackboard.excluded_locations
    ]
    if candidate := min(
        candidates,
        key=lambda candidate: bot.pathfinder.estimate_distance(bot.position, candidate.point),
        default=None,
    ):
        return [
            Step("reach", candidate.point),
            build_wait_step(_INSPECTION_SECONDS),
            Step("cross_off", what=candidate.name),
        ]
    return None


def _run_check_power_step(bot: Me, _step: Step) -> bool:
    """Record and call out whether the breaker is on.

    Outside a hunt, off means that it is broken.
    """
    blackboard = bot.blackboard
    blackboard.is_power_on = bool(blackboard.breaker and bot.is_on_or_open(blackboard.breaker))
    blackboard.is_breaker_broken = not blackboard.is_power_on and not bot.is_hunt_active
    bot.call_out("power" if blackboard.is_power_on else "no_power")
    return True


def _run_cross_off_step(bot: Me, step: Step) -> bool:
    """Record that the breaker location `step.what` has been checked."""
    bot.blackboard.excluded_locations.append(step.what)
    return True


def _needs_light(bot: Me, room_name: str) -> bool:
    """Return whether `room_name` is dark and is the suspected room or its nearest neighbor.

    It is False without power, while another bot lights a room, and for the suspected room while
    another bot asks questions.
    """
    suspected_room, other_jobs = bot.blackboard.room, bot.list_other_jobs()
    if (
        not suspected_room
        or bot.is_room_lit
        or not bot.blackboard.is_power_on
        or "light" in other_jobs
    ):
        return False
    if room_name == suspected_room:
        return not any(job.startswith("ask ") for job in other_jobs)
    return room_name in room_inference.get_neighbors(bot.site, suspected_room)[:1]


def _plan_room_lighting(bot: Me) -> list[Step] | None:
    """Plan to light the bot's room, or to turn another light off if the breaker could trip.

    A switch that a player operated last, or that failed twice, is skipped.
    """
    blackboard, room_name = bot.blackboard, bot.state.room
    if not room_name or not _needs_light(bot, room_name):
        return None
    switches = [
        (switch, position)
        for switch, position in bot.list_room_switches(room_name)
        if switch not in blackboard.player_switches
        and blackboard.switch_failure_counts.get(switch, 0) < 2
    ]
    if not switches:
        return None
    switch, position = min(
        switches, key=lambda pair: bot.pathfinder.estimate_distance(bot.position, pair[1])
    )
    other_lit_switches = [other for other in blackboard.bot_switches if other != switch]
    breaker_capacity = bot.rules.figures[LightConfig].most_on[bot.site.plan.size]
    if len(other_lit_switches) < min(
        bot.config.most_lights,
        breaker_capacity - _RESERVED_SWITCH_COUNT - len(blackboard.player_switches),
    ):
        return [
            *build_switch_steps(switch, position, turn_on=True),
            Step("check_light", what=room_name, thing=switch),
        ]
    if not other_lit_switches:
        return None
    return [
        *build_switch_steps(
            other_lit_switches[0], bot.get_fixture_position(other_lit_switches[0]), turn_on=False
        ),
        Step("forget", thing=other_lit_switches[0]),
    ]


def _run_forget_step(bot: Me, step: Step) -> bool:
    """Remove `step.thing` from the switches that bots have turned on."""
    bot.blackboard.bot_switches = [
        switch for switch in bot.blackboard.bot_switches if switch != step.thing
    ]
    return True


def _run_check_light_step(bot: Me, step: Step) -> bool:
    """Check that the switch `step.thing` lit the room `step.what`.

    A first failure is attributed to the power, and a second to a broken bulb.
    """
    assert step.thing
    blackboard = bot.blackboard
    if bot.state.room == step.what and not bot.is_room_lit and not bot.is_hunt_active:
        blackboard.is_power_on = (
            blackboard.is_power_on and step.thing in blackboard.switch_failure_counts
        )
        blackboard.switch_failure_counts[step.thing] = (
            blackboard.switch_failure_counts.get(step.thing, 0) + 1
        )
    else:
        blackboard.switch_failure_counts.pop(step.thing, None)
    return True


def setup(mod: Mod) -> None:
    """Register the jobs `flashlight`, `power` and `light`, and their steps."""
    mod.hook(JOBS, "flashlight", Job(41, _plan_flashlight))
    mod.hook(JOBS, "power", Job(52, _plan_power_restoration))
    mod.hook(JOBS, "light", Job(54, _plan_room_lighting))
    mod.hook(STEPS, "check_power", _run_check_power_step)
    mod.hook(STEPS, "cross_off", _run_cross_off_step)
    mod.hook(STEPS, "check_light", _run_check_light_step)
    mod.hook(STEPS, "forget", _run_forget_step)
