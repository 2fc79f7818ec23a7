"""Switches, the breaker, overloads and flicker."""

import pytest

from game.components.light import Bulb
from game.systems.lights.flicker import Flicker
from tests.support import (
    START_INVESTIGATION_SCRIPT,
    assert_chance,
    build_tmx_object,
    get_named_entity,
    spawn_object_at,
    write_single_room_map,
    write_test_map,
)


def get_bulb(lab, name):
    """Return the `Bulb` component of the entity called `name`."""
    return lab.world.get(get_named_entity(lab, name), Bulb)


def test_the_lit_fraction_follows_the_switches_and_the_breaker_preserves_their_state(start):
    lab = start()
    for command, expected_fraction in [
        ("switch lamp on", 0),
        ("switch living_a on", 0.5),
        ("switch living_b on", 1),
        ("breaker off", 0),
        ("breaker on", 1),
    ]:
        lab.run(command)
        assert lab["room.living_room.lit"] == expected_fraction


@pytest.mark.parametrize(("switch", "light"), [("lamp", "lamp"), ("living_b", "light_22")])
def test_a_switch_lights_its_own_bulb_while_there_is_power(start, switch, light):
    lab = start(f"switch {switch} on")
    assert get_bulb(lab, light).glowing
    assert not get_bulb(lab, "light_21").glowing
    lab.run("breaker off")
    assert not get_bulb(lab, light).glowing


@pytest.mark.parametrize(("size", "max_lights_on"), [("small", 9), ("medium", 8), ("large", 7)])
def test_one_light_too_many_trips_the_breaker_and_every_switch(
    start, tmp_path, size, max_lights_on
):
    lab = start("lights Kitchen on\nswitch tv on", map=write_test_map(tmp_path, size=size))
    lamps = [spawn_object_at(lab, "lamp", 8, 5) for _lamp in range(max_lights_on - 1)]
    for lamp in lamps:
        lab.run(f"switch {lamp} on")
    assert lab["power"]
    lab.run("switch hall_switch on")
    assert lab.events("power_changed", on=False, overload=True)
    assert not any(lab[f"switch.{name}.on"] for name in (*lamps, "hall_switch", "kitchen_switch"))


def test_restoring_the_power_to_too_many_lights_trips_it_again(start):
    lab = start("breaker off")
    for _lamp in range(10):
        lab.run(f"switch {spawn_object_at(lab, 'lamp', 8, 5)} on")
    lab.run("breaker on")
    assert not lab["power"]


def test_an_investigator_operates_a_switch_but_not_through_a_wall(start):
    lab = start("tp p1 5.5 9\nface p1 0\npress p1 interact")
    assert lab["room.Kitchen.lit"] == 0
    lab.run("tp p1 7 9\nface p1 180\npress p1 interact")
    assert lab["room.Kitchen.lit"] == 1


def test_an_investigator_operates_the_breaker(start):
    assert not start("tp p1 7 9 -1\nface p1 180\npress p1 interact")["power"]


@pytest.mark.parametrize(("sanity", "interval"), [(100, 120), (0, 15)])
def test_lights_flicker_more_often_as_sanity_falls_and_still_protect(start, sanity, interval):
    lab = start(
        START_INVESTIGATION_SCRIPT + "lights Kitchen on\ntp p1 Kitchen\nwait 600",
        sanity=sanity,
        setup=0,
    )
    assert_chance(len(lab.events("flickered")), 1200, 0.5 / interval)
    flicker = Flicker()
    flicker.world = lab.world
    for _half_second in range(60_000):  # Hours of rolls, without running other systems.
        flicker.process(0.5)
    lab.run_ticks()
    assert_chance(len(lab.events("flickered")), 61_200, 0.5 / interval)
    assert lab["p1.sanity"] == sanity


def test_only_lights_within_thirty_metres_flicker(start, tmp_path):
    map_path = write_single_room_map(
        tmp_path,
        build_tmx_object("lamp", 33.5, 5, name="near"),
        build_tmx_object("lamp", 34.5, 5, name="far"),
    )
    lab = start(
        START_INVESTIGATION_SCRIPT + "tp ghost 4 5\nswitch near on\nswitch far on\nwait 120",
        map=map_path,
        sanity=0,
    )
    assert get_bulb(lab, "near").flickers_until > 0
    assert get_bulb(lab, "far").flickers_until == 0


def test_lights_within_ten_metres_of_a_hunting_ghost_flicker(start, tmp_path):
    map_path = write_single_room_map(
        tmp_path,
        build_tmx_object("lamp", 13.5, 5, name="near"),
        build_tmx_object("lamp", 14.5, 5, name="far"),
    )
    lab = start(
        "ghost freeze\ntp ghost 4 5\ntp p1 Barn\nswitch near on\nswitch far on", map=map_path
    )
    lab.run("ghost hunt\nwait 3.2")
    assert get_bulb(lab, "near").flickers_until > lab["time"] > get_bulb(lab, "far").flickers_until
