"""A hunting ghost's senses, speed, pursuit and kill."""

import math

import pytest
from pytest import approx

from game.components.ghost import PathFollower
from game.components.hunt import Hunting
from game.systems.queries import the_ghost
from tests.support import build_tmx_object, get_xy, write_single_room_map, write_test_map


@pytest.fixture
def start_hunt_lab(start):
    """Return a function that starts a lab one tick into a Spirit's hunt with no grace period."""

    def start_lab(ghost_position, player_position, script="", **settings):
        lab = start(
            f"tp ghost {ghost_position}\ntp p1 {player_position}\n{script}", grace=0, **settings
        )
        lab.run("ghost hunt")
        lab.run_ticks()
        return lab

    return start_lab


def has_prey(lab):
    """Return whether the hunting ghost has an investigator in sight."""
    return lab.world.get(the_ghost(lab.world), Hunting).prey is not None


def is_chasing_p1(lab):
    """Return whether the ghost is on a chase path that ends at p1."""
    path_follower = lab.world.get(the_ghost(lab.world), PathFollower)
    return (
        path_follower.purpose == "chase"
        and math.dist(path_follower.path[-1][:2], get_xy(lab, "p1")) < 0.1
    )


@pytest.mark.parametrize(
    ("ghost_position", "player_position", "script", "expected_seen"),
    [
        ("7 3", "13 11", "", True),
        ("12 6.5", "16 6.5", "", False),
        ("12 4.5", "16 4.5", "", False),
        ("12 4.5", "16 4.5", "door bedroom_door open", True),
        ("8 10", "9 11 -1", "", False),
        ("8 10 -1", "11 13", "", True),
        ("17 3.5", "21 3.5", "door closet_door open", False),
    ],
    ids=["darkness", "wall", "shut door", "open door", "other floor", "on the stairs", "closet"],
)
def test_what_hides_someone_from_a_hunting_ghost(
    start_hunt_lab, ghost_position, player_position, script, expected_seen
):
    assert has_prey(start_hunt_lab(ghost_position, player_position, script)) == expected_seen


@pytest.mark.parametrize(
    ("furniture", "crouch", "expected_seen"),
    [
        ("sofa", "off", True),
        ("sofa", "on", False),
        ("coffee_table", "on", True),
        ("wardrobe", "off", False),
    ],
)
def test_tall_furniture_hides_anyone_and_low_furniture_the_crouching(
    start_hunt_lab, tmp_path, furniture, crouch, expected_seen
):
    map_path = write_single_room_map(tmp_path, build_tmx_object(furniture, 20, 7))
    assert (
        has_prey(start_hunt_lab("20 3", "20 8.2", f"key p1 crouch {crouch}", map=map_path))
        == expected_seen
    )


def test_line_of_sight_accelerates_the_ghost_for_thirteen_seconds(start_hunt_lab, tmp_path):
    lab = start_hunt_lab("3 7", "41 7", map=write_single_room_map(tmp_path), hunt_duration="high")
    assert lab["ghost.speed"] == approx(1.7, abs=0.01)
    lab.run("wait 6")
    assert lab["ghost.speed"] == approx(1.7 * 1.3, abs=0.01)
    assert lab["ghost.x"] == approx(3 + 6 * 1.7 * 1.15, abs=0.1)
    lab.run("wait 8")
    assert lab["ghost.speed"] == approx(2.805)


def test_the_ghost_keeps_its_speed_to_the_last_seen_position_and_then_slows(
    start_hunt_lab, tmp_path
):
    map_path = write_single_room_map(tmp_path, build_tmx_object("room", 20, 14, 3, 3, "Vault"))
    lab = start_hunt_lab(
        "3 7", "25 7", "tp p2 Vault", map=map_path, players=2, hunt_duration="high"
    )
    lab.run("wait 6\ntp p1 10 16\nwait 4")
    assert lab["ghost.speed"] == approx(1.7 * 1.3, abs=0.01)
    lab.run("wait 1")
    speed = lab["ghost.speed"]
    lab.run("wait 5")
    assert speed - lab["ghost.speed"] == approx(5 * 0.017, abs=0.001)


@pytest.mark.parametrize(
    ("player_position", "script", "expected_sensed"),
    [
        ("15.4 7", "press p1 use", True),
        ("15.6 7", "press p1 use", False),
        ("15.4 7", "", False),
        ("15.4 7", "press p1 use\npress p1 drop", False),
        ("15.4 7", "press p1 use\npress p1 next_slot", True),
        ("8 9 -1", "press p1 use", False),
    ],
)
def test_it_senses_carried_electronics_within_seven_and_a_half_metres(
    start_hunt_lab, player_position, script, expected_sensed
):
    assert (
        is_chasing_p1(start_hunt_lab("8 7", player_position, f"give p1 flashlight\n{script}"))
        == expected_sensed
    )


@pytest.mark.parametrize(
    ("player_position", "expected_heard"), [("16.9 7", True), ("17.1 7", False), ("8 9 -1", False)]
)
def test_it_hears_a_voice_within_nine_metres_on_its_floor(
    start_hunt_lab, player_position, expected_heard
):
    lab = start_hunt_lab("8 7", player_position)
    assert not is_chasing_p1(lab)
    lab.run("say p1 hello")
    assert is_chasing_p1(lab) == expected_heard


def test_a_lit_flashlight_attracts_the_ghost_through_shut_doors_into_a_closet(start_hunt_lab):
    lab = start_hunt_lab("15 6", "21.3 3.5", "give p1 flashlight\npress p1 use")
    lab.run("wait 8")
    assert not lab["p1.alive"]


def test_someone_quiet_in_a_closet_outlives_the_hunt(start_hunt_lab):
    for seed in range(5):
        lab = start_hunt_lab("Bedroom", "20.8 3.5", seed=seed, hunt_duration="high")
        lab.run("wait 30")
        assert (lab["p1.alive"], lab["ghost.hunting"]) == (True, False)


@pytest.mark.parametrize(
    ("ghost_position", "player_position", "expected_alive"),
    [("17 11", "17.9 11", False), ("17 11", "18.2 11", True), ("13.6 12", "14.4 12", True)],
)
def test_it_kills_within_a_metre_but_not_through_a_wall(
    start_hunt_lab, ghost_position, player_position, expected_alive
):
    assert start_hunt_lab(ghost_position, player_position)["p1.alive"] == expected_alive


def test_a_frozen_ghost_kills_nobody(start_hunt_lab):
    lab = start_hunt_lab("17 11", "17.5 11", "ghost freeze")
    lab.run("wait 15")
    assert (lab["p1.alive"], lab["ghost.hunting"]) == (True, False)


def test_it_follows_someone_down_the_stairs(start_hunt_lab):
    lab = start_hunt_lab("11 6", "11 11.8")
    lab.run("hold p1 down 0.7\nhold p1 up 1")
    assert lab["p1.floor"] == -1
    lab.run("wait 8")
    assert not lab["p1.alive"]


def test_bars_do_not_block_sight(start_hunt_lab, tmp_path):
    assert has_prey(
        start_hunt_lab(
            "12 7",
            "16 7",
            map=write_test_map(tmp_path, build_tmx_object("bars", 13.75, 6.5, 0.5, 1)),
        )
    )
