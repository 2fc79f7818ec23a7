"""`coldspot run`: runs scenario scripts without a window."""

import sys
from typing import Annotated

lazy import typer

from game.engine.memory import pause_gc
lazy from game.cli.options import EXIT_FAILED, JsonOption, ModsOption
lazy from game.cli.script_io import JsonPrinter, TextPrinter, read_script_argument
lazy from game.lab.script import run_script
lazy from game.lab.session import Session
lazy from game.loading import ModSelection
lazy from game.testing import write_screenshot


def run_scripts(
    scripts: Annotated[list[str], typer.Argument(metavar="SCRIPT...")],
    as_json: JsonOption = False,
    mods: ModsOption = None,
) -> None:
    """Run scenario scripts with no window. A SCRIPT of - is standard input."""
    with pause_gc():
        mod_selection = ModSelection(mods or [])
        rules = mod_selection.load()
        printer = JsonPrinter() if as_json else TextPrinter()
    for script in map(read_script_argument, scripts):
        with Session(rules) as session:
            session.reload_callback = mod_selection.load
            session.screenshot_callback = write_screenshot
            if script.path:
                session.set_script_path(script.path)
            run_script(session, printer, script.name, script.text)
    if printer.failures:
        sys.exit(EXIT_FAILED)
