"""Serializes a world to JSON and back, for any component type.

A column is the list of `[entity, fields]` rows of one component type.
"""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from hashlib import sha256
from typing import Any, NamedTuple, Self

from pydantic import PydanticUserError, ValidationError
from pydantic_core import PydanticSerializationError, to_json

from game.engine.clock import Clock
from game.engine.columns import (
    MAX_ENTITIES,
    ColumnCache,
    Rows,
    SerializedColumn,
    get_column_adapter,
)
from game.engine.errors import BadInput, ModRuntimeError, add_error_context
from game.engine.ids import BASE, StoredIdCheck, get_id_owner, require_no_missing_ids
from game.engine.names import build_unknown_name_error
from game.engine.rng import RandomState
from game.engine.rules import Rules
from game.engine.text import _
from game.engine.world import ROOT, EntityIdCounter, World

ENGINE_COMPONENTS = (Clock, RandomState, EntityIdCounter)


class Snapshot(NamedTuple):
    """An immutable serialized world. Successive snapshots share the bytes of unchanged chunks."""

    columns: Mapping[str, SerializedColumn]  # by component id, without the empty ones

    @classmethod
    def from_world(
        cls,
        world: World,
        serialize_rows: Callable[[type, Rows], SerializedColumn] = SerializedColumn.from_rows,
    ) -> Self:
        """Return the current state of `world`. Equal states give equal snapshots."""
        world.single(EntityIdCounter).last_id = world.get_last_entity_id()
        columns = {}
        for component_id, component_type in world.rules.components.items():
            rows: Rows = world.each(component_type)
            try:
                if rows:
                    columns[component_id] = serialize_rows(component_type, rows)
            except (PydanticUserError, PydanticSerializationError) as error:
                cause = str(error).split("\n\n")[0]
                message = _(
                    "the component {name} cannot be saved: {cause}", name=component_id, cause=cause
                )
                raise ModRuntimeError(get_id_owner(component_id), message) from None
        return cls(columns)

    @classmethod
    def from_parsed_columns(cls, columns: Mapping[str, Any]) -> Self:
        """Return the snapshot whose parsed JSON is `columns`, without validating them."""
        return cls(
            {
                component_id: SerializedColumn.from_parsed_rows(rows)
                for component_id, rows in columns.items()
            }
        )

    def build_json(self) -> bytes:
        """Return `{"base:sanity": [[entity, fields], ...], ...}`."""
        members = [
            b"%b:[%b]" % (to_json(component_id), b",".join(column.json_chunks))
            for component_id, column in self.columns.items()
        ]
        return b"{%b}" % b",".join(members)

    def compute_hash(self) -> str:
        """Return the state hash, which covers the id and the digest of every column."""
        digests = [column.digest for column in self.columns.values()]
        return hash_bytes(b"".join([",".join(self.columns).encode(), *digests]))


class WorldSerializer:
    """Takes snapshots. Each one after the first serializes only the chunks that have changed."""

    def __init__(self) -> None:
        self._caches: dict[type, ColumnCache] = {}

    def take_snapshot(self, world: World) -> Snapshot:
        """Return what `Snapshot.from_world` returns for `world`."""
        return Snapshot.from_world(world, self._serialize_rows)

    def _serialize_rows(self, component_type: type, rows: Rows) -> SerializedColumn:
        """Serialize `rows` through the cache of `component_type`."""
        if not (cache := self._caches.get(component_type)):
            cache = self._caches[component_type] = ColumnCache(component_type)
        return cache.serialize_rows(rows)


def serialize_world(world: World) -> bytes:
    """Return the JSON of `world`, which is the same bytes for the same state."""
    return Snapshot.from_world(world).build_json()


def compute_world_hash(world: World) -> str:
    """Return the hash of the whole state of `world`."""
    return Snapshot.from_world(world).compute_hash()


def list_serialization_errors(world: World) -> list[str]:
    """Return a message for each component type that is unregistered, or contains a set.

    A save would omit the former, and write the latter in no fixed order.
    """
    registered_types, messages = set(world.rules.components.values()), {}
    for component in (
        component for entity in world.list_entities() for component in world.get_components(entity)
    ):
        name = type(component).__name__
        if type(component) not in registered_types:
            messages[name] = _(
                "the component {name} would not be saved: make it a dataclass", name=name
            )
        elif _contains_set(component):
            messages[name] = _(
                "the component {name} holds a set, which has no order: use a list", name=name
            )
    return list(messages.values())


def _contains_set(value: Any) -> bool:
    """Return whether `value` is a set, or has one in any nested dataclass or collection."""
    if is_dataclass(value):
        value = [getattr(value, field.name) for field in fields(value)]
    elif isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return any(map(_contains_set, value))
    return isinstance(value, set | frozenset)


def hash_bytes(serialized: bytes) -> str:
    """Return the first 16 hexadecimal digits of the SHA-256 of `serialized`."""
    return sha256(serialized).hexdigest()[:16]


def _build_field_mismatch_error(component_id: str, error: ValidationError) -> BadInput:
    """Return an error that names the stored fields of `component_id` which failed validation."""
    # A location is the row index, the index within `[entity, fields]`, then the field name.
    field_names = {str(detail["loc"][2]): None for detail in error.errors() if detail["loc"][2:]}
    message = _(
        "the saved fields do not match this component as the mod {mod} defines it: {names}",
        mod=get_id_owner(component_id),
        names=", ".join(field_names)[:200] or "?",
    )
    return BadInput(message)


def parse_entities(rules: Rules, columns: Mapping[str, Any]) -> dict[int, list[object]]:
    """Return the validated components of a dump by entity, ready for a new `World`.

    Raises `BadInput` for an invalid value, and for a component or id that `rules` do not define.
    """
    entities: dict[int, list[object]] = {}
    id_check = StoredIdCheck(rules.ids)
    for component_id, rows in columns.items():
        if component_id not in rules.components:
            if get_id_owner(component_id) in rules.mods.keys() - {BASE}:
                require_no_missing_ids([component_id])
            raise build_unknown_name_error(component_id, rules.components, _("component"))
        with add_error_context(component_id):
            adapter = get_column_adapter(rules.components[component_id])
            try:
                valid_rows = adapter.validate_python(rows, context=id_check)
            except ValidationError as error:
                raise _build_field_mismatch_error(component_id, error) from None
        for entity, component in valid_rows:
            entities.setdefault(entity, []).append(component)
    require_no_missing_ids(id_check.missing_ids)
    root_components: dict[type, Any] = {
        type(component): component for component in entities.get(ROOT, ())
    }
    if (
        not all(component_type in root_components for component_type in ENGINE_COMPONENTS)
        or root_components[EntityIdCounter].last_id > MAX_ENTITIES
    ):
        raise BadInput(_("its clock, random state or entity counter is missing or damaged"))
    return entities
