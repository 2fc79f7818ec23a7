"""Phrase recognition, and the ghost's reactions to speech."""

import pytest
from pytest import approx

from game.components.ghost import PathFollower
from game.components.speech import PhraseDefinition
from game.systems.queries import the_ghost
from tests.support import assert_spans_range

NO_BASE_ACTIVITY_SETTINGS = {"players": 2, "drain": 0}
EXPECTED_TOPICS = {
    "Where are you?": "location",
    "WHERE... ARE   YOU!!": "location",
    "well then, are you here": "location",
    "Où es-tu ?": "location",
    "OU ES TU": "location",
    "OÙ ÊTES-VOUS": "location",
    "ou\u0300 es\u2011tu": "location",
    "y a-t-il quelqu\u2019un\u00a0?": "location",
    "How old are you?": "age",
    "Quel âge as-tu ?": "age",
    "quel age avez vous": "age",
    "What do you want?": "intent",
    "Why are you here?": "intent",
    "Pourquoi es-tu là ?": "intent",
    "Qu'est-ce que tu veux ?": "intent",
    "Donne-nous un signe.": "intent",
    "nowhere are youths": None,
    "where": None,
    "?!": None,
    "你在哪里": None,
}


@pytest.mark.parametrize("utterance", EXPECTED_TOPICS, ids=ascii)
def test_phrases_are_recognized_regardless_of_case_accents_and_punctuation(start, utterance):
    assert start(f"say p1 {utterance}").events("spoke")[0]["topic"] == EXPECTED_TOPICS[utterance]


def test_every_wording_resolves_to_its_own_topic(start):
    lab = start()
    for phrase in lab.world.table(PhraseDefinition).values():
        for utterance in (phrase.text, *phrase.heard_in):
            lab.run(f"say p1 {utterance}")
            assert lab.events("spoke")[-1]["topic"] == phrase.topic, utterance


@pytest.mark.parametrize(
    ("script", "utterance", "expected_agitated"),
    [
        ("tp p1 8 11\nwait 2.2", "give us a sign", True),
        ("tp p1 8 11\nwait 2.2", "{name}", True),
        ("tp p1 8 11\nwait 2.2", "nice wallpaper", False),
        ("tp p1 8 11\nwait 1.7", "give us a sign", False),
        ("tp p1 8 11\nwait 3\ntp p1 Bedroom\nwait 0.3\ntp p1 8 11\nwait 1", "{name}", False),
        ("tp p1 Bedroom\nwait 3", "{name}", False),
        ("tp p1 8 11\nwait 3\nkill p1\nset team.sanity 100", "{name}", False),
    ],
)
def test_its_name_or_a_phrase_agitates_the_ghost_after_two_seconds_nearby(
    start, script, utterance, expected_agitated
):
    lab = start(
        f"ghost freeze\ndoor front open\ntp ghost 8 10\n{script}", **NO_BASE_ACTIVITY_SETTINGS
    )
    lab.run("say p1 " + utterance.format(name=lab["ghost.name"].upper()))
    assert (lab["ghost.activity"] >= 10) == expected_agitated


def test_speech_adds_ten_to_twenty_five_activity_at_most_once_in_ten_seconds(start_in_single_room):
    lab, activity_values = (
        start_in_single_room("tp p1 21 7\nwait 2.5", **NO_BASE_ACTIVITY_SETTINGS),
        [],
    )
    for _iteration in range(14):
        lab.run("say p1 show yourself")
        activity_values.append(lab["ghost.activity"])
        lab.run("wait 9.5\nsay p1 show yourself")
        assert lab["ghost.activity"] == approx(activity_values[-1] - 0.5 * 9.5)
        lab.run("wait 0.5")
    assert_spans_range(activity_values, 10, 25, margin_fraction=0.35)


@pytest.mark.parametrize(("activity", "divisor"), [("high", 100), ("medium", 115), ("low", 130)])
def test_the_setting_lost_sanity_and_words_all_make_it_more_active(
    start_in_single_room, activity, divisor
):
    lab = start_in_single_room(
        "tp p1 21 7\nwait 2.5\nset team.sanity 60", activity=activity, **NO_BASE_ACTIVITY_SETTINGS
    )
    assert lab["ghost.active_chance"] == approx(0.5 * 41 / divisor)
    lab.run("say p1 montre-toi")
    assert 0.5 * 51 / divisor <= lab["ghost.active_chance"] <= 0.5 * 66 / divisor


@pytest.mark.parametrize(
    ("script", "expected_heard"),
    [
        ("say p1 nice wallpaper", True),
        ("give p1 spirit_box\npress p1 adjust\npress p1 use\nwait 0.3", True),
        ("", False),
        ("kill p1\nsay p1 hello", False),
        ("give p2 igniter\ngive p2 incense 3\ntp p2 5 10\npress p2 use\nsay p1 hello", False),
    ],
    ids=["any words", "the box asking by itself", "silence", "the dead", "blinded"],
)
def test_a_hunting_ghost_goes_to_a_voice_behind_a_wall(start, script, expected_heard):
    lab = start("tp ghost 8 10\ntp p1 15.5 12\ntp p2 Bedroom\nghost hunt", players=2, grace=0)
    lab.run(script)
    assert (lab.world.get(the_ghost(lab.world), PathFollower).purpose == "chase") == expected_heard
