"""Incense, crucifixes, salt and the hunt cooldown, by ghost type."""

import pytest
from pytest import approx

from tests.support import START_INVESTIGATION_SCRIPT, assert_chance, write_single_room_map
from tests.traits.helpers import (
    BURN_INCENSE_SCRIPT,
    CONTROLLED_SETTINGS,
    can_ghost_hunt,
    step_until,
)

SAME_ROOM_SCRIPT = f"{START_INVESTIGATION_SCRIPT}tp ghost 17 5\ntp p1 18 5\n"


@pytest.mark.parametrize(("ghost", "seconds"), [("spirit", 180), ("demon", 60), ("wraith", 90)])
def test_how_long_incense_blocks_hunts(start, ghost, seconds):
    lab = start(
        f"{SAME_ROOM_SCRIPT}{BURN_INCENSE_SCRIPT}wait {seconds - 0.5}\nghost hunt",
        ghost=ghost,
        **CONTROLLED_SETTINGS,
    )
    assert not lab["ghost.hunting"]
    lab.run("wait 1\nghost hunt")
    assert lab["ghost.hunting"]


@pytest.mark.parametrize(("ghost", "seconds"), [("moroi", 7), ("spirit", 5)])
def test_incense_blinds_a_moroi_for_longer(start, ghost, seconds):
    lab = start(
        f"{SAME_ROOM_SCRIPT}ghost hunt\n{BURN_INCENSE_SCRIPT}", ghost=ghost, **CONTROLLED_SETTINGS
    )
    assert step_until(lab, lambda: not lab["ghost.blind"], 10) == approx(seconds, abs=0.1)


@pytest.mark.parametrize(("ghost", "seconds"), [("demon", 20), ("spirit", 25)])
def test_a_demon_can_hunt_again_sooner(start, ghost, seconds):
    lab = start(
        f"{SAME_ROOM_SCRIPT}ghost hunt\nwait 15", ghost=ghost, sanity=0, **CONTROLLED_SETTINGS
    )
    assert not lab["ghost.hunting"]
    assert step_until(lab, lambda: can_ghost_hunt(lab), 30) == approx(seconds, abs=0.1)


@pytest.mark.parametrize(
    ("ghost", "tier", "crucifix_range"),
    [("demon", 1, 4.5), ("demon", 2, 6), ("demon", 3, 7.5), ("spirit", 1, 3)],
)
def test_crucifix_range_is_fifty_percent_greater_against_a_demon(
    start, tmp_path, ghost, tier, crucifix_range
):
    for offset, hunts in ((-0.1, False), (0.1, True)):
        x = 10 + crucifix_range + offset
        setup_script = f"tp ghost 10 7\ntp p1 {x} 7\ngive p1 crucifix {tier}\nghost hunt"
        assert (
            start(setup_script, map=write_single_room_map(tmp_path), ghost=ghost)["ghost.hunting"]
            == hunts
        )


@pytest.mark.parametrize(("ghost", "chance"), [("demon", 0.2), ("spirit", 0)])
def test_a_demons_power_hunts_at_full_sanity_one_time_in_five(start, ghost, chance):
    def starts_hunt(seed):
        with start(
            f"{SAME_ROOM_SCRIPT}ghost power", ghost=ghost, seed=seed, **CONTROLLED_SETTINGS
        ) as lab:
            return lab["ghost.hunting"]

    assert_chance(sum(map(starts_hunt, range(120))), 120, chance)


@pytest.mark.parametrize(
    ("script", "setup"), [("", 300), (BURN_INCENSE_SCRIPT, 0), ("ghost hunt\nwait 16", 0)]
)
def test_setup_incense_and_cooldown_block_a_demons_power(start, script, setup):
    lab = start(f"{SAME_ROOM_SCRIPT}{script}\nrepeat 60 ghost power", ghost="demon", setup=setup)
    assert not lab["ghost.hunting"]


@pytest.mark.parametrize(
    ("ghost", "mark_count", "speed"), [("wraith", 0, 1.7), ("spirit", 1, 0.85)]
)
def test_a_wraith_neither_marks_salt_nor_is_slowed_by_it(start, ghost, mark_count, speed):
    setup_script = (
        f"{START_INVESTIGATION_SCRIPT}tp ghost Hall\ntp p1 17 5\n"
        "face p1 0\ngive p1 salt 3\npress p1 use\ntp p1 Cellar"
    )
    lab = start(
        f"{setup_script}\nghost hunt\ntp ghost 17.4 5\nwait 0.5", ghost=ghost, **CONTROLLED_SETTINGS
    )
    assert (len(lab.events("salt_trodden")), lab["ghost.speed"]) == (mark_count, speed)


@pytest.mark.parametrize(
    ("ghost", "script", "room"),
    [("yurei", "", "Kitchen"), ("yurei", "ghost hunt", "Bedroom"), ("spirit", "", "Bedroom")],
)
def test_outside_a_hunt_incense_sends_a_yurei_home(start, ghost, script, room):
    lab = start(
        f"{SAME_ROOM_SCRIPT}{script}\n{BURN_INCENSE_SCRIPT}",
        ghost=ghost,
        room="Kitchen",
        **CONTROLLED_SETTINGS,
    )
    assert lab["ghost.room"] == room


@pytest.mark.parametrize("seed", range(3))
def test_a_smudged_yurei_stays_home_for_ninety_seconds_and_no_longer(start, seed):
    setup_script = f"{SAME_ROOM_SCRIPT}{BURN_INCENSE_SCRIPT}tp p1 10 5\nghost thaw"
    lab = start(
        setup_script,
        ghost="yurei",
        room="Kitchen",
        sanity=0,
        friendly=True,
        seed=seed,
        **CONTROLLED_SETTINGS,
    )
    assert step_until(lab, lambda: lab["ghost.room"] != "Kitchen", 600) >= 90
