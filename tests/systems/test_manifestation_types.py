"""The probability, duration and effects of each manifestation type."""

import math

import pytest
from pytest import approx

from game.components.emf import EmfSource
from game.components.ghost import Ghost, Manifesting
from game.components.light import Bulb
from game.components.spatial import Position
from game.systems.ghost.manifestation import end_manifestation
from game.systems.queries import the_ghost
from tests.support import (
    START_INVESTIGATION_SCRIPT,
    assert_chance,
    assert_spans_range,
    get_xy,
    list_emitted_sounds,
)

LIT_GALLERY_SCRIPT = (
    START_INVESTIGATION_SCRIPT
    + "tp p1 21 13\ntp ghost 15 9\nlights Gallery on\ndoor gallery_door open\n"
)


def get_manifestation(lab):
    """Return the ghost's `Manifesting` component."""
    return lab.world.get(the_ghost(lab.world), Manifesting)


def sample_manifestations(lab, count, manifestation_id=""):
    """Start and end `count` manifestations, and return their `Manifesting` components."""
    samples = []
    for _iteration in range(count):
        lab.run(f"ghost manifest {manifestation_id}")
        samples.append(get_manifestation(lab))
        end_manifestation(lab.world, the_ghost(lab.world))
    return samples


def test_four_types_are_equally_likely_and_so_are_the_three_standing_variants(start_in_single_room):
    manifestation_ids = [
        sample.kind for sample in sample_manifestations(start_in_single_room("tp p1 10 7"), 600)
    ]
    for manifestation_id in ("mist", "walking", "singing"):
        assert_chance(manifestation_ids.count(manifestation_id), 600, 1 / 4)
    for manifestation_id in ("standing", "red", "burst"):
        assert_chance(manifestation_ids.count(manifestation_id), 600, 1 / 12)


@pytest.mark.parametrize(
    ("manifestation_id", "low", "high"),
    [("mist", 5, 10), ("walking", 6, 10), ("standing", 2, 5), ("red", 2, 5), ("burst", 2, 5)],
)
def test_each_type_has_its_duration_and_any_look(start_in_single_room, manifestation_id, low, high):
    samples = sample_manifestations(start_in_single_room("tp p1 10 7"), 60, manifestation_id)
    assert_spans_range([sample.left for sample in samples], low, high)
    assert {sample.look for sample in samples} == {"full", "translucent", "shadow"}


@pytest.mark.parametrize(("female", "max_seconds"), [(True, 13), (False, 18)])
def test_the_singing_duration_depends_on_the_ghosts_sex(start_in_single_room, female, max_seconds):
    lab = start_in_single_room("tp p1 10 7")
    lab.world.get(the_ghost(lab.world), Ghost).female = female
    assert (
        max_seconds - 1
        < max(sample.left for sample in sample_manifestations(lab, 60, "singing"))
        <= max_seconds
    )


@pytest.mark.parametrize(
    ("manifestation_id", "expected_openness", "expected_lit", "sound"),
    [
        ("mist", 1, 0, "manifest"),
        ("walking", 0, 0, "manifest"),
        ("singing", 0, 0, "singing"),
        ("standing", 1, 1, "manifest"),
        ("red", 1, 1, "manifest"),
        ("burst", 1, 1, "manifest"),
    ],
)
def test_door_and_light_effects_do_not_count_as_interactions(
    start, manifestation_id, expected_openness, expected_lit, sound
):
    lab = start(f"{LIT_GALLERY_SCRIPT}ghost manifest {manifestation_id}\nwait 0.1")
    assert (lab["door.gallery_door.open"], lab["room.Gallery.lit"]) == (
        expected_openness,
        expected_lit,
    )
    assert (lab["interactions"], lab["manifestations"], sound in list_emitted_sounds(lab)) == (
        0,
        1,
        True,
    )


@pytest.mark.parametrize("manifestation_id", ["mist", "walking", "singing", "standing"])
def test_emf_four_is_at_the_ghost_and_only_mist_does_not_teleport_the_ghost(
    start, manifestation_id
):
    lab = start(f"tp p1 Gallery\ntp ghost Kitchen\nghost manifest {manifestation_id}")
    [(_source, (source, position))] = lab.world.query(EmfSource, Position)
    assert (source.level, (position.x, position.y)) == (4, approx(get_xy(lab, "ghost")))
    assert lab["ghost.room"] == ("Kitchen" if manifestation_id == "mist" else "Gallery")


def test_emf_four_never_becomes_five(start_in_single_room):
    lab = start_in_single_room("tp p1 10 7", ghost="spirit")
    sample_manifestations(lab, 50, "standing")
    assert (lab["emf.count"], lab["emf.max"]) == (50, 4)


def test_mist_follows_its_target_and_hisses_on_contact(start):
    lab = start("tp p1 21 13\ntp ghost Kitchen\nghost manifest mist")
    initial_position = get_xy(lab, "ghost")
    assert math.dist(get_manifestation(lab).mist[:2], (21, 13)) > 2
    lab.run("wait 4.9")
    assert (lab["p1.sanity"], "hiss" in list_emitted_sounds(lab), get_xy(lab, "ghost")) == (
        90,
        True,
        initial_position,
    )


@pytest.mark.parametrize("manifestation_id", ["singing", "standing", "red", "burst"])
@pytest.mark.parametrize(("x", "facing"), [(21.9, 180), (22.1, 180), (21.9, 0)])
def test_a_still_ghost_costs_ten_within_two_metres_and_a_standing_one_if_seen(
    start_in_single_room, manifestation_id, x, facing
):
    lab = start_in_single_room(
        f"tp p1 {x} 7\nface p1 {facing}\nghost manifest {manifestation_id}\nwait 1.9", drain=0
    )
    touched = x < 22 and (facing == 180 or manifestation_id == "singing")
    assert (lab["p1.sanity"], lab["ghost.manifesting"]) == (100 - 10 * touched, not touched)
    assert lab["p1.alive"]


def test_red_lights_last_as_long_as_it_does_and_need_power(start):
    lab = start(LIT_GALLERY_SCRIPT + "lights Gallery off\nghost manifest red")
    [bulb] = [bulb for _light, bulb in lab.world.each(Bulb) if bulb.red]
    assert (bulb.glowing, lab["room.Gallery.lit"]) == (True, 0)
    lab.run("wait 5.1")
    assert (bulb.red, bulb.glowing) == (False, False)
    lab.run("breaker off\nghost manifest red")
    assert (lab["ghost.manifestation"], bulb.red) == ("standing", False)


def test_bulbs_burst_permanently_at_the_end_and_in_that_room_only(start):
    lab = start(LIT_GALLERY_SCRIPT + "lights Kitchen on\nghost manifest burst\nwait 1.9", players=2)
    assert lab["room.Gallery.lit"] == 1
    lab.run("wait 3.2\nlights Gallery off\nbreaker off\nbreaker on\nlights Gallery on")
    assert (lab["room.Gallery.lit"], lab["room.Kitchen.lit"]) == (0, 1)
    assert (list_emitted_sounds(lab).count("bulb_burst"), lab["p1.drain"]) == (1, approx(0.09))
