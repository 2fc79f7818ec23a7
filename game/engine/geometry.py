"""Plane geometry on floats, in metres and degrees.

The x axis points right, the y axis points down, and angles run clockwise from the x axis.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

Vec = tuple[float, float]  # x, y
Segment = tuple[float, float, float, float]  # start x, start y, end x, end y


class Point(NamedTuple):
    """A position on the site: `x` and `y` in metres, and the `floor` number."""

    x: float
    y: float
    floor: int = 0


def compute_direction(degrees: float) -> Vec:
    """Return the unit vector for the heading `degrees`."""
    # Zero bypasses the cache, whose keys do not tell -0.0 from 0.0.
    return _compute_nonzero_direction(degrees) if degrees else (1.0, float(degrees))


@lru_cache(maxsize=1024)
def _compute_nonzero_direction(degrees: float) -> Vec:
    """Return the cosine and sine of `degrees`."""
    # Rounded, because the last bits of sine and cosine differ between machines.
    radians = math.radians(degrees)
    return round(math.cos(radians), 6), round(math.sin(radians), 6)


def compute_heading(dx: float, dy: float) -> float:
    """Return the heading of the vector (`dx`, `dy`), from 0 to 360 degrees, to three decimals."""
    return round(math.degrees(math.atan2(dy, dx)), 3) % 360


def compute_angle_difference(start: float, end: float) -> float:
    """Return the shortest rotation from heading `start` to heading `end`, from -180 to 180."""
    return (end - start + 180) % 360 - 180


def clamp(value: float, low: float, high: float) -> float:
    """Return `value` limited to the range from `low` to `high`."""
    return low if value < low else high if value > high else value


def lerp(start: float, end: float, fraction: float) -> float:
    """Interpolate linearly from `start` at `fraction` 0 to `end` at `fraction` 1."""
    return start + (end - start) * fraction


def rotate_vector(x: float, y: float, degrees: float) -> Vec:
    """Return the vector (`x`, `y`) rotated clockwise by `degrees`."""
    cos, sin = compute_direction(degrees)
    return x * cos - y * sin, x * sin + y * cos


def compute_box_corners(center: Vec, size: Vec, degrees: float) -> tuple[Vec, ...]:
    """Return the corners of a rectangle rotated by `degrees`, clockwise from its top left."""
    corners = ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5))
    cos, sin = compute_direction(degrees)
    offsets = [(u * size[0], v * size[1]) for u, v in corners]
    return tuple(
        [(center[0] + (x * cos - y * sin), center[1] + (x * sin + y * cos)) for x, y in offsets]
    )


def iterate_edges(outline: Sequence[Vec]) -> Iterator[Segment]:
    """Yield the edges of the closed `outline`, starting with the one into its first vertex."""
    if outline:
        ax, ay = outline[-1]
        for bx, by in outline:
            yield ax, ay, bx, by
            ax, ay = bx, by


def find_nearest_on_segment(segment: Segment, x: float, y: float) -> Vec:
    """Return the point of `segment` that is nearest to (`x`, `y`)."""
    ax, ay, bx, by = segment
    dx, dy = bx - ax, by - ay
    fraction = ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy or 1.0)
    if fraction <= 0:
        return ax, ay
    return (bx, by) if fraction >= 1 else (ax + dx * fraction, ay + dy * fraction)


def compute_segment_distance(segment: Segment, x: float, y: float) -> float:
    """Return the distance from (`x`, `y`) to the nearest point of `segment`."""
    return math.dist(find_nearest_on_segment(segment, x, y), (x, y))


def segments_intersect(first: Segment, second: Segment) -> bool:
    """Return whether two segments cross or touch. Parallel segments never count."""
    ax, ay, bx, by = first
    cx, cy, dx, dy = second
    ux, uy, vx, vy = bx - ax, by - ay, dx - cx, dy - cy
    determinant = ux * vy - uy * vx
    if not determinant:
        return False
    return (
        0 <= ((cx - ax) * vy - (cy - ay) * vx) / determinant <= 1
        and 0 <= ((cx - ax) * uy - (cy - ay) * ux) / determinant <= 1
    )


def is_in_polygon(outline: Sequence[Vec], x: float, y: float) -> bool:
    """Return whether (`x`, `y`) is inside `outline`, by the even-odd rule."""
    inside = False
    ax, ay = outline[-1]
    for bx, by in outline:
        if (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay):
            inside = not inside
        ax, ay = bx, by
    return inside
