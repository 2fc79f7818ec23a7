"""Tests for the `orbs` and `dots` evidence, the video camera and the projector."""

import pytest

from game.components.evidence import Orb
from game.components.gear import WatchingCamera
from game.components.spatial import Position
from game.systems.queries import name_of, room_at
from tests.support import (
    START_INVESTIGATION_SCRIPT,
    assert_chance,
    force_ghost_decision,
    place_item,
)

ORB_SETTINGS = {"ghost": "mare", "room": "Gallery"}
DOTS_SETTINGS = {"ghost": "wraith"}
SWITCH_ON = "press p1 use"


def get_orb_position(lab):
    """Assert that exactly one orb exists, and return its `Position` component."""
    (_entity, (_orb, position)), *other_orbs = lab.world.query(Orb, Position)
    assert not other_orbs
    return position


def test_one_orb_drifts_in_the_favorite_from_the_start_wherever_the_ghost_is(start):
    lab = start("ghost freeze\ntp ghost Kitchen", **ORB_SETTINGS)
    for room in ("Gallery", "Bedroom"):
        lab.run(f"set ghost.favorite {room}")
        positions = set()
        for _sample in range(30):
            positions.add(get_orb_position(lab).point)
            lab.run("wait 0.5")
        assert {name_of(lab.world, room_at(lab.world, position)) for position in positions} == {
            room
        }
        assert len(positions) == 30


def test_a_ghost_without_that_evidence_has_no_orb(start):
    assert not start("wait 1", ghost="spirit").world.each(Orb)


@pytest.mark.parametrize("tier", [1, 2, 3])
@pytest.mark.parametrize(
    ("script", "is_seen"),
    [
        ("face p1 0\npress p1 use", True),
        ("face p1 0", False),
        ("face p1 180\npress p1 use", False),
        ("face p1 0\npress p1 next_slot", False),
        ("tp p1 13 12\nface p1 0\npress p1 use", False),
    ],
    ids=["filming", "off", "turned away", "bare eyes", "through a wall"],
)
def test_a_held_camera_shows_the_orb(start, tier, script, is_seen):
    lab = start(f"tp p1 15 12\ngive p1 video_camera {tier}", **ORB_SETTINGS)
    get_orb_position(lab).x, get_orb_position(lab).y = 17, 12
    lab.run(script)
    assert ("orbs" in lab["p1.seen"]) == is_seen


def test_placed_camera_shows_the_orb_only_to_a_viewer_in_the_truck(start):
    lab = start(**ORB_SETTINGS)
    place_item(lab, "video_camera", 3, 4, 4, script=SWITCH_ON)
    place_item(lab, "video_camera", 3, 14.8, 11, script="")
    lab.run("press p1 interact\npress p1 use\npress p1 drop\npress p1 watch")
    lab.run("tp p1 4 19\nwait 11")
    assert len(lab.events("refused")) == 1
    previous_count = len(lab.events("evidence_seen"))
    lab.run("press p1 watch\nwait 10")
    assert len(lab.events("evidence_seen")) == previous_count
    lab.run("press p1 watch\nwait 10")
    assert lab.events("evidence_seen", evidence="orbs")[previous_count:]
    lab.run("press p1 watch")
    assert not lab.world.each(WatchingCamera)


@pytest.mark.parametrize(
    "command", ["hold p1 up 0.2", "kill p1", "tp p2 4 4.5\nface p2 270\npress p2 interact"]
)
def test_watching_ends_with_a_step_a_death_or_the_camera_taken(start, command):
    lab = start(players=2)
    place_item(lab, "video_camera", 2, 4, 4, script=SWITCH_ON)
    lab.run("tp p1 4 19\npress p1 watch")
    assert lab.world.each(WatchingCamera)
    lab.run(command)
    assert not lab.world.each(WatchingCamera)


@pytest.mark.parametrize(("tier", "max_distance"), [(1, 5), (2, 2.5), (3, 7)])
@pytest.mark.parametrize("range_offset", [-0.05, 0.05])
def test_silhouette_is_visible_only_in_projector_range(
    start_in_single_room, tier, max_distance, range_offset
):
    lab = start_in_single_room(**DOTS_SETTINGS)
    place_item(
        lab,
        "dots",
        tier,
        20 - max_distance - range_offset,
        7,
        script=SWITCH_ON if tier == 1 else "",
    )
    assert not lab["p1.seen"]
    lab.run("ghost do dots")
    assert ("dots" in lab["p1.seen"]) == (range_offset < 0)


@pytest.mark.parametrize(("tier", "is_seen"), [(1, True), (2, False), (3, False)])
def test_only_the_tier_one_projector_works_while_held(start_in_single_room, tier, is_seen):
    lab = start_in_single_room(f"tp p1 18 7\nface p1 0\ngive p1 dots {tier}", **DOTS_SETTINGS)
    lab.run(f"{SWITCH_ON if tier == 1 else ''}\nghost do dots")
    assert ("dots" in lab["p1.seen"]) == is_seen


def test_tier_three_projector_sweeps(start_in_single_room):
    lab = start_in_single_room("tp ghost 20 10", **DOTS_SETTINGS)
    place_item(lab, "dots", 3, 18, 7)
    lab.run("ghost do dots")
    assert not lab["p1.seen"]
    lab.run("wait 3")
    assert lab["p1.seen"] == ["dots"]


@pytest.mark.parametrize(
    ("script", "is_seen"),
    [("", True), ("kill p1", False), ("tp p1 5 10", False), ("set ghost.type spirit", False)],
)
def test_silhouette_requires_the_evidence_and_a_living_viewer_with_line_of_sight(
    start, script, is_seen
):
    lab = start(START_INVESTIGATION_SCRIPT + "tp ghost 9 10", **DOTS_SETTINGS)
    place_item(lab, "dots", 2, 8, 10)
    lab.run(f"{script}\nghost do dots")
    assert ("dots" in lab["p1.seen"]) == is_seen


def test_silhouette_walks_toward_an_investigator_in_its_room_for_six_seconds(start_in_single_room):
    lab = start_in_single_room("tp p1 40 7\nghost thaw\nghost do dots\nwait 5.8", **DOTS_SETTINGS)
    assert lab["ghost.in_dots"]
    assert lab["ghost.x"] == pytest.approx(20 + 1.7 * 5.8, abs=0.1)
    lab.run("wait 0.3")
    assert not lab["ghost.in_dots"]


@pytest.mark.parametrize(("ghost", "chance"), [("yurei", 1 / 3), ("spirit", 0)])
def test_a_third_of_roams_enter_the_dots_state(start_in_single_room, ghost, chance):
    lab = start_in_single_room("ghost thaw", ghost=ghost, players=2)
    for _decision in range(600):
        force_ghost_decision(lab)
    roam_count = len(lab.events("decided", deed="roam"))
    assert_chance(len(lab.events("dots_began")), roam_count, chance)
