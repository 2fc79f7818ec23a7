"""Tests for the writing book."""

import pytest

from tests.support import (
    START_INVESTIGATION_SCRIPT,
    assert_chance,
    give_item,
    list_emitted_sounds,
    place_item,
)


@pytest.mark.parametrize(("tier", "max_distance", "chance"), [(1, 3, 0.5), (2, 4, 0.75), (3, 5, 1)])
def test_writing_chance_and_range_depend_on_tier(start_in_single_room, tier, max_distance, chance):
    lab = start_in_single_room()
    place_item(lab, "writing_book", tier, 20.05 + max_distance, 7)
    lab.run("repeat 20 ghost interact")
    assert lab["interactions"] == 0
    for _book in range(100):
        place_item(lab, "writing_book", tier, 20.05 - max_distance, 7)
        previous_count = lab["interactions"]
        lab.run("ghost interact")
        if lab["interactions"] == previous_count:
            lab.run(f"ghost interact {lab.events('gear_moved')[-1]['item']}\nsay p1 missed")
    assert_chance(100 - len(lab.events("spoke")), 100, chance)


def test_writing_is_audible_counts_as_an_interaction_and_is_witnessed_nearby(start_in_single_room):
    lab = start_in_single_room(ghost="mare")
    item_name = place_item(lab, "writing_book", 3, 21, 7)
    lab.run("tp p1 40 7\nrepeat 5 ghost interact")
    assert (lab[f"gear.{item_name}.state"], lab["interactions"], lab["emf.max"]) == (
        "written",
        1,
        2,
    )
    assert ("writing" in list_emitted_sounds(lab), lab["p1.seen"]) == (True, [])
    lab.run("tp p1 22 7")
    assert lab["p1.seen"] == ["writing"]


@pytest.mark.parametrize(
    "script", ["", "press p1 use\npress p1 interact", "tp p1 9 10 -1\npress p1 use"]
)
def test_a_book_in_the_hand_or_on_another_floor_stays_blank(start, script):
    lab = start(START_INVESTIGATION_SCRIPT + "tp ghost 11 11\ntp p1 11.5 11\nface p1 0")
    item_name = give_item(lab, "writing_book", 3)
    lab.run(f"{script}\nrepeat 30 ghost interact")
    assert lab[f"gear.{item_name}.state"] != "written"


@pytest.mark.parametrize(
    ("settings", "expected_state"),
    [({"ghost": "spirit"}, "written"), ({"ghost": "jinn"}, "thrown"), ({"evidence": 0}, "thrown")],
)
def test_only_a_ghost_that_does_not_write_throws_the_book(
    start_in_single_room, settings, expected_state
):
    lab = start_in_single_room(**settings)
    item_name = place_item(lab, "writing_book", 3, 21, 7)
    lab.run("ghost interact\nwait 3\nrepeat 10 ghost interact")
    assert (lab[f"gear.{item_name}.state"], lab["interactions"]) == (expected_state, 1)
    assert len(lab.events("thrown")) == (expected_state == "thrown")


def test_a_thrown_book_can_be_laid_open_again_and_is_not_thrown_in_the_light(start):
    lab = start(START_INVESTIGATION_SCRIPT + "tp ghost 11 10\nlights Kitchen on", ghost="jinn")
    item_name = place_item(lab, "writing_book", 2, 12, 10)
    lab.run(f"ghost interact {item_name}")
    assert not lab.events("thrown")
    lab.run(
        f"lights Kitchen off\nghost interact {item_name}\npress p1 interact\npress p1 use\nwait 3"
    )
    assert (len(lab.events("thrown")), lab[f"gear.{item_name}.state"]) == (1, "open")
    assert lab[f"object.{item_name}.x"] == pytest.approx(12)
