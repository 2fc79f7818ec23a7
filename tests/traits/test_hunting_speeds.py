import pytest
from pytest import approx

from game.components.hunt import HuntAppearance
from tests.support import START_INVESTIGATION_SCRIPT, get_xy, write_single_room_map
from tests.traits.helpers import (
    CONTROLLED_SETTINGS,
    UNKILLABLE_SCRIPT,
    find_ghost_component,
    step_until,
)


def test_a_hantu_is_faster_the_colder_its_room(start):
    hantu, spirit = (start("tp ghost Kitchen", ghost=ghost) for ghost in ("hantu", "spirit"))
    speed_by_temperature = {
        15: 1.4,
        14.9: 1.75,
        12: 1.75,
        11.9: 2.1,
        9: 2.1,
        8.9: 2.3,
        6: 2.3,
        5.9: 2.4,
        3: 2.4,
    }
    for degrees, speed in (speed_by_temperature | {2.9: 2.5, 0: 2.5, -0.1: 2.7, -20: 2.7}).items():
        for lab in (hantu, spirit):
            lab.run(f"set room.Kitchen.temperature {degrees}")
        assert (hantu["ghost.speed"], spirit["ghost.speed"]) == (speed, 1.7)
    hantu.run("tp ghost Hall")
    assert hantu["ghost.speed"] == 1.4


@pytest.mark.parametrize(
    ("ghost", "breaker", "is_breath_visible"),
    [("hantu", "off", True), ("hantu", "on", False), ("demon", "off", False)],
)
def test_a_hunting_hantus_breath_shows_with_the_power_off(start, ghost, breaker, is_breath_visible):
    lab = start(
        f"{START_INVESTIGATION_SCRIPT}tp p1 Hall\nghost hunt\nwait 1",
        ghost=ghost,
        breaker=breaker,
        **CONTROLLED_SETTINGS,
    )
    assert find_ghost_component(lab, HuntAppearance).shows_breath == is_breath_visible


def test_a_hantu_cools_a_room_no_faster_than_others(start):
    labs = [
        start(f"{START_INVESTIGATION_SCRIPT}tp ghost Kitchen\nwait 20", ghost=ghost)
        for ghost in ("hantu", "spirit")
    ]
    assert [lab["room.Kitchen.temperature"] for lab in labs] == approx([18, 18])


def test_a_moroi_is_faster_the_lower_the_teams_sanity(start):
    moroi, spirit = (start(ghost=ghost, players=2) for ghost in ("moroi", "spirit"))
    speeds = [2.25, 2.16, 2.08, 2.0, 1.92, 1.83, 1.75, 1.66, 1.58, 1.5]
    for band, speed in enumerate(speeds):
        for mean_sanity in (5 * band, 5 * band + 4.9):
            for lab in (moroi, spirit):
                lab.run(f"set p1.sanity 0\nset p2.sanity {2 * mean_sanity}")
            assert (moroi["ghost.speed"], spirit["ghost.speed"]) == (speed, 1.7)


@pytest.mark.parametrize(
    ("ghost", "script", "max_speed"),
    [
        ("moroi", "", 3.71),
        ("spirit", "", 2.805),
        ("jinn", "", 2.5),
        ("jinn", "breaker off", 2.805),
        ("raiju", "", 2.805),
        ("raiju", "give p1 emf_reader\npress p1 use", 2.5),
    ],
)
def test_maximum_speed_after_prolonged_line_of_sight(start, tmp_path, ghost, script, max_speed):
    setup_script = (
        f"{START_INVESTIGATION_SCRIPT}tp ghost 10 7\ntp p1 15 7\n{script}\nghost hunt\nwait 14"
    )
    lab = start(
        setup_script,
        map=write_single_room_map(tmp_path),
        ghost=ghost,
        sanity=0,
        **CONTROLLED_SETTINGS,
    )
    assert lab["ghost.speed"] == approx(max_speed, abs=0.005)


@pytest.mark.parametrize(
    ("metres", "speed"), [(6.1, 3), (5.9, 0.885), (4, 0.6), (2.5, 0.4), (1.2, 0.4)]
)
def test_a_deogen_slows_as_it_closes_in(start, tmp_path, metres, speed):
    setup_script = (
        f"{START_INVESTIGATION_SCRIPT}tp ghost 10 7\ntp p1 {10 + metres} 7\nghost hunt\nwait 0.1"
    )
    labs = [
        start(setup_script, map=write_single_room_map(tmp_path), ghost=ghost, **CONTROLLED_SETTINGS)
        for ghost in ("deogen", "spirit")
    ]
    assert [lab["ghost.speed"] for lab in labs] == approx([speed, 1.7], abs=0.01)


@pytest.mark.parametrize(
    ("script", "speed"),
    [("", 1), ("tp p1 19 7", 3), ("say p1 hello", 3), ("give p1 emf_reader\npress p1 use", 3)],
)
def test_a_revenant_speeds_up_on_sight_voice_or_electronics(start, script, speed):
    setup_script = (
        f"{UNKILLABLE_SCRIPT}tp ghost 16 7\ntp p1 12 7\nghost hunt\nwait 0.1\n{script}\nwait 0.1"
    )
    assert start(setup_script, ghost="revenant", **CONTROLLED_SETTINGS)["ghost.speed"] == speed
    assert start(setup_script, **CONTROLLED_SETTINGS)["ghost.speed"] == approx(1.7, abs=0.02)


def test_a_revenant_keeps_its_speed_to_the_last_known_position_and_then_slows(start):
    setup_script = "tp ghost 15 11\ntp p1 21 11\ntp p2 Cellar\nghost hunt\nwait 0.2\ntp p1 4 19"
    lab = start(setup_script, ghost="revenant", players=2, **CONTROLLED_SETTINGS)
    step_until(lab, lambda: lab["ghost.speed"] < 3, 5)
    assert get_xy(lab, "ghost") == approx((21, 11), abs=1)
    assert step_until(lab, lambda: lab["ghost.speed"] == 1, 5) == approx(2.7, abs=0.15)


@pytest.mark.parametrize(("size", "max_distance"), [("small", 6), ("medium", 8), ("large", 10)])
def test_active_gear_in_range_raises_a_raijus_threshold_and_speed(
    start, tmp_path, size, max_distance
):
    def get_threshold_and_speed(ghost, metres, script):
        setup_script = f"tp ghost 10 7\ntp p1 {10 + metres} 7\ngive p1 emf_reader\n{script}"
        lab = start(setup_script, map=write_single_room_map(tmp_path, size=size), ghost=ghost)
        return lab["ghost.threshold"], lab["ghost.speed"]

    assert get_threshold_and_speed("raiju", max_distance - 0.1, "press p1 use") == (65, 2.5)
    assert get_threshold_and_speed("raiju", 2, "press p1 use\npress p1 drop\ntp p1 40 7") == (
        65,
        2.5,
    )
    assert get_threshold_and_speed("raiju", max_distance + 0.1, "press p1 use") == (50, 1.7)
    assert get_threshold_and_speed("raiju", 2, "") == (50, 1.7)
    assert get_threshold_and_speed("spirit", 2, "press p1 use") == (50, 1.7)


def test_electrical_fixtures_do_not_affect_a_raiju(start):
    lab = start(
        'tp ghost 11 4\nswitch tv on\nswitch lamp on\nlights "Living Room" on', ghost="raiju"
    )
    assert (lab["ghost.threshold"], lab["ghost.speed"]) == (50, 1.7)
