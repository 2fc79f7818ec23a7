"""The play scenes as clients of a session: seats, the pause policy and resent input."""

import shutil

import pygame
import pytest

from game.career import suspended
from game.career.active_contract import ActiveContract
from game.career.contract_setup import build_play_settings
from game.components.investigator import Keys
from game.engine.errors import ModFailure
from game.session.game_session import GameSession, PausePolicy
from game.session.seats import Controller
from game.systems.investigator.team import resolve_investigator
from game.ui.scenes.journal.evidence_scene import EvidenceScene
from game.ui.scenes.lab.lab_scene import LabScene
from game.ui.scenes.menus.title_scene import TitleScene
from game.ui.scenes.play.mod_failure_scene import ModFailureScene
from game.ui.scenes.play.pause_scene import PauseScene
from game.ui.scenes.play.play_scene import PlayScene
from game.ui.scenes.play.result_scene import ResultScene
from tests.career.helpers import WINNING_PAY
from tests.support import TEST_MAP_PATH
from tests.ui.helpers import (
    MAP_ARGUMENT,
    SMALL_SIZE,
    choose_buttons,
    start_career_contract,
    win_contract,
)


def start_in_second_seat(ui_driver):
    """Start a paid contract in which the first seat is remote and the second is local."""
    window = ui_driver.window
    window.career.update_profile(lambda profile: profile.copy_with(tasks={}))
    session = GameSession(window.rules, {1: Controller.REMOTE, 2: Controller.LOCAL})
    settings = build_play_settings(
        window.rules, [MAP_ARGUMENT, "weather=clear", "difficulty=amateur", "players=2"]
    )
    contract = ActiveContract.start(window.career, session, window.notices, settings, pays=True)
    window.push_scene(PlayScene(window, contract))
    ui_driver.attach_session().run_frame()
    return ui_driver


def suspend_and_continue(ui_driver):
    """Suspend the contract from the pause menu, and continue it."""
    ui_driver.tap_keys("ESCAPE")
    choose_buttons(ui_driver, "Suspend", "Continue", "Resume")
    ui_driver.attach_session()


def get_held_keys(ui_driver, name):
    """Return the held actions of the investigator `name`."""
    world = ui_driver.session.world
    return world.get(resolve_investigator(world, name), Keys).held


def test_the_second_seat_plays_dies_and_is_paid_as_dead(create_ui_driver):
    ui_driver = start_in_second_seat(create_ui_driver(SMALL_SIZE))
    ui_driver.hold_key("D", 0.3)
    lines = [step.line for step in ui_driver.session.recorder.commands]
    assert lines == ["key p2 right on", "key p2 right off"]
    assert ui_driver.scene.presenter.view.viewer == resolve_investigator(
        ui_driver.session.world, "p2"
    )
    ui_driver.tap_keys("J")
    ui_driver.top_scene.device_input.submit_press("pick", ui_driver["ghost.type"])
    ui_driver.tap_keys("J")
    ui_driver.session.run("kill p2")
    ui_driver.run_for(2.7)
    assert ui_driver.top_scene.title == "You died"  # p1 is alive, but belongs to the other player
    ui_driver.tap_keys("ESCAPE")
    win_contract(ui_driver)
    assert ("You", "Died") in ui_driver.top_scene.summary_rows
    # A death forfeits the survival bonus, which is half of the pay, and halves the rest.
    assert ui_driver.window.career.profile.money == ui_driver.top_scene.total_pay == WINNING_PAY / 4


def test_the_second_seat_is_continued_and_paid_in_full_when_the_first_dies(create_ui_driver):
    ui_driver = start_in_second_seat(create_ui_driver(SMALL_SIZE))
    suspend_and_continue(ui_driver)
    assert ui_driver.scene.device_input.investigator_name == "p2"
    ui_driver.session.run("kill p1")
    win_contract(ui_driver)
    assert ("You", "Survived") in ui_driver.top_scene.summary_rows
    assert ui_driver.window.career.profile.money == ui_driver.top_scene.total_pay == WINNING_PAY


MENUS = pytest.mark.parametrize(
    ("open_menu", "menu_type"),
    [
        (lambda ui_driver: ui_driver.tap_keys("J"), EvidenceScene),
        (lambda ui_driver: ui_driver.tap_keys("ESCAPE"), PauseScene),
        (
            lambda ui_driver: ui_driver.run_frame(pygame.Event(pygame.WINDOWFOCUSLOST), dt=0),
            PauseScene,
        ),
    ],
)


@MENUS
def test_a_menu_pauses_a_solo_contract(create_ui_driver, open_menu, menu_type):
    ui_driver = start_career_contract(create_ui_driver(SMALL_SIZE))
    expected_tick = ui_driver.session.contract.tick
    open_menu(ui_driver)
    ui_driver.run_for(0.5)
    assert (type(ui_driver.top_scene), ui_driver.session.contract.tick) == (
        menu_type,
        expected_tick,
    )


@MENUS
def test_a_non_pausing_contract_runs_and_ends_under_a_menu(
    create_ui_driver, home, open_menu, menu_type
):
    ui_driver = start_career_contract(create_ui_driver(SMALL_SIZE))
    ui_driver.scene.session.pause_policy = PausePolicy.NEVER
    expected_tick = ui_driver.session.contract.tick + 30
    open_menu(ui_driver)
    ui_driver.run_for(1, dt=0.125)
    assert (type(ui_driver.top_scene), ui_driver.session.contract.tick) == (
        menu_type,
        expected_tick,
    )
    ui_driver.session.run(f"verdict {ui_driver['ghost.type']}")
    ui_driver.run_frame()
    assert [type(scene) for scene in ui_driver.window.scenes] == [TitleScene, ResultScene]
    assert (ui_driver.window.career.profile.money, suspended.list_suspended_ids()) == (
        WINNING_PAY,
        [],
    )
    assert len(list((home / "recordings").iterdir())) == 1


def test_a_mod_failure_halts_even_a_non_pausing_contract(create_ui_driver):
    ui_driver = start_career_contract(create_ui_driver(SMALL_SIZE))
    ui_driver.scene.session.pause_policy = PausePolicy.NEVER
    halted_tick = ui_driver.session.contract.tick
    ui_driver.window.push_scene(ModFailureScene(ui_driver.window, ModFailure("bog", "it raised")))
    ui_driver.run_for(0.5)
    assert ui_driver.session.contract.tick == halted_tick
    choose_buttons(ui_driver, "Try to go on")
    ui_driver.run_frame()
    assert ui_driver.session.contract.tick == halted_tick + 1


@pytest.mark.parametrize("key_name", ["L", "BACKSPACE", "HOME"])
def test_the_device_state_is_resent_after_a_load_a_rewind_or_a_restart(create_ui_driver, key_name):
    ui_driver = create_ui_driver(SMALL_SIZE).start_contract(MAP_ARGUMENT, scene=LabScene)
    ui_driver.session.run("key p1 left on\nwait 11")
    ui_driver.tap_keys("K")
    ui_driver.run_frame(ui_driver.build_key_event(pygame.KEYDOWN, "W"))
    ui_driver.tap_keys(key_name)
    assert get_held_keys(ui_driver, "p1") == ["up"]


def test_held_keys_move_with_the_seat(create_ui_driver):
    ui_driver = create_ui_driver(SMALL_SIZE).start_contract(
        MAP_ARGUMENT, "players=2", scene=LabScene
    )
    ui_driver.run_frame(ui_driver.build_key_event(pygame.KEYDOWN, "W"))
    ui_driver.tap_keys("O")
    assert [get_held_keys(ui_driver, name) for name in ("p1", "p2")] == [[], ["up"]]


def test_play_again_after_continuing_uses_the_embedded_plan(create_ui_driver):
    ui_driver = start_career_contract(create_ui_driver(SMALL_SIZE))
    expected_plan = ui_driver.session.contract.site.plan
    suspend_and_continue(ui_driver)
    win_contract(ui_driver)
    choose_buttons(ui_driver, "Play again")
    assert ui_driver.top_scene.session.contract.site.plan == expected_plan


def test_the_lab_restarts_on_the_embedded_plan_when_the_map_file_is_gone(
    create_ui_driver, tmp_path
):
    map_directory = shutil.copytree(TEST_MAP_PATH.parents[2] / "maps", tmp_path / "maps")
    ui_driver = create_ui_driver(SMALL_SIZE).start_contract(
        f"map={map_directory / 'house.tmx'}", scene=LabScene
    )
    ui_driver.session.run("wait 1")
    shutil.rmtree(map_directory)
    ui_driver.tap_keys("HOME")
    assert ui_driver.session.contract.tick == 0
