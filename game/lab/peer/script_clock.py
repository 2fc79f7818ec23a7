"""Keeps a peer's world in step with its script, although ticks run in real time."""

from game.components.bots import Bot
from game.engine.clock import TICKS_PER_SECOND
from game.lab.peer.loop import PeerLoop
from game.net.shared_session import SharedSession
from game.session.listener import SessionListener
from game.systems.investigator.team import resolve_investigator

# A guest sends each action this early, so that a lost datagram does not change its tick.
_SEND_AHEAD_TICKS = 4
# The longest that commands other than `wait` and `hold` keep the world from advancing.
_MAX_STALL_SECONDS = 3.0


class ScriptClock(SessionListener):
    """Advances `game` in the frames of `loop`, up to the `tick` that the script has reached."""

    def __init__(self, game: SharedSession, loop: PeerLoop) -> None:
        self.tick = game.contract.tick
        self._game, self._loop = game, loop
        self._world_tick = self.tick
        self._last_tick_time = self._stall_start_time = loop.get_time()
        game.listeners.append(self)
        loop.frame_callbacks.append(self._advance_frame)

    def wait_for_seat(self) -> None:
        """Return when the host's guests have loaded, or when a guest has replaced its bot."""
        game = self._game

        def is_seated() -> bool:
            """Return whether the script can begin, and otherwise let the world advance."""
            investigator = resolve_investigator(game.world, game.local_seat.investigator_name)
            is_bot = game.world.has(investigator, Bot)
            self.tick = game.contract.tick + is_bot
            return game.contract.is_over or not (is_bot or game.is_held)

        self._loop.run_until(is_seated)

    def wait_ticks(self, tick_count: int) -> None:
        """Add `tick_count` to `tick`, and return when an action for that tick should be sent."""
        self.tick += tick_count
        self._loop.run_until(lambda: self._game.contract.is_over or self._is_action_due())

    def reserve_action_tick(self) -> int:
        """Return the tick for an action. On a guest, `tick` first skips to a reachable one."""
        if self.tick < self._game.input_tick:
            self.tick = self._game.input_tick + self._get_send_ahead_ticks()
        return self.tick

    def wait_for_world(self) -> None:
        """Return when the world has reached `tick` and has applied the script's actions."""
        game = self._game
        self._loop.run_until(
            lambda: (
                game.contract.is_over
                or (game.contract.tick >= self.tick and not game.has_pending_actions)
            )
        )

    def release_world(self) -> None:
        """Let the world advance without a limit, after the script has ended."""
        self._stall_start_time = float("-inf")

    def on_world_replaced(self) -> None:
        """Keep the remaining wait across a lab host's `start`, `load` or `rewind`."""
        jump_ticks = self._game.contract.tick - self._world_tick
        silent_seconds = self._loop.get_time() - self._last_tick_time
        # A repair or a return from an outage only catches up with real time.
        is_catching_up = 0 <= jump_ticks <= (silent_seconds + 1) * TICKS_PER_SECOND
        if self._game.is_lab and not is_catching_up:
            self.tick += jump_ticks
        self._note_world_tick()

    def _get_send_ahead_ticks(self) -> int:
        """Return `_SEND_AHEAD_TICKS` on a guest, and 0 on the host."""
        return 0 if self._loop.group.is_host else _SEND_AHEAD_TICKS

    def _is_action_due(self) -> bool:
        """Return whether an action for `tick` must be submitted now."""
        return self._game.input_tick + self._get_send_ahead_ticks() >= self.tick

    def _advance_frame(self, frame_seconds: float) -> None:
        """Run the ticks of a frame of `frame_seconds`, as far as the script allows."""
        game, now = self._game, self._loop.get_time()
        if game.contract.tick < self.tick or game.is_held:
            self._stall_start_time = now
        if now - self._stall_start_time > _MAX_STALL_SECONDS:
            game.tick_limit = None
        else:  # An action that reached the host late applies after `tick`.
            game.tick_limit = max(self.tick, game.contract.tick + game.has_pending_actions)
        game.advance_frame(frame_seconds)
        self._note_world_tick()

    def _note_world_tick(self) -> None:
        """Store the world's tick and the time of its last change, and keep `tick` up with it."""
        if self._world_tick != self._game.contract.tick:
            self._world_tick, self._last_tick_time = self._game.contract.tick, self._loop.get_time()
        self.tick = max(self.tick, self._world_tick)
