"""The actions `seat_player` and `seat_bot`, and the looks of a shared contract."""

from itertools import product

import pytest

from game.components.bots import Bot
from game.components.investigator import LOOK_COUNT, Corpse, Keys, Player
from game.components.spatial import Sprite
from game.engine.errors import BadInput
from game.systems.investigator.actions import ACTIONS, Action, resolve_action
from game.systems.investigator.players import get_display_name, get_look, is_shared
from game.systems.investigator.seats import get_seat
from game.systems.investigator.team import get_investigators_by_name
from game.testing import Lab


@pytest.fixture
def lab():
    with Lab(players=4, bots=3) as lab:
        yield lab


def get_team(lab):
    return list(get_investigators_by_name(lab.world).values())


def test_player_takes_a_bots_seat_and_a_bot_stands_in(lab):
    second = get_team(lab)[1]
    assert not is_shared(lab.world)
    lab.run('key p2 sprint on\npress p2 seat_player "Zoé 2" 7')
    assert is_shared(lab.world)
    assert lab.world.get(second, Player) == Player("Zoé 2", 7, is_present=True)
    assert not lab.world.has(second, Bot)
    assert lab.world.get(second, Keys).held == []
    assert get_seat(lab.world, second) == 2
    lab.run("key p2 sprint on\npress p2 seat_bot")
    assert lab.world.get(second, Player) == Player("Zoé 2", 7, is_present=False)
    assert lab.world.has(second, Bot)
    assert lab.world.get(second, Keys).held == []
    assert [get_display_name(lab.world, entity) for entity in get_team(lab)[:2]] == ["p1", "Zoé 2"]


def test_repeated_seating_changes_nothing(lab):
    for line in ("press p2 seat_player Sam 2 salt", "press p2 seat_bot"):
        lab.run(line)
        expected_hash = lab.contract.compute_hash()
        lab.run(line)
        assert lab.contract.compute_hash() == expected_hash
    lab.run("press p2 seat_player Sam 2\npress p2 seat_player Kim 2")
    seatings = [(entry["player_name"], entry["is_new"]) for entry in lab.events("player_seated")]
    assert seatings == [("Sam", True), ("Sam", False), ("Kim", True)]
    assert len(lab.events("bot_seated", who="p2", player_name="Sam")) == 1


@pytest.mark.parametrize(
    "arguments",
    [
        ("", "1"),
        (" ", "1"),
        ("a" * 21, "1"),
        ("a\nb", "1"),
        ("Sam", "1"),
        ("Kim", "0"),
        ("Kim", "9"),
        ("Kim", "1", "no_such_gear"),
    ],
)
def test_invalid_seating_changes_nothing(lab, arguments):
    lab.run("press p1 seat_player Sam 1")
    expected_hash = lab.contract.compute_hash()
    with pytest.raises(BadInput):
        lab.contract.perform_action(Action("p2", "seat_player", args=arguments))
    assert lab.contract.compute_hash() == expected_hash


def test_only_the_seating_actions_are_host_only(lab):
    verbs = lab.rules.hooked(ACTIONS)
    assert {name for name in verbs if verbs[name].is_host_only} == {"seat_player", "seat_bot"}
    assert resolve_action(lab.rules, " Seat Bot")[1].is_host_only


def test_swap_is_refused_when_shared(lab):
    lab.run("press p1 seat_player Sam 1\npress p1 swap p2")
    assert lab.events("refused", who="p1")
    assert lab.world.has(get_team(lab)[1], Bot)


def test_sharing_undoes_the_seat_numbers_of_a_swap(lab):
    lab.run("press p1 swap p2\npress p1 seat_player Sam 1")
    assert [get_seat(lab.world, entity) for entity in get_team(lab)] == [1, 2, 3, 4]


def test_bots_never_share_a_look(lab):
    assert [get_look(lab.world, entity) for entity in get_team(lab)] == [1, 2, 3, 4]
    for first_look, third_look in product(range(1, LOOK_COUNT + 1), repeat=2):
        lab.run(f"press p1 seat_player Sam {first_look}\npress p3 seat_player Kim {third_look}")
        looks = [get_look(lab.world, entity) for entity in get_team(lab)]
        assert looks[::2] == [first_look, third_look]
        assert looks.count(looks[1]) == looks.count(looks[3]) == 1


def test_corpse_has_the_look_of_its_player(lab):
    lab.run("press p2 seat_player Sam 4\nkill p2\nkill p3\npress p3 seat_player Kim 2")
    sprites = [sprite for _entity, (_corpse, sprite) in lab.world.query(Corpse, Sprite)]
    assert [sprite.art for sprite in sprites] == ["people/dead_4", "people/dead_2"]
