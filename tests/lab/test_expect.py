"""The operators of `expect`, and its failure messages."""

import re
import shutil
import subprocess
import sys

import pytest

from game.lab.session import ExpectationFailedError
from game.testing import failures_of

FAILING_SCRIPT = (
    "start ghost=jinn\n\nexpect p1.sanity = 7 0.5\nwait 1\nexpect time < 1\nexpect time = 1\n"
)


@pytest.mark.parametrize(
    ("true_condition", "false_condition"),
    [
        ("p1.sanity = 50", "p1.sanity = 51"),
        ("p1.sanity = 50.0000005", "p1.sanity = 50.000002"),
        ("p1.sanity = 52 2", "p1.sanity = 52 1.9"),
        ("p1.sanity != 51", "p1.sanity != 51 1"),
        ("p1.sanity < 51", "p1.sanity < 50"),
        ("p1.sanity <= 50", "p1.sanity <= 49"),
        ("p1.sanity > 49", "p1.sanity > 50"),
        ("p1.sanity >= 50", "p1.sanity >= 51"),
        ("p1.sanity >= 51 1", "p1.sanity > 49.5 1"),
        ("p1.sanity != null", "p1.sanity = null"),
        ("p1.alive = true", "p1.alive = false"),
        ("p1.room = null", "p1.room = Hall"),
        ("p1.reading != 0", "p1.reading < 1"),
        ("ghost.type = Spirit", "ghost.type != spirit"),
        ("ghost.evidence has EMF5", "ghost.evidence has orbs"),
        ("ghost.evidence lacks orbs", "ghost.evidence lacks writing"),
        ("ghost.evidence = [writing,emf5,spirit_box]", "ghost.evidence = [emf5]"),
        ('ghost.evidence = "emf5, spirit_box, writing"', "ghost.evidence = []"),
    ],
)
def test_each_operator_passes_and_fails(start, true_condition, false_condition):
    lab = start(f"expect {true_condition}", sanity=50)
    with pytest.raises(ExpectationFailedError, match=f"{false_condition.split()[0]}: expected "):
        lab.run(f"expect {false_condition}")


def test_a_failure_names_its_location_and_values_and_the_script_continues(tmp_path):
    path = tmp_path / "a.scenario"
    path.write_text(FAILING_SCRIPT)
    assert failures_of(path) == [
        f"{path}:3: p1.sanity: expected 7 (within 0.5), got 100",
        f"{path}:5: time: expected < 1, got 1",
    ]


@pytest.mark.parametrize(
    ("condition", "expected_message"),
    [
        ("p1.sanity = 75", "p1.sanity: expected 75, got 80"),
        ("p1.sanity != 80", "p1.sanity: expected != 80, got 80"),
        ("p1.seen has orbs", "p1.seen: expected a list with orbs, got []"),
        ("ghost.evidence lacks emf5", "ghost.evidence: expected a list without emf5, got [emf5,"),
    ],
)
def test_a_failure_message_states_the_operator(start, condition, expected_message):
    with pytest.raises(ExpectationFailedError, match=re.escape(expected_message)):
        start(f"expect {condition}", sanity=80)


def test_pytest_collects_scenarios(tmp_path, pytestconfig):
    shutil.copy(pytestconfig.rootpath / "conftest.py", tmp_path)
    (tmp_path / "bad.scenario").write_text(FAILING_SCRIPT)
    (tmp_path / "typo.scenario").write_text("start ghost=jinn\nwiat 1")
    (tmp_path / "good.scenario").write_text("start ghost=jinn\nexpect time = 0")
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"], cwd=tmp_path, capture_output=True, text=True
    )
    assert result.returncode == 1
    assert "2 failed, 1 passed" in result.stdout
    assert "bad.scenario:3: p1.sanity: expected 7 (within 0.5), got 100" in result.stdout
    assert 'typo.scenario:2: unknown command "wiat"; did you mean "wait"?' in result.stdout
