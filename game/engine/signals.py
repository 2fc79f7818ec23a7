"""Handling of the signals that ask a process to quit."""

import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from types import FrameType

_QUIT_SIGNAL_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")


@contextmanager
def handle_quit_signals(handler: Callable[[int, FrameType | None], None]) -> Iterator[None]:
    """Install `handler` for each quit signal of this platform that is not ignored, as by nohup."""
    with ExitStack() as cleanup:
        for name in _QUIT_SIGNAL_NAMES:
            quit_signal = getattr(signal, name, None)
            if quit_signal and signal.getsignal(quit_signal) != signal.SIG_IGN:
                cleanup.callback(signal.signal, quit_signal, signal.signal(quit_signal, handler))
        yield
