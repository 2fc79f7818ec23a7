"""The screens for custom difficulties, the loadout and contract results."""

import pytest

from game.career.contract_setup import build_play_settings
from game.career.profile import Profile
from game.components.gear import Gear
from game.components.settings import Difficulty
from game.contract.settings import DIFFICULTY_SETTING_NAMES
from game.ui.scenes.career.difficulty_options import (
    DIFFICULTY_OPTIONS,
    build_value_labels,
    serialize_value,
)
from game.ui.scenes.lab.lab_scene import LabScene
from game.ui.scenes.play.result_scene import ResultScene
from tests.career.helpers import WINNING_PAY, posix_only, simulate_full_disk
from tests.ui.helpers import (
    MAP_ARGUMENT,
    SMALL_SIZE,
    choose_buttons,
    focus_button,
    get_row_value,
    start_career_contract,
    win_contract,
)


def test_the_custom_screen_has_every_setting(create_ui_driver):
    assert set(DIFFICULTY_OPTIONS) == {*DIFFICULTY_SETTING_NAMES, "weather"} - {
        "tier"
    }  # the shop sells tiers
    ui_driver = create_ui_driver(SMALL_SIZE)
    choose_buttons(ui_driver, "Play", "Custom")
    assert {option.label for option in DIFFICULTY_OPTIONS.values()} <= {
        row.label for row in ui_driver.top_scene.get_rows()
    }
    rules = ui_driver.window.rules
    for key in DIFFICULTY_OPTIONS:
        for option in build_value_labels(rules, key):
            build_play_settings(rules, [f"{key}={option}"])
        for preset in rules.table(Difficulty).values():
            assert serialize_value(getattr(preset, key, "random")) in build_value_labels(rules, key)


@pytest.mark.parametrize("name", ["Quick", '"{0}" %s ../é\\', "夜 ghost=jinn"])
def test_a_custom_difficulty_is_kept_under_any_name_and_played(create_ui_driver, name):
    ui_driver = create_ui_driver(SMALL_SIZE)
    choose_buttons(ui_driver, "Play", "Custom")
    focus_button(ui_driver, "Starting sanity")
    ui_driver.tap_keys("LEFT", "ESCAPE")
    choose_buttons(ui_driver, "Save")
    ui_driver.tap_keys("E", "SPACE", "S")  # The text field does not treat these as menu keys.
    ui_driver.type_text(f" {name}x")
    ui_driver.tap_keys("BACKSPACE", "RETURN")
    restarted_driver = create_ui_driver(SMALL_SIZE)
    choose_buttons(restarted_driver, "Play")
    assert get_row_value(restarted_driver, "Difficulty") == name
    choose_buttons(restarted_driver, "Start")
    assert (
        restarted_driver.top_scene.session.world.given(Difficulty).sanity == 60
    )  # one step under Quick
    assert restarted_driver.top_scene.active_contract.ticket.pays


def test_replacing_or_deleting_a_custom_difficulty_asks_first(create_ui_driver):
    ui_driver, original_customs = create_ui_driver(SMALL_SIZE), {"Mine": {"difficulty": "insanity"}}
    ui_driver.window.career.update_profile(
        lambda profile: profile.copy_with(customs=original_customs)
    )
    choose_buttons(ui_driver, "Play", "Custom", "Save")
    ui_driver.type_text("Mine")
    ui_driver.tap_keys("RETURN")
    assert ui_driver.window.career.profile.customs == original_customs
    choose_buttons(ui_driver, "Replace")
    assert ui_driver.window.career.profile.customs == {"Mine": {"difficulty": "quick"}}
    choose_buttons(ui_driver, "Custom")
    ui_driver.tap_keys("UP", "RETURN")
    choose_buttons(ui_driver, "Delete")
    assert (ui_driver.window.career.profile.customs, get_row_value(ui_driver, "Difficulty")) == (
        {},
        "Quick",
    )


@pytest.mark.parametrize("values", [{"difficulty": "Quick"}, {"evidence": "1"}])
def test_a_custom_difficulty_typed_into_the_profile_can_be_changed(create_ui_driver, values):
    ui_driver = create_ui_driver(SMALL_SIZE)
    ui_driver.window.career.update_profile(
        lambda profile: profile.copy_with(customs={"Mine": values})
    )
    ui_driver.window.preferences.update(lambda profile: profile.copy_with(custom="Mine"))
    choose_buttons(ui_driver, "Play", "Custom", "Start from")
    assert get_row_value(ui_driver, "Start from") == "Amateur"


def test_a_new_player_may_choose_every_difficulty(create_ui_driver):
    ui_driver, difficulty_labels = create_ui_driver(SMALL_SIZE), set()
    choose_buttons(ui_driver, "Play")
    focus_button(ui_driver, "Difficulty")
    for _ in range(5):
        ui_driver.tap_keys("RIGHT")
        difficulty_labels.add(get_row_value(ui_driver, "Difficulty"))
    assert difficulty_labels == {"Amateur", "Intermediate", "Professional", "Nightmare", "Insanity"}


def test_purchased_gear_is_in_the_truck(create_ui_driver):
    ui_driver = create_ui_driver(SMALL_SIZE)
    ui_driver.window.career.update_profile(lambda profile: profile.copy_with(xp=400, tasks={}))
    choose_buttons(ui_driver, "Play", "Loadout")
    ui_driver.tap_keys("RIGHT", "RETURN", "RIGHT", "RETURN", "LEFT", "RETURN")
    choose_buttons(ui_driver, "Buy")
    assert ui_driver.top_scene.get_status_text() == f"${150 - 30 - 90}, level 3"
    ui_driver.tap_keys("ESCAPE")
    choose_buttons(ui_driver, "Start")
    gear = ui_driver.top_scene.session.world.each(Gear)
    assert [gear_item.tier for _item, gear_item in gear if gear_item.kind == "flashlight"] == [2, 2]


def test_the_result_screens_rows_add_up_to_the_pay(create_ui_driver):
    ui_driver = create_ui_driver(SMALL_SIZE)
    ui_driver.window.career.update_profile(
        lambda profile: profile.copy_with(bought={"crucifix": 2})
    )
    start_career_contract(ui_driver, "difficulty=intermediate", "weather=blood_moon")
    ui_driver.window.career.update_profile(lambda profile: profile.copy_with(tasks={"identify": 0}))
    ui_driver.session.run("kill p1")
    win_contract(ui_driver)
    total = 0
    for _label, amount_text in ui_driver.top_scene.pay_rows:
        total = (
            total * float(amount_text[2:])
            if amount_text[0] == "×"
            else total + int(amount_text[1:])
        )
    assert (
        round(total)
        == ui_driver.top_scene.total_pay
        == ui_driver.window.career.profile.money
        == 110 + 50 + 15
    )
    assert {"Interactions", "Manifestations", "Hunts", "Time"} <= dict(
        ui_driver.top_scene.summary_rows
    ).keys()
    choose_buttons(ui_driver, "On to your career", "See your career")
    assert get_row_value(ui_driver, "Today: Name the right ghost") == "Done"
    assert [row.value for row in ui_driver.top_scene.get_rows()].count("named 1 of 1") == 1


@pytest.mark.parametrize(
    ("argument", "expected_pay"), [("sanity=100", WINNING_PAY), ("Ghost=JINN", 0), ("SEED=3", 0)]
)
def test_playing_again_pays_only_if_the_first_did(create_ui_driver, argument, expected_pay):
    ui_driver = start_career_contract(create_ui_driver(SMALL_SIZE), argument)
    for _ in range(2):
        win_contract(ui_driver)
        assert ui_driver.top_scene.total_pay == expected_pay
        choose_buttons(ui_driver, "Play again")
    assert ui_driver.window.career.profile.money == 2 * expected_pay


def test_the_lab_pays_nothing(create_ui_driver):
    ui_driver = create_ui_driver(SMALL_SIZE)
    LabScene.start_contract(
        ui_driver.window, build_play_settings(ui_driver.window.rules, [MAP_ARGUMENT]), is_paid=True
    )
    for _ in range(2):
        win_contract(ui_driver)
        assert type(ui_driver.top_scene) is ResultScene
        choose_buttons(ui_driver, "Play again")
    assert ui_driver.window.career.store.value == Profile()


def test_recordings_are_capped_but_a_kept_one_stays(create_ui_driver, home):
    ui_driver = create_ui_driver(SMALL_SIZE)
    ui_driver.window.preferences.update(lambda profile: profile.copy_with(recordings=2))
    start_career_contract(ui_driver)
    for contract_index in range(4):
        win_contract(ui_driver)
        choose_buttons(ui_driver, *["Keep the recording"] * (contract_index == 0), "Play again")
    names = [path.name for path in (home / "recordings").iterdir()]
    assert sorted(name.startswith("kept_") for name in names) == [False, False, True]


def test_a_corrupt_profile_is_reported_on_the_first_screen(create_ui_driver, home):
    create_ui_driver(SMALL_SIZE).window.career.update_profile(
        lambda profile: profile.copy_with(money=70)
    )
    (home / "profile.json").write_text("{")
    ui_driver = create_ui_driver(SMALL_SIZE)
    assert "set aside" in ui_driver.top_scene.text
    choose_buttons(ui_driver, "OK", "Career")
    assert ui_driver.top_scene.get_status_text() == "$220, level 1"


@posix_only
def test_the_result_screen_reports_a_full_disk_and_play_continues(create_ui_driver, capsys):
    ui_driver = start_career_contract(create_ui_driver(SMALL_SIZE))
    with simulate_full_disk():
        win_contract(ui_driver)
        ui_driver.run_frame()
    assert "Could not save" in ui_driver.top_scene.text
    choose_buttons(ui_driver, "OK")
    assert "not saved yet" in ui_driver.top_scene.note
    choose_buttons(ui_driver, "Play again")
    assert create_ui_driver(SMALL_SIZE).window.career.profile.money == WINNING_PAY
