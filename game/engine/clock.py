"""The fixed timestep of the simulation, and conversions between ticks and seconds."""

import math

from game.engine.component import component

TICKS_PER_SECOND = 30
DT = 1 / TICKS_PER_SECOND  # seconds per tick


@component("clock")
class Clock:
    """The number of ticks simulated so far. It is on `ROOT`."""

    tick: int = 0


def seconds_to_ticks(seconds: float) -> int:
    """Return `seconds` as the nearest whole number of ticks."""
    return round(seconds * TICKS_PER_SECOND)


def format_duration(seconds: float) -> str:
    """Return `seconds`, rounded up, as `M:SS`."""
    minutes, remaining_seconds = divmod(math.ceil(seconds - 1e-6), 60)
    return f"{minutes}:{remaining_seconds:02}"


def count_down(left: float, dt: float) -> float:
    """Return the timer `left` minus `dt`, in seconds.

    A result within a microsecond of 0 is exactly 0, so a rounding error never adds a tick.
    """
    left -= dt
    return left if left > 1e-6 else 0.0


class FixedTimestep:
    """Converts variable frame times to whole ticks."""

    MAX_FRAME_SECONDS = 0.2  # after a stall, the excess time is dropped

    def __init__(self) -> None:
        self.accumulator = 0.0  # the fraction of a tick carried over to the next frame

    def consume_ticks(self, frame_seconds: float, time_scale: float = 1.0) -> int:
        """Add `frame_seconds * time_scale`, and return the number of ticks to run."""
        self.accumulator += (
            min(frame_seconds, self.MAX_FRAME_SECONDS) * time_scale * TICKS_PER_SECOND
        )
        tick_count = int(self.accumulator)
        self.accumulator -= tick_count
        return tick_count
