"""The `get`, `set` and `explain` commands."""

import json

import pytest

from game.base import load_rules
from game.lab.paths import PATHS, Field, list_paths
from game.modding.loader import ModSource


@pytest.mark.parametrize(
    ("path", "expected_value"),
    [
        ("time", 0),
        ("interactions", 0),
        ("setup.left", 300),
        ("room.Hall.lit", 0),
        ("p1.sanity", 80),
        ("p1.drain", 0),
        ("p1.reading", None),
        ("p1.alive", True),
        ("p1.room", None),
        ("p1.floor", 0),
        ("team.sanity", 80),
        ("ghost.type", "spirit"),
        ("ghost.room", "Cellar"),
        ("ghost.floor", -1),
        ("ghost.favorite", "Cellar"),
        ("ghost.hunting", False),
        ("ghost.threshold", 50),
        ("ghost.evidence", ["emf5", "spirit_box", "writing"]),
        ("emf.count", 0),
    ],
)
def test_each_path_has_its_initial_value(start, path, expected_value):
    assert start(sanity=80, room="Cellar")[path] == expected_value


def test_a_hunting_spirit_has_the_usual_speed(start):
    assert start("ghost hunt")["ghost.speed"] == 1.7


def test_the_monitor_approximates_sanity_and_is_null_when_broken(start):
    assert start("wait 3", sanity=60)["monitor.team"] == pytest.approx(60, abs=2)
    assert start(sanity_monitor=False)["monitor.team"] is None


def test_reach_is_sorted_and_crosses_floors(start):
    reach = start("tp ghost Kitchen")["ghost.reach"]
    assert reach == sorted(reach)
    assert {"cup", "plate", "cellar_switch"} <= set(reach)


@pytest.mark.parametrize(
    "script",
    ["", "tp p1 Kitchen\ngive p1 thermometer\nghost hunt\nwait 1", "kill p1\nkill p2\nwait 1"],
)
def test_every_path_reads_as_json_and_changes_nothing(start, script):
    lab = start(script, players=2)
    initial_hash, steps = lab["hash"], list(lab.recorder.commands)
    for path in list_paths(lab):
        lab.run(f'get "{path}"\nexplain "{path}"')
        assert json.loads(json.dumps(lab[path], allow_nan=False)) == lab[path]
    assert (lab["hash"], lab.recorder.commands) == (initial_hash, steps)


@pytest.mark.parametrize(
    ("path", "token", "expected_value"),
    [
        ("p1.sanity", "12.5", 12.5),
        ("team.sanity", "30", 30),
        ("setup.left", "7", 7),
        ("room.Kitchen.temperature", "-3", -3),
        ("p2.unkillable", "TRUE", True),
        ("ghost.type", "Yurei", "yurei"),
        ("ghost.favorite", "gallery", "Gallery"),
    ],
)
def test_set_changes_the_value(start, path, token, expected_value):
    assert start(f"set {path} {token}", players=2)[path] == expected_value


def test_explain_lists_the_base_and_the_modifiers(start):
    lab = start("door front open\ntp p1 Kitchen", difficulty="professional")
    output = []
    lab.listener.on_output_text = output.append
    lab.run("explain p1.drain")
    assert output == ["p1.drain: 0.12/s = 0.12 small map × 2 Professional × 0.5 solo"]


def test_a_mod_may_add_a_path_that_ends_in_a_name(start):
    field = Field(lambda _world, investigator: investigator > 0)
    rules = load_rules(ModSource("paths", "1", lambda mod: mod.hook(PATHS, "here.WHO", field)))
    assert start(rules=rules)["here.p1"] is True
