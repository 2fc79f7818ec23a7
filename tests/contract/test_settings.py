"""Parsing and formatting of `SETTING=VALUE` arguments."""

import pytest

from game.base import load_rules
from game.contract.settings import build_difficulty, format_settings, parse_settings
from game.engine.errors import BadInput


def parse_line(line):
    """Return the settings for the space-separated arguments in `line`, under the base rules."""
    return parse_settings(load_rules(), line.split())


def test_defaults():
    assert parse_line("") == parse_line(
        "map=house difficulty=amateur weather=clear players=1 seed=0"
    )


@pytest.mark.parametrize(
    "line",
    [
        "difficulty=professional sanity=40 friendly=true",
        "Friendly=TRUE sanity=9 SANITY=40 difficulty=Professional",
    ],
)
def test_settings_override_the_difficulty_preset_in_any_order(line):
    difficulty = build_difficulty(load_rules(), parse_line(line))
    assert (difficulty.sanity, difficulty.friendly, difficulty.drain) == (40, True, 2)


def test_formatted_settings_parse_to_equal_settings():
    settings = parse_line("ghost=jinn room=Kitchen seed=-3 players=4 drain=0.5 evidence=1")
    assert parse_line(" ".join(format_settings(settings))) == settings


@pytest.mark.parametrize(
    "argument",
    [
        *("players=0", "players=5", "seed=x", "seed=1.5", f"seed={2**64}", "seed", "seed="),
        *("sanity=nan", "sanity=101", "setup=-1", "setup=inf", "drain=3", "evidence=4"),
        *("friendly=maybe", "ghost=nobody", "weather=frogs", "map=moon", "colour=red"),
    ],
)
def test_error_names_the_invalid_setting(argument):
    with pytest.raises(BadInput, match=argument.partition("=")[0]):
        parse_line(argument)
