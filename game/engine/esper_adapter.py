"""Every workaround for esper, so that `World` and the systems need none.

| esper                                      | Here                                             |
|--------------------------------------------|--------------------------------------------------|
| Keeps its state in module globals          | Each store activates its own named context.      |
| Returns query rows in set order            | Rows are sorted by entity.                       |
| Drops all cached queries on any change     | A result is kept, and changed rows are patched.  |
| Defers deletion                            | Deletion is immediate.                           |
| Cannot create an entity with a given id    | `restore_entities` creates and deletes the gaps. |
| Does not expose its entity counter         | `get_last_entity_id` reads it.                   |
| Adds a function call to each lookup        | `get`, `find` and `has` read its entity table.   |
| Orders processors by integer priorities    | `install_processors` derives them from a list.   |
"""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Mapping
from itertools import count
from operator import itemgetter
from typing import Any, NewType, overload

import esper

Entity = NewType("Entity", int)
type ComponentTypes = tuple[type[Any], ...]
type QueryKey = type[Any] | ComponentTypes

_context_numbers = count()
_MAX_PATCHED_ROWS = 32  # with more changed entities, a query is run again


class _SentinelComponent:
    """No entity has this component. See `EntityStore._invalidate_if_stale`."""


class EntityStore:
    """One esper context. Mods may also call esper's own functions while it is active."""

    def __init__(self) -> None:
        self._context_name = f"world {next(_context_numbers)}"
        self._cached_rows: dict[QueryKey, list[Any]] = {}
        # For each invalidated query: its latest rows, and the entities that changed since.
        self._stale_rows: dict[QueryKey, tuple[list[Any], set[int]]] = {}
        self._queries_by_type: dict[type[Any], dict[QueryKey, frozenset[type[Any]]]] = {}
        self._version_token: object = None

    def activate(self) -> None:
        """Make this the context that esper's own functions work on."""
        if esper.current_world is not self._context_name:
            esper.switch_world(self._context_name)

    def close(self) -> None:
        """Delete the context and all its entities. Calling it again does nothing."""
        if self._context_name in esper.list_worlds():
            esper.switch_world("default")
            esper.delete_world(self._context_name)

    # Entities and components

    def spawn(self, *components: object) -> Entity:
        """Create an entity with `components`, and return its id."""
        self.activate()
        self._invalidate_if_stale()
        entity = esper.create_entity(*components)
        component_types = _get_component_types(entity)
        self._invalidate_matching(entity, component_types, component_types)
        return Entity(entity)

    def delete(self, entity: Entity) -> None:
        """Delete `entity` immediately. Raises `KeyError` if it does not exist."""
        self.activate()
        self._invalidate_if_stale()
        component_types = _get_component_types(entity)
        esper.delete_entity(entity, immediate=True)
        self._invalidate_matching(entity, component_types, component_types)

    def add(self, entity: Entity, *components: object) -> None:
        """Attach `components` to `entity`, replacing any of the same types."""
        self.activate()
        self._invalidate_if_stale()
        for component in components:
            esper.add_component(entity, component)
        self._invalidate_matching(entity, map(type, components), _get_component_types(entity))

    def remove(self, entity: Entity, *component_types: type[Any]) -> None:
        """Detach from `entity` those of `component_types` that it has."""
        for component_type in component_types:
            if self.has(entity, component_type):
                self._invalidate_if_stale()
                previous_types = _get_component_types(entity)
                esper.remove_component(entity, component_type)
                self._invalidate_matching(entity, [component_type], previous_types)

    def get[A](self, entity: Entity, component_type: type[A]) -> A:
        """Return the `component_type` on `entity`. Raises `KeyError` if absent."""
        if esper.current_world is not self._context_name:  # `activate`, inlined on hot paths
            esper.switch_world(self._context_name)
        component: A = esper._entities[entity][component_type]
        return component

    def find[A](self, entity: Entity, component_type: type[A]) -> A | None:
        """Return the `component_type` on `entity`, or None."""
        if esper.current_world is not self._context_name:
            esper.switch_world(self._context_name)
        components = esper._entities.get(entity)
        return components.get(component_type) if components else None

    def has(self, entity: Entity, component_type: type[Any]) -> bool:
        """Return whether `entity` exists and has a `component_type`."""
        if esper.current_world is not self._context_name:
            esper.switch_world(self._context_name)
        return component_type in esper._entities.get(entity, ())

    def list_entities(self) -> list[Entity]:
        """Return the ids of all entities, in ascending order."""
        self.activate()
        return sorted(map(Entity, esper.get_entities()))

    def get_components(self, entity: Entity) -> tuple[Any, ...]:
        """Return all components of `entity`."""
        self.activate()
        return esper.components_for_entity(entity)

    # Queries

    def each[A](self, component_type: type[A]) -> list[tuple[Entity, A]]:
        """Return `(entity, component)` for each `component_type`, in entity order.

        The list is cached: do not modify it.
        """
        return self._get_rows(component_type)

    @overload
    def query[A, B](self, a: type[A], b: type[B], /) -> list[tuple[Entity, tuple[A, B]]]: ...
    @overload
    def query[A, B, C](
        self, a: type[A], b: type[B], c: type[C], /
    ) -> list[tuple[Entity, tuple[A, B, C]]]: ...
    @overload
    def query[A, B, C, D](
        self, a: type[A], b: type[B], c: type[C], d: type[D], /
    ) -> list[tuple[Entity, tuple[A, B, C, D]]]: ...
    def query(self, *component_types: type[Any]) -> list[Any]:
        """Return `(entity, components)` for each entity with all the types, in entity order.

        The list is cached: do not modify it.
        """
        return self._get_rows(component_types)

    def _get_rows(self, key: QueryKey) -> list[Any]:
        """Return the cached rows for one component type or a tuple of them, querying on a miss."""
        if esper.current_world is not self._context_name:
            esper.switch_world(self._context_name)
        if esper.get_component(_SentinelComponent) is not self._version_token:
            self._invalidate_if_stale()
        rows = self._cached_rows.get(key)
        if rows is None:
            types = key if isinstance(key, tuple) else (key,)
            if stale := self._stale_rows.pop(key, None):
                rows = self._cached_rows[key] = _patch_rows(key, *stale)
                return rows
            unsorted_rows = (
                esper.get_components(*types) if key is types else esper.get_component(*types)
            )
            rows = self._cached_rows[key] = sorted(unsorted_rows, key=itemgetter(0))
            for component_type in types:
                self._queries_by_type.setdefault(component_type, {})[key] = frozenset(types)
        return rows

    def _invalidate_if_stale(self) -> None:
        """Clear all cached rows if esper was modified without going through this store.

        esper replaces its cached list for `_SentinelComponent` on every structural change, so the
        identity of that list serves as a version token.
        """
        version_token = esper.get_component(_SentinelComponent)
        if version_token is not self._version_token:
            self._cached_rows.clear()
            self._stale_rows.clear()
            self._version_token = version_token

    def _invalidate_matching(
        self, entity: int, changed_types: Iterable[type[Any]], entity_types: Collection[type[Any]]
    ) -> None:
        """Mark as stale the cached queries that `entity` entered or left.

        It gained or lost `changed_types`, and `entity_types` are its types including those.
        """
        for component_type in changed_types:
            for key, required_types in self._queries_by_type.get(component_type, {}).items():
                if not required_types.issubset(entity_types):
                    continue
                if (rows := self._cached_rows.pop(key, None)) is not None:
                    self._stale_rows[key] = rows, {entity}
                elif stale := self._stale_rows.get(key):
                    stale[1].add(entity)
                    if len(stale[1]) > _MAX_PATCHED_ROWS:
                        del self._stale_rows[key]
        self._version_token = esper.get_component(_SentinelComponent)

    # Saving, restoring and running

    def get_last_entity_id(self) -> int:
        """Return the highest id ever allocated, even if a mod has deleted that entity since."""
        self.activate()
        # An `itertools.count` shows its next value only in its repr, `count(N)`.
        return int(repr(esper._entity_count).removeprefix("count(").removesuffix(")")) - 1

    def restore_entities(self, entities: Mapping[int, Iterable[object]], last_id: int) -> None:
        """Create `entities` under their own ids in an empty store, allocating up to `last_id`."""
        self.activate()
        for entity in range(1, max(last_id, *entities) + 1):
            esper.create_entity(*entities.get(entity, ()))
            if entity not in entities:
                esper.delete_entity(entity, immediate=True)

    def install_processors(self, processors: Iterable[esper.Processor]) -> None:
        """Register `processors` to run in the given order."""
        self.activate()
        for index, processor in enumerate(processors):
            esper.add_processor(processor, priority=-index)

    def run_processors(self, dt: float) -> None:
        """Call `process(dt)` on each installed processor."""
        self.activate()
        esper.process(dt)

    def finish_deferred_deletions(self) -> None:
        """Delete the entities that a mod passed to `esper.delete_entity` without `immediate`."""
        self.activate()
        esper.clear_dead_entities()


def _patch_rows(key: QueryKey, stale_rows: list[Any], changed_entities: set[int]) -> list[Any]:
    """Return a copy of the `stale_rows` of query `key`, updated for `changed_entities`."""
    rows = stale_rows.copy()
    for entity in changed_entities:
        index = bisect_left(rows, entity, key=itemgetter(0))
        if index < len(rows) and rows[index][0] == entity:
            del rows[index]
        types = key if isinstance(key, tuple) else (key,)
        components = tuple([esper.try_component(entity, required) for required in types])
        if all(component is not None for component in components):
            rows.insert(index, (entity, components if key is types else components[0]))
    return rows


def _get_component_types(entity: int) -> set[type[Any]]:
    """Return the types of the components of `entity`, in the active context."""
    return set(map(type, esper.components_for_entity(entity)))
