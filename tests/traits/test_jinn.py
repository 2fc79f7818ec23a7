import pytest
from pytest import approx

from tests.support import write_single_room_map


@pytest.mark.parametrize(
    ("ghost", "script", "sanity_loss"),
    [
        ("jinn", "tp p1 7 3", 25),
        ("jinn", "tp p1 15.9 7", 25),
        ("jinn", "tp p1 16.1 7", 0),
        ("jinn", "tp p1 13 8.6 -1", 0),
        ("jinn", "tp p1 7 3\nbreaker off", 0),
        ("spirit", "tp p1 7 3", 0),
    ],
)
def test_with_power_it_drains_someone_in_its_room_or_within_three_metres(
    start, ghost, script, sanity_loss
):
    assert (
        start(f"tp ghost 13 7\n{script}\nghost power", ghost=ghost)["p1.sanity"]
        == 100 - sanity_loss
    )


def test_it_drains_only_one_and_leaves_emf_at_the_breaker(start):
    lab = start("tp ghost 17 5\ntp p1 17 6\ntp p2 17 7\nghost power", ghost="jinn", players=2)
    assert sorted([lab["p1.sanity"], lab["p2.sanity"]]) == [75, 100]
    lab.run("give p1 emf_reader\npress p1 use")
    assert lab["p1.reading"] == 1
    lab.run("tp p1 7 9 -1")
    assert lab["p1.reading"] in (2, 5)


@pytest.mark.parametrize(
    ("ghost", "breaker", "x", "speed"),
    [
        ("jinn", "on", 13.2, 2.5),
        ("jinn", "on", 12.9, 1.7),
        ("jinn", "off", 20, 1.7),
        ("spirit", "on", 20, 1.7),
    ],
)
def test_with_power_it_dashes_at_someone_far_off(start, tmp_path, ghost, breaker, x, speed):
    lab = start(
        f"tp ghost 10 7\ntp p1 {x} 7",
        map=write_single_room_map(tmp_path),
        ghost=ghost,
        breaker=breaker,
        grace=0,
    )
    lab.run("ghost hunt")
    lab.run_ticks()
    assert lab["ghost.speed"] == approx(speed, abs=0.01)


def test_it_does_not_dash_at_someone_it_cannot_see(start):
    lab = start("tp ghost Gallery\ntp p1 Hall\nghost hunt\nwait 1", ghost="jinn", grace=0)
    assert lab["ghost.speed"] == 1.7


@pytest.mark.parametrize(("ghost", "cuts_power"), [("jinn", False), ("spirit", True)])
def test_it_never_cuts_the_power_by_interaction_or_as_a_hunt_ends(start, ghost, cuts_power):
    lab = start("tp ghost 8 10 -1\nghost interact breaker_34", ghost=ghost)
    assert lab["power"] != cuts_power
    lab = start("ghost hunt\nwait 0.1\n" * 100, ghost=ghost)
    assert lab["power"] != cuts_power


def test_it_may_turn_the_power_on(start):
    assert start("tp ghost 8 10 -1\nghost interact breaker_34", ghost="jinn", breaker="off")[
        "power"
    ]
