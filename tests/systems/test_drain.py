"""The passive sanity drain and its modifiers."""

import pytest
from pytest import approx

from tests.support import START_INVESTIGATION_SCRIPT, write_test_map

ENTER_KITCHEN_SCRIPT = START_INVESTIGATION_SCRIPT + "tp p1 Kitchen\n"
SECONDS_TO_LOSE_TEN = {
    "small": (166.7, 83.3, 55.6, 41.7),
    "medium": (250, 125, 83.3, 62.5),
    "large": (400, 200, 133.3, 100),
}


@pytest.mark.parametrize("size", SECONDS_TO_LOSE_TEN)
@pytest.mark.parametrize("column", range(4))
def test_darkness_drains_ten_points_in_the_expected_time(start, tmp_path, size, column):
    map_path, drain = write_test_map(tmp_path, size=size), (0.5, 1, 1.5, 2)[column]
    lab = start(ENTER_KITCHEN_SCRIPT, map=map_path, drain=drain, setup=0, players=2)
    lab.run(f"wait {SECONDS_TO_LOSE_TEN[size][column]}")
    assert lab["p1.sanity"] == approx(90, abs=0.015)


@pytest.mark.parametrize(
    ("size", "setup_rate", "normal_rate"),
    [("small", 0.09, 0.12), ("medium", 0.05, 0.08), ("large", 0.03, 0.05)],
)
def test_the_drain_is_slower_until_setup_ends(start, tmp_path, size, setup_rate, normal_rate):
    lab = start(
        ENTER_KITCHEN_SCRIPT + "wait 10",
        map=write_test_map(tmp_path, size=size),
        setup=10,
        players=2,
    )
    assert lab["p1.sanity"] == approx(100 - 10 * setup_rate)
    lab.run("wait 10")
    assert lab["p1.sanity"] == approx(100 - 10 * setup_rate - 10 * normal_rate)


def test_nothing_drains_and_setup_waits_until_an_exit_opens(start):
    lab = start("ghost freeze\ntp p1 Kitchen\ndoor living_door open\nwait 10")
    assert (lab["p1.sanity"], lab["setup.left"]) == (100, 300)
    lab.run("door front open\ndoor front shut\nwait 10")
    assert lab["p1.sanity"] < 100
    assert lab["setup.left"] == approx(290)


def test_nothing_drains_off_the_site(start):
    lab = start(START_INVESTIGATION_SCRIPT + "tp p2 10 15\nwait 10", players=2, setup=0)
    assert lab["p1.sanity"] == lab["p2.sanity"] == 100


def test_starting_alone_halves_the_drain_but_being_left_alone_does_not(start):
    assert start(ENTER_KITCHEN_SCRIPT + "wait 10", setup=0)["p1.sanity"] == approx(99.4)
    assert start(ENTER_KITCHEN_SCRIPT + "kill p2", setup=0, players=2)["p1.drain"] == approx(0.12)


@pytest.mark.parametrize(
    ("room", "script", "drain_fraction"),
    [
        ("Kitchen", "lights Kitchen on", 0),
        ("Kitchen", "lights Kitchen on\nbreaker off", 1),
        ("Kitchen", "lights living_room on", 1),
        ("Gallery", "lights Gallery on", 0.8),
        ("living_room", "switch living_a on", 0.5),
        ("living_room", "lights living_room on", 0),
        ("living_room", "switch lamp on\nswitch tv on\ngive p1 flashlight\npress p1 use", 1),
    ],
)
def test_only_the_rooms_own_powered_main_lights_protect(start, room, script, drain_fraction):
    lab = start(f"{START_INVESTIGATION_SCRIPT}tp p1 {room}\n{script}\nwait 10", setup=0, players=2)
    assert lab["p1.sanity"] == approx(100 - 1.2 * drain_fraction)


def test_lights_do_not_reduce_a_sudden_loss(start):
    assert start(ENTER_KITCHEN_SCRIPT + "lights Kitchen on\nkill p2", players=2)["p1.sanity"] == 85


def test_sanity_stops_at_zero_without_a_death_or_a_hunt(start):
    lab = start(ENTER_KITCHEN_SCRIPT + "wait 20", sanity=1, setup=0, drain=2)
    assert (lab["p1.sanity"], lab["p1.alive"], lab["ghost.hunting"]) == (0, True, False)


def test_a_drain_of_zero_takes_nothing(start):
    assert start(ENTER_KITCHEN_SCRIPT + "wait 10", drain=0, setup=0)["p1.sanity"] == 100
