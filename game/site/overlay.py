"""Boolean operations on polygons, by snap rounding with exact integer arithmetic.

A region is an array of directed edges, one row (ax, ay, bx, by) each, in millimetres. They run
clockwise round its area.
"""

from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from game.engine.errors import BadInput
from game.engine.geometry import Vec
from game.engine.text import _
from game.site.box_pairs import BoxIndex, PairBatches
from game.site.derived_geometry import MAX_COORDINATE, MILLIMETRES_PER_METRE
from game.site.index_ranges import IntegerArray
from game.site.sweep import SweepOrder, compute_vertex_keys, find_distinct_points, orient_edges

MAX_CROSSINGS = 1_000_000
_MAX_CANDIDATE_PAIRS = 50 * MAX_CROSSINGS
_EXCLUDED_WEIGHT = 1 << 32  # one integer holds the winding numbers of both operands


def build_region(outlines: Iterable[Sequence[Vec]]) -> IntegerArray:
    """Round clockwise `outlines`, given in metres, to a region. They may overlap."""
    outlines = list(outlines)
    coordinates = np.fromiter(chain.from_iterable(chain.from_iterable(outlines)), dtype=np.float64)
    points = np.rint(coordinates.reshape(-1, 2) * MILLIMETRES_PER_METRE)
    points = points.clip(-MAX_COORDINATE, MAX_COORDINATE).astype(np.int64)
    lengths = np.fromiter(map(len, outlines), dtype=np.int64)
    successors = np.arange(1, len(points) + 1)
    successors[np.cumsum(lengths) - 1] -= lengths
    return np.hstack([points, points[successors]])


def subtract_regions(included: IntegerArray, excluded: IntegerArray) -> IntegerArray:
    """Return the boundary of the area in `included` and not in `excluded`.

    Its edges meet only at their endpoints, and it has no vertex in the middle of a straight run.
    """
    weights = np.repeat(np.array([1, _EXCLUDED_WEIGHT]), [len(included), len(excluded)])
    edges, weights = _merge_duplicates(np.vstack([included, excluded]), weights)
    if not len(edges):
        return edges
    fragments, source_rows = _snap_round(edges)
    edges, weights = _merge_duplicates(fragments, weights[source_rows])
    return _merge_collinear(_select_boundary(edges, weights))


def _merge_duplicates(
    edges: IntegerArray, weights: IntegerArray
) -> tuple[IntegerArray, IntegerArray]:
    """Orient and sort `edges`, sum the weights of equal ones, and drop those without effect."""
    edges, signs = orient_edges(edges)
    start_keys, end_keys = compute_vertex_keys(edges[:, :2]), compute_vertex_keys(edges[:, 2:])
    order = np.lexsort((end_keys, start_keys))
    start_keys, end_keys = start_keys[order], end_keys[order]
    is_first = np.ones(len(order), dtype=np.bool_)  # of a run of equal edges
    is_first[1:] = (start_keys[1:] != start_keys[:-1]) | (end_keys[1:] != end_keys[:-1])
    weights = np.add.reduceat((weights * signs)[order], np.flatnonzero(is_first))
    is_kept = (weights != 0) & (start_keys != end_keys)[is_first]
    return edges[order[is_first][is_kept]], weights[is_kept]


def _snap_round(edges: IntegerArray) -> tuple[IntegerArray, IntegerArray]:
    """Route each edge through the center of every hot pixel that it meets.

    A hot pixel is the half-open unit square round an endpoint or a crossing. Returns the
    fragments, which do not cross, and the row in `edges` of each.
    """
    boxes = BoxIndex(edges)
    pixels = find_distinct_points(np.vstack([edges.reshape(-1, 2), _find_crossings(edges, boxes)]))[
        0
    ]
    lines = _build_line_columns(edges)
    batches = []
    for pixel_rows, edge_rows in _limit_pairs(boxes.iterate_point_pairs(pixels)):
        ax, ay, dx, dy = lines.take(edge_rows, axis=1)
        x, y = pixels[pixel_rows, 0] - ax, pixels[pixel_rows, 1] - ay
        offset = 2 * (dx * y - dy * x)
        # The only corner that belongs to a pixel is its top left one.
        is_hit = (x >= 0) & (x <= dx) & ((abs(offset) < dx + abs(dy)) | (offset == dx - dy))
        batches.append(np.array([pixel_rows, dx * x + dy * y, edge_rows]).compress(is_hit, axis=1))
    pixel_rows, progress, edge_rows = np.hstack(batches)
    order = np.lexsort((progress, edge_rows))
    hits, edge_rows = pixels.take(pixel_rows[order], axis=0), edge_rows[order]
    is_same_edge = edge_rows[:-1] == edge_rows[1:]
    return np.hstack([hits[:-1], hits[1:]]).compress(is_same_edge, 0), edge_rows[1:][is_same_edge]


def _build_line_columns(edges: IntegerArray) -> IntegerArray:
    """Return an array of four rows: the ax, ay, bx - ax and by - ay of `edges`."""
    ax, ay, bx, by = edges.T
    return np.array([ax, ay, bx - ax, by - ay])


def _find_crossings(edges: IntegerArray, boxes: BoxIndex) -> IntegerArray:
    """Return the pixel of each point at which the interiors of two edges cross."""
    lines = _build_line_columns(edges)
    batches, crossing_count = [], 0
    for pair_rows in _limit_pairs(boxes.iterate_box_pairs()):
        (ax, ay, ux, uy), (cx, cy, vx, vy) = (lines.take(rows, axis=1) for rows in pair_rows)
        determinant = ux * vy - uy * vx
        sign, denominator = np.sign(determinant), abs(determinant)
        first = sign * ((cx - ax) * vy - (cy - ay) * vx)
        second = sign * ((cx - ax) * uy - (cy - ay) * ux)
        is_crossing = (np.minimum(first, second) > 0) & (np.maximum(first, second) < denominator)
        rows = np.flatnonzero(is_crossing)
        batches.append(np.array([array[rows] for array in (ax, ay, ux, uy, first, denominator)]))
        crossing_count += len(rows)
        if crossing_count > MAX_CROSSINGS:
            raise _build_overlap_error()
    x, y, dx, dy, n, d = np.hstack(batches)
    return np.column_stack([x + _round_product(dx, n, d), y + _round_product(dy, n, d)])


def _round_product(
    factors: IntegerArray, numerators: IntegerArray, denominators: IntegerArray
) -> IntegerArray:
    """Return `factors * numerators / denominators` rounded half up, exactly.

    The products can exceed int64. A floating-point estimate is off by at most one, so its
    remainder is small, and wrapping arithmetic computes that remainder exactly.
    """
    estimates = np.rint(factors * (numerators / denominators)).astype(np.int64)
    remainders = factors * numerators - estimates * denominators
    rounded: IntegerArray = estimates + (2 * remainders + denominators) // (2 * denominators)
    return rounded


def _limit_pairs(batches: PairBatches) -> PairBatches:
    """Yield `batches`, and raise `BadInput` once they exceed `_MAX_CANDIDATE_PAIRS` in total."""
    pair_count = 0
    for batch in batches:
        pair_count += len(batch[0])
        if pair_count > _MAX_CANDIDATE_PAIRS:
            raise _build_overlap_error()
        yield batch


def _build_overlap_error() -> BadInput:
    """Return the error for a floor that exceeds the limit on crossings or on candidate pairs."""
    return BadInput(_("too many walls and solid objects overlap on one floor"))


def _select_boundary(edges: IntegerArray, weights: IntegerArray) -> IntegerArray:
    """Keep the edges that have the result on exactly one side, directed clockwise round it."""
    windings = SweepOrder(edges).compute_windings(weights)
    is_inside_above, is_inside_below = (
        (side > 0) & (side < _EXCLUDED_WEIGHT // 2) for side in (windings, windings + weights)
    )
    forward_edges = edges[is_inside_below & ~is_inside_above]
    return np.vstack([forward_edges, edges[is_inside_above & ~is_inside_below][:, [2, 3, 0, 1]]])


def _merge_collinear(edges: IntegerArray) -> IntegerArray:
    """Join consecutive collinear `edges`, except at a vertex where the boundary branches."""
    edges = edges[np.argsort(compute_vertex_keys(edges[:, :2]))]
    start_keys, end_keys = compute_vertex_keys(edges[:, :2]), compute_vertex_keys(edges[:, 2:])
    successors = np.searchsorted(start_keys, end_keys)
    has_branches = np.searchsorted(start_keys, end_keys, side="right") > successors + 1
    dx, dy = (edges[:, 2:] - edges[:, :2]).T
    is_continued = ~has_branches & (dx * dy[successors] == dy * dx[successors])
    last_rows = np.where(is_continued, successors, np.arange(len(edges)))
    while is_continued[last_rows].any():  # pointer jumping
        last_rows = last_rows[last_rows]
    return np.delete(np.hstack([edges[:, :2], edges[last_rows, 2:]]), successors[is_continued], 0)
