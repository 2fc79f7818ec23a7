"""Bot teammates in the window: orders, the radio and swapping seats."""

from pygame import KEYDOWN, KEYUP

from game.components.bots import Bot, BotBlackboard
from game.ui.scenes.play.orders_scene import OrdersScene
from game.ui.scenes.play.result_scene import ResultScene
from tests.support import get_named_entity


def find_bot(ui_driver, name):
    """Return the `Bot` component of the investigator `name`, or None."""
    return ui_driver.session.world.find(get_named_entity(ui_driver.session, name), Bot)


def test_an_order_by_key_reaches_one_bot_and_it_answers(create_ui_driver):
    ui_driver = create_ui_driver().start_contract("bots=2")
    ui_driver.tap_keys("4")
    assert isinstance(ui_driver.top_scene, OrdersScene)
    ui_driver.tap_keys("RIGHT", "RIGHT", "DOWN", "RETURN")
    assert (find_bot(ui_driver, "p2").order, find_bot(ui_driver, "p3").order) == ("", "wait")
    lines = [
        line
        for panel in ui_driver.scene.presenter.hud.radio.build_panels(ui_driver.session.world)
        for line in panel.lines
    ]
    assert "No. 3: Waiting here." in lines
    assert lines[:2] == ["No. 2: The truck", "No. 3: The truck, waiting"]


def test_the_plan_opens_at_the_room_that_was_called_out_or_else_at_yours(create_ui_driver):
    ui_driver = create_ui_driver().start_contract("bots=1")
    ui_driver.session.run("tp p1 Kitchen\nwait 0.1")
    ui_driver.tap_keys("J", "4")
    assert ui_driver.top_scene.rooms[ui_driver.top_scene.focused_index] == ("Kitchen", 0)
    ui_driver.tap_keys("J")
    ui_driver.session.world.single(BotBlackboard).room = "Boiler Room"
    ui_driver.tap_keys("J", "4")
    assert ui_driver.top_scene.rooms[ui_driver.top_scene.focused_index] == ("Boiler Room", -1)


def test_a_key_swaps_and_continuing_keeps_the_seat(create_ui_driver):
    ui_driver = create_ui_driver().start_contract("bots=2")
    ui_driver.run_for(0.2)
    ui_driver.tap_keys("5", "5")
    assert (ui_driver.scene.device_input.investigator_name, find_bot(ui_driver, "p3")) == (
        "p3",
        None,
    )
    ui_driver.tap_keys("ESCAPE")
    next(button for button in ui_driver.top_scene.buttons if button.label == "Suspend").on_press()
    ui_driver.run_frame()
    ui_driver.tap_keys("RETURN", "ESCAPE")
    assert ui_driver.top_scene.device_input.investigator_name == "p3"


def test_dying_swaps_and_survival_pay_follows_the_first(create_ui_driver):
    ui_driver = create_ui_driver()
    ui_driver.window.update_preferences(bots=1)
    ui_driver.tap_keys("RETURN", "RETURN")
    ui_driver.attach_session()
    ui_driver.session.run("kill p1")
    ui_driver.run_for(3)
    assert (ui_driver.scene.device_input.investigator_name, find_bot(ui_driver, "p2")) == (
        "p2",
        None,
    )
    ui_driver.session.run(f"verdict {ui_driver['ghost.type']}")
    ui_driver.run_frame()
    assert isinstance(ui_driver.top_scene, ResultScene)
    assert ("Death", "× 0.5") in ui_driver.top_scene.pay_rows
    assert [record.deaths for record in ui_driver.window.career.profile.ghosts.values()] == [1]


def test_the_result_screen_counts_the_interactions(create_ui_driver):
    ui_driver = create_ui_driver().start_contract("room=Kitchen")
    ui_driver.session.run("repeat 3 ghost interact\nverdict spirit")
    ui_driver.run_frame()
    assert ("Interactions", "3") in ui_driver.top_scene.summary_rows


def test_a_teammates_death_is_announced(create_ui_driver, monkeypatch):
    ui_driver, toasts = create_ui_driver().start_contract("bots=2"), []
    monkeypatch.setattr(ui_driver.scene.presenter.hud, "show_toast", toasts.append)
    ui_driver.session.run("kill p3\nkill p1")
    assert toasts == ["No. 3 is dead."]


def test_keys_typed_ahead_of_a_menu_reach_it(create_ui_driver):
    ui_driver = create_ui_driver().start_contract("bots=1")
    key_events = [
        (event_type, key) for key in ("4", "DOWN", "RETURN") for event_type in (KEYDOWN, KEYUP)
    ]
    ui_driver.run_frame(*(ui_driver.build_key_event(*key_event) for key_event in key_events))
    ui_driver.run_frame()
    assert find_bot(ui_driver, "p2").order == "wait"
