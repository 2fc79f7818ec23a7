"""Tests for the Ouija board."""

import pytest

from game.components.cursed import QuestionDefinition
from game.systems.investigator.speech import find_best_phrase_match
from game.systems.queries import name_of, place_of, room_at
from tests.support import assert_spans_range, get_named_entity, is_cursed_hunt, list_refusal_reasons

ACTIVATE_BOARD_SCRIPT = "give p1 ouija\npress p1 use\n"  # places the board at 8.4, 10
QUESTION_COSTS = {
    **{"location": 50, "hide_and_seek": 0, "goodbye": 0},
    **dict.fromkeys(("close", "bone", "everyone", "headcount"), 20),
    **dict.fromkeys(("age", "dead_for", "sanity", "how_insane", "insane"), 5),
    **dict.fromkeys(("cause", "mood", "purpose", "knock", "marco"), 5),
}


def ask_question(lab, question_id):
    """Make p1 ask `question_id`, assert that the board answers it, and return the answer."""
    previous_count = len(lab.events("board_answered"))
    lab.run(f"say p1 {lab.rules.table(QuestionDefinition)[question_id].text}")
    (event,) = lab.events("board_answered")[previous_count:]
    assert event["question"] == question_id
    return event["answer"]


def get_board_state(lab):
    """Return the gear state of the board."""
    return lab[f"gear.{lab['possessions'][0]}.state"]


@pytest.mark.parametrize("question", QUESTION_COSTS)
def test_each_question_has_its_price_and_an_answer_is_an_interaction(start_indoors, question):
    lab = start_indoors(ACTIVATE_BOARD_SCRIPT, ghost="demon")
    assert ask_question(lab, question)
    assert (lab["p1.sanity"], lab["ghost.hunting"]) == (100 - QUESTION_COSTS[question], False)
    expected_traces = (0, 0) if question == "goodbye" else (1, 2)
    assert (lab["interactions"], lab["emf.max"]) == expected_traces


def test_every_wording_matches_its_own_question(start_indoors):
    questions = start_indoors().rules.table(QuestionDefinition)
    assert questions.keys() == QUESTION_COSTS.keys()
    for key, question in questions.items():
        for wording in (question.text, *question.heard_in):
            assert find_best_phrase_match(f"Ghost, {wording.upper()} ?", questions) == key


def test_board_names_the_rooms_of_the_ghost_and_the_bone(start_indoors):
    lab = start_indoors(ACTIVATE_BOARD_SCRIPT)
    assert ask_question(lab, "location") == "Gallery"
    bone_position = place_of(lab.world, get_named_entity(lab, "bone"))
    assert ask_question(lab, "bone") == name_of(lab.world, room_at(lab.world, bone_position))
    lab.world.delete(get_named_entity(lab, "bone"))
    assert ask_question(lab, "bone") == "Gone"


@pytest.mark.parametrize(
    ("script", "question", "answer"),
    [
        ("tp ghost 13 13", "close", "Yes"),
        ("tp ghost 8 7.5", "close", "No"),
        ("set ghost.shy true", "everyone", "No"),
        ("set ghost.shy false", "everyone", "Yes"),
        ("tp p2 Hall", "headcount", "1"),
        ("tp p2 9 9\ntp ghost 13 13", "headcount", "3"),
        ("", "marco", "Polo"),
        ("", "knock", "Who is there"),
    ],
)
def test_answer_reflects_the_world_state(start_indoors, script, question, answer):
    assert (
        ask_question(start_indoors(ACTIVATE_BOARD_SCRIPT + script, players=2), question) == answer
    )


@pytest.mark.parametrize(
    ("question", "answers"),
    [
        ("sanity", {80: "Whole", 79: "Worn", 60: "Worn", 59: "Frayed", 40: "Frayed"}),
        ("sanity", {39: "Failing", 20: "Failing", 19: "Gone"}),
        ("how_insane", {50: "Barely", 49: "Very", 25: "Very", 24: "Utterly"}),
        ("insane", {91: "No", 90: "Maybe", 20: "Maybe", 19: "Yes"}),
    ],
)
def test_sanity_answer_uses_the_sanity_after_the_cost(start_indoors, question, answers):
    lab = start_indoors(ACTIVATE_BOARD_SCRIPT)
    for sanity, answer in answers.items():
        lab.run(f"set p1.sanity {sanity + 5}")
        assert ask_question(lab, question) == answer


def test_year_answers_span_their_range_and_repeated_answers_are_stable(start_indoors):
    labs = [start_indoors(ACTIVATE_BOARD_SCRIPT, seed=seed) for seed in range(25)]
    assert_spans_range([int(ask_question(lab, "age")) for lab in labs], 2, 90, margin_fraction=0.25)
    assert_spans_range(
        [int(ask_question(lab, "dead_for")) for lab in labs], 50, 1000, margin_fraction=0.25
    )
    for question in ("age", "dead_for", "cause", "mood", "purpose"):
        assert ask_question(labs[0], question) == ask_question(labs[0], question)


def test_a_thaye_grows_older(start_indoors):
    lab = start_indoors(ACTIVATE_BOARD_SCRIPT, ghost="thaye")
    initial_age = int(ask_question(lab, "age"))
    lab.run("set ghost.age 3")
    assert int(ask_question(lab, "age")) > initial_age


@pytest.mark.parametrize(("x", "is_heard"), [(13.3, True), (13.5, False)])
def test_board_responds_within_five_metres(start_indoors, x, is_heard):
    lab = start_indoors(f"{ACTIVATE_BOARD_SCRIPT}tp p2 {x} 10\nsay p2 marco", players=2)
    assert (bool(lab.events("board_answered")), lab["p2.sanity"]) == (is_heard, 100 - 5 * is_heard)


def test_unrecognized_speech_is_refused_at_no_cost(start_indoors):
    lab = start_indoors(ACTIVATE_BOARD_SCRIPT + "say p1 nice weather")
    assert (list_refusal_reasons(lab), lab["p1.sanity"]) == (["The planchette does not move."], 100)


@pytest.mark.parametrize(
    "leave_script", ["tp p1 13.5 10", "tp p1 Cellar", "tp p2 Gallery\nkill p1"]
)
def test_board_abandoned_without_a_goodbye_breaks_and_ends_setup(start_indoors, leave_script):
    lab = start_indoors(ACTIVATE_BOARD_SCRIPT + "tp p1 13.3 10", players=2, setup=300)
    assert get_board_state(lab) == "awake"
    lab.run(leave_script)
    assert (get_board_state(lab), is_cursed_hunt(lab), lab["setup.left"]) == ("broken", True, 0)


def test_goodbye_deactivates_the_board_until_it_is_used_again(start_indoors):
    lab = start_indoors(
        ACTIVATE_BOARD_SCRIPT + "say p1 au revoir\nsay p1 marco\ntp p1 Gallery\nwait 0.1"
    )
    assert (lab["p1.sanity"], lab["ghost.hunting"]) == (100, False)
    lab.run("tp p1 8 10\npress p1 interact\npress p1 use")
    assert ask_question(lab, "marco") == "Polo"


@pytest.mark.parametrize(("sanity", "should_break"), [(50, False), (49, True)])
def test_board_breaks_if_the_asker_cannot_afford_the_question(start_indoors, sanity, should_break):
    lab = start_indoors(ACTIVATE_BOARD_SCRIPT + "say p1 where are you", sanity=sanity)
    assert (is_cursed_hunt(lab), not lab.events("board_answered")) == (should_break, should_break)
    lab.run("press p1 interact\npress p1 use")
    assert list_refusal_reasons(lab) == ["It has nothing left to give."] * should_break


def test_hide_and_seek_counts_down_from_five_and_no_goodbye_stops_it(start_indoors):
    lab = start_indoors(ACTIVATE_BOARD_SCRIPT + "say p1 hide and seek\nsay p1 goodbye\nwait 4.9")
    assert not lab["ghost.hunting"]
    lab.run("wait 0.2")
    assert (get_board_state(lab), is_cursed_hunt(lab)) == ("broken", True)
