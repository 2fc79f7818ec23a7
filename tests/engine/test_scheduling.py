"""The execution order of systems, the fixed timestep, and timers."""

import pytest

from game.engine.clock import FixedTimestep, count_down
from game.engine.errors import BadInput
from game.engine.scheduling import Phase, SystemRegistration, sort_systems
from game.engine.system import System


def build_registration(name, **attributes):
    """Return the registration of an empty system called `name`."""
    return SystemRegistration(name, "test", System, **attributes)


def test_systems_run_by_phase_then_by_constraint_then_as_registered():
    systems = [
        build_registration("A", after=("C", "Absent")),
        build_registration("B"),
        build_registration("C"),
        build_registration("D", phase=Phase.MOVE),
        build_registration("E", phase=Phase.MOVE, before=("D",)),
    ]
    assert "".join(registration.name for registration in sort_systems(systems)) == "EDBCA"


def test_a_system_that_goes_before_another_leaves_the_rest_in_their_order():
    systems = [
        *map(build_registration, "ABC"),
        build_registration("X", before=("B",)),
        build_registration("Y", before=("X",)),
    ]
    assert "".join(registration.name for registration in sort_systems(systems)) == "AYXBC"


def test_a_constraint_that_contradicts_the_phases_is_reported():
    with pytest.raises(BadInput, match="Late cannot run before Early"):
        sort_systems(
            [
                build_registration("Early", phase=Phase.MOVE),
                build_registration("Late", phase=Phase.HUNT, before=("Early",)),
            ]
        )


def test_a_constraint_cycle_is_reported():
    with pytest.raises(BadInput, match=r"A > B|B > A"):
        sort_systems([build_registration("A", after=("B",)), build_registration("B", after=("A",))])


@pytest.mark.parametrize("frame_rate", [7, 30, 60, 144])
def test_any_frame_rate_gives_thirty_ticks_a_second(frame_rate):
    timestep = FixedTimestep()
    assert sum(timestep.consume_ticks(1 / frame_rate) for _frame in range(10 * frame_rate)) in (
        299,
        300,
    )


def test_a_long_frame_runs_a_limited_number_of_ticks():
    assert FixedTimestep().consume_ticks(60) <= 6


def test_a_timer_runs_out_on_its_exact_tick():
    remaining_seconds = 20
    for _tick in range(599):
        remaining_seconds = count_down(remaining_seconds, 1 / 30)
    assert remaining_seconds > 0 == count_down(remaining_seconds, 1 / 30)
