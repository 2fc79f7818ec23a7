"""The lab session of a script that runs on one peer of a shared contract."""

from collections.abc import Sequence

from game.engine.errors import BadInput
from game.lab.commands import flow
from game.lab.grammar import resolve_command
from game.lab.peer.loop import PeerLoop
from game.lab.peer.permissions import INPUT_COMMANDS, require_permission
from game.lab.peer.script_clock import ScriptClock
from game.lab.script import ScriptListener
from game.lab.session import Session
from game.net.shared_session import SharedSession
from game.session.action_queue import StampedAction
from game.systems.investigator.actions import Action


class ActionRejectedError(Exception):
    """An earlier line's action was invalid. Unlike `BadInput`, it gains no later line's number."""


class PeerSession(Session):
    """Runs lines in `game` in real time. Only if `is_lab_host` may they do more than a player."""

    def __init__(
        self, game: SharedSession, loop: PeerLoop, listener: ScriptListener, *, is_lab_host: bool
    ) -> None:
        super().__init__(game.rules, listener, game)
        self.clock = ScriptClock(game, loop)
        self._shared_game, self._loop, self._script_listener = game, loop, listener
        self._is_lab_host = is_lab_host
        self._locations_by_action: dict[Action, str] = {}  # of the pending actions
        self._rejection: str | None = None
        loop.frame_callbacks.append(self._raise_rejection)

    def run_ticks(self, tick_count: int = 1) -> None:
        """Let `tick_count` ticks pass, or wait until the contract ends."""
        self.clock.wait_ticks(tick_count)

    def submit_action(self, action: Action) -> None:
        """Submit `action` for the script's current tick."""
        if self.is_replaying:
            super().submit_action(action)
            return
        if not self._shared_game.has_pending_actions:
            self._locations_by_action.clear()
        self._locations_by_action.setdefault(action, self._script_listener.location)
        seat = None if self._has_lab_rights() else self.game.local_seat
        self.game.submit_action(action, seat, self.clock.reserve_action_tick())

    def execute_tokens(self, tokens: Sequence[str]) -> None:
        """Execute the line `tokens` if this peer may, once the world has caught up with it."""
        if self.is_replaying:
            super().execute_tokens(tokens)
            return
        command = resolve_command(self.rules, tokens)
        self._loop.run_due_frame()
        if not self._has_lab_rights():
            require_permission(self.rules, command, tokens, self.local_investigator_name)
        if command in (*INPUT_COMMANDS, flow.advance_time, flow.repeat_command):
            super().execute_tokens(tokens)
            return
        self.clock.wait_for_world()
        contract = self.contract
        super().execute_tokens(tokens)
        if self.contract is not contract:  # after `start`, `load` or `rewind`
            self.clock.tick = self.contract.tick
            self.clock.wait_for_seat()

    def on_action_rejected(self, stamped: StampedAction, error: BadInput) -> None:
        """Store `error` if `stamped` is this script's action, to be raised after the frame."""
        location = self._locations_by_action.get(stamped.action)
        if location and stamped.seat in (None, self.game.local_seat) and not self._rejection:
            self._rejection = f"{location}: {error}"

    def _has_lab_rights(self) -> bool:
        """Return whether this peer opened the lab, and is still its host."""
        return self._is_lab_host and self._loop.group.is_host

    def _raise_rejection(self, _frame_seconds: float) -> None:
        """Raise `ActionRejectedError`, once, if an action of this script was rejected."""
        rejection, self._rejection = self._rejection, None
        if rejection:
            raise ActionRejectedError(rejection)
