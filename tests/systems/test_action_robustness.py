"""Every action in every state has an effect or is refused, and gear never becomes unreachable."""

import random

import pytest

from game.base import load_rules
from game.components.gear import Gear, GearDefinition
from game.components.spatial import Position
from game.components.tools import PouredSalt
from game.engine.geometry import Point, compute_direction
from game.systems.gear.readout import get_readout
from game.systems.interactions.throwing import launch_prop
from game.systems.queries import place_of
from game.systems.sight import in_sight, is_surface_in_sight
from tests.support import START_INVESTIGATION_SCRIPT, get_named_entity, give_item, spawn_object_at

GEAR_DEFINITIONS = load_rules().table(GearDefinition)
SITUATION_SCRIPTS = {
    "full hands": "tp p1 Kitchen\ngive p1 salt\ngive p1 igniter",
    "hidden": "tp p1 21 3.5\npress p1 crouch",
    "on the stairs": "tp p1 11.5 13",
    "mid-hunt": "tp p1 6.8 9\nface p1 180\ntp p2 Hall\nghost hunt",
    "in the truck": "",
    "off the site": "tp p1 12 17",
}
ACTIONS = (
    *("adjust", "use", "use", "flashlight", "watch", "fetch salt", "say are you here"),
    *("wish safety", "stopwatch", "drop", "interact", "next_slot"),
)


def assert_action_has_response(lab, action):
    """Assert that `action` by p1 changes the state, is refused, or emits a noise or speech."""
    initial_hash, event_count = lab["hash"], len(lab.recorder.events)
    lab.run(f"press p1 {action}")
    event_names = {event["event"] for event in lab.recorder.events[event_count:]}
    assert event_names & {"refused", "noise", "spoke"} or lab["hash"] != initial_hash, action


def is_reachable(lab, position):
    """Return whether `position` is visible from a walkable point within 1.4 m."""
    site = lab.contract.site
    offsets = (
        (radius, compute_direction(degrees))
        for radius in (0, 0.4, 0.8, 1.1, 1.4)
        for degrees in range(0, 360, 20)
    )
    candidates = (
        Point(position.x + radius * dx, position.y + radius * dy, position.floor)
        for radius, (dx, dy) in offsets
    )
    return any(
        site.mesh.contains_point(candidate) and is_surface_in_sight(lab.world, candidate, position)
        for candidate in candidates
    )


@pytest.mark.parametrize("tier", [1, 2, 3])
@pytest.mark.parametrize("situation", SITUATION_SCRIPTS)
def test_every_action_with_every_item_does_something_or_is_refused(start, situation, tier):
    lab = start(START_INVESTIGATION_SCRIPT + SITUATION_SCRIPTS[situation], players=2, sanity=60)
    for gear_id in (key for key in GEAR_DEFINITIONS if tier <= len(GEAR_DEFINITIONS[key].tiers)):
        for action in ACTIONS:
            if lab["p1.holding"] != gear_id and action in ("adjust", "use", "drop"):
                give_item(lab, gear_id, tier)
            assert_action_has_response(lab, action)
        lab.run_ticks(3)
    assert all(get_readout(lab.world, item) for item, _gear in lab.world.each(Gear))


@pytest.mark.parametrize("script", ["", "kill p1"], ids=["empty hand", "dead"])
@pytest.mark.parametrize("situation", list(SITUATION_SCRIPTS)[1:])
def test_every_action_without_an_item_does_something_or_is_refused(start, situation, script):
    lab = start(f"{START_INVESTIGATION_SCRIPT}{SITUATION_SCRIPTS[situation]}\n{script}", players=2)
    for action in (*ACTIONS, "cycle", "crouch", "slot 3", "mark orbs found", "pick mare"):
        assert_action_has_response(lab, action)


def test_nothing_is_dropped_or_poured_in_a_wall_or_in_furniture(start):
    lab, rng = start(map="house"), random.Random(1)
    site, p1 = lab.contract.site, get_named_entity(lab, "p1")
    for room in site.room_samplers.values():
        for key, facing in {"right": 0, "down": 90, "left": 180, "up": 270}.items():
            lab.run("tp p1 {} {} {}".format(*room.sample_point(rng)))
            lab.run(f"hold p1 {key} 1.5\nface p1 {facing}\ngive p1 salt 1\npress p1 use")
            item = lab.world.each(Gear)[-1][0]
            lab.run("press p1 drop")
            player_position = place_of(lab.world, p1)
            for placed_entity in (item, lab.world.each(PouredSalt)[-1][0]):
                position = place_of(lab.world, placed_entity)
                assert not site.floors[position.floor].find_solid(position.x, position.y)
            assert in_sight(lab.world, player_position, place_of(lab.world, item))


def test_a_thrown_book_always_lands_within_someones_reach(start):
    lab, rng = start("ghost freeze", map="house"), random.Random(2)
    rooms = lab.contract.site.room_samplers.values()
    books = [
        get_named_entity(lab, spawn_object_at(lab, "writing_book", *room.sample_point(rng)))
        for room in [*rooms] * 5
    ]
    for _throw in range(8):
        for book in books:
            launch_prop(lab.world, book, rng.uniform(1, 6))
        lab.run("wait 0.7")
        positions = [lab.world.get(book, Position).point for book in books]
        assert [position for position in positions if not is_reachable(lab, position)] == []


@pytest.mark.parametrize(
    "script",
    [
        "press p1 drop\npress p1 cycle",
        "press p1 next_slot",
        "kill p1",
        "tp p1 4 19\npress p1 drop",
        "press p1 drop\ntp p2 8 7.2\nface p2 270\npress p2 interact",
    ],
    ids=["chosen", "pocketed", "on a corpse", "in the truck", "handed over"],
)
def test_incense_that_burns_out_wherever_it_is_leaves_nothing_behind(start, script):
    lab = start(START_INVESTIGATION_SCRIPT + "tp p1 8 6.5\nface p1 90\ngive p1 igniter", players=2)
    item = get_named_entity(lab, give_item(lab, "incense", 1))
    lab.run(f"press p1 use\n{script}\nwait 5.2")
    assert item not in lab.world.list_entities()
    lab.run("press p1 interact\npress p1 cycle\npress p2 use\npress p1 use\nkill p1\nkill p2")
    expected_hash = lab["hash"]
    lab.run("rewind 0")
    assert lab["hash"] == expected_hash
