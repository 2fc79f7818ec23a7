"""What each ghost type detects in a hunt, and the range at which it is detected."""

import pytest

from game.components.ghost import PathFollower, WhisperState
from game.components.noise import Noise
from game.engine.geometry import Point
from game.systems.hearing import compute_loudness
from game.systems.queries import name_of
from game.traits.all_knowing import AllKnowing
from tests.support import START_INVESTIGATION_SCRIPT, assert_spans_range, write_single_room_map
from tests.traits.helpers import CONTROLLED_SETTINGS, find_ghost_component, step_until


@pytest.mark.parametrize("noise", ["say p1 hello", "give p1 emf_reader\npress p1 use"])
@pytest.mark.parametrize(
    ("ghost", "metres", "is_detected"),
    [("yokai", 2.3, True), ("yokai", 2.7, False), ("spirit", 5, True)],
)
def test_a_hunting_yokai_senses_voices_and_gear_only_up_close(
    start, ghost, metres, is_detected, noise
):
    lab = start(
        f"tp ghost 15 7\ntp p1 {15 - metres} 7\nghost hunt\n{noise}",
        ghost=ghost,
        **CONTROLLED_SETTINGS,
    )
    lab.run_ticks()
    assert (find_ghost_component(lab, PathFollower).purpose == "chase") == is_detected


@pytest.mark.parametrize(("ghost", "survives"), [("deogen", False), ("spirit", True)])
def test_a_shut_closet_does_not_hide_from_a_deogen(start, ghost, survives):
    script = "tp ghost 10 5\ntp p1 21.2 3.5\ndoor closet_door shut\nghost hunt\nwait 29"
    assert (
        start(script, ghost=ghost, hunt_duration="high", **CONTROLLED_SETTINGS)["p1.alive"]
        == survives
    )


def test_a_deogen_follows_to_another_floor(start):
    script = "tp ghost 9 5\ntp p1 8 10 -1\nghost hunt\nwait 29"
    assert not start(script, ghost="deogen", hunt_duration="high", **CONTROLLED_SETTINGS)[
        "p1.alive"
    ]


def test_a_deogen_targets_the_nearest_investigator_every_five_to_ten_seconds(start, tmp_path):
    script = (
        f"{START_INVESTIGATION_SCRIPT}tp ghost 10 7\ntp p1 15 7\ntp p2 30 7\nghost hunt\nwait 0.1"
    )
    map_path = write_single_room_map(tmp_path, size="large")
    lab = start(
        script, map=map_path, ghost="deogen", players=2, hunt_duration="high", **CONTROLLED_SETTINGS
    )
    trait = find_ghost_component(lab, AllKnowing)
    for near_player, far_player in [("p2", "p1"), ("p1", "p2")] * 2:
        assert name_of(lab.world, trait.target) == far_player
        lab.run(f"tp {near_player} 15 7\ntp {far_player} 30 7")
        elapsed_seconds = step_until(
            lab, lambda previous_target=trait.target: trait.target != previous_target, 10.1
        )
        assert elapsed_seconds >= 4.9


@pytest.mark.parametrize(("ghost", "audible_range"), [("myling", 12), ("spirit", 20)])
def test_a_mylings_hunt_is_audible_within_twelve_metres(start, tmp_path, ghost, audible_range):
    script = "tp ghost 10 7\ntp p1 40 7\nghost hunt\nwait 3"
    lab = start(script, map=write_single_room_map(tmp_path), ghost=ghost, **CONTROLLED_SETTINGS)
    for sound in ("ghost_step", "ghost_voice"):
        event = lab.events("noise", sound=sound)[0]
        noise = Noise(sound, Point(*event["at"]), range=event["range"])
        listener_positions = [
            Point(noise.at.x + audible_range + offset, noise.at.y, 0) for offset in (-0.1, 0.1)
        ]
        assert [
            compute_loudness(lab.world, noise, position) > 0 for position in listener_positions
        ] == [
            True,
            False,
        ]


@pytest.mark.parametrize(("ghost", "min_interval"), [("myling", 64), ("spirit", 80)])
def test_a_myling_whispers_sooner(start, ghost, min_interval):
    lab, intervals = start(ghost=ghost), []
    for _whisper in range(150):
        lab.run("ghost do whisper")
        intervals.append(find_ghost_component(lab, WhisperState).seconds_until_next)
    assert_spans_range(intervals, min_interval, 127)


@pytest.mark.parametrize(
    ("ghost", "metres", "is_disturbed"),
    [("raiju", 14.9, True), ("raiju", 15.1, False), ("spirit", 9.9, True), ("spirit", 10.1, False)],
)
def test_a_raiju_disturbs_electronics_from_fifteen_metres(
    start, tmp_path, ghost, metres, is_disturbed
):
    script = (
        f"{START_INVESTIGATION_SCRIPT}tp ghost 10 7\ntp p1 {10 + metres} 7\n"
        "give p1 emf_reader\npress p1 use\nghost hunt"
    )
    lab, readings = (
        start(script, map=write_single_room_map(tmp_path), ghost=ghost, **CONTROLLED_SETTINGS),
        set(),
    )
    for _sample in range(15):
        lab.run("wait 0.2")
        readings.add(lab["p1.reading"])
    assert (readings != {1}) == is_disturbed
