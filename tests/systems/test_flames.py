"""Tests for igniters and firelights."""

import pytest
from pytest import approx

from game.components.tools import Flame
from tests.support import (
    START_INVESTIGATION_SCRIPT,
    assert_chance,
    assert_spans_range,
    get_item_readout,
    get_named_entity,
    give_item,
    list_emitted_sounds,
    place_item,
)

GIVE_IGNITER = "give p1 igniter 3\n"
LIGHT_FLAME = "press p1 use"


@pytest.mark.parametrize(("tier", "drain_multiplier"), [(1, 0.67), (2, 0.5), (3, 0.34)])
def test_a_lit_firelight_slows_the_drain_within_two_metres(
    start_in_single_room, tier, drain_multiplier
):
    lab = start_in_single_room(GIVE_IGNITER, players=2, setup=0)
    place_item(lab, "firelight", tier, 10, 7, script=LIGHT_FLAME)
    lab.run("tp p1 11.95 7\ntp p2 12.05 7\nwait 5")
    assert 100 - lab["p1.sanity"] == approx(0.12 * 5 * drain_multiplier)
    assert 100 - lab["p2.sanity"] == approx(0.12 * 5)


def test_unlit_firelight_has_no_effect_and_lit_firelights_do_not_stack(start_in_single_room):
    lab = start_in_single_room(GIVE_IGNITER, players=2, setup=0)
    place_item(lab, "firelight", 3, 10, 7)
    assert lab["p1.drain"] == approx(0.12)
    for tier in (1, 2):
        place_item(lab, "firelight", tier, 10, 7, script=LIGHT_FLAME)
    assert lab["p1.drain"] == approx(0.06)


def test_lights_and_flames_do_not_reduce_sanity_loss_from_death_or_contact(start):
    lab = start(
        START_INVESTIGATION_SCRIPT + "tp p1 Kitchen\nlights Kitchen on\n" + GIVE_IGNITER, players=2
    )
    lab.run("give p1 firelight 3\npress p1 use\nkill p2")
    assert lab["p1.sanity"] == 85
    lab.run("tp ghost 11 11\nface p1 0\nghost manifest standing\nwait 1.5")
    assert lab["p1.sanity"] == 75


def test_the_first_tier_burns_for_two_minutes_and_cannot_be_lit_again(start_in_single_room):
    lab = start_in_single_room(
        f"tp p1 10 7\n{GIVE_IGNITER}give p1 firelight 1\npress p1 use\nwait 119.6"
    )
    assert lab["p1.reading"] == 1
    lab.run("wait 0.6\npress p1 use")
    assert (lab["p1.reading"], len(lab.events("refused"))) == (0, 1)


@pytest.mark.parametrize(
    ("gear_id", "tier", "expected_text"),
    [
        ("firelight", 2, "Lit, 296 s"),
        ("firelight", 3, "Lit"),
        ("igniter", 2, "Lit, 296 s"),
        ("igniter", 3, "Lit, 596 s"),
    ],
)
def test_fuel_depends_on_tier(start_in_single_room, gear_id, tier, expected_text):
    lab = start_in_single_room("tp p1 10 7\n" + GIVE_IGNITER)
    item_name = give_item(lab, gear_id, tier)
    lab.run("press p1 use\nwait 4")
    assert get_item_readout(lab, item_name).text == expected_text


def test_there_are_ten_matches_of_ten_seconds_each_struck_once(start_in_single_room):
    lab = start_in_single_room("tp p1 10 7\ngive p1 igniter 1\npress p1 use\nwait 9.7")
    assert lab["p1.reading"] == 1
    lab.run("wait 0.5")
    assert lab["p1.reading"] == 0
    lab.run("repeat 18 press p1 use")
    assert not lab.events("refused")
    lab.run("press p1 use")
    assert (list_emitted_sounds(lab).count("match"), len(lab.events("refused"))) == (10, 1)


def test_firelight_needs_an_igniter_in_any_slot_or_a_flame_in_reach(start_in_single_room):
    lab = start_in_single_room("tp p2 11 7\ngive p2 firelight\npress p2 use", players=2)
    assert (lab["p2.reading"], len(lab.events("refused"))) == (0, 1)
    lab.run(f"tp p1 10 7\n{GIVE_IGNITER}give p1 firelight\npress p1 use\npress p2 use")
    assert (lab["p1.reading"], lab["p2.reading"]) == (1, 1)


def test_pocketed_firelight_is_extinguished(start_in_single_room):
    lab = start_in_single_room(
        f"{GIVE_IGNITER}give p1 firelight\npress p1 use\npress p1 slot 1\npress p1 slot 2"
    )
    assert lab["p1.reading"] == 0


def test_igniter_lights_firelights_in_reach(start_in_single_room):
    lab = start_in_single_room()
    near_item, far_item = (place_item(lab, "firelight", 2, x, 7) for x in (11, 12))
    lab.run(f"tp p1 10 7\n{GIVE_IGNITER}press p1 use")
    assert (lab[f"gear.{near_item}.reading"], lab[f"gear.{far_item}.reading"]) == (1, 0)


def test_igniter_does_not_light_shelved_firelights(start):
    lab = start("press p1 fetch igniter\ntp p1 3.5 20\npress p1 use")
    assert sum(flame.lit for _item, flame in lab.world.each(Flame)) == 1


@pytest.mark.parametrize(("x", "chance"), [(24.9, 2 / 3), (25.1, 0)])
def test_after_thirty_seconds_a_ghost_within_five_metres_blows_out_two_in_three(
    start_in_single_room, x, chance
):
    lab = start_in_single_room(GIVE_IGNITER)
    item_names = [place_item(lab, "firelight", 3, x, 7, script=LIGHT_FLAME) for _flame in range(50)]
    lab.run("wait 29.5\nghost thaw\nwait 0.2")
    assert not lab.events("blown_out")
    lab.run("wait 0.6")
    assert_chance(len(lab.events("blown_out")), 50, chance)
    assert_spans_range(
        [
            lab.world.get(get_named_entity(lab, item_name), Flame).blow_out_timer
            for item_name in item_names
        ],
        19.4,
        80,
    )


def test_a_blown_out_flame_is_heard_but_never_counted_nor_level_five(start_in_single_room):
    lab = start_in_single_room(GIVE_IGNITER, ghost="spirit")
    item_name = place_item(lab, "firelight", 3, 21, 7)
    for _trial in range(40):
        lab.run(f"press p1 slot 1\npress p1 use\npress p1 use\nghost interact {item_name}")
    assert (list_emitted_sounds(lab).count("blow_out"), lab[f"gear.{item_name}.reading"]) == (40, 0)
    assert (lab["emf.count"], lab["emf.max"], lab["interactions"]) == (40, 2, 0)
