"""The loadout screen. Its first row is the flashlight, which costs $30 of the starting $150."""

import pytest

from game.career.career import Career
from tests.ui.helpers import SMALL_SIZE, choose_buttons

BUY_KEYS = ("RIGHT", "RETURN")


@pytest.fixture
def ui_driver(create_ui_driver):
    """Return a driver on the loadout screen, with the shopping task active."""
    ui_driver = create_ui_driver(SMALL_SIZE)
    ui_driver.window.career.update_profile(lambda profile: profile.copy_with(tasks={"shopping": 0}))
    choose_buttons(ui_driver, "Play", "Loadout")
    return ui_driver


def get_money(ui_driver):
    """Return the career's balance."""
    career = ui_driver.window.career
    return career.shop.get_balance(career.profile)


@pytest.mark.parametrize("key_name", ["RIGHT", "LEFT", "D", "A"])
def test_arrow_keys_alone_change_nothing(ui_driver, key_name):
    career = ui_driver.window.career
    career.update_profile(lambda profile: profile.copy_with(bought={"flashlight": 1}))
    expected = career.profile
    ui_driver.tap_keys(key_name, key_name, "DOWN", "UP", key_name, "ESCAPE", "ESCAPE")
    assert career.profile == expected


def test_undone_purchases_cost_nothing_and_advance_no_task(ui_driver):
    ui_driver.tap_keys(*BUY_KEYS * 3)
    assert get_money(ui_driver) == 150 - 3 * 30
    ui_driver.tap_keys(*["LEFT"] * 4, "ESCAPE")
    profile = ui_driver.window.career.profile
    assert (get_money(ui_driver), profile.xp, profile.tasks) == (150, 0, {"shopping": 0})


def test_a_copy_from_an_earlier_visit_sells_for_half(ui_driver):
    ui_driver.tap_keys(*BUY_KEYS, "ESCAPE")
    choose_buttons(ui_driver, "Loadout")
    ui_driver.tap_keys(*BUY_KEYS, "LEFT", "LEFT")
    assert get_money(ui_driver) == 150 - 30
    choose_buttons(ui_driver, "Sell")
    assert get_money(ui_driver) == 150 - 30 + 15


def test_kept_purchases_complete_the_task_on_leaving(ui_driver):
    ui_driver.tap_keys(*BUY_KEYS * 3, "ESCAPE")
    ui_driver.run_frame()
    assert get_money(ui_driver) == 150 - 3 * 30 + 50
    assert ui_driver.top_scene.text == "A task is done: $50."


def test_kept_purchases_count_when_the_window_is_closed(ui_driver):
    ui_driver.tap_keys(*BUY_KEYS * 2, "LEFT")
    ui_driver.window.request_quit()
    assert Career(ui_driver.window.rules, []).profile.tasks == {"shopping": 1}


def test_a_purchase_that_another_copy_made_unaffordable_is_refused(ui_driver):
    ui_driver.tap_keys("RIGHT")
    Career(ui_driver.window.rules, []).update_profile(lambda profile: profile.copy_with(money=-150))
    ui_driver.tap_keys("RETURN")
    assert ui_driver.top_scene.get_footer()[0] == "You cannot afford it."
    ui_driver.tap_keys("ESCAPE")
    assert ui_driver.window.career.profile.tasks == {"shopping": 0}
