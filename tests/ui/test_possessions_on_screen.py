"""Each cursed possession, used with the keyboard and checked in screenshots."""

import pytest

from game.components.cursed import Circle, Doll
from game.ui.scenes.play.speech_scene import SpeechScene
from tests.ui.helpers import MAP_ARGUMENT, choose_buttons, count_changed_pixels, get_pixels

# Regions of a 320 by 180 screen, as (left, top, right, bottom).
CARD_REGION, BOARD_REGION, DOLL_REGION = (85, 43, 125, 110), (210, 16, 314, 72), (256, 80, 296, 135)
PLAYER_REGION = (140, 70, 180, 110)


@pytest.fixture
def start_with_item(create_ui_driver):
    """Return a function that starts a contract, gives p1 `item`, and returns the driver."""

    def start_contract(item):
        ui_driver = create_ui_driver((320, 180)).start_contract(
            MAP_ARGUMENT, "cursed=0", "setup=0", "drain=0", "room=Bedroom"
        )
        ui_driver.session.run(f"ghost freeze\ndoor front open\ntp p1 10 11\ngive p1 {item}")
        ui_driver.run_for(0.5)
        return ui_driver

    return start_contract


def capture_region(ui_driver, region):
    """Return the screen's pixels in `region`."""
    left, top, right, bottom = region
    return get_pixels(ui_driver.screen)[left:right, top:bottom]


def get_events(ui_driver, name):
    """Return the recorded events of type `name`."""
    return [entry for entry in ui_driver.session.recorder.events if entry["event"] == name]


def test_a_tarot_card_shows_and_burns_away(start_with_item):
    ui_driver = start_with_item("tarot")
    baseline = capture_region(ui_driver, CARD_REGION)
    ui_driver.tap_keys("F")
    assert len(get_events(ui_driver, "card_drawn")) == 1
    assert count_changed_pixels(baseline, capture_region(ui_driver, CARD_REGION)) > 2000
    ui_driver.run_for(4.6, dt=0.2)
    assert count_changed_pixels(baseline, capture_region(ui_driver, CARD_REGION)) < 200


def test_the_board_spells_its_answer_and_closes_on_goodbye(start_with_item):
    ui_driver = start_with_item("ouija")
    baseline = capture_region(ui_driver, BOARD_REGION)
    ui_driver.tap_keys("F", "V")
    choose_buttons(ui_driver, "How did you die?")
    assert ui_driver["p1.sanity"] == 95
    initial_board = capture_region(ui_driver, BOARD_REGION)
    assert initial_board.mean() > 3 * baseline.mean()
    ui_driver.run_for(0.5)
    assert (
        count_changed_pixels(initial_board, capture_region(ui_driver, BOARD_REGION)) > 30
    )  # the planchette
    ui_driver.tap_keys("V")
    ui_driver.type_text('"Au revoir"')
    ui_driver.tap_keys("RETURN")
    ui_driver.run_for(4, dt=0.2)
    assert capture_region(ui_driver, BOARD_REGION).mean() < initial_board.mean() / 3
    ui_driver.session.run("tp p1 Cellar\nwait 1")
    assert not ui_driver["ghost.hunting"]


def test_the_mirror_shows_the_favorite_room_until_a_step(start_with_item):
    ui_driver = start_with_item("mirror")
    baseline, view = get_pixels(ui_driver.screen), ui_driver.scene.presenter.view
    ui_driver.tap_keys("F")
    ui_driver.run_for(0.5)
    assert view.camera.center[0] > 14 > ui_driver["p1.x"]  # the bedroom begins at 14
    assert count_changed_pixels(baseline, get_pixels(ui_driver.screen)) > 3000
    assert ui_driver["p1.sanity"] == 80
    ui_driver.hold_key("A", 0.3)
    assert not view.is_remote_view


def test_the_music_box_is_heard_and_ripples(start_with_item, monkeypatch):
    ui_driver, played_sounds = start_with_item("music_box"), []
    monkeypatch.setattr(
        ui_driver.window.audio, "play_sound", lambda name, *_how: played_sounds.append(name)
    )
    baseline = capture_region(ui_driver, PLAYER_REGION)
    ui_driver.tap_keys("F")
    ui_driver.run_for(0.3)
    assert count_changed_pixels(baseline, capture_region(ui_driver, PLAYER_REGION)) > 40
    assert any("music" in name for name in played_sounds)


def test_the_circles_candles_are_lit_one_by_one(start_with_item):
    ui_driver = start_with_item("circle")
    ui_driver.session.run("give p1 igniter")
    ((_item, circle),) = ui_driver.session.world.each(Circle)
    for expected_count in range(1, 6):
        before = capture_region(ui_driver, PLAYER_REGION)
        ui_driver.tap_keys("E")
        assert circle.lit_count == expected_count
        assert count_changed_pixels(before, capture_region(ui_driver, PLAYER_REGION))
    ui_driver.run_for(5.4, dt=0.2)
    assert ui_driver["ghost.hunting"]


def test_the_doll_shows_its_pins(start_with_item):
    ui_driver = start_with_item("voodoo")
    baseline = capture_region(ui_driver, DOLL_REGION)
    ui_driver.tap_keys("F")
    assert ui_driver.session.world.each(Doll)[0][1].pushed_count == 1
    assert 3 < count_changed_pixels(baseline, capture_region(ui_driver, DOLL_REGION)) < 100
    ui_driver.tap_keys("G")
    assert count_changed_pixels(baseline, capture_region(ui_driver, DOLL_REGION)) > 500


def test_using_the_paw_lists_its_wishes(start_with_item):
    ui_driver = start_with_item("monkey_paw")
    ui_driver.tap_keys("F")
    assert type(ui_driver.top_scene) is SpeechScene
    choose_buttons(ui_driver, "I wish to be sane")
    assert ui_driver["p1.sanity"] == 50
    ui_driver.tap_keys("F")
    descriptions = {line.text: line.description for line in ui_driver.top_scene.options}
    # The refusal reason replaces it.
    assert "Everyone is set to 50" not in descriptions["I wish to be sane."]
