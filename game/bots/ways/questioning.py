"""The way `ask`: spirit box questions, asked alone with the lights off."""

from game.bots import positioning, room_inference
from game.bots.interface import Me
from game.bots.steps import (
    STEPS,
    build_go_step,
    build_hold_step,
    build_switch_steps,
    build_wait_step,
    record_failed_search,
)
from game.bots.ways import WAYS, Task, is_player_in_suspected_room, is_room_reserved
from game.components.bots import Step
from game.components.speech import PhraseDefinition
from game.engine.mod import Mod

_QUESTION_COUNT = 4
_PAUSE_SECONDS = 2


def _plan_questions(bot: Me, task: Task) -> list[Step] | None:
    """Plan to darken `task.room` and ask questions, unless it is reserved or a player lit it."""
    switches = bot.list_room_switches(task.room)
    is_lit_by_player = bot.is_room_lit and any(
        switch in bot.blackboard.player_switches for switch, _position in switches
    )
    if is_room_reserved(bot) or is_lit_by_player:
        return None
    plan = [build_hold_step(task.tool)]
    for switch, position in switches:
        plan += (
            build_switch_steps(switch, position, turn_on=False)
            if switch in bot.blackboard.bot_switches
            else []
        )
    plan += [
        build_go_step(room_inference.get_room_center(bot.site, task.room)),
        Step("darken", what=task.room),
    ]
    for _question in range(_QUESTION_COUNT):
        question_text = bot.rng.choice(list(bot.rules.table(PhraseDefinition).values())).text
        plan += [
            build_wait_step(_PAUSE_SECONDS),
            Step("press", what=f"say {question_text}"),
            build_go_step(positioning.choose_position_in_room(bot, task.room)),
        ]
    return [*plan, Step("tally_if_fair", what=task.evidence)]


def _run_darken_step(bot: Me, step: Step) -> bool:
    """Insert steps that turn off the room `step.what` if it is lit, as by the ghost.

    Switches that a player operated last are skipped.
    """
    if bot.is_room_lit:
        switches = [
            pair
            for pair in bot.list_room_switches(step.what)
            if pair[0] not in bot.blackboard.player_switches
        ]
        bot.state.plan[1:1] = [
            switch_step
            for switch, position in switches
            for switch_step in build_switch_steps(switch, position, turn_on=False)
        ]
    return True


def _run_tally_if_fair_step(bot: Me, step: Step) -> bool:
    """Record a failed search, unless the room is lit or a player is in it."""
    return bot.is_room_lit or is_player_in_suspected_room(bot) or record_failed_search(bot, step)


def setup(mod: Mod) -> None:
    """Register the way `ask` and its steps."""
    mod.hook(WAYS, "ask", _plan_questions)
    mod.hook(STEPS, "darken", _run_darken_step)
    mod.hook(STEPS, "tally_if_fair", _run_tally_if_fair_step)
