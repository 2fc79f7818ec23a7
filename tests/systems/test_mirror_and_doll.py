"""Tests for the haunted mirror and the voodoo doll."""

import pytest
from pytest import approx

from game.systems.cursed.mirror import find_mirror_view_position
from game.systems.queries import name_of, room_at
from tests.support import assert_chance, is_cursed_hunt, list_refusal_reasons, spawn_object_at

USE_MIRROR_SCRIPT = "give p1 mirror\npress p1 use\n"


def find_mirrored_room_name(lab):
    """Return the name of the room that the mirror shows, or None if it is not in use."""
    position = find_mirror_view_position(lab.world)
    return position and name_of(lab.world, room_at(lab.world, position))


def test_the_mirror_shows_the_favorite_wherever_the_ghost_is(start_indoors):
    lab = start_indoors(USE_MIRROR_SCRIPT)
    assert find_mirrored_room_name(lab) == "Bedroom"
    lab.run("set ghost.favorite Cellar")
    assert find_mirrored_room_name(lab) == "Cellar"


@pytest.mark.parametrize(("seconds", "cost"), [(0, 20), (2.5, 20), (4, 30), (10, 75)])
def test_mirror_costs_seven_and_a_half_sanity_a_second_with_a_minimum_of_twenty(
    start_indoors, seconds, cost
):
    lab = start_indoors(f"{USE_MIRROR_SCRIPT}wait {seconds}\npress p1 use\nwait 1")
    assert (lab["p1.sanity"], lab["ghost.hunting"]) == (approx(100 - cost), False)


@pytest.mark.parametrize(
    "command", ["hold p1 right 0.1", "press p1 next_slot", "press p1 drop", "tp p1 4 19", "kill p1"]
)
def test_moving_pocketing_dropping_leaving_or_dying_ends_mirror_use(start_indoors, command):
    lab = start_indoors(f"{USE_MIRROR_SCRIPT}{command}\nwait 3")
    assert (find_mirrored_room_name(lab), lab["p1.sanity"]) == (None, 80)


def test_a_look_while_walking_is_refused_and_free(start_indoors):
    lab = start_indoors("key p1 right on\n" + USE_MIRROR_SCRIPT)
    assert (list_refusal_reasons(lab), lab["p1.sanity"]) == (["Stand still to look into it."], 100)


@pytest.mark.parametrize(("sanity", "should_break"), [(21, False), (19, True)])
def test_mirror_breaks_immediately_below_twenty_sanity(start_indoors, sanity, should_break):
    lab = start_indoors(USE_MIRROR_SCRIPT, sanity=sanity)
    assert (is_cursed_hunt(lab), find_mirrored_room_name(lab) is None) == (
        should_break,
        should_break,
    )


def test_mirror_breaks_permanently_at_zero_sanity(start_indoors):
    lab = start_indoors(USE_MIRROR_SCRIPT + "wait 3.9", sanity=30)
    assert not lab["ghost.hunting"]
    lab.run("wait 0.2\nset p1.sanity 100\npress p1 use")
    assert (is_cursed_hunt(lab), find_mirrored_room_name(lab), lab["p1.sanity"]) == (
        True,
        None,
        100,
    )
    assert list_refusal_reasons(lab) == ["It has nothing left to give."]


def test_nine_pins_cost_five_and_force_an_interaction_and_the_heart_ten_and_a_hunt(start_indoors):
    lab, pin_results = start_indoors("give p1 voodoo", ghost="wraith"), []
    for _pin in range(10):
        lab.run("tp ghost 19 11")
        spawn_object_at(lab, "phone", 20, 11)
        sanity, interactions = lab["p1.sanity"], lab["interactions"]
        lab.run("press p1 use")
        pin_results.append(
            (sanity - lab["p1.sanity"], lab["interactions"] - interactions, is_cursed_hunt(lab))
        )
        lab.run("tp p1 4 19\nwait 0.1\ntp p1 8 10")  # leaving the site ends a hunt
    assert sorted(pin_results) == [(5, 1, False)] * 9 + [(10, 0, True)]
    assert not lab.events("dots_began")
    lab.run("press p1 use")
    assert (list_refusal_reasons(lab), lab["p1.sanity"]) == (["It has nothing left to give."], 45)


def test_heart_pin_index_is_uniformly_distributed(start_indoors):
    lab, heart_indices = start_indoors(friendly=True), []
    for _doll in range(80):
        lab.run("set p1.sanity 100\ngive p1 voodoo")
        for pin_index in range(10):
            lab.run("press p1 use")
            if lab["p1.sanity"] == 90 - 5 * pin_index:
                break
        heart_indices.append(pin_index)
    assert set(heart_indices) == set(range(10))
    assert_chance(sum(pin_index < 5 for pin_index in heart_indices), 80, 0.5)


def test_with_too_little_sanity_every_pin_goes_in(start_indoors):
    lab = start_indoors("give p1 voodoo\nrepeat 2 press p1 use", sanity=4)
    assert (is_cursed_hunt(lab), list_refusal_reasons(lab)) == (
        True,
        ["It has nothing left to give."],
    )
