"""The ghost's interaction range, the selection of an interaction, and its results."""

import pytest

from game.systems.ghost.decisions import DEEDS
from game.systems.queries import the_ghost
from tests.support import (
    START_INVESTIGATION_SCRIPT,
    assert_chance,
    build_tmx_object,
    spawn_object_at,
    write_single_room_map,
    write_test_map,
)


@pytest.mark.parametrize(
    ("dx", "dy", "expected_in_range"),
    [
        *((dx, dy, True) for dx in (-2.9, 2.9) for dy in (-2.9, 2.9)),
        *((dx, dy, True) for dx, dy in [(3, 0), (-3, 0), (0, 3), (0, -3), (3, 3), (-3, -3)]),
        *((dx, dy, False) for dx, dy in [(3.1, 0), (-3.1, 0), (0, 3.1), (0, -3.1)]),
    ],
)
def test_the_reach_is_a_cube_through_walls_with_its_corners_and_faces(
    start, dx, dy, expected_in_range
):
    lab = start("tp ghost 13.1 7.1")
    cup = spawn_object_at(lab, "cup", 13.1 + dx, 7.1 + dy)
    lab.run(f"ghost interact {cup}")
    assert (cup in lab["ghost.reach"], lab["interactions"]) == (
        expected_in_range,
        int(expected_in_range),
    )


@pytest.mark.parametrize(("z", "expected_in_range"), [(0.0, True), (1.0, True), (1.1, False)])
def test_the_cube_reaches_a_metre_into_the_floor_above(start, tmp_path, z, expected_in_range):
    map_path = write_test_map(tmp_path, build_tmx_object("vase", 8, 10, name="vase", z=z))
    assert ("vase" in start("tp ghost 8 10 -1", map=map_path)["ghost.reach"]) == expected_in_range


def test_the_cube_reaches_only_the_top_of_the_floor_below(start, tmp_path):
    lab = start("tp ghost 8 10")
    assert "breaker_34" in lab["ghost.reach"]  # 1.2 m up the cellar's wall, 2.8 m down
    assert spawn_object_at(lab, "cup", 8, 10, -1) not in lab["ghost.reach"]


def test_an_empty_cube_produces_no_interaction(start, tmp_path):
    lab = start("tp ghost 20 7\nrepeat 5 ghost interact", map=write_single_room_map(tmp_path))
    assert (lab["interactions"], lab["emf.count"]) == (0, 0)


def test_the_interaction_type_is_selected_before_the_object(start, tmp_path):
    phones = (build_tmx_object("phone", 20, 5 + index / 10) for index in range(9))
    map_path = write_single_room_map(tmp_path, *phones, build_tmx_object("mirror", 21, 5))
    lab = start("tp ghost 20 7\nrepeat 300 ghost interact", map=map_path)
    assert_chance(len(lab.events("interaction", kind="knock")), 300, 0.5)
    assert len({event["object"] for event in lab.events("interaction")}) == 10
    assert lab["interactions"] == 300


@pytest.mark.parametrize(
    ("object_id", "interaction_id", "emf"),
    [
        ("cup", "throw", 3),
        ("phone", "phone", 2),
        ("tv", "tv", 2),
        ("radio", "radio", 2),
        ("computer", "computer", 2),
        ("lamp", "light_on", 2),
        ("mirror", "knock", 2),
        ("piano", "piano", 2),
        ("clock", "clock", 2),
        ("rocking_chair", "rocking_chair", 2),
        ("sink", "tap", 2),
        ("shower", "shower", 2),
        ("car", "car_alarm", 2),
    ],
)
def test_each_interaction_is_heard_counted_and_leaves_its_emf(
    start, object_id, interaction_id, emf
):
    lab = start("tp ghost Gallery", ghost="yurei")
    name = spawn_object_at(lab, object_id, 19, 12)
    lab.run(f"ghost interact {name}")
    assert lab.events("interaction", object=name, kind=interaction_id, emf=emf)
    assert lab.events("noise", at=[19, 12, 0])
    assert (lab["interactions"], lab["emf.count"], lab["emf.max"]) == (1, 1, emf)


@pytest.mark.parametrize(
    ("ghost_position", "object_name", "state_path", "initial_state"),
    [
        ("8 5", "living_a", "switch.living_a.on", False),
        ("8 5", "lamp", "switch.lamp.on", False),
        ("11 4", "tv", "switch.tv.on", False),
        ("8 10 -1", "breaker_34", "power", True),
    ],
)
def test_the_ghost_toggles_switches_and_the_breaker(
    start, ghost_position, object_name, state_path, initial_state
):
    lab = start(f"tp ghost {ghost_position}\nghost interact {object_name}", ghost="yurei")
    assert lab[state_path] != initial_state
    lab.run(f"ghost interact {object_name}")
    assert lab[state_path] == initial_state
    assert len(lab.events("interaction", emf=2)) == 2


def test_a_television_needs_power(start):
    assert start("breaker off\ntp ghost 11 4\nghost interact tv")["interactions"] == 0


def test_the_ghost_moves_doors_and_knocks_on_windows(start):
    lab = start("tp ghost 8 4\nghost interact living_door\nghost interact bay", ghost="poltergeist")
    assert lab["door.living_door.open"] > 0
    assert [(event["kind"], event["emf"]) for event in lab.events("interaction")] == [
        ("door", 2),
        ("knock", 2),
    ]


def test_the_ghost_never_begins_the_contract_by_opening_the_exit(start):
    assert start("tp ghost 4 12\nghost interact front")["door.front.open"] == 0


def test_the_breaker_deed_always_cuts_the_power_and_restores_it_one_time_in_five(start):

    lab = start(START_INVESTIGATION_SCRIPT + "tp ghost Bedroom", ghost="spirit")
    for state, chance in [("on", 0), ("off", 0.2)]:
        powered_count = 0
        for _trial in range(300):
            lab.run(f"breaker {state}")
            lab.rules.hooked(DEEDS)["breaker"](lab.world, the_ghost(lab.world))
            powered_count += lab["power"]
        assert_chance(powered_count, 300, chance)


def test_hunts_and_manifestations_are_not_interactions_but_allow_them(start):
    lab = start(START_INVESTIGATION_SCRIPT + "tp ghost 4 6\ntp p1 4 12")
    for count, deed in enumerate(("manifest", "hunt")):
        lab.run(f"ghost {deed}")
        assert lab["interactions"] == count
        lab.run("ghost interact phone")
        assert lab["interactions"] == count + 1
