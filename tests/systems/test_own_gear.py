"""Each player brings their own gear to a shared contract, and risks only that."""

from collections import Counter

import pytest

from game.career.career import Career
from game.components.gear import Gear, GearDefinition, GearOwner, Hands
from game.components.reward import ObjectiveDefinition
from game.engine.geometry import is_in_polygon
from game.systems.cursed.revival import revive_investigator
from game.systems.gear.hands import is_shelved
from game.systems.gear.stock import find_gear_in_truck
from game.systems.objectives.pay import compute_pay
from game.systems.queries import place_of
from tests.support import get_named_entity

EMPTY_LOADOUT = ","  # a `start` setting cannot be empty


def count_truck_gear(lab):
    return {gear_id: len(items) for gear_id, items in find_gear_in_truck(lab.world).items()}


def describe_held_item(lab, name):
    """Return the owner's name, or None, and the tier of the item that `name` holds."""
    item = lab.world.get(get_named_entity(lab, name), Hands).held
    owner = lab.world.find(item, GearOwner)
    return owner and owner.player_name, lab.world.get(item, Gear).tier


def test_a_name_brings_its_loadout_once(start):
    lab = start(
        "press p1 seat_player Ann 1 salt*2\nwait 1", players=3, bots=2, loadout=EMPTY_LOADOUT
    )
    lab.run(
        "press p2 seat_player Bob 2 crucifix\npress p2 seat_bot\npress p2 seat_player Bob 2 salt"
    )
    lab.run("press p2 seat_player Cy 2 salt\npress p3 seat_player Bob 2 crucifix")
    assert count_truck_gear(lab) == {"salt": 3, "crucifix": 1}
    assert [event["item_count"] for event in lab.events("gear_brought")] == [2, 1, 1]


def test_a_loadout_is_limited_to_what_a_career_can_own(start):
    lab = start("press p1 seat_player Ann 1 salt*2,salt*2,salt*3,dots*0", loadout=EMPTY_LOADOUT)
    assert count_truck_gear(lab) == {"salt": 3}


@pytest.mark.parametrize(
    ("settings", "expected_counts"),
    [
        ({"loadout": EMPTY_LOADOUT}, {"flashlight": 4, "igniter": 3}),
        ({"loadout": EMPTY_LOADOUT, "flashlights": False}, {"igniter": 3}),
        ({"loadout": "igniter"}, {"flashlight": 4, "igniter": 5}),
    ],
)
def test_only_bots_get_extra_copies_of_per_player_gear(start, settings, expected_counts):
    script = "press p1 seat_player Ann 1 flashlight\npress p2 seat_player Bob 2 flashlight,igniter"
    assert count_truck_gear(start(script, players=4, bots=2, **settings)) == expected_counts


def test_four_full_loadouts_fit_the_shelf(start):
    lab = start(players=4, loadout=EMPTY_LOADOUT, cursed=0)
    limits = {
        key: entry.most
        for key, entry in lab.world.table(GearDefinition).items()
        if not entry.cursed
    }
    loadout = ",".join(f"{gear_id}*{count}" for gear_id, count in limits.items())
    for seat in (1, 2, 3, 4):
        lab.run(f"press p{seat} seat_player P{seat} 1 {loadout}")
    site, items = lab.contract.site, [item for item, _gear in lab.world.each(Gear)]
    assert count_truck_gear(lab) == {gear_id: 4 * count for gear_id, count in limits.items()}
    assert all(is_shelved(lab.world, item) for item in items)
    item_counts = Counter(place_of(lab.world, item)[:2] for item in items)
    assert sorted(item_counts.values()) == sorted(4 * count for count in limits.values())
    shelf_outline = site.truck.get_rectangle(*site.config.truck_shelf)
    assert all(is_in_polygon(shelf_outline, *position) for position in item_counts)


def test_a_new_layout_leaves_carried_and_placed_gear_alone(start):
    lab = start("press p1 seat_player Ann 1 salt,dots", players=2, loadout=EMPTY_LOADOUT, cursed=0)
    (salt,), (dots,) = find_gear_in_truck(lab.world).values()
    lab.run("press p1 fetch salt\npress p1 fetch dots")
    truck_xy = f"{lab['p1.x']} {lab['p1.y']}"
    lab.run("tp p1 Kitchen\npress p1 drop")
    expected_position = place_of(lab.world, dots)
    lab.run("press p2 seat_player Bob 2 flashlight,salt")
    assert place_of(lab.world, dots) == expected_position
    lab.run(f"tp p1 {truck_xy}\npress p1 slot 1\nexpect p1.holding = salt\npress p1 drop")
    assert {place_of(lab.world, item) for item in find_gear_in_truck(lab.world)["salt"]} == {
        place_of(lab.world, salt)
    }


def test_fetch_prefers_the_own_copy_and_then_the_best_tier(start):
    lab = start(players=4, bots=1, loadout=EMPTY_LOADOUT)
    for seat, tier in ((1, 1), (2, 2), (3, 3)):
        lab.run(f"press p{seat} seat_player P{seat} 1 flashlight@{tier}")
    actual = []
    for name in ("p4", "p2", "p2", "p2"):
        lab.run(f"press {name} fetch flashlight")
        actual.append(describe_held_item(lab, name))
    assert actual == [(None, 1), ("P2", 2), ("P3", 3), ("P1", 1)]


def test_objectives_use_the_gear_brought_before_the_first_tick(start):
    needed_ids = set()
    for seed in range(6):
        lab = start(
            "press p1 seat_player Ann 1 salt,crucifix", players=2, loadout=EMPTY_LOADOUT, seed=seed
        )
        objectives = lab["objectives"]
        lab.run("wait 0.1\npress p2 seat_player Bob 2 photo_camera,incense,igniter")
        assert lab["objectives"] == objectives
        needed_ids.update(*(lab.world.table(ObjectiveDefinition)[key].needs for key in objectives))
    assert needed_ids == {"salt", "crucifix"}


@pytest.mark.parametrize(
    ("script", "expected_bought", "death_count", "has_bonus"),
    [
        ("SEAT\nkill p1", {"salt": 2, "crucifix": 1}, 0, True),
        ("SEAT\nkill p2", {"salt": 1, "crucifix": 1}, 1, False),
        ("SEAT\npress p2 seat_bot\nkill p2\nSEAT", {"salt": 1, "crucifix": 1}, 1, False),
        ("kill p2\nSEAT", {"salt": 2, "crucifix": 1}, 0, False),
        ("press p2 seat_player Cy 2\nkill p2\nSEAT", {"salt": 2, "crucifix": 1}, 0, False),
        (
            "press p3 seat_player Bob 2 salt\nkill p3\npress p3 seat_player Cy 3\nSEAT",
            {"salt": 1, "crucifix": 1},
            1,
            False,
        ),
    ],
)
def test_a_death_costs_only_the_players_own_gear(
    start, script, expected_bought, death_count, has_bonus
):
    lab = start("press p1 seat_player Ann 1 salt*2,crucifix", players=3, loadout=EMPTY_LOADOUT)
    lab.run(
        script.replace("SEAT", "press p2 seat_player Bob 2 salt,flashlight") + "\nverdict spirit"
    )
    career = Career(lab.rules, [])
    career.update_profile(lambda profile: profile.copy_with(bought={"salt": 2, "crucifix": 1}))
    career.pay_out(career.issue_ticket(seat=2), lab.world)
    assert career.profile.bought == expected_bought
    assert career.profile.ghosts["spirit"].deaths == death_count
    pay = compute_pay(lab.world, 2)
    assert bool(dict(pay.lines)["Right, and alive to tell"]) == has_bonus
    assert ("Death" in dict(pay.factors)) == bool(death_count)


def test_a_dead_seat_brings_no_gear_and_a_revival_cancels_a_death(start):
    lab = start("press p1 seat_player Ann 1\nkill p1\nkill p2", players=2, loadout=EMPTY_LOADOUT)
    lab.run("press p2 seat_player Bob 2 salt")
    assert count_truck_gear(lab) == {}
    revive_investigator(lab.world, get_named_entity(lab, "p1"))
    lab.world.flush_events()
    assert "Death" not in dict(compute_pay(lab.world, 1).factors)
