"""Completion and help are derived from the commands' usage lines."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.base import load_rules
from game.lab.completion import apply_completion, find_hinted_commands, list_completions
from game.lab.grammar import COMMANDS, command
from game.lab.session import Session
from game.modding.loader import ModSource


@pytest.mark.parametrize(
    ("line", "expected_completions"),
    [
        ("wai", ["wait"]),
        ("GHOST fre", ["freeze"]),
        ("door front ", ["open", "shut"]),
        ("tp ", ["p1", "ghost"]),
        ('tp p1 "living r', ["Living Room"]),
        ("get p1.sani", ["p1.sanity"]),
        ("expect time <", ["<", "<="]),
        ("start ghost=polt", ["ghost=poltergeist"]),
        ("repeat 3 repeat 2 door fr", ["front"]),
        ("wait 1 ", []),
        ("nonsense ", []),
    ],
)
def test_completions_match_the_partial_token(start, line, expected_completions):
    assert list_completions(start(), line) == expected_completions


def test_a_completed_name_is_quoted(start):
    line = apply_completion("tp p1 liv", "Living Room")
    assert line == 'tp p1 "Living Room"'
    assert start(line)["p1.room"] == "Living Room"


def test_completion_needs_no_contract():
    session = Session(load_rules())
    assert "start" in list_completions(session, "")
    assert list_completions(session, "tp ") == []


@given(st.lists(st.sampled_from(["repeat ", "tp ", "p1", " ", '"', "#", "2 ", "get "])))
def test_any_partial_line_ends_with_the_applied_completion(start, fragments):
    lab, line = start(), "".join(fragments)
    assert all(definition.usage for definition in find_hinted_commands(lab, line))
    for completion in list_completions(lab, line)[:3]:
        assert apply_completion(line, completion).rstrip('"').endswith(completion)


def test_the_hint_follows_the_line(start):
    lab = start()
    assert find_hinted_commands(lab, "wai") == []
    assert [definition.usage for definition in find_hinted_commands(lab, "repeat 2 wait ")] == [
        "wait SECONDS"
    ]


def capture_output(lab, line):
    """Run `line` in `lab`, and return each text that it printed."""
    output = []
    lab.listener.on_output_text = output.append
    lab.run(line)
    return output


def test_help_describes_every_command(start):
    lab = start()
    for definition, line in zip(
        lab.rules.hooked(COMMANDS).values(), capture_output(lab, "help"), strict=True
    ):
        assert definition.help_text
        assert line.startswith(definition.usage) and line.endswith(definition.help_text)
    assert {line.split()[0] for line in capture_output(lab, "help tp")} == {"tp"}


def test_a_new_command_gets_help_and_completion(start):
    @command("bless ROOM")
    def bless(session, room):
        """Bless a room."""

    lab = start(
        rules=load_rules(ModSource("holy", "1", lambda mod: mod.hook(COMMANDS, "b", bless)))
    )
    assert list_completions(lab, "bless kit") == ["Kitchen"]
    assert capture_output(lab, "help bless")[0].endswith("Bless a room.")
