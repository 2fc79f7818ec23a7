"""The frame loop of a peer that has no window."""

import time
from collections.abc import Callable

from game.net.group import Group

FRAME_SECONDS = 1 / 60


class PeerLoop:
    """Services `group` at a window's frame rate, on the clock of `get_time` and `sleep`."""

    def __init__(
        self,
        group: Group,
        get_time: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self.group, self.get_time, self._sleep = group, get_time, sleep
        # Each runs once a frame, in order, with the frame's duration in seconds.
        self.frame_callbacks: list[Callable[[float], None]] = []
        self._frame_start_time = get_time()

    def run_until(self, condition: Callable[[], object]) -> None:
        """Run frames until `condition` returns a true value."""
        while not condition():
            self._sleep(max(0.0, self._frame_start_time + FRAME_SECONDS - self.get_time()))
            self._run_frame()

    def run_for(self, seconds: float) -> None:
        """Run frames for `seconds`."""
        deadline = self.get_time() + seconds
        self.run_until(lambda: self.get_time() >= deadline)

    def run_due_frame(self) -> None:
        """Run one frame if it is due, and never sleep."""
        if self.get_time() >= self._frame_start_time + FRAME_SECONDS:
            self._run_frame()

    def _run_frame(self) -> None:
        """Exchange the group's messages, and call `frame_callbacks`."""
        previous_time, self._frame_start_time = self._frame_start_time, self.get_time()
        self.group.update()
        for callback in self.frame_callbacks:
            callback(self._frame_start_time - previous_time)
