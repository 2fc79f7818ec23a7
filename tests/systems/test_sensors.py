"""Tests for the parabolic microphone and the motion and sound sensors."""

import pytest

from game.components.ghost import WhisperState
from tests.support import (
    START_INVESTIGATION_SCRIPT,
    assert_spans_range,
    get_item_readout,
    give_item,
    list_emitted_sounds,
    place_item,
    spawn_object_at,
)

MICROPHONE_SCRIPT = "give p1 parabolic_mic {}\npress p1 use\n"
WHISPER_SCRIPT = "ghost do whisper\nwait 0.4"


@pytest.mark.parametrize(("tier", "max_distance"), [(1, 20), (2, 30), (3, 30)])
@pytest.mark.parametrize("range_offset", [-0.1, 0.1])
def test_the_microphone_hears_a_whisper_within_its_range(
    start_in_single_room, tier, max_distance, range_offset
):
    ghost_x = 4 + max_distance + range_offset
    lab = start_in_single_room(
        f"tp ghost {ghost_x} 7\ntp p1 4 7\nface p1 0\n{MICROPHONE_SCRIPT.format(tier)}"
    )
    lab.run(WHISPER_SCRIPT)
    assert len(lab.events("overheard", sound="whisper")) == (range_offset < 0)


@pytest.mark.parametrize(
    ("tier", "script", "is_heard"),
    [
        (1, "face p1 54", True),
        (1, "face p1 56", False),
        (1, "press p1 use", False),
        (1, "press p1 drop", False),
        (2, "tp ghost 10 10 -1", False),
        (3, "tp ghost 10 10 -1", True),
    ],
)
def test_microphone_hears_in_a_cone_through_walls_and_at_tier_three_across_floors(
    start, tier, script, is_heard
):
    lab = start(
        f"{START_INVESTIGATION_SCRIPT}tp ghost 18 10\ntp p1 4 10\n"
        f"face p1 0\n{MICROPHONE_SCRIPT.format(tier)}{script}"
    )
    lab.run(WHISPER_SCRIPT)
    assert bool(lab.events("overheard", sound="whisper")) == is_heard


@pytest.mark.parametrize(
    ("tier", "has_gauge", "expected_heading"), [(1, False, None), (2, True, None), (3, True, 90)]
)
def test_microphone_display_depends_on_tier(
    start_in_single_room, tier, has_gauge, expected_heading
):
    lab = start_in_single_room("tp p1 20 3\nface p1 90")
    item_name = give_item(lab, "parabolic_mic", tier)
    lab.run("press p1 use\n" + WHISPER_SCRIPT)
    assert (
        bool(get_item_readout(lab, item_name).gauge),
        get_item_readout(lab, item_name).toward,
    ) == (
        has_gauge,
        expected_heading,
    )


def test_the_ghost_whispers_every_eighty_to_a_hundred_and_twenty_seven_seconds(
    start_in_single_room,
):
    lab, intervals = (
        start_in_single_room("tp p1 10 7\nface p1 0\n" + MICROPHONE_SCRIPT.format(1)),
        [],
    )
    for _trial in range(40):
        lab.run(WHISPER_SCRIPT)
        intervals.append(lab.world.each(WhisperState)[0][1].seconds_until_next)
    assert_spans_range(intervals, 79.5, 127)
    lab.run(f"wait {intervals[-1] + 0.5:.1f}")
    assert len(lab.events("overheard", sound="whisper")) == 41


@pytest.mark.parametrize(
    ("tier", "script", "position", "expected_reading"),
    [
        (1, "", "13 7", 1),
        (1, "", "12 7.8", 0),
        (1, "", "9 7", 0),
        (2, "", "12 7.8", 0),
        (2, "press p1 adjust", "12 7.8", 1),
        (3, "", "8.6 7", 1),
        (3, "", "10 8.6", 0),
    ],
)
def test_a_motion_sensor_covers_a_line_a_cone_or_a_circle(
    start_in_single_room, tier, script, position, expected_reading
):
    lab = start_in_single_room()
    item_name = place_item(lab, "motion_sensor", tier, 10, 7, script=script)
    lab.run(f"tp p1 30 7\nwait 2.5\ntp ghost {position}")
    assert lab[f"gear.{item_name}.reading"] == expected_reading


@pytest.mark.parametrize(
    ("tier", "investigator_reading", "should_beep"), [(1, 1, False), (2, 1, True), (3, 0, True)]
)
def test_motion_sensor_beeps_from_tier_two_and_ignores_investigators_at_tier_three(
    start_in_single_room, tier, investigator_reading, should_beep
):
    lab = start_in_single_room()
    item_name = place_item(lab, "motion_sensor", tier, 10, 7)
    lab.run("tp p1 11 7")
    assert lab[f"gear.{item_name}.reading"] == investigator_reading
    lab.run("kill p1\nwait 2.5")
    assert lab[f"gear.{item_name}.reading"] == 0
    lab.run("tp ghost 11 7")
    assert (lab[f"gear.{item_name}.reading"], "motion_beep" in list_emitted_sounds(lab)) == (
        1,
        should_beep,
    )


def test_a_motion_sensor_does_not_see_through_a_wall(start):
    lab = start(START_INVESTIGATION_SCRIPT)
    item_name = place_item(lab, "motion_sensor", 1, 5, 10)
    lab.run("tp ghost 7 10")
    assert lab[f"gear.{item_name}.reading"] == 0


@pytest.mark.parametrize(
    ("tier", "adjust_count", "max_distance"),
    [(1, 0, 5), (2, 0, 5), (2, 1, 10), (2, 2, 15), (3, 2, 15), (3, 4, 15)],
)
def test_a_sound_sensor_reports_each_second_within_its_range(
    start_in_single_room, tier, adjust_count, max_distance
):
    lab = start_in_single_room()
    phone, adjust_script = spawn_object_at(lab, "phone", 21, 7), "press p1 adjust\n" * adjust_count
    near_sensor, far_sensor = (
        place_item(lab, "sound_sensor", tier, 21 - max_distance + offset, 7, 0, adjust_script)
        for offset in (0.1, -0.1)
    )
    lab.run(f"tp p1 40 7\nwait 1\nghost interact {phone}\nwait 1")
    assert lab[f"gear.{near_sensor}.reading"] > lab[f"gear.{far_sensor}.reading"] == 0
    lab.run("wait 1")
    assert lab[f"gear.{near_sensor}.reading"] == 0


@pytest.mark.parametrize(
    ("command", "is_heard"),
    [("ghost interact cup", True), ("say p1 hello", False), ("breaker off", False)],
    ids=["through a wall", "a voice", "a floor below"],
)
def test_a_sound_sensor_ignores_walls_and_voices_and_keeps_to_its_floor(start, command, is_heard):
    lab = start(START_INVESTIGATION_SCRIPT + "tp ghost 8 10")
    item_name = place_item(lab, "sound_sensor", 1, 5, 10)
    lab.run(f"wait 1\n{command}\nwait 1")
    assert bool(lab[f"gear.{item_name}.reading"]) == is_heard


def test_a_sensor_in_the_hand_shows_the_setting_chosen(start):
    lab = start()
    item_name, readout_texts = give_item(lab, "sound_sensor", 2), []
    for _press in range(4):
        readout_texts.append(get_item_readout(lab, item_name).text)
        lab.run("press p1 adjust")
    assert readout_texts == ["5 m circle", "10 m circle", "15 m circle", "5 m circle"]
