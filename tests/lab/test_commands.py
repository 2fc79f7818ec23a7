"""The effect of each command on the world."""

import math

import pytest

from game.engine.errors import BadInput

ENTER_KITCHEN_SCRIPT = "ghost freeze\ntp ghost Bedroom\ntp p1 Kitchen\n"


def test_start_replaces_the_contract(start):
    lab = start("lights Kitchen on\ntp p1 Kitchen\nwait 1")
    lab.run(f'start "map={lab.contract.settings.map}" ghost=jinn players=2')
    assert (lab["time"], lab["ghost.type"], lab["room.Kitchen.lit"]) == (0, "jinn", 0)
    assert (lab["p1.room"], lab["p2.room"]) == (None, None)


@pytest.mark.parametrize(
    ("line", "expected_tick"),
    [
        ("wait 0", 0),
        ("wait 0.01", 0),
        ("wait 0.03", 1),
        ("wait 1.5", 45),
        ("hold p1 up 1", 30),
        ("repeat 0 wait 1", 0),
        ("repeat 2 repeat 3 wait 0.1", 18),
        (ENTER_KITCHEN_SCRIPT + "door front open\nghost hunt\npress p1 use\nkill p1", 0),
    ],
)
def test_time_passes_only_in_wait_and_hold(start, line, expected_tick):
    assert start(line).contract.tick == expected_tick


@pytest.mark.parametrize(
    ("key", "direction"), [("up", (0, -1)), ("down", (0, 1)), ("left", (-1, 0)), ("right", (1, 0))]
)
def test_holding_a_key_walks(start, key, direction):
    lab = start(f"{ENTER_KITCHEN_SCRIPT}tp p1 18 11\nhold p1 {key} 1\nwait 1")
    assert (lab["p1.x"], lab["p1.y"]) == pytest.approx(
        (18 + 1.6 * direction[0], 11 + 1.6 * direction[1])
    )


def test_hold_equals_key_on_wait_and_key_off(start):
    hold_lab, key_lab = start("hold p1 up 1"), start("key p1 up on\nwait 1\nkey p1 up off")
    assert hold_lab["hash"] == key_lab["hash"]


@pytest.mark.parametrize(("key", "expected_speed"), [("sprint", 3), ("crouch", 1)])
def test_sprinting_and_crouching_change_the_speed(start, key, expected_speed):
    lab = start(f"{ENTER_KITCHEN_SCRIPT}tp p1 16 11\nkey p1 {key} on\nhold p1 right 1")
    assert lab["p1.x"] == pytest.approx(16 + expected_speed)


def test_face_and_say(start):
    lab = start("face p1 90\nsay p1 are you here? # not this")
    assert lab["p1.facing"] == 90
    assert [event["words"] for event in lab.events("spoke", who="p1")] == ["are you here?"]


@pytest.mark.parametrize(("verdict", "is_correct"), [("spirit", True), ("jinn", False)])
def test_a_verdict_ends_the_contract(start, verdict, is_correct):
    lab = start()
    assert lab["result.correct"] is None
    lab.run(f"verdict {verdict}\nwait 5")
    assert (lab["result.correct"], lab["time"]) == (is_correct, 0)
    with pytest.raises(BadInput, match="is over"):
        lab.run("tp p1 Hall")


@pytest.mark.parametrize("body_name", ["p1", "ghost"])
def test_tp_moves_a_body_to_a_room_or_a_point(start, body_name):
    lab = start(f"tp {body_name} Gallery")
    assert lab[f"{body_name}.room"] == "Gallery"
    assert math.dist((lab[f"{body_name}.x"], lab[f"{body_name}.y"]), (18, 11)) < 0.5
    lab.run(f"tp {body_name} 8 10 -1")
    assert [lab[f"{body_name}.{field}"] for field in ("x", "y", "floor", "room")] == [
        8,
        10,
        -1,
        "Cellar",
    ]


def test_only_opening_an_exit_starts_the_setup_timer(start):
    lab = start(ENTER_KITCHEN_SCRIPT + "wait 2", setup=10)
    assert lab["setup.left"] == 10
    lab.run("door front open\nwait 2")
    assert lab["setup.left"] == pytest.approx(8)


def test_a_door_obeys_its_lock(start):
    lab = start(ENTER_KITCHEN_SCRIPT + "door front open")
    assert lab["door.front.open"] == 1
    lab.run("door front shut")
    assert lab["door.front.open"] == 0
    lab.run("ghost hunt\ndoor front open")
    assert (lab["door.front.locked"], lab["door.front.open"]) == (True, 0)


def test_lights_switches_and_breaker(start):
    lab = start("breaker off\nlights living_room on")
    assert (lab["switch.living_a.on"], lab["switch.living_b.on"]) == (True, True)
    assert (lab["power"], lab["room.living_room.lit"]) == (False, 0)
    lab.run("breaker on\nlights living_room on")
    assert lab["room.living_room.lit"] == 1
    lab.run("switch living_a off")
    assert lab["room.living_room.lit"] == 0.5


def test_give_use_and_drop(start):
    lab = start(ENTER_KITCHEN_SCRIPT + "give p1 emf_reader 2\npress p1 use\ntp ghost Kitchen")
    lab.run("tp p1 8.5 11\nghost interact cup\nwait 0.2")
    assert lab["p1.holding"] == "emf_reader"
    assert lab["p1.reading"] == lab["emf.max"] >= 3
    lab.run("press p1 drop")
    assert (lab["p1.holding"], lab["p1.reading"]) == (None, None)


def test_what_is_spawned_is_in_reach_at_once(start):
    lab = start("tp ghost 18 11")
    initial_reach = lab["ghost.reach"]
    lab.run("spawn cup 18.5 11")
    [cup] = set(lab["ghost.reach"]) - set(initial_reach)
    assert (lab[f"object.{cup}.x"], lab[f"object.{cup}.floor"]) == (18.5, 0)


def test_spawned_gear_can_be_picked_up(start):
    lab = start("tp p1 18 11\nspawn thermometer 18.3 11\nface p1 0\npress p1 interact")
    assert lab["p1.holding"] == "thermometer"


def test_kill_ignores_unkillable_and_emits_one_death(start):
    lab = start("set p2.unkillable true\nkill p2\nkill p2", players=2)
    assert (lab["p1.alive"], lab["p2.alive"]) == (True, False)
    assert [death["who"] for death in lab.events("death")] == ["p2"]


def test_a_frozen_ghost_neither_moves_nor_kills_and_its_hunt_still_ends(start):
    lab = start("ghost freeze\ntp ghost 18 11\ntp p1 18 11\nghost hunt")
    lab.run("wait 10")
    assert (lab["ghost.hunting"], lab["ghost.x"], lab["ghost.y"]) == (True, 18, 11)
    lab.run("wait 50")
    assert (lab["ghost.hunting"], lab["p1.alive"]) == (False, True)
    assert not lab.events("decided")
    lab.run("ghost thaw\ntp ghost 18 11\nghost hunt\nwait 10")
    assert not lab["p1.alive"]


def test_ghost_interact_obeys_its_reach(start):
    lab = start(ENTER_KITCHEN_SCRIPT + "ghost interact cup")
    assert (lab["interactions"], lab["emf.count"], lab["emf.max"]) == (0, 0, 0)
    lab.run("tp ghost 8 11\nghost interact cup")
    [thrown] = lab.events("interaction", object="cup", kind="throw")
    assert (lab["interactions"], lab["emf.count"], lab["emf.max"]) == (1, 1, thrown["emf"])
    lab.run("ghost interact")
    assert lab["interactions"] == 2


@pytest.mark.parametrize(("breaker", "expected_sanity"), [("on", 75), ("off", 100)])
def test_ghost_power_obeys_its_conditions(start, breaker, expected_sanity):
    lab = start(f"tp ghost 18 11\ntp p1 19 11\nbreaker {breaker}\nghost power", ghost="jinn")
    assert lab["p1.sanity"] == expected_sanity


def test_ghost_manifest_starts_a_manifestation(start):
    lab = start("tp ghost Kitchen\ntp p1 Kitchen\nghost manifest")
    assert (lab["ghost.manifesting"], lab["manifestations"]) == (True, 1)


def test_ghost_roam_rolls_for_a_new_favorite(start):
    lab = start("ghost roam Gallery", room="Kitchen", favorite_change="none", sanity=0)
    assert (lab["ghost.room"], lab["ghost.favorite"]) == ("Gallery", "Kitchen")
    lab = start("ghost roam Gallery", room="Kitchen", favorite_change="high", sanity=0)
    assert lab["ghost.favorite"] == "Gallery"
    assert lab.events("favorite_changed", room="Gallery")


def test_shot_writes_a_png_and_changes_nothing(start, tmp_path):
    lab = start(ENTER_KITCHEN_SCRIPT + "give p1 flashlight\npress p1 use\nghost hunt\nwait 1")
    initial_hash = lab["hash"]
    lab.run(f'shot "{tmp_path}/new/a.png"')
    assert (tmp_path / "new" / "a.png").read_bytes().startswith(b"\x89PNG")
    assert lab["hash"] == initial_hash
