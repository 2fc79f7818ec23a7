"""The order in which systems run within a tick, and how often."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from graphlib import CycleError, TopologicalSorter
from typing import Any, NamedTuple

import esper

from game.engine.clock import DT, Clock, seconds_to_ticks
from game.engine.errors import ModLoadError
from game.engine.text import _


class Phase(IntEnum):
    """The stages of a tick, in execution order. Each system belongs to one."""

    INPUT = auto()
    MOVE = auto()
    ROOMS = auto()
    GHOST = auto()
    HUNT = auto()
    SANITY = auto()
    SENSES = auto()


@dataclass(frozen=True)
class SystemRegistration:
    """A system class as `mod` registered it, with its ordering constraints."""

    name: str
    mod: str
    system_type: type[esper.Processor]
    phase: Phase | None = None
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()


class InstalledSystem(NamedTuple):
    """A system instance in one world. `runner` is `system`, or its `PeriodicRunner`."""

    registration: SystemRegistration
    system: esper.Processor
    runner: esper.Processor


class PeriodicRunner(esper.Processor):
    """Runs `system` once every `period` seconds, rounded to whole ticks."""

    def __init__(self, system: esper.Processor, period: float, clock: Clock) -> None:
        self.system, self.interval_ticks, self.clock = (
            system,
            max(1, seconds_to_ticks(period)),
            clock,
        )

    def process(self, dt: float) -> None:
        """On every `interval_ticks`-th tick, run `system` with the time of the whole interval."""
        if self.clock.tick % self.interval_ticks == 0:
            self.system.process(dt * self.interval_ticks)


def sort_systems(registrations: Sequence[SystemRegistration]) -> list[SystemRegistration]:
    """Return `registrations` in execution order, each with its resolved `phase`.

    They are sorted by phase, then by `before` and `after`, then by registration order. Raises
    `ModLoadError` if the constraints form a cycle or contradict the phases.
    """
    by_name = {registration.name: registration for registration in registrations}
    constraints = [
        constraint
        for registration in registrations
        for constraint in [(name, registration.name) for name in registration.after]
        + [(registration.name, name) for name in registration.before]
        if constraint[0] in by_name and constraint[1] in by_name
    ]
    sorter = TopologicalSorter[str](dict.fromkeys(by_name, ()))
    for first, second in constraints:
        sorter.add(second, first)
    try:
        sorter.prepare()
    except CycleError as error:
        cycle = error.args[1]
        message = _("these systems wait for each other: {cycle}", cycle=" > ".join(cycle))
        raise ModLoadError([(by_name[name].mod, message) for name in cycle]) from None
    phases = _resolve_phases(by_name, constraints)
    rank = {name: (phases[name], index) for index, name in enumerate(by_name)}
    # A system takes the rank of one that it must precede, so the others keep their order.
    while misordered := [
        (a, b) for a, b in constraints if b in by_name[a].before and rank[a] > rank[b]
    ]:
        rank[misordered[0][0]] = rank[misordered[0][1]]
    ordered: list[str] = []
    ready: list[str] = []
    while sorter.is_active():
        ready += sorter.get_ready()
        ordered.append(min(ready, key=rank.__getitem__))
        ready.remove(ordered[-1])
        sorter.done(ordered[-1])
    return [replace(by_name[name], phase=phases[name]) for name in ordered]


def _resolve_phases(
    by_name: dict[str, SystemRegistration], constraints: list[tuple[str, str]]
) -> dict[str, Phase]:
    """Return the phase of each system. `constraints` are `(earlier, later)` pairs of names.

    A system without a phase inherits that of a system in one of its constraints, or else gets the
    last. Raises `ModLoadError` if a constraint contradicts the phases.
    """
    known_phases = {
        name: registration.phase for name, registration in by_name.items() if registration.phase
    }
    while inheritances := [
        edge
        for constraint in constraints
        for edge in (constraint, constraint[::-1])
        if edge[0] in known_phases and edge[1] not in known_phases
    ]:
        known_phases[inheritances[0][1]] = known_phases[inheritances[0][0]]
    phases = {name: known_phases.get(name, max(Phase)) for name in by_name}
    for first, second in constraints:
        if phases[first] > phases[second]:
            message = _(
                "{first} cannot run before {second}: its phase, {late}, comes after {early}",
                first=first,
                second=second,
                late=phases[first].name,
                early=phases[second].name,
            )
            raise ModLoadError([(by_name[name].mod, message) for name in (first, second)])
    return phases


def instantiate_system(
    registration: SystemRegistration, world: object, clock: Clock
) -> InstalledSystem:
    """Create the system of `registration` for `world`, with a runner for its `period`."""
    system: Any = registration.system_type()
    system.world = world
    period = getattr(system, "period", DT)
    return InstalledSystem(
        registration, system, system if period == DT else PeriodicRunner(system, period, clock)
    )
