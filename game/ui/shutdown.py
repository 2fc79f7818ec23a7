"""Suspends the contract in play when a signal or the loss of the display ends the process."""

import ctypes
import os
import signal
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from types import FrameType

import pygame

from game.engine.signals import handle_quit_signals
from game.engine.text import _
from game.ui.main_loop import run_main_loop
from game.ui.window import Window
lazy from game.ui.scenes.play.play_scene import PlayScene

_UNRESPONSIVE_SECONDS = 3.0
_DISPLAY_LOST_STATUS = 1
_XlibHandler = ctypes.CFUNCTYPE(ctypes.c_int)  # the handler ignores Xlib's arguments


def run_window(window: Window) -> None:
    """Run `window`, whose display is open, until it closes."""
    with _quit_on_signals(), _save_on_display_loss(window):
        run_main_loop(window)


@contextmanager
def _quit_on_signals() -> Iterator[None]:
    """Turn each signal into a request to quit, which the window handles between two ticks."""
    received_times: dict[int, float] = {}

    def on_signal(signal_number: int, _frame: FrameType | None) -> None:
        """Post a quit request, or raise `KeyboardInterrupt` if an earlier one has timed out."""
        now = time.monotonic()
        if now - received_times.setdefault(signal_number, now) > _UNRESPONSIVE_SECONDS:
            received_times[signal_number] = now
            raise KeyboardInterrupt  # the frame does not end, as in a mod's infinite loop
        for _request in range(2):  # if the contract cannot be saved, the first one is refused
            pygame.event.post(pygame.Event(pygame.QUIT))

    with handle_quit_signals(on_signal):
        yield
    if signal.SIGINT in received_times:
        raise KeyboardInterrupt  # for the exit status


@contextmanager
def _save_on_display_loss(window: Window) -> Iterator[None]:
    """Replace Xlib's error handlers, which call `exit` without running any Python code."""
    with ExitStack() as cleanup:
        if pygame.display.get_driver() == "x11":
            xlib = ctypes.CDLL("libX11.so.6")
            handler = _XlibHandler(lambda: _save_and_exit(window))
            for set_handler in (xlib.XSetIOErrorHandler, xlib.XSetErrorHandler):
                set_handler.argtypes, set_handler.restype = [ctypes.c_void_p], ctypes.c_void_p
                cleanup.callback(set_handler, set_handler(handler))
        yield


def _save_and_exit(window: Window) -> None:
    """Suspend the contract, print the pending notices, and terminate the process.

    It runs inside a failed Xlib call, so it must neither use the display nor return.
    """
    try:
        if window.has_rules:
            for scene in window.scenes:
                if isinstance(scene, PlayScene):
                    scene.close()
            window.career.store.refresh()  # retries unwritten changes, as a normal exit does
        with suppress(OSError):
            for message in (*window.notices, _("the display was lost")):
                print(f"coldspot: {message}", file=sys.stderr, flush=True)
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(_DISPLAY_LOST_STATUS)
