"""Target selection, contact and termination of a manifestation."""

import math

import pytest
from pytest import approx

from tests.support import (
    START_INVESTIGATION_SCRIPT,
    assert_spans_range,
    get_xy,
    write_single_room_map,
)


def test_the_ghost_appears_in_the_targets_room_and_shuts_its_doors_and_lights_off(start):
    lab = start("tp p1 Gallery\ntp ghost Bedroom\nlights Gallery on\nlights Kitchen on")
    lab.run("door gallery_door open\ndoor living_door open\nghost manifest walking")
    assert (lab["ghost.manifesting"], lab["ghost.room"]) == (True, "Gallery")
    assert (lab["room.Gallery.lit"], lab["room.Kitchen.lit"]) == (0, 1)
    assert (lab["door.gallery_door.open"], lab["door.living_door.open"]) == (0, 1)


def test_doors_shut_by_a_manifestation_give_emf_but_no_prints(start):
    lab = start(
        "tp p1 Gallery\ntp ghost Gallery\ndoor gallery_door open\nghost manifest walking",
        ghost="jinn",
    )
    assert (lab["emf.count"], lab["object.gallery_door.print"]) == (2, False)


def test_contact_with_a_walking_manifestation_ends_it_and_costs_ten_sanity(start):
    lab = start("tp p1 21 13\ntp p2 Hall\ntp ghost Gallery\nlights Gallery on", players=2)
    lab.run("ghost manifest walking\nwait 1.3")
    previous_position = get_xy(lab, "ghost")
    lab.run("wait 0.2")
    assert math.dist(previous_position, get_xy(lab, "ghost")) == approx(1.7 * 0.2, abs=0.01)
    lab.run("wait 4")
    assert lab.events("vanished", touched=True)
    assert math.dist(get_xy(lab, "ghost"), (21, 13)) == approx(2, abs=0.07)
    assert (lab["p1.sanity"], lab["p2.sanity"], lab["p1.alive"]) == (90, 100, True)


def test_without_contact_it_lasts_six_to_ten_seconds_costs_nothing_and_leaves_emf_four(start):
    lab = start("ghost freeze\ntp p1 21 13\ntp ghost 15 9\n", ghost="spirit")
    for _iteration in range(40):
        lab.run("ghost manifest walking")
        assert lab["emf.max"] == 4
        lab.run("wait 10.1")
    event_pairs = zip(lab.events("manifested"), lab.events("vanished"), strict=True)
    assert_spans_range(
        [end["t"] - begin["t"] for begin, end in event_pairs], 6, 10.04, margin_fraction=0.25
    )
    assert lab["p1.sanity"] == 100


@pytest.mark.parametrize(
    ("player_position", "expected_manifesting"),
    [("18.9 7", True), ("19.1 7", False), ("4 13", False)],
)
def test_a_manifestation_needs_a_target_on_the_site_within_fifteen_metres(
    start, tmp_path, player_position, expected_manifesting
):
    lab = start(
        f"tp ghost 4 7\ntp p1 {player_position}\nghost manifest",
        map=write_single_room_map(tmp_path),
    )
    assert lab["ghost.manifesting"] == expected_manifesting


def test_the_target_is_the_nearest_investigator_on_the_ghosts_floor(start):
    lab = start("tp ghost 8 10\ntp p1 8 10 -1\ntp p2 Bedroom\ntp p3 living_room", players=3)
    lab.run("ghost manifest")
    assert [event["target"] for event in lab.events("manifested")] == ["p3"]


@pytest.mark.parametrize("command", ["ghost hunt", "tp p1 10 16", "kill p1"])
def test_a_hunt_or_the_loss_of_its_target_ends_it(start, command):
    lab = start(
        f"{START_INVESTIGATION_SCRIPT}tp p1 Hall\n"
        f"tp ghost Kitchen\nghost manifest\n{command}\nwait 0.1"
    )
    assert lab.events("vanished", touched=False)
