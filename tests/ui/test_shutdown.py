"""Signals and the loss of the display, in a real process of the game."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

from game.career import suspended
from game.career.preferences import open_preferences
from game.contract.recording import Recording
from game.ui.shutdown import run_window
from tests.career.helpers import posix_only, reopen_career, simulate_full_disk
from tests.ui.helpers import MAP_ARGUMENT, SMALL_SIZE, start_career_contract

pytestmark = posix_only

PROGRAM = """
import signal

from game.cli import main
from game.session.game_session import GameSession

def run_frame_ticks(self, tick_count, run_frame_ticks=GameSession.run_frame_ticks):
    if not self.contract.tick:
        run_frame_ticks(self, 30)
        print("playing", flush=True)
    run_frame_ticks(self, tick_count)

GameSession.run_frame_ticks = run_frame_ticks
signal.signal(signal.SIGHUP, signal.SIG_DFL)  # The parent may ignore it, as under nohup.
main()
"""


def run_game(interrupt, **environment):
    """Start a paid contract, call `interrupt(process)` in play, and return the exit status."""
    open_preferences([]).update(
        lambda preferences: preferences.copy_with(calm_offered=True, window=(320, 180))
    )
    with subprocess.Popen(
        [sys.executable, "-c", PROGRAM, "play", MAP_ARGUMENT],
        cwd=Path(__file__).parents[2],
        env=os.environ | environment | {"PYGAME_HIDE_SUPPORT_PROMPT": "1"},
        stdout=subprocess.PIPE,
    ) as process:
        try:
            assert process.stdout.readline() == b"playing\n"
            interrupt(process)
            return process.wait(timeout=60)
        finally:
            process.kill()


def assert_suspended(home):
    """Assert that `home` has one unpaid suspended contract, with its recording."""
    (ticket_id,) = suspended.list_suspended_ids()
    contract = suspended.load_suspended(ticket_id, [])
    assert contract.recording.last_tick >= 30
    assert reopen_career()[0].is_unpaid(contract.ticket)
    assert Recording.read(home / "recordings" / contract.recorded_as) == contract.recording


def test_sighup_suspends_a_real_process(home):
    assert run_game(lambda process: process.send_signal(signal.SIGHUP)) == 0
    assert_suspended(home)


@pytest.mark.skipif(not shutil.which("Xvfb"), reason="needs Xvfb")
def test_a_lost_display_suspends_a_real_process(home):
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "640x480x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            display = f":{int(server.stdout.readline())}"
            status = run_game(
                lambda _game: server.terminate(), DISPLAY=display, SDL_VIDEODRIVER="x11"
            )
        finally:
            server.terminate()
    assert status == 1
    assert_suspended(home)


@pytest.fixture
def raise_signal_in_tick(create_ui_driver):
    """Return a function that runs a window whose first tick is interrupted by a signal."""
    ui_driver = start_career_contract(create_ui_driver(SMALL_SIZE))
    ui_driver.session.run("wait 1")
    previous_handler = signal.signal(signal.SIGINT, signal.default_int_handler)

    def raise_signal_in_tick(signal_number):
        ui_driver.session.game.profile_callback = lambda _system, _seconds: signal.raise_signal(
            signal_number
        )
        run_window(ui_driver.open_display().window)
        return ui_driver.window

    yield raise_signal_in_tick
    signal.signal(signal.SIGINT, previous_handler)
    pygame.event.clear()


def test_sigint_suspends_at_the_end_of_the_tick(home, raise_signal_in_tick):
    with pytest.raises(KeyboardInterrupt):
        raise_signal_in_tick(signal.SIGINT)
    assert_suspended(home)


def test_sigterm_suspends_at_the_end_of_the_tick(home, raise_signal_in_tick):
    raise_signal_in_tick(signal.SIGTERM)
    assert_suspended(home)


def test_a_signal_ends_the_game_on_a_full_disk(raise_signal_in_tick, capsys):
    with simulate_full_disk():
        assert raise_signal_in_tick(signal.SIGTERM).scenes == []
