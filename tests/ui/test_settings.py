"""Each preference is saved, and applies immediately."""

import json

import numpy as np
import pygame
import pytest

from game.career.preferences import Preferences
from game.components.investigator import Keys
from game.components.noise import Noise
from game.loading import ModSelection
from game.ui.input import key_bindings
from game.ui.input.lab_keys import LAB_KEYS
from game.ui.render.ui_painter import UiPainter
from game.ui.scenes.lab.lab_scene import LabScene
from game.ui.scenes.menus.title_scene import TitleScene
from game.ui.scenes.play.pause_scene import PauseScene
from game.ui.scenes.settings.key_bindings_scene import find_conflicts
from tests.modding.mod_files import write_mod
from tests.ui.helpers import (
    MAP_ARGUMENT,
    SMALL_SIZE,
    choose_buttons,
    count_changed_pixels,
    focus_button,
    get_pixels,
    get_row_value,
    start_career_contract,
    win_contract,
)

PRAY_MOD_SOURCE = """
    def pray(world, who): world.get(who, Sanity).value += 5
    def setup(mod): mod.hook(ACTIONS, "pray", Verb(pray, key="{key}", help="Pray"))
"""


def rebind_key(ui_driver, action, key, *answers):
    """Bind `action` to `key` from the pause menu, choose `answers`, and resume play."""
    ui_driver.tap_keys("ESCAPE")
    choose_buttons(ui_driver, "Settings", "Keys", action)
    ui_driver.tap_keys(key)
    choose_buttons(ui_driver, *answers)
    ui_driver.tap_keys("ESCAPE", "ESCAPE", "ESCAPE")


def test_every_row_changes_a_preference_that_the_next_run_has(create_ui_driver):
    ui_driver = create_ui_driver(SMALL_SIZE)
    choose_buttons(ui_driver, "Settings")
    labels = [row.label for row in ui_driver.top_scene.get_rows() if row.on_adjust]
    for label in labels:
        focus_button(ui_driver, label)
        before = ui_driver.window.preferences.value
        ui_driver.tap_keys("RIGHT" if label in ("Text size", "Language") else "LEFT")
        assert ui_driver.window.preferences.value != before, label
    restarted_driver = create_ui_driver(SMALL_SIZE)
    choose_buttons(restarted_driver, "Settings")
    assert [get_row_value(restarted_driver, label) for label in labels] == [
        get_row_value(ui_driver, label) for label in labels
    ]


def test_a_new_key_works_is_shown_and_frees_the_old_one(create_ui_driver):
    ui_driver = create_ui_driver(SMALL_SIZE).start_contract(MAP_ARGUMENT)
    rebind_key(ui_driver, "Walk down", "SEMICOLON")
    start_y = ui_driver["p1.y"]
    ui_driver.hold_key("S", 0.2)
    assert ui_driver["p1.y"] == start_y
    ui_driver.hold_key("SEMICOLON", 0.2)
    assert ui_driver["p1.y"] > start_y
    assert ui_driver.window.key_bindings.build_help_rows()[0][0] == ["W", "A", ";", "D"]
    ui_driver.tap_keys("ESCAPE")
    choose_buttons(ui_driver, "Settings", "Keys", "Reset every key", "Reset")
    assert ui_driver.window.key_bindings.get_label("down") == "S"


@pytest.mark.parametrize(("answer", "labels"), [("Swap", ["G", "F"]), ("Cancel", ["F", "G"])])
def test_binding_a_key_that_is_in_use_asks_first(create_ui_driver, answer, labels):
    ui_driver = create_ui_driver(SMALL_SIZE).start_contract(MAP_ARGUMENT)
    rebind_key(ui_driver, "Use the tool", "G", answer)
    assert ui_driver.window.key_bindings.get_labels("use", "drop") == labels


def test_the_lab_intercepts_exactly_the_lab_keys(create_ui_driver):
    ui_driver = create_ui_driver(SMALL_SIZE).start_contract(MAP_ARGUMENT, scene=LabScene)
    window, intercepted = ui_driver.window, set()
    empty_bindings = dict.fromkeys(window.key_bindings.scancodes_by_action, ())
    for scancode in sorted({*range(pygame.KSCAN_A, pygame.KSCAN_UP + 1)} - {pygame.KSCAN_ESCAPE}):
        window.update_preferences(keys=empty_bindings | {"up": (scancode,)})
        ui_driver.run_frame(pygame.Event(pygame.KEYDOWN, scancode=scancode, key=0, mod=0), dt=0)
        if not ui_driver.session.world.get(ui_driver.scene.presenter.view.viewer, Keys).held:
            intercepted.add(scancode)
        ui_driver.run_frame(pygame.Event(pygame.KEYUP, scancode=scancode, key=0, mod=0), dt=0)
        while ui_driver.top_scene is not ui_driver.scene:
            window.pop_scene()
    assert intercepted == LAB_KEYS


def test_only_a_key_of_the_lab_is_a_conflict_there(create_ui_driver):
    ui_driver = create_ui_driver(SMALL_SIZE).start_contract(MAP_ARGUMENT, scene=LabScene)
    assert not any(
        find_conflicts(ui_driver.window.key_bindings, action)
        for action in ui_driver.window.key_bindings.scancodes_by_action
    )
    rebind_key(ui_driver, "Crouch", "K")
    assert find_conflicts(ui_driver.window.key_bindings, "crouch") == [
        "In the lab, K does something else."
    ]


def test_a_mods_conflicting_key_is_reported_and_can_be_rebound(create_ui_driver, tmp_path):
    mod_directory = write_mod(tmp_path, "faith", PRAY_MOD_SOURCE.format(key="f"))
    ui_driver = create_ui_driver(
        SMALL_SIZE, mod_selection=ModSelection([str(mod_directory)])
    ).start_contract(MAP_ARGUMENT, "sanity=60")
    assert find_conflicts(
        ui_driver.window.key_bindings, list(ui_driver.window.key_bindings.scancodes_by_action)[-1]
    ) == ["F is taken by: Use the tool in hand."]
    rebind_key(ui_driver, "Pray", "8")
    ui_driver.tap_keys("8")
    assert ui_driver["p1.sanity"] == 65


def test_give_and_ping_yield_their_keys_to_a_mod_and_to_a_stored_binding(
    create_ui_driver, tmp_path
):
    mod_directory = write_mod(tmp_path, "faith", PRAY_MOD_SOURCE.format(key="6"))
    ui_driver = create_ui_driver(SMALL_SIZE, mod_selection=ModSelection([str(mod_directory)]))
    ui_driver.window.update_preferences(keys={"crouch": (pygame.KSCAN_7,)})
    key_bindings = ui_driver.window.key_bindings
    scancodes = pygame.KSCAN_6, pygame.KSCAN_7, pygame.KSCAN_8, pygame.KSCAN_SEMICOLON
    actions = [key_bindings.action_by_scancode[scancode] for scancode in scancodes]
    assert actions == ["faith:pray", "crouch", "give", "ping"]
    assert not any(
        find_conflicts(key_bindings, action) for action in key_bindings.scancodes_by_action
    )


def test_no_binding_locks_the_menus(create_ui_driver):
    ui_driver = create_ui_driver(SMALL_SIZE).start_contract(MAP_ARGUMENT)
    menu_key_bindings = {
        "up": (pygame.KSCAN_RETURN, pygame.KSCAN_DOWN),
        "down": (pygame.KSCAN_ESCAPE,),
    }
    ui_driver.window.update_preferences(
        keys=dict.fromkeys(ui_driver.window.key_bindings.scancodes_by_action, ())
        | menu_key_bindings
    )
    ui_driver.tap_keys("ESCAPE")
    assert type(ui_driver.top_scene) is PauseScene
    choose_buttons(ui_driver, "Settings", "Keys", "Reset every key", "Reset")
    assert ui_driver.window.key_bindings.scancodes_by_action == key_bindings.DEFAULT_BINDINGS


@pytest.mark.parametrize(
    "invalid_values", [{"text_size": 900}, {"keys": {"up": [-4]}}, {"window": [0, 0]}]
)
def test_an_invalid_preference_is_reported_by_name(create_ui_driver, home, invalid_values):
    home.mkdir()
    (home / "settings.json").write_text(json.dumps(Preferences().model_dump() | invalid_values))
    assert next(iter(invalid_values)) in create_ui_driver(SMALL_SIZE).top_scene.text


def test_brightness_changes_the_image_but_not_the_sanity_drain(create_ui_driver):
    samples = []
    for brightness in (100, 200):
        ui_driver = create_ui_driver((320, 180)).start_contract(MAP_ARGUMENT)
        ui_driver.window.update_preferences(brightness=brightness)
        ui_driver.session.run("door front open\ntp p1 Kitchen\nwait 5")
        ui_driver.run_frame(dt=0)
        samples.append(
            (np.median(get_pixels(ui_driver.screen)[120:200, 60:120]), ui_driver["p1.sanity"])
        )
    assert samples[1][0] > 1.5 * samples[0][0]
    assert samples[1][1] == samples[0][1] < 100


def test_captions_can_be_switched_off(create_ui_driver):
    ui_driver = create_ui_driver((320, 180)).start_contract(MAP_ARGUMENT)
    ui_driver.session.run("tp p1 Kitchen")
    ui_driver.run_frame(dt=0)
    baseline = get_pixels(ui_driver.screen)
    ui_driver.scene.presenter.spatial_audio.handle_event(
        ui_driver.session.world,
        ui_driver.scene.presenter.view.viewer,
        build_thunder_noise(ui_driver),
    )
    ui_driver.run_frame(dt=0)
    assert count_changed_pixels(baseline[:100, 150:], get_pixels(ui_driver.screen)[:100, 150:])
    ui_driver.window.update_preferences(captions=False)
    ui_driver.run_frame(dt=0)
    assert not count_changed_pixels(baseline[:100, 150:], get_pixels(ui_driver.screen)[:100, 150:])


def build_thunder_noise(ui_driver):
    """Return a thunder noise at the viewer's position."""
    return Noise("thunder", ui_driver.scene.presenter.view.get_eye_position())


def test_at_the_largest_text_every_screen_is_larger_and_stays_in_the_window(
    create_ui_driver, monkeypatch
):
    ui_driver, draw_text, scene_names = create_ui_driver((640, 360)), UiPainter.draw_text, set()
    ui_driver.window.update_preferences(text_size=130)

    def draw_text_spy(painter, text, *args, **kwargs):
        rect = draw_text(painter, text, *args, **kwargs)
        if (
            text
            and painter.draw_list.size == ui_driver.screen.size
            and painter.draw_list._clip_rect == ui_driver.screen.get_rect()
        ):
            assert pygame.FRect(0, 0, painter.width, painter.height).contains(rect), text
            assert painter.scale == pytest.approx(0.65)
            scene_names.add(type(ui_driver.top_scene).__name__)
        return rect

    monkeypatch.setattr(UiPainter, "draw_text", draw_text_spy)
    for path in (("Settings", "Keys"), ("Play", "Loadout"), ("Career",), ("Mods",)):
        choose_buttons(ui_driver, *path)
        ui_driver.tap_keys("UP", *["ESCAPE"] * len(path))
    assert type(ui_driver.top_scene) is TitleScene
    start_career_contract(ui_driver).tap_keys(
        "E", "ESCAPE", "V", "ESCAPE", "ESCAPE", "ESCAPE", "J", "UP", "2", "3", "J"
    )
    win_contract(ui_driver)
    ui_driver.tap_keys("RETURN")
    assert len(scene_names) == 15, scene_names


def test_a_page_that_is_too_long_scrolls_to_its_end(create_ui_driver):
    ui_driver = create_ui_driver((640, 360)).start_contract(MAP_ARGUMENT)
    ui_driver.window.update_preferences(text_size=130)
    ui_driver.tap_keys("J", "3")
    focus_button(ui_driver, "Cursed possessions")
    first_page = get_pixels(ui_driver.screen)
    ui_driver.tap_keys("PAGEDOWN", "PAGEDOWN")
    assert count_changed_pixels(first_page, get_pixels(ui_driver.screen))
    ui_driver.tap_keys("PAGEUP", "PAGEUP")
    assert not count_changed_pixels(first_page, get_pixels(ui_driver.screen))


@pytest.mark.parametrize("size", [(1, 1), (40, 300), (300, 30)])
def test_the_menus_work_in_a_window_too_small_to_read(create_ui_driver, size):
    ui_driver = create_ui_driver(size)
    ui_driver.window.update_preferences(text_size=130)
    choose_buttons(ui_driver, "Settings", "Keys")
    assert ui_driver.top_scene.title == "Keys"


def test_a_click_hits_its_button_at_a_larger_text_size(create_ui_driver):
    ui_driver = create_ui_driver((640, 360))
    ui_driver.window.update_preferences(text_size=130)
    ui_driver.run_frame()
    x, y = next(
        button for button in ui_driver.top_scene.buttons if button.label == "Settings"
    ).rect.center
    ui_driver.run_frame(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(x * 0.65, y * 0.65), button=1))
    assert ui_driver.top_scene.title == "Settings"
