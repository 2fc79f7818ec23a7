"""Finds entities near a point without scanning every prop, door and light of the site."""

from collections import defaultdict
from operator import itemgetter
from typing import Any

from game.components.spatial import Position
from game.engine.geometry import Vec
from game.engine.world import Entity, World
from game.engine.write_barrier import find_write_log

_CELL_METRES = 8
_MAX_UNINDEXED_ROWS = 16
_MAX_INDEXED_RADIUS_METRES = 64  # a larger search is faster as a scan


class _ComponentIndex:
    """The `rows` of one query, by cell. A row whose position is written leaves its cell."""

    def __init__(self, rows: list[Any]) -> None:
        write_log = find_write_log(Position)
        assert write_log is not None
        self.rows, self._write_log, self._write_count = rows, write_log, write_log.write_count
        self._unmoved_rows: dict[int, Any] = {}  # by the id of the position
        self._moved_rows: list[Any] = []
        # The id, x and y of each position, as they were at construction.
        self._entries_by_cell: defaultdict[Vec, list[tuple[int, float, float]]] = defaultdict(list)
        for row in rows:
            position = row[1][1]
            position_id, x, y = entry = id(position), position.x, position.y
            self._unmoved_rows[position_id] = row
            self._entries_by_cell[x // _CELL_METRES, y // _CELL_METRES].append(entry)
        self._cached_area: object = None
        self._cached_rows: list[Any] = []

    def apply_writes(self) -> None:
        """Take the rows whose position has been written out of their cells."""
        if self._write_count != self._write_log.write_count:
            if (written_ids := self._write_log.get_written_ids(self._write_count)) is None:
                written_ids = self._find_changed_ids()
            self._write_count = self._write_log.write_count
            if moved_ids := self._unmoved_rows.keys() & written_ids:
                self._moved_rows += map(self._unmoved_rows.pop, moved_ids)
                self._cached_area = None

    def _find_changed_ids(self) -> set[int]:
        """Return the ids of the positions that differ from their entries, without the write log."""
        return {
            position_id
            for entries in self._entries_by_cell.values()
            for position_id, x, y in entries
            if (row := self._unmoved_rows.get(position_id))
            and (row[1][1].x != x or row[1][1].y != y)
        }

    def find_rows(self, x: int, y: int, radius: float) -> list[Any]:
        """Return the moved rows, and the others within `radius` of (`x`, `y`) on both axes."""
        if (x, y, radius) != self._cached_area:
            columns, rows = (
                range(
                    int((axis - radius) // _CELL_METRES), int((axis + radius) // _CELL_METRES) + 1
                )
                for axis in (x, y)
            )
            nearby_rows = [
                row
                for column in columns
                for cell_row in rows
                for position_id, entry_x, entry_y in self._entries_by_cell.get(
                    (column, cell_row), ()
                )
                if abs(entry_x - x) <= radius
                and abs(entry_y - y) <= radius
                and (row := self._unmoved_rows.get(position_id))
            ]
            self._cached_area = x, y, radius
            self._cached_rows = sorted(nearby_rows + self._moved_rows, key=itemgetter(0))
        return self._cached_rows


class ProximityIndex:
    """A grid of the entities of each component type, rebuilt when its query changes."""

    def __init__(self) -> None:
        self._indexes: dict[type, _ComponentIndex] = {}

    def find_candidates[A](
        self, world: World, component_type: type[A], center: Vec, radius: float
    ) -> list[tuple[Entity, tuple[A, Position]]]:
        """Return `query(component_type, Position)` less most of the rows beyond `radius`."""
        rows, index = world.query(component_type, Position), self._indexes.get(component_type)
        if len(rows) <= _MAX_UNINDEXED_ROWS or radius > _MAX_INDEXED_RADIUS_METRES:
            return rows
        if index is None or index.rows is not rows:
            index = self._indexes[component_type] = _ComponentIndex(rows)
        index.apply_writes()
        return index.find_rows(round(center[0]), round(center[1]), radius + 0.5)
