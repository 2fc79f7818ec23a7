"""Interrupts the main thread at intervals while an operation on it takes long.

The callback runs as a signal handler: on the main thread, between two bytecodes of the operation.
So neither esper nor SDL is used from a second thread, and the operation needs no changes.
"""

import _thread
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Self

if sys.platform == "win32":
    _SIGNAL = signal.SIGABRT  # Python accepts only seven signals there
else:
    _SIGNAL = signal.SIGURG  # ignored by default


def _interrupt_main_thread() -> None:
    """Make the main thread run its handler of `_SIGNAL`. On POSIX, a blocking call does so too."""
    if sys.platform == "win32":
        _thread.interrupt_main(_SIGNAL)
    else:
        signal.pthread_kill(threading.main_thread().ident or 0, _SIGNAL)


class Watchdog:
    """Calls `on_wait` with the elapsed seconds of a `watch` block that exceeds `delay_seconds`.

    It calls again `interval_seconds` after each call returns. Enter it on the main thread.
    """

    def __init__(
        self, on_wait: Callable[[float], None], delay_seconds: float, interval_seconds: float
    ) -> None:
        self._on_wait = on_wait
        self._delay_seconds, self._interval_seconds = delay_seconds, interval_seconds
        self._start_time = 0.0
        self._due_time: float | None = None  # None outside a block, and during a call
        self._stop_requested = threading.Event()
        self._thread = threading.Thread(target=self._run_timer, name="watchdog", daemon=True)

    def __enter__(self) -> Self:
        """Install the signal handler, and start the timer thread."""
        self._previous_handler = signal.signal(_SIGNAL, self._on_signal)
        self._thread.start()
        return self

    def __exit__(self, *_exception: object) -> None:
        """Stop the timer thread, and restore the previous signal handler."""
        self._stop_requested.set()
        self._thread.join()
        signal.signal(_SIGNAL, self._previous_handler)

    @contextmanager
    def watch(self) -> Iterator[None]:
        """Time the block. `on_wait` is never called outside one."""
        self._start_time = time.monotonic()
        self._due_time = self._start_time + self._delay_seconds
        try:
            yield
        finally:
            self._due_time = None

    def _run_timer(self) -> None:
        """Interrupt the main thread whenever a call is due, until the watchdog stops."""
        timeout_seconds = self._delay_seconds
        while not self._stop_requested.wait(timeout_seconds):
            if (due_time := self._due_time) is None:
                timeout_seconds = self._delay_seconds
            elif (timeout_seconds := due_time - time.monotonic()) <= 0:
                _interrupt_main_thread()
                timeout_seconds = self._interval_seconds

    def _on_signal(self, _signal_number: int, _frame: FrameType | None) -> None:
        """Call `on_wait` if a call is due. A signal can arrive after its block has ended."""
        if self._due_time is not None and (now := time.monotonic()) >= self._due_time:
            self._due_time = None
            self._on_wait(now - self._start_time)
            self._due_time = time.monotonic() + self._interval_seconds
