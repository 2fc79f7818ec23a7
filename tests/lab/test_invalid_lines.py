"""An invalid line raises an error that names its cause, and changes nothing."""

import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.base import load_rules
from game.contract import recording
from game.contract.recording import RecordedCommand
from game.engine.errors import BadInput
from game.lab.completion import list_completions
from game.lab.grammar import COMMANDS
from game.lab.script import MAX_SCRIPT_MEGABYTES
from game.lab.session import ExpectationFailedError
from game.session.script_lines import MAX_LINE_LENGTH, join_tokens
from game.testing import failures_of

EXPECTED_ERRORS_BY_LINE = {
    "wiat 1": 'did you mean "wait"',
    "ghost hnut": 'did you mean "hunt"',
    "door front opne": 'did you mean "open"',
    "door frnot open": 'did you mean "front"',
    "tp p1 Kitchn": 'did you mean "Kitchen"',
    "tp p1 Living Room": 'needs quotes: tp p1 "Living Room"',
    "lights living room on": 'needs quotes: lights "living room" on',
    "get room.Living Room.lit": 'needs quotes: get "room.Living Room.lit"',
    "expect p1.room = Living Room": 'needs quotes: expect p1.room = "Living Room"',
    "tarot p1 towre": 'did you mean "tower"',
    "press p1 wish sanety": 'did you mean "sanity"',
    "start cursed=8": "8 is not from 0 to 7",
    "start cursed=tarot,miror": 'did you mean "mirror"',
    "start loadout=salt*4": "4 is not from 0 to 3",
    "start loadout=tarot": 'unknown item "tarot"',
    "set weather hail": 'unknown weather "hail"',
    "tp p2 Kitchen": 'unknown investigator "p2"',
    "get p1.santiy": 'did you mean "p1.sanity"',
    "get room.Kitchn.lit": 'did you mean "Kitchen"',
    "give p1 flashlihgt": 'did you mean "flashlight"',
    "verdict spirti": 'did you mean "spirit"',
    "press p1 interakt": 'did you mean "interact"',
    "start dificulty=amateur": 'did you mean "difficulty"',
    "start ghost=spirit room=Nowhere": "Nowhere",
    "start map=missing.tmx": "missing.tmx",
    "hunt": 'did you mean "ghost hunt"',
    "give p1 emf": 'did you mean "emf_reader"',
    "start jinn": "write ghost=jinn",
    "start cottage/cottage.tmx": "write map=cottage/cottage.tmx",
    "start ghost=bog:wisp": "is the mod bog loaded?",
    "expect ghost.evidence lacks orb": 'did you mean "orbs"',
    "expect ghost.reach lacks cupp": 'unknown name "cupp"',
    "expect ghost.type != jin": 'did you mean "jinn"',
    "expect p1.room != Kitchn": 'did you mean "Kitchen"',
    "wait": "usage: wait SECONDS",
    "wait 1 2": "usage: wait SECONDS",
    "wait soon": "not a number",
    "wait 1,5": "not a number",
    "wait nan": "nan is not from 0 to 86400",
    "wait inf": "inf is not from 0",
    "wait -1": "-1 is not from 0",
    "wait 86401": "to 86400",
    "hold p1 up -1": "-1 is not from 0",
    "rewind nan": "nan is not from 0",
    "repeat -1 wait 1": "-1 is not from 0",
    "repeat 1.5 wait 1": "not a whole number",
    "repeat 2 wait nan": "nan is not from 0",
    "repeat 2 wait 43201": "86400 s at most",
    "repeat 1000 repeat 1000 ghost power": "86400 s at most",
    "face p1 nan": "nan is not from",
    "tp p1 nan 3": "nan is not from",
    "tp p1 1001 3": "-1000 to 1000",
    "tp p1 500 500": "no floor",
    "tp p1 8 10 7": "unknown floor",
    "tp ghost 4 20": "never leaves",
    "spawn cup 3 inf": "inf is not from",
    "give p1 flashlight 99": "tier",
    "set p1.sanity nan": "nan is not from 0 to 100",
    "set team.sanity 101": "0 to 100",
    "set time 3": "cannot be set",
    "set ghost.favorite Hall": "Hall",
    "press p1 slot": "number of arguments",
    "press p1 slot 99": "99",
    "expect time = nan": "nan is not from",
    "expect time = 1 -1": "-1 is not from 0",
    "expect time == 1": "unknown operator",
    "expect time has 1": "is for lists",
    "expect ghost.type < 1": "is for numbers",
    "expect p1.alive = yes": "not true or false",
    'say p1 "hello': "never closed",
    "say p1" + " a" * 201: "number of arguments",
    "say p1" + " b" * 101: "101 words, and the limit is 100",
    'say p1 "' + "c " * 101 + '"': "101 words, and the limit is 100",
    "press p1 say" + " d" * 101: "101 words, and the limit is 100",
    "#" * (MAX_LINE_LENGTH + 1): f"limit of {MAX_LINE_LENGTH} characters",
    "say p1 ".ljust(MAX_LINE_LENGTH, "a"): f"limit of {MAX_LINE_LENGTH} characters",
    "load missing.json": "missing.json",
    "save .": "expected a file, got the directory",
    'export ""': "expected a file, got the directory",
    "save a\0b": "UTF-8",
    "save " + "a" * 300: "too long",
    "shot a.jpg": "must end in .png",
}
EDGE_CASE_TOKENS = ["p1", "0", "-1", "1.5", "8", "nan", "1e99", "", "é", "true", "Kitchen"]


@pytest.mark.parametrize("line", EXPECTED_ERRORS_BY_LINE, ids=lambda line: ascii(line[:40]))
def test_an_invalid_line_raises_and_changes_nothing(start, tmp_path, monkeypatch, line):
    monkeypatch.chdir(tmp_path)
    lab = start("tp p1 Kitchen\nwait 0.1")
    initial_recording = lab.build_recording()
    with pytest.raises(BadInput, match=re.escape(EXPECTED_ERRORS_BY_LINE[line])):
        lab.run(line)
    assert lab.build_recording() == initial_recording  # includes the hash, the steps and the events
    assert not list(tmp_path.iterdir())


def test_say_takes_100_words_and_a_recorded_step_may_hold_more(start):
    lab = start("say p1" + " a" * 100)
    lab.replay_step(RecordedCommand(0, "press p1 say" + " a" * 200))
    assert [len(event["words"].split()) for event in lab.events("spoke")] == [100, 200]


def test_a_recording_over_the_duration_limit_is_refused(start, tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "MAX_RECORDING_HOURS", 0)
    with pytest.raises(BadInput, match="limit of 0 hours"):
        start(f'wait 1\nrecord "{tmp_path / "r.json"}"')
    assert not list(tmp_path.iterdir())


def test_a_script_needs_a_contract_first(tmp_path):
    (tmp_path / "a.scenario").write_text("# first\nwait 1")
    with pytest.raises(BadInput, match=r"a\.scenario:2: there is no contract yet"):
        failures_of(tmp_path / "a.scenario")


def test_a_script_over_the_limit_runs_no_line(tmp_path):
    text = "start ghost=spirit\nsave a.json\n".ljust(MAX_SCRIPT_MEGABYTES * 10**6 + 1, "\n")
    (tmp_path / "a.scenario").write_text(text)
    with pytest.raises(BadInput, match=f"limit of {MAX_SCRIPT_MEGABYTES} MB"):
        failures_of(tmp_path / "a.scenario")
    assert not (tmp_path / "a.json").exists()


@settings(max_examples=30)
@given(st.data())
def test_any_line_is_refused_or_can_be_replayed(start, data):
    commands = [
        command
        for command in load_rules().hooked(COMMANDS).values()
        if command.is_replayable
        or command.slots[0].name in ("say", "hold", "wait", "expect", "explain")
    ]
    lab = start(players=2)
    for command in data.draw(st.lists(st.sampled_from(commands), min_size=12, max_size=12)):
        tokens = []
        for slot in command.slots:
            if slot.is_optional and data.draw(st.booleans()):
                break
            choices = (
                slot.literals
                or list_completions(lab, join_tokens(tokens) + " ")
                or EDGE_CASE_TOKENS
            )
            tokens.append(data.draw(st.sampled_from(choices)))
        with suppress(BadInput, ExpectationFailedError):
            lab.run(join_tokens(tokens))
        lab.run_ticks(3)
    initial_recording = lab.build_recording()
    lab.run("rewind 0")
    assert lab.build_recording() == initial_recording
