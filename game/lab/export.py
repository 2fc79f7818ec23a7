"""Exports a session as a script that reproduces it."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from game.contract.settings import format_settings
from game.engine.clock import TICKS_PER_SECOND
from game.engine.errors import BadInput, add_error_context
from game.engine.files import check_size, read_text, write_atomically
from game.engine.snapshot import hash_bytes
from game.engine.text import _, later
from game.lab import paths
from game.lab.output_formats import SAVE_FORMAT, OutputFormat
from game.lab.script import MAX_SCRIPT_MEGABYTES
from game.lab.session import MAX_LINE_SECONDS, Session
from game.session import script_lines
from game.session.script_lines import join_tokens
from game.systems.investigator.team import get_investigators_by_name

_CHECKED_PATHS = (
    "time",
    "interactions",
    "ghost.type",
    "ghost.room",
    "ghost.favorite",
    "ghost.hunting",
)
_CHECKED_INVESTIGATOR_FIELDS = ("sanity", "alive", "room")
_CHECKSUM_PREFIX = "# coldspot-export "
# An export without a checksum line: only recorded commands and `wait`, then fixed expectations.
_UNRECORDED_COMMANDS = "start|load|save|record|export|shot|expect|get|explain|say|hold|repeat"
_EXPORT_LAYOUT = re.compile(
    rf"(start|load) .+\n(?:(?!#|({_UNRECORDED_COMMANDS})\s|.*\s#).+\n)*+\n"
    + "".join(rf"expect {re.escape(path)} = .+\n" for path in _CHECKED_PATHS)
    + r"(?:expect p\d\.sanity = .+\nexpect p\d\.alive = .+\nexpect p\d\.room = .+\n)+"
    + r"# .+\nexpect hash = \w+"
)


def _format_checksum_line(lines: Sequence[str]) -> str:
    """Return the comment line that holds the checksum of `lines`."""
    return _CHECKSUM_PREFIX + hash_bytes("\n".join(lines).encode())


def _is_unedited_export(path: Path) -> bool:
    """Return whether the file at `path` is as `export` wrote it, and so safe to replace."""
    try:
        lines = script_lines.split_lines(read_text(path, MAX_SCRIPT_MEGABYTES).rstrip())
    except BadInput, UnicodeError:
        return False
    if len(lines) > 1 and lines[1].startswith(_CHECKSUM_PREFIX):
        return lines[1] == _format_checksum_line([lines[0], *lines[2:]])
    return _EXPORT_LAYOUT.fullmatch("\n".join(lines)) is not None


EXPORT_FORMAT = OutputFormat(later("an unedited export"), _is_unedited_export)


def write_scenario(session: Session, path: Path) -> None:
    """Write the contract of `session` to `path` as a script that ends with `expect` lines.

    If `start` cannot recreate the initial state on another machine, that state is saved beside the
    script as `STEM.start.json`.
    """
    contract, recorder = session.contract, session.recorder
    destination = session.output_guard.resolve_output(path, EXPORT_FORMAT)
    save_destination = None
    if recorder.is_from_start and contract.settings.map in session.rules.maps:
        first_command = ["start", *format_settings(contract.settings)]
    else:
        save_path = path.with_name(f"{path.stem}.start.json")
        save_destination = session.output_guard.resolve_output(save_path, SAVE_FORMAT)
        first_command = ["load", save_path.name]
    with add_error_context(path):
        content = _encode_script(
            [
                join_tokens(first_command),
                *_generate_step_lines(session),
                "",
                *_generate_expect_lines(session),
            ]
        )
    if save_destination:
        recorder.build_initial_save(contract).write(save_destination)
    with add_error_context(path):
        write_atomically(destination, content)


def _encode_script(lines: Sequence[str]) -> bytes:
    """Return `lines` as UTF-8 with a checksum line. Raises `BadInput` past a limit of `run`."""
    for line in lines:
        script_lines.tokenize_line(line)
    content = "\n".join([lines[0], _format_checksum_line(lines), *lines[1:], ""]).encode()
    check_size(len(content), MAX_SCRIPT_MEGABYTES)
    return content


def _generate_step_lines(session: Session) -> Iterator[str]:
    """Yield the recorded lines of `session`, with `wait` lines for the ticks between them."""
    current_tick = session.recorder.first_tick
    for tick, line in [*session.recorder.commands, (session.contract.tick, "")]:
        while tick > current_tick:
            tick_count = min(tick - current_tick, MAX_LINE_SECONDS * TICKS_PER_SECOND)
            yield f"wait {paths.format_value(round(tick_count / TICKS_PER_SECOND, 3))}"
            current_tick += tick_count
        if line:
            yield line


def _generate_expect_lines(session: Session) -> Iterator[str]:
    """Yield `expect` lines for the current state of `session`, with the state hash last."""

    def format_expect_line(path: str) -> str:
        """Return an `expect` line for the current value of `path`."""
        value = paths.read_value(session, paths.resolve_path(session, path))
        return join_tokens(("expect", path, "=", paths.format_value(value)))

    yield from map(format_expect_line, _CHECKED_PATHS)
    for investigator_name in get_investigators_by_name(session.world):
        yield from (
            format_expect_line(f"{investigator_name}.{field}")
            for field in _CHECKED_INVESTIGATOR_FIELDS
        )
    yield "# " + _("Any change to the rules changes the hash. Delete it to keep the test above.")
    yield format_expect_line("hash")
