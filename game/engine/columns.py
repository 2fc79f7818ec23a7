"""The JSON form of a column: the `(entity, component)` rows of one component type."""

import marshal
from dataclasses import fields
from functools import cache
from hashlib import sha256
from operator import attrgetter, is_
from typing import Any, NamedTuple, Self

from pydantic import ConfigDict, TypeAdapter
from pydantic_core import CoreSchema, core_schema, to_json

from game.engine.world import ROOT
from game.engine.write_barrier import find_write_log

MAX_ENTITIES = 2_000_000

type Rows = list[tuple[Any, Any]]

_STRICT_CONFIG = ConfigDict(extra="forbid", allow_inf_nan=False)
_ROWS_PER_CHUNK = 48  # part of the definition of the state hash
_MARSHAL_VERSION = 2  # the output of later versions depends on reference counts


class _EntityId:
    """An entity id, for pydantic. `Annotated[int, Field(...)]` is slow to build per column."""

    @classmethod
    def __get_pydantic_core_schema__(cls, _source_type: Any, _handler: Any) -> CoreSchema:
        """Return the schema of an integer from `ROOT` to `MAX_ENTITIES`."""
        return core_schema.int_schema(ge=ROOT, le=MAX_ENTITIES)


@cache
def get_column_adapter(component_type: Any) -> TypeAdapter[Rows]:
    """Return the validator and serializer for the rows of `component_type`."""
    return TypeAdapter(list[tuple[_EntityId, component_type]], config=_STRICT_CONFIG)


class SerializedColumn(NamedTuple):
    """The JSON of a column in chunks of comma-separated rows, and a digest of those chunks."""

    json_chunks: tuple[bytes, ...]
    digest: bytes

    @classmethod
    def from_chunks(cls, json_chunks: list[bytes], digests: list[bytes] | None = None) -> Self:
        """Return the column of `json_chunks`. `digests` are their SHA-256 digests, if known."""
        digests = digests or [sha256(chunk).digest() for chunk in json_chunks]
        return cls(tuple(json_chunks), sha256(b"".join(digests)).digest())

    @classmethod
    def from_rows(cls, component_type: type, rows: Rows) -> Self:
        """Return the column of `rows`, whose components are of `component_type`."""
        batches = _split_into_batches(rows)
        return cls.from_chunks([_serialize_batch(component_type, batch) for batch in batches])

    @classmethod
    def from_parsed_rows(cls, rows: Any) -> Self:
        """Return the column whose parsed JSON is `rows`. A non-list becomes one invalid row."""
        batches = _split_into_batches(rows if isinstance(rows, list) else [rows])
        return cls.from_chunks([to_json(batch)[1:-1] for batch in batches])


class ColumnCache:
    """Serializes successive states of one column, and reuses the chunks that have not changed."""

    def __init__(self, component_type: type) -> None:
        self._component_type = component_type
        self._write_log = find_write_log(component_type)
        self._write_count = 0  # of `_write_log`, when the chunks were last refreshed
        self._rows: Rows = []
        self._chunks: list[_CachedChunk] = []
        self._column: SerializedColumn | None = None  # None if a chunk has changed since

    def serialize_rows(self, rows: Rows) -> SerializedColumn:
        """Return what `SerializedColumn.from_rows` returns for `rows`.

        `rows` must be a new list if an entity or component was added, removed or replaced, as the
        result of `World.each` is.
        """
        if rows is not self._rows:
            self._split_rows(rows)
        for chunk in self._list_possibly_changed_chunks():
            if chunk.refresh():
                self._column = None
        if self._write_log:
            self._write_count = self._write_log.write_count
        if self._column is None:
            self._column = SerializedColumn.from_chunks(
                [chunk.json for chunk in self._chunks], [chunk.digest for chunk in self._chunks]
            )
        return self._column

    def _split_rows(self, rows: Rows) -> None:
        """Divide `rows` into chunks, and keep each existing chunk that has the same rows."""
        reusable = {chunk.rows[0][0]: chunk for chunk in self._chunks}  # by first entity
        self._chunks = [
            chunk
            if (chunk := reusable.get(batch[0][0])) and _is_same_batch(chunk.rows, batch)
            else _CachedChunk(self._component_type, batch)
            for batch in _split_into_batches(rows)
        ]
        self._rows, self._column = rows, None

    def _list_possibly_changed_chunks(self) -> list[_CachedChunk]:
        """Return all chunks, except those that the write log proves to be unchanged."""
        if not self._write_log:
            return self._chunks
        written_ids = self._write_log.get_written_ids(self._write_count)
        if written_ids is None:
            return self._chunks
        if self._column and not written_ids:
            return []
        return [
            chunk
            for chunk in self._chunks
            if not (chunk.json and written_ids.isdisjoint(chunk.component_ids))
        ]


class _CachedChunk:
    """Consecutive rows of a column, with their JSON and the field values that it shows."""

    def __init__(self, component_type: Any, rows: Rows) -> None:
        self._component_type, self.rows = component_type, rows
        self._components = [component for _entity, component in rows]
        self.component_ids = frozenset(map(id, self._components))
        field_names = [field.name for field in fields(component_type)]
        self._get_values = attrgetter(*field_names) if field_names else bool
        self._marshalled_values: bytes | None = None
        self.json = self.digest = b""

    def refresh(self) -> bool:
        """Update `json` and `digest`. Return False if the field values are known to be unchanged.

        Marshalling values is faster than writing JSON and, unlike `==`, tells -0.0 from 0.0.
        """
        values = list(map(self._get_values, self._components))
        try:
            marshalled_values = marshal.dumps(values, _MARSHAL_VERSION)
        except ValueError:  # a field holds a class instance
            marshalled_values = None
        if marshalled_values and marshalled_values == self._marshalled_values:
            return False
        self.json = _serialize_batch(self._component_type, self.rows)
        self.digest, self._marshalled_values = sha256(self.json).digest(), marshalled_values
        return True


def _serialize_batch(component_type: type, rows: Rows) -> bytes:
    """Return `rows` as comma-separated JSON arrays, without the enclosing brackets."""
    return get_column_adapter(component_type).dump_json(rows, warnings="error")[1:-1]


def _split_into_batches(rows: Rows) -> list[Rows]:
    """Return the rows of each chunk of the column `rows`."""
    return [rows[start : start + _ROWS_PER_CHUNK] for start in range(0, len(rows), _ROWS_PER_CHUNK)]


def _is_same_batch(first: Rows, second: Rows) -> bool:
    """Return whether both lists have the same entities with identical component objects."""
    return len(first) == len(second) and (
        all(map(is_, first, second, strict=True))
        or all(a[0] == b[0] and a[1] is b[1] for a, b in zip(first, second, strict=True))
    )
