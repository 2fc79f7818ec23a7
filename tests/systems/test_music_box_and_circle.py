"""Tests for the music box and the summoning circle."""

import pytest
from pytest import approx

from tests.support import (
    assert_chance,
    find_active_hunt,
    get_xy,
    is_cursed_hunt,
    list_emitted_sounds,
    list_refusal_reasons,
    spawn_object_at,
)

PLAY_BOX_SCRIPT = "give p1 music_box\npress p1 use\n"
PLACE_BOX_SCRIPT = f"face p1 0\n{PLAY_BOX_SCRIPT}press p1 drop\n"  # 0.4 m to the right
CIRCLE_SCRIPT = "give p1 igniter 2\npress p1 next_slot\ngive p1 circle\n"
LIGHT_CANDLE = "press p1 interact\n"


def test_the_box_drains_two_and_a_half_a_second_within_two_and_a_half_metres(start_indoors):
    lab = start_indoors(f"tp p2 10.4 10\ntp p3 10.6 10\n{PLAY_BOX_SCRIPT}wait 4", players=3)
    assert [lab[f"p{player_number}.sanity"] for player_number in (1, 2, 3)] == approx([90, 90, 100])


def test_box_plays_once_for_thirty_seconds_and_placing_it_starts_no_hunt(start_indoors):
    lab = start_indoors(
        f"{PLAY_BOX_SCRIPT}press p1 use\npress p1 drop\nwait 31\npress p1 interact\npress p1 use"
    )
    assert (lab["p1.sanity"], lab["hunts"], len(list_refusal_reasons(lab))) == (approx(25), 0, 2)


@pytest.mark.parametrize(("x", "should_sing"), [(39.9, True), (40.1, False)])
def test_the_ghost_sings_unseen_within_twenty_metres(start_in_single_room, x, should_sing):
    lab = start_in_single_room(f"tp p1 {x} 7\n{PLAY_BOX_SCRIPT}wait 0.1", cursed=0)
    assert ("singing" in list_emitted_sounds(lab), lab["ghost.manifesting"]) == (should_sing, False)


@pytest.mark.parametrize(("ghost", "max_distance"), [("spirit", 5), ("yokai", 2.5)])
@pytest.mark.parametrize("range_offset", [-0.1, 0.1])
def test_ghost_in_lure_range_manifests_walks_to_the_box_and_hunts(
    start_indoors, ghost, max_distance, range_offset
):
    ghost_x = 8.4 + max_distance + range_offset
    script = f"tp ghost {ghost_x} 10\nghost thaw\n{PLACE_BOX_SCRIPT}tp p1 Hall\nwait 0.1"
    lab = start_indoors(script, ghost=ghost)
    assert lab["ghost.manifesting"] == (range_offset < 0)
    lab.run(f"wait {(max_distance - 1) / 1.7}")
    assert is_cursed_hunt(lab) == (range_offset < 0)
    assert range_offset > 0 or lab["ghost.x"] == approx(9.4, abs=0.1)


def test_lured_ghost_hunts_after_walking_for_five_seconds(start_in_single_room):
    lab = start_in_single_room(
        f"tp p1 24 7\nghost thaw\n{PLAY_BOX_SCRIPT}hold p1 right 4.9", cursed=0
    )
    assert (lab["ghost.manifesting"], lab["ghost.hunting"]) == (True, False)
    lab.run("hold p1 right 0.2")
    assert is_cursed_hunt(lab)


def test_box_does_not_lure_a_confined_ghost_out_of_its_room(start_indoors):
    lab = start_indoors(
        f"tarot p1 hermit\ntp ghost 15 5\ntp p1 12 5\nghost thaw\n{PLAY_BOX_SCRIPT}wait 1"
    )
    assert (lab["ghost.manifesting"], lab["ghost.room"]) == (False, "Bedroom")


@pytest.mark.parametrize("sprint", ["on", "off"])
def test_dropping_the_box_while_sprinting_starts_a_cursed_hunt(start_indoors, sprint):
    lab = start_indoors(f"{PLAY_BOX_SCRIPT}key p1 right on\nkey p1 sprint {sprint}\npress p1 drop")
    assert is_cursed_hunt(lab) == (sprint == "on")


def test_listener_reaching_zero_sanity_starts_a_cursed_hunt(start_indoors):
    lab = start_indoors(PLAY_BOX_SCRIPT + "wait 1.9", sanity=5)
    assert not lab["ghost.hunting"]
    lab.run("wait 0.2")
    assert is_cursed_hunt(lab)


def test_candle_costs_sixteen_sanity_within_three_metres_including_the_dead(start_indoors):
    script = "tp p2 10.9 10\ntp p3 11.1 10\ntp p4 Hall\nkill p4\ntp p4 9 10\n"
    lab = start_indoors(script + CIRCLE_SCRIPT + LIGHT_CANDLE, players=4)
    assert [lab[f"p{player_number}.sanity"] for player_number in (1, 2, 3, 4)] == [
        85 - 16,
        85 - 16,
        85,
        100 - 16,
    ]


def test_candle_needs_fire_and_the_circle_cannot_be_picked_up(start_indoors):
    lab = start_indoors("give p1 circle\n" + LIGHT_CANDLE)
    assert (len(list_refusal_reasons(lab)), lab["p1.sanity"], lab["p1.holding"]) == (1, 100, None)


@pytest.mark.parametrize(("x", "cost"), [(7.5, 16), (5.5, 0)])
def test_igniter_lights_a_candle_but_not_through_a_wall(start_indoors, x, cost):
    lab = start_indoors(f"spawn circle 6.6 11\ntp p1 {x} 11\ngive p1 igniter\npress p1 use")
    assert lab["p1.sanity"] == 100 - cost


def test_fifth_candle_summons_a_harmless_ghost_that_then_hunts_with_no_grace(start_indoors):
    lab = start_indoors(CIRCLE_SCRIPT + LIGHT_CANDLE * 4)
    assert not lab["ghost.manifesting"]
    lab.run(LIGHT_CANDLE + "ghost thaw\nwait 4.9")
    assert (lab["ghost.manifesting"], lab["ghost.hunting"]) == (True, False)
    assert (get_xy(lab, "ghost"), lab["p1.sanity"]) == (approx((8, 10)), 20)
    lab.run("tp p1 Cellar\nwait 0.2")
    assert (find_active_hunt(lab).grace, find_active_hunt(lab).left) == (0, approx(35, abs=0.2))


def test_early_candle_goes_out_below_sixteen_sanity(start_indoors):
    lab = start_indoors(
        f"{CIRCLE_SCRIPT}{LIGHT_CANDLE}set p1.sanity 100\n{LIGHT_CANDLE * 4}", sanity=15
    )
    assert not lab["ghost.manifesting"]
    lab.run(LIGHT_CANDLE)
    assert lab["ghost.manifesting"]


def test_fifth_candle_starts_the_hunt_immediately_below_sixteen_sanity(start_indoors):
    assert is_cursed_hunt(start_indoors(CIRCLE_SCRIPT + LIGHT_CANDLE * 5, sanity=79))


def test_circle_completed_in_a_hunt_teleports_the_ghost_and_adds_twenty_seconds(start_indoors):
    lab = start_indoors(f"{CIRCLE_SCRIPT}{LIGHT_CANDLE * 4}ghost hunt\n{LIGHT_CANDLE}")
    assert (get_xy(lab, "ghost"), find_active_hunt(lab).left, lab["hunts"]) == (
        approx((8, 10)),
        35,
        1,
    )


@pytest.mark.parametrize(("ghost", "chance"), [("shade", 0.5), ("spirit", 0)])
def test_a_summoned_shade_is_a_shadow_half_the_time(start_indoors, ghost, chance):
    lab = start_indoors("give p1 igniter 3", ghost=ghost, friendly=True)
    for _circle in range(40):
        spawn_object_at(lab, "circle", 8, 10)
        lab.run("set p1.sanity 100\n" + "press p1 use\n" * 10)
    assert len(lab.events("manifested")) == 40
    assert_chance(len(lab.events("manifested", look="shadow")), 40, chance)
