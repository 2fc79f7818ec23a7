"""The visibility polygon against a direct test of each line of sight."""

import random

import numpy as np

from game.engine.geometry import compute_segment_distance, iterate_edges, segments_intersect
from game.ui.render.shadows import ShadowGeometry


def test_a_point_is_visible_unless_a_wall_or_a_shut_door_is_in_between(start):
    site, rng = start("").contract.site, random.Random(1)
    floor = site.floors[0]
    geometry = ShadowGeometry(floor, site.config)
    barriers = [wall.segment for wall in floor.walls if wall.opaque]
    barriers += [doorway.barrier for doorway in floor.doorways]
    tall_solids = [solid for solid in floor.solids if solid.height >= site.config.blocks_sight_from]
    furniture_sides = [side for solid in tall_solids for side in iterate_edges(solid.outline)]
    results = []
    for _eye in range(20):
        x, y = rng.uniform(2, 20), rng.uniform(2, 14)
        polygon = geometry.compute_visibility_polygon(x, y, (x - 6, y - 6, x + 6, y + 6))
        points = [(x + rng.uniform(-6, 6), y + rng.uniform(-6, 6)) for _point in range(40)]
        for point in points:
            is_near_wall = any(compute_segment_distance(wall, *point) < 0.1 for wall in barriers)
            sight_line = x, y, *point
            if is_near_wall or any(
                segments_intersect(sight_line, side) for side in furniture_sides
            ):
                continue
            results.append(not any(segments_intersect(sight_line, wall) for wall in barriers))
            assert polygon.contains_point(*point) == results[-1], sight_line
        assert polygon.select_points(np.array([complex(*point) for point in points])).tolist() == [
            complex(*point) for point in points if polygon.contains_point(*point)
        ]
    assert min(results.count(True), results.count(False)) > 100


def test_a_point_on_a_wall_is_visible_from_both_sides(start):
    site = start("").contract.site
    geometry, doorway = ShadowGeometry(site.floors[0], site.config), site.doorways["gallery_door"]
    for offset in (-1, 1):
        x, y, _floor = doorway.get_side_point(offset)
        polygon = geometry.compute_visibility_polygon(x, y, (x - 3, y - 3, x + 3, y + 3))
        assert polygon.contains_point(*doorway.get_side_point(0)[:2])
        assert not polygon.contains_point(*doorway.get_side_point(-0.1 * offset)[:2])
