import pytest

from game.engine.geometry import Point
from game.engine.interpolation import interpolate_pose

START = Point(1, 1), 350.0


def test_heading_turns_the_shorter_way():
    assert interpolate_pose(START, (Point(2, 1), 10.0), 0.25, 1.0) == (Point(1.25, 1), 355.0)


@pytest.mark.parametrize("end_point", [Point(2.01, 1), Point(1, 1, 1)])
def test_teleport_or_floor_change_is_not_interpolated(end_point):
    assert interpolate_pose(START, (end_point, 350.0), 0.5, 1.0) is None
