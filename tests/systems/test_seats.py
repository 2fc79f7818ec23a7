"""Who is paid as a survivor, and who may end the contract."""

import pytest

from game.components.investigator import Seat
from game.systems.cursed.revival import revive_investigator
from game.systems.objectives.pay import compute_pay, has_seat_survived
from tests.support import get_named_entity, list_refusal_reasons


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("kill p2", True),
        ("press p1 swap p2", True),
        ("press p1 swap p2\nkill p2", False),
        ("press p1 swap p2\nkill p2\npress p2 swap p1", False),
        ("press p1 swap p2\nkill p1", False),
        ("press p1 swap p2\npress p2 swap p3\nkill p2", True),
        ("kill p1\npress p1 swap p2", False),
    ],
)
def test_survival_needs_the_first_body_and_each_one_while_controlled(start, script, expected):
    lab = start(script, bots=2)
    assert has_seat_survived(lab.world) == expected
    assert (("Death", 0.5) in compute_pay(lab.world).factors) != expected


def test_a_revival_undoes_the_death_and_releases_the_body(start):
    lab = start("press p1 swap p2\nkill p2\npress p2 swap p1", bots=1)
    revive_investigator(lab.world, get_named_entity(lab, "p2"))
    lab.run_ticks()
    assert has_seat_survived(lab.world)
    lab.run("kill p2")
    assert has_seat_survived(lab.world)


def test_a_death_is_charged_to_the_seat_that_controlled_the_body(start):
    lab = start("press p2 swap p3\nkill p3", players=3, bots=1)
    assert [has_seat_survived(lab.world, seat) for seat in (1, 2)] == [True, False]
    assert [("Death", 0.5) in compute_pay(lab.world, seat).factors for seat in (1, 2)] == [
        False,
        True,
    ]


def test_a_swap_in_a_save_without_seat_components_belongs_to_the_first_seat(start):
    lab = start("press p1 swap p2", bots=1)
    lab.world.remove(get_named_entity(lab, "p2"), Seat)
    lab.run("kill p2")
    assert not has_seat_survived(lab.world)


@pytest.mark.parametrize("settings", [{"players": 2}, {"bots": 1}])
def test_the_dead_end_the_contract_only_when_nobody_is_alive(start, settings):
    lab = start("kill p1\npress p1 leave", **settings)
    assert list_refusal_reasons(lab) == ["The dead cannot leave while a teammate lives."]
    assert not lab.contract.is_over
    lab.run("kill p2\npress p1 leave")
    assert lab.contract.is_over


@pytest.mark.parametrize(("script", "expected"), [("", True), ("kill p1", False)])
def test_the_ignition_follows_the_same_rule(start, script, expected):
    lab = start(script, players=2)
    site = lab.contract.site
    x, y, _floor = site.truck.get_position(0.6, 0.87)
    lab.run(f"tp p1 {x} {y}\nface p1 {site.truck.angle + 90}\npress p1 interact")
    assert lab.contract.is_over == expected
