"""Each player of a shared contract has a journal, a stopwatch, a verdict and pay of their own."""

import pytest

from game.bots.jobs import leaving
from game.components.contract import ContractResult
from game.components.evidence import Journal
from game.systems.evidence.journal import get_journal, get_seat_result
from game.systems.evidence.stopwatch import get_stopwatch_seconds
from tests.support import get_named_entity, list_refusal_reasons

SEATING_SCRIPT = "ghost freeze\npress p1 seat_player Ann 1\npress p2 seat_player Bob 2\n"


def read_journal(lab, name):
    return get_journal(lab.world, get_named_entity(lab, name))


def test_an_unshared_contract_has_one_journal_and_one_result(start):
    lab = start("press p1 mark emf5 found\npress p2 pick spirit\npress p1 leave", players=2)
    assert read_journal(lab, "p1") == read_journal(lab, "p2") == Journal({"emf5": True}, "spirit")
    assert [get_seat_result(lab.world, seat).correct for seat in (1, 2)] == [True, True]


def test_marks_rule_out_ghosts_only_for_their_author(start):
    lab = start(SEATING_SCRIPT + "press p1 pick mare\npress p2 pick mare", players=2)
    lab.run("press p1 mark emf5 found\nexpect p1.ghosts lacks mare\nexpect p2.ghosts has mare")
    assert read_journal(lab, "p1") == Journal({"emf5": True}, None)
    assert read_journal(lab, "p2") == Journal({}, "mare")
    lab.run("press p1 pick mare")
    assert list_refusal_reasons(lab) == ["Your marks rule that ghost out."]
    assert lab.world.single(Journal) == Journal()


@pytest.mark.parametrize(("name", "expected_pick"), [("Bob", "jinn"), ("Cy", None)])
def test_only_the_same_name_gets_the_journal_back(start, name, expected_pick):
    lab = start(SEATING_SCRIPT + "press p2 pick jinn\npress p2 seat_bot\nwait 1", players=2)
    lab.run(f"press p2 seat_player {name} 2")
    assert lab["p2.pick"] == expected_pick


def test_a_stand_in_writes_in_the_teams_journal(start):
    lab = start(SEATING_SCRIPT + "press p2 pick mare\npress p2 seat_bot", players=2)
    lab.run("press p2 mark emf5 found\npress p2 pick jinn")
    assert read_journal(lab, "p2") == Journal({}, "mare")
    assert lab.world.single(Journal) == Journal({"emf5": True}, "jinn")


def test_bots_deduce_from_the_marks_of_all_players(start):
    lab = start(SEATING_SCRIPT, players=3, bots=1)
    lab.run("press p1 mark emf5 found\npress p1 mark freezing absent\npress p2 mark freezing found")
    lab.run("press p2 mark ultraviolet found\nwait 1.1\nexpect bots.guess = jinn")


def test_bots_never_end_the_contract_while_a_player_is_present(start, monkeypatch):
    monkeypatch.setattr(leaving, "is_investigation_finished", lambda bot: True)
    lab = start(SEATING_SCRIPT + "press p2 pick mare\npress p2 seat_bot", players=3, bots=1)
    lab.run("wait 3\nkill p1\nwait 3\npress p2 leave\npress p3 leave")
    assert not lab.contract.is_over
    lab.run("press p1 seat_bot\nwait 30")
    assert lab.contract.is_over
    assert get_seat_result(lab.world, 2) == ContractResult("mare", False)


def test_each_seat_is_paid_for_its_own_verdict(start):
    lab = start(SEATING_SCRIPT + "press p3 seat_player Cy 3\npress p4 seat_player Di 4", players=4)
    assert get_seat_result(lab.world, 1) is None
    lab.run("press p1 pick mare\npress p2 pick spirit\npress p3 pick spirit\nkill p3")
    lab.run("press p1 leave\npress p2 leave\npress p4 leave")
    verdicts = [get_seat_result(lab.world, seat).verdict for seat in (1, 2, 3, 4)]
    assert verdicts == ["mare", "spirit", "spirit", None]
    assert [lab[f"p{seat}.correct"] for seat in (1, 2, 3, 4)] == [False, True, True, False]
    assert lab["p1.pay"] == lab["p4.pay"] == 0
    # Surviving doubles the pay for the right ghost, and dying halves it.
    assert lab["p2.pay"] == 4 * lab["p3.pay"] > 0
    assert lab.events("contract_ended", verdict="spirit", correct=True)


def test_the_verdict_command_answers_for_every_seat(start):
    lab = start(SEATING_SCRIPT + "press p2 pick mare\nverdict spirit", players=2)
    assert lab["p1.correct"] is lab["p2.correct"] is True


def test_the_knowledge_wish_marks_the_wishers_journal(start_indoors):
    lab = start_indoors(SEATING_SCRIPT + "tp p2 Kitchen\ngive p2 monkey_paw 1", players=2)
    lab.run("press p2 wish knowledge")
    assert list(read_journal(lab, "p2").marks.values()) == [False]
    assert read_journal(lab, "p1").marks == {}


def test_each_player_has_a_stopwatch(start):
    lab = start(
        SEATING_SCRIPT + "press p1 stopwatch\nwait 1\npress p2 stopwatch\nwait 1", players=2
    )
    readings = [
        get_stopwatch_seconds(lab.world, get_named_entity(lab, name)) for name in ("p1", "p2")
    ]
    assert readings == [2, 1]
