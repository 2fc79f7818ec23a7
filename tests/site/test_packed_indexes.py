"""The vectorized indexes and the incremental search, against brute force."""

import math
import random
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

from game.engine.geometry import compute_direction
from game.engine.grid import SpatialGrid
from game.site.box_pairs import BoxIndex
from game.site.derived_geometry import MAX_COORDINATE
from game.site.hierarchical_pathfinding import HierarchicalPathfinder
from game.site.overlay import _round_product
from game.site.packed_grid import PackedGrid, compute_boxes
from game.site.sweep import orient_edges


@pytest.mark.parametrize("item_count", [0, 200])
def test_a_packed_grid_answers_as_a_spatial_grid(item_count):
    rng = random.Random(1)

    def generate_point():
        return rng.randint(-40, 40) / 4, rng.uniform(-10, 10)

    outlines = [(generate_point(), generate_point()) for _index in range(item_count)]
    expected = SpatialGrid(0.5)
    for outline in outlines:
        expected.add(outline, outline)
    packed = PackedGrid(0.5, outlines, compute_boxes(np.array(outlines).reshape(-1, 2, 2)))
    for _query in range(200):
        point = generate_point()
        assert list(packed.query_point(*point)) == list(expected.query_point(*point))
        assert list(packed.query_bounds([point], 0.7)) == list(expected.query_bounds([point], 0.7))


@pytest.mark.parametrize("extent", [20, 3000, MAX_COORDINATE])
def test_each_pair_of_overlapping_boxes_is_proposed_once(extent):
    edges = orient_edges(np.random.default_rng(1).integers(-extent, extent, (120, 4)))[0]
    boxes = compute_boxes(edges.reshape(-1, 2, 2)).tolist()
    expected = {
        (i, j)
        for (i, a), (j, b) in combinations(enumerate(boxes), 2)
        if a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3]
    }
    pairs = np.sort(np.hstack(list(BoxIndex(edges).iterate_box_pairs())), axis=0).T.tolist()
    assert len(pairs) == len(set(map(tuple, pairs)))
    assert expected <= set(map(tuple, pairs))


def test_a_crossing_is_rounded_exactly_when_its_product_exceeds_int64():
    rng = random.Random(1)
    cases = []
    for _case in range(500):
        denominator = 2 * rng.randrange(1, 1 << 46)
        factor = rng.randrange(-2 * MAX_COORDINATE, 2 * MAX_COORDINATE) | 1
        numerator = rng.choice([rng.randrange(denominator), denominator // 2 + rng.randint(-1, 1)])
        cases.append((factor, numerator, denominator))
    expected = [math.floor(Fraction(f * n, d) + Fraction(1, 2)) for f, n, d in cases]
    assert _round_product(*np.array(cases).T).tolist() == expected


def test_the_cheapest_goal_does_not_depend_on_earlier_queries(start):
    site = start(map="school").contract.site
    goals = [site.get_room_center(site.rooms[name]) for name in site.room_samplers]
    incremental, exhaustive = HierarchicalPathfinder(site), HierarchicalPathfinder(site)
    rng = random.Random(1)
    bonuses = [rng.choice([0, 0, 10, 60]) for _goal in goals]
    for origin in goals:
        costs = [
            max(exhaustive.estimate_distance(origin, goal) - bonus, -20)
            for goal, bonus in zip(goals, bonuses, strict=True)
        ]
        cheapest = incremental.find_cheapest_goal(
            origin, goals, lambda index, distance: max(distance - bonuses[index], -20)
        )
        assert cheapest == costs.index(min(costs))
        goal = rng.choice(goals)
        assert incremental.find_next_leg(origin, goal) == exhaustive.find_next_leg(origin, goal)


def test_the_direction_cache_keeps_the_sign_of_zero():
    assert [repr(compute_direction(zero)[1]) for zero in (0.0, -0.0, 0)] == ["0.0", "-0.0", "0.0"]
