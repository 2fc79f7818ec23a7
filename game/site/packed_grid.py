"""A spatial index that is built in one vectorized pass, for large sets of static items."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from game.engine.grid import GridQueries
from game.site.index_ranges import expand_ranges

_COLUMN_STRIDE = 1 << 24  # exceeds twice the row number of any cell of a map


def compute_boxes(outlines: NDArray[np.float64]) -> NDArray[np.float64]:
    """Return a row (left, top, right, bottom) for each of `outlines`, of shape (count, n, 2)."""
    corners = list(outlines.swapaxes(0, 1))
    return np.hstack([np.minimum.reduce(corners), np.maximum.reduce(corners)])


class PackedGrid[T](GridQueries[T]):
    """A grid of `items`, whose bounding boxes are the rows (left, top, right, bottom) of `boxes`.

    It answers as a `SpatialGrid` to which the items were added in order. A cell's list is made on
    its first query.
    """

    def __init__(self, cell_size: float, items: Sequence[T], boxes: NDArray[np.float64]) -> None:
        super().__init__(cell_size)
        self._items = items
        left, top, right, bottom = (boxes // cell_size).astype(np.int64).T
        item_indices, columns = expand_ranges(left, np.maximum(right - left + 1, 0))
        column_indices, keys = expand_ranges(
            columns * _COLUMN_STRIDE + top[item_indices],
            np.maximum(bottom - top + 1, 0)[item_indices],
        )
        order = np.argsort(keys, kind="stable")
        self._keys = keys[order].astype(np.float64)  # as the keys of queries are
        self._item_indices = item_indices[column_indices[order]].astype(np.int32)

    def _load_cell(self, key: tuple[float, float]) -> Sequence[T]:
        """Look up the items of the cell `key`, and cache them."""
        number = key[0] * _COLUMN_STRIDE + key[1]
        first, end = self._keys.searchsorted((number, number + 1)).tolist()
        items = self._cells[key] = [self._items[i] for i in self._item_indices[first:end].tolist()]
        return items
