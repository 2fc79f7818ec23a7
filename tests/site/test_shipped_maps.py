"""Requirements for every registered map. A new map is covered as soon as it is in maps/."""

import math
from itertools import pairwise

import pytest
import shapely
from pytest import approx

from game.base import load_rules
from game.components.investigator import InvestigatorConfig
from game.engine.geometry import Point, is_in_polygon, segments_intersect
from game.site.catalog import ObjectDefinition
from game.site.pathfinding import find_path
from game.site.problems import ProblemList
from game.site.site import Site, get_site
from game.site.site_checks import check_site
from game.site.tiled.reader import load_map
from game.systems.investigator.manual_interaction import list_reachable_targets
from game.testing import Lab
from tests.site.walking import InvestigatorWalker
from tests.support import get_named_entity

RULES = load_rules()
OBJECT_DEFINITIONS = RULES.table(ObjectDefinition)
ARM_REACH = RULES.figures[InvestigatorConfig].arm_reach


@pytest.fixture(scope="module", params=sorted(RULES.maps))
def lab(request):
    """Yield a lab on each registered map, with doors closed and the most hiding places."""
    with Lab(map=request.param, hiding="very_high", doors_open="none") as running_lab:
        yield running_lab


def test_the_site_check_reports_no_problems(lab):
    problems = ProblemList()
    check_site(lab.contract.site, ARM_REACH, problems)
    assert [problem.message for problem in problems] == []


def iterate_destinations(site: Site, walker):
    """Yield the position, kind and name of each room, switch and hiding area to walk to.

    Those in sealed rooms are scenery, and are left out.
    """
    for name in site.favorite_candidates:
        yield site.room_samplers[name].largest_triangle_center, "room", name
    for switch in site.get_shapes("switch"):
        if (
            site.find_room(switch.point) or site.wired_rooms[switch.name]
        ).name in site.room_samplers:
            yield (
                walker.reachable_area.find_stance(switch.point, ARM_REACH - 0.1) or switch.point,
                "switch",
                switch.name,
            )
    for hiding_area in site.get_shapes("hiding"):
        room = site.find_room(hiding_area.point)
        if room is None or room.name in site.room_samplers:
            reachable_part = walker.reachable_area.areas[hiding_area.floor].intersection(
                shapely.Polygon(hiding_area.outline)
            )
            x, y = (
                reachable_part.representative_point() or shapely.Point(hiding_area.x, hiding_area.y)
            ).coords[0]
            yield Point(x, y, hiding_area.floor), "hiding", hiding_area.name


def test_an_investigator_walks_from_the_truck_to_every_eligible_room_switch_and_hiding_place(lab):
    site, walker, failures = lab.contract.site, InvestigatorWalker(lab), []
    assert site.truck.contains_point(walker.position)
    outlines = {hiding_area.name: hiding_area.outline for hiding_area in site.get_shapes("hiding")}
    remaining = list(iterate_destinations(site, walker))
    while remaining:
        position = walker.position
        remaining.sort(
            key=lambda destination: (
                destination[0].floor != position.floor,
                math.dist(destination[0], position),
            )
        )
        goal, kind, name = remaining.pop(0)
        walker.walk_to(goal)
        if kind == "room":
            has_arrived = site.find_room(walker.position) is site.rooms[name]
        elif kind == "switch":
            has_arrived = get_named_entity(lab, name) in [
                target.entity for target in list_reachable_targets(lab.world, walker.investigator)
            ]
        else:
            has_arrived = walker.position.floor == goal.floor and is_in_polygon(
                outlines[name], *walker.position[:2]
            )
        if not has_arrived:
            failures.append(f"{kind} {name} at {goal}: stopped at {walker.position}")
    assert failures == []


def test_the_ghost_has_a_clear_path_between_all_reachable_rooms(lab):
    """A cycle through every room proves that any two are connected."""
    site = lab.contract.site
    room_points = [sampler.largest_triangle_center for sampler in site.room_samplers.values()]
    for start, goal in pairwise([*room_points, room_points[0]]):
        path = find_path(site.mesh, start, goal)
        assert path, f"no path from {start} to {goal}"
        assert (path[0], path[-1]) == (approx(start, abs=0.05), approx(goal, abs=0.05))
        for a, b in pairwise(path):
            floor_geometry, step = site.floors[a.floor], (*a[:2], *b[:2])
            if a.floor != b.floor:
                assert a[:2] == b[:2]
                assert floor_geometry.find_stairs(a.x, a.y)
            nearby_barriers = floor_geometry.barriers.query_bounds([a[:2], b[:2]])
            assert not any(
                segments_intersect(step, barrier.segment)
                for barrier in nearby_barriers
                if not barrier.door
            )


def test_every_eligible_room_has_a_prop_or_fixture_besides_its_switch(lab):
    site = lab.contract.site
    rooms_with_objects = {
        room.name
        for floor_geometry in site.floors.values()
        for shape in floor_geometry.objects
        if OBJECT_DEFINITIONS[shape.kind].interactions and shape.kind not in ("switch", "breaker")
        if (room := site.find_room(shape.point))
    }
    assert set(site.favorite_candidates) - rooms_with_objects == set()


def test_the_house_has_a_cellar_a_garage_with_a_car_and_bedrooms_with_closets():
    site = get_site(load_map(RULES, "house"), RULES)
    assert len(site.rooms) >= 10
    assert set(site.room_samplers) == set(site.rooms)
    assert site.rooms["Cellar"].main_space.floor == -1
    assert [site.find_room(car.point).name for car in site.get_shapes("car")] == ["Garage"]
    closets = {site.find_room(hiding_area.point).name for hiding_area in site.get_shapes("hiding")}
    assert {"Main Bedroom", "Nursery"} <= closets
    # No door stands between the three open-plan rooms.
    room_centers = [
        site.get_room_center(site.rooms[name]) for name in ("Kitchen", "Dining Room", "Living Room")
    ]
    for start, goal in pairwise(room_centers):
        for a, b in pairwise(find_path(site.mesh, start, goal)):
            assert not any(
                segments_intersect((*a[:2], *b[:2]), doorway.barrier)
                for doorway in site.floors[0].doorways
            )


def test_each_map_has_its_size():
    sizes = {name: load_map(RULES, name).size for name in RULES.maps}
    small, medium = ("house", "farmhouse"), ("campsite", "school", "prison")
    assert sizes == dict.fromkeys(small, "small") | dict.fromkeys(medium, "medium") | {
        "asylum": "large"
    }


def test_every_fixture_type_is_on_some_map():
    placed_kinds = {shape.kind for name in RULES.maps for shape in load_map(RULES, name).shapes}
    fixtures = {
        key
        for key, definition in OBJECT_DEFINITIONS.items()
        if definition.is_entity and "throw" not in definition.interactions
    }
    assert fixtures - placed_kinds == set()
    available_interactions = {
        name
        for key in placed_kinds & set(OBJECT_DEFINITIONS)
        for name in OBJECT_DEFINITIONS[key].interactions
    }
    assert available_interactions == {
        name for definition in OBJECT_DEFINITIONS.values() for name in definition.interactions
    }
