"""Windows, bars and fences let sight through and block every kind of contact."""

import pytest

from game.base import load_rules
from game.bots.steps import build_switch_steps
from game.components.bots import Bot
from game.components.interaction import Projectile
from game.components.light import Breaker, Switch
from game.components.spatial import Position
from game.components.tools import Flame
from game.engine.geometry import Point, compute_direction, segments_intersect
from game.systems.investigator.manual_interaction import list_reachable_targets
from game.systems.reach import can_reach
from game.systems.sight import in_sight
from game.testing import Lab
from tests.support import (
    START_INVESTIGATION_SCRIPT,
    build_tmx_object,
    get_named_entity,
    give_item,
    spawn_object_at,
    write_single_room_map,
)

BOUNDARY_Y = 15


@pytest.fixture(params=["window", "bars", "fence"])
def start_at_boundary(request, start, tmp_path):
    """Start on a map with a transparent boundary at y = 15, and an opening in it at x = 17.5."""
    is_fence = request.param == "fence"
    properties = {"outdoor": True} if is_fence else {}
    shapes = [
        build_tmx_object("room", 16, 12, 10, 3, "North", **properties),
        build_tmx_object("room", 16, 15, 10, 3, "South", **properties),
        build_tmx_object("opening", 16.5, 11.75, 2, 0.5),
        build_tmx_object("opening", 16.5, 14.75, 2, 0.5),
    ]
    if not is_fence:
        shapes.append(build_tmx_object(request.param, 21, 14.75, 4, 0.5))
    map_path = write_single_room_map(tmp_path, *shapes)
    return lambda script, **settings: start(script, map=map_path, cursed=0, **settings)


def list_targets(lab):
    """Return the entities that p1 can use with `interact`."""
    return [
        target.entity for target in list_reachable_targets(lab.world, get_named_entity(lab, "p1"))
    ]


def test_sight_passes_and_reach_does_not(start_at_boundary):
    world, north, south = (
        start_at_boundary(START_INVESTIGATION_SCRIPT).world,
        Point(23, 14.6),
        Point(23, 15.4),
    )
    assert in_sight(world, north, south)
    assert not can_reach(world, north, south)


def test_the_ghost_walks_around_before_it_kills(start_at_boundary):
    lab = start_at_boundary("tp ghost 23 14.6\ntp p1 23 15.4\nghost hunt\nwait 1", grace=0)
    assert lab["p1.alive"]
    lab.run("wait 10")
    assert not lab["p1.alive"]


@pytest.mark.parametrize(("y", "expected"), [(14.3, True), (15.4, False)])
def test_gear_at_the_boundary_is_taken_from_its_own_side_only(start_at_boundary, y, expected):
    lab = start_at_boundary(f"{START_INVESTIGATION_SCRIPT}tp p1 23 {y}")
    item = get_named_entity(lab, spawn_object_at(lab, "crucifix", 23, 14.9))
    assert (item in list_targets(lab)) == expected


def test_dropped_gear_stays_on_the_holders_side(start_at_boundary):
    lab = start_at_boundary(START_INVESTIGATION_SCRIPT)
    item = get_named_entity(lab, give_item(lab, "crucifix"))
    lab.world.get(get_named_entity(lab, "p1"), Position).move_to(Point(23, 14.9))
    lab.run("face p1 90\npress p1 drop")
    assert lab.world.get(item, Position).y < BOUNDARY_Y


def test_a_thrown_prop_bounces_off(start_at_boundary):
    lab = start_at_boundary(START_INVESTIGATION_SCRIPT)
    prop = get_named_entity(lab, spawn_object_at(lab, "cup", 23, 14.6))
    lab.world.add(prop, Projectile(0, 9, 0, 0.6))
    lab.run("wait 1")
    assert lab.world.get(prop, Position).y < BOUNDARY_Y


@pytest.mark.parametrize(("y", "expected"), [(14.3, True), (15.4, False)])
def test_an_igniter_lights_a_candle_on_its_own_side_only(start_at_boundary, y, expected):
    lab = start_at_boundary(f"{START_INVESTIGATION_SCRIPT}tp p1 23 {y}", weather="clear")
    candle = get_named_entity(lab, spawn_object_at(lab, "firelight", 23, 14.7))
    give_item(lab, "igniter")
    lab.run("press p1 use")
    assert lab.world.get(candle, Flame).lit == expected


@pytest.mark.parametrize(("y", "expected_sanity"), [(13.5, 90), (15.4, 100)])
def test_a_manifestation_touches_on_its_own_side_only(start_at_boundary, y, expected_sanity):
    script = (
        f"{START_INVESTIGATION_SCRIPT}tp ghost 23 14.6\n"
        f"tp p1 23 {y}\nghost manifest singing\nwait 3"
    )
    assert start_at_boundary(script, drain=0, setup=0)["p1.sanity"] == expected_sanity


def test_a_bot_stands_on_the_side_from_which_it_can_operate_a_lamp(start, tmp_path):
    """The counter makes the walkable point nearest to the lamp lie outside the window."""
    shapes = (
        build_tmx_object("window", 9, 11.75, 2, 0.5),
        build_tmx_object("counter", 8.5, 11.2, 3, 0.67),
        build_tmx_object("lamp", 10, 11.75, name="sill_lamp"),
    )
    lab = start(
        f"{START_INVESTIGATION_SCRIPT}tp p2 10 13",
        map=write_single_room_map(tmp_path, *shapes),
        bots=1,
    )
    lamp = get_named_entity(lab, "sill_lamp")
    lab.world.get(get_named_entity(lab, "p2"), Bot).plan = build_switch_steps(
        lamp, Point(10, 11.75), turn_on=True
    )
    lab.run("wait 15")
    assert lab.world.get(lamp, Switch).on


@pytest.mark.parametrize("map_name", sorted(load_rules().maps))
def test_no_switch_of_a_shipped_map_is_reachable_through_a_wall_of_any_type(map_name):
    with Lab(map=map_name) as lab:
        site, world = lab.contract.site, lab.world
        body, blocked_count = world.get(get_named_entity(lab, "p1"), Position), 0
        for switch, (_component, position) in (
            *world.query(Switch, Position),
            *world.query(Breaker, Position),
        ):
            walls = site.floors[position.floor].wall_segments
            for dx, dy in map(compute_direction, range(0, 360, 45)):
                body.move_to(Point(position.x + dx, position.y + dy, position.floor))
                line = (body.x, body.y, position.x, position.y)
                if any(
                    segments_intersect(line, wall)
                    for wall in walls.query_bounds([line[:2], line[2:]])
                ):
                    blocked_count += 1
                    assert switch not in list_targets(lab)
        assert blocked_count
