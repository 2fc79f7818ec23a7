"""Two windows in one process share no language, bindings, art or accessibility settings."""

import pygame
import pytest

from game.engine.text import _, get_active_translator, get_language
from game.loading import ModSelection
from game.ui.window import Scene
from tests.modding.mod_files import write_mod
from tests.ui.helpers import MAP_ARGUMENT, SMALL_SIZE

MOD_SOURCE = """
def setup(mod):
    mod.hook(LAYERS, "marker", draw_marker)

def draw_marker(world, canvas):
    canvas.sprite("marker_mod:marker", canvas.pose(canvas.viewer)[0], 2)
"""
MARKER_SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8">'
    '<rect width="8" height="8" fill="{color}"/></svg>'
)
CUSTOM_PREFERENCES = {
    "language": "fr",
    "keys": {"journal": (pygame.KSCAN_K,)},
    "calm": True,
    "brightness": 150,
    "captions": False,
}


def record_frames(ui_driver):
    """Play a fixed script, and yield the screen's pixels after each step."""
    for script in ("wait 0.1", "door front open\nghost freeze\ntp p1 Kitchen", "ghost hunt"):
        ui_driver.session.run(script)
        ui_driver.run_for(0.3)
        yield pygame.image.tobytes(ui_driver.screen, "RGB")
    for key_name in ("K", "ESCAPE", "ESCAPE"):
        ui_driver.tap_keys(key_name)
        ui_driver.run_frame()
        yield pygame.image.tobytes(ui_driver.screen, "RGB")


def test_interleaved_windows_draw_what_each_draws_alone(create_ui_driver, tmp_path, monkeypatch):
    def open_window(name, color, preferences):
        """Start a contract in a window with its own user directory and its own copy of the mod."""
        monkeypatch.setenv("COLDSPOT_HOME", str(tmp_path / name / "home"))
        art_files = {"art/marker.svg": MARKER_SVG.format(color=color)}
        mod_directory = write_mod(tmp_path / name, "marker_mod", MOD_SOURCE, files=art_files)
        ui_driver = create_ui_driver((400, 225), mod_selection=ModSelection([str(mod_directory)]))
        ui_driver.window.update_preferences(**preferences)
        return ui_driver.start_contract(MAP_ARGUMENT, "seed=1", "weather=clear", "friendly=true")

    expected_default = list(record_frames(open_window("a", "#ff00ff", {})))
    expected_custom = list(record_frames(open_window("b", "#00ff00", CUSTOM_PREFERENCES)))
    drivers = open_window("c", "#ff00ff", {}), open_window("d", "#00ff00", CUSTOM_PREFERENCES)
    frame_pairs = list(zip(*map(record_frames, drivers), strict=True))

    expected_pairs = zip(expected_default, expected_custom, strict=True)
    assert all(
        actual == expected for actual, expected in zip(frame_pairs, expected_pairs, strict=True)
    )
    assert all(default_frame != custom_frame for default_frame, custom_frame in frame_pairs)


def test_the_active_device_and_the_layout_belong_to_one_window(create_ui_driver):
    first, second = create_ui_driver(SMALL_SIZE), create_ui_driver(SMALL_SIZE)
    first.run_frame(pygame.Event(pygame.KEYDOWN, scancode=pygame.KSCAN_E, key=pygame.K_z, mod=0))
    assert [
        ui_driver.window.key_bindings.get_label("interact") for ui_driver in (first, second)
    ] == [
        "Z",
        "E",
    ]
    first.run_frame(
        pygame.Event(
            pygame.CONTROLLERBUTTONDOWN, button=pygame.CONTROLLER_BUTTON_DPAD_DOWN, instance_id=0
        )
    )
    assert [
        ui_driver.window.key_bindings.get_label("interact") for ui_driver in (first, second)
    ] == [
        "A",
        "E",
    ]


def test_a_language_change_applies_within_its_frame_and_only_to_its_window(create_ui_driver):
    class LanguageSwitcher(Scene):
        def update(self, dt):
            texts.append(_("Play"))
            self.window.update_preferences(language="fr")
            texts.append(_("Play"))

        def close(self):
            texts.append(_("Play"))

    texts, ui_driver = [], create_ui_driver(SMALL_SIZE)
    ui_driver.window.push_scene(LanguageSwitcher(ui_driver.window))
    ui_driver.run_frame()
    assert get_language() == "en"
    ui_driver.window.close()
    assert texts == ["Play", "Jouer", "Jouer"]


def test_an_exception_restores_the_callers_translator(create_ui_driver):
    class FailingScene(Scene):
        def update(self, dt):
            raise ZeroDivisionError

    expected_translator, ui_driver = get_active_translator(), create_ui_driver(SMALL_SIZE)
    ui_driver.window.update_preferences(language="fr")
    ui_driver.window.push_scene(FailingScene(ui_driver.window))
    with pytest.raises(ZeroDivisionError):
        ui_driver.run_frame()
    assert get_active_translator() is expected_translator
