"""The debrief and the replay of a shared contract name the players."""

from contextlib import closing

import pytest

from game.components.investigator import Player
from game.debrief.debrief import Debrief
from game.debrief.player_names import PlayerNames
from game.debrief.track_playback import TrackPlayback
from game.lab.script import ScriptListener
from tests.support import get_named_entity

SCRIPT = """
ghost freeze
press p1 seat_player {who} 6
wait 1
kill p3
wait 1
press p2 seat_player Darkness 7
wait 1
press p2 seat_bot
kill p2
wait 1
press p2 seat_player Cy 8
press p3 seat_player Di 5
kill p1
"""


@pytest.fixture
def lab(start):
    return start(SCRIPT, players=3, bots=2)


def test_moments_use_the_name_that_the_seat_had_at_the_time(lab):
    moments = Debrief(lab.build_recording(), lab.rules).moments
    assert [moment.text for moment in moments] == [
        "{who} joined.",
        "No. 3 died.",
        "Darkness joined.",
        "A bot stood in for Darkness.",
        "Darkness died.",
        "Cy joined.",
        "Di joined.",
        "{who} died.",
    ]


def test_the_text_report_names_the_last_player_of_each_seat(lab):
    lines = []
    lab.listener = ScriptListener()
    lab.listener.on_output_text = lines.append
    lab.run("debrief")
    assert all(f"Sanity of {name}: " in lines[0] for name in ("{who}", "Cy", "Di"))


def test_a_recording_that_starts_from_a_save_knows_its_players(lab, tmp_path):
    lab.run(f'press p2 seat_bot\nsave "{tmp_path}/save.json"\nload "{tmp_path}/save.json"')
    names = PlayerNames(lab.build_recording())
    assert names.find_player("p2", 4) == Player("Cy", 8, is_present=False)
    assert names.get_label("p3", 4) == "Di"


def test_malformed_seating_events_are_skipped(lab):
    seating = {"event": "player_seated", "t": 0, "who": "p1", "player_name": "a\nb", "look": 1}
    events = [seating, seating | {"look": 99}, seating | {"player_name": 5}, seating | {"who": []}]
    names = PlayerNames(lab.build_recording().copy_with(events=events))
    assert names.find_player("p1") == Player("a b", 1)


def test_track_playback_shows_the_players_of_each_tick(lab):
    playback = TrackPlayback(lab.rules, lab.build_recording())
    with closing(playback.contract) as contract:
        second, actual = get_named_entity(contract, "p2"), []
        for seconds in (4, 3, 2, 1):
            playback.seek(seconds * 30)
            actual.append(contract.world.find(second, Player))
    assert actual == [Player("Cy", 8), Player("Darkness", 7, False), Player("Darkness", 7), None]
