"""Interference with electronics, sound propagation, and the time that a kill adds to a hunt."""

import pytest
from pytest import approx

from game.components.hunt import Hunting
from game.components.light import Bulb
from game.components.noise import Noise
from game.engine.geometry import Point
from game.systems.hearing import compute_loudness
from tests.support import START_INVESTIGATION_SCRIPT, get_named_entity, spawn_object_at

ACTIVATE_EMF_READER_SCRIPT = "give p1 emf_reader\npress p1 use\n"


@pytest.mark.parametrize("command", ["ghost hunt", "ghost manifest singing", ""])
@pytest.mark.parametrize("x", [29.9, 30.1])
def test_a_hunt_or_manifestation_disturbs_readers_and_lights_within_ten_metres(
    start_in_single_room, command, x
):
    lab, readings = (
        start_in_single_room(f"tp p1 {x} 7\n{ACTIVATE_EMF_READER_SCRIPT}{command}"),
        set(),
    )
    bulb = lab.world.get(get_named_entity(lab, spawn_object_at(lab, "lamp", x, 7)), Bulb)
    for _sample in range(35):
        lab.run("wait 0.2")
        readings.add(lab["p1.reading"])
    expected_disturbed = bool(command) and x < 30
    assert readings == ({1, 2, 3, 4} if expected_disturbed else {1})
    assert (bulb.flickers_until > lab["time"]) == expected_disturbed


def test_interference_does_not_cross_floors(start):
    lab, readings = (
        start(
            f"{START_INVESTIGATION_SCRIPT}tp ghost 8 10\n"
            f"tp p1 8 10 -1\n{ACTIVATE_EMF_READER_SCRIPT}ghost hunt"
        ),
        set(),
    )
    for _sample in range(20):
        lab.run("wait 0.2")
        readings.add(lab["p1.reading"])
    assert readings == {1}


@pytest.mark.parametrize(
    ("listener", "range_factor"),
    [((4, 4, 0), 1), ((8, 12, 0), 0.8), ((16, 12, 0), 0.8 * 0.8), ((8, 12, -1), 0.6)],
    ids=["open air", "one wall", "two walls", "a floor"],
)
def test_walls_and_floors_shorten_how_far_a_sound_carries(start, listener, range_factor):
    lab, source = start(), Point(4, 12, 0)
    distance = abs(listener[0] - 4) + abs(listener[1] - 12)
    heard = [
        compute_loudness(
            lab.world,
            Noise("knock", source, range=distance / range_factor * margin_factor),
            Point(*listener),
        )
        > 0
        for margin_factor in (0.99, 1.01)
    ]
    assert heard == [False, True]


def test_a_hunting_ghosts_steps_and_voice_have_a_range_of_twenty_metres(start_in_single_room):
    lab = start_in_single_room("tp p1 40 7\nghost thaw\nghost hunt\nwait 3", grace=0)
    for sound in ("ghost_step", "ghost_voice"):
        assert {event["range"] for event in lab.events("noise", sound=sound)} == {20}


@pytest.mark.parametrize(("setting", "base_seconds"), [("low", 15), ("medium", 25), ("high", 35)])
@pytest.mark.parametrize(
    ("size", "size_bonus_seconds"), [("small", 0), ("medium", 5), ("large", 10)]
)
def test_a_kill_adds_time_by_setting_and_map(
    start_in_single_room, setting, base_seconds, size, size_bonus_seconds
):
    lab = start_in_single_room(
        "tp p1 20.5 7\ntp p2 40 7", size=size, players=2, grace=0, kill_extension=setting
    )
    lab.run("ghost thaw\nghost hunt")
    hunt = lab.world.each(Hunting)[0][1]
    initial_seconds = hunt.left
    lab.run("wait 0.5")
    assert (lab["p1.alive"], hunt.left) == (
        False,
        approx(initial_seconds - 0.5 + base_seconds + size_bonus_seconds),
    )
