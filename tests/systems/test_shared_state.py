"""A shared contract survives saving, rewinding and replaying, and its dead keep playing."""

import pytest

from game.components.bots import Bot
from game.debrief.replay import Replay
from tests.support import get_named_entity, get_xy, spawn_object_at

FIRST_SCRIPT = """
press p1 seat_player Ann 5 flashlight,salt*2@3
press p2 seat_player "Bob 2" 6 flashlight,crucifix
press p1 fetch salt
press p1 give
press p1 pick spirit
press p2 mark orbs found
press p2 stopwatch
wait 1
press p3 seat_player Cy 7 dots
kill p3
press p2 seat_bot
wait 1
press p2 seat_player "Bob 2" 6 flashlight,crucifix
press p1 leave
press p3 ping
"""
SECOND_SCRIPT = """
expect pings = [p3]
expect p1.voted = true
press p2 fetch flashlight
press p2 seat_bot
press p1 leave
"""


@pytest.fixture
def lab(start):
    return start(FIRST_SCRIPT, players=4, bots=2, loadout=",")


def test_a_loaded_contract_ends_in_the_same_state(lab, tmp_path):
    lab.run(f'save "{tmp_path}/save.json"\n{SECOND_SCRIPT}')
    assert lab["p1.correct"] is True
    expected_hash = lab["hash"]
    lab.run(f'load "{tmp_path}/save.json"\n{SECOND_SCRIPT}')
    assert lab["hash"] == expected_hash


def test_rewinding_and_replaying_reproduce_the_state(lab):
    expected_hash = lab["hash"]
    lab.run("wait 1\npress p1 stay\nrewind 1")
    assert lab["hash"] == expected_hash
    lab.run(SECOND_SCRIPT)
    replay = Replay(lab.rules, lab.build_recording())
    with replay.session:
        replay.seek(lab.contract.tick)
        assert replay.divergence is None
        assert replay.session.contract.is_over


@pytest.mark.parametrize("name", ["p1", "p2", "p3", "p4"])
def test_any_dead_player_walks_through_doors_and_tosses_props(start_in_single_room, name):
    lab = start_in_single_room(f"door front shut\nkill {name}", players=4, bots=3)
    lab.run(f"press {name} seat_player Ann 1\ntp {name} 4 13\nhold {name} up 2")
    assert get_xy(lab, name) == pytest.approx((4, 13 - 2 * 1.6))
    prop_name = spawn_object_at(lab, "cup", 4, 9)
    lab.run(f"press {name} interact\nwait 1\npress {name} pick mare\nexpect {name}.pick = mare")
    assert get_xy(lab, f"object.{prop_name}") != (4, 9)


def test_a_stand_in_hides_at_once_during_a_hunt(start_indoors):
    lab = start_indoors("press p1 seat_player Ann 1\npress p2 seat_player Bob 2", players=2)
    lab.run("ghost hunt\nwait 0.1\npress p1 seat_bot\nwait 0.2")
    assert "flee" in [step.do for step in lab.world.get(get_named_entity(lab, "p1"), Bot).plan]


def test_confident_bots_follow_the_nearest_player(start_in_single_room):
    lab = start_in_single_room("tp p1 5 5\ntp p2 38 5\ntp p3 30 5", players=3, bots=1)
    lab.run("press p1 seat_player Ann 1\npress p2 seat_player Bob 2")
    for evidence_id in ("emf5", "ultraviolet", "freezing"):
        lab.run(f"press p1 mark {evidence_id} found")
    lab.run("wait 8\nexpect p3.job = leave\nexpect p3.x = 38 2.5")
