"""Schedules a guest's heartbeats, and measures the round-trip time from their echoes."""

from collections import deque

_PING_INTERVAL_SECONDS = 0.3
_SAMPLE_COUNT = 9
_MAX_OPEN_PINGS = 10  # so that an echo after an outage is not taken for a measurement
_MAX_HANDSHAKE_SECONDS = 0.5  # the host may have delayed its welcome


class RoundTripEstimator:
    """`seconds` is the current estimate, which includes the wait for each peer's next frame."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self._samples: deque[float] = deque(maxlen=_SAMPLE_COUNT)
        self._send_times: dict[int, float] = {}
        self._ping_count, self._next_ping_time = 0, float("-inf")
        self._handshake_time: float | None = None

    def begin_handshake(self, now: float) -> None:
        """Note that the greeting was sent at `now`."""
        self._handshake_time = now

    def end_handshake(self, now: float) -> None:
        """Use the time since `begin_handshake`, if it was called, as the first sample."""
        if self._handshake_time is not None and not self._samples:
            self.seconds = min(now - self._handshake_time, _MAX_HANDSHAKE_SECONDS)
            self._samples.append(self.seconds)

    def take_due_ping(self, now: float) -> int | None:
        """Return the number of the ping to send at `now`, or None if none is due."""
        if now < self._next_ping_time:
            return None
        self._ping_count, self._next_ping_time = self._ping_count + 1, now + _PING_INTERVAL_SECONDS
        self._send_times[self._ping_count] = now
        self._send_times.pop(self._ping_count - _MAX_OPEN_PINGS, None)
        return self._ping_count

    def add_echo(self, number: int, now: float) -> None:
        """Update `seconds` with the echo of the ping `number`, which arrived at `now`."""
        if (send_time := self._send_times.pop(number, None)) is not None:
            self._samples.append(now - send_time)
            # A low quantile ignores the echoes that waited for a peer to load.
            self.seconds = sorted(self._samples)[len(self._samples) // 3]
