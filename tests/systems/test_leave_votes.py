"""A shared contract ends by a vote."""

import pytest

from game.components.cursed import CurseEffects
from game.systems.coop.leaving import get_leave_votes
from game.systems.cursed.revival import revive_investigator
from game.systems.queries import name_of
from tests.support import get_named_entity, list_refusal_reasons


@pytest.fixture
def lab(start):
    """Return a contract in which p1 to p3 are players and p4 is a bot, all in the truck."""
    seatings = (f"press p{seat} seat_player P{seat} {seat}" for seat in (1, 2, 3))
    return start("\n".join(("ghost freeze", *seatings)), players=4, bots=1)


def get_vote_names(lab):
    return [
        [name_of(lab.world, entity) for entity in group] for group in get_leave_votes(lab.world)
    ]


def test_contract_ends_when_every_player_has_voted(lab):
    lab.run("press p1 leave\npress p1 leave\npress p3 leave\nwait 1")
    assert get_vote_names(lab) == [["p1", "p3"], ["p1", "p2", "p3"]]
    assert not lab.contract.is_over
    lab.run("press p2 leave")
    assert len(lab.events("contract_ended")) == 1
    counts = [
        (event["vote_count"], event["voter_count"]) for event in lab.events("leave_vote_changed")
    ]
    assert counts == [(1, 3), (2, 3), (3, 3)]


def test_the_ignition_casts_a_vote(lab):
    lab.run("hold p1 down 3\npress p1 interact\nexpect p1.voted = true")
    assert not lab.contract.is_over


def test_a_vote_needs_a_living_player_in_the_truck(lab):
    lab.run("tp p1 Kitchen\nkill p2\npress p1 leave\npress p2 leave\npress p4 leave")
    lab.run("press p3 stay\npress p3 leave\npress p3 leave\npress p3 stay")
    assert list_refusal_reasons(lab) == [
        "Get in the truck to vote on leaving.",
        "The dead cannot leave while a teammate lives.",
        "Only the players vote on leaving.",
        "You have not voted to leave.",
        "You have already voted to leave.",
    ]
    assert get_vote_names(lab) == [[], ["p1", "p3"]]


@pytest.mark.parametrize(
    "script",
    [
        "press p1 stay",
        "hold p1 up 3\nhold p1 down 3",
        "press p1 seat_bot\npress p1 seat_player P1 1",
        "press p1 seat_player Other 1",
    ],
)
def test_a_vote_is_withdrawn(lab, script):
    lab.run(f"press p1 leave\n{script}\npress p2 leave\npress p3 leave")
    assert not lab.contract.is_over
    assert len(lab.events("leave_vote_changed", who="p1", has_voted=False)) == 1
    lab.run("press p1 leave")
    assert lab.contract.is_over


@pytest.mark.parametrize("script", ["kill p3", "press p3 seat_bot"])
def test_losing_the_last_missing_voter_restarts_the_vote(lab, script):
    lab.run(f"press p1 leave\npress p2 leave\n{script}\nwait 1")
    assert get_vote_names(lab) == [[], ["p1", "p2"]]
    assert not lab.contract.is_over
    lab.run("press p1 leave\npress p2 leave")
    assert lab.contract.is_over


def test_a_pending_revival_keeps_the_contract_open(lab):
    lab.world.single(CurseEffects).has_pending_revival = True
    lab.run("press p1 leave\npress p2 leave\nkill p3")
    assert get_vote_names(lab) == [["p1", "p2"], ["p1", "p2", "p3"]]
    assert not lab.contract.is_over


def test_a_joining_player_must_also_vote(lab):
    lab.run("press p1 leave\npress p2 leave\npress p4 seat_player P4 4\npress p3 leave")
    assert not lab.contract.is_over
    lab.run("press p4 leave")
    assert lab.contract.is_over


def test_the_dead_vote_from_anywhere_once_no_player_lives(lab):
    lab.run("tp p2 Kitchen\npress p1 leave\nkill p1\nkill p2\nkill p3\nwait 1")
    assert get_vote_names(lab) == [[], ["p1", "p2", "p3"]]
    lab.run("press p1 leave\npress p2 leave\nwait 1")
    assert not lab.contract.is_over
    lab.run("press p3 leave")
    assert lab.contract.is_over


def test_a_living_voter_cancels_the_votes_of_the_dead(lab):
    lab.run("kill p1\nkill p2\nkill p3\npress p1 leave\npress p2 leave")
    revive_investigator(lab.world, get_named_entity(lab, "p1"))
    lab.world.flush_events()
    assert get_vote_names(lab) == [[], ["p1"]]
    lab.run("kill p1\npress p1 leave\npress p4 seat_player P4 4\nkill p4")
    assert get_vote_names(lab) == [[], ["p1", "p2", "p3", "p4"]]


def test_no_votes_never_ends_the_contract(lab):
    lab.run("press p1 leave\npress p1 seat_bot\npress p2 seat_bot\npress p3 seat_bot\nwait 1")
    assert get_vote_names(lab) == [[], []]
    assert not lab.contract.is_over
