from itertools import pairwise

import pytest
from pytest import approx

from game.components.evidence import Orb
from game.components.spatial import Position
from game.engine.parts import PARTS
from game.systems.queries import name_of, room_at, the_ghost
from game.traits.imitates import Imitates
from tests.support import START_INVESTIGATION_SCRIPT, assert_chance, assert_spans_range
from tests.traits.helpers import CONTROLLED_SETTINGS, EVIDENCE_BY_TYPE, find_ghost_component

IMITABLE_TYPES = [ghost for ghost in EVIDENCE_BY_TYPE if ghost != "mimic"]


def get_trait_types(lab):
    """Return the classes of the ghost's traits, except `Imitates`."""
    part_types = set(lab.rules.hooked(PARTS).values()) - {Imitates}
    return {
        type(component) for component in lab.world.get_components(the_ghost(lab.world))
    } & part_types


def test_it_takes_each_types_behavior_leaves_none_behind_and_keeps_its_evidence(start):
    lab = start(ghost="mimic")
    for ghost in [*IMITABLE_TYPES, "spirit"]:
        lab.run(f"set ghost.acts_as {ghost}")
        original = start(ghost=ghost)
        assert get_trait_types(lab) == get_trait_types(original) != set()
        assert (lab["ghost.type"], set(lab["ghost.evidence"])) == (
            "mimic",
            EVIDENCE_BY_TYPE["mimic"],
        )
        if ghost == "thaye":
            lab.run("set ghost.age 0")
        for path in ("ghost.threshold", "ghost.speed", "ghost.long_roam_chance"):
            assert lab[path] == original[path]


@pytest.mark.parametrize(("imitated_type", "sanity"), [("jinn", 75), ("spirit", 100)])
def test_it_uses_the_power_of_the_type_it_copies(start, imitated_type, sanity):
    lab = start(
        f"tp ghost 17 5\ntp p1 17 6\nset ghost.acts_as {imitated_type}\nghost power", ghost="mimic"
    )
    assert lab["p1.sanity"] == sanity


def test_it_changes_type_60_seconds_after_the_door_opens_and_then_every_30_to_120(
    start,
):
    lab = start(f"wait 5\n{START_INVESTIGATION_SCRIPT}", ghost="mimic")
    assert lab["ghost.acts_as"] != "mimic"
    initial_event_count = len(lab.events("traits_changed"))
    lab.run("wait 305")
    times = [event["t"] for event in lab.events("traits_changed")[initial_event_count:]]
    assert times[0] == approx(65, abs=0.1)
    assert len(times) >= 3
    assert all(
        30 <= next_time - previous_time <= 120.1 for previous_time, next_time in pairwise(times)
    )


def test_imitated_types_are_uniform_and_intervals_span_the_range(start):
    lab, imitated_types, intervals = start(START_INVESTIGATION_SCRIPT, ghost="mimic"), [], []
    for _trial in range(690):
        find_ghost_component(lab, Imitates).wait = 0
        lab.run_ticks()
        imitated_types.append(lab["ghost.acts_as"])
        intervals.append(find_ghost_component(lab, Imitates).wait)
    assert set(imitated_types) == set(IMITABLE_TYPES)
    for ghost in IMITABLE_TYPES:
        assert_chance(imitated_types.count(ghost), len(imitated_types), 1 / 23)
    assert_spans_range(intervals, 30, 120)


def test_a_type_change_is_postponed_until_the_hunt_ends(start):
    lab = start(
        f"{START_INVESTIGATION_SCRIPT}tp p1 Hall\nset ghost.acts_as spirit\nwait 55",
        ghost="mimic",
        **CONTROLLED_SETTINGS,
    )
    lab.run("ghost hunt\nwait 14.9")
    assert (lab["ghost.hunting"], lab["ghost.acts_as"]) == (True, "spirit")
    lab.run("wait 0.3")
    assert not lab["ghost.hunting"]
    assert lab["ghost.acts_as"] != "spirit"


def test_as_a_thaye_it_has_any_age_where_a_true_one_starts_young(start):
    lab, ages = start(ghost="mimic"), set()
    for _trial in range(150):
        lab.run("set ghost.acts_as thaye")
        ages.add(lab["ghost.age"])
        assert lab["ghost.threshold"] == 75 - 6 * lab["ghost.age"]
    assert ages == set(range(11))
    assert {start(ghost="thaye", seed=seed)["ghost.age"] for seed in range(8)} == {0}


@pytest.mark.parametrize(("ghost", "expected_rooms"), [("mimic", {"Kitchen"}), ("mare", set())])
def test_with_no_evidence_its_orbs_remain_in_the_favorite_room(start, ghost, expected_rooms):
    lab, orb_rooms = (
        start(
            f"{START_INVESTIGATION_SCRIPT}tp ghost Hall", ghost=ghost, room="Kitchen", evidence=0
        ),
        set(),
    )
    for _sample in range(20):
        lab.run("wait 1")
        positions = (
            position.point for _orb, (_component, position) in lab.world.query(Orb, Position)
        )
        orb_rooms |= {name_of(lab.world, room_at(lab.world, position)) for position in positions}
    assert orb_rooms == expected_rooms


def test_setting_another_type_stops_the_imitation(start):
    lab = start(
        f"set ghost.acts_as thaye\nset ghost.type jinn\n{START_INVESTIGATION_SCRIPT}wait 61",
        ghost="mimic",
    )
    assert lab["ghost.acts_as"] == "jinn"
    assert get_trait_types(lab) == get_trait_types(start(ghost="jinn"))
