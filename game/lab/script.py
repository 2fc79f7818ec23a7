"""Reads and runs scenario files."""

from pathlib import Path
from typing import NamedTuple

from game.engine.errors import add_error_context
from game.engine.files import read_text
from game.lab.session import OutputListener, Session
from game.session.script_lines import split_lines

MAX_SCRIPT_MEGABYTES = 8


class ScriptSource(NamedTuple):
    """A script's `name` for messages, its `text`, and its `path` unless it is standard input."""

    name: str
    text: str
    path: Path | None


class ScriptListener(OutputListener):
    """Collects each failed `expect` with its file and line, so that the script continues."""

    def __init__(self) -> None:
        self.location = ""
        self.failures: list[str] = []

    def on_expect_failed(self, message: str) -> None:
        """Append `message`, prefixed with the current `location`, to `failures`."""
        self.failures.append(f"{self.location}: {message}")


def read_script(path: Path) -> str:
    """Return the text of the script at `path`.

    Raises `BadInput` if it is unreadable or too large.
    """
    with add_error_context(path):
        return read_text(path, MAX_SCRIPT_MEGABYTES)


def run_script(session: Session, listener: ScriptListener, script_name: str, text: str) -> None:
    """Run each line of `text`.

    An invalid one raises `BadInput` with `script_name` and its number.
    """
    session.listener = listener
    for line_number, line in enumerate(split_lines(text), start=1):
        listener.location = f"{script_name}:{line_number}"
        with add_error_context(listener.location):
            session.run(line)
