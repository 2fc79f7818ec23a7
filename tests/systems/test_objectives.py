"""Tests for objectives, the bone and pay."""

import pytest

from game.components.reward import (
    DailyTaskDefinition,
    ObjectiveDefinition,
    ObjectiveProgress,
    Photo,
    PhotoAlbum,
)
from game.engine.geometry import Point
from game.systems.objectives.objective_tracking import achieve
from game.systems.objectives.pay import compute_pay
from game.systems.queries import place_of
from tests.support import build_tmx_object, get_named_entity

USE = "press p1 use\n"
APPROACH_GHOST = "tp p1 17.5 11\n"
BURN_INCENSE = f"give p1 igniter\ngive p1 incense\n{USE}wait 0.2\n"
LEAVE_SITE = "tp p1 4 19\nwait 0.1\n"
# By objective id: a script that almost meets the objective, then a script that meets it.
OBJECTIVE_SCRIPTS = {
    "emf_reading": (
        f"{APPROACH_GHOST}give p1 emf_reader\n{USE}",
        "ghost manifest standing\nwait 0.4",
    ),
    "ghost_photo": (
        f"{APPROACH_GHOST}give p1 photo_camera\n{USE}wait 2",
        f"ghost manifest standing\n{USE}",
    ),
    "motion": (
        f"give p1 motion_sensor\n{USE}tp p1 9 10\nwait 0.2\ntp p1 Hall\nwait 2.2",
        "tp ghost 10 10",
    ),
    "crucifix": (
        f"give p1 crucifix\nghost hunt\n{LEAVE_SITE}",
        f"{APPROACH_GHOST}tp ghost 19 11\nghost hunt",
    ),
    "witness": ("ghost manifest standing", APPROACH_GHOST),
    "escape": (
        f"ghost hunt\nwait 0.3\n{LEAVE_SITE}",
        f"{APPROACH_GHOST}tp ghost 19 11\nghost hunt\nwait 0.3\n{LEAVE_SITE}",
    ),
    "low_sanity": ("set p1.sanity 25", "set p1.sanity 24.9"),
    "parabolic": ("ghost do whisper\nwait 4", f"give p1 parabolic_mic\n{USE}ghost do whisper"),
    "salt": (f"give p1 salt\n{USE}wait 0.2", "tp ghost 8.4 10\nwait 0.2"),
    "incense": (BURN_INCENSE, f"{APPROACH_GHOST}wait 0.2"),
    "blow_out": (
        f"{APPROACH_GHOST}give p1 igniter\n{USE}press p1 drop\nghost interact {{}}",
        f"give p1 igniter\ngive p1 firelight\n{USE}press p1 drop\nghost interact {{}}",
    ),
    "incense_chase": (
        f"tp p1 13.5 11\nghost hunt\nwait 0.2\ntp ghost 15 11\n{BURN_INCENSE}",
        f"{APPROACH_GHOST}wait 6\n{BURN_INCENSE}",
    ),
}
GEARLESS_OBJECTIVES = {"witness", "escape", "low_sanity"}


def run_script(lab, script):
    """Run `script` line by line, replacing `{}` with the name of the last item moved."""
    for line in script.splitlines():
        lab.run(line.format(*(event["item"] for event in lab.events("gear_moved")[-1:])))


def collect_selected_objectives(start, **settings):
    """Return every objective id that is selected under `settings` in 20 seeds."""
    lab, selected_ids = start(**settings), set()
    for seed in range(20):
        lab.start(lab.contract.settings.copy_with(seed=seed))
        assert len(set(lab["objectives"])) == len(lab["objectives"]) <= 3
        selected_ids |= set(lab["objectives"])
    return selected_ids


@pytest.mark.parametrize("objective", OBJECTIVE_SCRIPTS)
def test_each_objective_can_be_met_and_is_paid_once(start_indoors, objective):
    lab = start_indoors(grace=0)
    lab.world.single(ObjectiveProgress).objectives = [objective]
    near_miss_script, success_script = OBJECTIVE_SCRIPTS[objective]
    run_script(lab, near_miss_script)
    assert objective not in lab["feats"]
    run_script(lab, success_script)
    assert objective in lab["feats"]
    achieve(lab.world, objective)
    lab.run_ticks()
    assert len(lab.events("objective_met", objective=objective)) == 1
    pays_more = objective in ("incense", "incense_chase", "blow_out")
    assert compute_pay(lab.world).lines[1][1] == (30 if pays_more else 25)


def test_death_during_a_hunt_prevents_the_escape_feat(start_indoors):
    lab = start_indoors(
        f"{APPROACH_GHOST}ghost hunt\nwait 0.3\nkill p2\n{LEAVE_SITE}", players=2, grace=0
    )
    assert lab.events("hunt_ended")
    assert not {"escape", "survive_hunt"} & set(lab["feats"])


def test_low_sanity_uses_the_team_average_and_zero_sanity_any_investigator(start_indoors):
    lab = start_indoors("set p1.sanity 0.1", players=2)
    assert lab["feats"] == []
    lab.run("set p1.sanity 0")
    assert lab["feats"] == ["zero_sanity"]
    lab.run("set p2.sanity 49")
    assert "low_sanity" in lab["feats"]
    assert [
        task.pay
        for task in lab.rules.table(DailyTaskDefinition).values()
        if task.feat == "zero_sanity"
    ] == [50]


def test_three_objectives_are_selected_from_all_twelve(start):
    assert len(start()["objectives"]) == 3
    assert (
        collect_selected_objectives(start)
        == set(OBJECTIVE_SCRIPTS)
        == set(start().rules.table(ObjectiveDefinition))
    )


@pytest.mark.parametrize(
    ("settings", "expected_ids"),
    [
        ({"loadout": "flashlight"}, GEARLESS_OBJECTIVES),
        ({"loadout": "incense,firelight"}, GEARLESS_OBJECTIVES),
        ({"loadout": "incense,igniter"}, GEARLESS_OBJECTIVES | {"incense", "incense_chase"}),
        ({"loadout": "salt"}, GEARLESS_OBJECTIVES | {"salt"}),
        ({"loadout": "salt", "ghost": "wraith"}, GEARLESS_OBJECTIVES),
        (
            {"loadout": "crucifix,incense,igniter", "friendly": True},
            {"witness", "low_sanity", "incense"},
        ),
        ({"loadout": "crucifix", "drain": 0}, {"witness"}),
        ({"loadout": "crucifix", "drain": 0, "sanity": 49}, {"witness", "escape", "crucifix"}),
        ({"loadout": "photo_camera", "drain": 0, "ghost": "shade"}, set()),
    ],
)
def test_only_what_the_ghost_the_gear_and_the_difficulty_allow_is_drawn(
    start, settings, expected_ids
):
    assert collect_selected_objectives(start, **settings) == expected_ids


def test_there_is_one_bone_and_it_can_be_walked_to(start):
    lab, positions = start(), set()
    for seed in range(10):
        lab.start(lab.contract.settings.copy_with(seed=seed))
        positions.add(place_of(lab.world, get_named_entity(lab, "bone")))
    assert len(positions) == 10
    assert all(lab.contract.site.mesh.contains_point(position) for position in positions)


@pytest.mark.parametrize(
    ("size", "ghost_pay", "bone_pay"), [("small", 100, 25), ("medium", 150, 35), ("large", 200, 50)]
)
def test_the_right_ghost_and_the_bone_pay_by_the_maps_size(
    start_in_single_room, size, ghost_pay, bone_pay
):
    lab = start_in_single_room(
        "tp p1 10 6\npress p1 interact", build_tmx_object("bone_spot", 10, 5), size=size, cursed=0
    )
    assert (lab["result.pay"], lab["p1.holding"]) == (bone_pay, None)
    lab.run("press p1 interact\nverdict spirit")
    assert lab["result.pay"] == 2 * ghost_pay + bone_pay


def set_progress(lab, met_count=3, has_bone=True, stars=(3,) * 10):
    """Meet `met_count` of three objectives that pay 25, 25 and 30, and add a print photo per
    rating.
    """
    lab.world.single(ObjectiveProgress).objectives = objective_ids = ["witness", "salt", "incense"]
    for feat in objective_ids[:met_count] + ["bone"] * has_bone:
        achieve(lab.world, feat)
    origin = Point(0, 0, 0)
    lab.world.single(PhotoAlbum).photos = [
        Photo("print", 1, star_count, origin, origin, 0) for star_count in stars
    ]


@pytest.mark.parametrize(
    ("progress", "ending_script", "expected_amounts", "expected_total"),
    [
        ({}, "verdict spirit", [100, 80, 180, 25, 50, 50], 485),
        ({}, "verdict mare", [0, 80, 0, 25, 50], 155),
        ({}, "kill p1\nverdict spirit", [100, 80, 0, 25, 50, 50], 152.5),
        ({"met_count": 2}, "verdict spirit", [100, 50, 150, 25, 50], 375),
        ({"has_bone": False}, "verdict spirit", [100, 80, 180, 0, 50], 410),
        ({"stars": [3] * 9}, "verdict spirit", [100, 80, 180, 25, 45], 430),
        ({"stars": [3] * 9 + [2]}, "verdict spirit", [100, 80, 180, 25, 47], 432),
    ],
)
def test_pay_is_itemized(start, progress, ending_script, expected_amounts, expected_total):
    lab = start(difficulty="nightmare")
    set_progress(lab, **progress)
    lab.run(ending_script)
    assert [amount for _label, amount in compute_pay(lab.world).lines] == expected_amounts
    assert lab["result.pay"] == 4 * expected_total
