"""Tests for the inventory and the truck's shelf."""

import math
from collections import Counter

from game.components.gear import Gear, GearDefinition
from game.systems.gear_state import is_working
from game.systems.queries import place_of

FULL_INVENTORY_SCRIPT = "tp p1 Gallery\ngive p1 flashlight\ngive p1 emf_reader\ngive p1 uv_light\n"


def get_working_gear_ids(lab):
    """Return the gear ids of the carried items that are working."""
    items = lab.world.each(Gear)
    return {gear.kind for item, gear in items if gear.holder and is_working(lab.world, item)}


def test_the_truck_holds_each_tool_and_a_flashlight_each(start):
    lab = start(players=3, cursed=0)
    items = lab.world.each(Gear)
    item_counts = Counter(gear.kind for _item, gear in items)
    assert item_counts.keys() >= {"emf_reader", "thermometer", "uv_light", "medication"}
    assert item_counts["flashlight"] == 3
    assert all(
        lab.contract.site.truck.contains_point(place_of(lab.world, item)) for item, _gear in items
    )


def test_each_tool_can_be_fetched_until_none_is_left_and_only_in_the_truck(start):
    lab = start()
    for gear_id in (
        key for key, definition in lab.world.table(GearDefinition).items() if not definition.cursed
    ):
        lab.run(f"press p1 fetch {gear_id}")
        assert lab["p1.holding"] == gear_id
    lab.run("press p1 fetch crucifix")
    assert not lab.events("refused")
    lab.run("press p1 fetch crucifix\ntp p1 Hall\npress p1 fetch flashlight")
    assert (lab["p1.holding"], len(lab.events("refused"))) == ("crucifix", 2)


def test_the_shelf_offers_only_its_nearest_tool(start):
    lab = start("tp p1 3.5 19\nface p1 180")
    positions = {item: place_of(lab.world, item)[:2] for item, _gear in lab.world.each(Gear)}
    nearest = min(positions, key=lambda item: math.dist(positions[item], (3.5, 19)))
    lab.run("press p1 interact")
    assert [item for item, gear in lab.world.each(Gear) if gear.holder] == [nearest]


def test_there_are_three_slots(start):
    lab, held_ids = start(FULL_INVENTORY_SCRIPT), []
    for _press in range(4):
        lab.run("press p1 next_slot")
        held_ids.append(lab["p1.holding"])
    assert held_ids == ["flashlight", "emf_reader", "uv_light", "flashlight"]
    lab.run("press p1 slot 2")
    assert lab["p1.holding"] == "emf_reader"


def test_a_fourth_tool_is_refused_until_one_is_dropped(start):
    lab = start(FULL_INVENTORY_SCRIPT + "face p1 0\nspawn thermometer 18.5 11\npress p1 interact")
    assert lab.events("refused")
    lab.run("face p1 180\npress p1 drop")
    assert lab["p1.holding"] is None
    lab.run("face p1 0\npress p1 interact")
    assert lab["p1.holding"] == "thermometer"


def test_a_tool_dropped_against_a_wall_stays_on_this_side_and_stays_on(start):
    lab = start("tp p1 6.4 11\nface p1 180\ngive p1 emf_reader\npress p1 use\npress p1 drop")
    assert place_of(lab.world, lab.world.each(Gear)[-1][0]).x > 6.125
    lab.run("press p1 interact")
    assert lab["p1.reading"] == 1


def test_only_the_flashlight_works_from_the_pocket(start):
    lab = start(
        FULL_INVENTORY_SCRIPT + "press p1 use\npress p1 slot 2\npress p1 use\npress p1 flashlight"
    )
    assert get_working_gear_ids(lab) == {"flashlight", "emf_reader"}
    lab.run("press p1 flashlight")
    assert get_working_gear_ids(lab) == {"emf_reader"}


def test_the_dead_drop_everything_and_can_use_nothing(start):
    lab = start(FULL_INVENTORY_SCRIPT + "kill p1\npress p1 interact")
    assert not any(gear.holder for _item, gear in lab.world.each(Gear))
    assert lab.events("refused", who="p1")


def test_item_actions_are_refused_with_an_empty_inventory(start):
    assert len(start("press p1 use\npress p1 drop\npress p1 flashlight").events("refused")) == 3


def test_cycling_selects_another_target_in_reach(start):
    lab = start("tp p1 Gallery\nface p1 0\nspawn uv_light 18.5 11\nspawn medication 19 11")
    lab.run("press p1 cycle\npress p1 interact")
    assert lab["p1.holding"] == "medication"
