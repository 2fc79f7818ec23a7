"""The API for driving a contract from a Python test."""

from pathlib import Path
from typing import Any

from game.base import load_rules
from game.contract.contract import Contract
from game.contract.event_log import LogEntry
from game.contract.settings import parse_settings
from game.engine.rules import Rules
from game.lab import paths
from game.lab.script import ScriptListener, read_script, run_script
from game.lab.session import Session
from game.loading import ModSelection


def write_screenshot(contract: Contract, investigator_name: str, path: Path) -> None:
    """Write what `investigator_name` sees in `contract` to the PNG file `path`."""
    from game.ui.headless import screenshot  # pygame loads only for a script that draws

    screenshot.write_screenshot(contract, investigator_name, path)


def load_mods(*mod_directories: str | Path) -> Rules:
    """Return the rules of the base game plus `mod_directories`, for `Lab` and `failures_of`."""
    return ModSelection([str(directory) for directory in mod_directories]).load()


class Lab(Session):
    """A session with a started contract, which runs script lines and evaluates lab paths.

    `rules` defaults to the base game, and `settings` are those of the `start` command. A failed
    `expect` raises `AssertionError`.
    """

    def __init__(self, rules: Rules | None = None, /, **settings: object) -> None:
        super().__init__(rules or load_rules())
        self.screenshot_callback = write_screenshot
        self.start(
            parse_settings(self.rules, (f"{key}={value}" for key, value in settings.items()))
        )

    def __getitem__(self, path: str) -> Any:
        """Return the current value of the lab path `path`, such as `p1.sanity`."""
        return paths.read_value(self, paths.resolve_path(self, path))

    def events(self, name: str, **fields: object) -> list[LogEntry]:
        """Return the logged events called `name` that match `fields`, in their JSON form."""
        expected_items = {"event": name, **fields}.items()
        return [entry for entry in self.recorder.events if expected_items <= entry.items()]


def failures_of(scenario: Path, rules: Rules | None = None) -> list[str]:
    """Run the file `scenario` under `rules`, and return a message for each failed `expect`.

    Each names the file, the line, and the expected and actual values. An invalid line raises
    `BadInput`.
    """
    listener = ScriptListener()
    with Session(rules or load_rules()) as session:
        session.set_script_path(scenario)
        session.screenshot_callback = write_screenshot
        run_script(session, listener, str(scenario), read_script(scenario))
    return listener.failures
