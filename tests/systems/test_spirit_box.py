"""Tests for the spirit box."""

import pytest

from tests.support import START_INVESTIGATION_SCRIPT, assert_chance, get_item_readout, give_item

ASK_LOCATION = "say p1 where are you"
SPIRIT_BOX_SCRIPT = (
    "set ghost.shy false\ntp ghost 7 10\ntp p1 8 10\ngive p1 spirit_box 3\npress p1 use\n"
)


@pytest.mark.parametrize(
    ("tier", "max_distance", "chance"), [(1, 3, 0.5), (2, 4, 0.6), (3, 5, 0.7)]
)
def test_answer_chance_and_range_depend_on_tier(start_in_single_room, tier, max_distance, chance):
    lab = start_in_single_room(
        f"give p1 spirit_box {tier}\npress p1 use\ntp p1 {20.05 + max_distance} 7"
    )
    lab.run(f"repeat 30 {ASK_LOCATION}")
    assert not lab.events("answered")
    lab.run(f"tp p1 {19.95 + max_distance} 7\nrepeat 500 {ASK_LOCATION}")
    assert_chance(len(lab.events("answered")), 500, chance)


@pytest.mark.parametrize(
    ("script", "should_answer"),
    [
        ("", True),
        ("lights Kitchen on", False),
        ("lights Kitchen on\nbreaker off", True),
        ("lights Hall on\nswitch lamp on\ngive p2 flashlight\npress p2 use\ntp p2 9 10", True),
        ("tp p1 5 10", False),
        ("tp p1 7 10 -1", False),
        ("press p1 use", False),
        ("press p1 next_slot", False),
        ("press p1 drop", True),
        ("set ghost.type jinn", False),
        ("set ghost.shy true", True),
        ("set ghost.shy true\ntp p2 13 9", False),
        ("set ghost.shy true\ntp p2 5 10", True),
        ("set ghost.shy true\ntp p2 13 9\nkill p2", True),
        ("tp p2 13 9", True),
    ],
)
def test_answer_preconditions(start, script, should_answer):
    lab = start(
        f"{START_INVESTIGATION_SCRIPT}{SPIRIT_BOX_SCRIPT}{script}\nrepeat 25 {ASK_LOCATION}",
        players=2,
    )
    assert bool(lab.events("answered")) == ("spirit_box" in lab["p1.seen"]) == should_answer


def test_no_answer_to_unrecognized_speech_or_before_the_door_is_opened(start):
    lab = start(
        f"{SPIRIT_BOX_SCRIPT}repeat 25 {ASK_LOCATION}\n"
        f"{START_INVESTIGATION_SCRIPT}repeat 25 say p1 nice wallpaper"
    )
    assert not lab.events("answered")


def test_a_box_lying_out_of_range_does_not_silence_the_one_in_hand(start_in_single_room):
    lab = start_in_single_room(
        "tp p1 25 7\ngive p1 spirit_box 1\npress p1 use\npress p1 drop\ntp p1 22.5 7"
    )
    lab.run(f"give p1 spirit_box 1\npress p1 use\nrepeat 25 {ASK_LOCATION}")
    assert lab.events("answered")


@pytest.mark.parametrize(
    ("x", "question", "expected_answers"),
    [
        (21.9, "where are you", {"Behind you", "Close", "Here"}),
        (22.1, "où es-tu", {"Far", "Away", "Not yet"}),
        (22.1, "how old are you", {"Old", "Young", "Child", "Ancient"}),
        (22.1, "que veux-tu", {"Leave", "Stay", "Mine", "Cold", "Yours"}),
    ],
)
def test_the_answer_fits_the_question(start_in_single_room, x, question, expected_answers):
    lab = start_in_single_room(
        f"tp p1 {x} 7\ngive p1 spirit_box 3\npress p1 use\nrepeat 60 say p1 {question}"
    )
    assert {event["answer"] for event in lab.events("answered")} == expected_answers


def test_automatic_mode_asks_every_ten_seconds(start_in_single_room):
    lab = start_in_single_room("tp p1 10 7")
    item_name = give_item(lab, "spirit_box")
    lab.run("press p1 use\npress p1 adjust\nwait 21")
    assert [round(event["t"]) for event in lab.events("spoke")] == [0, 10, 20]
    assert get_item_readout(lab, item_name).text == "No answer"
    lab.run("press p1 adjust\nwait 11")
    assert len(lab.events("spoke")) == 3


def test_half_of_ghosts_are_shy(start):
    assert_chance(sum(start(seed=seed)["ghost.shy"] for seed in range(60)), 60, 0.5)
