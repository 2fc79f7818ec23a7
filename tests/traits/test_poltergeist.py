import pytest

from game.components.interaction import Projectile
from tests.support import (
    assert_chance,
    assert_spans_range,
    build_tmx_object,
    get_named_entity,
    write_single_room_map,
)


@pytest.mark.parametrize(
    ("ghost", "thrown"), [("poltergeist", {"cup", "plate"}), ("spirit", set())]
)
def test_its_power_throws_all_in_reach_even_in_the_light_at_two_sanity_each(start, ghost, thrown):
    lab = start(
        "lights Kitchen on\ntp ghost 9 11\ntp p1 11.9 8.1\ntp p2 12.1 11", ghost=ghost, players=2
    )
    lab.run("ghost power")
    assert {event["object"] for event in lab.events("interaction", kind="throw", emf=3)} == thrown
    assert (lab["p1.sanity"], lab["p2.sanity"]) == (100 - 2 * len(thrown), 100)
    assert lab["interactions"] == len(thrown)


def test_its_power_throws_with_a_strength_of_two_to_six(start):
    lab = start("tp ghost 9 11\nrepeat 100 spawn cup 9 11\nghost power", ghost="poltergeist")
    assert_spans_range([event["power"] for event in lab.events("thrown")], 2, 6)


@pytest.mark.parametrize(
    ("ghost", "throw_first_chance", "strong_chance"), [("poltergeist", 0.2, 0.5), ("spirit", 0, 0)]
)
def test_it_throws_more_often_and_half_its_throws_are_strong(
    start, tmp_path, ghost, throw_first_chance, strong_chance
):
    # Each fixture has weight 1, and a throw has weight 3.
    fixtures = (build_tmx_object(object_id, 20, 6) for object_id in ("phone", "mirror", "shower"))
    lab = start(
        "tp ghost 20 7",
        map=write_single_room_map(tmp_path, build_tmx_object("cup", 20, 7, name="cup"), *fixtures),
        ghost=ghost,
    )
    cup = get_named_entity(lab, "cup")
    for _interaction in range(1500):
        lab.run("ghost interact")
        lab.world.remove(cup, Projectile)
    powers = [event["power"] for event in lab.events("thrown")]
    assert_chance(len(powers), 1500, throw_first_chance + (1 - throw_first_chance) * 0.5)
    assert_chance(sum(power > 3 for power in powers), len(powers), strong_chance * 0.75)


@pytest.mark.parametrize(
    ("ghost", "lights", "chance"),
    [("poltergeist", "off", 1), ("spirit", "off", 0.5), ("poltergeist", "on", 0)],
)
def test_in_a_dark_hunt_it_throws_every_half_second(start, ghost, lights, chance):
    setup_script = "tp ghost 9 11\ntp p1 9 11\nset p1.unkillable true\nrepeat 80 spawn cup 9 11"
    lab = start(
        f"{setup_script}\nlights Kitchen {lights}", ghost=ghost, grace=0, hunt_duration="high"
    )
    lab.run("ghost hunt\nwait 25")
    assert_chance(len(lab.events("thrown")), 50, chance)
