"""Tests for the crucifix."""

import pytest

from game.systems.hunt.attempt import list_hunt_blockers
from game.systems.queries import the_ghost
from tests.support import (
    START_INVESTIGATION_SCRIPT,
    get_item_readout,
    give_item,
    list_emitted_sounds,
    place_item,
)

KITCHEN_SCRIPT = START_INVESTIGATION_SCRIPT + "set ghost.favorite Bedroom\ntp ghost 7 10\n"


@pytest.mark.parametrize(("tier", "max_distance"), [(1, 3), (2, 4), (3, 5)])
@pytest.mark.parametrize("range_offset", [-0.05, 0.05])
def test_crucifix_prevents_a_hunt_within_its_range(
    start_in_single_room, tier, max_distance, range_offset
):
    lab = start_in_single_room(
        f"tp p1 {20 + max_distance + range_offset} 7\ngive p1 crucifix {tier}\nghost hunt"
    )
    assert lab["ghost.hunting"] == (range_offset > 0)


@pytest.mark.parametrize(("tier", "charges"), [(1, 1), (2, 2), (3, 2)])
def test_each_stopped_hunt_spends_a_charge(start_in_single_room, tier, charges):
    lab = start_in_single_room()
    item_name = place_item(lab, "crucifix", tier, 21, 7)
    lab.run("tp ghost 20 7\nghost hunt\n" * charges)
    assert (
        lab["hunts"],
        lab[f"gear.{item_name}.state"],
        get_item_readout(lab, item_name).text,
    ) == (
        0,
        "burnt",
        "Burnt",
    )
    lab.run("tp ghost 20 7\nghost hunt")
    assert (lab["hunts"], len(lab.events("hunt_warded"))) == (1, charges)


def test_a_stopped_hunt_leaves_emf_two_and_sends_the_ghost_home_to_cool_down(start):
    lab = start(KITCHEN_SCRIPT + "tp p1 8 10\ngive p1 crucifix", ghost="yurei", setup=0, sanity=0)
    lab.run("ghost hunt")
    assert (lab["ghost.room"], lab["emf.max"], lab["interactions"]) == ("Bedroom", 2, 0)
    assert "crucifix_burn" in list_emitted_sounds(lab)
    assert list_hunt_blockers(lab.world, the_ghost(lab.world)) == ["cooldown, 25 s left"]


@pytest.mark.parametrize(
    ("script", "is_prevented"),
    [
        ("tp p1 5 10", True),
        ("tp p1 8 10\npress p1 use\ntp p1 Gallery", True),
        ("tp p1 7 10 -1", False),
        ("tp p1 8 10\npress p1 next_slot", False),
    ],
    ids=["through a wall", "laid down", "a floor below", "in a pocket"],
)
def test_crucifix_works_through_walls_but_not_across_floors_or_pocketed(
    start, script, is_prevented
):
    lab = start(f"{KITCHEN_SCRIPT}give p1 crucifix 3\n{script}\nghost hunt")
    assert lab["ghost.hunting"] != is_prevented


def test_crucifix_does_not_affect_a_running_hunt(start_in_single_room):
    lab = start_in_single_room("tp p1 22 7\nghost hunt")
    item_name = give_item(lab, "crucifix")
    lab.run("wait 2")
    assert (lab["ghost.hunting"], lab[f"gear.{item_name}.reading"]) == (True, 2)


def test_only_one_of_two_crucifixes_in_range_burns(start_in_single_room):
    lab = start_in_single_room()
    item_names = [place_item(lab, "crucifix", 2, x, 7) for x in (19, 21)]
    lab.run("ghost hunt")
    assert sorted(lab[f"gear.{item_name}.reading"] for item_name in item_names) == [1, 2]
