"""The selection and change of the favorite room, and room membership."""

from collections import Counter

import pytest
from pytest import approx

from game.engine.errors import BadInput
from tests.support import (
    START_INVESTIGATION_SCRIPT,
    assert_chance,
    build_tmx_object,
    write_test_map,
)


def test_the_favorite_is_uniformly_random_among_rooms_neither_barred_nor_sealed(start, tmp_path):
    map_path = write_test_map(tmp_path, build_tmx_object("room", 22, 8, 3, 6, "Vault"))
    selection_counts = Counter()
    for seed in range(100):
        lab = start(map=map_path, seed=seed)
        assert lab["ghost.room"] == lab["ghost.favorite"]
        selection_counts[lab["ghost.favorite"]] += 1
    assert set(selection_counts) == {"Living Room", "Kitchen", "Bedroom", "Gallery", "Cellar"}
    for count in selection_counts.values():
        assert_chance(count, 100, 1 / 5)


def test_a_fenced_yard_can_be_the_favorite_and_is_part_of_the_site(start, tmp_path):
    yard = build_tmx_object("room", 22, 8, 3, 6, "Yard", outdoor=True)
    map_path = write_test_map(
        tmp_path, yard, build_tmx_object("door", 21.75, 10, 0.5, 1, "yard_gate")
    )
    lab = start("door front open\ntp p1 Yard", map=map_path, room="Yard", setup=0, players=2)
    assert (lab["ghost.room"], lab["p1.drain"]) == ("Yard", pytest.approx(0.12))


def test_a_barred_room_is_rejected_as_the_favorite(start):
    with pytest.raises(BadInput, match="Hall"):
        start(room="Hall")


def test_the_ghost_still_acts_in_a_barred_room(start):
    lab = start(
        START_INVESTIGATION_SCRIPT
        + "tp ghost 4 6\ntp p1 Hall\nghost interact phone\nghost manifest\nghost hunt"
    )
    assert (lab["interactions"], lab["manifestations"], lab["hunts"]) == (1, 1, 1)


@pytest.mark.parametrize(
    ("position", "expected_room"),
    [
        ("10 7.9", "Living Room"),
        ("10 8.1", "Kitchen"),
        ("21 3.5", "Bedroom"),
        ("11 13", "Kitchen"),
        ("11 13 -1", "Cellar"),
        ("21 6.5", None),
    ],
)
def test_room_membership_depends_on_the_area_and_not_on_walls(start, position, expected_room):
    assert start(f"tp p1 {position}")["p1.room"] == expected_room


def test_the_ghost_cannot_be_put_off_the_site(start):
    with pytest.raises(BadInput, match="never leaves"):
        start("tp ghost 10 16")


def test_the_ghost_roams_into_other_rooms_but_is_mostly_at_home(start):
    lab = start("door front open", room="Kitchen", sanity=0, roaming="high")
    seconds_by_room = Counter()
    for _second in range(900):
        lab.run("wait 1")
        seconds_by_room[lab["ghost.room"]] += 1
    assert None not in seconds_by_room
    assert len(seconds_by_room) > 1
    assert seconds_by_room["Kitchen"] > 450
    assert lab["ghost.favorite"] == "Kitchen"


@pytest.mark.parametrize(("roaming", "chance"), [("low", 0.1), ("medium", 0.2), ("high", 0.3)])
@pytest.mark.parametrize(("sanity", "factor"), [(100, 1), (40, 1.6), (0, 2)])
def test_long_roams_get_likelier_as_sanity_falls(start, roaming, chance, sanity, factor):
    assert start(roaming=roaming, sanity=sanity)["ghost.long_roam_chance"] == approx(
        chance * factor
    )


@pytest.mark.parametrize(
    ("difficulty", "sanity", "chance"),
    [
        ("amateur", 0, 0),
        ("intermediate", 0, 0),
        ("professional", 0, 0.33),
        ("nightmare", 0, 0.66),
        ("nightmare", 50, 0.33),
        ("insanity", 0, 1),
        ("insanity", 75, 0.25),
        ("insanity", 100, 0),
    ],
)
def test_a_long_roam_moves_the_favorite_on_two_rolls(start, difficulty, sanity, chance):
    lab = start(START_INVESTIGATION_SCRIPT, difficulty=difficulty, sanity=sanity, room="Kitchen")
    lab.run("ghost roam Bedroom\nset ghost.favorite Kitchen\n" * 300)
    assert_chance(len(lab.events("favorite_changed", room="Bedroom")), 300, chance)


def test_neither_a_barred_room_nor_a_mere_visit_moves_the_favorite(start):
    lab = start(START_INVESTIGATION_SCRIPT, difficulty="insanity", sanity=0, room="Kitchen")
    lab.run("ghost roam Hall\ntp ghost Bedroom\nwait 1")
    assert lab["ghost.favorite"] == "Kitchen"


def test_a_hunt_starts_where_the_ghost_is_and_ends_in_the_favorite(start):
    lab = start(
        START_INVESTIGATION_SCRIPT + "tp p1 Hall\ntp ghost Gallery\nghost hunt\nwait 1",
        room="Cellar",
    )
    assert lab["ghost.room"] == "Gallery"
    lab.run("wait 14")
    assert lab["ghost.room"] == "Cellar"
