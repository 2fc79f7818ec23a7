"""The lines that a peer's script may run, checked before connecting and again as they run."""

from collections.abc import Sequence
from contextlib import suppress

from game.engine.errors import BadInput, add_error_context
from game.engine.names import normalize_name
from game.engine.rules import Rules
from game.engine.text import _
from game.lab.commands import files, flow, keyboard, values
from game.lab.grammar import ARGUMENTS, Command, resolve_command
from game.lab.script import ScriptSource
from game.lab.session import Session
from game.session.errors import NoContractError
from game.session.script_lines import split_lines, tokenize_line
from game.systems.investigator.actions import resolve_action

INPUT_COMMANDS = (
    keyboard.set_key,
    keyboard.hold_key,
    keyboard.press_key,
    keyboard.face_direction,
    keyboard.say_words,
)
_READING_COMMANDS = (
    values.print_value,
    values.check_expectation,
    files.write_recording,
    files.write_screenshot,
)
_TIMING_COMMANDS = (flow.advance_time, flow.repeat_command)


def require_permission(
    rules: Rules, command: Command, tokens: Sequence[str], investigator_name: str | None
) -> None:
    """Raise `BadInput` unless a peer that is not a lab host may run `tokens`, a use of `command`.

    `investigator_name` is the peer's own, or None while it is unknown.
    """
    if command not in (*INPUT_COMMANDS, *_READING_COMMANDS, *_TIMING_COMMANDS):
        raise BadInput(_("in co-op, only a host with --lab may use {name}", name=tokens[0]))
    for slot, token in zip(command.slots, tokens, strict=False):
        if slot.name == "ACTION" and resolve_action(rules, token)[1].is_host_only:
            raise BadInput(_("in co-op, only a host with --lab may use {name}", name=token))
        if slot.name == "WHO" and investigator_name not in (None, normalize_name(token)):
            raise BadInput(
                _("this peer controls {own}, not {other}", own=investigator_name, other=token)
            )


def validate_script(
    rules: Rules, script: ScriptSource, investigator_name: str | None, *, is_lab_host: bool
) -> None:
    """Raise `BadInput` for the first line of `script` that could not run in any contract.

    `investigator_name` is the peer's own, or None if the host has yet to assign it.
    """
    session = Session(rules)
    for line_number, line in enumerate(split_lines(script.text), start=1):
        with add_error_context(f"{script.name}:{line_number}"):
            tokens = tokenize_line(line)
            while tokens:
                command = resolve_command(rules, tokens)
                if command is files.reload_rules:  # the guests would keep their rules
                    raise BadInput(_("this session cannot reload"))
                if not is_lab_host:
                    require_permission(rules, command, tokens, investigator_name)
                _validate_arguments(session, command, tokens)
                tokens = tokens[2:] if command is flow.repeat_command else []


def _validate_arguments(session: Session, command: Command, tokens: Sequence[str]) -> None:
    """Parse those arguments in `tokens` that depend on no contract and no directory."""
    arguments = session.rules.hooked(ARGUMENTS)
    for slot, token in zip(command.slots, tokens, strict=False):
        if slot.name in arguments and slot.name != "FILE":
            with suppress(NoContractError):
                arguments[slot.name].parse(session, token)
