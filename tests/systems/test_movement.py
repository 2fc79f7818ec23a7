"""Investigator speed, stamina, collision and stairs."""

import math

import pytest
from pytest import approx

from tests.support import get_xy, write_single_room_map


@pytest.mark.parametrize(
    "keys", ["up", "down", "left", "right", "up left", "up right", "down left", "down right"]
)
@pytest.mark.parametrize(("gait", "speed"), [("", 1.6), ("sprint", 3)])
def test_speed_is_the_same_in_every_direction(start, keys, gait, speed):
    lab = start("tp p1 10 8\n" + "".join(f"key p1 {key} on\n" for key in f"{keys} {gait}".split()))
    lab.run("wait 1")
    dx, dy = ("right" in keys) - ("left" in keys), ("down" in keys) - ("up" in keys)
    step = speed / math.hypot(dx, dy)
    assert get_xy(lab, "p1") == approx((10 + dx * step, 8 + dy * step))
    assert lab["p1.facing"] == approx(math.degrees(math.atan2(dy, dx)) % 360)


def test_a_sprint_lasts_three_seconds_and_takes_five_to_recover(start, tmp_path):
    lab = start("tp p1 3 7\nkey p1 sprint on\nkey p1 right on", map=write_single_room_map(tmp_path))
    for seconds, speed in [(3, 3), (5, 1.6), (3, 3), (1, 1.6)]:
        previous_x = lab["p1.x"]
        lab.run(f"wait {seconds}")
        assert lab["p1.x"] - previous_x == approx(seconds * speed, abs=0.05)


def test_half_a_sprint_recovers_in_half_the_time(start, tmp_path):
    lab = start(
        "tp p1 3 7\nkey p1 sprint on\nhold p1 right 1.5\nwait 2.5",
        map=write_single_room_map(tmp_path),
    )
    lab.run("hold p1 right 3")
    assert lab["p1.x"] == approx(3 + 4.5 * 3, abs=0.05)


def test_crouching_is_slower_and_the_dead_walk_at_normal_speed(start):
    lab = start("tp p1 8 8\ntp p2 8 8\nkill p2\nkey p2 right on\npress p1 crouch", players=2)
    lab.run("hold p1 right 1")
    assert 8 < lab["p1.x"] < 9.6
    assert lab["p2.x"] == approx(8 + 1.6)


@pytest.mark.parametrize(
    ("position", "key", "expected_position"),
    [
        ("13 7", "right", (13.625, 7)),
        ("13 4.5", "right", (13.625, 4.5)),
        ("10 3", "up", (10, 2.375)),
    ],
    ids=["wall", "shut door", "window"],
)
def test_a_body_stops_at_a_barrier(start, position, key, expected_position):
    assert get_xy(start(f"tp p1 {position}\nhold p1 {key} 2"), "p1") == approx(
        expected_position, abs=0.001
    )


def test_a_body_slides_along_a_wall(start):
    lab = start("tp p1 2.375 4\nkey p1 left on\nhold p1 down 2")
    assert get_xy(lab, "p1") == approx((2.375, 4 + 2 * 1.6 / math.sqrt(2)), abs=0.01)


@pytest.mark.parametrize("offset", [-0.6, -0.45, -0.3, 0, 0.3, 0.45, 0.6])
def test_a_body_passes_a_doorway_off_center(start, offset):
    lab = start(f"door bedroom_door open\ntp p1 13 {4.5 + offset}\nhold p1 right 1.5")
    assert lab["p1.x"] > 14.8


def test_walking_up_from_the_truck_leads_through_the_front_door(start):
    lab = start("hold p1 up 4\npress p1 interact\nhold p1 up 1")
    assert lab["p1.room"] == "Hall"
    assert lab.events("investigation_began")


@pytest.mark.parametrize(("x", "expected_side"), [(13.9, -1), (14.1, 1), (14, None)])
def test_a_closing_door_pushes_a_body_out_on_its_own_side(start, x, expected_side):
    lab = start(f"door bedroom_door open\ntp p1 {x} 4.5\ndoor bedroom_door shut")
    assert abs(lab["p1.x"] - 14) == approx(0.375, abs=0.05)
    assert expected_side in (None, math.copysign(1, lab["p1.x"] - 14))


def test_stairs_change_the_floor_once_and_work_again_once_left(start):
    lab = start("tp p1 11 12\nhold p1 down 0.6\nhold p1 right 0.5\nwait 1")
    assert (lab["p1.room"], lab["p1.floor"]) == ("Cellar", -1)
    assert get_xy(lab, "p1") == approx((11.8, 12.96))
    lab.run("hold p1 up 0.6")
    assert lab["p1.floor"] == -1
    lab.run("hold p1 down 0.6")
    assert lab["p1.room"] == "Kitchen"
