"""A `ColumnCache` that has seen earlier states returns the same as an uncached serialization."""

import json
from dataclasses import dataclass, field, fields
from types import NoneType, UnionType
from typing import Annotated, NewType, TypeAliasType, get_args, get_origin, get_type_hints

import pytest
from pydantic_core import PydanticSerializationError

from game.base import load_rules
from game.engine.columns import ColumnCache, SerializedColumn, get_column_adapter
from game.engine.component import component
from game.engine.write_barrier import MAX_LOGGED_WRITES, find_write_log


@dataclass
class PlainSample:
    level: float = 0.0
    count: int | bool = 1
    tags: list[str] = field(default_factory=list)


@component("barrier_sample", write_barrier=True)
class BarrierSample:
    level: float = 0.0
    count: int | bool = 1
    size: tuple[float, float] = (1.0, 1.0)


@dataclass
class DerivedSample(BarrierSample):
    tags: list[str] = field(default_factory=list)


def create_rows(sample_type):
    return [(entity, sample_type()) for entity in range(1, 201)]


def write_then_overflow_log(rows):
    rows[70][1].level = 2.5
    for _index in range(MAX_LOGGED_WRITES):
        rows[0][1].level = 0.0


def write_and_add_row(rows):
    rows[70][1].level = 2.5
    return [*rows, (500, type(rows[0][1])())]


def assert_cache_is_current(cache, sample_type, rows):
    """Compare the result of `cache` with an uncached one and with pydantic's, and return it."""
    column = cache.serialize_rows(rows)
    assert column == SerializedColumn.from_rows(sample_type, rows)
    assert b"[%b]" % b",".join(column.json_chunks) == get_column_adapter(sample_type).dump_json(
        rows
    )
    return column


MUTATIONS = {
    "new value": lambda rows: setattr(rows[70][1], "level", 2.5),
    "sign of zero": lambda rows: setattr(rows[70][1], "level", -0.0),
    "equal value of another type": lambda rows: setattr(rows[3][1], "count", True),
    "row removed": lambda rows: rows[1:],
    "last chunk removed": lambda rows: rows[:192],
    "row added": lambda rows: [*rows, (500, type(rows[0][1])())],
    "component replaced": lambda rows: [(1, type(rows[0][1])(-0.0)), *rows[1:]],
    "entities renumbered": lambda rows: [(entity + 1, sample) for entity, sample in rows],
    "write dropped from the log": write_then_overflow_log,
    "write and added row": write_and_add_row,
}


@pytest.mark.parametrize("sample_type", [PlainSample, BarrierSample])
@pytest.mark.parametrize("mutation", MUTATIONS)
def test_each_cache_of_a_column_follows_mutation(sample_type, mutation):
    caches, rows = [ColumnCache(sample_type) for _index in range(2)], create_rows(sample_type)
    initial_digests = [cache.serialize_rows(rows).digest for cache in caches]

    rows = MUTATIONS[mutation](rows) or rows

    for cache in caches:
        assert assert_cache_is_current(cache, sample_type, rows).digest not in initial_digests


@pytest.mark.parametrize("sample_type", [PlainSample, DerivedSample])
def test_cache_follows_list_changed_in_place(sample_type):
    cache, rows = ColumnCache(sample_type), create_rows(sample_type)
    initial_column = cache.serialize_rows(rows)
    rows[199][1].tags.append("lit")
    assert assert_cache_is_current(cache, sample_type, rows) != initial_column


def test_cache_follows_instance_that_several_entities_share():
    cache, sample = ColumnCache(BarrierSample), BarrierSample()
    rows = [(entity, sample) for entity in range(1, 201)]
    cache.serialize_rows(rows)
    sample.level = 2.5
    assert_cache_is_current(cache, BarrierSample, rows)


def test_cache_follows_replacement_by_equal_instance():
    cache, rows = ColumnCache(BarrierSample), create_rows(BarrierSample)
    cache.serialize_rows(rows)
    cache.serialize_rows(rows := create_rows(BarrierSample))
    rows[70][1].level = 2.5
    assert_cache_is_current(cache, BarrierSample, rows)


def test_mutable_value_behind_a_barrier_is_refused_and_no_write_is_lost():
    cache, rows = ColumnCache(BarrierSample), create_rows(BarrierSample)
    cache.serialize_rows(rows)
    rows[0][1].level, rows[70][1].size, rows[199][1].level = 2.5, [1.0, 2.0], 3.5
    for _attempt in range(2):
        with pytest.raises(PydanticSerializationError):
            cache.serialize_rows(rows)
    rows[70][1].size = (1.0, 1.0)
    assert_cache_is_current(cache, BarrierSample, rows)


@pytest.mark.parametrize("sample_type", [PlainSample, BarrierSample])
def test_unchanged_chunks_are_shared(sample_type):
    cache, rows = ColumnCache(sample_type), create_rows(sample_type)
    initial_chunks = cache.serialize_rows(rows).json_chunks
    rows[0][1].level = 2.5
    chunks = cache.serialize_rows(rows).json_chunks
    assert len(set(map(id, chunks)) - set(map(id, initial_chunks))) == 1 < len(chunks)


def test_parsed_rows_give_the_same_column():
    rows = create_rows(PlainSample)
    parsed_rows = json.loads(get_column_adapter(PlainSample).dump_json(rows))
    expected_column = ColumnCache(PlainSample).serialize_rows(rows)
    assert SerializedColumn.from_parsed_rows(parsed_rows) == expected_column


def is_immutable(annotation):
    """Return whether `annotation` allows only scalars, and tuples of immutable values."""
    if isinstance(annotation, NewType):
        return is_immutable(annotation.__supertype__)
    if isinstance(annotation, TypeAliasType):
        return is_immutable(annotation.__value__)
    if get_origin(annotation) is Annotated:
        return is_immutable(get_args(annotation)[0])
    if get_origin(annotation) in (tuple, UnionType):
        return all(map(is_immutable, get_args(annotation)))
    return annotation in (bool, int, float, str, NoneType, ...)


def test_components_with_a_write_barrier_have_only_immutable_fields():
    barrier_types = list(filter(find_write_log, load_rules().components.values()))
    assert barrier_types
    assert [
        (barrier_type.__name__, member.name)
        for barrier_type in barrier_types
        for member in fields(barrier_type)
        if not is_immutable(get_type_hints(barrier_type)[member.name])
    ] == []
