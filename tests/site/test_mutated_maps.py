"""A damaged map either loads or raises `BadInput`. It never raises another exception."""

import copy
import json
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from game.base import load_rules
from game.cli.check import list_map_errors
from game.engine.errors import BadInput
from game.site.tiled.documents import read_document
from game.testing import Lab
from tests.support import TEST_MAP_PATH

MAP_TEXT = TEST_MAP_PATH.read_text(encoding="utf-8")
ATTRIBUTE_VALUES = list(re.finditer(r'(?<==")[^"]*', MAP_TEXT))
DOCUMENT = read_document(TEST_MAP_PATH, "map")
KINDS = [
    "room",
    "door",
    "window",
    "opening",
    "stairs",
    "hiding",
    "truck",
    "ground",
    "switch",
    "light",
    "breaker",
    "bed",
]
NUMBERS = st.integers(-64, 900) | st.sampled_from([0, -1, 1e-9, 1e308, 2**40, 0.5])
STRINGS = st.sampled_from([*KINDS, "", "nan", "true", "é{0}", "to", "exit", "floor", "front"])
KEYS = st.sampled_from(
    [
        "gid",
        "rotation",
        "template",
        "polygon",
        "width",
        "height",
        "point",
        "layers",
        "objects",
        "tilesets",
        "data",
        "name",
    ]
)
MALFORMED_VALUES = st.sampled_from([None, [], {}, [{}], [[]], "\0", "\ud800", True, [{"x": 9}] * 3])


def iterate_nodes(value):
    """Yield every dictionary in the JSON `value`, recursively."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    for child in value if isinstance(value, list) else ():
        yield from iterate_nodes(child)


def assert_plays_or_is_refused(path):
    """Assert that each problem names `path`, and that the map plays unless it has a problem."""
    try:
        problems = list_map_errors(load_rules(), str(path))
    except BadInput as error:
        problems = [str(error)]
    assert all(problem.startswith(f"{path}: ") for problem in problems)
    try:
        with Lab(map=path) as lab:
            lab.run("ghost hunt\nwait 1")
    except BadInput:
        assert problems


@settings(max_examples=30)
@given(
    st.dictionaries(
        st.integers(0, len(ATTRIBUTE_VALUES) - 1), NUMBERS | STRINGS, min_size=1, max_size=3
    )
)
def test_a_map_with_mutated_values_plays_or_is_refused(tmp_path, changes):
    text = MAP_TEXT
    for index in sorted(changes, reverse=True):
        text = (
            text[: ATTRIBUTE_VALUES[index].start()]
            + str(changes[index])
            + text[ATTRIBUTE_VALUES[index].end() :]
        )
    (tmp_path / "map.tmx").write_text(text, encoding="utf-8")
    assert_plays_or_is_refused(tmp_path / "map.tmx")


@settings(max_examples=30)
@given(st.data())
def test_a_map_with_a_mutated_structure_plays_or_is_refused(tmp_path, data):
    document = copy.deepcopy(DOCUMENT)
    for _change in range(data.draw(st.integers(1, 3))):
        all_nodes = list(iterate_nodes(document))
        node = all_nodes[data.draw(st.integers(0, len(all_nodes) - 1))]
        key = data.draw(st.sampled_from(["type", *node]) | KEYS)
        if data.draw(st.booleans()):
            node[key] = copy.deepcopy(data.draw(NUMBERS | STRINGS | MALFORMED_VALUES))
        else:
            node.pop(key, None)
    (tmp_path / "map.tmj").write_text(json.dumps(document), encoding="utf-8")
    assert_plays_or_is_refused(tmp_path / "map.tmj")
