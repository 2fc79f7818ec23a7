"""The heavy modules that each command imports, in a new process."""

import os
import subprocess
import sys

import pytest

HEAVY_MODULES = {
    *("babel", "esper", "filelock", "iroh", "multiprocessing", "numpy", "pydantic", "pygame"),
    *("shapely", "typer", "zeroconf", "game.base", "game.career.career", "game.net.group"),
}
PROGRAM = """
import atexit, os, sys

def print_modules():
    print("\\n", *sys.modules, flush=True)

atexit.register(print_modules)
{probe}
import game.__main__
"""
FIRST_FRAME_PROBE = """
from game.ui.desktop.display import Display
Display.present_frame = lambda *_arguments: (print_modules(), os._exit(0))
"""


def list_heavy_imports(*arguments, probe=""):
    """Return those of `HEAVY_MODULES` that `coldspot` has imported when it exits."""
    process = subprocess.run(
        [sys.executable, "-c", PROGRAM.format(probe=probe), *arguments],
        input="start\n",
        env=os.environ | {"LANGUAGE": "en"},
        capture_output=True,
        text=True,
    )
    assert "Traceback" not in process.stderr
    return HEAVY_MODULES & set(process.stdout.splitlines()[-1].split())


def test_help_imports_no_heavy_module():
    assert list_heavy_imports("--help") == {"typer"}


@pytest.mark.parametrize("arguments", ["rnu", "mod new --help", "map new site"])
def test_simple_commands_import_no_rules(arguments, monkeypatch, tmp_path, pytestconfig):
    monkeypatch.setenv("PYTHONPATH", str(pytestconfig.rootpath))
    monkeypatch.chdir(tmp_path)
    assert list_heavy_imports(*arguments.split()) <= {"pydantic", "typer"}


def test_run_imports_neither_the_ui_nor_the_career_nor_the_network():
    assert list_heavy_imports("run", "-") == {"esper", "game.base", "numpy", "pydantic", "shapely"}


def test_the_first_frame_of_the_menu_precedes_the_rules():
    assert list_heavy_imports(probe=FIRST_FRAME_PROBE) == {"pydantic", "pygame", "typer"}
