"""The commands that start and end a contract, control time, and print help."""

from collections.abc import Sequence

from game.contract.settings import parse_settings
from game.engine.clock import seconds_to_ticks
from game.engine.errors import BadInput
from game.engine.names import parse_integer, parse_number
from game.engine.text import _
from game.lab.grammar import COMMANDS, command, resolve_command
from game.lab.session import Session
from game.systems.evidence.journal import submit_verdict

_MIN_COMMAND_SECONDS = 0.1  # the least that a command counts toward a line's time limit


@command("start [SETTING=VALUE...]")
def start_contract(session: Session, *settings: str) -> None:
    """Begin a new contract, with everyone at the truck."""
    session.start(parse_settings(session.rules, settings, session.base_directory))


@command("wait SECONDS")
def advance_time(session: Session, seconds: float) -> None:
    """Let time pass."""
    session.run_ticks(seconds_to_ticks(seconds))


@command("repeat N COMMAND...")
def repeat_command(session: Session, repeat_count: int, *tokens: str) -> None:
    """Run a command N times."""
    if repeat_count * _estimate_seconds(session, tokens) > session.max_line_seconds:
        raise BadInput(_("one line may take {limit:g} s at most", limit=session.max_line_seconds))
    for _index in range(repeat_count):
        session.execute_tokens(tokens)


def _estimate_seconds(session: Session, tokens: Sequence[str]) -> float:
    """Return the game seconds that the command `tokens` counts toward the line's time limit."""
    definition = resolve_command(session.rules, tokens)
    if definition is repeat_command:
        return max(1, parse_integer(tokens[1], 0)) * _estimate_seconds(session, tokens[2:])
    slots = zip(definition.slots, tokens, strict=False)
    durations = [parse_number(token, 0) for slot, token in slots if slot.name == "SECONDS"]
    return max([_MIN_COMMAND_SECONDS, *durations])


@command("rewind SECONDS")
def rewind_time(session: Session, seconds: float) -> None:
    """Go back in time, and forget what came after."""
    session.rewind(session.contract.tick - seconds_to_ticks(seconds))


@command("verdict GHOST", changes=True)
def end_with_verdict(session: Session, ghost_type: str) -> None:
    """Name the ghost and end the contract."""
    submit_verdict(session.world, ghost_type)


@command("help [TOPIC]")
def show_help(session: Session, topic: str | None = None) -> None:
    """List the commands, or describe one."""
    for definition in session.rules.hooked(COMMANDS).values():
        if topic in (None, definition.slots[0].name):
            session.listener.on_output_text(f"{definition.usage:<36} {definition.help_text}")
