"""The two clocks of a guest, in ticks. Both follow the host's tick by changing speed."""

from game.engine.clock import TICKS_PER_SECOND
from game.engine.geometry import clamp

_BUFFER_TICKS = 2.5  # covers jitter, and one lost datagram
_INPUT_MARGIN_TICKS = 4.0  # lets an action arrive in time after a lost datagram
_MAX_DRIFT_TICKS = 8  # a clock that is further from its target jumps
_MAX_TICKS_PER_FRAME = 60
_SPEED_GAIN = 0.04  # the relative change of speed for each tick of error


class GuestClock:
    """`world_time` trails the host's confirmed tick, and `input_time` leads the host."""

    def __init__(self, tick: int, rtt_seconds: float) -> None:
        self.world_time = float(tick)
        self.input_time = _compute_input_target(tick, rtt_seconds)

    def advance_time(self, frame_seconds: float, confirmed_tick: int, rtt_seconds: float) -> None:
        """Move both clocks on by about `frame_seconds`. Neither ever goes back."""
        frame_ticks = frame_seconds * TICKS_PER_SECOND
        world_time = _follow_target(self.world_time, confirmed_tick - _BUFFER_TICKS, frame_ticks)
        limit = min(confirmed_tick + 0.999, self.world_time + _MAX_TICKS_PER_FRAME)
        self.world_time = max(self.world_time, min(world_time, limit))
        input_target = _compute_input_target(confirmed_tick, rtt_seconds)
        input_time = _follow_target(self.input_time, input_target, frame_ticks)
        self.input_time = max(self.input_time, min(input_time, input_target + _MAX_DRIFT_TICKS))


def _compute_input_target(confirmed_tick: int, rtt_seconds: float) -> float:
    """Return a tick that the host will not have passed when an action sent now reaches it."""
    return confirmed_tick + rtt_seconds * TICKS_PER_SECOND + _INPUT_MARGIN_TICKS


def _follow_target(time: float, target: float, frame_ticks: float) -> float:
    """Return `time` advanced by `frame_ticks`, a little faster or slower to approach `target`."""
    error = target - time - frame_ticks
    if error > _MAX_DRIFT_TICKS:
        return target
    return time + frame_ticks * (1 + clamp(error * _SPEED_GAIN, -0.5, 0.5))
