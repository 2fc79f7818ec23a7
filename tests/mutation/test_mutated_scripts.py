"""A mutated script either runs, or fails with an error that gives the line number."""

import re
from pathlib import Path
from random import Random

import pytest

from game.engine.errors import BadInput
from game.testing import failures_of
from tests.mutation.mutators import mutate_text

SCRIPT = """\
start map=proving.tmx ghost=jinn seed=3 players=2 sanity=60  # a comment
door front open
tp p1 Kitchen
tp ghost 8 11 0
give p1 emf_reader 2
spawn cup 9 11
repeat 2 hold p1 up 0.1
say p2 "where are you"
set p1.sanity 40
ghost manifest standing
save a.json
wait 0.2
rewind 0.1
load a.json
expect p1.sanity < 60 0.5
explain ghost.threshold
export b.scenario
verdict jinn
"""
TEST_MAP_BYTES = (Path(__file__).parents[1] / "scenarios" / "proving.tmx").read_bytes()


def run_scenario(directory, text):
    """Write the script `text` and the test map to `directory`, run it, and return its failures."""
    for name, content in (("proving.tmx", TEST_MAP_BYTES), ("a.scenario", text.encode())):
        (directory / name).write_bytes(content)
    return failures_of(directory / "a.scenario")


def test_unmodified_script_passes(tmp_path):
    assert run_scenario(tmp_path, SCRIPT) == []


@pytest.mark.parametrize("seed", range(30))
def test_mutated_script_errors_give_a_line_number(tmp_path, seed):
    try:
        error_messages = run_scenario(tmp_path, mutate_text(Random(seed), SCRIPT))
    except BadInput as error:
        error_messages = [str(error)]
    assert all(re.match(r".*a\.scenario:\d+: \S", message) for message in error_messages)
