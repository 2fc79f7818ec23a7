"""Room temperatures under the ghost, the heating and the weather."""

import pytest
from pytest import approx

from tests.support import START_INVESTIGATION_SCRIPT, build_tmx_object, write_test_map


@pytest.mark.parametrize(("breaker", "expected_degrees"), [("on", 20), ("off", 13)])
def test_rooms_start_heated_only_with_power_and_stay_so_until_an_exit_opens(
    start, breaker, expected_degrees
):
    assert (
        start("wait 10", breaker=breaker, room="Kitchen")["room.Kitchen.temperature"]
        == expected_degrees
    )


def test_the_ghost_cools_the_room_it_is_in_fast_and_then_slowly(start):
    lab = start(START_INVESTIGATION_SCRIPT + "tp ghost Gallery\nwait 100", room="Kitchen")
    assert lab["room.Gallery.temperature"] == approx(10)
    assert lab["room.Kitchen.temperature"] == 20
    lab.run("wait 30")
    assert lab["room.Gallery.temperature"] == approx(10 - 30 * 0.033)


@pytest.mark.parametrize(
    ("ghost", "min_degrees"), [("spirit", 1), ("poltergeist", 1), ("jinn", -10), ("yurei", -10)]
)
def test_only_a_freezing_ghost_cools_under_one_degree(start, ghost, min_degrees):
    lab = start(START_INVESTIGATION_SCRIPT, ghost=ghost, room="Kitchen")
    lab.run(f"set room.Kitchen.temperature {min_degrees + 0.5}\nwait 30")
    assert lab["room.Kitchen.temperature"] == min_degrees


@pytest.mark.parametrize(
    ("breaker", "initial_degrees", "expected_degrees"),
    [
        ("on", 5, 5.5),
        ("on", 19.8, 20),
        ("off", 20, 18),
        ("off", 14, 13),
        ("off", 11, 11),
        ("off", 5, 5.5),
        ("off", 9.8, 10),
    ],
)
def test_an_empty_room_follows_the_heating_or_the_weather(
    start, breaker, initial_degrees, expected_degrees
):
    lab = start(
        f"{START_INVESTIGATION_SCRIPT}set room.Hall.temperature {initial_degrees}\nwait 20",
        breaker=breaker,
    )
    assert lab["room.Hall.temperature"] == approx(expected_degrees)


@pytest.mark.parametrize(("initial_degrees", "expected_degrees"), [(20, 18), (13, 13), (11, 11.5)])
def test_outdoors_tends_to_the_weathers_high_whatever_the_power(
    start, tmp_path, initial_degrees, expected_degrees
):
    lab = start(
        map=write_test_map(tmp_path, build_tmx_object("room", 22, 8, 3, 6, "Yard", outdoor=True))
    )
    assert lab["room.Yard.temperature"] == 13
    lab.run(f"set room.Yard.temperature {initial_degrees}\nwait 20")
    assert lab["room.Yard.temperature"] == approx(expected_degrees)
