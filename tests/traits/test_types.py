import ast
from pathlib import Path

import pytest
from pytest import approx

import game
from game.components.ghost import GhostType
from game.traits.queries import describe_ghost_tells
from tests.support import START_INVESTIGATION_SCRIPT, assert_chance, write_single_room_map
from tests.traits.helpers import CONTROLLED_SETTINGS, EVIDENCE_BY_TYPE

# In a dark, warm room, at full sanity, with nobody near.
THRESHOLDS = {"mare": 60, "shade": 35, "demon": 70, "onryo": 60, "deogen": 40, "thaye": 75}
SPEEDS = {"revenant": 1, "hantu": 1.4, "twins": 1.5, "moroi": 1.5, "deogen": 3, "thaye": 2.75}
FORCED_EVIDENCE = {
    "hantu": "freezing",
    "goryo": "dots",
    "obake": "ultraviolet",
    "moroi": "spirit_box",
    "deogen": "spirit_box",
}
NON_IMITATING_TYPES = [ghost for ghost in EVIDENCE_BY_TYPE if ghost != "mimic"]


def test_there_are_twenty_four_types_each_with_its_own_three_evidences(start):
    assert set(start().world.table(GhostType)) == set(EVIDENCE_BY_TYPE)
    actual = {ghost: frozenset(start(ghost=ghost)["ghost.evidence"]) for ghost in EVIDENCE_BY_TYPE}
    assert actual == EVIDENCE_BY_TYPE
    assert len(set(actual.values())) == 24


@pytest.mark.parametrize("ghost", NON_IMITATING_TYPES)
def test_its_default_threshold_and_speed(start, ghost):
    lab = start(ghost=ghost)
    assert lab["ghost.threshold"] == THRESHOLDS.get(ghost, 50)
    assert lab["ghost.speed"] == approx(SPEEDS.get(ghost, 1.7))


@pytest.mark.parametrize("ghost", NON_IMITATING_TYPES)
def test_line_of_sight_speeds_up_all_but_four_types(start, tmp_path, ghost):
    script = f"{START_INVESTIGATION_SCRIPT}tp ghost 10 7\ntp p1 12.8 7\nghost hunt\nwait 0.1"
    lab = start(script, map=write_single_room_map(tmp_path), ghost=ghost, **CONTROLLED_SETTINGS)
    initial_speed = lab["ghost.speed"]
    lab.run("wait 2")
    has_constant_speed = ghost in ("revenant", "hantu", "deogen", "thaye")
    assert lab["ghost.speed"] / initial_speed == approx(1 if has_constant_speed else 1.1, abs=0.02)


@pytest.mark.parametrize("evidence_count", [0, 1, 2])
@pytest.mark.parametrize("ghost", EVIDENCE_BY_TYPE)
def test_evidence_is_hidden_at_random_but_never_the_forced_one(start, ghost, evidence_count):
    lab, samples = start(evidence=evidence_count), []
    for _trial in range(90 if evidence_count else 1):
        lab.run(f"set ghost.type {ghost}")
        samples.append(set(lab["ghost.evidence"]))
    assert all(
        len(sample) == evidence_count and sample <= EVIDENCE_BY_TYPE[ghost] for sample in samples
    )
    for evidence in EVIDENCE_BY_TYPE[ghost]:
        chance = evidence_count / 3
        if evidence_count and ghost in FORCED_EVIDENCE:
            chance = 1 if evidence == FORCED_EVIDENCE[ghost] else (evidence_count - 1) / 2
        assert_chance(sum(evidence in sample for sample in samples), len(samples), chance)


def find_compared_types(source):
    """Return the ghost type ids in any comparison, `match` case, or prefix or suffix test."""

    def is_comparison(node):
        method = getattr(getattr(node, "func", None), "attr", "")
        return isinstance(node, ast.Compare | ast.MatchValue) or method.endswith("swith")

    return {
        leaf.value.lower()
        for node in filter(is_comparison, ast.walk(ast.parse(source)))
        for leaf in ast.walk(node)
        if isinstance(leaf, ast.Constant) and str(leaf.value).lower() in EVIDENCE_BY_TYPE
    }


def test_the_search_for_compared_types_finds_each_form():
    source = """
a == "jinn" or a in ("Mare", "oni") or a.startswith("twins")
match a:
    case "yurei": print("shade")
"""
    assert find_compared_types(source) == {"jinn", "mare", "oni", "twins", "yurei"}


def test_no_code_compares_anything_with_a_type():
    files = sorted(Path(game.__file__).parent.rglob("*.py"))
    assert len(files) > 100
    actual = {path: find_compared_types(path.read_text(encoding="utf-8")) for path in files}
    assert {path: names for path, names in actual.items() if names} == {}


def test_changing_type_swaps_the_traits(start):
    lab = start("tp ghost 9 11\ntp p1 9 10\nset ghost.type poltergeist\nghost power", ghost="jinn")
    assert lab["p1.sanity"] == 96


def test_a_tell_quotes_the_traits_configured_values(start):
    rules = start().rules
    assert "25 sanity" in " ".join(describe_ghost_tells(rules, rules.table(GhostType)["jinn"]))


def test_every_type_has_a_tell_beyond_its_threshold_and_speed(start):
    rules = start().rules
    for ghost_type in rules.table(GhostType).values():
        tells = describe_ghost_tells(rules, ghost_type)
        assert len(tells) > 1
        assert all(tell and "{" not in tell for tell in tells)
