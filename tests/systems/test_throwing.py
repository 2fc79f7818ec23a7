"""The power, flight and preconditions of thrown props."""

import math
from collections import Counter

import pytest
from pytest import approx

from game.components.interaction import Projectile
from game.components.spatial import Position
from game.engine.geometry import Point
from tests.support import (
    START_INVESTIGATION_SCRIPT,
    assert_chance,
    assert_spans_range,
    build_tmx_object,
    get_named_entity,
    get_xy,
    spawn_object_at,
    write_single_room_map,
)


def test_throws_have_a_power_of_one_to_three_and_always_fly_lifted_or_not(start):
    lab = start("tp ghost Kitchen", ghost="spirit")
    cup, style_counts = get_named_entity(lab, "cup"), Counter()
    for _throw in range(500):
        lab.run("ghost interact cup")
        projectile = lab.world.get(cup, Projectile)
        style_counts[
            bool(projectile.lift_seconds), bool(projectile.velocity_x or projectile.velocity_y)
        ] += 1
        assert projectile.lift_seconds == 0 or 0.5 <= projectile.lift_seconds <= 2
        lab.world.remove(cup, Projectile)
    assert_spans_range(
        [event["power"] for event in lab.events("thrown")], 1, 3, margin_fraction=0.05
    )
    for lifted_and_thrown, chance in {(0, 1): 0.4, (1, 1): 0.6, (1, 0): 0}.items():
        assert_chance(style_counts[lifted_and_thrown], 500, chance)


def test_a_prop_flies_at_one_and_a_half_times_its_power_and_stays_where_it_lands(start, tmp_path):
    map_path = write_single_room_map(tmp_path, build_tmx_object("cup", 20, 7, name="cup"))
    lab = start(
        START_INVESTIGATION_SCRIPT + "tp ghost 20 7\ntp p1 Barn\nghost hunt\nghost interact cup",
        map=map_path,
    )
    lab.run("wait 0.2")
    speed = math.dist(get_xy(lab, "object.cup"), (20, 7)) / 0.2
    assert speed == approx(1.5 * lab.events("thrown")[0]["power"], abs=0.01)
    lab.run("wait 2")
    landing_position = get_xy(lab, "object.cup")
    lab.run("wait 5")
    assert get_xy(lab, "object.cup") == landing_position != (20, 7)


@pytest.mark.parametrize("y", [11, 9.5], ids=["wall", "shut door"])
def test_a_prop_bounces_back(start, y):
    lab = start()
    cup = spawn_object_at(lab, "cup", 13.5, y)
    lab.world.add(get_named_entity(lab, cup), Projectile(9, 0, 0, 0.6))
    lab.run("wait 1")
    assert lab[f"object.{cup}.x"] < 13.5


@pytest.mark.parametrize(
    ("script", "expected_thrown"),
    [
        ("lights living_room on", False),
        ("switch living_a on", False),
        ("lights Kitchen on", True),
        ("switch lamp on", True),
        ("lights living_room on\nbreaker off", True),
    ],
)
@pytest.mark.parametrize("ghost", ["spirit", "poltergeist"])
def test_nothing_is_thrown_while_the_ghosts_own_room_is_lit(start, ghost, script, expected_thrown):
    lab = start(f"tp ghost 9 7.5\n{script}\nghost interact plate", ghost=ghost, room="Kitchen")
    assert bool(lab.events("interaction", kind="throw")) == expected_thrown


def run_hunt_with_cups(start, tmp_path, ghost, script=""):
    """Run 100 s of hunting, resetting the ghost and six cups next to a door every 0.5 s."""
    cups = (build_tmx_object("cup", 20, 5) for _cup in range(6))
    den_shapes = (
        build_tmx_object("room", 18, -4, 4, 6, "Den"),
        build_tmx_object("door", 19.5, 1.75, 1, 0.5),
    )
    map_path = write_single_room_map(
        tmp_path, *cups, *den_shapes, build_tmx_object("switch", 10, 2.3)
    )
    lab = start(f"tp p1 41 3\nset p1.unkillable true\n{script}", map=map_path, ghost=ghost)
    cups = [
        get_named_entity(lab, name)
        for name in lab.contract.site.shape_names
        if name.startswith("cup")
    ]
    for _half_second in range(200):
        for cup in cups:
            lab.world.get(cup, Position).move_to(Point(20, 5))
        lab.run("tp ghost 20 4\nghost hunt\nwait 0.5")
    return lab


@pytest.mark.parametrize(("ghost", "chance"), [("spirit", 0.5), ("poltergeist", 1)])
def test_a_hunting_ghost_throws_every_half_second_and_moves_doors(start, tmp_path, ghost, chance):
    lab = run_hunt_with_cups(start, tmp_path, ghost)
    hunt_end_count = len(lab.events("hunt_ended"))  # There is no roll in a hunt's last tick.
    assert_chance(len(lab.events("interaction", kind="throw")), 200 - hunt_end_count, chance)
    assert_chance(len(lab.events("interaction", kind="door")), 100 - hunt_end_count, 0.25)


def test_a_lit_room_stops_throws_in_a_hunt_too(start, tmp_path):
    lab = run_hunt_with_cups(start, tmp_path, "poltergeist", "lights Barn on")
    lights_off_time = lab.events("hunt_ended")[0]["t"]
    assert min(event["t"] for event in lab.events("thrown")) > lights_off_time
