"""The ghost's decision probabilities, decision timing and roaming."""

import math
from collections import Counter
from itertools import pairwise

import pytest
from pytest import approx

from game.components.ghost import PathFollower
from game.systems.ghost.decisions import compute_deed_probabilities
from game.systems.ghost.roaming import start_roam
from game.systems.queries import the_ghost
from tests.support import (
    assert_chance,
    assert_spans_range,
    force_ghost_decision,
    get_xy,
    write_single_room_map,
)

SPECIAL_DEEDS = ("breaker", "power", "manifest")
EXPECTED_PROBABILITIES = {  # sanity: active, interaction, special, roam, home
    100: (0.005, 0.168, 0.002, 0.333, 0.498),
    75: (0.130, 0.204, 0.047, 0.314, 0.435),
    50: (0.255, 0.240, 0.093, 0.295, 0.372),
    25: (0.380, 0.276, 0.138, 0.276, 0.310),
    0: (0.500, 0.311, 0.182, 0.258, 0.250),
}


def group_by_table_column(values_by_deed):
    """Return the interaction, special, roam and home totals of `values_by_deed`."""
    special = sum(values_by_deed[deed] for deed in SPECIAL_DEEDS)
    return values_by_deed["interact"], special, values_by_deed["roam"], values_by_deed["home"]


@pytest.mark.parametrize("sanity", EXPECTED_PROBABILITIES)
def test_decisions_follow_the_expected_probabilities(start, sanity):
    lab = start("door front open", ghost="spirit", players=2, sanity=sanity)
    probabilities = group_by_table_column(
        compute_deed_probabilities(lab.world, the_ghost(lab.world))
    )
    assert (lab["ghost.active_chance"], *probabilities) == approx(
        EXPECTED_PROBABILITIES[sanity], abs=0.00051
    )
    for _decision in range(800):
        force_ghost_decision(lab)
    deed_counts = Counter(event["deed"] for event in lab.events("decided"))
    for count, chance in zip(
        group_by_table_column(deed_counts), EXPECTED_PROBABILITIES[sanity][1:], strict=True
    ):
        assert_chance(count, 800, chance)


@pytest.mark.parametrize(
    ("events", "expected_percentages"),
    [("low", (11.8, 47.2, 41)), ("medium", (8.3, 33.3, 58.3)), ("high", (4.9, 19.4, 75.7))],
)
def test_the_event_setting_splits_the_special_deeds(start, events, expected_percentages):
    world = start(events=events, sanity=0).world
    probabilities = compute_deed_probabilities(world, the_ghost(world))
    assert [100 * probabilities[deed] / (2 / 11) for deed in SPECIAL_DEEDS] == approx(
        expected_percentages, abs=0.1
    )


@pytest.mark.parametrize(
    ("settings", "chance"),
    [
        ({"difficulty": "amateur", "players": 1}, 0.5 * 66 / 100),
        ({"difficulty": "amateur"}, 0.5 * 51 / 100),
        ({"difficulty": "intermediate"}, 0.5 * 51 / 115),
        ({"difficulty": "professional"}, 0.5 * 51 / 130),
        ({"difficulty": "professional", "activity": "high"}, 0.5 * 51 / 100),
    ],
)
def test_an_easier_difficulty_and_playing_alone_make_it_more_active(start, settings, chance):
    assert start(**{"players": 2, "sanity": 50, **settings})["ghost.active_chance"] == approx(
        chance
    )


def test_an_insane_teammate_in_the_truck_raises_the_ghosts_activity(start):
    lab = start("tp p1 Kitchen\nset p2.sanity 0", players=2)
    assert lab["ghost.active_chance"] == approx(0.255)


def test_the_ghost_is_dormant_until_an_exit_opens(start):
    lab = start("tp p1 Kitchen", sanity=0, setup=0)
    previous_position = get_xy(lab, "ghost")
    lab.run("wait 60")
    assert not lab.events("decided")
    assert get_xy(lab, "ghost") == previous_position


def test_the_ghost_waits_two_to_six_seconds_after_each_deed(start):
    lab = start("door front open\nwait 500")
    events = [event for event in lab.recorder.events if event["event"] in ("decided", "arrived")]
    wait_seconds = [
        current["t"] - previous["t"]
        for previous, current in pairwise(events)
        if current["event"] == "decided"
    ]
    assert_spans_range(wait_seconds, 2 - 0.04, 6 + 0.04)


def test_short_roams_stay_within_three_metres_and_long_ones_within_eleven(start, tmp_path):
    lab = start("tp ghost 20 7", map=write_single_room_map(tmp_path), roaming="high", sanity=100)
    ghost, lengths = the_ghost(lab.world), {"roam": [], "long_roam": []}
    for _roam in range(600):
        start_roam(lab.world, ghost)
        path_follower = lab.world.get(ghost, PathFollower)
        lengths[path_follower.purpose].append(math.dist(path_follower.path[-1][:2], (20, 7)))
    assert_chance(len(lengths["long_roam"]), 600, 0.3)
    assert 2.8 < max(lengths["roam"]) <= 3 + 1e-4
    assert 8 < max(lengths["long_roam"]) <= 11


def test_away_from_the_favorite_no_roam_is_long(start):
    lab = start("tp ghost Gallery", room="Kitchen", roaming="high", sanity=0)
    for _roam in range(50):
        start_roam(lab.world, the_ghost(lab.world))
        assert lab.world.get(the_ghost(lab.world), PathFollower).purpose == "roam"


def test_it_walks_home_through_doors_and_down_the_stairs(start):
    lab = start("door front open\ntp ghost Bedroom", room="Cellar")
    while lab["ghost.room"] != "Cellar" and lab["time"] < 120:
        previous_position = get_xy(lab, "ghost")
        lab.run_ticks()
        assert math.dist(previous_position, get_xy(lab, "ghost")) <= 1.7 / 30 + 1e-6
    assert lab["ghost.room"] == "Cellar"
