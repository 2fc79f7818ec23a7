"""Measures tick time against a reference of minimal esper processors."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import fmean
from time import perf_counter
from typing import NamedTuple

import esper

from game.engine.clock import DT, TICKS_PER_SECOND
from game.engine.memory import collect_and_freeze_gc
from game.lab.session import Session

_REFERENCE_PROCESSOR_COUNT = 30
_MEASURED_SECONDS = 300


@dataclass
class _Value:
    """The reference component that each processor increments."""

    amount: float = 0.0


@dataclass
class _Rate:
    """The reference component that holds the increment."""

    amount: float = 1.0


class _ReferenceProcessor(esper.Processor):
    """A minimal processor: one query and one addition for each entity."""

    def process(self, dt: float) -> None:
        """Add each entity's rate to its value. `dt` is unused."""
        for _entity, (value, rate) in esper.get_components(_Value, _Rate):
            value.amount += rate.amount


class TickTimes(NamedTuple):
    """Tick durations in seconds. Each mean covers one game second, to include periodic systems."""

    mean_seconds: list[float]
    reference_seconds: list[float]
    max_seconds: float


def enter_site(session: Session) -> None:
    """Open the first exit, and teleport the local investigator to the first eligible room."""
    site = session.contract.site
    session.execute_tokens(("door", site.exits[0].name, "open"))
    session.execute_tokens(("tp", session.local_investigator_name, site.favorite_candidates[0]))


def measure_tick_times(session: Session) -> TickTimes:
    """Measure the ticks of `session`, alternating each game second with reference ticks."""
    collect_and_freeze_gc()  # the same garbage collector state as in the window
    esper.switch_world("reference")
    for _index in range(_REFERENCE_PROCESSOR_COUNT):
        esper.create_entity(_Value(), _Rate())
        esper.add_processor(_ReferenceProcessor())
    mean_seconds: list[float] = []
    reference_seconds, max_seconds = [], 0.0
    while len(mean_seconds) < _MEASURED_SECONDS and not session.contract.is_over:
        durations = [measure_seconds(session.run_ticks) for _tick in range(TICKS_PER_SECOND)]
        mean_seconds.append(fmean(durations))
        max_seconds = max(max_seconds, *durations)
        esper.switch_world("reference")
        reference_seconds.append(measure_seconds(_run_reference_second) / TICKS_PER_SECOND)
    session.world.activate()
    esper.delete_world("reference")
    return TickTimes(mean_seconds, reference_seconds, max_seconds)


def _run_reference_second() -> None:
    """Run one game second of ticks in the active esper world."""
    for _tick in range(TICKS_PER_SECOND):
        esper.process(DT)


def measure_seconds(operation: Callable[[], object]) -> float:
    """Call `operation`, and return its wall-clock duration in seconds."""
    start_time = perf_counter()
    operation()
    return perf_counter() - start_time
