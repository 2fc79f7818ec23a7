"""The grid query for the cells along a segment."""

import random

import shapely

from game.engine.grid import SpatialGrid


def test_a_segment_query_yields_exactly_the_touched_cells():
    grid, rng = SpatialGrid(2), random.Random(1)
    cells = [(x, y) for x in range(-10, 10, 2) for y in range(-10, 10, 2)]
    for x, y in cells:
        grid.add((x, y), [(x + 1, y + 1)])
    boxes = [shapely.box(x, y, x + 2, y + 2) for x, y in cells]
    for _attempt in range(1000):
        # Whole coordinates give vertical segments, and segments through edges and corners.
        segment = tuple(rng.randint(-7, 7) for _coordinate in range(4))
        shape = shapely.MultiPoint([segment[:2], segment[2:]]).convex_hull
        is_touched = shapely.intersects(shape, boxes)
        expected = [cell for cell, touched in zip(cells, is_touched, strict=True) if touched]
        assert list(grid.query_segment(segment)) == expected
