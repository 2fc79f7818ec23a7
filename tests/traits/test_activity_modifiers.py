"""How nearby investigators, speech and age affect the Shade, Oni, Yokai and Thaye."""

import pytest
from pytest import approx

from game.components.ghost import GhostAiState
from game.components.tools import Flame
from game.traits.ages import Ages
from tests.support import START_INVESTIGATION_SCRIPT, assert_spans_range
from tests.traits.helpers import (
    CONTROLLED_SETTINGS,
    LIGHT_CANDLE_SCRIPT,
    can_ghost_hunt,
    find_ghost_component,
    get_decision_probabilities,
)

SAME_ROOM_SCRIPT, ADJACENT_ROOM_SCRIPT = (
    "tp ghost 15 7\ntp p1 19 3\n",
    "tp ghost 15 7\ntp p1 13 7\n",
)


@pytest.mark.parametrize(
    ("ghost", "position_script", "is_active"),
    [
        ("shade", SAME_ROOM_SCRIPT, False),
        ("shade", ADJACENT_ROOM_SCRIPT, True),
        ("spirit", SAME_ROOM_SCRIPT, True),
    ],
)
def test_a_shade_does_nothing_with_someone_in_its_room(start, ghost, position_script, is_active):
    lab = start(
        f"{START_INVESTIGATION_SCRIPT}{position_script}{LIGHT_CANDLE_SCRIPT}",
        ghost=ghost,
        sanity=0,
        **CONTROLLED_SETTINGS,
    )
    assert can_ghost_hunt(lab) == is_active
    lab.run("ghost interact\nghost do breaker\nghost do manifest")
    assert (lab["interactions"], lab["manifestations"]) == (2 * is_active, is_active)


@pytest.mark.parametrize(
    ("ghost", "x", "blows_out"), [("shade", 17, False), ("shade", 13, True), ("spirit", 17, True)]
)
def test_a_shade_blows_no_flame_out_in_an_occupied_room(start, ghost, x, blows_out):
    lab = start(f"door front open\ntp ghost 15 7\ntp p1 {x} 7\n{LIGHT_CANDLE_SCRIPT}", ghost=ghost)
    flame = next(flame for _item, flame in lab.world.each(Flame) if flame.lit)
    for _trial in range(20):
        flame.blow_out_timer, find_ghost_component(lab, GhostAiState).decision_timer = 0.0, 6.0
        lab.run("wait 0.2")
    assert flame.lit != blows_out


def test_a_shade_interacts_with_an_occupied_room_from_an_adjacent_one(start):
    lab = start("tp ghost 15 6\ntp p1 12 6\nghost interact living_b", ghost="shade")
    assert lab["switch.living_b.on"]


@pytest.mark.parametrize(
    ("sanity", "manifest_multiplier"),
    [(100, 0), (75, 0.5), (51, 0.98), (0, 1)],
)
def test_a_shade_interacts_two_thirds_as_often_and_shows_itself_as_sanity_falls(
    start, sanity, manifest_multiplier
):
    shade, spirit = (
        get_decision_probabilities(start(ghost=ghost, sanity=sanity))
        for ghost in ("shade", "spirit")
    )
    assert shade["interact"] == approx(spirit["interact"] * 2 / 3, rel=1e-3)
    assert shade["manifest"] == approx(spirit["manifest"] * manifest_multiplier)
    assert sum(shade.values()) == approx(1)


@pytest.mark.parametrize(
    ("position", "bonus"), [("21.5 13", 30), ("9.1 11", 30), ("8.9 11", 0), ("13 11 -1", 0)]
)
def test_an_oni_is_more_active_with_someone_in_its_room_or_within_six_metres(
    start, position, bonus
):
    oni, spirit = (
        start(f"tp ghost 15 11\ntp p1 {position}", ghost=ghost) for ghost in ("oni", "spirit")
    )
    assert oni["ghost.activity"] - spirit["ghost.activity"] == bonus
    assert (
        get_decision_probabilities(oni)["interact"] > get_decision_probabilities(spirit)["interact"]
    ) == bool(bonus)


@pytest.mark.parametrize(
    ("ghost", "script", "activity", "threshold"),
    [
        ("yokai", "say p1 hello", 30, 80),
        ("yokai", "", 0, 50),
        ("yokai", "say p1 hello\nwait 30", 0, 50),
        ("yokai", "tp p1 Hall\nsay p1 hello", 0, 50),
        ("spirit", "say p1 hello", 0, 50),
    ],
)
def test_nearby_speech_temporarily_raises_a_yokais_activity_and_threshold(
    start, ghost, script, activity, threshold
):
    lab = start(
        f"{START_INVESTIGATION_SCRIPT}{SAME_ROOM_SCRIPT}{script}",
        ghost=ghost,
        players=2,
        **CONTROLLED_SETTINGS,
    )
    assert (lab["ghost.activity"], lab["ghost.threshold"]) == (activity, threshold)


@pytest.mark.parametrize("age", range(11))
def test_age_lowers_a_thayes_threshold_speed_and_activity(start, age):
    lab = start(f"set ghost.age {age}", ghost="thaye", sanity=0)
    thaye, spirit, multiplier = (
        get_decision_probabilities(lab),
        get_decision_probabilities(start(sanity=0)),
        2 - 0.15 * age,
    )
    assert (lab["ghost.threshold"], lab["ghost.speed"]) == approx(
        (75 - 6 * age, 2.75 - 0.175 * age)
    )
    assert thaye["interact"] == approx(spirit["interact"] * multiplier)
    assert thaye["manifest"] == approx(spirit["manifest"] * multiplier if age < 9 else 0)
    assert sum(thaye.values()) == approx(1)


@pytest.mark.parametrize(("sanity", "default_chance"), [(40, 0.1), (0, 0.167)])
def test_a_thaye_hunts_at_one_decision_in_eight_whatever_the_sanity(start, sanity, default_chance):
    labs = [start(ghost=ghost, sanity=sanity) for ghost in ("thaye", "spirit")]
    assert [lab["ghost.hunt_chance"] for lab in labs] == [0.125, default_chance]


@pytest.mark.parametrize(("position", "age"), [("19 3", 1), ("12.1 7", 1), ("11.9 7", 0)])
def test_a_thaye_first_ages_after_a_minute_with_someone_near(start, position, age):
    lab = start(
        f"wait 2\n{START_INVESTIGATION_SCRIPT}tp ghost 15 7\ntp p1 {position}\nwait 59.9",
        ghost="thaye",
    )
    assert lab["ghost.age"] == 0
    lab.run("wait 0.2")
    assert lab["ghost.age"] == age


def test_a_thaye_left_alone_tries_again_in_thirty_seconds(start):
    lab = start(f"{START_INVESTIGATION_SCRIPT}wait 61\n{SAME_ROOM_SCRIPT}wait 28.9", ghost="thaye")
    assert lab["ghost.age"] == 0
    lab.run("wait 0.2")
    assert lab["ghost.age"] == 1


def test_a_thaye_ages_every_one_to_two_minutes_up_to_ten(start):
    lab, ages, intervals = (
        start(START_INVESTIGATION_SCRIPT + SAME_ROOM_SCRIPT, ghost="thaye"),
        [],
        [],
    )
    for _check in range(80):
        find_ghost_component(lab, Ages).wait = 0
        lab.run_ticks()
        ages.append(lab["ghost.age"])
        intervals.append(find_ghost_component(lab, Ages).wait)
    assert ages == [min(10, check_count) for check_count in range(1, 81)]
    assert_spans_range(intervals, 60, 120)
