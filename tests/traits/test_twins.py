import math

import pytest
from pytest import approx

from game.systems.queries import place_of, the_ghost
from tests.support import (
    START_INVESTIGATION_SCRIPT,
    assert_chance,
    assert_spans_range,
    build_tmx_object,
    get_xy,
    write_single_room_map,
)
from tests.traits.helpers import CONTROLLED_SETTINGS


def write_phone_map(directory, **x_by_name):
    """Write a map in `directory` with a named phone at each x coordinate, and return its path."""
    return write_single_room_map(
        directory, *(build_tmx_object("phone", x, 7, name=name) for name, x in x_by_name.items())
    )


def get_rung_phones(lab):
    """Return the name of the phone in each phone interaction, in order."""
    return [event["object"] for event in lab.events("interaction", kind="phone")]


def test_their_power_interacts_nearby_and_then_within_sixteen_metres(start, tmp_path):
    map_path = write_phone_map(tmp_path, near=23, far=37.9, beyond=38.1)
    lab = start("tp ghost 22 7\n" + "ghost power\nwait 2.1\n" * 40, map=map_path, ghost="twins")
    assert (
        len(get_rung_phones(lab)),
        set(get_rung_phones(lab)[::2]),
        set(get_rung_phones(lab)[1::2]),
    ) == (
        80,
        {"near"},
        {"near", "far"},
    )
    times = [event["t"] for event in lab.events("interaction")]
    assert_spans_range(
        [
            second_time - first_time
            for first_time, second_time in zip(times[::2], times[1::2], strict=True)
        ],
        1,
        2.04,
    )
    assert get_rung_phones(start("tp ghost 22 7\nghost power\nwait 3", map=map_path)) == []


def test_their_ordinary_interactions_keep_to_the_usual_cube(start, tmp_path):
    map_path = write_phone_map(tmp_path, near=23, far=25.1)
    assert set(
        get_rung_phones(
            start("tp ghost 22 7\nrepeat 40 ghost interact\nwait 3", map=map_path, ghost="twins")
        )
    ) == {"near"}


@pytest.mark.parametrize(
    ("ghost", "expected_starts", "chance"),
    [("twins", {(22, 1.5), (35, 1.9)}, 0.5), ("spirit", {(22, 1.7)}, 0)],
)
def test_half_their_hunts_start_fast_from_the_last_far_touch(
    start, tmp_path, ghost, expected_starts, chance
):
    lab, hunts = (
        start(
            "tp ghost 22 7\nghost power\nwait 2.1",
            map=write_phone_map(tmp_path, far=35),
            ghost=ghost,
        ),
        [],
    )
    for _hunt in range(150):
        lab.run("tp ghost 22 7\nghost hunt")
        hunts.append((round(lab["ghost.x"]), round(lab["ghost.speed"], 3)))
        lab.run_ticks()  # The hunt ends at once, because nobody is inside.
    assert set(hunts) == expected_starts
    assert_chance(hunts.count((35, 1.9)), 150, chance)


def test_the_far_twin_starts_on_the_site_beside_whatever_it_touched(start):
    lab, teleport_count = start(ghost="twins", map="house"), 0
    for _hunt in range(120):
        lab.run("ghost power\nwait 2.1")
        previous_position = get_xy(lab, "ghost")
        lab.run("ghost hunt")
        if lab["ghost.speed"] == approx(1.9):
            teleport_count += 1
            assert math.dist(get_xy(lab, "ghost"), previous_position) > 0
            assert lab.contract.site.find_room(place_of(lab.world, the_ghost(lab.world)))
        lab.run_ticks()
    assert_chance(teleport_count, 120, 0.5)


def test_their_maximum_speeds(start, tmp_path):
    lab, max_speeds = (
        start(
            f"{START_INVESTIGATION_SCRIPT}tp p1 15 7",
            map=write_single_room_map(tmp_path),
            ghost="twins",
            **CONTROLLED_SETTINGS,
        ),
        set(),
    )
    for _hunt in range(10):
        lab.run("tp ghost 10 7\nghost hunt\nwait 14")
        max_speeds.add(round(lab["ghost.speed"], 3))
        lab.run("wait 1.1")
    assert max_speeds == {2.605, 3.005}


@pytest.mark.parametrize(("x", "warded_count"), [(23, 20), (35, 0)])
def test_crucifix_range_is_measured_from_their_actual_position(start, tmp_path, x, warded_count):
    lab = start(
        "tp ghost 22 7\nghost power\nwait 2.1", map=write_phone_map(tmp_path, far=35), ghost="twins"
    )
    lab.run(
        f"tp ghost 22 7\ntp p1 {x} 7\ngive p1 crucifix\nghost hunt\ntp p1 4 17\nwait 0.1\n" * 20
    )
    assert (len(lab.events("hunt_warded")), lab["hunts"]) == (warded_count, 20 - warded_count)
