"""The command-line interface. `commands.py` lists the subcommands."""

import gc
import io
import os
import sys
lazy from pathlib import Path

from game.engine.errors import BadInput, find_mod_failure
lazy from game.cli import commands, run
lazy from game.cli.options import EXIT_BAD_INPUT, EXIT_INTERRUPTED


def main() -> None:
    """Run the command in `sys.argv`. This is the `coldspot` entry point."""
    # multiprocessing starts its children with `python -c`, which would otherwise put the working
    # directory first on `sys.path`.
    os.environ["PYTHONSAFEPATH"] = "1"
    # Read on import. Nothing uses BLAS's threads or a pydantic plugin, and both are slow to set up.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    try:
        run_command()
    finally:
        gc.freeze()  # otherwise the interpreter traverses every object as it exits


def run_command() -> None:
    """Run the command in `sys.argv`. Bad input exits with `EXIT_BAD_INPUT` and no traceback."""
    # Its encoding may be unable to represent some characters of a name.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        match sys.argv[1:]:
            case ["run", *scripts] if scripts and all(map(_is_plain_script_argument, scripts)):
                _run_without_typer(scripts)
            case _:
                commands.app(prog_name="coldspot")
    except Exception as error:
        user_error = error if isinstance(error, BadInput) else find_mod_failure(error)
        if user_error is None:
            raise
        print(f"coldspot: {user_error}", file=sys.stderr)
        sys.exit(EXIT_BAD_INPUT)


def _is_plain_script_argument(argument: str) -> bool:
    """Return whether `argument` is `-` or a file, so neither an option nor a pattern to expand."""
    return argument == "-" or (not argument.startswith("-") and Path(argument).is_file())


def _run_without_typer(scripts: list[str]) -> None:
    """Run `scripts`, and exit as Typer would. Importing Typer would slow a short script."""
    try:
        run.run_scripts(scripts)
    except KeyboardInterrupt:
        sys.exit(EXIT_INTERRUPTED)
    sys.exit(0)
