"""Properties specific to the farmhouse and the campsite."""

import numpy as np
import pytest
import shapely

from game.base import load_rules
from game.components.light import Bulb
from game.engine.geometry import Point
from game.site.catalog import ObjectDefinition
from game.site.site import Site, get_site
from game.site.tiled.reader import load_map
from game.testing import Lab
from tests.support import get_named_entity

RULES = load_rules()
OBJECT_DEFINITIONS = RULES.table(ObjectDefinition)
GHOST_REACH = 3  # metres; half the side of the cube in which the ghost interacts


def load_site(name) -> Site:
    """Return the site of the registered map `name`."""
    return get_site(load_map(RULES, name), RULES)


@pytest.mark.parametrize("name", ["farmhouse", "campsite"])
def test_props_and_a_fixture_are_in_reach_all_over_each_eligible_room(name):
    site, uncovered_positions = load_site(name), set()
    for room in site.favorite_candidates:
        space = site.rooms[room].main_space
        floor_geometry = site.floors[space.floor]
        props, fixtures = (
            [],
            [gap.shape.point[:2] for gap in floor_geometry.gaps if gap.shape.kind != "opening"],
        )
        for shape in floor_geometry.objects:
            if (
                interactions := OBJECT_DEFINITIONS[shape.kind].interactions
            ) and shape.kind != "breaker":
                (props if "throw" in interactions else fixtures).append(shape.point[:2])
        left, top, right, bottom = space.polygon.bounds
        grid = np.mgrid[left + 0.4 : right - 0.3 : 0.5, top + 0.4 : bottom - 0.3 : 0.5]
        for x, y in grid.reshape(2, -1).T[shapely.contains_xy(space.polygon, *grid).ravel()]:
            in_reach = [
                (np.abs(np.array(positions) - (x, y)).max(1) <= GHOST_REACH)
                for positions in (props, fixtures)
            ]
            if (in_reach[0].sum() < 3 or not in_reach[1].any()) and not floor_geometry.find_solid(
                x, y
            ):
                uncovered_positions.add((room, x, y))
    assert uncovered_positions == set()


def test_the_farmhouse_has_its_fixtures_and_a_hiding_place_on_each_of_three_floors():
    site = load_site("farmhouse")
    assert (
        {hiding_area.floor for hiding_area in site.get_shapes("hiding")}
        == set(site.floors)
        == {0, 1, 2}
    )
    for kind in ("rocking_chair", "clock", "piano", "teddy", "mannequin"):
        assert {site.find_room(shape.point) for shape in site.get_shapes(kind)} - {None}, kind


def test_from_the_dining_room_the_ghost_reaches_the_teddy_bear_upstairs():
    with Lab(map="farmhouse", ghost="spirit") as lab:
        lab.run('ghost freeze\ntp ghost "Dining Room"')
        assert "teddy" in lab["ghost.reach"]


def test_a_tent_may_be_the_favorite_and_a_path_may_not():
    site = load_site("campsite")
    tents = {name for name, room in site.rooms.items() if room.main_space.material == "canvas"}
    paths = {name for name in site.rooms if name.endswith(" Path")}
    assert len(tents) == len(paths) == 4
    assert tents <= set(site.favorite_candidates)
    assert paths <= set(site.room_samplers) - set(site.favorite_candidates)


def test_a_tent_wall_is_canvas_and_faces_its_room():
    site = load_site("campsite")
    south_wall = (4, 14.5, 6, 14.5)
    assert site.find_room(Point(5, 14, 0)).name == "Scout Tent"
    [(material, room_heading)] = site.materials.find_wall_materials(south_wall, 0)
    assert (material.wall, room_heading % 360) == ("site/wall_canvas", 270)


def test_the_campfire_glows_with_the_power_off():
    with Lab(map="campsite", breaker="off") as lab:
        assert lab.world.get(get_named_entity(lab, "campfire"), Bulb).glowing
