"""Bots on a team with a human player: orders, swapping, and not interfering."""

import math

import pytest

from game.components.bots import Bot
from game.components.gear import Gear
from game.engine.errors import BadInput
from game.engine.geometry import compute_segment_distance
from game.systems.queries import is_in_truck
from tests.support import (
    START_INVESTIGATION_SCRIPT,
    get_named_entity,
    get_xy,
    list_refusal_reasons,
    place_item,
)


@pytest.fixture
def lab(start):
    """Return a begun contract with the player in the kitchen and two bots."""
    return start(f"{START_INVESTIGATION_SCRIPT}tp p1 Kitchen", map="house", bots=2, room="Study")


def test_bots_fill_the_last_player_slots_and_cannot_exceed_the_player_count(start):
    lab = start(bots=1, players=3)
    assert [investigator for investigator, _bot in lab.world.each(Bot)] == [
        get_named_entity(lab, "p3")
    ]
    assert start(bots=2).contract.settings.players == 3
    with pytest.raises(BadInput, match="more bots than players"):
        start(bots=3, players=2)


def test_the_player_chooses_tools_first_and_opens_the_door(start):
    lab = start("wait 20", map="house", bots=3)
    assert not lab.events("gear_moved")
    lab.run("hold p1 up 3\nwait 20")
    assert lab.events("gear_moved", held=True)
    assert not lab.events("investigation_began")


def test_follow_then_wait_then_search(lab):
    lab.run("press p1 order follow\nwait 25")
    assert all(math.dist(get_xy(lab, "p1"), get_xy(lab, bot)) <= 2.5 for bot in ("p2", "p3"))
    lab.run("press p1 order wait p2\ntp p1 Garage\nwait 25")
    assert (lab["p2.room"], lab["p3.room"]) == ("Kitchen", "Garage")
    lab.run("press p1 order search all\nwait 40")
    assert {lab["p2.job"], lab["p3.job"]}.isdisjoint({"obey"})


def test_a_bot_ordered_to_wait_in_a_doorway_steps_out_of_it(lab):
    door = lab.contract.site.doorways["front"]
    lab.run(f"tp p2 {door.center.x} {door.center.y}\npress p1 order wait p2\nwait 5")
    assert compute_segment_distance(door.barrier, *get_xy(lab, "p2")) > 0.6


def test_the_truck_order_expires(lab):
    lab.run("wait 20\npress p1 order truck p2\nwait 30")
    assert is_in_truck(lab.world, get_named_entity(lab, "p2"))
    lab.run("wait 50")
    assert lab["p2.room"]


def test_a_tool_is_fetched_placed_and_then_left_alone(lab):
    lab.run("press p1 order place all dots\nwait 40")
    name = next(
        event["item"] for event in lab.events("gear_moved") if event["item"].startswith("dots")
    )
    placed_position = get_xy(lab, f"gear.{name}")
    assert math.dist(placed_position, get_xy(lab, "p1")) < 1
    lab.run("wait 200")
    assert (lab["bots.room"], get_xy(lab, f"gear.{name}")) == ("Study", placed_position)


def test_a_bot_calls_out_an_unavailable_tool(lab):
    lab.run("press p1 order place p2 tarot\nwait 1")
    assert lab.events("called_out", who="p2", topic="cannot", subject="tarot")


def test_the_players_tools_and_switches_are_never_touched(start):
    lab = start(START_INVESTIGATION_SCRIPT, map="house", bots=3, room="Kitchen")
    lab.run("tp p1 Kitchen")
    book = place_item(lab, "writing_book", 2, *get_xy(lab, "p1"))
    switch = next(
        name for name, room in lab.contract.site.wired_rooms.items() if room.name == "Kitchen"
    )
    lab.run(f"tp p1 {lab[f'object.{switch}.x']} {lab[f'object.{switch}.y']}")
    while not lab["room.Kitchen.lit"]:
        lab.run("press p1 cycle\npress p1 interact")
    lab.run("wait 240")
    assert (lab["bots.room"], lab["room.Kitchen.lit"]) == ("Kitchen", 1)
    assert lab.world.get(get_named_entity(lab, book), Gear).holder is None
    assert len(lab.events("gear_moved", item=book)) == 2
    assert not lab.events("power_changed")
    assert lab["journal.ghosts"] == start(map="house")["journal.ghosts"]


def test_bots_count_toward_team_sanity(lab):
    lab.run("set p1.sanity 70\nkill p3")
    assert lab["team.sanity"] == pytest.approx((55 + 85) / 2)


def test_swapping_exchanges_control_of_both_investigators(lab):
    lab.run("wait 5\npress p1 swap p3")
    initial_positions = get_xy(lab, "p1"), get_xy(lab, "p3")
    lab.run("wait 15")  # the new bot sweeps the room before it moves
    assert get_xy(lab, "p1") != initial_positions[0]
    assert get_xy(lab, "p3") == initial_positions[1]


@pytest.mark.parametrize("arguments", ["dance", "place", "follow all dots", "follow p9"])
def test_a_bad_order_is_refused(lab, arguments):
    with pytest.raises(BadInput):
        lab.run(f"press p1 order {arguments}")


def test_an_order_is_refused_without_bots(start):
    assert list_refusal_reasons(start("press p1 order follow")) == [
        "No teammate is there to hear that."
    ]


def test_bots_ordered_to_follow_from_the_truck_take_tools_first(start):
    lab = start("press p1 order follow\nhold p1 up 3\nwait 10", map="house", bots=2)
    assert lab["p2.holding"] and lab["p3.holding"]
