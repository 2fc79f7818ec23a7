"""Mods in the window: the menu, keys, render layers, reloading and failures."""

import pytest

from game.contract.recording import Recording
from game.loading import ModSelection
from game.ui.scenes.lab.lab_scene import LabScene
from game.ui.scenes.menus.mods_scene import ModsScene
from game.ui.scenes.play.mod_failure_scene import ModFailureScene
from tests.modding.mod_files import (
    WISP_TOML,
    build_square_svg,
    build_system_source,
    replace_in_file,
    write_mod,
)
from tests.ui.helpers import MAP_ARGUMENT

MARKER_MOD_SOURCE = """
    def draw(world, canvas):
        canvas.sprite("show:mark", canvas.pose(canvas.viewer)[0], width=2)
        canvas.panel("Marks", ["one"])
    def pray(world, who):
        change_sanity(world, who, 5, "prayer")
    def setup(mod):
        mod.hook(LAYERS, "mark", draw)
        mod.hook(ACTIONS, "pray", Verb(pray, key="h", help="Pray"))
"""
DELAYED_ERROR = "1 / (world.time < 0.5)"
FAILURE_CASES = {
    "system": (
        build_system_source(f"world = self.world; {DELAYED_ERROR}"),
        "__init__.py:5: ZeroDivisionError",
    ),
    "handler": (
        build_system_source("self.world.emit(HuntEnded())")
        + f"; mod.on(HuntEnded, lambda world, e: {DELAYED_ERROR})",
        "__init__.py:6: ZeroDivisionError",
    ),
    "modifier": (
        f'def setup(mod): mod.multiply(DRAIN_RATE, "x", lambda world, who: {DELAYED_ERROR})',
        "__init__.py:2: ZeroDivisionError",
    ),
    "layer": (
        f'def setup(mod): mod.hook(LAYERS, "x", lambda world, canvas: {DELAYED_ERROR})',
        "__init__.py:2: ZeroDivisionError",
    ),
}


def get_center_color(ui_driver):
    """Return the RGB color at the center of the screen."""
    return tuple(ui_driver.screen.get_at(ui_driver.screen.get_rect().center))[:3]


def create_driver_with_mod(create_ui_driver, mod_directory):
    """Return a driver that loads the mod in `mod_directory`."""
    return create_ui_driver(mod_selection=ModSelection([str(mod_directory)]))


def test_the_menu_enables_a_mod_persistently_and_disables_it(create_ui_driver, home):
    write_mod(home / "mods", "bog", data=WISP_TOML)
    ui_driver = create_ui_driver(mod_selection=ModSelection())
    ui_driver.window.push_scene(ModsScene(ui_driver.window))
    ui_driver.run_frame()
    assert "bog" not in ui_driver.window.rules.mods
    ui_driver.tap_keys("RETURN")
    assert ui_driver.top_scene.get_rows()[0][:2] == ("bog 1.0", "On")
    assert "bog" in create_ui_driver(mod_selection=ModSelection()).window.rules.mods
    ui_driver.tap_keys("RETURN")
    assert "bog" not in ui_driver.window.rules.mods


def test_a_mod_that_raises_is_left_out_with_a_notice(create_ui_driver, home):
    write_mod(home / "mods", "bad", "1 / 0")
    ui_driver = create_ui_driver(mod_selection=ModSelection())
    ui_driver.window.push_scene(menu := ModsScene(ui_driver.window))
    ui_driver.run_frame()
    ui_driver.tap_keys("RETURN")
    ui_driver.run_frame()
    assert "mod bad: " in ui_driver.top_scene.text
    assert "__init__.py:2: ZeroDivisionError" in ui_driver.top_scene.text
    assert menu.get_rows()[0].value == "Left out"


def test_a_mod_adds_a_key_a_render_layer_and_a_panel(create_ui_driver, tmp_path):
    mod_directory = write_mod(
        tmp_path, "show", MARKER_MOD_SOURCE, files={"art/mark.svg": build_square_svg("#ff00ff")}
    )
    ui_driver = create_driver_with_mod(create_ui_driver, mod_directory).start_contract(
        MAP_ARGUMENT, "sanity=60"
    )
    ui_driver.tap_keys("H")
    assert ui_driver["p1.sanity"] == 65
    assert get_center_color(ui_driver) == (255, 0, 255)
    assert ("Marks", ["one"]) in ui_driver.scene.presenter.view.panels


def test_end_reloads_art_and_survives_a_broken_mod(create_ui_driver, tmp_path):
    mod_directory = write_mod(
        tmp_path, "show", MARKER_MOD_SOURCE, files={"art/mark.svg": build_square_svg("#ff00ff")}
    )
    ui_driver = create_driver_with_mod(create_ui_driver, mod_directory).start_contract(
        MAP_ARGUMENT, scene=LabScene
    )
    ui_driver.run_for(0.5)
    reload_time = ui_driver["time"]
    replace_in_file(mod_directory / "art" / "mark.svg", "#ff00ff", "#00ff00")
    ui_driver.tap_keys("END")
    assert (get_center_color(ui_driver), ui_driver["time"]) == ((0, 255, 0), reload_time)
    replace_in_file(mod_directory / "__init__.py", "def pray", "def def")
    ui_driver.tap_keys("END")
    ui_driver.run_frame()
    assert "__init__.py:5: SyntaxError" in ui_driver.top_scene.text
    ui_driver.tap_keys("RETURN")
    ui_driver.run_for(0.5)
    assert ui_driver["time"] > reload_time


@pytest.mark.parametrize(("source", "expected_message"), FAILURE_CASES.values(), ids=FAILURE_CASES)
def test_a_mod_that_raises_in_play_pauses_and_keeps_the_recording(
    create_ui_driver, home, source, expected_message
):
    ui_driver = create_driver_with_mod(
        create_ui_driver, write_mod(home, "bad", source)
    ).start_contract(MAP_ARGUMENT)
    ui_driver.session.run("door front open\ntp p1 Kitchen")
    ui_driver.run_for(1)
    assert isinstance(ui_driver.top_scene, ModFailureScene)
    assert ui_driver.top_scene.title == "The mod bad failed"
    assert expected_message in ui_driver.top_scene.text
    assert ui_driver["time"] < 0.7
    [recording_path] = (home / "recordings").iterdir()
    assert [step.line for step in Recording.read(recording_path).steps][:1] == ["door front open"]
    ui_driver.tap_keys("ESCAPE")
    assert ui_driver.scene not in ui_driver.window.scenes


def test_the_lab_resumes_from_a_mods_failure_after_it_is_fixed(create_ui_driver, tmp_path):
    mod_directory = write_mod(tmp_path, "bad", FAILURE_CASES["system"][0])
    ui_driver = create_driver_with_mod(create_ui_driver, mod_directory).start_contract(
        MAP_ARGUMENT, scene=LabScene
    )
    ui_driver.run_for(1)
    assert isinstance(ui_driver.top_scene, ModFailureScene)
    replace_in_file(mod_directory / "__init__.py", DELAYED_ERROR, "pass")
    ui_driver.tap_keys("RETURN")
    ui_driver.run_for(1)
    assert ui_driver.top_scene is ui_driver.scene
    assert ui_driver["time"] == pytest.approx(1.5, abs=0.1)
