"""The main loop, which runs a window's frames on its display."""

import time
from contextlib import closing

import pygame

from game.ui.desktop.display import Display
from game.ui.desktop.frame_pacer import FramePacer
from game.ui.progress import ProgressIndicator
from game.ui.window import Window

# `pygame.event.wait` polls every millisecond, which costs more than an idle menu does.
_EVENT_POLL_SECONDS = 0.02


def run_main_loop(window: Window) -> None:
    """Run frames until no scene is left, store a size set by the user, and close the display."""
    display = window.display
    assert display, "expected a window with an open display"
    progress = ProgressIndicator(window, display)
    with window.activate_translator(), closing(display), progress.watchdog:
        try:
            _run_frames(window, display, progress)
        finally:
            window.close()  # also after a crash, to save the recording
        if size := display.get_user_resized_size():
            window.update_preferences(window=size)


def _run_frames(window: Window, display: Display, progress: ProgressIndicator) -> None:
    """Build and present the frames of `window` until no scene is left."""
    pacer = FramePacer()
    start_time = deadline = time.perf_counter()
    while window.scenes:
        previous_start_time, start_time = start_time, time.perf_counter()
        dt = start_time - previous_start_time
        display.apply_preferences(window.preferences.value)
        events = display.poll_events()
        if events and pacer.is_idle:  # a contract that resumes must not skip the time slept
            dt = min(dt, 1 / display.monitor.refresh_hertz)
        with progress.watch_frame():
            draw_list = window.build_frame(events, dt, display.get_frame_size())
        if not window.scenes:
            break
        interval_seconds = pacer.compute_interval(
            dt,
            display.monitor.refresh_hertz,
            has_input=bool(events),
            was_presented=display.present_frame(draw_list),
            has_vsync=display.has_vsync,
            is_real_time=any(scene.is_networked for scene in window.scenes)
            or (window.scenes[-1].shows_contract and not display.is_minimized),
            is_minimized=display.is_minimized,
        )
        # Counting from the previous deadline keeps oversleeping from lowering the frame rate.
        is_on_schedule = 0 <= start_time - deadline < interval_seconds / 4
        deadline = (deadline if is_on_schedule else start_time) + interval_seconds
        _sleep_until(deadline)


def _sleep_until(deadline: float) -> None:
    """Sleep until `deadline` of `time.perf_counter`. An event ends a long sleep early."""
    while (remaining_seconds := deadline - time.perf_counter()) > 0:
        time.sleep(min(remaining_seconds, _EVENT_POLL_SECONDS))
        if remaining_seconds > _EVENT_POLL_SECONDS and pygame.event.peek():
            return
