"""Tell cooldowns are stored under ids, never under the tell's text."""

import ast
from pathlib import Path

import pytest

import game
from game.api import living, show_tell
from game.components.tells import TellConfig, TellCooldowns
from game.engine.text_id import compute_text_id
from game.traits.power_surge import PowerSurge
from tests.traits.helpers import find_ghost_component


def emit_tell(lab, text, **keywords):
    """Show a tell to the team, step once, and return the number of tells shown so far."""
    show_tell(lab.world, find_ghost_component(lab, PowerSurge), text, living(lab.world), **keywords)
    lab.run_ticks()
    return len(lab.events("tell_shown"))


def test_a_base_game_tell_is_stored_under_its_id(start):
    lab = start("tp ghost Kitchen\ntp p1 Kitchen\nghost power", ghost="jinn")
    assert list(lab.world.single(TellCooldowns).times) == ["power_surge"]
    assert [event["values"] for event in lab.events("tell_shown")] == [{"cost": 25}]


def test_the_cooldown_is_keyed_by_tell_id_regardless_of_text(start):
    lab = start(ghost="jinn")
    assert emit_tell(lab, "It glowed.", tell_id="glow") == 1
    assert emit_tell(lab, "It shone.", tell_id="glow") == 1
    assert emit_tell(lab, "It glowed.", tell_id="second_glow") == 2
    lab.run(f"wait {lab.world.given(TellConfig).again_after}")
    assert emit_tell(lab, "It shone.", tell_id="glow") == 3


def test_without_a_tell_id_each_text_has_its_own_cooldown(start):
    lab = start(ghost="jinn")
    texts = ["It glowed.", "It glowed.", "It shone."]
    assert [emit_tell(lab, text) for text in texts] == [1, 1, 2]
    assert set(lab.world.single(TellCooldowns).times) == set(map(compute_text_id, texts))


def test_a_text_id_is_the_start_of_the_sha256_digest():
    # The digest of "abc" is the example in FIPS 180.
    assert compute_text_id("abc") == "text_ba7816bf8f01cfea"


@pytest.mark.parametrize("text", ["", "Il a brillé à {metres} m.", "\ud800"], ids=ascii)
def test_any_text_has_an_ascii_identifier(text):
    text_id = compute_text_id(text)
    assert text_id.isascii()
    assert text_id.isidentifier()


def test_every_base_game_call_passes_a_tell_id():
    calls = [
        node
        for path in Path(game.__file__).parent.rglob("*.py")
        if "show_tell(" in (source := path.read_text(encoding="utf-8"))
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "show_tell"
    ]
    assert calls
    for call in calls:
        assert "tell_id" in [keyword.arg for keyword in call.keywords], ast.unparse(call)
