"""Starting, pausing and ending a contract in the window."""

import random

import pygame
import pytest

from game.contract.recording import Recording
from game.debrief.replay import Replay
from game.testing import Lab
from game.ui.scenes.career.contract_setup_scene import ContractSetupScene
from game.ui.scenes.journal.evidence_scene import EvidenceScene
from game.ui.scenes.lab.lab_scene import LabScene
from game.ui.scenes.play.pause_scene import PauseScene
from game.ui.scenes.play.play_scene import PlayScene
from game.ui.scenes.play.result_scene import ResultScene
from game.ui.widgets.dialog import Dialog
from tests.ui.helpers import SMALL_SIZE


def test_enter_twice_on_the_title_starts_a_quick_contract(create_ui_driver):
    ui_driver = create_ui_driver()
    ui_driver.tap_keys("RETURN")
    assert type(ui_driver.top_scene) is ContractSetupScene
    ui_driver.tap_keys("RETURN")
    assert type(ui_driver.top_scene) is PlayScene
    assert ui_driver.top_scene.session.contract.settings.difficulty == "quick"


@pytest.mark.parametrize("frames_per_second", [8, 32, 64])
def test_the_simulation_matches_a_headless_run_at_any_frame_rate(
    create_ui_driver, frames_per_second
):
    ui_driver = create_ui_driver(SMALL_SIZE).start_contract("seed=4")
    ui_driver.session.run("door front open")
    ui_driver.hold_key("W", 2, dt=1 / frames_per_second)
    with Lab(ghost="spirit", seed=4) as headless_lab:
        headless_lab.run("wait 0.033\ndoor front open\nhold p1 up 2")
        assert ui_driver["hash"] == headless_lab["hash"]


def test_a_stalled_frame_does_not_run_the_lost_time(create_ui_driver):
    ui_driver = create_ui_driver().start_contract()
    ui_driver.run_frame(dt=30)
    assert ui_driver["time"] < 0.5


def test_losing_focus_pauses_and_releases_the_keys(create_ui_driver):
    ui_driver = create_ui_driver().start_contract()
    ui_driver.run_frame(ui_driver.build_key_event(pygame.KEYDOWN, "W"))
    ui_driver.run_frame(pygame.Event(pygame.WINDOWFOCUSLOST))
    assert type(ui_driver.top_scene) is PauseScene
    time, y = ui_driver["time"], ui_driver["p1.y"]
    ui_driver.run_for(1)
    assert ui_driver["time"] == time
    ui_driver.tap_keys("ESCAPE")
    ui_driver.run_for(1)
    assert ui_driver["time"] > time
    assert ui_driver["p1.y"] == y


def test_abandoning_asks_first(create_ui_driver):
    ui_driver = create_ui_driver().start_contract()
    ui_driver.tap_keys("ESCAPE", "DOWN", "DOWN", "RETURN")
    assert type(ui_driver.top_scene) is Dialog
    ui_driver.tap_keys("RETURN")  # the safe answer has the focus
    assert ui_driver.scene in ui_driver.window.scenes
    ui_driver.tap_keys("RETURN", "UP", "RETURN")
    assert ui_driver.scene not in ui_driver.window.scenes


def test_a_ghost_picked_in_the_journal_is_the_verdict_on_driving_away(create_ui_driver):
    ui_driver = create_ui_driver().start_contract()
    ui_driver.tap_keys("J")
    assert type(ui_driver.top_scene) is EvidenceScene
    ui_driver.top_scene.focused_index = len(
        ui_driver.top_scene.evidence_ids
    ) + ui_driver.top_scene.ghost_type_ids.index("spirit")
    ui_driver.tap_keys("RETURN", "J")
    ui_driver.hold_key("S", 1.5)
    ui_driver.tap_keys("E")
    assert type(ui_driver.top_scene) is Dialog
    ui_driver.tap_keys("RETURN")
    ui_driver.run_frame()
    assert type(ui_driver.top_scene) is ResultScene
    assert ui_driver.top_scene.is_correct
    ui_driver.tap_keys("RETURN")
    assert type(ui_driver.top_scene) is PlayScene


def test_death_leads_to_the_result_and_writes_a_reproducible_recording(create_ui_driver, home):
    ui_driver = create_ui_driver(SMALL_SIZE).start_contract("grace=0")
    ui_driver.session.run("door front open\ntp p1 Kitchen\ntp ghost Kitchen\nghost hunt")
    ui_driver.run_for(4)
    assert type(ui_driver.top_scene) is Dialog
    ui_driver.tap_keys("DOWN", "RETURN")
    ui_driver.run_frame()
    assert type(ui_driver.top_scene) is ResultScene
    (path,) = (home / "recordings").iterdir()
    recording = Recording.read(path)
    assert "death" in [entry["event"] for entry in recording.events]
    replay = Replay(ui_driver.window.rules, recording)
    replay.seek(recording.last_tick)
    assert replay.divergence is None


def test_a_crash_writes_the_recording_and_prints_its_path(
    create_ui_driver, home, capsys, monkeypatch
):
    ui_driver = create_ui_driver().start_contract()
    ui_driver.run_for(1)
    monkeypatch.setattr(ui_driver.scene, "update", lambda dt: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        ui_driver.run_main_loop()
    (path,) = (home / "recordings").iterdir()
    assert str(path) in capsys.readouterr().err
    assert Recording.read(path).last_tick >= 30


def test_prompts_name_the_keys_as_the_keyboard_does(create_ui_driver):
    key_bindings = create_ui_driver().window.key_bindings
    key_bindings.layout.record_key(pygame.KSCAN_W, pygame.K_z)
    assert key_bindings.get_label("up") == "Z"
    key_bindings.layout.refresh_labels()
    assert key_bindings.get_label("up") == "W"


@pytest.mark.parametrize("size", [(1, 1), (333, 777), (1366, 768), (2560, 500)])
def test_any_window_size_is_filled(create_ui_driver, size):
    ui_driver = create_ui_driver(size).start_contract()
    ui_driver.screen.fill((255, 0, 255))
    ui_driver.run_frame()
    corners = [(x, y) for x in (0, size[0] - 1) for y in (0, size[1] - 1)]
    assert all(ui_driver.screen.get_at(corner)[:3] != (255, 0, 255) for corner in corners)


@pytest.mark.parametrize("scene", [PlayScene, LabScene])
def test_random_keys_crash_no_scene(create_ui_driver, scene):
    rng, ui_driver = random.Random(7), create_ui_driver((320, 180))
    key_names = [*"WASDEEFFTGQRCZXJ123", "SPACE", "LSHIFT", "RETURN", "UP", "DOWN", "TAB", "ESCAPE"]
    key_names += [
        *"PKLUOIYMHNVB90",
        "PERIOD",
        "BACKSPACE",
        "PAGEUP",
        *(f"F{n}" for n in range(1, 13)),
    ]
    visited_scene_types = set()
    for _ in range(500):
        if not any(isinstance(open_scene, PlayScene) for open_scene in ui_driver.window.scenes):
            ui_driver.start_contract("players=2", f"seed={rng.randrange(99)}", scene=scene)
            ui_driver.session.run(
                "door front open\ntp p1 Kitchen\ntp ghost Kitchen\ngive p1 uv_light"
            )
        event_type = rng.choice([pygame.KEYDOWN, pygame.KEYDOWN, pygame.KEYUP])
        event = ui_driver.build_key_event(event_type, rng.choice(key_names))
        ui_driver.run_frame(
            event, *[pygame.Event(pygame.KEYUP, event.dict)] * (rng.random() < 0.8), dt=0.1
        )
        visited_scene_types.update(type(open_scene) for open_scene in ui_driver.window.scenes)
    assert {scene, PauseScene, EvidenceScene} <= visited_scene_types
