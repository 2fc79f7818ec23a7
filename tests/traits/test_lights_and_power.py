"""The Mare's light switch behavior and the Hantu's breaker behavior."""

import pytest
from pytest import approx

from game.components.ghost import GhostAiState
from game.traits.snuffs_lights import SnuffsLights
from tests.support import (
    START_INVESTIGATION_SCRIPT,
    assert_chance,
    assert_spans_range,
    build_tmx_object,
    write_single_room_map,
)
from tests.traits.helpers import (
    CONTROLLED_SETTINGS,
    find_ghost_component,
    get_decision_probabilities,
)

BURST_BULBS_SCRIPT = f"{START_INVESTIGATION_SCRIPT}tp p1 12 9\nghost manifest burst\nwait 6"


@pytest.mark.parametrize(
    ("script", "threshold"),
    [
        ("", 60),
        ("lights Kitchen on", 40),
        ("lights Kitchen on\nbreaker off", 40),
        (f"lights Kitchen on\n{BURST_BULBS_SCRIPT}", 60),
        ("lights Hall on\nswitch lamp on", 60),
    ],
)
def test_a_mares_threshold_follows_its_rooms_switch_and_bulbs(start, script, threshold):
    labs = [start(f"tp ghost 8 10\n{script}", ghost=ghost) for ghost in ("mare", "spirit")]
    assert [lab["ghost.threshold"] for lab in labs] == [threshold, 50]


@pytest.mark.parametrize(("ghost", "switches_on"), [("mare", False), ("spirit", True)])
@pytest.mark.parametrize("switch", ["living_a", "lamp"])
def test_a_mare_never_switches_a_light_on(start, ghost, switches_on, switch):
    lab = start(f"tp ghost 8 5\nghost interact {switch}", ghost=ghost)
    assert lab[f"switch.{switch}.on"] == switches_on


def test_a_mare_is_likelier_to_switch_a_light_off(start, tmp_path):
    map_path = write_single_room_map(
        tmp_path, build_tmx_object("lamp", 20, 6, name="lamp"), build_tmx_object("phone", 20, 8)
    )
    script = "tp ghost 20 7\n" + "switch lamp on\nghost interact\n" * 300
    mare, spirit = (
        len(start(script, map=map_path, ghost=ghost).events("interaction", kind="light_off"))
        for ghost in ("mare", "spirit")
    )
    assert_chance(spirit, 300, 0.5)
    assert mare > 150 + 4 * 75**0.5


@pytest.mark.parametrize(
    ("ghost", "lights", "chance"),
    [("mare", "on", 0.5), ("mare", "off", 0.2), ("spirit", "on", 0.2)],
)
def test_in_the_light_half_a_mares_roams_are_long(start, ghost, lights, chance):
    lab = start(f"lights Kitchen {lights}", ghost=ghost, room="Kitchen")
    assert lab["ghost.long_roam_chance"] == chance


@pytest.mark.parametrize(
    ("ghost", "x", "chance"), [("mare", 23.9, 1 / 7), ("mare", 24.1, 0), ("spirit", 21, 0)]
)
def test_a_mare_switches_off_one_light_in_seven_within_four_metres(
    start, tmp_path, ghost, x, chance
):
    map_path = write_single_room_map(tmp_path, build_tmx_object("lamp", x, 7, name="lamp"))
    lab, delays = (
        start("door front open\ntp ghost 20 7", map=map_path, ghost=ghost, **CONTROLLED_SETTINGS),
        [],
    )
    trial_count = 350 if chance else 50
    for _trial in range(trial_count):
        find_ghost_component(lab, GhostAiState).decision_timer, lit_at, event_count = (
            6.0,
            lab["time"],
            len(lab.recorder.events),
        )
        if trait := find_ghost_component(lab, SnuffsLights):
            trait.switch_cooldowns.clear()
        lab.run("switch lamp on\nwait 1.1\nswitch lamp off")
        delays += [
            event["t"] - lit_at
            for event in lab.recorder.events[event_count:]
            if event["event"] == "interaction"
        ]
    assert_chance(len(delays), trial_count, chance)
    if chance:
        assert_spans_range(delays, 0.05, 1.04)


def test_a_mare_rolls_for_each_light_once_in_ten_seconds(start):
    lab = start("door front open\ntp ghost 8 10", ghost="mare", **CONTROLLED_SETTINGS)
    (
        find_ghost_component(lab, SnuffsLights).chance,
        find_ghost_component(lab, GhostAiState).decision_timer,
    ) = 1, 60
    stays_on = []
    for wait_seconds in (0, 7.5, 0.5):
        lab.run(f"wait {wait_seconds}\nlights Kitchen on\nwait 1.1")
        stays_on.append(lab["switch.kitchen_switch.on"])
        lab.run("lights Kitchen off")
    assert stays_on == [False, True, False]


@pytest.mark.parametrize(("ghost", "restores_power"), [("hantu", False), ("spirit", True)])
@pytest.mark.parametrize("command", ["ghost interact breaker_34", "ghost do breaker"])
def test_a_hantu_never_turns_the_power_on(start, ghost, restores_power, command):
    lab = start(f"tp ghost 8 10 -1\nrepeat 60 {command}", ghost=ghost, breaker="off")
    assert bool(lab.events("power_changed", on=True)) == restores_power


def test_a_hantu_is_twice_as_likely_to_cut_the_power(start):
    hantu, spirit = (start(ghost=ghost, sanity=0) for ghost in ("hantu", "spirit"))
    assert get_decision_probabilities(hantu)["breaker"] == approx(
        2 * get_decision_probabilities(spirit)["breaker"]
    )
    hantu.run("ghost do breaker")
    assert not hantu["power"]


def test_too_many_lights_trip_the_breaker_even_for_a_jinn(start):
    lab = start(ghost="jinn", map="house")
    for room in lab.contract.site.rooms:
        lab.run(f'lights "{room}" on')
    assert lab.events("power_changed", on=False, overload=True)
