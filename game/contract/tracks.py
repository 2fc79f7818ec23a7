"""The recorded poses of one investigator or ghost, as arrays that can be queried by time."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from game.contract.recording import POSE_INTERVAL_TICKS, Pose
from game.engine.clock import TICKS_PER_SECOND
from game.engine.geometry import Point, clamp
from game.engine.interpolation import interpolate_pose
from game.site.plan import MAX_EXTENT_METRES, MapDefinition
from game.site.plan_validation import validate_total_area
from game.site.problems import ProblemList
from game.site.rooms import SpaceIndex, build_rooms

POSE_INTERVAL_SECONDS = POSE_INTERVAL_TICKS / TICKS_PER_SECOND
_MAX_STEP_METRES = 2.0  # a longer move between two poses is a teleport
_MAX_ABSOLUTE_FLOOR = 100

FloatArray = NDArray[np.float64]


class Track:
    """A sequence of `poses`, `POSE_INTERVAL_SECONDS` apart, whose first is at `start` seconds.

    The arrays have one row for each pose. Their values are clamped, since a recording may be
    edited.
    """

    def __init__(self, poses: Sequence[Pose], start: float) -> None:
        self.poses, self.start = poses, start
        xs, ys, floors, _degrees, sanities, states = zip(*poses, strict=True)
        self.xy: FloatArray = np.clip(
            np.array([xs, ys], float).T, -MAX_EXTENT_METRES, MAX_EXTENT_METRES
        )
        self.floors = np.clip(
            np.array(floors, object), -_MAX_ABSOLUTE_FLOOR, _MAX_ABSOLUTE_FLOOR
        ).astype(int)
        self.sanity: FloatArray = np.clip(np.nan_to_num(np.array(sanities, float)), 0, 100)
        self.hunting = np.array(states, object) == "hunting"
        step_lengths = np.hypot(*np.diff(self.xy, axis=0).T)
        # Whether each pose follows the previous one without a teleport or a change of floor.
        self.is_continuous = np.append(
            False, (step_lengths <= _MAX_STEP_METRES) & (np.diff(self.floors) == 0)
        )

    def get_pose_index(self, time: float) -> int:
        """Return the index of the last pose at or before `time` seconds, clamped to the track."""
        return int(
            clamp((time - self.start) / POSE_INTERVAL_SECONDS + 1e-6, 0, len(self.poses) - 1)
        )

    def get_pose(self, time: float) -> Pose:
        """Return the pose at `get_pose_index(time)`, without interpolation."""
        return self.poses[self.get_pose_index(time)]

    def interpolate(self, time: float) -> tuple[Point, float]:
        """Return the position and heading at `time` seconds. A teleport is not interpolated."""
        index = self.get_pose_index(time)
        start, end = map(self._get_sample, (index, min(index + 1, len(self.poses) - 1)))
        alpha = clamp((time - self.start) / POSE_INTERVAL_SECONDS - index, 0, 1)
        return interpolate_pose(start, end, alpha, _MAX_STEP_METRES) or start

    def _get_sample(self, index: int) -> tuple[Point, float]:
        """Return the position and heading of the pose at `index`, within the map's limits."""
        x, y = self.xy[index].tolist()
        return Point(x, y, int(self.floors[index])), self.poses[index].degrees

    def get_position(self, time: float) -> Point:
        """Return the interpolated position at `time` seconds."""
        return self.interpolate(time)[0]

    def build_polylines(
        self, floor: int, first_index: int = 0, last_index: int | None = None
    ) -> list[tuple[bool, FloatArray]]:
        """Return the (is hunting, polyline) pairs on `floor`, from `first_index` to `last_index`.

        Both indexes are inclusive. A polyline ends at a teleport, a change of floor, or the start
        or end of a hunt. Repeated points are dropped, and so is a polyline of one point.
        """
        pose_slice = slice(first_index, None if last_index is None else last_index + 1)
        xy, hunting, is_continuous = (
            self.xy[pose_slice],
            self.hunting[pose_slice],
            self.is_continuous[pose_slice],
        )
        starts = np.flatnonzero(np.append(True, ~is_continuous[1:] | (hunting[1:] != hunting[:-1])))
        polylines = []
        for start, end in zip(starts, [*starts[1:], len(xy)], strict=True):
            if self.floors[pose_slice][start] == floor:
                polyline = xy[start - 1 if start and is_continuous[start] else start : end]
                polyline = polyline[np.append(True, np.diff(polyline, axis=0).any(axis=1))]
                polylines += [(bool(hunting[start]), polyline)] * (len(polyline) > 1)
        return polylines

    def find_room_names(self, plan: MapDefinition, snap_distance: float) -> list[str]:
        """Return the name of the room that contains each pose, or "" outside the rooms."""
        validate_total_area(plan)
        shapes = [shape for shape in plan.shapes if shape.kind == "room"]
        rooms = build_rooms(shapes, snap_distance, ProblemList()).values()
        spaces = [*room.spaces for room in rooms]
        indexes = {
            floor: SpaceIndex(space for space in spaces if space.floor == floor)
            for floor in set(self.floors.tolist())
        }
        poses = zip(self.floors.tolist(), self.xy.tolist(), strict=True)
        pose_spaces = (indexes[floor].find_space(x, y) for floor, (x, y) in poses)
        return [space.room.name if space else "" for space in pose_spaces]
