"""Text entry through the on-screen keyboard, with each input device."""

import pygame
import pytest

from game.ui.widgets.on_screen_keyboard import OnScreenKeyboard
from game.ui.widgets.text_field import TextField
from tests.ui.helpers import SMALL_SIZE, click_button, press_with_gamepad, tap_buttons


def open_keyboard(ui_driver, max_length=20):
    """Open a keyboard on an empty field, and return the list that receives the submitted text."""
    submitted = []
    ui_driver.window.push_scene(
        OnScreenKeyboard(ui_driver.window, "Title", TextField(max_length), submitted.append)
    )
    ui_driver.run_frame()
    return submitted


def test_a_gamepad_enters_text(create_ui_driver):
    ui_driver = create_ui_driver(SMALL_SIZE)
    submitted = open_keyboard(ui_driver)
    press_with_gamepad(ui_driver, "Z", "o", "é", "!")
    tap_buttons(ui_driver, "X", "Y")
    press_with_gamepad(ui_driver, "Capitals", "B", "2")
    tap_buttons(ui_driver, "RIGHTSHOULDER")
    assert submitted == ["Zoé B2"]
    assert len(ui_driver.window.scenes) == 1


def test_a_mouse_enters_text(create_ui_driver):
    ui_driver = create_ui_driver()
    submitted = open_keyboard(ui_driver)
    for label in ("A", "l", "x", "Erase", "OK"):
        click_button(ui_driver, label)
    assert submitted == ["Al"]


def test_enter_submits_typed_text_wherever_the_focus_was(create_ui_driver):
    ui_driver = create_ui_driver(SMALL_SIZE)
    submitted = open_keyboard(ui_driver)
    ui_driver.tap_keys("UP", "UP", "E", "SPACE")  # in other menus, E and Space press a button
    ui_driver.type_text("e ")
    ui_driver.tap_keys("RETURN")
    assert submitted == ["e "]


@pytest.mark.parametrize(
    ("scancode", "key", "modifiers", "expected"),
    [
        (pygame.KSCAN_V, pygame.K_v, pygame.KMOD_LCTRL, "one two"),
        (pygame.KSCAN_V, pygame.K_v, pygame.KMOD_LGUI, "one two"),
        (pygame.KSCAN_INSERT, pygame.K_INSERT, pygame.KMOD_RSHIFT, "one two"),
        (pygame.KSCAN_PERIOD, pygame.K_v, pygame.KMOD_LCTRL, "one two"),  # Dvorak
        (pygame.KSCAN_V, ord("м"), pygame.KMOD_LCTRL, "one two"),  # Russian
        (pygame.KSCAN_V, pygame.K_v, pygame.KMOD_LCTRL | pygame.KMOD_RALT, ""),  # AltGr
        (pygame.KSCAN_V, pygame.K_v, 0, ""),
    ],
)
def test_paste_shortcuts_insert_one_line_up_to_the_limit(
    create_ui_driver, scancode, key, modifiers, expected
):
    ui_driver = create_ui_driver(SMALL_SIZE)
    submitted = open_keyboard(ui_driver, max_length=7)
    pygame.scrap.put_text(" one\r\ntwo three\n")
    ui_driver.run_frame(pygame.Event(pygame.KEYDOWN, scancode=scancode, key=key, mod=modifiers))
    ui_driver.tap_keys("RETURN")
    assert submitted == [expected]
