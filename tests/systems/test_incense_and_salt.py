"""Tests for incense and salt."""

import math

import pytest
from pytest import approx

from game.components.evidence import Footprint
from game.components.ghost import Agitation, PathFollower
from game.components.spatial import Position
from game.engine.geometry import Point
from game.systems.ghost.walking import walk_to
from game.systems.queries import the_ghost
from tests.support import START_INVESTIGATION_SCRIPT, assert_spans_range, get_xy

BURN_INCENSE_SCRIPT = "give p1 igniter 3\ngive p1 incense {}\npress p1 use\n"
# At 22, 7.
POUR_SALT_SCRIPT = "tp p1 21.6 7\nface p1 0\ngive p1 salt {}\npress p1 use\ntp p1 40 3\n"
BASE_SPEED_SETTINGS = {"ghost": "jinn", "breaker": "off"}


def walk_east(lab, seconds):
    """Make the ghost roam east for `seconds`, then freeze it."""
    walk_to(lab.world, the_ghost(lab.world), Point(35, 7, 0), "roam")
    lab.run(f"ghost thaw\nwait {seconds}\nghost freeze")


@pytest.mark.parametrize(
    ("tier", "max_distance", "burn_seconds"), [(1, 3, 5), (2, 4, 6), (3, 5, 7)]
)
def test_incense_range_and_duration_depend_on_tier_and_it_applies_once(
    start_in_single_room, tier, max_distance, burn_seconds
):
    lab = start_in_single_room(
        f"tp p1 {20.05 + max_distance} 7\n{BURN_INCENSE_SCRIPT.format(tier)}wait 1"
    )
    assert not lab.events("smudged")
    lab.run(f"tp p1 {19.95 + max_distance} 7\nwait {burn_seconds - 1.2}")
    assert (len(lab.events("smudged")), lab["p1.holding"]) == (1, "incense")
    lab.run("wait 0.3")
    assert lab["p1.holding"] is None


def test_incense_needs_a_flame_and_is_lit_only_once(start_in_single_room):
    lab = start_in_single_room("tp p1 21 7\ngive p1 incense\npress p1 use")
    assert (len(lab.events("refused")), lab.events("smudged")) == (1, [])
    lab.run(BURN_INCENSE_SCRIPT.format(1) + "press p1 use")
    assert (len(lab.events("refused")), len(lab.events("smudged"))) == (2, 1)


def test_incense_blocks_hunts_for_ninety_seconds_from_the_last_stick(start_in_single_room):
    lab = start_in_single_room(
        f"tp p1 21 7\n{BURN_INCENSE_SCRIPT.format(1)}wait 6\n{BURN_INCENSE_SCRIPT.format(1)}",
        **BASE_SPEED_SETTINGS,
    )
    lab.run("wait 89.8\nghost hunt")
    assert not lab["ghost.hunting"]
    lab.run("wait 0.3\nghost hunt")
    assert lab["ghost.hunting"]


def test_incense_adds_twenty_to_twenty_nine_activity_that_decays_half_a_point_a_second(
    start_in_single_room,
):
    lab, activity_values = start_in_single_room("tp p1 21 7", players=2, drain=0), []
    for _stick in range(30):
        lab.world.get(the_ghost(lab.world), Agitation).points.clear()
        lab.run(BURN_INCENSE_SCRIPT.format(1))
        activity_values.append(lab["ghost.activity"])
    assert_spans_range(activity_values, 20, 29, margin_fraction=0.25)
    lab.run("wait 10")
    assert lab["ghost.activity"] == approx(activity_values[-1] - 5)


@pytest.mark.parametrize(("tier", "speed"), [(1, 1.7), (2, 0.85), (3, 0)])
def test_incense_blinds_a_hunting_ghost_for_five_seconds_and_slows_it_by_tier(
    start_in_single_room, tier, speed
):
    lab = start_in_single_room(
        f"tp p1 20.5 7\nghost hunt\n{BURN_INCENSE_SCRIPT.format(tier)}ghost thaw",
        grace=0,
        **BASE_SPEED_SETTINGS,
    )
    assert lab["ghost.speed"] == approx(speed)
    for _step in range(24):
        lab.run("tp p1 {} {}\nwait 0.2".format(*get_xy(lab, "ghost")))
    assert (lab["ghost.blind"], lab["p1.alive"]) == (True, True)
    lab.run("tp p1 {} {}\nwait 0.4".format(*get_xy(lab, "ghost")))
    assert not lab["p1.alive"]


@pytest.mark.parametrize(("tier", "charges"), [(1, 2), (2, 3), (3, 3)])
def test_salt_charges_depend_on_tier(start_in_single_room, tier, charges):
    lab = start_in_single_room(
        f"tp p1 10 7\ngive p1 salt {tier}\nrepeat {charges - 1} press p1 use"
    )
    assert lab["p1.holding"] == "salt"
    lab.run("press p1 use")
    assert (lab["p1.holding"], len(lab.events("noise", sound="salt_pour"))) == (None, charges)


def test_salt_is_not_wasted_off_the_site(start):
    lab = start("give p1 salt 1\nrepeat 3 press p1 use")
    assert (lab["p1.holding"], len(lab.events("refused"))) == ("salt", 3)


@pytest.mark.parametrize(("tier", "is_trodden"), [(1, False), (2, True), (3, True)])
def test_a_line_is_wider_than_a_pile(start_in_single_room, tier, is_trodden):
    lab = start_in_single_room(POUR_SALT_SCRIPT.format(tier) + "tp ghost 22 7.8")
    assert bool(lab.events("salt_trodden")) == is_trodden


def test_salt_is_not_trodden_through_a_wall_or_a_floor(start):
    lab = start(
        START_INVESTIGATION_SCRIPT
        + "tp ghost Bedroom\ntp p1 6.4 11\nface p1 90\ngive p1 salt 2\npress p1 use"
    )
    lab.run("tp ghost 5.7 11.4\ntp ghost 6.5 11.4 -1")
    assert not lab.events("salt_trodden")
    lab.run("tp ghost 6.5 11.4")
    assert lab.events("salt_trodden")


@pytest.mark.parametrize(("ghost", "footprint_count"), [("jinn", 4), ("spirit", 0)])
def test_four_footprints_follow_a_step_in_salt_with_that_evidence(
    start_in_single_room, ghost, footprint_count
):
    lab = start_in_single_room(POUR_SALT_SCRIPT.format(2), ghost=ghost)
    walk_east(lab, 5)
    footprint_xs = [
        position.x for _entity, (_footprint, position) in lab.world.query(Footprint, Position)
    ]
    assert (len(lab.events("salt_trodden")), len(set(footprint_xs))) == (1, footprint_count)
    lab.run("tp p1 20.5 7\ngive p1 uv_light 3\npress p1 use")
    assert (lab["p1.reading"], "ultraviolet" in lab["p1.seen"]) == (
        footprint_count,
        bool(footprint_count),
    )


@pytest.mark.parametrize(("tier", "speed"), [(2, 1.7), (3, 0.85)])
def test_tier_three_salt_halves_hunt_speed_for_two_seconds(start_in_single_room, tier, speed):
    lab = start_in_single_room(
        POUR_SALT_SCRIPT.format(tier) + "ghost hunt\ntp ghost 22 7\nwait 1.9", **BASE_SPEED_SETTINGS
    )
    assert lab["ghost.speed"] == approx(speed)
    lab.run("wait 0.2")
    assert lab["ghost.speed"] == approx(1.7)


@pytest.mark.parametrize(("tier", "purpose"), [(2, "roam"), (3, "home")])
def test_tier_three_salt_sends_a_roaming_ghost_to_its_favorite_room(
    start_in_single_room, tier, purpose
):
    lab = start_in_single_room(POUR_SALT_SCRIPT.format(tier))
    walk_east(lab, 1.1)
    assert math.dist(get_xy(lab, "ghost"), (22, 7)) < 1
    assert lab.world.get(the_ghost(lab.world), PathFollower).purpose == purpose


def test_lower_tier_salt_does_not_shorten_the_slowdown(start_in_single_room):
    lab = start_in_single_room(
        POUR_SALT_SCRIPT.format(3) + "tp p1 23.6 7\ngive p1 salt 1\npress p1 use\ntp p1 40 3",
        **BASE_SPEED_SETTINGS,
    )
    lab.run("ghost hunt\ntp ghost 22 7\nwait 0.5\ntp ghost 24 7\nwait 1")
    assert (len(lab.events("salt_trodden")), lab["ghost.speed"]) == (2, approx(0.85))


def test_a_second_stick_never_lowers_activity(start_in_single_room):
    lab = start_in_single_room("tp p1 21 7\ngive p1 igniter", drain=0)
    for _stick in range(8):
        previous_activity = lab["ghost.activity"]
        lab.run("give p1 incense\npress p1 use\nwait 0.2\npress p1 drop")
        assert lab["ghost.activity"] >= max(20, previous_activity) - 0.5
    assert len(lab.events("smudged")) == 8
