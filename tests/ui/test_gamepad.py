"""Gamepad input, simulated with the events that SDL sends."""

import pygame
import pytest

from game.components.gear import Hands
from game.components.investigator import Keys
from game.loading import ModSelection
from game.ui.input import gamepad_buttons, key_bindings
from game.ui.scenes.journal.handbook_scene import HandbookScene
from game.ui.scenes.play.pause_scene import PauseScene
from game.ui.scenes.play.play_scene import PlayScene
from tests.modding.mod_files import write_mod
from tests.ui.helpers import MAP_ARGUMENT, SMALL_SIZE, choose_buttons, tap_buttons

HELD_ACTION_MOD_SOURCE = """
    def setup(mod): mod.hook(ACTIONS, "cross", Verb(held=True, key="8", help="Cross fingers"))
"""


def set_axes(ui_driver, instance_id=0, **axes):
    """Move each of `axes` on the gamepad `instance_id` to a fraction from -1 to 1."""
    for name, fraction in axes.items():
        axis = getattr(pygame, f"CONTROLLER_AXIS_{name.upper()}")
        attributes = {"axis": axis, "value": int(32767 * fraction), "instance_id": instance_id}
        ui_driver.run_frame(pygame.Event(pygame.CONTROLLERAXISMOTION, attributes), dt=0)


def get_held_actions(ui_driver):
    """Return the actions that the viewed investigator holds."""
    return ui_driver.session.world.get(ui_driver.scene.presenter.view.viewer, Keys).held


def test_from_the_title_to_the_handbook_and_the_pause_menu(create_ui_driver):
    ui_driver = create_ui_driver(SMALL_SIZE)
    tap_buttons(ui_driver, "A", "A")
    assert type(ui_driver.top_scene) is PlayScene
    tap_buttons(ui_driver, "BACK", "RIGHTSHOULDER", "RIGHTSHOULDER")
    assert type(ui_driver.top_scene) is HandbookScene
    tap_buttons(ui_driver, "B", "START", "DPAD_DOWN")
    assert (type(ui_driver.top_scene), ui_driver.top_scene.focused_index) == (PauseScene, 1)
    tap_buttons(ui_driver, "START")
    assert type(ui_driver.top_scene) is PlayScene


@pytest.mark.parametrize(
    ("x", "y", "expected"),
    [(0.2, 0.1, []), (1, 0.2, ["right"]), (-0.7, 0.7, ["down", "left"]), (0, -0.6, ["up"])],
)
def test_the_left_stick_walks_eight_ways(create_ui_driver, x, y, expected):
    ui_driver = create_ui_driver(SMALL_SIZE).start_contract(MAP_ARGUMENT)
    set_axes(ui_driver, leftx=x, lefty=y)
    assert get_held_actions(ui_driver) == expected
    set_axes(ui_driver, leftx=0, lefty=0)
    assert get_held_actions(ui_driver) == []


def test_the_right_stick_aims_while_walking_another_way(create_ui_driver):
    ui_driver = create_ui_driver(SMALL_SIZE).start_contract(MAP_ARGUMENT)
    set_axes(ui_driver, rightx=-1, lefty=1)
    ui_driver.run_for(0.3)
    assert ui_driver["p1.facing"] == 180
    set_axes(ui_driver, rightx=0)
    ui_driver.run_for(0.5)
    assert ui_driver["p1.facing"] == 90


def test_a_trigger_acts_once_for_each_pull(create_ui_driver):
    ui_driver = create_ui_driver(SMALL_SIZE).start_contract(MAP_ARGUMENT)
    ui_driver.session.run("give p1 emf_reader")
    for fraction in (0.5, 0.4, 0.9, 1):
        set_axes(ui_driver, triggerright=fraction)
    ui_driver.run_for(0.6)
    assert [line for _tick, line in ui_driver.session.recorder.commands].count("press p1 use") == 1


def test_the_shelf_takes_and_puts_back(create_ui_driver):
    ui_driver = create_ui_driver(SMALL_SIZE).start_contract()
    slots = ui_driver.session.world.get(ui_driver.scene.presenter.view.viewer, Hands).slots
    tap_buttons(ui_driver, "A", "A")
    assert any(slots)
    tap_buttons(ui_driver, "X")
    assert not any(slots)


def test_a_held_stick_repeats_in_a_menu(create_ui_driver):
    ui_driver = create_ui_driver(SMALL_SIZE)
    set_axes(ui_driver, lefty=1)
    assert ui_driver.top_scene.focused_index == 1
    ui_driver.run_for(0.6)
    assert ui_driver.top_scene.focused_index > 2


def test_prompts_follow_the_last_used_device(create_ui_driver):
    ui_driver = create_ui_driver(SMALL_SIZE).start_contract(MAP_ARGUMENT)
    tap_buttons(ui_driver, "B")
    assert ui_driver.window.key_bindings.get_labels("interact", "back", "use") == ["A", "B", "RT"]
    ui_driver.tap_keys("C")
    assert ui_driver.window.key_bindings.get_labels("interact", "back", "use") == ["E", "Esc", "F"]


def test_unplugging_the_pad_stops_the_walk_and_pauses(create_ui_driver):
    ui_driver = create_ui_driver(SMALL_SIZE).start_contract(MAP_ARGUMENT)
    # No such device exists.
    ui_driver.run_frame(pygame.Event(pygame.CONTROLLERDEVICEADDED, device_index=7))
    set_axes(ui_driver, lefty=1)
    ui_driver.run_frame(pygame.Event(pygame.CONTROLLERDEVICEREMOVED, instance_id=0))
    assert (type(ui_driver.top_scene), get_held_actions(ui_driver)) == (PauseScene, [])


def test_an_idle_second_pad_does_not_cancel_the_first(create_ui_driver):
    ui_driver = create_ui_driver(SMALL_SIZE).start_contract(MAP_ARGUMENT)
    set_axes(ui_driver, lefty=1, triggerleft=1, rightx=-1)
    set_axes(ui_driver, instance_id=1, leftx=0.02, lefty=-0.03, triggerleft=0, rightx=0.01)
    ui_driver.run_frame(pygame.Event(pygame.CONTROLLERDEVICEREMOVED, instance_id=1))
    ui_driver.run_for(0.3)
    assert type(ui_driver.top_scene) is PlayScene
    assert set(get_held_actions(ui_driver)) == {"down", "sprint", "strafe"}
    assert ui_driver["p1.facing"] == 180


def test_a_drifting_second_pad_does_not_prolong_a_walk(create_ui_driver):
    ui_driver = create_ui_driver(SMALL_SIZE).start_contract(MAP_ARGUMENT)
    set_axes(ui_driver, lefty=1)
    set_axes(ui_driver, instance_id=1, lefty=0.4)
    set_axes(ui_driver, lefty=0)
    assert get_held_actions(ui_driver) == []


def test_a_button_is_down_until_the_last_pad_releases_it(create_ui_driver):
    ui_driver = create_ui_driver(SMALL_SIZE).start_contract(MAP_ARGUMENT)
    for instance_id in (0, 1):
        set_axes(ui_driver, instance_id, triggerleft=1)
    for instance_id, expected in ((1, ["sprint"]), (0, [])):
        set_axes(ui_driver, instance_id, triggerleft=0)
        assert get_held_actions(ui_driver) == expected


def test_only_unplugging_the_last_used_pad_pauses(create_ui_driver):
    ui_driver = create_ui_driver(SMALL_SIZE).start_contract(MAP_ARGUMENT)
    for instance_id in (0, 1):
        tap_buttons(ui_driver, "B", instance_id=instance_id)
    for instance_id, expected in ((0, PlayScene), (1, PauseScene)):
        ui_driver.run_frame(pygame.Event(pygame.CONTROLLERDEVICEREMOVED, instance_id=instance_id))
        assert type(ui_driver.top_scene) is expected


def test_the_action_menu_lists_every_unbound_action_including_a_mods(create_ui_driver, tmp_path):
    ui_driver = create_ui_driver(
        SMALL_SIZE,
        mod_selection=ModSelection([str(write_mod(tmp_path, "luck", HELD_ACTION_MOD_SOURCE))]),
    ).start_contract(MAP_ARGUMENT)
    for expected_held_count in (1, 0):
        tap_buttons(ui_driver, "RIGHTSTICK")
        listed_count = len(ui_driver.top_scene.buttons)
        tap_buttons(ui_driver, "DPAD_UP", "A")
        assert len(get_held_actions(ui_driver)) == expected_held_count
    bound_actions = ui_driver.window.key_bindings.scancodes_by_action.keys() & {
        *gamepad_buttons.BUTTON_BY_ACTION,
        *gamepad_buttons.RIGHT_STICK_ACTIONS,
    }
    assert listed_count + len(bound_actions) == len(
        ui_driver.window.key_bindings.scancodes_by_action.keys() - {"chat"}  # only in a group
    )


def test_a_pad_cannot_bind_a_key_but_can_cancel_the_prompt(create_ui_driver):
    ui_driver = create_ui_driver(SMALL_SIZE)
    choose_buttons(ui_driver, "Settings", "Keys", "Walk up")
    tap_buttons(ui_driver, "X", "DPAD_UP", "B")
    assert (ui_driver.top_scene.title, ui_driver.window.key_bindings.scancodes_by_action) == (
        "Keys",
        key_bindings.DEFAULT_BINDINGS,
    )
