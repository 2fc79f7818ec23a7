"""Paths on the ghost's navigation mesh."""

import pytest
from pytest import approx

from game.engine.geometry import Point
from game.site.pathfinding import compute_path_length, find_path
from tests.support import build_tmx_object, write_test_map


def test_a_path_is_straight_in_a_room_and_shortest_through_a_door(start):
    mesh = start().contract.site.mesh
    assert compute_path_length(find_path(mesh, Point(7, 3), Point(13, 11))) == approx(10)
    assert 6.4 < compute_path_length(find_path(mesh, Point(12, 7.5), Point(16, 7.5))) < 7.2


def test_a_path_longer_than_the_limit_is_not_returned(start):
    assert find_path(start().contract.site.mesh, Point(13, 7.5), Point(15, 7.5), max_length=3) == []


@pytest.mark.parametrize("goal", [Point(4, 16), Point(23.5, 11)], ids=["outside", "sealed room"])
def test_a_path_to_an_unreachable_goal_ends_in_a_reachable_room(start, tmp_path, goal):
    site = start(
        map=write_test_map(tmp_path, build_tmx_object("room", 22, 8, 3, 6, "Vault"))
    ).contract.site
    assert site.find_room(find_path(site.mesh, Point(8, 5), goal)[-1]).name in ("Hall", "Gallery")
