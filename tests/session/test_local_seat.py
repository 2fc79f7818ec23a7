"""The recording's summary and the lab's paths give the results of the local seat."""

import pytest

from game.base import load_rules
from game.components.settings import Settings
from game.contract.settings import format_settings, parse_settings
from game.lab import paths
from game.lab.session import Session
from game.session.game_session import GameSession
from game.session.seats import Controller

SCRIPT = """
start ghost=spirit players=2
press p1 seat_player Ann 1
press p2 seat_player Bob 2
press p1 pick spirit
press p2 mark orbs found
press p2 pick mare
press p2 stopwatch
wait 1
press p1 leave
press p2 leave
"""
PATHS = ("journal.pick", "result.correct", "result.pay", "stopwatch")


@pytest.mark.parametrize(
    ("seat", "expected_values", "expected_outcome"),
    [(1, ["spirit", True, 200, None], "right"), (2, ["mare", False, 0, 1], "wrong")],
)
def test_results_are_those_of_the_local_seat(seat, expected_values, expected_outcome):
    with Session.attach_to(GameSession(load_rules(), {seat: Controller.LOCAL})) as session:
        session.run(SCRIPT)
        values = [paths.read_value(session, paths.resolve_path(session, path)) for path in PATHS]
        assert values == expected_values
        session.run(f"expect journal.ghosts {'has' if seat == 1 else 'lacks'} spirit")
        pay_path = paths.resolve_path(session, "result.pay")
        assert pay_path.field.explain(session.world, pay_path.subject).startswith(f"{values[2]} =")
        assert session.build_recording().summary.outcome == expected_outcome


def test_an_empty_loadout_can_be_exported():
    tokens = format_settings(Settings(loadout=""))
    assert parse_settings(load_rules(), tokens).loadout == ","
