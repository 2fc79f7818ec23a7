"""Sanity presets, the setup minimum, the monitor and medication."""

import pytest
from pytest import approx

from game.components.settings import Difficulty
from tests.support import START_INVESTIGATION_SCRIPT, assert_spans_range


@pytest.mark.parametrize(
    ("difficulty", "sanity", "setup", "drain", "medication", "power", "monitors"),
    [
        ("quick", 65, 60, 2, 40, True, True),
        ("amateur", 100, 300, 1, 40, True, True),
        ("intermediate", 100, 120, 1.5, 35, False, True),
        ("professional", 100, 0, 2, 30, False, True),
        ("nightmare", 100, 0, 2, 25, False, False),
        ("insanity", 75, 0, 2, 20, False, False),
    ],
)
def test_each_preset_sets_sanity_setup_drain_medication_power_and_monitors(
    start, difficulty, sanity, setup, drain, medication, power, monitors
):
    lab = start(START_INVESTIGATION_SCRIPT, difficulty=difficulty, players=2)
    assert (lab["p1.sanity"], lab["setup.left"], lab["power"]) == (sanity, setup, power)
    for monitor in ("team", "p1.sanity", "activity"):
        assert (lab[f"monitor.{monitor}"] is not None) == monitors
    lab.run("set setup.left 0\ntp p2 Kitchen\nset p1.sanity 10")
    assert lab["p2.drain"] == approx(0.12 * drain)
    lab.run("give p1 medication\npress p1 use\nwait 12")
    assert lab["p1.sanity"] == approx(10 + medication)


def test_quick_differs_from_amateur_in_sanity_setup_drain_and_pay(start):
    presets = start().rules.table(Difficulty)
    quick, amateur = presets["quick"].model_dump(), presets["amateur"].model_dump()
    differing_keys = {key for key in quick if quick[key] != amateur[key]}
    assert differing_keys == {"name", "summary", "sanity", "setup", "drain", "pay"}


def test_team_sanity_is_the_mean_of_the_living_wherever_they_are(start):
    lab = start("tp p1 Kitchen\nset p1.sanity 90\nset p2.sanity 70\nset p3.sanity 20", players=3)
    assert lab["team.sanity"] == 60
    lab.run("set setup.left 0\nkill p3")
    assert lab["team.sanity"] == 65


def test_a_death_costs_everyone_else_fifteen_even_the_dead(start):
    lab = start("kill p1\nkill p2\nkill p2", players=3, setup=0)
    assert [lab[f"p{number}.sanity"] for number in (1, 2, 3)] == [85, 85, 70]


def test_setup_holds_the_drain_at_fifty_until_it_ends(start):
    lab = start(
        START_INVESTIGATION_SCRIPT + "tp p1 Kitchen\nwait 20", sanity=50.5, setup=20, players=2
    )
    assert lab["p1.sanity"] == 50
    assert len(lab.events("setup_ended")) == 1
    lab.run("wait 10")
    assert lab["p1.sanity"] == approx(48.8)


@pytest.mark.parametrize(("initial_sanity", "expected_sanity"), [(70, 55), (55, 50), (30, 30)])
def test_in_setup_a_sudden_loss_stops_at_fifty_and_raises_nobody(
    start, initial_sanity, expected_sanity
):
    assert (
        start(START_INVESTIGATION_SCRIPT + "kill p2\nwait 1", players=2, sanity=initial_sanity)[
            "p1.sanity"
        ]
        == expected_sanity
    )


def test_the_monitor_offset_is_up_to_two_points_per_investigator(start):
    lab = start(players=3, sanity=65)
    individual_readings, team_readings = [], []
    for _refresh in range(150):
        lab.run("wait 2")
        individual_readings.append(lab["monitor.p1.sanity"])
        team_readings.append(lab["monitor.team"])
    assert_spans_range(individual_readings, 63, 67)
    assert_spans_range(team_readings, 59, 71, margin_fraction=0.25)
    assert lab["team.sanity"] == 65


def test_the_monitor_shows_nothing_for_the_dead(start):
    assert start("kill p2", players=2)["monitor.p2.sanity"] is None


@pytest.mark.parametrize(("tier", "seconds"), [(1, 20), (2, 10), (3, 10)])
def test_medication_works_evenly_over_its_period_and_is_used_up(start, tier, seconds):
    lab = start(f"give p1 medication {tier}\npress p1 use", sanity=20, medication=50)
    assert (lab["p1.sanity"], lab["p1.holding"]) == (20, None)
    for expected in (45, 70, 70):
        lab.run(f"wait {seconds / 2}")
        assert lab["p1.sanity"] == approx(expected)


@pytest.mark.parametrize(
    ("initial_sanity", "expected_sanity", "expected_held_item"),
    [(95, 100, None), (96, 96, "medication")],
)
def test_medication_stops_at_full_and_is_refused_above_ninety_five(
    start, initial_sanity, expected_sanity, expected_held_item
):
    lab = start("give p1 medication\npress p1 use\nwait 10", sanity=initial_sanity)
    assert (lab["p1.sanity"], lab["p1.holding"]) == (expected_sanity, expected_held_item)


@pytest.mark.parametrize(("amount", "expected_sanity"), [(0, 10), (40, 90)])
def test_two_doses_add_up(start, amount, expected_sanity):
    lab = start("give p1 medication\npress p1 use\nwait 3\n" * 2, sanity=10, medication=amount)
    lab.run("wait 10")
    assert lab["p1.sanity"] == approx(expected_sanity)
