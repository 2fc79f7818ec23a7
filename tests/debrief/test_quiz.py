"""Each quiz round can be answered from the tells in its hunt."""

import pytest

from game.base import load_rules
from game.components.hunt import Hunting
from game.components.investigator import Alive
from game.debrief.quiz import Quiz, QuizAnswer, QuizRound, is_tell_shown
from game.systems.queries import apart, place_of, the_ghost


def run_round_to_end(quiz_round):
    """Step `quiz_round` until its time expires, with no player input."""
    while quiz_round.remaining_seconds:
        quiz_round.session.run_ticks(3)
        quiz_round.reset_ghost_if_caught()


def test_exactly_one_choice_matches_the_tells_of_each_round():
    quiz = Quiz(load_rules(), seed=1)
    while not quiz.is_finished:
        quiz_round = quiz.start_next_round()
        with quiz_round.session:
            run_round_to_end(quiz_round)
            choices = quiz_round.build_choices()
            candidates = {*(tell["types"] + tell["copiers"]) for tell in quiz_round.tells}
            matching_choices = [choice for choice in choices if choice in candidates]
            assert (len(choices), matching_choices) == (4, [quiz_round.ghost_type])
            assert not any(
                entry["event"] == "evidence_seen" for entry in quiz_round.session.recorder.events
            )
        quiz.answers.append(
            QuizAnswer(quiz_round.ghost_type, quiz_round.ghost_type if quiz.answers else "spirit")
        )
    assert (len({answer.ghost_type for answer in quiz.answers}), quiz.score) == (5, 4)


@pytest.mark.parametrize(
    ("ghost", "is_eligible"),
    [("spirit", False), ("goryo", False), ("wraith", True), ("raiju", True)],
)
def test_only_ghost_types_identifiable_from_a_hunt_are_eligible(ghost, is_eligible):
    assert is_tell_shown(load_rules(), ghost, seed=0) == is_eligible


def test_caught_player_survives_and_the_ghost_is_moved_away():
    quiz_round = QuizRound(load_rules(), "revenant", seed=0)
    with quiz_round.session as session:
        world = session.world
        assert quiz_round.build_choices() == []
        while not quiz_round.reset_ghost_if_caught():
            assert world.each(Hunting)
            session.run_ticks()
        ((player, _alive),) = world.each(Alive)
        assert apart(place_of(world, player), place_of(world, the_ghost(world))) > 5
