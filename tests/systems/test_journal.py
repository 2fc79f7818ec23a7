"""Tests for the journal, the verdict and the stopwatch."""

import pytest


def test_marks_filter_ghost_types_and_can_be_cleared(start):
    lab = start()
    all_ghost_types = lab["journal.ghosts"]
    for mark, possible_type, excluded_type in [
        ("found", "jinn", "yurei"),
        ("absent", "yurei", "jinn"),
    ]:
        lab.run(f"press p1 mark emf5 {mark}")
        assert possible_type in lab["journal.ghosts"]
        assert excluded_type not in lab["journal.ghosts"]
    lab.run("press p1 mark emf5 unknown")
    assert lab["journal.ghosts"] == all_ghost_types


def test_excluded_ghost_type_is_deselected_and_refused(start):
    lab = start("press p1 pick yurei")
    assert lab["journal.pick"] == "yurei"
    lab.run("press p1 mark emf5 found\npress p1 pick yurei")
    assert lab["journal.pick"] is None
    assert lab.events("refused")


@pytest.mark.parametrize(
    ("selected_type", "is_correct"), [("jinn", True), ("spirit", False), ("", False)]
)
def test_leaving_gives_the_pick_as_the_verdict_even_when_dead(start, selected_type, is_correct):
    lab = start(f"kill p1\npress p1 pick {selected_type}\npress p1 leave\nwait 5", ghost="jinn")
    assert (lab["result.correct"], lab["time"]) == (is_correct, 0)
    assert lab.events("contract_ended", ghost="jinn", correct=is_correct)


def test_the_ignition_ends_the_contract(start):
    lab = start("press p1 pick spirit\nhold p1 down 3\npress p1 interact", ghost="spirit")
    assert lab["result.correct"] is True


EVIDENCE_IDS = ("emf5", "ultraviolet", "freezing", "orbs", "writing", "spirit_box", "dots")


@pytest.mark.parametrize("evidence_count", [0, 1, 2, 3])
def test_correct_marks_never_exclude_the_actual_type_and_three_identify_it(start, evidence_count):
    lab = start(evidence=evidence_count)
    for ghost in lab["journal.ghosts"] * 2:
        lab.run(f"set ghost.type {ghost}")
        visible_evidence = {*lab["ghost.evidence"], *(["orbs"] if ghost == "mimic" else [])}
        assert len(lab["ghost.evidence"]) == evidence_count
        for evidence in EVIDENCE_IDS:
            lab.run(
                f"press p1 mark {evidence} {'found' if evidence in visible_evidence else 'absent'}"
            )
            assert ghost in lab["journal.ghosts"]
        assert evidence_count < 3 or lab["journal.ghosts"] == [ghost]
        lab.run("".join(f"press p1 mark {evidence} unknown\n" for evidence in EVIDENCE_IDS))


@pytest.mark.parametrize(
    ("evidence_count", "marks", "ghost", "is_possible"),
    [
        (3, ["emf5 absent"], "spirit", False),
        (2, ["emf5 absent"], "spirit", True),
        (2, ["emf5 absent", "writing absent"], "spirit", False),
        (2, ["emf5 found", "writing found", "spirit_box found"], "spirit", False),
        (2, ["freezing absent"], "hantu", False),
        (2, ["orbs found", "ultraviolet found"], "hantu", False),
        (1, ["emf5 found"], "goryo", False),
        (1, ["dots found"], "goryo", True),
        (0, ["dots absent"], "goryo", True),
        (0, ["orbs found"], "mimic", True),
        (0, ["orbs found"], "mare", False),
        (3, ["orbs absent"], "mimic", False),
        (2, ["orbs found", "freezing found", "spirit_box found"], "mimic", True),
    ],
)
def test_filter_accounts_for_hidden_forced_and_false_evidence(
    start, evidence_count, marks, ghost, is_possible
):
    lab = start("".join(f"press p1 mark {mark}\n" for mark in marks), evidence=evidence_count)
    assert (ghost in lab["journal.ghosts"]) == is_possible


def test_the_stopwatch_starts_stops_and_clears_even_for_the_dead(start):
    lab, readings = start("wait 1\nkill p1", players=2), []
    for _press in range(4):
        lab.run("press p1 stopwatch\nwait 2")
        readings.append(lab["stopwatch"])
    assert readings == [2, 2, None, 2]
