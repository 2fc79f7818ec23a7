"""Decides how long the main loop sleeps: until the next refresh, or longer while it is idle."""

_MAX_IDLE_SECONDS = 0.2
_MINIMIZED_REAL_TIME_SECONDS = 1 / 40  # a co-op peer must update at least 30 times a second
_INPUT_ACTIVITY_SECONDS = 0.5  # covers the delay before a held gamepad button repeats
_VSYNC_FRACTION = 0.9  # of the refresh period


class FramePacer:
    """Computes the interval between the starts of two frames."""

    def __init__(self) -> None:
        self.is_idle = False  # whether the latest interval was lengthened to save power
        self._seconds_since_input = self._idle_interval_seconds = 0.0

    def compute_interval(
        self,
        dt: float,
        refresh_hertz: int,
        *,
        has_input: bool,
        was_presented: bool,
        has_vsync: bool,
        is_real_time: bool,
        is_minimized: bool,
    ) -> float:
        """Return the seconds from the start of the latest frame, `dt` long, to that of the next.

        While nothing changes, the interval doubles up to `_MAX_IDLE_SECONDS`, unless a scene
        `is_real_time`. After a frame that waited for vsync, the interval is only a limit for
        drivers that ignore vsync, so it is shorter than a refresh.
        """
        refresh_seconds = 1 / refresh_hertz
        self._seconds_since_input = 0.0 if has_input else self._seconds_since_input + dt
        if was_presented or self._seconds_since_input < _INPUT_ACTIVITY_SECONDS:
            self._idle_interval_seconds = refresh_seconds
        else:
            self._idle_interval_seconds = min(
                _MAX_IDLE_SECONDS, 2 * max(refresh_seconds, self._idle_interval_seconds)
            )
        self.is_idle = self._idle_interval_seconds > refresh_seconds and not is_real_time
        if was_presented:
            return refresh_seconds * (_VSYNC_FRACTION if has_vsync else 1)
        if is_real_time:
            limit_seconds = _MINIMIZED_REAL_TIME_SECONDS
            return limit_seconds if is_minimized else min(limit_seconds, refresh_seconds)
        return self._idle_interval_seconds
