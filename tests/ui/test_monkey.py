"""The random input tester, `tools.monkey`."""

import os
import subprocess
import sys
from pathlib import Path

from tools.monkey.input_events import build_text_input

ROOT = Path(__file__).parents[2]
REQUIRED_SCENE_NAMES = {
    "TitleScene",
    "PlayScene",
    "Console",
    "ReplayScene",
    "QuizScene",
    "ModFailureScene",
}


def test_random_input_reaches_every_scene_without_a_crash(tmp_path):
    """`--tour` stops when every scene was visited, and removes its temporary directory."""
    result = subprocess.run(
        [sys.executable, "-m", "tools.monkey", "--tour", "--frames=30000"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT), "TMPDIR": str(tmp_path)},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    assert result.returncode == 0, result.stdout + result.stderr
    frame_counts = dict(row for row in map(str.split, result.stdout.splitlines()) if len(row) == 2)
    assert frame_counts.keys() > REQUIRED_SCENE_NAMES
    assert [scene for scene, count in frame_counts.items() if count == "0"] == []
    assert list(tmp_path.iterdir()) == []


def test_generated_text_has_no_path_separators():
    (event,) = build_text_input(r"save ../a C:\b")
    assert event.text == "save ..a Cb"
