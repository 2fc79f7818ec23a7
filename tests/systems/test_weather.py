"""Weather selection, and its effects on temperature, the ghost, sound and flames."""

from collections import Counter

import pytest
from pytest import approx

from game.components.noise import Noise
from game.engine.geometry import Point
from game.systems.ghost.decisions import compute_deed_probabilities
from game.systems.hearing import compute_loudness
from game.systems.queries import get_weather, the_ghost
from game.systems.rooms.temperature import is_breath_visible
from game.systems.weather import select_weather
from tests.support import assert_chance, give_item, list_refusal_reasons

HIGH_AND_LOW_DEGREES = {
    "sunrise": (16, 10),
    **dict.fromkeys(("clear", "fog", "blood_moon"), (13, 10)),
    **dict.fromkeys(("light_rain", "heavy_rain", "wind"), (8, 5)),
    "snow": (5, 3),
}


def test_seven_weathers_are_equally_likely_and_a_blood_moon_is_one_in_fifty(start):
    lab, selection_counts = start(weather="random"), Counter()
    for _trial in range(5000):
        select_weather(lab.world)
        selection_counts[get_weather(lab.world).name] += 1
    assert_chance(selection_counts.pop("Blood Moon"), 5000, 0.02)
    assert len(selection_counts) == 7
    for count in selection_counts.values():
        assert_chance(count, 5000, 0.14)


@pytest.mark.parametrize("weather", HIGH_AND_LOW_DEGREES)
def test_an_unheated_room_starts_at_the_high_and_warms_to_the_low(start, weather):
    high, low = HIGH_AND_LOW_DEGREES[weather]
    lab = start(weather=weather, breaker="off")
    assert lab["room.Hall.temperature"] == high
    assert is_breath_visible(lab.world, Point(4, 8, 0)) == (weather == "snow")
    lab.run(f"set room.Hall.temperature {low - 0.03}\nwait 3")
    assert lab["room.Hall.temperature"] == low


@pytest.mark.parametrize("weather", HIGH_AND_LOW_DEGREES)
def test_only_a_blood_moon_changes_the_ghost_the_drain_and_the_pay(start_indoors, weather):
    lab = start_indoors("verdict spirit", weather=weather, sanity=50, drain=1.5, players=2)
    clear_lab = start_indoors("verdict spirit", sanity=50, drain=1.5, players=2)
    is_blood_moon = weather == "blood_moon"
    assert lab["p1.drain"] == approx(0.12 * (1.5 + is_blood_moon))
    assert lab["ghost.speed"] == approx(1.7 * (1.15 if is_blood_moon else 1))
    assert lab["ghost.active_chance"] == approx(0.5 * 51 / (85 if is_blood_moon else 100))
    assert lab["result.pay"] == approx(
        clear_lab["result.pay"] * (1.1 if is_blood_moon else 1), abs=1
    )
    manifest_fraction = (
        compute_deed_probabilities(lab.world, the_ghost(lab.world))["manifest"]
        / lab["ghost.active_chance"]
    )
    assert manifest_fraction == approx(4 / 11 * 0.41 * (1.5 if is_blood_moon else 1), rel=0.01)


def test_rain_and_wind_reduce_loudness(start):
    lab, noise, loudness_by_weather = start(), Noise("knock", Point(7, 10, 0), range=10), {}
    for weather in HIGH_AND_LOW_DEGREES:
        lab.run(f"set weather {weather}")
        loudness_by_weather[weather] = compute_loudness(lab.world, noise, Point(12, 10, 0))
    assert (
        loudness_by_weather.pop("heavy_rain")
        < loudness_by_weather.pop("light_rain")
        == loudness_by_weather.pop("wind")
        < 0.5
    )
    assert set(loudness_by_weather.values()) == {0.5}


@pytest.mark.parametrize("gear_id", ["firelight", "igniter"])
@pytest.mark.parametrize(
    ("weather", "tier", "position", "expected_lit"),
    [
        ("heavy_rain", 1, "12 17", 0),
        ("heavy_rain", 2, "12 17", 0),
        ("heavy_rain", 3, "12 17", 1),
        ("heavy_rain", 1, "4 19", 1),
        ("heavy_rain", 1, "Hall", 1),
        ("light_rain", 1, "12 17", 1),
    ],
)
def test_heavy_rain_extinguishes_flames_below_tier_three_outdoors(
    start_indoors, gear_id, weather, tier, position, expected_lit
):
    lab = start_indoors("give p1 igniter 3", weather=weather)
    give_item(lab, gear_id, tier)
    lab.run(f"press p1 use\ntp p1 {position}\nwait 0.2")
    assert lab["p1.reading"] == expected_lit
    lab.run("press p1 use")
    assert list_refusal_reasons(lab) == ["It will not light in this rain."] * (not expected_lit)
