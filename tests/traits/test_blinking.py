from itertools import groupby

import pytest

from game.components.ghost import Ghost
from game.components.hunt import HuntAppearance, Hunting
from game.engine.clock import DT, seconds_to_ticks
from tests.support import START_INVESTIGATION_SCRIPT, assert_chance
from tests.traits.helpers import CONTROLLED_SETTINGS, find_ghost_component


def record_blink_phases(lab, seconds):
    """Hunt for `seconds`, and return (visible, shape, duration) for each completed phase."""
    lab.run("ghost hunt")
    find_ghost_component(lab, Hunting).left, appearance, frames = (
        seconds,
        find_ghost_component(lab, HuntAppearance),
        [],
    )
    for _tick in range(seconds_to_ticks(seconds) + 1):
        lab.world.step()
        frames.append((appearance.visible, appearance.shape if appearance.visible else None))
    return [(*state, len(list(run)) * DT) for state, run in groupby(frames)][:-1]


def are_within_range(values, low, high):
    """Return whether all `values` are between `low` and `high` plus two ticks."""
    return low - 1e-6 <= min(values) and max(values) <= high + 2 * DT


@pytest.mark.parametrize(
    ("ghost", "visible", "invisible", "cycle", "is_mostly_visible"),
    [
        ("spirit", (0.08, 0.3), (0.1, 0.92), (0.3, 1), False),
        ("phantom", (0.08, 0.3), (0.7, 1.92), (1, 2), False),
        ("oni", (0.02, 0.5), (0.01, 0.5), (0.3, 1), True),
        ("deogen", (0.2, 0.3), (0.01, 0.4), (0.3, 0.6), True),
    ],
)
def test_blink_durations_match_the_types_ranges(
    start, ghost, visible, invisible, cycle, is_mostly_visible
):
    phases = record_blink_phases(
        start(f"{START_INVESTIGATION_SCRIPT}tp p1 Hall", ghost=ghost, **CONTROLLED_SETTINGS), 100
    )
    visible_durations = [duration for is_visible, _shape, duration in phases if is_visible]
    invisible_durations = [duration for is_visible, _shape, duration in phases if not is_visible]
    assert are_within_range(visible_durations, *visible)
    assert are_within_range(invisible_durations, *invisible)
    assert are_within_range(
        [
            visible_seconds + invisible_seconds
            for visible_seconds, invisible_seconds in zip(
                visible_durations, invisible_durations, strict=False
            )
        ],
        *cycle,
    )
    assert max(visible_durations) > 0.85 * visible[1]
    assert max(invisible_durations) > 0.7 * invisible[1]
    assert (sum(visible_durations) > sum(invisible_durations)) == is_mostly_visible


@pytest.mark.parametrize(("ghost", "chance"), [("obake", 1 / 15), ("spirit", 0)])
def test_an_obake_changes_shape_on_one_blink_in_fifteen(start, ghost, chance):
    lab = start(f"{START_INVESTIGATION_SCRIPT}tp p1 Hall", ghost=ghost, **CONTROLLED_SETTINGS)
    shapes = [
        shape
        for is_visible, shape, _duration in record_blink_phases(lab, 400 if chance else 60)
        if is_visible
    ]
    assert_chance(sum(shape is not None for shape in shapes), len(shapes), chance)
    assert find_ghost_component(lab, Ghost).shape not in shapes


def test_an_obake_changes_shape_in_even_the_shortest_hunt(start):
    lab = start(f"{START_INVESTIGATION_SCRIPT}tp p1 Hall", ghost="obake", **CONTROLLED_SETTINGS)
    for _hunt in range(20):
        assert any(shape for _is_visible, shape, _duration in record_blink_phases(lab, 10))
