"""Random access to a recording: by simulation where possible, and otherwise from its tracks."""

from game.contract.recording import SIMULATION_VERSION, Recording
from game.debrief.replay import Replay
from game.debrief.track_playback import TrackPlayback
from game.engine.clock import seconds_to_ticks
from game.engine.errors import BadInput
from game.engine.rules import Rules
from game.engine.world import World
from game.lab.session import OutputListener

# A longer seek shows the tracks until the simulation catches up.
_MAX_SYNCHRONOUS_SEEK_TICKS = seconds_to_ticks(20)
_CATCH_UP_TICKS_PER_SEEK = 60


class Playback:
    """Shows `recording` at any tick without blocking, and sends simulated events to `listener`.

    `source` is a `Replay`, or a `TrackPlayback` while the replay lags or after it diverges.
    """

    def __init__(self, rules: Rules, recording: Recording, listener: OutputListener) -> None:
        self._rules, self._recording, self._listener = rules, recording, listener
        self.lagging_replay: Replay | None = None  # catches up while the tracks are shown
        self.source = self._open_replay() or TrackPlayback(rules, recording)

    def _open_replay(self) -> Replay | None:
        """Return a simulation of the recording, or None if the current rules cannot repeat it."""
        if self._recording.simulation_version != SIMULATION_VERSION:
            return None
        try:
            replay = Replay(self._rules, self._recording)
        except BadInput:
            return None
        replay.session.listener = self._listener
        return replay

    @property
    def world(self) -> World:
        """The world to display."""
        source = self.source
        return source.session.world if isinstance(source, Replay) else source.contract.world

    def close(self) -> None:
        """Close the displayed world and that of the lagging replay, if any."""
        self.world.close()
        if self.lagging_replay:
            self.lagging_replay.session.world.close()

    def seek(self, tick: int) -> None:
        """Show `tick`. Call it on every frame, so that a lagging replay catches up."""
        if isinstance(replay := self.source, Replay):
            if tick - replay.tick <= _MAX_SYNCHRONOUS_SEEK_TICKS:
                replay.seek(tick)
            if replay.tick == tick and not replay.divergence:
                return
            replay.session.listener = OutputListener()
            self.source, self.lagging_replay = TrackPlayback(self._rules, self._recording), replay
        if self.source.tick != tick:
            self.source.seek(tick)
        if self.lagging_replay:
            self._advance_lagging_replay(self.lagging_replay, tick)

    def _advance_lagging_replay(self, replay: Replay, tick: int) -> None:
        """Advance `replay` toward `tick`. Display it once it arrives; discard it if it diverges."""
        if not replay.divergence:
            replay.seek(min(tick, replay.tick + _CATCH_UP_TICKS_PER_SEEK))
        if replay.divergence:
            replay.session.world.close()
            self.lagging_replay = None
        elif replay.tick == tick:
            self.world.close()
            replay.session.listener = self._listener
            self.source, self.lagging_replay = replay, None
