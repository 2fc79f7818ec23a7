"""The lab's keyboard shortcuts, console and overlays."""

import pytest

from game.components.noise import Noise, SoundDefinition
from game.contract.recording import Recording
from game.debrief.replay import Replay
from game.debrief.track_playback import TrackPlayback
from game.testing import failures_of
from game.ui.scenes.debrief.replay_scene import ReplayScene
from game.ui.scenes.lab.lab_scene import LabScene
from game.ui.widgets.debug.entity_inspector import format_component


@pytest.fixture
def ui_driver(create_ui_driver):
    """Return a driver in the lab, with p1 and a frozen ghost in the kitchen."""
    ui_driver = create_ui_driver((320, 180)).start_contract("players=2", "setup=0", scene=LabScene)
    ui_driver.session.run("door front open\ntp p1 Kitchen\ntp ghost Kitchen\nghost freeze")
    return ui_driver


def test_pause_step_and_speed(ui_driver):
    start_time = ui_driver["time"]
    ui_driver.tap_keys("P")
    ui_driver.run_for(1)
    ui_driver.tap_keys("PERIOD")
    assert ui_driver["time"] == pytest.approx(start_time + 1 / 30)
    ui_driver.tap_keys("P", *["EQUALS"] * 9)
    ui_driver.run_for(0.5)
    assert ui_driver["time"] == pytest.approx(start_time + 16, abs=0.1)
    ui_driver.tap_keys(*["MINUS"] * 9)
    ui_driver.run_for(4)
    assert ui_driver["time"] == pytest.approx(start_time + 17, abs=0.1)


def test_quick_load_and_rewind_return_to_the_same_state(ui_driver):
    ui_driver.session.run_ticks(45)
    expected_hash = ui_driver["hash"]
    ui_driver.tap_keys("K")
    ui_driver.session.run_ticks(300)
    ui_driver.tap_keys("BACKSPACE")
    assert ui_driver["hash"] == expected_hash
    ui_driver.tap_keys("H", "L")
    assert ui_driver["hash"] == expected_hash


def test_each_shortcut_runs_its_command(ui_driver):
    ui_driver.tap_keys("I")
    assert ui_driver["interactions"] == 1
    ui_driver.tap_keys("M")
    assert ui_driver["ghost.manifesting"]
    ui_driver.tap_keys("H", "U", "9", "9", "0", "N")
    assert ui_driver["ghost.hunting"]
    assert ui_driver["p1.unkillable"]
    assert ui_driver["p1.sanity"] == 90
    assert ui_driver["ghost.type"] != "spirit"
    ui_driver.tap_keys("O", "9")
    assert ui_driver["p2.sanity"] == 90
    ui_driver.tap_keys("HOME")
    assert (ui_driver["time"], ui_driver["ghost.type"]) == (0, "spirit")


def test_one_key_writes_a_scenario_that_passes(ui_driver, home):
    ui_driver.hold_key("D", 1)
    ui_driver.tap_keys("I", "9", "F12")
    (scenario,) = (home / "scenarios").glob("*.scenario")
    assert "key p1 right on" in scenario.read_text()
    assert failures_of(scenario) == []


def test_the_console_completes_recalls_and_reports_invalid_input(ui_driver):
    ui_driver.tap_keys("RETURN")
    ui_driver.type_text("tp p1 Liv")
    ui_driver.tap_keys("TAB", "RETURN")
    assert ui_driver["p1.room"] == "Living Room"
    ui_driver.type_text('wiat "')
    ui_driver.tap_keys("RETURN", "UP", "BACKSPACE")
    ui_driver.type_text("1")
    ui_driver.tap_keys("RETURN")
    assert 'did you mean "wait"' in ui_driver.top_scene.output[-1][0]


def test_every_overlay_draws_something(ui_driver):
    ui_driver.tap_keys("P", "F2", "F6", "I")
    ui_driver.run_for(8)
    ui_driver.tap_keys("P")
    ui_driver.run_frame()
    ui_driver.tap_keys("P")
    for key in [f"F{number}" for number in range(2, 12)]:
        previous_pixels = bytes(ui_driver.screen.get_buffer())
        ui_driver.tap_keys(key)
        assert bytes(ui_driver.screen.get_buffer()) != previous_pixels, key
        ui_driver.tap_keys(key)


def test_the_inspector_shows_a_component_of_any_class(ui_driver):
    class Plain:
        def __init__(self):
            self.chill = 0.5

    assert format_component(ui_driver.session.world, Plain()) == "Plain: chill=0.5"
    assert format_component(ui_driver.session.world, frozenset()) == "frozenset: frozenset()"


@pytest.mark.parametrize(("tampered", "source"), [(False, Replay), (True, TrackPlayback)])
def test_a_replay_seeks_and_shows_the_tracks_when_it_would_differ(ui_driver, tampered, source):
    ui_driver.session.run("hold p1 right 1\nwait 30")
    recording, x = ui_driver.session.build_recording(), ui_driver["p1.x"]
    if tampered:
        recording = Recording(**{**dict(recording), "steps": recording.steps[:1]})
    ui_driver.window.push_scene(ReplayScene(ui_driver.window, recording))
    ui_driver.tap_keys("SPACE", "END", "F2", "F3")
    ui_driver.run_for(2)  # for the simulation to catch up
    assert type(ui_driver.top_scene.source) is source
    assert ui_driver.top_scene.source.tick == recording.last_tick
    ui_driver.tap_keys("LEFT")
    assert ui_driver.top_scene.source.tick == recording.last_tick - 300
    view = ui_driver.top_scene.presenter.view
    assert view.interpolator.get_pose(view.world, view.viewer)[0].x == pytest.approx(x, abs=0.01)


def test_a_rewind_clears_the_captions(ui_driver, get_screen_texts):
    noise = Noise("thunder", ui_driver.scene.presenter.view.get_eye_position())
    caption = ui_driver.window.rules.table(SoundDefinition)[noise.sound].caption
    ui_driver.scene.presenter.hud.captions.add_noise(ui_driver.session.world, noise.at, noise)
    assert caption in get_screen_texts(ui_driver)
    ui_driver.tap_keys("BACKSPACE")
    assert caption not in get_screen_texts(ui_driver)
