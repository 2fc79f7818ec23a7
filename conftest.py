"""Collects every `.scenario` file as a test, and gives Python tests a `start` fixture."""

import gc
import io
import os
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from game.cli import run_command
from game.engine.errors import BadInput
from game.testing import Lab, failures_of, load_mods

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", LANGUAGE="en")
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=25,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

TEST_MAP_PATH = Path(__file__).parent / "tests" / "scenarios" / "proving.tmx"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Point the user data directory at a temporary one, and return its path."""
    monkeypatch.setenv("COLDSPOT_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def unfreeze_gc():
    """Undo the game's `gc.freeze`, which hides objects from Hypothesis and makes it warn."""
    yield
    gc.unfreeze()


@pytest.fixture
def start():
    """Return `start(script, **settings)`, which runs `script` in a new `Lab` on the test map."""
    labs = []

    def start_lab(script="", rules=None, **settings):
        labs.append(Lab(rules, **{"map": TEST_MAP_PATH, "ghost": "spirit", **settings}))
        labs[-1].run(script)
        return labs[-1]

    yield start_lab
    for lab in labs:
        lab.close()


@pytest.fixture
def coldspot(tmp_path, monkeypatch, capsys):
    """Return a function that runs the CLI in this process and returns (status, stdout, stderr)."""

    def run_cli(*arguments, stdin=""):
        monkeypatch.setattr(sys, "argv", ["coldspot", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with pytest.raises(SystemExit) as exit_info:
            run_command()
        return exit_info.value.code, *capsys.readouterr()

    monkeypatch.chdir(tmp_path)
    return run_cli


def pytest_collect_file(parent, file_path):
    if file_path.suffix == ".scenario":
        return ScenarioFile.from_parent(parent, path=file_path)
    return None


class ScenarioFile(pytest.File):
    def collect(self):
        yield Scenario.from_parent(self, name=self.path.stem)


class Scenario(pytest.Item):
    def runtest(self):
        mods = [parent for parent in self.path.parents if (parent / "mod.toml").is_file()][:1]
        try:
            failures = failures_of(self.path, load_mods(*mods) if mods else None)
        except BadInput as error:
            failures = [str(error)]
        if failures:
            pytest.fail("\n".join(failures), pytrace=False)

    def reportinfo(self):
        return self.path, 0, self.name
