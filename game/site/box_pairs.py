"""The broad phase of the overlay: pairs of integer boxes, or of boxes and points, that overlap.

The plane is cut into vertical strips. Within a strip, the candidates are a range in order of y.
"""

from collections.abc import Iterator

import numpy as np

from game.site.index_ranges import IntegerArray, expand_ranges, iterate_range_batches
from game.site.sweep import compute_vertex_keys

_MIN_STRIP_WIDTH = 256  # millimetres

type PairBatches = Iterator[tuple[IntegerArray, IntegerArray]]


class BoxIndex:
    """The bounding boxes of oriented `edges`. A batch of pairs may include some that miss in x."""

    def __init__(self, edges: IntegerArray) -> None:
        lefts, rights = edges[:, 0], edges[:, 2]
        tops, bottoms = np.minimum(edges[:, 1], edges[:, 3]), np.maximum(edges[:, 1], edges[:, 3])
        # A box then has at most three entries on average.
        self._strip_width = max(_MIN_STRIP_WIDTH, int((rights - lefts).sum()) // len(edges))
        first_strips = lefts // self._strip_width
        rows, strips = expand_ranges(first_strips, rights // self._strip_width - first_strips + 1)
        top_keys = compute_vertex_keys(np.column_stack([strips, tops[rows]]))
        order = np.argsort(top_keys)
        self._rows, self._top_keys = rows[order], top_keys[order]
        self._bottom_keys = self._top_keys + (bottoms - tops)[self._rows]
        self._is_first_strip = strips[order] == first_strips[self._rows]

    def iterate_box_pairs(self) -> PairBatches:
        """Yield batches of two arrays of edge rows. Each overlapping pair occurs once."""
        firsts = np.arange(1, len(self._rows) + 1)
        counts = np.searchsorted(self._top_keys, self._bottom_keys, side="right") - firsts
        for entries, others in iterate_range_batches(firsts, counts):
            is_new = self._is_first_strip[entries] | self._is_first_strip[others]
            yield self._rows[entries[is_new]], self._rows[others[is_new]]

    def iterate_point_pairs(self, points: IntegerArray) -> PairBatches:
        """Yield batches of rows in `points`, and the rows of the edges whose boxes hold them."""
        keys = compute_vertex_keys(points // (self._strip_width, 1))
        order = np.argsort(keys)
        keys = keys[order]
        firsts = np.searchsorted(keys, self._top_keys)
        counts = np.searchsorted(keys, self._bottom_keys, side="right") - firsts
        for entries, indices in iterate_range_batches(firsts, counts):
            yield order[indices], self._rows[entries]
