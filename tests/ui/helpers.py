"""Helpers that navigate menus with keys, compare screenshots, and start and end contracts."""

import numpy as np
import pygame

from game.career.contract_setup import build_play_settings, is_eligible_for_pay
from game.ui.scenes.play.play_scene import PlayScene
from tests.support import TEST_MAP_PATH

SMALL_SIZE, MAP_ARGUMENT = (160, 90), f"map={TEST_MAP_PATH}"


def focus_button(ui_driver, label):
    """Use the arrow keys to focus the first button whose label starts with `label`."""
    labels = [button.label for button in ui_driver.top_scene.buttons]
    target_index = next(
        index for index, candidate in enumerate(labels) if candidate.startswith(label)
    )
    is_horizontal = len({button.rect.y for button in ui_driver.top_scene.buttons}) == 1
    for _ in labels:
        if ui_driver.top_scene.focused_index != target_index:
            is_forward = target_index > ui_driver.top_scene.focused_index
            ui_driver.tap_keys([["UP", "DOWN"], ["LEFT", "RIGHT"]][is_horizontal][is_forward])
    assert ui_driver.top_scene.focused_index == target_index


def choose_buttons(ui_driver, *labels):
    """Focus and press the button that starts with each of `labels`, in order."""
    for label in labels:
        focus_button(ui_driver, label)
        ui_driver.tap_keys("RETURN")


def tap_buttons(ui_driver, *names, instance_id=0):
    """Press and release each of `names`, the suffixes of `CONTROLLER_BUTTON_` constants."""
    for name in names:
        button = getattr(pygame, f"CONTROLLER_BUTTON_{name}")
        event_types = pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP
        ui_driver.run_frame(
            *(
                pygame.Event(event_type, button=button, instance_id=instance_id)
                for event_type in event_types
            ),
            dt=0,
        )


def find_button_index(ui_driver, label):
    """Return the index of the top scene's first button whose label is exactly `label`."""
    return [button.label for button in ui_driver.top_scene.buttons].index(label)


def click_button(ui_driver, label):
    """Click the center of the button `label` with the mouse."""
    x, y = ui_driver.top_scene.buttons[find_button_index(ui_driver, label)].rect.center
    position = x * ui_driver.window.ui_scale, y * ui_driver.window.ui_scale
    ui_driver.run_frame(
        pygame.Event(pygame.MOUSEBUTTONDOWN, pos=position, button=pygame.BUTTON_LEFT), dt=0
    )


def press_with_gamepad(ui_driver, *labels):
    """Reach each button of `labels` with the D-pad, row first and then column, and press A."""
    for label in labels:
        scene = ui_driver.top_scene
        target_index = find_button_index(ui_driver, label)
        for _step in scene.buttons:
            if scene.focused_index != target_index:
                is_in_row = (
                    scene.buttons[scene.focused_index].rect.y == scene.buttons[target_index].rect.y
                )
                tap_buttons(ui_driver, "DPAD_RIGHT" if is_in_row else "DPAD_DOWN")
        assert scene.focused_index == target_index, f"the D-pad does not reach {label!r}"
        tap_buttons(ui_driver, "A")


def get_row_value(ui_driver, label):
    """Return the value of the first menu row whose label starts with `label`."""
    return next(row.value for row in ui_driver.top_scene.get_rows() if row.label.startswith(label))


def get_pixels(surface):
    """Return the RGB values of `surface` as a signed array indexed by x, y and channel."""
    return pygame.surfarray.array3d(surface).astype(int)


def count_changed_pixels(first, second):
    """Return how many pixels of `first` and `second` differ by more than 24 in a channel."""
    return int((np.abs(first - second).max(axis=2) > 24).sum())


def start_career_contract(ui_driver, *arguments):
    """Start a contract as `coldspot play` does with `arguments`, but with no daily tasks."""
    ui_driver.window.career.update_profile(lambda profile: profile.copy_with(tasks={}))
    arguments = [MAP_ARGUMENT, "weather=clear", "difficulty=amateur", *arguments]
    PlayScene.start_contract(
        ui_driver.window,
        build_play_settings(ui_driver.window.rules, arguments),
        is_eligible_for_pay(arguments),
    )
    ui_driver.attach_session()
    ui_driver.run_frame()
    return ui_driver


def win_contract(ui_driver):
    """End the top scene's contract with the correct verdict."""
    ui_driver.attach_session()
    ui_driver.session.run(f"verdict {ui_driver['ghost.type']}")
    ui_driver.run_frame()
