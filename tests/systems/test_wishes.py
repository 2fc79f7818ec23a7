"""Tests for the monkey paw and its wishes."""

import pytest
from pytest import approx

from game.components.cursed import WishDefinition
from game.components.evidence import Journal
from game.components.ghost import PathFollower
from game.systems.cursed.status_effects import compute_blindness
from game.systems.investigator.speech import find_best_phrase_match
from game.systems.queries import the_ghost
from tests.support import (
    assert_chance,
    build_tmx_object,
    find_active_hunt,
    get_named_entity,
    get_xy,
    is_cursed_hunt,
    list_refusal_reasons,
)

GIVE_PAW = "give p1 monkey_paw\n"
ALREADY_GRANTED_MESSAGE = "That wish has been made."


def build_wish_script(wish_id):
    """Return a script that gives p1 a new paw and makes the wish `wish_id`."""
    return f"{GIVE_PAW}press p1 wish {wish_id}\n"


def get_blindness(lab, investigator="p1"):
    """Return the vision impairment of `investigator`, from 0 to 1."""
    return compute_blindness(lab.world, get_named_entity(lab, investigator))


@pytest.mark.parametrize(
    ("difficulty", "wish_count"),
    [("amateur", 5), ("intermediate", 4), ("professional", 3), ("nightmare", 3), ("insanity", 3)],
)
def test_difficulty_sets_the_wish_count(start_indoors, difficulty, wish_count):
    lab = start_indoors(GIVE_PAW, difficulty=difficulty)
    for wish_id in ("leave", "safety", "sanity", "activity", "fog", "see"):
        lab.run(f"press p1 wish {wish_id}")
    assert (len(lab.events("wished")), len(list_refusal_reasons(lab))) == (
        wish_count,
        6 - wish_count,
    )


@pytest.mark.parametrize(
    ("first_wish", "second_wish"), [("leave", "leave"), ("fog", "snow"), ("anything", "anything")]
)
def test_each_wish_is_granted_once_and_weather_wishes_count_as_one(
    start_indoors, first_wish, second_wish
):
    lab = start_indoors(f"{build_wish_script(first_wish)}press p1 wish {second_wish}")
    assert (len(lab.events("wished")), list_refusal_reasons(lab)) == (1, [ALREADY_GRANTED_MESSAGE])


def test_a_wish_is_spoken_with_the_paw_in_hand(start_indoors):
    lab = start_indoors(f"{GIVE_PAW}press p1 next_slot\nsay p1 I wish for fog\npress p1 wish fog")
    assert (lab["weather"], len(list_refusal_reasons(lab))) == ("clear", 1)
    lab.run("press p1 slot 1\nsay p1 Je souhaite du brouillard")
    assert lab["weather"] == "fog"
    wishes = lab.rules.table(WishDefinition)
    for key, definition in wishes.items():
        assert {
            find_best_phrase_match(words, wishes)
            for words in (definition.text, *definition.heard_in)
        } == {key}


def test_see_wish_summons_for_five_seconds_then_starts_a_hunt_with_dimmed_vision(start_indoors):
    lab = start_indoors(build_wish_script("see") + "wait 4.9", players=2)
    assert (lab["ghost.manifesting"], get_xy(lab, "ghost"), lab["hunts"]) == (True, (19, 11), 0)
    lab.run("wait 0.2")
    assert (is_cursed_hunt(lab), get_blindness(lab) > 0, get_blindness(lab, "p2")) == (
        True,
        True,
        0,
    )
    lab.run("tp p1 4 19\nwait 0.1")
    assert (lab["ghost.hunting"], get_blindness(lab)) == (False, 0)


def test_activity_wish_doubles_activity_locks_exits_for_two_minutes_and_cuts_power(start_indoors):
    lab = start_indoors(build_wish_script("activity"), sanity=50, players=2)
    lab.run("ghost hunt\nwait 119.9\ndoor front open")  # a hunt's end does not unlock them
    assert (lab["ghost.active_chance"], lab["door.front.open"]) == (approx(0.51), 0)
    lab.run("wait 0.2\ndoor front open\nbreaker on\nrepeat 40 ghost do breaker")
    assert (lab["ghost.active_chance"], lab["door.front.open"]) == (approx(0.255), 1)
    assert not lab["power"]


def test_trap_wish_confines_ghost_and_wisher_for_a_minute_then_starts_a_hunt(start_indoors):
    lab = start_indoors(
        f"door gallery_door open\nghost thaw\nghost hunt\n{build_wish_script('trap')}wait 59.9",
        sanity=0,
    )
    assert (lab["ghost.room"], lab["ghost.hunting"]) == ("Bedroom", False)
    assert not lab.events("decided")
    assert (lab["door.gallery_door.open"], lab["door.gallery_door.locked"]) == (0, True)
    assert not lab["door.bedroom_door.locked"]
    lab.run("wait 0.2")
    assert is_cursed_hunt(lab)
    lab.run("wait 1")
    assert not lab["door.gallery_door.locked"]


def test_one_time_in_four_the_traps_doors_open_only_after_the_grace(start_indoors):
    lab, late_count = start_indoors(friendly=True), 0
    for _wish in range(120):
        lab.run(build_wish_script("trap"))
        lab.world.clock.tick += 60 * 30
        lab.run_ticks()
        late_count += lab["door.gallery_door.locked"]
        lab.world.clock.tick += 30
    assert_chance(late_count, 120, 0.25)


@pytest.mark.parametrize("ghost", ["spirit", "goryo"])
def test_sanity_sets_all_to_fifty_speeds_the_drain_and_moves_the_favorite(start_indoors, ghost):
    lab = start_indoors(
        "set p2.sanity 10\n" + build_wish_script("sanity"), ghost=ghost, players=2, drain=1
    )
    assert (lab["p1.sanity"], lab["p2.sanity"], lab["p1.drain"]) == (50, 50, approx(0.18))
    new_favorite = lab["ghost.favorite"]
    assert new_favorite in set(lab.contract.site.favorite_candidates) - {"Bedroom"}
    lab.run("press p1 wish sanity")
    assert lab["ghost.favorite"] == new_favorite


def test_safety_opens_the_nearest_hiding_place(start_in_single_room):
    hiding_areas = [build_tmx_object("hiding", x, 3, 1, 1, f"at_{x}") for x in (10, 30)]
    lab = start_in_single_room(
        "tp p1 25 7\n" + build_wish_script("safety"), *hiding_areas, hiding="none"
    )
    assert lab["hiding.blocked"] == ["at_10"]


def test_safety_bursts_the_bulbs_in_the_room_of_the_hiding_area(start_indoors):
    lab = start_indoors(
        build_wish_script("safety") + "lights Bedroom on\nlights Kitchen on", hiding="none"
    )
    assert (lab["room.Bedroom.lit"], lab["room.Kitchen.lit"]) == (0, 1)


@pytest.mark.parametrize(
    "noise_script", ["say {} hello", "give {0} flashlight\npress {0} use\nwait 0.1"]
)
@pytest.mark.parametrize("investigator", ["p1", "p2"])
def test_after_safety_the_wisher_alone_is_sensed_from_anywhere(
    start_indoors, investigator, noise_script
):
    hunt_script = "tp p1 3 3\ntp p2 3 4\nghost thaw\nghost hunt\n"
    script = build_wish_script("safety") + hunt_script + noise_script.format(investigator)
    lab = start_indoors(script, players=2, grace=0)
    assert (lab.world.get(the_ghost(lab.world), PathFollower).purpose == "chase") == (
        investigator == "p1"
    )


@pytest.mark.parametrize("lock_script", ["ghost hunt\n", build_wish_script("activity")])
def test_leave_unlocks_the_exits_and_dazes_for_five_seconds(start_indoors, lock_script):
    lab = start_indoors(lock_script + build_wish_script("leave"))
    assert (lab["p1.speed"], get_blindness(lab)) == (approx(1.6 * 0.4), 1)
    lab.run("wait 2.5\ndoor front open")
    assert (lab["p1.speed"], get_blindness(lab), lab["door.front.open"]) == approx(
        (1.6 * 0.7, 0.5, 1)
    )
    lab.run("wait 2.5")
    assert (lab["p1.speed"], get_blindness(lab)) == (1.6, 0)


def test_life_revives_someone_and_kills_the_wisher_half_the_time(start_indoors):
    lab, death_count = start_indoors("tp p2 9 9\n" + build_wish_script("life"), players=2), 0
    assert (list_refusal_reasons(lab), lab.events("wished")) == (["Nobody is dead."], [])
    for _wish in range(100):
        lab.run("kill p2\n" + build_wish_script("life"))
        assert lab["p2.alive"]
        if not lab["p1.alive"]:
            death_count += 1
            lab.run("tarot p2 priestess")
    assert_chance(death_count, 100, 0.5)


def test_knowledge_wish_excludes_an_evidence_starts_a_nearby_hunt_and_dulls_senses(start_indoors):
    lab = start_indoors(build_wish_script("knowledge"))
    assert list(lab.world.single(Journal).marks.values()) == [False]
    assert len(lab["journal.ghosts"]) < 24
    assert (is_cursed_hunt(lab), lab["ghost.room"]) == (True, "Kitchen")
    lab.run("tp p1 4 19\nwait 6")
    assert (find_active_hunt(lab), get_blindness(lab) > 0) == (None, True)


@pytest.mark.parametrize("evidence", [3, 1])
def test_knowledge_wish_never_excludes_actual_hidden_or_false_evidence(start_indoors, evidence):
    lab = start_indoors(build_wish_script("knowledge") * 7, ghost="mimic", evidence=evidence)
    assert lab.world.single(Journal).marks == {"emf5": False, "writing": False, "dots": False}
    assert "mimic" in lab["journal.ghosts"]


@pytest.mark.parametrize("weather", ["sunrise", "clear", "fog", "wind", "snow"])
def test_weather_wish_costs_twenty_five_sanity_and_briefly_blinds_the_wisher(
    start_indoors, weather
):
    lab = start_indoors(build_wish_script(weather), weather="blood_moon", players=2)
    assert (lab["weather"], lab["p1.sanity"], lab["p2.sanity"]) == (weather, 75, 100)
    assert (get_blindness(lab), lab["p1.speed"]) == (1, 1.6)


def test_rain_is_light_or_heavy_and_refused_under_twenty_five(start_indoors):
    lab, weather_ids = start_indoors(build_wish_script("rain"), sanity=24), []
    assert (lab["weather"], lab["p1.sanity"], len(list_refusal_reasons(lab))) == ("clear", 24, 1)
    for _wish in range(60):
        lab.run("set p1.sanity 25\n" + build_wish_script("rain"))
        weather_ids.append(lab["weather"])
    assert set(weather_ids) == {"light_rain", "heavy_rain"}
    assert_chance(weather_ids.count("light_rain"), 60, 0.5)


def test_anything_wish_grants_a_random_remaining_wish_with_its_penalty(start_indoors):
    lab = start_indoors(friendly=True)
    for _wish in range(105):
        lab.run(f"{build_wish_script('leave')}set p1.sanity 100\npress p1 wish anything")
        granted_fate = lab.rules.table(WishDefinition)[lab.events("wished")[-1]["wish"]].fate
        assert lab["p1.sanity"] == {"weather": 75, "sanity": 50}.get(granted_fate, 100)
    fates = [
        lab.rules.table(WishDefinition)[event["wish"]].fate for event in lab.events("wished")[1::2]
    ]
    assert set(fates) == {"see", "activity", "trap", "sanity", "safety", "knowledge", "weather"}
    assert_chance(fates.count("weather"), 105, 1 / 7)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Je souhaite emprisonner le fantôme", "trap"),
        ("JE SOUHAITE EMPRISONNER L\u2019ENTITE", "trap"),
        ("Je souhaite être sain d'esprit", "sanity"),
    ],
)
def test_french_wordings_are_granted(start_indoors, words, expected):
    lab = start_indoors("give p1 monkey_paw")
    lab.execute_tokens(["say", "p1", *words.split()])
    assert [event["wish"] for event in lab.events("wished")] == [expected]


@pytest.mark.parametrize(
    ("words", "is_refused"),
    [
        ("Je souhaite un poney", True),
        ("a pony please", True),
        ("I wish you would do something", True),
        ("give us a sign", False),
    ],
)
def test_an_unknown_wish_is_refused_and_a_known_phrase_is_not(start_indoors, words, is_refused):
    lab = start_indoors(f"give p1 monkey_paw\nsay p1 {words}")
    assert list_refusal_reasons(lab) == ["The paw does not know that wish."] * is_refused
    assert not lab.events("wished")
