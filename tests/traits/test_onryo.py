import pytest
from pytest import approx

from game.components.ghost import GhostAiState
from game.components.tools import Flame
from game.traits.fears_flame import FearsFlame
from tests.support import (
    START_INVESTIGATION_SCRIPT,
    assert_chance,
    assert_spans_range,
    force_ghost_decision,
    write_single_room_map,
)
from tests.traits.helpers import (
    BURN_INCENSE_SCRIPT,
    CONTROLLED_SETTINGS,
    LIGHT_CANDLE_SCRIPT,
    find_ghost_component,
)

NEARBY_CANDLE_SCRIPT = (
    f"{START_INVESTIGATION_SCRIPT}tp ghost 17 5\ntp p1 18 5\n{LIGHT_CANDLE_SCRIPT}"
)


def extinguish_flames(lab, flame_count):
    """Make the ghost extinguish p1's candle `flame_count` times, and leave it unlit."""
    lab.run("ghost hunt\n" + "press p1 use\nghost hunt\n" * (flame_count - 1))
    assert len(lab.events("blown_out")) >= flame_count


@pytest.mark.parametrize(
    ("ghost", "metres", "threshold", "hunts"),
    [("onryo", 3.9, 40, False), ("onryo", 4.1, 60, True), ("spirit", 1, 50, True)],
)
def test_a_flame_within_four_metres_lowers_its_threshold_and_goes_out_in_place_of_a_hunt(
    start, tmp_path, ghost, metres, threshold, hunts
):
    lab = start(
        f"tp ghost 10 7\ntp p1 {10 + metres} 7\n{LIGHT_CANDLE_SCRIPT}",
        map=write_single_room_map(tmp_path),
        ghost=ghost,
    )
    assert lab["ghost.threshold"] == threshold
    lab.run("ghost hunt")
    assert (lab["ghost.hunting"], lab["p1.reading"]) == (hunts, hunts)


def test_a_flame_is_spent_before_a_crucifix(start):
    lab = start(
        f"{NEARBY_CANDLE_SCRIPT}press p1 drop\ngive p1 crucifix 1\nghost hunt", ghost="onryo"
    )
    assert lab["p1.reading"] == 1
    lab.run("ghost hunt")
    assert [event["by"] for event in lab.events("hunt_warded")] == ["flame", "crucifix"]


@pytest.mark.parametrize(("flame_count", "hunts"), [(2, False), (3, True)])
def test_its_third_flame_starts_a_hunt_at_its_next_decision_at_any_sanity(
    start, flame_count, hunts
):
    lab = start(NEARBY_CANDLE_SCRIPT, ghost="onryo", **CONTROLLED_SETTINGS)
    extinguish_flames(lab, flame_count)
    lab.run("ghost thaw\nwait 6.1")
    assert lab["hunts"] == hunts


@pytest.mark.parametrize(
    "protection_script", ["press p1 use", "give p1 crucifix", BURN_INCENSE_SCRIPT]
)
def test_another_flame_a_crucifix_or_incense_still_stops_that_hunt(start, protection_script):
    lab = start(NEARBY_CANDLE_SCRIPT, ghost="onryo", **CONTROLLED_SETTINGS)
    extinguish_flames(lab, 3)
    lab.run(f"{protection_script}\nghost thaw")
    for _decision in range(2):
        force_ghost_decision(lab)
    assert lab["hunts"] == 0


def test_it_counts_its_flames_before_it_rolls_for_an_ordinary_hunt(start):
    lab = start(f"{NEARBY_CANDLE_SCRIPT}ghost thaw", ghost="onryo", sanity=0, **CONTROLLED_SETTINGS)
    for _decision in range(60):
        find_ghost_component(lab, FearsFlame).extinguished_count = 3
        force_ghost_decision(lab)
        assert find_ghost_component(lab, GhostAiState).last_action == "revenge"
        lab.run("press p1 use")


@pytest.mark.parametrize(
    ("ghost", "death_count", "chance", "max_interval"),
    [
        ("onryo", 0, 2 / 3, 80),
        ("onryo", 1, 3 / 4, 60),
        ("onryo", 2, 4 / 5, 40),
        ("onryo", 3, 5 / 6, 20),
        ("spirit", 3, 2 / 3, 80),
    ],
)
def test_each_death_shortens_the_blow_out_interval_and_raises_the_chance(
    start, ghost, death_count, chance, max_interval
):
    kill_script = "".join(f"kill p{2 + index}\n" for index in range(death_count))
    lab = start(
        f"{NEARBY_CANDLE_SCRIPT}{kill_script}ghost thaw",
        ghost=ghost,
        players=4,
        **CONTROLLED_SETTINGS,
    )
    flame, timers = next(flame for _item, flame in lab.world.each(Flame) if flame.lit), []
    for _trial in range(500):
        flame.lit, flame.blow_out_timer, find_ghost_component(lab, GhostAiState).decision_timer = (
            True,
            0.0,
            6.0,
        )
        lab.run_ticks(6)
        timers.append(flame.blow_out_timer)
    assert_chance(len(lab.events("blown_out")), 500, chance)
    if max_interval == 20:
        assert timers == approx([20] * 500)
    else:
        assert_spans_range(timers, 20, max_interval)
