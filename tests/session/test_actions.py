"""When a submitted action applies, and what the recording holds afterwards."""

from contextlib import closing
from unittest.mock import Mock

import pytest

from game.base import load_rules
from game.components.spatial import Facing
from game.contract.save import Save
from game.debrief.replay import Replay
from game.engine.errors import BadInput
from game.session.errors import LateActionError
from game.session.game_session import GameSession, PausePolicy
from game.session.listener import SessionListener
from game.systems.investigator.actions import Action
from game.systems.investigator.team import resolve_investigator


def submit_face(game, degrees, tick=None):
    """Submit a turn to `degrees` for the local seat."""
    game.submit_action(Action("p1", "face", args=(str(degrees),)), game.local_seat, tick)


def get_facing(game):
    """Return the facing of `p1` in degrees."""
    return game.world.get(resolve_investigator(game.world, "p1"), Facing).degrees


def add_listener(game):
    """Return a mock that is subscribed to `game`."""
    game.listeners.append(listener := Mock(SessionListener))
    return listener


def test_an_action_for_the_current_tick_applies_without_a_tick(start):
    game = start("wait 1").game
    submit_face(game, 12, tick=30)
    assert (game.contract.tick, get_facing(game)) == (30, 12)
    assert game.recorder.commands == [(30, "face p1 12")]


def test_a_future_action_applies_after_its_tick_and_before_the_next(start):
    queued, direct = start(), start("wait 1\nkey p1 right on\nwait 1")
    queued.game.submit_action(Action("p1", "right", "on"), queued.game.local_seat, 30)
    queued.run_ticks(29)
    assert queued.recorder.commands == []
    queued.run_ticks(31)
    assert queued.build_recording() == direct.build_recording()


def test_actions_apply_by_tick_and_then_in_submission_order(start):
    game = start().game
    for degrees, tick in ((50, 5), (40, 3), (30, 5), (20, 3), (10, 0)):
        submit_face(game, degrees, tick)
    game.run_ticks(3)
    submit_face(game, 60)
    game.run_ticks(9)
    expected = [(0, 10), (3, 40), (3, 20), (3, 60), (5, 50), (5, 30)]
    assert game.recorder.commands == [(tick, f"face p1 {degrees}") for tick, degrees in expected]
    replay = Replay(game.rules, game.build_recording())
    with replay.session:
        replay.seek(12)
        assert replay.divergence is None


def test_a_late_action_is_refused(start):
    game = start("wait 1").game
    with pytest.raises(LateActionError, match="expected tick 30 or later, got 29"):
        submit_face(game, 12, tick=29)
    game.run_ticks(2)
    assert game.recorder.commands == []


def test_an_invalid_queued_action_is_reported_and_the_next_one_applies(start):
    game = start().game
    listener = add_listener(game)
    submit_face(game, "north", tick=1)
    submit_face(game, 12, tick=1)
    game.run_ticks(2)
    (stamped, error), _keywords = listener.on_action_rejected.call_args
    assert (stamped.action.args, isinstance(error, BadInput)) == (("north",), True)
    assert game.recorder.commands == [(1, "face p1 12")]


def test_an_action_submitted_inside_a_tick_waits_for_the_end_of_that_tick(start):
    queued, direct = start("wait 0.967"), start("wait 1\nface p1 12")
    queued.game.profile_callback = lambda *_timing: submit_face(queued.game, 12, tick=30)
    queued.run_ticks()
    assert queued.build_recording() == direct.build_recording()


def test_rewinding_keeps_earlier_actions_and_discards_later_and_queued_ones(start):
    lab, direct = start(), start("wait 1\nface p1 10\nwait 4")
    listener = add_listener(lab.game)
    for degrees, tick in ((10, 30), (20, 60), (30, 120)):
        submit_face(lab.game, degrees, tick)
    lab.run("wait 3\nrewind 2\nwait 4")
    assert lab.build_recording() == direct.build_recording()
    listener.on_world_replaced.assert_called_once_with()


def test_loading_discards_queued_actions(start):
    game = start().game
    save, expected_degrees = Save.from_contract(game.contract), get_facing(game)
    submit_face(game, 12, tick=5)
    game.load(save)
    game.run_ticks(10)
    assert (get_facing(game), game.recorder.commands) == (expected_degrees, [])


def test_a_seat_may_resend_its_input_state_without_enlarging_the_recording(start):
    game = start().game
    for mode in ("off", "on", "on", "off", "off"):
        game.submit_action(Action("p1", "up", mode), game.local_seat)
        submit_face(game, 12)
    lines = [step.line for step in game.recorder.commands]
    assert lines == ["face p1 12", "key p1 up on", "key p1 up off"]


def test_frame_time_becomes_whole_ticks_at_the_session_speed(start):
    game = start().game
    listener, notified_ticks = add_listener(game), []
    listener.on_before_tick = lambda: notified_ticks.append(game.contract.tick)
    game.speed = 2
    game.advance_frame(0.125)  # 7.5 ticks
    assert (game.contract.tick, game.interpolation_alpha, notified_ticks) == (7, 0.5, [6])


@pytest.mark.parametrize(
    ("policy", "expected_tick"), [(PausePolicy.IN_MENUS, 0), (PausePolicy.NEVER, 3)]
)
def test_the_pause_policy_decides_whether_time_passes_under_a_menu(start, policy, expected_tick):
    with closing(GameSession(load_rules())) as game:
        game.start(start().contract.settings)
        game.pause_policy = policy
        game.advance_frame(0.125, is_menu_open=True)
        assert game.contract.tick == expected_tick
