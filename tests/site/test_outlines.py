"""Distances, interior points and offsets of simple polygons."""

import pytest

from game.engine.geometry import compute_box_corners
from game.site.outlines import (
    compute_outline_distance,
    compute_signed_area,
    find_interior_point,
    offset_rectangle,
)

SQUARE = compute_box_corners((1, 1), (2, 2), 0)


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        (compute_box_corners((6, 7), (2, 2), 0), 5),
        (compute_box_corners((3, 1), (2, 2), 0), 0),
        (compute_box_corners((1, 1), (1, 1), 30), 0),
        (compute_box_corners((1, 1), (9, 0.1), 0), 0),
    ],
    ids=["apart", "adjacent", "nested", "crossing"],
)
def test_the_distance_between_outlines_is_symmetric(other, expected):
    assert compute_outline_distance(SQUARE, other) == expected
    assert compute_outline_distance(other, SQUARE) == expected


def test_the_interior_point_is_the_centroid_unless_that_is_outside():
    assert find_interior_point(((0, 0), (3, 0), (0, 6))) == (1, 2)
    u_shape = ((0, 0), (1, 0), (1, 8), (7, 8), (7, 0), (9, 0), (9, 9), (0, 9))
    assert find_interior_point(u_shape) == (8, 4)


@pytest.mark.parametrize("corners", [SQUARE, SQUARE[::-1]], ids=["clockwise", "counterclockwise"])
@pytest.mark.parametrize(("chord_count", "expected_area"), [(0, 16), (1, 14), (2, 12 + 8**0.5)])
def test_an_offset_rectangle_is_clockwise_with_the_expected_area(
    corners, chord_count, expected_area
):
    outline = offset_rectangle(corners, 1, chord_count)
    assert compute_signed_area(outline) == pytest.approx(expected_area)
