"""The start conditions, duration, grace period and end of a hunt."""

import pytest
from pytest import approx

from game.components.hunt import HuntAppearance
from game.systems.ghost.decisions import URGES
from game.systems.queries import the_ghost
from tests.support import START_INVESTIGATION_SCRIPT, assert_chance, get_xy, write_test_map

ENTER_HALL_SCRIPT = START_INVESTIGATION_SCRIPT + "tp p1 Hall\n"


def count_hunt_attempts(lab, roll_count):
    """Call the `hunt` urge `roll_count` times in one tick, and return how many attempted a hunt."""
    hunt_urge = lab.rules.hooked(URGES)["hunt"]
    return sum(hunt_urge(lab.world, the_ghost(lab.world)) for _roll in range(roll_count))


@pytest.mark.parametrize(
    ("sanity", "chance"), [(50, 0), (49.9, 0.1), (25.1, 0.1), (25, 0.167), (0, 0.167)]
)
def test_the_hunt_chance_depends_on_how_far_sanity_is_under_fifty(start, sanity, chance):
    lab = start(ENTER_HALL_SCRIPT, ghost="spirit", sanity=sanity, setup=0)
    assert_chance(count_hunt_attempts(lab, 3000), 3000, chance)


def test_the_ghost_hunts_without_a_lab_command(start):
    lab = start("door front open\ntp p1 Hall\nset p1.unkillable true\nwait 300", sanity=0, setup=0)
    assert lab.events("hunt_started")


@pytest.mark.parametrize(
    ("script", "settings"),
    [
        (ENTER_HALL_SCRIPT, {"setup": 10}),
        (ENTER_HALL_SCRIPT, {"friendly": True}),
        (START_INVESTIGATION_SCRIPT, {}),
        ("tp p1 Hall", {}),
        (ENTER_HALL_SCRIPT + "kill p1", {}),
        (ENTER_HALL_SCRIPT + "set p2.sanity 100", {}),
    ],
    ids=["setup", "friendly", "nobody inside", "no exit opened", "only the dead", "sane teammate"],
)
def test_each_blocking_condition_prevents_a_hunt(start, script, settings):
    assert (
        count_hunt_attempts(
            start(script, **{"sanity": 0, "setup": 0, "players": 2, **settings}), 200
        )
        == 0
    )


def test_an_insane_team_in_the_truck_brings_a_hunt_on_a_sane_investigator(start):
    assert count_hunt_attempts(
        start(ENTER_HALL_SCRIPT + "set p2.sanity 0\nset p3.sanity 0", players=3, setup=0), 200
    )


@pytest.mark.parametrize("reads_monitor", [False, True])
def test_the_monitor_offset_enables_a_hunt_only_with_hunt_reads_monitor(start, reads_monitor):
    lab = start(ENTER_HALL_SCRIPT, sanity=50.5, setup=0, drain=0, hunt_reads_monitor=reads_monitor)
    while lab["monitor.team"] >= 50 and lab["time"] < 100:
        lab.run("wait 2")
    assert lab["monitor.team"] < 50
    assert bool(count_hunt_attempts(lab, 200)) == reads_monitor


def test_no_hunt_follows_another_within_twenty_five_seconds(start):
    lab = start(
        ENTER_HALL_SCRIPT + "ghost hunt\nwait 15\nwait 24.9", ghost="spirit", sanity=0, setup=0
    )
    assert count_hunt_attempts(lab, 200) == 0
    lab.run("wait 0.2")
    assert count_hunt_attempts(lab, 200)


@pytest.mark.parametrize(
    ("difficulty", "size", "seconds"),
    [
        (difficulty, size, seconds)
        for difficulty, row in {
            "amateur": (15, 30, 40),
            "intermediate": (20, 40, 50),
            "professional": (30, 50, 60),
        }.items()
        for size, seconds in zip(("small", "medium", "large"), row, strict=True)
    ],
)
def test_a_hunt_lasts_by_difficulty_and_map(start, tmp_path, difficulty, size, seconds):
    map_path = write_test_map(tmp_path, size=size)
    lab = start(
        f"{ENTER_HALL_SCRIPT}ghost hunt\nwait {seconds + 1}", map=map_path, difficulty=difficulty
    )
    assert lab.events("hunt_ended")[0]["t"] == approx(seconds)


@pytest.mark.parametrize(
    ("difficulty", "grace"),
    [("amateur", 5), ("intermediate", 4), ("professional", 3), ("nightmare", 2), ("insanity", 2)],
)
def test_the_ghost_is_still_unseen_and_harmless_during_the_grace(start, difficulty, grace):
    lab = start("tp p1 18 11\ntp ghost 18.5 11\nghost hunt", difficulty=difficulty)
    appearance = lab.world.get(the_ghost(lab.world), HuntAppearance)
    for _tick in range(grace * 30 - 1):
        lab.run_ticks()
        assert not appearance.visible
    assert (lab["p1.alive"], get_xy(lab, "ghost")) == (True, (18.5, 11))
    lab.run("wait 0.1")
    assert lab.events("death", who="p1")


def test_exits_are_locked_and_switches_frozen_for_the_whole_hunt(start):
    lab = start(
        ENTER_HALL_SCRIPT
        + "lights Hall on\ntp p1 4 13\nghost hunt\nlights Hall off\nlights Kitchen on"
    )
    lab.run("face p1 90\npress p1 interact\nhold p1 down 14")
    assert (lab["door.front.open"], lab["p1.room"]) == (0, "Hall")
    assert (lab["room.Hall.lit"], lab["room.Kitchen.lit"]) == (1, 0)
    lab.run("wait 1\ndoor front open\nhold p1 down 1")
    assert (lab["p1.room"], lab["switch.hall_switch.on"]) == (None, False)


def test_a_hunt_ends_when_nobody_is_left_inside(start):
    assert not start(ENTER_HALL_SCRIPT + "ghost hunt\ntp p1 10 16\nwait 0.1")["ghost.hunting"]


@pytest.mark.parametrize(
    ("settings", "expected_end_time"),
    [
        ({"difficulty": "professional"}, 0),
        ({"difficulty": "nightmare"}, 45),
        ({"difficulty": "nightmare", "kill_extension": "medium"}, 55),
        ({"difficulty": "nightmare", "kill_extension": "high"}, 65),
    ],
)
def test_a_kill_ends_the_hunt_or_extends_it(start, settings, expected_end_time):
    lab = start("tp p1 18 11\ntp p2 Hall\ntp ghost 18.5 11", players=2, grace=0, **settings)
    lab.run("ghost hunt\nwait 0.1\nghost freeze")
    assert (lab["p1.alive"], lab["p2.sanity"]) == (False, 85)
    lab.run(f"wait {expected_end_time}")
    assert lab.events("hunt_ended")[0]["t"] == approx(expected_end_time, abs=0.05)


def test_a_hunting_ghost_blinks(start):
    lab = start(ENTER_HALL_SCRIPT + "ghost hunt", ghost="spirit", grace=0, hunt_duration="high")
    appearance, visibility_trace = lab.world.get(the_ghost(lab.world), HuntAppearance), ""
    for _tick in range(800):
        lab.run_ticks()
        visibility_trace += "x" if appearance.visible else " "
    assert {len(flash) for flash in visibility_trace.split()[:-1]} <= set(range(3, 10))
    assert {len(gap) for gap in visibility_trace.strip().split("x") if gap} <= set(range(3, 29))
    assert len(visibility_trace.split()) > 800 / 32
