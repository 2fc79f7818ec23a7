"""Tests for EMF, ultraviolet prints and freezing temperatures."""

import pytest

from tests.support import START_INVESTIGATION_SCRIPT, assert_chance, assert_spans_range

READER_SCRIPT = "give p1 emf_reader {}\npress p1 use\n"
RING_PHONE_SCRIPT = "ghost freeze\ntp ghost 4 4\nghost interact phone\n"  # the phone is at 2.5, 6


def test_emf_source_lasts_twenty_seconds(start):
    lab = start(RING_PHONE_SCRIPT + "wait 19.9")
    assert lab["emf.count"] == 1
    lab.run("wait 0.1")
    assert lab["emf.count"] == 0


@pytest.mark.parametrize(
    ("ghost", "chance"), [("spirit", 0.25), ("jinn", 0.25), ("yurei", 0), ("poltergeist", 0)]
)
def test_one_source_in_four_is_level_five_with_that_evidence(start, ghost, chance):
    lab = start("tp ghost 4 4\nrepeat 800 ghost interact phone", ghost=ghost)
    assert_chance(len(lab.events("interaction", emf=5)), 800, chance)


@pytest.mark.parametrize(("tier", "max_distance"), [(1, 1.7), (2, 2), (3, 3.5)])
def test_the_reader_senses_the_object_within_its_range(start, tier, max_distance):
    lab = start(RING_PHONE_SCRIPT + READER_SCRIPT.format(tier), ghost="yurei")
    for range_offset, reading in [(-0.05, 2), (0.05, 1)]:
        lab.run(f"tp p1 2.5 {6 + max_distance + range_offset}")
        assert lab["p1.reading"] == reading


def test_the_reader_shows_the_strongest_source_on_its_own_floor_while_on(start):
    lab = start("tp ghost 8 10\nghost interact kitchen_switch\nlights Kitchen off", ghost="yurei")
    lab.run("ghost interact cup\ntp p1 7 10\n" + READER_SCRIPT.format(2))
    assert lab["p1.reading"] == 3
    lab.run("tp p1 7 10 -1")
    assert lab["p1.reading"] == 1
    lab.run("press p1 use")
    assert lab["p1.reading"] is None


def test_the_activity_monitor_sums_sources_each_lowered_by_up_to_two(start):
    lab, activity_values = start(ghost="yurei"), set()
    for _trial in range(20):
        lab.run(RING_PHONE_SCRIPT + "wait 1")
        activity_values.add(lab["monitor.activity"])
        lab.run("wait 20")
        assert lab["monitor.activity"] == 0
    assert activity_values == {0, 1, 2}


@pytest.mark.parametrize(
    "script", [RING_PHONE_SCRIPT * 40, "tp p1 Hall\nghost hunt\n"], ids=["busy", "hunt"]
)
def test_activity_monitor_is_capped_at_ten(start, script):
    assert start(script + "wait 1")["monitor.activity"] == 10


@pytest.mark.parametrize("object_name", ["living_door", "bay", "living_a", "lamp", "cup"])
@pytest.mark.parametrize("ghost", ["jinn", "spirit"])
def test_an_ultraviolet_ghost_leaves_prints_on_surfaces_and_switches(start, ghost, object_name):
    lab = start(f"tp ghost {'8 10' if object_name == 'cup' else '8 4.5'}", ghost=ghost)
    lab.run(f"ghost interact {object_name}")
    assert lab["interactions"] == 1
    assert lab[f"object.{object_name}.print"] == (ghost == "jinn" and object_name != "cup")


@pytest.mark.parametrize(("difficulty", "lifetime_seconds"), [("amateur", 120), ("insanity", 60)])
def test_prints_fade(start, difficulty, lifetime_seconds):
    lab = start("tp ghost 9 4\nghost interact bay", ghost="jinn", difficulty=difficulty, evidence=3)
    lab.run(f"wait {lifetime_seconds - 0.1}")
    assert lab["object.bay.print"]
    lab.run("wait 0.1")
    assert not lab["object.bay.print"]


def test_the_print_chance_is_a_setting(start):
    lab, print_count = start("tp ghost 9 4", ghost="jinn", print_chance=0.25, print_life=0.1), 0
    for _trial in range(200):
        lab.run("wait 0.1\nghost interact bay")
        print_count += lab["object.bay.print"]
    assert_chance(print_count, 200, 0.25)


@pytest.mark.parametrize(
    ("position", "facing", "expected_count"),
    [("8 3.4", 180, 1), ("8 3.4", 0, 0), ("12 3.4", 180, 0), ("4.5 3.4", 0, 0)],
    ids=["in the beam", "behind", "too far", "through a wall"],
)
def test_the_ultraviolet_light_shows_prints_in_its_beam(start, position, facing, expected_count):
    lab = start("tp ghost 8 4\nghost interact living_a\ngive p1 uv_light", ghost="jinn")
    lab.run(f"press p1 use\ntp p1 {position}\nface p1 {facing}")
    assert lab["p1.reading"] == expected_count


@pytest.mark.parametrize(("tier", "max_error"), [(2, 3), (3, 2)])
def test_thermometer_error_is_never_negative(start, tier, max_error):
    lab, readings = start(f"tp p1 Hall\ngive p1 thermometer {tier}"), []
    for _reading in range(40):
        lab.run("wait 4")
        readings.append(lab["p1.reading"])
    assert_spans_range(readings, 20, 20 + max_error, margin_fraction=0.25)


def test_analogue_thermometer_converges_to_at_most_two_degrees_too_warm(start):
    lab = start("tp p1 Hall\ngive p1 thermometer 1\nbreaker off\nset room.Hall.temperature 12")
    lab.run("wait 1")
    assert 15 < lab["p1.reading"] < 20
    lab.run("wait 20")
    for _reading in range(20):
        lab.run("wait 0.5")
        assert 12 <= lab["p1.reading"] <= 14


@pytest.mark.parametrize("ghost", ["spirit", "jinn", "yurei", "poltergeist"])
def test_emf_five_freezing_and_prints_distinguish_four_ghost_types(start, ghost):
    lab = start(
        START_INVESTIGATION_SCRIPT + "tp ghost 9 4\nset room.living_room.temperature 2", ghost=ghost
    )
    lab.run("wait 150\ntp p1 10 3\nface p1 270\nrepeat 40 ghost interact bay")
    for tool, evidence, is_proof in [
        ("emf_reader", "emf5", lambda reading: reading == 5),
        ("uv_light", "ultraviolet", lambda reading: reading > 0),
        ("thermometer 3", "freezing", lambda reading: reading < 1),
    ]:
        lab.run(f"give p1 {tool}\npress p1 use")
        lab.run(f"press p1 mark {evidence} {'found' if is_proof(lab['p1.reading']) else 'absent'}")
    assert {"spirit", "jinn", "yurei", "poltergeist"} & set(lab["journal.ghosts"]) == {ghost}
