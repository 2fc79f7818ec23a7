"""Text boxes, driven with the event sequences that SDL sends."""

import pygame
import pytest

from game.ui.scenes.lab.lab_scene import LabScene
from game.ui.scenes.play.speech_scene import SpeechScene
from tests.ui.helpers import MAP_ARGUMENT, SMALL_SIZE, choose_buttons


def build_keystroke(scancode, text, mod=0):
    """Return the KEYDOWN, TEXTINPUT and KEYUP of the key at `scancode`, which types `text`."""
    attributes = {"scancode": scancode, "key": ord(text.lower()), "mod": mod}
    return [
        pygame.Event(pygame.KEYDOWN, attributes),
        pygame.Event(pygame.TEXTINPUT, text=text),
        pygame.Event(pygame.KEYUP, attributes),
    ]


def open_speech(create_ui_driver):
    """Return a driver, and the scancode, character and text getter for the speech box."""
    ui_driver = create_ui_driver(SMALL_SIZE).start_contract(MAP_ARGUMENT)
    return ui_driver, pygame.KSCAN_V, "v", lambda: ui_driver.top_scene.text_field.text


def open_rebound_speech(create_ui_driver):
    """Return the same as `open_speech`, with the key rebound to a non-ASCII character."""
    ui_driver, *_default_key, get_text = open_speech(create_ui_driver)
    ui_driver.window.update_preferences(keys={"speak": (pygame.KSCAN_SEMICOLON,)})
    return ui_driver, pygame.KSCAN_SEMICOLON, "é", get_text


def open_wish(create_ui_driver):
    """Return the same as `open_speech`, for the monkey paw's wish box."""
    ui_driver, *_default_key, get_text = open_speech(create_ui_driver)
    ui_driver.session.run("give p1 monkey_paw")
    return ui_driver, pygame.KSCAN_F, "f", get_text


def open_console(create_ui_driver):
    """Return the same as `open_speech`, for the lab's console."""
    ui_driver = create_ui_driver(SMALL_SIZE).start_contract(MAP_ARGUMENT, scene=LabScene)
    return ui_driver, pygame.KSCAN_GRAVE, "0", lambda: ui_driver.top_scene.line


def open_naming(create_ui_driver):
    """Return the same as `open_speech`, for the name of a custom difficulty."""
    ui_driver = create_ui_driver(SMALL_SIZE)
    choose_buttons(ui_driver, "Play", "Custom difficulty")
    return ui_driver, pygame.KSCAN_E, "e", lambda: ui_driver.top_scene.text_field.text


@pytest.mark.parametrize("repeat_count", [0, 3])
@pytest.mark.parametrize(
    "set_up", [open_speech, open_rebound_speech, open_wish, open_console, open_naming]
)
def test_the_opening_key_types_only_when_pressed_again(create_ui_driver, set_up, repeat_count):
    ui_driver, scancode, character, get_text = set_up(create_ui_driver)
    key_down, text_input, key_up = build_keystroke(scancode, character)
    ui_driver.run_frame(key_down, text_input)
    for _ in range(repeat_count):
        ui_driver.run_frame(key_down)
        ui_driver.run_frame(text_input)
    ui_driver.run_frame(key_up)
    assert get_text() == ""
    ui_driver.run_frame(key_down, text_input, text_input, key_up)
    assert get_text() == character * 2


def test_a_key_pressed_before_the_opening_key_is_released_types(create_ui_driver):
    ui_driver = create_ui_driver(SMALL_SIZE).start_contract(MAP_ARGUMENT)
    key_down, text_input, key_up = build_keystroke(pygame.KSCAN_V, "v")
    ui_driver.run_frame(key_down, text_input)
    ui_driver.run_frame(ui_driver.build_key_event(pygame.KEYDOWN, "LSHIFT"))
    ui_driver.type_text("V")  # still the auto-repeat
    ui_driver.run_frame(*build_keystroke(pygame.KSCAN_W, "W"), key_up)
    assert ui_driver.top_scene.text_field.text == "W"


def test_a_walking_key_does_not_type_into_a_box_opened_by_a_gamepad(create_ui_driver):
    ui_driver = create_ui_driver(SMALL_SIZE).start_contract(MAP_ARGUMENT)
    ui_driver.run_frame(ui_driver.build_key_event(pygame.KEYDOWN, "W"))
    button = pygame.CONTROLLER_BUTTON_DPAD_UP
    ui_driver.run_frame(pygame.Event(pygame.CONTROLLERBUTTONDOWN, button=button, instance_id=0))
    ui_driver.type_text("w")
    assert ui_driver.top_scene.text_field.text == ""


def test_text_input_is_enabled_only_while_a_text_box_has_focus(create_ui_driver, monkeypatch):
    states = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: states.append(True))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: states.append(False))
    ui_driver = create_ui_driver(SMALL_SIZE).start_contract(MAP_ARGUMENT, scene=LabScene)
    assert states == [False]
    for key_name, expected in (("V", True), ("ESCAPE", False), ("RETURN", True), ("GRAVE", False)):
        ui_driver.tap_keys(key_name)
        assert states[-1] is expected
    ui_driver.tap_keys("V")
    assert type(ui_driver.top_scene) is SpeechScene
    ui_driver.window.notices.append("A notice covers the box.")
    ui_driver.run_frame()
    assert states[-1] is False
    ui_driver.tap_keys("RETURN")
    assert states[-1] is True


@pytest.mark.parametrize(
    ("character", "mod", "closes"),
    [
        *((character, 0, True) for character in "`²§"),
        *((character, 0, False) for character in "0\\|\"'ё"),
        ("`", pygame.KMOD_CAPS | pygame.KMOD_NUM, True),
        ("`", pygame.KMOD_LSHIFT, False),
        ("`", pygame.KMOD_RALT, False),
    ],
)
def test_the_console_key_closes_it_only_if_it_types_nothing_useful(
    create_ui_driver, character, mod, closes
):
    ui_driver = create_ui_driver(SMALL_SIZE).start_contract(MAP_ARGUMENT, scene=LabScene)
    ui_driver.tap_keys("RETURN")
    console = ui_driver.top_scene
    ui_driver.run_frame(*build_keystroke(pygame.KSCAN_GRAVE, character, mod))
    assert (ui_driver.top_scene is not console, console.line) == (
        closes,
        "" if closes else character,
    )
