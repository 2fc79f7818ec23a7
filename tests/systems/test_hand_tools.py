"""Tests for the tier differences of lights, the EMF reader, the thermometer and medication."""

import pytest
from pytest import approx

from game.components.evidence import UltravioletPrint
from game.components.gear import GearDefinition
from game.engine.geometry import Point
from game.systems.gear.beams import is_in_beam
from game.systems.gear_state import has_active_electronics
from tests.support import (
    START_INVESTIGATION_SCRIPT,
    get_item_readout,
    get_named_entity,
    give_item,
    spawn_object_at,
)

PRINT_SCRIPT = "ghost freeze\ntp ghost 8 4\nghost interact living_a\ntp p1 7.3 3.4\nface p1 180\n"


@pytest.mark.parametrize(("tier", "max_distance"), [(1, 7), (2, 10), (3, 13)])
def test_flashlight_range_depends_on_tier(start_in_single_room, tier, max_distance):
    lab = start_in_single_room("tp p1 4 7\nface p1 0")
    flashlight = get_named_entity(lab, give_item(lab, "flashlight", tier))
    lab.run("press p1 use")
    illuminated = [
        is_in_beam(lab.world, flashlight, Point(4 + max_distance + offset, 7, 0))
        for offset in (-0.1, 0.1)
    ]
    assert illuminated == [True, False]


@pytest.mark.parametrize(("tier", "seconds"), [(1, 10), (2, 5), (3, 1.5)])
def test_ultraviolet_charges_a_print_by_tier(start, tier, seconds):
    lab = start(f"{PRINT_SCRIPT}give p1 uv_light {tier}\npress p1 use", ghost="jinn")
    ultraviolet_print = lab.world.get(get_named_entity(lab, "living_a"), UltravioletPrint)
    lab.run(f"wait {seconds - 0.2}")
    partial_glow = ultraviolet_print.glow_seconds
    lab.run("wait 0.3")
    full_glow = ultraviolet_print.glow_seconds
    lab.run("wait 1")
    assert partial_glow < full_glow == approx(ultraviolet_print.glow_seconds)
    assert lab["p1.seen"] == ["ultraviolet"]


def test_a_glowstick_shines_all_round_and_dims_after_a_minute_until_shaken(start):
    lab = start(PRINT_SCRIPT + "tp p1 8.3 3.4\nface p1 0\ngive p1 uv_light 1", ghost="jinn")
    lab.run("press p1 use\nwait 59.4")
    assert lab["p1.reading"] == 1
    lab.run("wait 1")
    assert lab["p1.reading"] == 0
    lab.run("press p1 use")
    assert lab["p1.reading"] == 1


@pytest.mark.parametrize(
    ("tier", "expected"),
    [(1, ("", True, None)), (2, ("2", False, None)), (3, ("2 at 1.5 m", False, 90))],
)
def test_emf_reader_display_depends_on_tier(start_in_single_room, tier, expected):
    lab = start_in_single_room("tp p1 21 5.5", ghost="yurei")
    item_name = give_item(lab, "emf_reader", tier)
    lab.run(f"press p1 use\nghost interact {spawn_object_at(lab, 'phone', 21, 7)}")
    readout = get_item_readout(lab, item_name)
    assert (readout.text, readout.needle, readout.toward) == expected


@pytest.mark.parametrize(("tier", "period"), [(1, 0.5), (2, 3), (3, 1.5)])
def test_thermometer_sample_period_depends_on_tier(start, tier, period):
    lab, readings = start(f"tp p1 Hall\ngive p1 thermometer {tier}"), set()
    for _sample in range(24):
        readings.add(lab["p1.reading"])
        lab.run("wait 0.5")
    assert len(readings) == 12 / period


@pytest.mark.parametrize("tier", [1, 2, 3])
@pytest.mark.parametrize(("ghost", "is_freezing"), [("jinn", True), ("spirit", False)])
def test_only_a_freezing_ghost_brings_the_thermometer_under_one(start, tier, ghost, is_freezing):
    lab = start(START_INVESTIGATION_SCRIPT + "tp ghost Kitchen\ntp p1 Kitchen", ghost=ghost)
    lab.run(
        f"set room.Kitchen.temperature {-2 if is_freezing else 1.2}\ngive p1 thermometer {tier}"
    )
    lab.run("wait 15")
    assert (lab["p1.reading"] < 1) == ("freezing" in lab["p1.seen"]) == is_freezing


@pytest.mark.parametrize("tier", [1, 2, 3])
def test_a_pocketed_thermometer_does_not_show_freezing(start, tier):
    lab = start("tp p1 Hall")
    item_name = give_item(lab, "thermometer", tier)
    lab.run("press p1 next_slot")
    assert get_item_readout(lab, item_name).tone == "dim"


@pytest.mark.parametrize(
    ("tier", "seconds", "has_free_sprint"), [(1, 20, False), (2, 10, False), (3, 10, True)]
)
def test_medication_restores_over_its_period_and_tier_three_allows_unlimited_sprint(
    start_in_single_room, tier, seconds, has_free_sprint
):
    lab = start_in_single_room(
        f"tp p1 4 7\ngive p1 medication {tier}\npress p1 use", sanity=30, drain=0
    )
    lab.run("key p1 sprint on\nkey p1 right on\nwait 5")
    assert lab["p1.sanity"] == approx(30 + 40 * 5 / seconds)
    assert lab["p1.speed"] == (3 if has_free_sprint else 1.6)
    lab.run(f"wait {seconds - 4}")
    assert lab["p1.sanity"] == approx(70)


@pytest.mark.parametrize("tier", [1, 2, 3])
def test_tools_that_count_as_active_electronics_depend_on_tier(start, tier):
    expected_ids = {"flashlight", "emf_reader", "video_camera", "spirit_box", "parabolic_mic"}
    expected_ids |= {"dots"} if tier == 1 else {"uv_light", "thermometer", "photo_camera"}
    lab, active_ids = start("tp p1 Hall"), set()
    for gear_id, definition in lab.world.table(GearDefinition).items():
        lab.run(f"give p1 {gear_id} {min(tier, len(definition.tiers))}\npress p1 use")
        if has_active_electronics(lab.world, get_named_entity(lab, "p1")):
            active_ids.add(gear_id)
        lab.run("press p1 drop")
    assert active_ids == expected_ids
