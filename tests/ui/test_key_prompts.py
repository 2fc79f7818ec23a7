"""A screen shows prompts only for the keys that work on it."""

import pytest

from game.ui.scenes.debrief.replay_scene import ReplayScene
from tests.ui.helpers import MAP_ARGUMENT, SMALL_SIZE, choose_buttons


def test_a_broken_mirror_cannot_be_looked_into(create_ui_driver, get_screen_texts):
    ui_driver = create_ui_driver(SMALL_SIZE).start_contract(MAP_ARGUMENT, "cursed=0")
    ui_driver.session.run("door front open\nghost freeze\ntp p1 Kitchen\ngive p1 mirror")
    assert "Look" in get_screen_texts(ui_driver)
    ui_driver.session.run("set p1.sanity 1\npress p1 use\nwait 1")
    assert "Broken" in get_screen_texts(ui_driver)
    assert "Look" not in get_screen_texts(ui_driver)


def test_a_replay_offers_nothing_to_take_or_drop(create_ui_driver, get_screen_texts):
    ui_driver = create_ui_driver(SMALL_SIZE).start_contract(MAP_ARGUMENT)
    ui_driver.session.run("give p1 thermometer\nwait 1")
    assert "Choose gear" in get_screen_texts(ui_driver)
    assert "Drop" in get_screen_texts(ui_driver)
    ui_driver.window.push_scene(ReplayScene(ui_driver.window, ui_driver.session.build_recording()))
    ui_driver.run_for(0.5)
    assert "Thermometer" in get_screen_texts(ui_driver)
    assert "Choose gear" not in get_screen_texts(ui_driver)
    assert "Drop" not in get_screen_texts(ui_driver)


def test_the_career_screen_has_no_prompts_for_editing(create_ui_driver):
    ui_driver = create_ui_driver(SMALL_SIZE)
    choose_buttons(ui_driver, "Career")
    assert [description for _key, description in ui_driver.top_scene.get_key_hints()] == [
        "Choose",
        "Back",
    ]
    ui_driver.tap_keys("ESCAPE")
    choose_buttons(ui_driver, "Settings")
    assert [description for _key, description in ui_driver.top_scene.get_key_hints()] == [
        "Choose and change",
        "Accept",
        "Back",
    ]


@pytest.mark.parametrize("text_size", [100, 130])
def test_the_shelf_prompt_never_covers_the_inventory(create_ui_driver, layout_checker, text_size):
    ui_driver = create_ui_driver((1281, 721)).start_contract()
    ui_driver.window.update_preferences(text_size=text_size, hints="off")
    truck = ui_driver.scene.session.contract.site.truck
    for depth_fraction in (0.02, 0.1, 0.3):
        x, y, _floor = truck.get_position(0.35, depth_fraction)
        ui_driver.session.run(f"tp p1 {x} {y}")
        ui_driver.run_for(1, dt=0.25)
        assert "Choose gear" in layout_checker.check_top_scene(ui_driver.window)
    assert not layout_checker.errors
