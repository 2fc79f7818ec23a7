"""Properties specific to the school and the prison. test_shipped_maps.py covers their paths."""

import math
from itertools import pairwise

from game.base import load_rules
from game.engine.geometry import Point
from game.site.pathfinding import find_path
from game.site.site import get_site
from game.site.tiled.reader import load_map
from game.systems.sight import in_sight
from game.testing import Lab


def test_the_school_has_a_large_gym_and_two_stairs_and_lockers_on_both_floors():
    rules = load_rules()
    site = get_site(load_map(rules, "school"), rules)
    assert site.rooms["Gym"].large
    assert sorted(stairs.floor for stairs in site.get_shapes("stairs")) == [0, 0, 1, 1]
    lockers = site.get_shapes("locker_open")
    assert {locker.floor for locker in lockers} == {0, 1}
    assert all(site.floors[locker.floor].find_hiding_area(locker.x, locker.y) for locker in lockers)


def test_the_prisons_main_corridor_is_reachable_but_never_the_favorite():
    with Lab(map="prison") as lab:
        site = lab.contract.site
        assert "Main Corridor" in site.room_samplers
        assert "Main Corridor" not in site.favorite_candidates


def test_the_bars_between_mess_hall_and_checkpoint_block_paths_but_not_sight():
    with Lab(map="prison") as lab:
        site = lab.contract.site
        start, goal = Point(25.5, 28.5, 0), Point(26.5, 28.5, 0)
        assert [site.find_room(position).name for position in (start, goal)] == [
            "Mess Hall",
            "Checkpoint",
        ]
        assert in_sight(lab.world, start, goal)
        path = find_path(site.mesh, start, goal)
        # The points are on either side of the middle of a 7 m wall that has no door.
        assert sum(math.dist(a[:2], b[:2]) for a, b in pairwise(path)) > 7
