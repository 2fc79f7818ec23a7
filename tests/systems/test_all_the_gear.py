"""Tests that use all of the tools together."""

import random

import pytest

from game.base import load_rules
from game.components.gear import Gear, GearDefinition, Hands
from game.components.ghost import GhostType
from game.components.spatial import Position
from game.systems.gear.readout import get_readout
from tests.support import START_INVESTIGATION_SCRIPT, place_item, spawn_object_at

GHOST_TYPES = load_rules().table(GhostType)
SWITCH_ON = "press p1 use"
ACTION_NAMES = (
    "use",
    "use",
    "adjust",
    "drop",
    "interact",
    "cycle",
    "next_slot",
    "flashlight",
    "watch",
)


def collect_evidence(lab, x, y):
    """Use every evidence tool two metres east of `x`, `y`, whether or not the ghost is there."""
    for gear_id in ("writing_book", "dots"):
        place_item(lab, gear_id, 3, x + 2, y, facing=180)
    lab.run("give p1 thermometer 3\nghost do dots\nghost interact")
    lab.run(f"repeat 40 ghost interact {spawn_object_at(lab, 'mirror', x + 1, y)}")
    lab.run(f"give p1 emf_reader 3\n{SWITCH_ON}\ngive p1 uv_light 3\n{SWITCH_ON}")
    lab.run(f"give p1 spirit_box 3\n{SWITCH_ON}\nrepeat 20 say p1 are you here")
    lab.run(f"give p1 video_camera 3\n{SWITCH_ON}\nhold p1 turn_right 4")


@pytest.mark.parametrize("ghost", ["spirit", "yurei", "poltergeist"])
def test_orbs_are_in_the_favorite_and_all_other_evidence_where_the_ghost_is(start, ghost):
    lab = start(
        START_INVESTIGATION_SCRIPT + "tp ghost 9 4\nset room.living_room.temperature 1",
        ghost=ghost,
        room="Gallery",
    )
    lab.run("wait 65")
    collect_evidence(lab, 17, 11)
    assert set(lab["p1.seen"]) == {"orbs"} & set(GHOST_TYPES[ghost].evidence)
    collect_evidence(lab, 9, 4)
    assert set(lab["p1.seen"]) == set(GHOST_TYPES[ghost].evidence)


@pytest.mark.parametrize("seed", range(6))
def test_random_gear_actions_lose_no_item_and_replay_deterministically(start, seed):
    rng = random.Random(seed)
    lab = start(ghost=rng.choice(sorted(GHOST_TYPES)), seed=seed, players=2, sanity=30, setup=0)
    lab.run(
        "door front open\ntp ghost Kitchen\ntp p1 Kitchen\ntp p2 Kitchen\nset p1.unkillable true"
    )
    gear_arguments = [
        f"{gear_id} {tier + 1}"
        for gear_id, definition in lab.world.table(GearDefinition).items()
        for tier in range(len(definition.tiers))
    ]
    for _step in range(250):
        investigator = rng.choice(["p1", "p2"] if lab["p2.alive"] else ["p1"])
        if not lab[f"{investigator}.alive"]:  # a tarot card ignores `unkillable`
            continue
        commands = [
            *(f"press {investigator} {gear_id}" for gear_id in ACTION_NAMES),
            *[f"give {investigator} {rng.choice(gear_arguments)}"] * 3,
            *[f"hold {investigator} {rng.choice(['up', 'down', 'left', 'right'])} 0.4"] * 3,
            "ghost " + rng.choice(["hunt", "manifest", "power", "interact", "do dots"]),
            f"say {investigator} where are you",
        ]
        lab.run(rng.choice(commands))
    for item, gear in lab.world.each(Gear):
        assert get_readout(lab.world, item)
        is_held = gear.holder is not None and item in lab.world.get(gear.holder, Hands).slots
        assert is_held != lab.world.has(item, Position)
    expected_hash = lab["hash"]
    lab.run("rewind 0")
    assert lab["hash"] == expected_hash
