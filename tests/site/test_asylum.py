"""Properties of the asylum, the large map, beyond those that every shipped map has."""

import pytest
import shapely

from game.base import load_rules
from game.site.site import get_site
from game.site.tiled.reader import load_map
from game.site.walls import build_line_string


@pytest.fixture(scope="module")
def site():
    """Return the asylum's site."""
    rules = load_rules()
    return get_site(load_map(rules, "asylum"), rules)


def test_the_asylum_has_sixty_reachable_rooms_on_two_floors(site):
    assert len(site.room_samplers) >= 60
    assert {site.rooms[name].main_space.floor for name in site.room_samplers} == {0, 1}
    assert site.rooms["Courtyard"].outdoor
    assert {"Courtyard", "Chapel"} <= set(site.favorite_candidates)


def test_every_corridor_is_a_large_room(site):
    corridors = [
        room for name, room in site.rooms.items() if name.endswith(("Corridor", "Gallery"))
    ]
    assert corridors
    assert [room.name for room in corridors if not room.large] == []


def test_each_sealed_room_is_seen_from_a_room_that_can_be_reached(site):
    sealed_spaces = [
        room.main_space for name, room in site.rooms.items() if name not in site.room_samplers
    ]
    assert len(sealed_spaces) >= 3
    for space in sealed_spaces:
        floor_geometry = site.floors[space.floor]
        open_rooms = shapely.union_all(
            [
                other.polygon
                for other in floor_geometry.spaces
                if other.room.name in site.room_samplers
            ]
        )
        window_centers = [
            build_line_string(wall.segment).centroid
            for wall in floor_geometry.walls
            if not wall.opaque
        ]
        assert any(
            max(window_center.distance(space.polygon), window_center.distance(open_rooms)) < 0.01
            for window_center in window_centers
        ), space.room.name
