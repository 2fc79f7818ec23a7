"""Tokenizing script lines, and tolerance of spelling, line endings and encodings."""

from pathlib import Path
from xml.sax.saxutils import quoteattr

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.errors import BadInput
from game.lab.completion import apply_completion, list_completions
from game.session.script_lines import join_tokens, split_lines, tokenize_line
from game.testing import failures_of
from tests.support import write_test_map

SCRIPT = """start map=house ghost=jinn seed=4
ghost freeze  # it stays put
set p1.sanity 40
wait 1
expect p1.sanity = 41
"""


@pytest.mark.parametrize(
    ("line", "expected_tokens"),
    [
        ("  tp\tp1   Hall ", ["tp", "p1", "Hall"]),
        ('tp p1 "Living Room"', ["tp", "p1", "Living Room"]),
        ('get room."Living Room".lit', ["get", "room.Living Room.lit"]),
        ("say p1 don't 'go on'", ["say", "p1", "don't", "'go", "on'"]),
        (r'save "C:\new\" x', ["save", "C:\\new\\", "x"]),
        ('wait 1 # a "comment', ["wait", "1"]),
        ('say p1 room#2 "#3"', ["say", "p1", "room#2", "#3"]),
        ("# nothing", []),
        ('say p1 "a""b" [c]', ["say", "p1", "ab", "[c]"]),
        (r' ["say", "a \"b\"\n"] "c d" # e', ["say", 'a "b"\n', "c d"]),
    ],
)
def test_a_line_splits_into_tokens(line, expected_tokens):
    assert tokenize_line(line) == expected_tokens


@given(st.lists(st.text("ab #\t\\'é=\"\r\n;[]\u2028", max_size=6), max_size=6))
def test_joining_and_tokenizing_round_trips(tokens):
    [line] = split_lines(join_tokens(["say", *tokens]))
    assert tokenize_line(line) == ["say", *tokens]


@pytest.mark.parametrize("line", ["[", "[1]", '["a"', r'["\u0000"]', r'["\ud800"]', "[" * 2000])
def test_a_malformed_json_array_is_refused(line):
    with pytest.raises(BadInput, match="JSON array"):
        tokenize_line(line)


@pytest.mark.parametrize(
    "name", ['The "Blue" Room', '6" hall', "a'b\\", "#1; x", "a\nb", "a\rb", " a ", "null", "[a]"]
)
def test_any_room_name_exports_and_replays(start, tmp_path, name):
    map_path = write_test_map(tmp_path, replacement=('"Kitchen"', quoteattr(name)))
    lab = start(map=map_path, room=name)
    room = lab["ghost.favorite"]
    assert room.strip() == name.strip()
    for tokens in (("tp", "p1", room), ("lights", room, "on"), ("say", "p1", name), ("wait", "1")):
        lab.execute_tokens(tokens)
    lab.execute_tokens(("export", str(tmp_path / "a.scenario")))
    assert failures_of(tmp_path / "a.scenario") == []
    recording = lab.build_recording()
    lab.run("rewind 0.5\nwait 0.5")
    assert lab.build_recording() == recording


@pytest.mark.parametrize("line", ["lights six", r'["lights", "six\" h'])
def test_a_name_with_a_double_quote_completes(start, tmp_path, line):
    lab = start(map=write_test_map(tmp_path, replacement=('"Kitchen"', quoteattr('Six" hall'))))
    [name] = list_completions(lab, line)
    line = apply_completion(line, name)
    assert tokenize_line(apply_completion(f"{line} of", *list_completions(lab, f"{line} of"))) == [
        "lights",
        name,
        "off",
    ]


@pytest.mark.parametrize(
    "script_text",
    [
        SCRIPT,
        SCRIPT.replace("\n", "\r\n"),
        SCRIPT.replace("\n", "\r"),
        "\ufeff" + SCRIPT,
        SCRIPT.replace(" ", "\t"),
        SCRIPT.replace(" ", "\xa0"),
        SCRIPT.upper(),
        SCRIPT.rstrip(),
        SCRIPT.replace("it stays", "it\u2028stays\f"),
    ],
    ids=["plain", "crlf", "cr", "bom", "tabs", "nbsp", "capitals", "unended", "odd breaks"],
)
def test_a_script_runs_the_same_however_it_was_saved(tmp_path, script_text):
    path = tmp_path / "a.scenario"
    path.write_bytes(script_text.encode())
    [failure] = failures_of(path)
    assert failure.lower() == f"{path}:5: p1.sanity: expected 41, got 40".lower()


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_another_encoding_is_named_as_the_cause(tmp_path, encoding):
    path = tmp_path / "a.scenario"
    path.write_bytes((SCRIPT + "# é" * (encoding == "cp1252")).encode(encoding))
    with pytest.raises(BadInput, match="save it as UTF-8"):
        failures_of(path)


@pytest.mark.parametrize("input_name", ['"living room"', "LIVING_ROOM", '"Líving Röom"'])
def test_names_match_without_case_accents_or_spaces(start, input_name):
    lab = start(f"TP P1 {input_name}\nexpect P1.Room = {input_name}")
    assert lab["p1.room"] == "Living Room"


def test_a_room_name_with_accents_matches_without_them(start, tmp_path):
    map_path = Path(start().contract.settings.map)
    text = map_path.read_text(encoding="utf-8").replace('"Kitchen"', '"Küche"')
    (tmp_path / "é.tmx").write_text(text, encoding="utf-8")
    lab = start("tp p1 kuche", map=tmp_path / "é.tmx")
    assert lab["p1.room"] == "Küche"
    assert lab["room.Ku\u0308che.lit"] == 0
