"""The title screen before the rules have loaded, and the progress screen of a slow frame."""

import threading
from types import SimpleNamespace

import pygame
import pytest

from game.career.preferences import open_preferences
from game.engine.errors import BadInput
from game.loading import ModSelection, get_mods_directory
from game.session.recorder import Recorder
from game.ui.desktop.watchdog import Watchdog
from game.ui.launch import create_window
from game.ui.progress import ProgressIndicator
from game.ui.scenes.menus.title_scene import TitleScene
from game.ui.scenes.settings.settings_scene import SettingsScene
from game.ui.widgets.dialog import Dialog
from tests.career.helpers import wait_until
from tests.ui.helpers import MAP_ARGUMENT, SMALL_SIZE, start_career_contract
from tests.ui.lobby_support import LobbyDriver


@pytest.fixture
def start_loading(create_ui_driver):
    """Return a function that returns a driver whose rules load once `finish` is set."""
    finish = threading.Event()

    def create_driver(*mods):
        driver = create_ui_driver(SMALL_SIZE)
        driver.window, driver.finish = create_window(ModSelection(mods), None, finish.wait), finish
        driver.window.push_scene(TitleScene(driver.window))
        driver.run_frame()
        return driver

    yield create_driver
    finish.set()


def write_mod(files):
    """Install a mod called `bog` that has `files`, which maps relative paths to text."""
    for name, text in ({"mod.toml": 'name = "bog"\nversion = "1"\n'} | files).items():
        (path := get_mods_directory() / "bog" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


def set_preferences(**changes):
    """Store `changes` in the settings file."""
    open_preferences([]).update(lambda preferences: preferences.copy_with(**changes))


def test_the_menu_answers_keys_in_the_players_language_before_the_rules(start_loading):
    set_preferences(language="fr", text_size=130)
    driver = start_loading()
    driver.tap_keys("DOWN", "DOWN")
    assert (driver.window.has_rules, driver.top_scene.focused_index) == (False, 2)
    assert driver.top_scene.buttons[0].label == "Jouer"
    assert driver.window.ui_scale == pytest.approx(1.3 * SMALL_SIZE[0] / 1280)
    driver.finish.set()
    wait_until(lambda: driver.window.has_rules, step=driver.run_frame)
    assert driver.top_scene.focused_index == 2


def test_a_language_that_only_a_mod_has_applies_to_the_first_frame(start_loading):
    write_mod({"locale/de/LC_MESSAGES/coldspot.po": 'msgid "Play"\nmsgstr "Spielen"\n'})
    set_preferences(language="de", mods=("bog",))
    assert start_loading().top_scene.buttons[0].label == "Spielen"


def test_an_early_choice_opens_its_scene_after_a_wait_with_progress(start_loading):
    driver = start_loading()
    driver.tap_keys("UP", "UP")
    with Watchdog(lambda _seconds: driver.finish.set(), 0.01, 0.01) as watchdog, watchdog.watch():
        driver.tap_keys("RETURN")
    assert isinstance(driver.top_scene, SettingsScene)


def test_a_failing_mod_gives_a_notice_if_enabled_and_an_error_if_requested(start_loading):
    write_mod({"__init__.py": "def setup(mod):\n    raise ValueError('sunk')\n"})
    set_preferences(mods=("bog",))
    driver = start_loading()
    driver.finish.set()
    wait_until(lambda: isinstance(driver.top_scene, Dialog), step=driver.run_frame)
    assert "Left out: bog" in driver.top_scene.text
    with pytest.raises(BadInput, match="sunk"):
        wait_until(lambda: False, step=start_loading("bog").run_frame)


def test_the_watchdog_calls_repeatedly_on_the_main_thread_and_only_within_a_block():
    calls = []
    with Watchdog(
        lambda _seconds: calls.append(threading.current_thread()), 0.01, 0.01
    ) as watchdog:
        with watchdog.watch():
            wait_until(lambda: len(calls) >= 3)
        call_count = len(calls)
        threading.Event().wait(0.05)
    assert calls == [threading.main_thread()] * call_count


def create_indicator(window):
    """Return a `ProgressIndicator` of `window`, and the list of the frames that it presents."""
    frames = []
    display = SimpleNamespace(present_frame=frames.append, get_frame_size=lambda: SMALL_SIZE)
    return ProgressIndicator(window, display), frames


def test_a_slow_frame_of_a_contract_shows_progress_only_if_labelled_or_very_slow(create_ui_driver):
    window = create_ui_driver(SMALL_SIZE).start_contract(MAP_ARGUMENT).window
    indicator, frames = create_indicator(window)
    pygame.event.clear()
    pygame.event.post(pygame.Event(pygame.USEREVENT))
    for label, elapsed_seconds, expected_count in (("", 0.3, 0), ("Saving", 0.3, 1), ("", 1.1, 2)):
        with indicator.watch_frame():
            window.progress_label = label
            indicator.handle_wait(elapsed_seconds)
        assert len(frames) == expected_count
    assert pygame.event.peek(pygame.USEREVENT)  # input waits for the next frame


def test_a_slow_frame_keeps_a_group_alive_for_a_limited_time(create_ui_driver, monkeypatch):
    driver = LobbyDriver(create_ui_driver(SMALL_SIZE))
    try:
        driver.host_group()
        keepalives = []
        group = driver.ui_driver.top_scene.group
        monkeypatch.setattr(group, "send_keepalives", lambda: keepalives.append(True))
        indicator, frames = create_indicator(driver.window)
        for elapsed_seconds in (0.3, 5, 3600):
            indicator.handle_wait(elapsed_seconds)
        assert (len(keepalives), len(frames)) == (2, 3)
    finally:
        driver.close()


def test_suspending_builds_the_recording_once(create_ui_driver, monkeypatch):
    driver, builds = create_ui_driver(SMALL_SIZE), []
    start_career_contract(driver)
    driver.run_for(0.5)

    def count_build(recorder, contract, build_recording=Recorder.build_recording):
        builds.append(contract.tick)
        return build_recording(recorder, contract)

    monkeypatch.setattr(Recorder, "build_recording", count_build)
    driver.tap_keys("ESCAPE", "DOWN", "RETURN")
    assert isinstance(driver.top_scene, TitleScene)
    assert len(builds) == 1
