"""Tests for the tarot deck."""

from collections import Counter

import pytest
from pytest import approx

from game.components.cursed import CardDefinition
from game.systems.ghost.roaming import can_enter_room
from game.systems.queries import room_of, the_ghost
from tests.support import (
    assert_chance,
    find_active_hunt,
    force_ghost_decision,
    get_named_entity,
    get_xy,
    is_cursed_hunt,
    spawn_object_at,
)

CARD_WEIGHTS = {
    **{"tower": 20, "wheel_of_fortune": 20, "fool": 17, "devil": 10, "death": 10, "hermit": 10},
    **{"sun": 5, "moon": 5, "high_priestess": 2, "hanged_man": 1},
}


def test_cards_are_drawn_in_proportion_to_their_weights(start_indoors):
    assert {
        key: card.weight for key, card in start_indoors().rules.table(CardDefinition).items()
    } == CARD_WEIGHTS
    # During a hunt the rolled card is displayed but has no effect, so the draws are independent.
    lab = start_indoors("ghost hunt\n" + "give p1 tarot\nrepeat 10 press p1 use\n" * 100)
    draws = lab.events("card_drawn")
    assert (len(draws), {draw["card"] for draw in draws}) == (1000, {"fool"})
    displayed_counts = Counter(draw["posing_as"] for draw in draws)
    for card in CARD_WEIGHTS.keys() - {"fool"}:
        assert_chance(
            displayed_counts[card], 1000, (CARD_WEIGHTS[card] + CARD_WEIGHTS["fool"] / 9) / 100
        )
    assert (lab["p1.sanity"], lab["p1.alive"], lab["p1.holding"]) == (100, True, None)


def test_the_deck_draws_real_cards_and_is_gone_after_ten(start_indoors):
    lab = start_indoors("give p1 tarot\nrepeat 9 press p1 use", friendly=True)
    assert lab["p1.holding"] == "tarot"
    lab.run("press p1 use")
    assert lab["p1.holding"] is None
    assert len({draw["card"] for draw in lab.events("card_drawn")}) > 2


@pytest.mark.parametrize(("card", "sanity"), [("sun", 100), ("moon", 0), ("fool", 60)])
def test_sun_fills_sanity_moon_empties_it_and_fool_does_nothing(start_indoors, card, sanity):
    lab = start_indoors(f"tarot p1 {card}", sanity=60, players=2)
    assert (lab["p1.sanity"], lab["p2.sanity"]) == (sanity, 60)
    assert (lab.events("card_drawn")[0]["posing_as"] == card) == (card != "fool")


def test_in_setup_the_first_moon_stops_at_fifty(start_indoors):
    lab = start_indoors("tarot p1 moon", setup=300)
    assert lab["p1.sanity"] == 50
    lab.run("tarot p1 moon")
    assert lab["p1.sanity"] == 0


def test_the_wheel_gives_or_takes_twenty_five_at_even_odds(start_indoors):
    lab = start_indoors()
    for _spin in range(200):
        lab.run("set p1.sanity 50\ntarot p1 wheel")
        assert lab["p1.sanity"] == (75 if lab.events("wheel_spun")[-1]["gives"] else 25)
    assert_chance(len(lab.events("wheel_spun", gives=True)), 200, 0.5)


def test_the_tower_forces_an_interaction_and_doubles_activity_for_twenty_seconds(start_indoors):
    lab = start_indoors(sanity=50, players=2)
    spawn_object_at(lab, "phone", 20, 11)
    lab.run("tarot p1 tower\nwait 19.9")
    assert (lab["interactions"], lab["ghost.active_chance"]) == (1, approx(0.51))
    lab.run("wait 0.2")
    assert lab["ghost.active_chance"] == approx(0.255)


@pytest.mark.parametrize("position", ["3 3", "Cellar"])
def test_the_devil_finds_someone_at_any_distance(start_indoors, position):
    lab = start_indoors(f"tp p1 {position}\nghost manifest")
    assert not lab["ghost.manifesting"]
    lab.run("tarot p1 devil")
    assert lab.events("manifested", target="p1")


def test_devil_targets_the_investigator_nearest_the_ghost(start_indoors):
    assert start_indoors("tp p2 16 11\ntarot p1 devil", players=2).events("manifested", target="p2")


def test_death_is_a_cursed_hunt(start_indoors):
    assert is_cursed_hunt(start_indoors("tarot p1 death"))


def test_hermit_confines_the_ghost_to_the_favorite_room_for_a_minute(start_indoors):
    lab = start_indoors("tarot p1 hermit\nghost thaw", roaming="high", sanity=0, friendly=True)
    for _second in range(59):
        force_ghost_decision(lab)
        lab.run_ticks(29)
        assert lab["ghost.room"] == "Bedroom"
    ghost, kitchen = the_ghost(lab.world), room_of(lab.world, get_named_entity(lab, "p1"))
    assert not can_enter_room(lab.world, ghost, kitchen)
    lab.run("wait 1")
    assert can_enter_room(lab.world, ghost, kitchen)


def test_confined_ghost_still_hunts_and_manifests(start_indoors):
    lab = start_indoors("tarot p1 hermit\ntp p1 Bedroom\nghost manifest")
    assert lab["ghost.manifesting"]
    lab.run("ghost hunt")
    assert lab["ghost.hunting"]


@pytest.mark.parametrize("friendly", [False, True])
def test_the_hanged_man_kills_unless_the_ghost_is_friendly(start_indoors, friendly):
    lab = start_indoors("tarot p1 hanged_man", friendly=friendly)
    assert lab["p1.alive"] == friendly
    assert lab.events("card_drawn", card="fool" if friendly else "hanged_man")


def test_priestess_revives_the_earliest_casualty_at_their_corpse(start_indoors):
    lab = start_indoors("tp p2 4 4\nkill p2\nkill p3\ntp p2 4 12\ntarot p1 priestess", players=3)
    assert (lab["p2.alive"], lab["p3.alive"], get_xy(lab, "p2")) == (True, False, (4, 4))
    assert lab["p2.sanity"] == 85  # p3's death


def test_priestess_with_nobody_dead_revives_the_next_casualty_and_does_not_stack(start_indoors):
    lab = start_indoors("repeat 2 tarot p1 priestess\nkill p1")
    assert lab["p1.alive"]
    lab.run("kill p1")
    assert not lab["p1.alive"]


def test_revival_during_a_hunt_gives_three_seconds_of_grace(start_indoors):
    script = "tarot p1 priestess\ntp ghost 8.5 10\nghost thaw\nghost hunt\nwait 2.9"
    lab = start_indoors(script, grace=0, kill_extension="low")
    assert (len(lab.events("death")), lab["p1.alive"], lab["ghost.visible"]) == (1, True, False)
    assert find_active_hunt(lab)
    lab.run("wait 0.3")
    assert not lab["p1.alive"]
