"""States that the menus do not lead to: lab commands and settings edited by hand."""

import json

from game.components.gear import Gear
from game.components.spatial import Position
from game.ui.scenes.play.quiz_scene import QuizScene
from game.ui.widgets.dialog import Dialog
from tests.ui.helpers import SMALL_SIZE, choose_buttons, get_row_value


def test_driving_away_from_a_quiz_ends_only_the_hunt(create_ui_driver):
    ui_driver = create_ui_driver(SMALL_SIZE)
    choose_buttons(ui_driver, "Practice", "Quiz")
    ui_driver.attach_session().session.run("verdict jinn")
    ui_driver.run_frame()
    assert [type(scene) for scene in ui_driver.window.scenes[-2:]] == [QuizScene, Dialog]
    choose_buttons(ui_driver, "See the hunt again")
    assert ui_driver.top_scene.round.remaining_seconds


def test_a_map_and_a_difficulty_typed_by_hand_are_understood(create_ui_driver, home):
    edited_values = {"map": "Campsite ", "difficulty": "NIGHTMARE"}
    home.mkdir()
    (home / "settings.json").write_text(
        json.dumps({"format": "coldspot-settings", "version": 1, **edited_values})
    )
    ui_driver = create_ui_driver(SMALL_SIZE)
    choose_buttons(ui_driver, "Play")
    assert get_row_value(ui_driver, "Difficulty") == "Nightmare"
    assert ui_driver.top_scene.selection.map == "campsite"


def test_rendering_continues_after_an_entity_is_deleted(create_ui_driver):
    ui_driver = create_ui_driver(SMALL_SIZE).start_contract()
    (item, _components), *_others = ui_driver.session.world.query(Gear, Position)
    ui_driver.session.world.delete(item)
    ui_driver.run_frame()
    assert ui_driver.top_scene is ui_driver.scene
