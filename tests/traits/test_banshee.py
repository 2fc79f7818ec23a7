import math
from collections import Counter

import pytest

from game.components.ghost import Decided, GhostConfig, GhostType, PathFollower
from game.site.pathfinding import compute_path_length
from game.traits.queries import describe_ghost_tells
from tests.support import START_INVESTIGATION_SCRIPT, assert_chance, get_xy, write_single_room_map
from tests.traits.helpers import CONTROLLED_SETTINGS, can_ghost_hunt, find_ghost_component


def start_with_two_players(start, script="", ghost="banshee", **settings):
    """Return the lab, the banshee's target for the default seed, and the other investigator."""
    target = start(ghost="banshee", players=2)["ghost.target"]
    other = "p2" if target == "p1" else "p1"
    script = script.format(target=target, other=other)
    return start(script, ghost=ghost, players=2, **CONTROLLED_SETTINGS, **settings), target, other


def test_it_is_always_a_woman_and_picks_its_target_at_random(start):
    labs = [start(ghost="banshee", players=2, seed=seed) for seed in range(40)]
    female_names = labs[0].world.given(GhostConfig).female_names
    assert all(lab["ghost.name"].split()[0] in female_names for lab in labs)
    assert any(start(seed=seed)["ghost.name"].split()[0] not in female_names for seed in range(10))
    assert_chance(sum(lab["ghost.target"] == "p1" for lab in labs), 40, 0.5)


def test_it_keeps_its_target_until_they_die(start):
    lab, target, other = start_with_two_players(
        start, START_INVESTIGATION_SCRIPT + "tp {other} Hall\nwait 5"
    )
    assert lab["ghost.target"] == target
    lab.run(f"kill {target}")
    assert lab["ghost.target"] == other


@pytest.mark.parametrize(
    ("ghost", "target_sanity", "other_sanity", "can_hunt"),
    [("banshee", 49, 100, 1), ("spirit", 49, 100, 0), ("banshee", 50, 0, 0), ("spirit", 50, 0, 1)],
)
def test_it_hunts_by_its_targets_sanity_alone(start, ghost, target_sanity, other_sanity, can_hunt):
    lab, target, other = start_with_two_players(
        start, START_INVESTIGATION_SCRIPT + "tp {other} Hall", ghost
    )
    lab.run(f"set {target}.sanity {target_sanity}\nset {other}.sanity {other_sanity}")
    assert can_ghost_hunt(lab) == can_hunt


@pytest.mark.parametrize(
    ("ghost", "script", "survives"),
    [
        ("banshee", "tp {target} 40 7", True),
        ("banshee", "", False),
        ("spirit", "tp {target} 40 7", False),
    ],
)
def test_it_harms_nobody_else_while_its_target_is_inside(start, tmp_path, ghost, script, survives):
    script_text = f"tp ghost 10 7\ntp {{other}} 12 7\n{script}\nghost hunt\nwait 3"
    lab, _target, other = start_with_two_players(
        start, script_text, ghost, map=write_single_room_map(tmp_path)
    )
    assert lab[f"{other}.alive"] == survives


@pytest.mark.parametrize(
    ("ghost", "script", "long_roam_chance", "stalk_chance"),
    [
        ("banshee", "tp p1 40 7", 1 / 2, 1 / 3),
        ("banshee", "", 1 / 2, 0),
        ("spirit", "tp p1 40 7", 0.2, 0),
    ],
)
def test_half_its_roams_are_long_and_a_third_are_a_step_toward_its_target(
    start, tmp_path, ghost, script, long_roam_chance, stalk_chance
):
    lab, purposes = (
        start(script, map=write_single_room_map(tmp_path), ghost=ghost, evidence=0),
        Counter(),
    )
    for _roam in range(600):
        lab.run("tp ghost 20 7")
        lab.world.emit(Decided("roam"))
        lab.run("ghost do roam")
        path_follower = find_ghost_component(lab, PathFollower)
        purposes[path_follower.purpose] += 1
        if path_follower.purpose == "stalk":
            assert compute_path_length(path_follower.path) <= 3 + 1e-6
            assert path_follower.path[-1].x > 22
    assert_chance(purposes["long_roam"], 600, long_roam_chance)
    assert_chance(purposes["stalk"], 600, stalk_chance)


def test_the_journal_says_that_half_its_roams_are_long(start):
    rules = start().rules
    assert "50% of its roams" in " ".join(
        describe_ghost_tells(rules, rules.table(GhostType)["banshee"])
    )


@pytest.mark.parametrize(("ghost", "reaches_target"), [("banshee", True), ("wraith", False)])
def test_its_dots_walk_heads_for_its_target_in_another_room(start, ghost, reaches_target):
    script_text = "tp ghost 9 4\ntp p1 9 11\nghost do dots\nwait 5"
    lab = start(script_text, ghost=ghost, room="Living Room")
    assert (math.dist(get_xy(lab, "ghost"), get_xy(lab, "p1")) < 1) == reaches_target


@pytest.mark.parametrize(
    ("ghost", "role", "manifestation_kind", "cost"),
    [
        ("banshee", "target", "singing", 15),
        ("banshee", "other", "singing", 10),
        ("banshee", "target", "walking", 10),
        ("spirit", "target", "singing", 10),
    ],
)
def test_its_song_costs_its_target_fifteen_sanity(start, ghost, role, manifestation_kind, cost):
    script_text = (
        f"{START_INVESTIGATION_SCRIPT}tp ghost 17 5\n"
        f"tp {{{role}}} 18 5\nghost manifest {manifestation_kind}\nwait 2"
    )
    lab, target, other = start_with_two_players(start, script_text, ghost)
    assert lab[f"{target if role == 'target' else other}.sanity"] == 100 - cost


@pytest.mark.parametrize(("ghost", "chance"), [("banshee", 0.33), ("spirit", 0)])
def test_a_third_of_its_parabolic_sounds_are_a_scream(start, ghost, chance):
    lab = start(
        "tp ghost 17 5\ntp p1 10 5\nface p1 0\ngive p1 parabolic_mic\npress p1 use", ghost=ghost
    )
    lab.run("repeat 400 ghost do whisper")
    assert len(lab.events("answered")) == 400
    assert_chance(len(lab.events("answered", answer="scream")), 400, chance)
