"""One simulation: entities, immutable resources, random streams, stats, events and the tick."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from time import perf_counter
from typing import Any, Protocol, Self

from game.engine.clock import DT, TICKS_PER_SECOND, Clock
from game.engine.component import component
from game.engine.errors import ModRuntimeError, get_source_location
from game.engine.esper_adapter import Entity as Entity
from game.engine.esper_adapter import EntityStore
from game.engine.events import Event
from game.engine.ids import get_id_owner
from game.engine.rng import RandomState, RandomStream
from game.engine.rules import Rules
from game.engine.scheduling import instantiate_system
from game.engine.text import _

ROOT = Entity(1)  # holds the singleton components, of which a world has only one
MAX_EVENTS_PER_FLUSH = 100_000

type Tables = Mapping[type[Any], Mapping[str, Any]]


@component("entity_id_counter")
class EntityIdCounter:
    """The highest entity id allocated as of the last snapshot. A restored world continues it."""

    last_id: int = ROOT


class _HasBaseValue[S](Protocol):
    """The part of `stats.Stat` that `World.stat` reads."""

    @property
    def base(self) -> Callable[[World, S], float]:
        """The function that returns the value before modifiers."""


class World(EntityStore):
    """The state of one contract. `EntityStore` provides its entity and query methods."""

    def __init__(
        self,
        rules: Rules,
        resources: Iterable[object],
        entities: Mapping[int, Iterable[object]],
        table_overrides: Tables = frozendict(),
    ) -> None:
        """`entities` maps ids to components, and must include the engine's on `ROOT`."""
        super().__init__()
        self.rules = rules
        self._resources = {**rules.figures, **{type(value): value for value in resources}}
        self._tables = {**rules.tables, **table_overrides}
        self._pending_events: list[Event] = []
        counter = next(
            component for component in entities[ROOT] if isinstance(component, EntityIdCounter)
        )
        self.restore_entities(entities, counter.last_id)
        self.clock = self.single(Clock)
        self._random_state = self.single(RandomState)
        self.systems = [instantiate_system(entry, self, self.clock) for entry in rules.systems]
        self.install_processors(installed.runner for installed in self.systems)
        self._deriving_systems = [
            installed.system
            for installed in self.systems
            if getattr(installed.system, "derives", False)
        ]

    @classmethod
    def create_empty(cls, rules: Rules, resources: Iterable[object], seed: int) -> World:
        """Return a world at tick 0 whose only entity is `ROOT`."""
        return cls(rules, resources, {ROOT: (Clock(), RandomState(seed), EntityIdCounter())})

    def single[A](self, component_type: type[A]) -> A:
        """Return the singleton `component_type`, on `ROOT`. Raises `KeyError` if it is absent."""
        return self.get(ROOT, component_type)

    # Immutable resources

    def given[A](self, resource_type: type[A]) -> A:
        """Return the immutable resource of `resource_type`: the site, the settings or a config."""
        resource: A = self._resources[resource_type]
        return resource

    def table[A](self, schema: type[A]) -> Mapping[str, A]:
        """Return the entries of the data table with this `schema`, by id."""
        return self._tables[schema]

    def with_wrapped_data(self, wrap: Callable[[object], object]) -> Self:
        """Return a view of this world in which each resource and table entry is `wrap(entry)`."""
        view = copy(self)
        view._resources = {key: wrap(value) for key, value in self._resources.items()}
        view._tables = {
            schema: {key: wrap(entry) for key, entry in table.items()}
            for schema, table in self._tables.items()
        }
        return view

    # Random streams and stats

    def random(self, stream: str) -> RandomStream:
        """Return the seeded random stream with this name, creating it on first use."""
        return self._random_state.get_stream(stream)

    def stat[A](self, stat: _HasBaseValue[A], subject: A) -> float:
        """Return the base value of `stat` for `subject`, with each modifier applied in order."""
        value = stat.base(self, subject)
        for modifier in self.rules.modifiers.get(stat, ()):
            if (amount := modifier.get_amount(self, subject)) is not None:
                try:
                    value = modifier.combine(value, amount + 0)
                except TypeError:
                    message = _("a modifier gives a number or None, not {amount!r}", amount=amount)
                    location = get_source_location(modifier.get_amount)
                    raise ModRuntimeError(modifier.mod, f"{location}: {message}") from None
        return value

    # Time and events

    @property
    def time(self) -> float:
        """Seconds of simulated time since the contract started."""
        return self.clock.tick / TICKS_PER_SECOND

    def emit(self, event: Event) -> None:
        """Queue `event`. Its handlers run after the tick's systems, or after the current action."""
        self._pending_events.append(event)

    def step(self, profile_callback: Callable[[str, float], None] | None = None) -> list[Event]:
        """Run one tick and return its events.

        `profile_callback` receives the name of each system and the seconds that it took.
        """
        self.clock.tick += 1
        if profile_callback is None:
            self.run_processors(DT)
        else:
            for registration, _system, runner in self.systems:
                self.activate()
                start_time = perf_counter()
                runner.process(DT)
                profile_callback(registration.name, perf_counter() - start_time)
        self.finish_deferred_deletions()
        return self._dispatch_events() if self._pending_events else []

    def flush_events(self) -> list[Event]:
        """Dispatch queued events and update derived state, without a tick. Returns the events."""
        self.activate()
        dispatched = self._dispatch_events()
        while True:
            for system in self._deriving_systems:
                system.process(0.0)
            self.finish_deferred_deletions()
            if not self._pending_events:
                return dispatched
            dispatched += self._dispatch_events()
            if len(dispatched) > MAX_EVENTS_PER_FLUSH:
                raise _build_event_loop_error(dispatched[-1])

    def _dispatch_events(self) -> list[Event]:
        """Call the handlers of each queued event, including those that the handlers emit."""
        dispatched: list[Event] = []
        try:
            for event in self._pending_events:  # handlers may append to the list
                dispatched.append(event)
                if len(dispatched) > MAX_EVENTS_PER_FLUSH:
                    self._pending_events.clear()
                    raise _build_event_loop_error(event)
                for handler in self.rules.handlers.get(type(event), ()):
                    handler(self, event)
        finally:  # so that no event is dispatched twice after a handler raises
            del self._pending_events[: len(dispatched)]
        self.finish_deferred_deletions()
        return dispatched


def _build_event_loop_error(event: Event) -> ModRuntimeError:
    """Return the error for handlers that emit `event` more than `MAX_EVENTS_PER_FLUSH` times."""
    message = _("the event {name} is emitted without end", name=event.name)
    return ModRuntimeError(get_id_owner(event.name), message)
