"""The geometry of doors, and the choice of each door's hinge and swing direction."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.engine.geometry import (
    Point,
    Segment,
    Vec,
    compute_direction,
    compute_heading,
    is_in_polygon,
    iterate_edges,
    segments_intersect,
)
from game.engine.grid import GridQueries
from game.site.outlines import compute_point_distance
from game.site.walls import WallGap, compute_segment_length

# The two ends of a wall or the corners of a rectangle, and their left, top, right and bottom.
type Obstacle = tuple[Sequence[Vec], Sequence[float]]


@dataclass(frozen=True, eq=False)
class Doorway:
    """The fixed geometry of one door. Angles are in degrees and lengths in metres.

    `exit` marks a door that leads off the site, and `closet` one that is near a hiding area.
    """

    name: str
    floor: int
    exit: bool
    closet: bool
    hinge: Vec
    width: float
    closed_angle: float
    swing: float  # 90 or -90 degrees
    barrier: Segment  # the segment that the closed door blocks, between the wall ends

    @property
    def center(self) -> Point:
        """The midpoint of `barrier`."""
        ax, ay, bx, by = self.barrier
        return Point((ax + bx) / 2, (ay + by) / 2, self.floor)

    def get_side_point(self, offset: float) -> Point:
        """Return the point `offset` metres from `center` along the normal.

        The sign picks the side.
        """
        dx, dy = compute_direction(self.closed_angle + 90)
        return Point(self.center.x + dx * offset, self.center.y + dy * offset, self.floor)

    def is_on_positive_side(self, x: float, y: float) -> bool:
        """Return whether (`x`, `y`) is on the side where `get_side_point` has positive offsets."""
        dx, dy = compute_direction(self.closed_angle + 90)
        return (x - self.hinge[0]) * dx + (y - self.hinge[1]) * dy > 0

    def get_leaf_segment(self, openness: float) -> Segment:
        """Return the door leaf at `openness`, from 0 (closed: `barrier`) to 1 (fully open)."""
        if openness == 0:
            return self.barrier
        return _compute_leaf_segment(
            self.hinge, self.closed_angle + self.swing * openness, self.width
        )


def build_doorway(
    gap: WallGap, obstacles: GridQueries[Obstacle], thickness: float, closet: bool
) -> Doorway:
    """Build the doorway in `gap`, with the best of its four hinge and swing combinations.

    The best one hits no obstacle and opens nearest to one. `thickness` is that of the wall.
    """
    start, end = gap.segment[:2], gap.segment[2:]
    width = compute_segment_length(gap.segment)
    gap_heading = compute_heading(end[0] - start[0], end[1] - start[1])
    search_radius = width + thickness  # the wall at the hinge is no farther from the open tip

    def compute_placement_cost(placement: tuple[Vec, float, float]) -> float:
        """Return the open tip's clearance in metres, plus 100 if the swing hits an obstacle."""
        hinge, angle, swing = placement
        half_open_leaf, open_leaf = (
            _compute_leaf_segment(hinge, angle + swing * openness, width) for openness in (0.5, 1.0)
        )
        half_open_tip, open_tip = half_open_leaf[2:], open_leaf[2:]
        x, y = open_tip
        is_obstructed = any(
            _intersects_obstacle(half_open_tip + open_tip, outline)
            for outline, _box in obstacles.query_bounds([half_open_tip, open_tip])
        )
        clearance = search_radius
        for outline, (left, top, right, bottom) in obstacles.query_bounds(
            [open_tip], search_radius
        ):
            if (
                left - clearance <= x <= right + clearance
                and top - clearance <= y <= bottom + clearance
            ):
                clearance = min(clearance, compute_point_distance(outline, x, y))
        return 100 * is_obstructed + round(clearance, 2)

    placements = [
        (*hinge_and_angle, swing)
        for hinge_and_angle in ((start, gap_heading), (end, gap_heading + 180))
        for swing in (90, -90)
    ]
    hinge, angle, swing = min(placements, key=compute_placement_cost)
    dx, dy = (axis * thickness / 2 for axis in compute_direction(gap_heading))
    barrier = (start[0] - dx, start[1] - dy, end[0] + dx, end[1] + dy)
    shape = gap.shape
    return Doorway(
        shape.name, shape.floor, shape.properties.exit, closet, hinge, width, angle, swing, barrier
    )


def _intersects_obstacle(segment: Segment, obstacle: Sequence[Vec]) -> bool:
    """Return whether `segment` starts inside the outline `obstacle` or crosses one of its edges."""
    return is_in_polygon(obstacle, *segment[:2]) or any(
        segments_intersect(segment, edge) for edge in iterate_edges(obstacle)
    )


def _compute_leaf_segment(hinge: Vec, angle: float, width: float) -> Segment:
    """Return the segment of length `width` that leaves `hinge` at the heading `angle`."""
    dx, dy = compute_direction(angle)
    return (*hinge, hinge[0] + dx * width, hinge[1] + dy * width)
