"""Builds walls by merging the rooms' outlines and cutting out doors, windows and openings."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import shapely

from game.engine.geometry import Segment, Vec, compute_direction, iterate_edges
from game.engine.grid import SpatialGrid
from game.engine.text import _
from game.site.outlines import clip_to_convex
from game.site.plan import Shape
from game.site.problems import ProblemList
from game.site.rooms import Space

WALL_CUTTER_KINDS = ("door", "window", "bars", "opening")
_MIN_LENGTH_METRES = 0.01
_UNITS_PER_METRE = 10_000  # the corners of rooms have four decimals
_MIN_PARALLEL_COSINE = 0.97  # cosine of the widest angle between a cutter and a wall that it cuts


class Wall(NamedTuple):
    """A straight piece of wall, given by its center line."""

    segment: Segment
    kind: str  # wall, fence, window, bars or truck

    @property
    def opaque(self) -> bool:
        """Whether the wall blocks sight."""
        return self.kind in ("wall", "truck")


@dataclass(frozen=True)
class WallGap:
    """The `segment` of a wall's center line that a door, window, bars or opening occupies."""

    shape: Shape
    segment: Segment


def build_walls(
    spaces: list[Space], cutters: list[Shape], thickness: float, problems: ProblemList
) -> tuple[list[Wall], list[WallGap]]:
    """Return the walls of `spaces` after `cutters` are cut out, and the gap of each cutter.

    The gaps of windows and bars are filled with transparent walls. A cutter that lies along no wall
    is added to `problems`.
    """
    uncut_walls = _merge_outlines(spaces)
    wall_indices: SpatialGrid[int] = SpatialGrid(4)
    for index, wall in enumerate(uncut_walls):
        wall_indices.add(index, (wall.segment[:2], wall.segment[2:]))
    cuts: dict[int, list[tuple[float, float]]] = {}
    gaps: list[WallGap] = []
    for cutter in cutters:
        area = cutter.outline
        endpoints = []
        for index in sorted(set(wall_indices.query_bounds(area))):
            segment = uncut_walls[index].segment
            if _is_parallel(cutter, segment) and (span := _find_covered_span(segment, area)):
                # A wall's end is round, so the cut is widened to keep the doorway's full width.
                margin = thickness / 2 if cutter.kind == "door" else 0.0
                cuts.setdefault(index, []).append((span[0] - margin, span[1] + margin))
                piece = _slice_segment(segment, *span)
                endpoints += [piece[:2], piece[2:]]
        if endpoints:
            gaps.append(WallGap(cutter, (*min(endpoints), *max(endpoints))))
        else:
            problems.add_problem(cutter, _("it lies along no wall"))
    walls = [
        Wall(piece, wall.kind)
        for index, wall in enumerate(uncut_walls)
        for piece in _subtract_cuts(wall.segment, cuts.get(index, []))
    ]
    walls += [
        Wall(gap.segment, gap.shape.kind) for gap in gaps if gap.shape.kind in ("window", "bars")
    ]
    return walls, gaps


def build_line_string(segment: Segment) -> shapely.LineString:
    """Return `segment` as a Shapely geometry."""
    return shapely.LineString([segment[:2], segment[2:]])


def compute_segment_length(segment: Segment) -> float:
    """Return the length of `segment`."""
    return math.dist(segment[:2], segment[2:])


def _merge_outlines(spaces: list[Space]) -> list[Wall]:
    """Merge the collinear sides of `spaces`. An indoor room's wall replaces a fence."""
    # By line: each endpoint, and how it changes the counts of indoor and outdoor sides.
    endpoints_by_line: dict[tuple[int, ...], list[tuple[Vec, int, int]]] = defaultdict(list)
    for space in spaces:
        counts = (0, 1) if space.room.outdoor else (1, 0)
        for side in iterate_edges(space.outline):
            start, end = sorted((side[:2], side[2:]))
            ax, ay, bx, by = (round(value * _UNITS_PER_METRE) for value in (*start, *end))
            divisor = math.gcd(bx - ax, by - ay)
            dx, dy = (bx - ax) // divisor, (by - ay) // divisor
            endpoints = endpoints_by_line[dx, dy, dx * ay - dy * ax]
            endpoints += (start, *counts), (end, -counts[0], -counts[1])
    pieces: dict[str, list[Segment]] = {"wall": [], "fence": []}
    for endpoints in endpoints_by_line.values():
        indoor_count = outdoor_count = 0
        for (start, indoor_change, outdoor_change), (end, *_changes) in pairwise(sorted(endpoints)):
            indoor_count += indoor_change
            outdoor_count += outdoor_change
            if start != end and (indoor_count or outdoor_count):
                pieces["wall" if indoor_count else "fence"].append((*start, *end))
    return [Wall(run, kind) for kind, segments in pieces.items() for run in _join_runs(segments)]


def _join_runs(pieces: Iterable[Segment]) -> list[Segment]:
    """Join `pieces`, each with its smaller endpoint first, into the longest straight runs."""
    displaced_runs = []
    runs: dict[tuple[float, ...], Segment] = {}  # by far end and direction
    for ax, ay, bx, by in sorted(pieces):
        piece_length = math.hypot(bx - ax, by - ay)
        unit_vector = (round((bx - ax) / piece_length, 4), round((by - ay) / piece_length, 4))
        run = runs.pop((ax, ay, *unit_vector), (ax, ay, bx, by))
        if displaced := runs.get((bx, by, *unit_vector)):  # almost collinear, with the same far end
            displaced_runs.append(displaced)
        runs[bx, by, *unit_vector] = (run[0], run[1], bx, by)
    return sorted([*runs.values(), *displaced_runs])


def _is_parallel(cutter: Shape, segment: Segment) -> bool:
    """Return whether the longer side of `cutter` is parallel to `segment`. A square always is."""
    width, height = cutter.size
    if abs(width - height) < _MIN_LENGTH_METRES:
        return True
    dx, dy = compute_direction(cutter.angle + (0 if width > height else 90))
    dot_product = dx * (segment[2] - segment[0]) + dy * (segment[3] - segment[1])
    return abs(dot_product) >= _MIN_PARALLEL_COSINE * compute_segment_length(segment)


def _find_covered_span(segment: Segment, area: tuple[Vec, ...]) -> tuple[float, float] | None:
    """Return the span of `segment` inside the convex `area`, as distances from its start.

    Returns None unless the span is longer than `_MIN_LENGTH_METRES`.
    """
    points = clip_to_convex((segment[:2], segment[2:]), area)
    distances = [math.dist(segment[:2], point) for point in points]
    return (
        (min(distances), max(distances))
        if distances and max(distances) - min(distances) > _MIN_LENGTH_METRES
        else None
    )


def _slice_segment(segment: Segment, start: float, end: float) -> Segment:
    """Return the part of `segment` from `start` to `end` metres along it, to four decimals."""
    ax, ay, bx, by = segment
    dx, dy = (
        (bx - ax) / compute_segment_length(segment),
        (by - ay) / compute_segment_length(segment),
    )
    x1, y1, x2, y2 = ax + dx * start, ay + dy * start, ax + dx * end, ay + dy * end
    return round(x1, 4), round(y1, 4), round(x2, 4), round(y2, 4)


def _subtract_cuts(segment: Segment, cuts: list[tuple[float, float]]) -> Iterator[Segment]:
    """Yield the parts of `segment` outside `cuts`, which are spans in metres from its start."""
    cut_end = 0.0
    for start, end in [*sorted(cuts), (compute_segment_length(segment), math.inf)]:
        if start - cut_end > _MIN_LENGTH_METRES:
            yield _slice_segment(segment, cut_end, start)
        cut_end = max(cut_end, end)


def build_boundary_segments(bounds: tuple[float, float, float, float]) -> list[Segment]:
    """Return the four edges of the rectangle `bounds`: (left, top, right, bottom)."""
    left, top, right, bottom = bounds
    return list(iterate_edges([(left, top), (right, top), (right, bottom), (left, bottom)]))
