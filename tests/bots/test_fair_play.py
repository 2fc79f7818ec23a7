"""Bots know only what a player could know, and act only through keyboard actions."""

from collections import defaultdict

import pytest

from game.api import ModSource, System
from game.base import load_rules
from game.bots import interface
from game.components.bots import BotBlackboard
from game.components.noise import Noise
from game.engine.geometry import Point
from game.systems.investigator.actions import perform_action

NO_CLUE_SETTINGS = {"map": "house", "bots": 2, "players": 2, "evidence": 0, "sanity_monitor": False}


def record_bot_states(lab, seconds):
    """Return both bots' positions and jobs, sampled once a second for `seconds`."""
    samples = []
    for _second in range(seconds):
        lab.run("wait 1")
        samples.append([lab[f"{name}.{key}"] for name in ("p1", "p2") for key in ("x", "y", "job")])
    return samples


def start_with_different_hidden_state(start, **settings):
    """Return two labs that differ only in the ghost type, the favorite room and true sanity."""
    return (
        start("ghost freeze", ghost="spirit", room="Kitchen", **NO_CLUE_SETTINGS, **settings),
        start(
            "ghost freeze\nset p1.sanity 7",
            ghost="oni",
            room="Study",
            **NO_CLUE_SETTINGS,
            **settings,
        ),
    )


def test_ghost_type_favorite_room_and_true_sanity_do_not_affect_bots(start):
    first_lab, second_lab = start_with_different_hidden_state(
        start, loadout="flashlight,emf_reader,medication*2"
    )
    samples = record_bot_states(first_lab, 100)
    assert samples == record_bot_states(second_lab, 100)
    assert len({str(sample) for sample in samples}) > 50


def test_a_thermometer_reveals_the_favorite_room(start):
    first_lab, second_lab = (
        start("ghost freeze", room=room, map="house", bots=2, players=2, loadout="thermometer")
        for room in ("Kitchen", "Study")
    )
    for lab in (first_lab, second_lab):
        lab.run("wait 200")
    assert (first_lab["bots.room"], second_lab["bots.room"]) == ("Kitchen", "Study")


def test_a_sound_out_of_range_is_ignored_and_an_unseen_one_gives_only_a_direction(start):
    lab = start("ghost freeze\ntp p2 Kitchen", map="house", bots=1)
    x, y, blackboard = lab["p2.x"], lab["p2.y"], lab.world.single(BotBlackboard)
    lab.world.emit(Noise("knock", Point(x + 9, y)))
    lab.world.flush_events()
    assert blackboard.sounds == []
    lab.world.emit(Noise("knock", Point(x + 4, y + 0.8)))
    lab.world.flush_events()
    assert blackboard.sounds[0].at.x > x
    assert blackboard.sounds[0].at.y == pytest.approx(y)


def test_replaying_bot_key_presses_reproduces_the_contract(start, monkeypatch):
    actions_by_tick = defaultdict(list)

    def record_action(world, *action):
        """Store `action` under the current tick, and perform it."""
        actions_by_tick[world.clock.tick].append(action)
        perform_action(world, *action)

    class ActionPlayback(System):
        def process(self, dt):
            for action in actions_by_tick[self.world.clock.tick]:
                perform_action(self.world, *action)

    def run_and_get_events(lab):
        """Play through a hunt, and return every event except radio messages."""
        lab.run("wait 60\nghost hunt\nwait 25")
        return [event for event in lab.recorder.events if event["event"] != "called_out"]

    monkeypatch.setattr(interface, "perform_action", record_action)
    expected_events = run_and_get_events(start(map="house", bots=4))
    rules = load_rules(
        ModSource("playback", "1", lambda mod: mod.replace_system("teammates", ActionPlayback))
    )
    assert run_and_get_events(start(rules=rules, map="house", players=4)) == expected_events
    assert {"door_moved", "gear_moved", "gear_used"} <= {
        event["event"] for event in expected_events
    }


def test_saving_and_loading_changes_nothing(start, tmp_path):
    lab, save_path = start("wait 41.3", map="house", bots=3, players=3), tmp_path / "save.json"
    lab.run(f'ghost hunt\nwait 2\nsave "{save_path}"\nwait 30')
    expected_hash = lab["hash"]
    lab.run(f'load "{save_path}"\nwait 30')
    assert lab["hash"] == expected_hash
