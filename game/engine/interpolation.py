"""Interpolation of a body's pose between two samples, for drawing and for playing tracks."""

import math

from game.engine.geometry import Point, compute_angle_difference, lerp

type Pose = tuple[Point, float]  # position, and heading in degrees


def is_continuous(start: Point, end: Point, max_distance: float) -> bool:
    """Return whether a move stays on one floor and within `max_distance`, unlike a teleport."""
    return start.floor == end.floor and math.dist(start[:2], end[:2]) <= max_distance


def interpolate_pose(start: Pose, end: Pose, alpha: float, max_distance: float) -> Pose | None:
    """Return the pose at the fraction `alpha` from `start` to `end`, or None for a teleport."""
    (start_point, start_degrees), (end_point, end_degrees) = start, end
    if not is_continuous(start_point, end_point, max_distance):
        return None
    x, y = lerp(start_point.x, end_point.x, alpha), lerp(start_point.y, end_point.y, alpha)
    degrees = start_degrees + compute_angle_difference(start_degrees, end_degrees) * alpha
    return Point(x, y, start_point.floor), degrees
