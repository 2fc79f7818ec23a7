"""Executes on a guest the commands that a lab host has replicated."""

from game.contract.recording import RecordedCommand
from game.lab.session import Session
from game.session.game_session import GameSession


def execute_replicated_command(game: GameSession, line: str) -> None:
    """Execute the host's `line` in `game`. Raises `BadInput` unless a recording may contain it."""
    session = Session.attach_to(game)
    try:
        session.replay_step(RecordedCommand(game.contract.tick, line))
    finally:
        game.listeners.remove(session)
