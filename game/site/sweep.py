"""A plane sweep over integer edges that meet only at their endpoints."""

from bisect import bisect_left
from collections.abc import Iterator

import numpy as np

from game.site.derived_geometry import MAX_COORDINATE
from game.site.index_ranges import IntegerArray, iterate_range_batches

# x, y, index of the vertex among the active edges, count of ending edges, count of starting edges
SweepEvent = tuple[int, int, int, int, int]


def compute_vertex_keys(points: IntegerArray) -> IntegerArray:
    """Return an integer for each row (x, y) of `points`, which orders them by x and then by y."""
    return points[:, 0] * (4 * MAX_COORDINATE) + points[:, 1]


def find_distinct_points(points: IntegerArray) -> tuple[IntegerArray, IntegerArray]:
    """Return the distinct rows (x, y) of `points` in order, and each row's index among them."""
    keys, indices = np.unique(compute_vertex_keys(points), return_inverse=True)
    distinct_points = np.empty((len(keys), 2), dtype=np.int64)
    distinct_points[indices] = points
    return distinct_points, indices


def orient_edges(edges: IntegerArray) -> tuple[IntegerArray, IntegerArray]:
    """Return the rows (ax, ay, bx, by) with the smaller endpoint first, and -1 for each swap."""
    ax, ay, bx, by = edges.T
    is_reversed = (bx < ax) | ((bx == ax) & (by < ay))
    oriented = np.where(is_reversed[:, None], edges[:, [2, 3, 0, 1]], edges)
    return oriented, np.where(is_reversed, -1, 1)


class SweepOrder:
    """The vertices of the oriented `edges`, ordered by x and then by y, and their edges.

    The edges that are active at a vertex cross the sweep line there. "Above" means a smaller y.
    """

    def __init__(self, edges: IntegerArray) -> None:
        self._vertices, indices = find_distinct_points(edges.reshape(-1, 2))
        self._starts, self._ends = indices[::2], indices[1::2]  # each edge's vertex indices
        deltas = edges[:, 2:] - edges[:, :2]
        self._lines = np.hstack([edges[:, :2], deltas])
        # Distinct slopes of edges within `MAX_COORDINATE` differ by far more than a rounding error.
        self._slopes = deltas[:, 1] / np.abs(deltas).sum(axis=1)
        self._rows = np.lexsort((self._slopes, self._starts))  # by start vertex, from the top down

    def iterate_events(self) -> Iterator[SweepEvent]:
        """Yield an event for each vertex.

        At each event the starting edges replace the ending ones among the active edges, which are
        ordered by y, from the event's index on.
        """
        lines = self._lines[self._rows].tolist()
        ending_counts, starting_counts = (
            np.bincount(indices, minlength=len(self._vertices))
            for indices in (self._ends, self._starts)
        )
        events = zip(
            *self._vertices.T.tolist(),
            ending_counts.tolist(),
            starting_counts.tolist(),
            strict=True,
        )
        active_lines: list[list[int]] = []
        started_count = 0

        def compute_side(line: list[int]) -> int:
            """Return a number that is negative if `line` is above the vertex, positive if below."""
            ax, ay, dx, dy = line
            side: int = dy * (x - ax) - dx * (y - ay)
            return side

        for x, y, ending_count, starting_count in events:
            index = bisect_left(active_lines, 0, key=compute_side)
            active_lines[index : index + ending_count] = lines[
                started_count : started_count + starting_count
            ]
            started_count += starting_count
            yield x, y, index, ending_count, starting_count

    def compute_windings(self, weights: IntegerArray) -> IntegerArray:
        """Return, for each edge, the sum of the `weights` of the active edges above it.

        The weights that end at each vertex must sum to those that start there. The sum above a
        vertex then equals that above its topmost ending edge, so few vertices need a ray.
        """
        vertex_count, sorted_weights = len(self._vertices), weights[self._rows]
        sorted_starts = self._starts[self._rows]
        preceding_sums = np.cumsum(sorted_weights) - sorted_weights
        sibling_sums = np.empty_like(weights)  # of the edges above with the same start vertex
        sibling_sums[self._rows] = (
            preceding_sums - preceding_sums[np.searchsorted(sorted_starts, sorted_starts)]
        )
        by_end = np.lexsort((-self._slopes, self._ends))
        top_rows = by_end[np.diff(self._ends[by_end], prepend=-1) != 0]
        # A forest of vertices. The last element is the parent of every root, and of itself.
        parents = np.full(vertex_count + 1, vertex_count)
        sums = np.zeros(vertex_count + 1, dtype=np.int64)
        parents[self._ends[top_rows]] = self._starts[top_rows]
        sums[self._ends[top_rows]] = sibling_sums[top_rows]
        roots = np.flatnonzero(parents[:-1] == vertex_count)
        sums[roots] = self._cast_rays(roots, weights)
        while parents.min() < vertex_count:  # pointer jumping
            sums, parents = sums + sums[parents], parents[parents]
        windings: IntegerArray = sums[self._starts] + sibling_sums
        return windings

    def _cast_rays(self, vertex_indices: IntegerArray, weights: IntegerArray) -> IntegerArray:
        """Sum the `weights` of the active edges above each of the sorted `vertex_indices`."""
        firsts = np.searchsorted(vertex_indices, self._starts, side="right")
        counts = np.searchsorted(vertex_indices, self._ends) - firsts
        sums = np.zeros(len(vertex_indices), dtype=np.int64)
        xs, ys = self._vertices[vertex_indices].T
        for rows, rays in iterate_range_batches(firsts, counts):
            ax, ay, dx, dy = self._lines[rows].T
            is_above = dy * (xs[rays] - ax) < dx * (ys[rays] - ay)
            np.add.at(sums, rays[is_above], weights[rows[is_above]])
        return sums
