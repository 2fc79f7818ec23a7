"""Hiding areas: their doors, and a ghost that sees someone enter one."""

import math

import pytest

from game.base import load_rules
from game.components.hunt import Hunting
from game.components.room import Door
from game.components.spatial import Position
from game.engine.geometry import Point, lerp
from game.site.closets import find_entered_closet
from game.site.collision import resolve_penetration
from game.systems.cursed.revival import revive_investigator
from game.systems.ghost.walking import teleport
from game.systems.hunt.lifecycle import start_hunt
from game.systems.investigator.manual_interaction import list_reachable_targets
from game.systems.queries import the_ghost
from game.systems.rooms.doors import move_door
from game.testing import Lab
from tests.support import get_named_entity


@pytest.fixture(scope="module", params=sorted(load_rules().maps))
def lab(request):
    """Yield one lab per shipped map, with no hiding area blocked."""
    with Lab(map=request.param, ghost="spirit", hiding="very_high", cursed=0) as running_lab:
        yield running_lab


def list_closets(site):
    """Return the doorway, shape and corner body positions of each closet that has a door."""
    closets = []
    for area in site.get_shapes("hiding"):
        floor_geometry = site.floors[area.floor]
        inset_corners = [(lerp(x, area.x, 0.25), lerp(y, area.y, 0.25)) for x, y in area.outline]
        free_positions = (
            resolve_penetration(
                floor_geometry, *point, site.config.body_radius, lambda _barrier: True
            )
            for point in inset_corners
        )
        corners = [
            Point(*point, area.floor)
            for point in free_positions
            if point and floor_geometry.find_hiding_area(*point)
        ]
        nearest_doorway = min(
            floor_geometry.doorways, key=lambda door: math.dist(door.center[:2], area.point[:2])
        )
        if nearest_doorway.closet and math.dist(nearest_doorway.center[:2], area.point[:2]) < 2:
            assert corners
            closets.append((nearest_doorway, area, corners))
    assert closets
    return closets


def test_a_closets_door_is_in_reach_from_each_of_its_corners(lab):
    player = get_named_entity(lab, "p1")
    for doorway, _area, corners in list_closets(lab.contract.site):
        door = get_named_entity(lab, doorway.name)
        for openness in (0.0, 0.5, 1.0):
            lab.world.get(door, Door).openness = openness
            for corner in corners:
                lab.world.get(player, Position).move_to(corner)
                targets = [target.entity for target in list_reachable_targets(lab.world, player)]
                assert door in targets, (doorway.name, openness, corner)


@pytest.mark.parametrize("shuts_door", [False, True])
def test_a_ghost_that_saw_someone_in_the_doorway_finds_them_at_the_back(lab, shuts_door):
    world, player, ghost = lab.world, get_named_entity(lab, "p1"), the_ghost(lab.world)
    site = lab.contract.site
    for doorway, area, corners in list_closets(site):
        if site.find_room(area.point).name not in site.room_samplers:
            continue
        door = get_named_entity(lab, doorway.name)
        outward = -1 if doorway.is_on_positive_side(area.x, area.y) else 1
        move_door(world, door, 1.0)
        world.get(player, Position).move_to(doorway.get_side_point(0.1 * outward))
        teleport(world, ghost, doorway.get_side_point(1.4 * outward))
        world.flush_events()
        start_hunt(world, ghost, grace=0)
        lab.run_ticks()
        assert world.get(ghost, Hunting).prey == player
        farthest_corner = max(corners, key=lambda corner: math.dist(corner, doorway.center))
        world.get(player, Position).move_to(farthest_corner)
        move_door(world, door, 0.0 if shuts_door else 1.0)
        lab.run("wait 4")
        assert not lab["p1.alive"], doorway.name
        revive_investigator(world, player)


@pytest.mark.parametrize("seconds", [0.4, 1])
def test_shutting_the_door_in_its_sight_does_not_help(start, seconds):
    script = "door closet_door open\ntp ghost 15 3.5\ntp p1 19.5 3.5\nghost hunt\n"
    lab = start(f"{script}hold p1 right {seconds}\ndoor closet_door shut\nwait 8", grace=0)
    assert not lab["p1.alive"]


def test_the_ghost_can_walk_into_every_hiding_area_that_it_searches(lab):
    site = lab.contract.site
    for area in site.get_shapes("hiding"):
        if site.find_room(area.point).name in site.room_samplers:
            _triangle, goal = site.mesh.find_nearest_location(find_entered_closet(site, area.point))
            assert site.floors[area.floor].find_hiding_area(goal.x, goal.y), area.name
