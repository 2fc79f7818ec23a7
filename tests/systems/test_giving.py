"""The `give` action."""

import pytest

from game.components.gear import Electronic, Gear, GearDefinition, Hands
from game.systems.cursed.mirror import is_using_mirror
from tests.support import find_active_hunt, get_named_entity, give_item, list_refusal_reasons


@pytest.fixture
def lab(start_indoors):
    """Return a contract in which p1 faces p2, one metre away, and p3 is behind and nearer."""
    return start_indoors("tp p2 9 10\ntp p3 7.5 10", players=3)


def list_carried_ids(lab, name):
    slots = lab.world.get(get_named_entity(lab, name), Hands).slots
    return [lab.world.get(item, Gear).kind for item in slots if item]


@pytest.mark.parametrize(
    ("script", "recipient"), [("", "p2"), ("face p1 100", "p3"), ("kill p2", "p3")]
)
def test_the_best_faced_living_teammate_receives_it(lab, script, recipient):
    item = give_item(lab, "salt")
    lab.run(f"{script}\npress p1 give")
    assert (lab["p1.holding"], lab[f"{recipient}.holding"]) == (None, "salt")
    assert lab.events("gear_given", who="p1", recipient=recipient, item=item)


def test_the_recipient_keeps_the_tool_in_hand_and_the_gift_stays_on(lab):
    item = get_named_entity(lab, give_item(lab, "flashlight"))
    lab.run("press p1 use\ngive p2 salt\npress p1 give\nexpect p2.holding = salt")
    assert list_carried_ids(lab, "p2") == ["salt", "flashlight"]
    assert lab.world.get(item, Electronic).on


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("press p1 slot 2", "Your hand is empty."),
        ("tp p2 9.6 10\nkill p3", "No teammate is within reach."),
        ("repeat 3 give p2 salt", "Your teammate's hands are full."),
        ("press p1 use\ngive p2 salt", "Your teammate needs an empty hand to take a flame."),
    ],
)
def test_a_refused_gift_stays_with_the_giver(lab, script, reason):
    lab.run(f"give p1 igniter\n{script}\npress p1 give")
    assert list_refusal_reasons(lab) == [reason]
    assert list_carried_ids(lab, "p1") == ["igniter"]


def test_a_shut_door_blocks_it(start_in_single_room):
    lab = start_in_single_room("door front shut\ntp p1 4 11.5\ntp p2 4 12.5", players=2)
    lab.run("give p1 salt\npress p1 give\nexpect p1.holding = salt")
    lab.run("door front open\npress p1 give\nexpect p2.holding = salt")


def test_a_flame_stays_lit_in_an_empty_hand(lab):
    lab.run("give p1 igniter\npress p1 use\npress p1 give\nwait 1\nexpect p2.reading = 1")


def test_a_mirror_does_not_drain_its_recipient(lab):
    lab.run("give p1 mirror 1\npress p1 use\npress p1 give\nwait 5\nexpect p2.sanity = 100")
    assert not is_using_mirror(lab.world, get_named_entity(lab, "p2"))


def test_handing_over_a_playing_music_box_is_not_a_throw(lab):
    lab.run("give p1 music_box 1\npress p1 use\nkey p1 sprint on\nkey p1 right on\npress p1 give")
    assert lab["p2.holding"] == "music_box"
    assert find_active_hunt(lab) is None


def test_a_bot_keeps_working_with_any_gift(start_indoors):
    lab = start_indoors("set p1.unkillable true\nset p2.unkillable true", bots=1)
    portable_ids = [
        key for key, entry in lab.world.table(GearDefinition).items() if not entry.fixed
    ]
    for gear_id in portable_ids:
        lab.run("tp p1 8 10\ntp p2 9 10\npress p2 slot 3\npress p2 drop")
        lab.run(f"give p1 {gear_id} 1\npress p1 give\nwait 1")
    assert len(lab.events("gear_given", recipient="p2")) == len(portable_ids)
    lab.run("ghost hunt\nwait 3\nexpect p2.job = hide")
    assert not lab.events("possession_used")


def test_a_bot_with_full_hands_still_fetches_an_ordered_tool(start):
    lab = start("ghost freeze\ntp p1 Kitchen\ntp p2 Kitchen\ndoor front open", bots=1)
    lab.run("give p1 tarot 1\npress p1 give\n" * 3 + "press p1 order place p2 salt\nwait 45")
    salt = next(name for name in lab.events("gear_moved", held=False) if "salt" in name["item"])
    assert lab[f"gear.{salt['item']}.x"] == pytest.approx(lab["p1.x"], abs=1.5)
