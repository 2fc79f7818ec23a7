"""The exact overlay and triangulation, against GEOS and against their defining properties."""

import random
from fractions import Fraction

import numpy as np
import pytest
import shapely

from game.engine.errors import BadInput
from game.engine.geometry import compute_box_corners
from game.site import overlay
from game.site.overlay import build_region, subtract_regions
from game.site.triangulation import triangulate_region


def generate_rectangles(rng, count, extent):
    """Return `count` random rectangles.

    A small `extent` gives coincident and collinear vertices.
    """
    return [
        compute_box_corners(
            (rng.uniform(0, extent), rng.uniform(0, extent)),
            (rng.uniform(0.15, 0.5) * extent, rng.uniform(0.15, 0.5) * extent),
            rng.choice([0, 45, rng.uniform(0, 360)]),
        )
        for _index in range(count)
    ]


def compute_union(outlines):
    """Return the union of `outlines`, as GEOS computes it."""
    return shapely.union_all([shapely.Polygon(outline) for outline in outlines])


def is_in_circumcircle(corners, point):
    """Return whether `point` is strictly inside the circle through `corners`, computed exactly."""
    (ax, ay), (bx, by), (cx, cy) = ((x - corners[0][0], y - corners[0][1]) for x, y in corners)
    divisor = 2 * (bx * cy - by * cx)
    x = Fraction(cy * (bx**2 + by**2) - by * (cx**2 + cy**2), divisor)
    y = Fraction(bx * (cx**2 + cy**2) - cx * (bx**2 + by**2), divisor)
    px, py = point[0] - corners[0][0], point[1] - corners[0][1]
    return (px - x) ** 2 + (py - y) ** 2 < (ax - x) ** 2 + (ay - y) ** 2


@pytest.mark.parametrize("extent", [0.02, 0.1, 10, 1000])
def test_a_difference_is_triangulated_exactly_whatever_the_edge_order(extent):
    rng = random.Random(extent)
    for _case in range(12):
        included, excluded = (generate_rectangles(rng, count, extent) for count in (8, 5))
        regions = build_region(included), build_region(excluded)
        boundary = subtract_regions(*regions)
        triangulation = triangulate_region(boundary, 0)
        assert type(triangulation).model_validate(triangulation.model_dump()) == triangulation

        apexes = {}
        for a, b, c in triangulation.iterate_grid_triangles():
            apexes |= {(a, b): c, (b, c): a, (c, a): b}
        assert len(apexes) == len(triangulation.indices)
        unshared_edges = [[*a, *b] for a, b in apexes if (b, a) not in apexes]
        assert sorted(unshared_edges) == sorted(boundary.tolist())
        for (a, b), c in apexes.items():
            assert (b, a) not in apexes or not is_in_circumcircle((a, b, c), apexes[b, a])

        # Rounding an input vertex and snapping an edge each move it by at most 0.71 mm.
        outlines = [shapely.LinearRing(outline) for outline in (*included, *excluded)]
        tolerance = shapely.union_all(shapely.buffer(outlines, 0.0016, quad_segs=2))
        expected = compute_union(included).difference(compute_union(excluded))
        error = compute_union(triangulation.iterate_triangles()).symmetric_difference(expected)
        assert error.difference(tolerance).area == 0

        shuffled = [np.random.default_rng(0).permutation(region) for region in regions]
        assert triangulate_region(subtract_regions(*shuffled)[::-1], 0) == triangulation


def test_adjacent_squares_merge_into_one_rectangle():
    squares = build_region(compute_box_corners((x + 0.5, 0.5), (1, 1), 0) for x in range(3))
    assert sorted(subtract_regions(squares, build_region([])).tolist()) == [
        [0, 0, 3000, 0],
        [0, 1000, 0, 0],
        [3000, 0, 3000, 1000],
        [3000, 1000, 0, 1000],
    ]


@pytest.mark.parametrize("included_count", [0, 1])
def test_an_empty_difference_has_no_triangles(included_count):
    square = [compute_box_corners((0, 0), (1, 1), 0)] * included_count
    boundary = subtract_regions(build_region(square), build_region(square))
    assert triangulate_region(boundary, 0).indices == ()


def test_more_crossings_than_the_limit_are_refused(monkeypatch):
    monkeypatch.setattr(overlay, "MAX_CROSSINGS", 7)
    # Eight crossings.
    squares = [compute_box_corners((0, 0), (1, 1), degrees) for degrees in (0, 45)]
    with pytest.raises(BadInput, match="too many walls and solid objects overlap"):
        subtract_regions(build_region(squares), build_region([]))
