"""A spatial index, so that the cost of a query does not grow with the map."""

from collections.abc import Iterator, Sequence
from math import floor

from game.engine.geometry import Segment, Vec

_ROUNDING_MARGIN = 1e-6  # in cells, so that a segment on a cell's edge touches both sides


class GridQueries[T]:
    """The queries of a uniform grid of square cells, `cell_size` metres wide."""

    def __init__(self, cell_size: float) -> None:
        self._cell_size = cell_size
        self._cells: dict[tuple[float, float], list[T]] = {}

    def query_point(self, x: float, y: float) -> Sequence[T]:
        """Return the items in the cell that contains `(x, y)`."""
        key = x // self._cell_size, y // self._cell_size
        items = self._cells.get(key)
        return self._load_cell(key) if items is None else items

    def query_bounds(self, points: Sequence[Vec], margin: float = 0.0) -> Iterator[T]:
        """Yield the items in the cells within `margin` of the bounding box of `points`.

        An item that is in several of those cells is yielded once for each.
        """
        for key in self._list_cell_keys(points, margin):
            items = self._cells.get(key)
            yield from self._load_cell(key) if items is None else items

    def query_segment(self, segment: Segment) -> Iterator[T]:
        """Yield the items in the cells that `segment` touches, once for each such cell."""
        ax, ay, bx, by = segment
        cell_size, margin = self._cell_size, _ROUNDING_MARGIN
        if ax > bx:
            ax, ay, bx, by = bx, by, ax, ay
        ax, ay, bx, by = ax / cell_size, ay / cell_size, bx / cell_size, by / cell_size
        slope = (by - ay) / (bx - ax) if ax < bx else 0.0
        for column in range(floor(ax - margin), floor(bx + margin) + 1):
            left, right = column - margin, column + 1 + margin
            low = ay + slope * (left - ax) if left > ax else ay
            high = ay + slope * (right - ax) if right < bx else by
            if low > high:
                low, high = high, low
            for row in range(floor(low - margin), floor(high + margin) + 1):
                items = self._cells.get((column, row))
                yield from self._load_cell((column, row)) if items is None else items

    def _load_cell(self, key: tuple[float, float]) -> Sequence[T]:
        """Return the items of the cell `key`, which is not in `_cells`."""
        return ()

    def _list_cell_keys(self, points: Sequence[Vec], margin: float) -> list[tuple[float, float]]:
        """Return `(column, row)` of each cell within `margin` of the bounding box of `points`."""
        xs, ys = zip(*points, strict=True)
        cell_size = self._cell_size
        columns = range(
            int((min(xs) - margin) // cell_size), int((max(xs) + margin) // cell_size) + 1
        )
        rows = range(int((min(ys) - margin) // cell_size), int((max(ys) + margin) // cell_size) + 1)
        return [(column, row) for column in columns for row in rows]


class SpatialGrid[T](GridQueries[T]):
    """A grid to which items are added one at a time."""

    def add(self, item: T, points: Sequence[Vec], margin: float = 0.0) -> None:
        """Add `item` to every cell within `margin` of the bounding box of `points`."""
        for key in self._list_cell_keys(points, margin):
            self._cells.setdefault(key, []).append(item)
