"""The main loop's frame rate, on a simulated clock: at the refresh rate, idle and minimized."""

from types import SimpleNamespace

import pygame
import pytest

from game.ui import main_loop
from game.ui.desktop.display import Display
from game.ui.desktop.outputs import SoftwareOutput
from game.ui.render.chunk_cache import ChunkCache
from game.ui.scenes.lobby.lobby_scene import LobbyScene
from game.ui.scenes.settings.settings_scene import SettingsScene

MEASURED_SECONDS = 2


@pytest.fixture
def ui_driver(create_ui_driver):
    """Return a driver on the title screen, whose display will be small."""
    ui_driver = create_ui_driver((320, 180))
    ui_driver.window.update_preferences(window=(320, 180))
    return ui_driver


@pytest.fixture
def measure_rates(ui_driver, monkeypatch):
    """Return a function that runs the loop, and returns frames built and composited per second.

    It measures after one second. Only sleeping advances the clock.
    """

    def run_loop(refresh_hertz=60, first_event_type=None):
        clock = SimpleNamespace(seconds=0.0, perf_counter=lambda: clock.seconds)
        clock.sleep = lambda seconds: setattr(clock, "seconds", clock.seconds + max(seconds, 1e-9))
        monkeypatch.setattr(main_loop, "time", clock)
        monkeypatch.setattr(SoftwareOutput, "present_frame", lambda _output, _draw_list: None)
        window, results, present = ui_driver.open_display().window, [], Display.present_frame
        display = window.display
        display.monitor = display.monitor._replace(refresh_hertz=refresh_hertz)
        if first_event_type:
            pygame.event.post(pygame.Event(first_event_type, window=display.output.window))

        def record_present(draw_list):
            was_presented = present(display, draw_list)
            if clock.seconds >= 1 + MEASURED_SECONDS:
                pygame.event.post(pygame.Event(pygame.QUIT))
            elif clock.seconds >= 1:
                results.append(was_presented)
            return was_presented

        monkeypatch.setattr(display, "present_frame", record_present)
        main_loop.run_main_loop(window)
        return len(results) / MEASURED_SECONDS, sum(results) / MEASURED_SECONDS

    return run_loop


@pytest.mark.parametrize("refresh_hertz", [50, 75])
def test_play_runs_at_the_monitors_refresh_rate(ui_driver, measure_rates, refresh_hertz):
    ui_driver.start_contract("weather=heavy_rain")
    assert measure_rates(refresh_hertz) == pytest.approx((refresh_hertz, refresh_hertz), abs=1)


def test_a_still_menu_composites_nothing(ui_driver, measure_rates):
    ui_driver.window.push_scene(SettingsScene(ui_driver.window))
    assert measure_rates() == (pytest.approx(5, abs=0.5), 0)


@pytest.mark.parametrize("key_name", ["ESCAPE", "J"])
def test_a_paused_contract_composites_nothing(ui_driver, measure_rates, monkeypatch, key_name):
    monkeypatch.setattr(ChunkCache, "prefetch_chunks", lambda *_arguments: None)  # runs on a timer
    ui_driver.start_contract("weather=fog").run_for(3)
    ui_driver.tap_keys(key_name)
    assert measure_rates() == (pytest.approx(5, abs=0.5), 0)


def test_the_title_animates_slowly(measure_rates):
    assert 3 <= measure_rates()[1] <= 5.5


def test_a_minimized_contract_composites_nothing(ui_driver, measure_rates):
    ui_driver.start_contract("weather=heavy_rain")
    assert measure_rates(60, pygame.WINDOWMINIMIZED) == (pytest.approx(5, abs=0.5), 0)


@pytest.mark.parametrize("event_type", [None, pygame.WINDOWMINIMIZED])
def test_a_covered_lobby_is_updated_30_times_a_second(ui_driver, measure_rates, event_type):
    ui_driver.top_scene.is_networked = LobbyScene.is_networked
    ui_driver.window.push_scene(SettingsScene(ui_driver.window))
    built_hertz, composited_hertz = measure_rates(24, event_type)
    assert (built_hertz >= 30, composited_hertz) == (True, 0)
