"""Reads the script that a command names, and prints that script's output."""

import json
import sys
from pathlib import Path
from typing import Any

from game.contract.event_log import LogEntry
from game.engine.errors import add_error_context
from game.engine.events import Event
from game.engine.files import read_stream
from game.lab.paths import format_value
from game.lab.script import MAX_SCRIPT_MEGABYTES, ScriptListener, ScriptSource, read_script


def read_script_argument(argument: str) -> ScriptSource:
    """Read the script file `argument`, or standard input if it is `-`."""
    if argument != "-":
        return ScriptSource(argument, read_script(Path(argument)), Path(argument))
    with add_error_context("<stdin>"):
        return ScriptSource("<stdin>", read_stream(sys.stdin.buffer, MAX_SCRIPT_MEGABYTES), None)


class TextPrinter(ScriptListener):
    """Prints a script's values and text to standard output, and its failures to standard error."""

    def on_output_value(self, path: str, value: Any) -> None:
        print(f"{path} = {format_value(value)}")

    def on_output_text(self, text: str) -> None:
        print(text)

    def on_expect_failed(self, message: str) -> None:
        super().on_expect_failed(message)
        print(self.failures[-1], file=sys.stderr)


class JsonPrinter(TextPrinter):
    """Prints a script's events, values and text as one JSON object per line."""

    def on_output_event(self, event: Event, entry: LogEntry) -> None:
        print(json.dumps(entry))

    def on_output_value(self, path: str, value: Any) -> None:
        print(json.dumps({"get": path, "value": value}))

    def on_output_text(self, text: str) -> None:
        print(json.dumps({"text": text}))
