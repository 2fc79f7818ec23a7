"""The documented examples run, generated tables are up to date, and the lab manual is complete."""

import re
import runpy
from pathlib import Path

import pytest

from game.base import load_rules
from game.contract.settings import CONTRACT_SETTING_NAMES, DIFFICULTY_SETTING_NAMES
from game.engine.events import Event
from game.lab.grammar import COMMANDS
from game.lab.paths import PATHS
from game.systems.investigator.actions import ACTIONS
from game.testing import failures_of

REPOSITORY_ROOT = Path(__file__).parent.parent
PAGE_PATHS = [REPOSITORY_ROOT / "README.md", *sorted((REPOSITORY_ROOT / "docs").glob("*.md"))]


def collect_code_blocks(language):
    """Return a `(page, code)` test parameter for each fenced block of `language` in the docs.

    The code is padded with leading newlines, so that line numbers in failures match the page.
    """
    fence_pattern = re.compile(rf"^( *)```{language}\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
    cases = []
    for page in PAGE_PATHS:
        text = page.read_text(encoding="utf-8")
        for block in fence_pattern.finditer(text):
            line_offset = text.count("\n", 0, block.start(2))
            code = "\n" * line_offset + re.sub(rf"(?m)^{block[1]}", "", block[2])
            cases.append(pytest.param(page, code, id=f"{page.name}:{line_offset}"))
    return cases


@pytest.mark.parametrize(("page", "code"), collect_code_blocks("scenario"))
def test_scenario_examples(page, code, tmp_path):
    (tmp_path / page.name).write_text(code, encoding="utf-8")
    assert failures_of(tmp_path / page.name) == []


@pytest.mark.parametrize(("page", "code"), collect_code_blocks("python"))
def test_python_examples(page, code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(compile(code, page, "exec"), {"__name__": __name__})


def test_the_manual_has_examples():
    for language in ("scenario", "python"):
        assert any(block.id.startswith("lab.md") for block in collect_code_blocks(language))


def test_the_manual_names_every_command_setting_and_path():
    manual = (REPOSITORY_ROOT / "docs" / "lab.md").read_text(encoding="utf-8").replace("\\|", "|")
    rules = load_rules()
    usages = [command.usage for command in rules.hooked(COMMANDS).values()]
    names = [*usages, *CONTRACT_SETTING_NAMES, *DIFFICULTY_SETTING_NAMES, *rules.hooked(PATHS)]
    assert [name for name in names if f"`{name}`" not in manual] == []


def test_the_manual_names_every_action_and_event():
    manual = (REPOSITORY_ROOT / "docs" / "lab.md").read_text(encoding="utf-8")
    events = [
        event_type.name
        for event_type in Event.__subclasses__()
        if event_type.__module__.startswith("game.")
    ]
    names = [*load_rules().hooked(ACTIONS), *events]
    assert [name for name in names if not re.search(f"`{name}[` ]", manual)] == []


def test_the_generated_pages_are_up_to_date():
    pages = runpy.run_path(REPOSITORY_ROOT / "tools" / "tables.py")["build_pages"]()
    stale_pages = [path.name for path, text in pages.items() if path.read_text("utf-8") != text]
    assert stale_pages == [], "run: python -m tools.tables"


def test_the_readme_gives_the_test_command_that_ci_runs():
    last_line = (REPOSITORY_ROOT / ".ci" / "run").read_text(encoding="utf-8").splitlines()[-1]
    assert last_line in (REPOSITORY_ROOT / "README.md").read_text(encoding="utf-8").splitlines()
