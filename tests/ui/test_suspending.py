"""Suspending and continuing a contract in the window."""

from unittest.mock import Mock

import pygame
import pytest

from game.career import suspended
from game.cli.replay import replay_recording
from game.contract.recording import Recording
from game.ui.scenes.lab.lab_scene import LabScene
from game.ui.scenes.menus.title_scene import TitleScene
from game.ui.scenes.play.pause_scene import PauseScene
from tests.career.helpers import WINNING_PAY, posix_only, simulate_full_disk, wait_until
from tests.ui.helpers import (
    MAP_ARGUMENT,
    SMALL_SIZE,
    choose_buttons,
    get_pixels,
    start_career_contract,
    win_contract,
)

PHOTO_SETUP_SCRIPT = "door front open\ntp p1 8 11\ntp ghost 10 11\nface p1 0\ngive p1 photo_camera"


def close_window(ui_driver):
    """Send the window a quit event."""
    ui_driver.run_frame(pygame.Event(pygame.QUIT), dt=0)


def suspend_from_menu(ui_driver):
    """Suspend the contract from the pause menu."""
    ui_driver.tap_keys("ESCAPE")
    choose_buttons(ui_driver, "Suspend")
    assert type(ui_driver.top_scene) is TitleScene


def continue_contract(ui_driver):
    """Continue the latest suspended contract from the title menu, and return `ui_driver`."""
    choose_buttons(ui_driver, "Continue")
    assert type(ui_driver.top_scene) is PauseScene
    choose_buttons(ui_driver, "Resume")
    ui_driver.attach_session()
    return ui_driver


@pytest.mark.parametrize("leave_contract", [suspend_from_menu, close_window])
def test_a_continued_contract_matches_an_uninterrupted_one(
    create_ui_driver, home, monkeypatch, capsys, leave_contract
):
    def play_contract(interrupt):
        ui_driver = start_career_contract(create_ui_driver(SMALL_SIZE), "seed=5", "ghost=spirit")
        ui_driver.session.run(f"{PHOTO_SETUP_SCRIPT}\nghost manifest standing\nwait 0.7")
        ui_driver.tap_keys("F")
        ui_driver = interrupt(ui_driver)
        ui_driver.session.run("hold p1 up 0.5\nghost hunt\nwait 1.1")
        ui_driver = interrupt(ui_driver)
        ui_driver.session.run("wait 2")
        state = (
            ui_driver["hash"],
            get_pixels(
                ui_driver.scene.presenter.photo_images.get_image(ui_driver.scene.presenter.view, 0)
            ).tolist(),
        )
        win_contract(ui_driver)
        return state

    def leave_and_continue(ui_driver):
        leave_contract(ui_driver)
        return continue_contract(create_ui_driver(SMALL_SIZE))

    interrupted_state = play_contract(leave_and_continue)
    (path,) = (home / "recordings").iterdir()
    assert suspended.list_suspended_ids() == []
    replay_recording(path, check=True)
    assert "the same" in capsys.readouterr().out
    monkeypatch.setenv("COLDSPOT_HOME", str(home / "other"))
    assert play_contract(lambda ui_driver: ui_driver) == interrupted_state
    (uninterrupted_path,) = (home / "other" / "recordings").iterdir()
    assert Recording.read(path) == Recording.read(uninterrupted_path)


@pytest.mark.parametrize(("arguments", "expected_pay"), [((), WINNING_PAY), (("ghost=jinn",), 0)])
def test_suspending_does_not_change_whether_it_pays(create_ui_driver, arguments, expected_pay):
    close_window(start_career_contract(create_ui_driver(SMALL_SIZE), *arguments))
    ui_driver = continue_contract(create_ui_driver(SMALL_SIZE))
    win_contract(ui_driver)
    assert ui_driver.window.career.profile.money == expected_pay


def test_a_key_held_as_the_window_closed_is_released(create_ui_driver):
    ui_driver = start_career_contract(create_ui_driver(SMALL_SIZE))
    ui_driver.run_frame(ui_driver.build_key_event(pygame.KEYDOWN, "W"))
    close_window(ui_driver)
    ui_driver = continue_contract(create_ui_driver(SMALL_SIZE))
    y = ui_driver["p1.y"]
    ui_driver.run_for(0.5)
    assert ui_driver["p1.y"] == y


def test_the_latest_is_continued_and_abandoning_removes_only_that(create_ui_driver):
    ui_driver, tickets = create_ui_driver(SMALL_SIZE), []
    for _ in range(2):
        tickets.append(start_career_contract(ui_driver).scene.active_contract.ticket)
        suspend_from_menu(ui_driver)
    assert continue_contract(ui_driver).scene.active_contract.ticket == tickets[1]
    ui_driver.tap_keys("ESCAPE")
    choose_buttons(ui_driver, "Abandon", "Yes")
    assert continue_contract(ui_driver).scene.active_contract.ticket == tickets[0]


def test_a_contract_in_play_is_not_continued_by_another_copy(create_ui_driver):
    first_driver = start_career_contract(create_ui_driver(SMALL_SIZE))
    first_driver.session.run("wait 21")
    wait_until(suspended.list_suspended_ids, step=lambda: first_driver.run_frame(dt=0))
    for _ in range(2):  # after an autosave, then after a Continue
        second_driver = create_ui_driver(SMALL_SIZE)
        choose_buttons(second_driver, "Continue")
        second_driver.run_frame()
        assert "another window" in second_driver.top_scene.text
        choose_buttons(second_driver, "OK")
        first_driver.session.run("wait 1")
        expected_hash = first_driver["hash"]
        close_window(first_driver)
        first_driver = continue_contract(second_driver)
        assert first_driver["hash"] == expected_hash


def test_a_crash_outside_the_simulation_suspends_the_current_tick(create_ui_driver, monkeypatch):
    ui_driver = start_career_contract(create_ui_driver(SMALL_SIZE))
    ui_driver.session.run("wait 3")
    expected_hash = ui_driver["hash"]
    monkeypatch.setattr(ui_driver.scene, "update", lambda dt: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        ui_driver.run_main_loop()
    assert continue_contract(create_ui_driver(SMALL_SIZE))["hash"] == expected_hash


def test_a_crash_inside_a_tick_suspends_the_last_keyframe(create_ui_driver, monkeypatch):
    ui_driver = start_career_contract(create_ui_driver(SMALL_SIZE))
    ui_driver.session.run_ticks(300 - ui_driver.session.contract.tick)
    expected_hash = ui_driver["hash"]
    ui_driver.session.run("wait 2")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr("esper.process", lambda dt: 1 / 0)
        ui_driver.run_main_loop()
    ui_driver = continue_contract(create_ui_driver(SMALL_SIZE))
    assert ui_driver["hash"] == expected_hash
    win_contract(ui_driver)
    assert ui_driver.window.career.profile.money == WINNING_PAY


@pytest.mark.parametrize("leave_contract", [suspend_from_menu, close_window, win_contract])
def test_the_recording_is_built_once_on_leaving(create_ui_driver, monkeypatch, leave_contract):
    ui_driver = start_career_contract(create_ui_driver(SMALL_SIZE))
    recorder = ui_driver.session.recorder
    monkeypatch.setattr(recorder, "build_recording", Mock(wraps=recorder.build_recording))
    leave_contract(ui_driver)
    assert recorder.build_recording.call_count == 1


def test_quick_loads_in_the_lab_evict_only_lab_recordings(create_ui_driver, home):
    ui_driver = create_ui_driver(SMALL_SIZE)
    ui_driver.window.update_preferences(recordings=2)
    win_contract(start_career_contract(ui_driver))
    (contract_recording,) = (home / "recordings").iterdir()
    ui_driver.start_contract(MAP_ARGUMENT, scene=LabScene).tap_keys("K")
    for _ in range(4):
        ui_driver.run_frame()
        ui_driver.run_frame()
        ui_driver.tap_keys("L")
    assert contract_recording.exists()
    assert len(list((home / "recordings").glob("*_lab.json"))) == 2


def test_a_contract_that_the_career_does_not_list_says_that_it_will_not_pay(create_ui_driver):
    close_window(start_career_contract(create_ui_driver(SMALL_SIZE)))
    ui_driver = create_ui_driver(SMALL_SIZE)
    ui_driver.window.career.update_profile(lambda profile: profile.copy_with(unpaid=()))
    choose_buttons(ui_driver, "Continue")
    ui_driver.run_frame()
    assert "will pay nothing" in ui_driver.top_scene.text
    choose_buttons(ui_driver, "OK", "Resume")
    win_contract(ui_driver)
    assert (ui_driver.top_scene.total_pay, ui_driver.window.career.profile.money) == (0, 0)


@posix_only
def test_on_a_full_disk_the_window_stays_open_once(create_ui_driver, capsys):
    ui_driver = start_career_contract(create_ui_driver(SMALL_SIZE))
    with simulate_full_disk():
        close_window(ui_driver)
        ui_driver.run_frame()
        dialog_text = ui_driver.top_scene.text
        close_window(ui_driver)
    assert "Could not save" in dialog_text
    assert "Quit once more" in dialog_text
    assert ui_driver.window.scenes == []
