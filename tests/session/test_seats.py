"""Which investigator each seat controls."""

from unittest.mock import Mock

import pytest

from game.base import load_rules
from game.contract.save import Save
from game.lab.session import Session
from game.session.errors import SeatError
from game.session.game_session import GameSession
from game.session.seats import Controller
from game.systems.investigator.actions import Action
from tests.support import TEST_MAP_PATH


@pytest.fixture
def lab():
    """Yield a client of a session with a remote first seat, a local second seat and two bots."""
    game = GameSession(load_rules(), {1: Controller.REMOTE, 2: Controller.LOCAL})
    with Session.attach_to(game) as lab:
        lab.execute_tokens(["start", f"map={TEST_MAP_PATH}", "players=4", "bots=2"])
        yield lab


def get_controllers(game):
    """Return the controller of each of the four investigators."""
    return [game.seats.get_controller(f"p{number}") for number in range(1, 5)]


def test_a_seat_acts_only_for_its_own_investigator(lab):
    game = lab.game
    assert get_controllers(game) == ["remote", "local", "bot", "bot"]
    for name in ("p1", "p3"):
        with pytest.raises(SeatError, match=f"seat 2 does not control {name}"):
            game.submit_action(Action(name, "up", "on"), game.local_seat, tick=1)
    game.submit_action(Action("p1", "up", "on"), game.seats[1], tick=1)
    game.run_ticks(2)
    assert game.recorder.commands == [(1, "key p1 up on")]


def test_a_seat_cannot_take_over_the_investigator_of_another_player(lab):
    with pytest.raises(SeatError, match="another player controls p1"):
        lab.game.take_over(lab.game.local_seat, "p1")
    assert lab.local_investigator_name == "p2"


def test_a_swap_moves_the_seat_and_invalidates_its_queued_actions(lab):
    game = lab.game
    game.submit_action(Action("p2", "swap", args=("p4",)), game.local_seat, tick=2)
    game.submit_action(Action("p2", "up", "on"), game.local_seat, tick=3)
    game.run_ticks(1)
    assert lab.local_investigator_name == "p2"
    game.run_ticks(3)
    assert get_controllers(game) == ["remote", "bot", "bot", "local"]
    assert game.recorder.commands == [(2, "press p2 swap p4")]


def test_rewinding_and_loading_restore_the_seats(lab):
    game = lab.game
    lab.run("wait 1\npress p1 swap p3\nwait 1\npress p2 swap p1\nwait 1")
    save = Save.from_contract(lab.contract)
    lab.run("rewind 1.5")
    assert get_controllers(game) == ["bot", "local", "remote", "bot"]
    lab.run("rewind 1.5")
    assert get_controllers(game) == ["remote", "local", "bot", "bot"]
    game.load(save)
    assert get_controllers(game) == ["local", "bot", "remote", "bot"]


def test_a_seat_on_a_dead_bot_can_take_over_a_living_one(lab):
    lab.run("kill p3")
    for name in ("p3", "p4"):
        lab.game.take_over(lab.game.local_seat, name)
    assert get_controllers(lab.game) == ["remote", "bot", "bot", "local"]


def test_shot_draws_the_investigator_of_the_local_seat(lab, start, tmp_path):
    for client, expected_name in ((lab, "p2"), (start(players=2), "p1")):
        client.screenshot_callback = Mock()
        client.execute_tokens(["shot", str(tmp_path / "view.png")])
        assert client.screenshot_callback.call_args.args[1] == expected_name


def test_a_session_has_exactly_one_local_seat():
    with pytest.raises(ValueError, match="expected 1 local seat, got 0"):
        GameSession(load_rules(), {1: Controller.REMOTE})
