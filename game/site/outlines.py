"""Measurements and constructions on simple polygons, in metres.

They use only floating-point operations whose results are the same on every platform.
"""

import math
from collections.abc import Sequence
from functools import cache

from game.engine.geometry import (
    Segment,
    Vec,
    compute_direction,
    compute_segment_distance,
    is_in_polygon,
    iterate_edges,
    segments_intersect,
)


def compute_signed_area(outline: Sequence[Vec]) -> float:
    """Return the area, which is positive for a clockwise `outline`."""
    x, y = outline[0]
    return (
        sum((ax - x) * (by - y) - (ay - y) * (bx - x) for ax, ay, bx, by in iterate_edges(outline))
        / 2
    )


def compute_centroid(outline: Sequence[Vec]) -> Vec:
    """Return the center of mass of an `outline` whose area is not zero."""
    x, y = outline[0]
    moment_x = moment_y = 0.0
    for ax, ay, bx, by in iterate_edges([(px - x, py - y) for px, py in outline]):
        cross_product = ax * by - ay * bx
        moment_x += (ax + bx) * cross_product
        moment_y += (ay + by) * cross_product
    divisor = 6 * compute_signed_area(outline)
    return x + moment_x / divisor, y + moment_y / divisor


def find_interior_point(outline: Sequence[Vec]) -> Vec:
    """Return the centroid if it is inside, else the middle of the widest span at mid-height."""
    if compute_signed_area(outline):
        x, y = (round(coordinate, 9) for coordinate in compute_centroid(outline))
        if is_in_polygon(outline, x, y) and all(
            compute_segment_distance(side, x, y) for side in iterate_edges(outline)
        ):
            return x, y
    ys = [y for _x, y in outline]
    middle_y = (min(ys) + max(ys)) / 2
    y = (max(y for y in ys if y <= middle_y) + min(y for y in ys if y > middle_y)) / 2
    xs = sorted(
        ax + (y - ay) * (bx - ax) / (by - ay)
        for ax, ay, bx, by in iterate_edges(outline)
        if (ay > y) != (by > y)
    )
    left, right = max(zip(xs[::2], xs[1::2], strict=True), key=lambda span: span[1] - span[0])
    return (left + right) / 2, y


def compute_point_distance(outline: Sequence[Vec], x: float, y: float) -> float:
    """Return the distance from (`x`, `y`) to the area of `outline`, which may be a segment."""
    if is_in_polygon(outline, x, y):
        return 0.0
    return min(compute_segment_distance(side, x, y) for side in iterate_edges(outline))


def compute_outline_distance(first: Sequence[Vec], second: Sequence[Vec]) -> float:
    """Return the distance between two areas, which is 0 if they intersect."""
    if any(
        segments_intersect(side, other)
        for side in iterate_edges(first)
        for other in iterate_edges(second)
    ):
        return 0.0
    return min(
        compute_point_distance(outline, x, y)
        for outline, corners in ((first, second), (second, first))
        for x, y in corners
    )


def is_in_convex(outline: Sequence[Vec], x: float, y: float) -> bool:
    """Return whether the point is in the clockwise convex `outline` or on its boundary."""
    ax, ay = outline[-1]
    for bx, by in outline:
        if (bx - ax) * (y - ay) < (by - ay) * (x - ax):
            return False
        ax, ay = bx, by
    return True


def clip_to_convex(subject: Sequence[Vec], clip: Sequence[Vec]) -> Sequence[Vec]:
    """Return the part of a convex polygon or a segment that is in the clockwise convex `clip`."""
    for ax, ay, bx, by in iterate_edges(clip):
        kept = []
        for px, py, qx, qy in iterate_edges(subject):
            start_side = (bx - ax) * (py - ay) - (by - ay) * (px - ax)
            end_side = (bx - ax) * (qy - ay) - (by - ay) * (qx - ax)
            if start_side * end_side < 0:
                fraction = start_side / (start_side - end_side)
                kept.append((px + (qx - px) * fraction, py + (qy - py) * fraction))
            if end_side >= 0:
                kept.append((qx, qy))
        subject = kept
        if not kept:
            break
    return subject


def offset_rectangle(corners: Sequence[Vec], radius: float, chord_count: int) -> list[Vec]:
    """Grow a rectangle by `radius`, with `chord_count` chords for each rounded corner.

    The result is clockwise. A `chord_count` of 0 keeps the corners square.
    """
    (ax, ay), (bx, by), (cx, cy), _last = corners
    if (bx - ax) * (cy - by) < (by - ay) * (cx - bx):
        corners = corners[::-1]
        (ax, ay), (bx, by), (cx, cy), _last = corners
    dx, dy = (bx - ax, by - ay) if (ax, ay) != (bx, by) else (cy - by, bx - cx)
    side_length = math.hypot(dx, dy)
    ux, uy = (dx / side_length * radius, dy / side_length * radius) if side_length else (radius, 0)
    outline = []
    for x, y in corners:
        for cos, sin in _get_corner_offsets(chord_count):
            outline.append((x - (ux * cos - uy * sin), y - (uy * cos + ux * sin)))
        ux, uy = -uy, ux
    return outline


def offset_segment(segment: Segment, radius: float, chord_count: int) -> list[Vec]:
    """Grow `segment` by `radius`, as `offset_rectangle` does."""
    start, end = segment[:2], segment[2:]
    return offset_rectangle((start, end, end, start), radius, chord_count)


@cache
def _get_corner_offsets(chord_count: int) -> list[Vec]:
    """Return the vertices of one corner for a radius of 1, with `chord_count` chords."""
    if not chord_count:
        return [(1, 1)]
    return [compute_direction(90 * index / chord_count) for index in range(chord_count + 1)]
