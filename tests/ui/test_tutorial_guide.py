"""The first contract's hints, the screens that follow it, and the handbook."""

from game.components.ghost import Manifesting
from game.contract.settings import parse_settings
from game.loading import ModSelection
from game.ui.hud.tutorial_conditions import TutorialConditions
from game.ui.render.draw_list import DrawList
from game.ui.render.ui_painter import UiPainter
from game.ui.scenes.career.contract_setup_scene import ContractSetupScene
from game.ui.scenes.play.play_scene import PlayScene
from tests.modding.mod_files import write_mod
from tests.ui.helpers import (
    MAP_ARGUMENT,
    SMALL_SIZE,
    choose_buttons,
    focus_button,
    start_career_contract,
    win_contract,
)


def get_hint_title(ui_driver, script=""):
    """Run `script` and one frame, and return the hint's title, or None without a guide."""
    ui_driver.session.run(script)
    ui_driver.run_frame(dt=0)
    guide = ui_driver.scene.presenter.hud.guide
    return guide and guide.hint.title


def expire_hint(ui_driver):
    """Draw the current hint for its `max_seconds`."""
    current_hint = ui_driver.scene.presenter.hud.guide.hint
    for _ in range(int(current_hint.max_seconds)):
        ui_driver.scene.draw(
            UiPainter(DrawList(ui_driver.screen.size), ui_driver.window.art_library), 1
        )


def test_the_hints_follow_a_whole_contract(create_ui_driver):
    ui_driver = create_ui_driver(SMALL_SIZE)
    settings = parse_settings(
        ui_driver.window.rules, [MAP_ARGUMENT, "setup=0", "ghost=demon", "seed=1"]
    )
    PlayScene.start_contract(ui_driver.window, settings, is_paid=True)
    ui_driver.attach_session()
    truck_script = f"tp p1 {ui_driver['p1.x']} {ui_driver['p1.y']}"
    assert get_hint_title(ui_driver, "ghost freeze") == "Your first contract"
    assert get_hint_title(ui_driver, "press p1 fetch flashlight") == "Take your gear"
    assert (
        get_hint_title(ui_driver, "press p1 fetch emf_reader\npress p1 fetch thermometer")
        == "Light your way"
    )
    assert get_hint_title(ui_driver, "press p1 flashlight") == "Go in"
    assert get_hint_title(ui_driver, "door front open\ntp p1 Kitchen\nbreaker off") == "No power"
    assert get_hint_title(ui_driver, "breaker on") == "Turn the lights on"
    for title in ("Find its room", "Use the EMF reader", "Look for the cold"):
        assert get_hint_title(ui_driver, "lights Kitchen on") == title
        expire_hint(ui_driver)
    assert get_hint_title(ui_driver) == "Gather evidence"
    cold_script = "tp ghost Kitchen\npress p1 slot 3\npress p1 use\nset room.Kitchen.temperature 4"
    assert get_hint_title(ui_driver, cold_script) == "A cold spot"
    assert get_hint_title(ui_driver, "set room.Kitchen.temperature -5\nwait 5") == "Evidence!"
    assert (
        get_hint_title(ui_driver, f"press p1 mark freezing found\n{truck_script}")
        == "Swap your tools"
    )
    assert get_hint_title(ui_driver, "set p1.sanity 30") == "Your sanity is low"
    assert get_hint_title(ui_driver, "tp p1 Kitchen\nset p1.unkillable true\nghost hunt") == "Hide!"
    assert get_hint_title(ui_driver, "wait 30") == "It is over"
    expire_hint(ui_driver)
    assert (
        get_hint_title(ui_driver, "press p1 mark writing found\npress p1 mark ultraviolet found")
        == "Name the ghost"
    )
    assert get_hint_title(ui_driver, "press p1 pick demon") == "Drive away"


def test_the_guide_can_be_skipped_permanently(create_ui_driver):
    ui_driver = start_career_contract(create_ui_driver(SMALL_SIZE))
    ui_driver.tap_keys("BACKSPACE")
    assert get_hint_title(ui_driver) is None
    assert get_hint_title(start_career_contract(create_ui_driver(SMALL_SIZE))) is None


def test_only_the_first_paid_contract_has_the_guide_and_the_career_introduction(create_ui_driver):
    assert get_hint_title(create_ui_driver(SMALL_SIZE).start_contract(MAP_ARGUMENT)) is None
    ui_driver = start_career_contract(create_ui_driver(SMALL_SIZE))
    win_contract(ui_driver)
    choose_buttons(ui_driver, "On to your career", "Choose the next place")
    assert type(ui_driver.top_scene) is ContractSetupScene
    assert get_hint_title(start_career_contract(ui_driver)) is None
    win_contract(ui_driver)
    assert "Main menu" in [button.label for button in ui_driver.top_scene.buttons]


def test_the_handbook_shows_a_mods_config_and_gear(create_ui_driver, tmp_path):
    data = '[hunt]\nhears_voices = 13.5\n[gear.net]\nname = "Net"\nart = "gear/salt"\n'
    ui_driver = create_ui_driver(
        SMALL_SIZE, mod_selection=ModSelection([str(write_mod(tmp_path, "loud", data=data))])
    ).start_contract(MAP_ARGUMENT)
    ui_driver.tap_keys("J", "3")
    focus_button(ui_driver, "Hunts and hiding")
    assert "voices within 13.5 m" in " ".join(
        ui_driver.top_scene.pages[ui_driver.top_scene.focused_index].paragraphs
    )
    ui_driver.tap_keys("UP", "UP", "UP", "UP", "RIGHT")
    assert ui_driver.top_scene.pages[ui_driver.top_scene.focused_index].title == "Net"


def test_the_hint_at_the_open_front_door_is_to_find_the_room(create_ui_driver):
    ui_driver = start_career_contract(create_ui_driver(SMALL_SIZE))
    ui_driver.session.run("ghost freeze\ngive p1 thermometer")
    ui_driver.session.run(f"tp p1 {ui_driver['p1.x']} {ui_driver['p1.y'] - 5}\ndoor front open")
    conditions = TutorialConditions(ui_driver.session.world, ui_driver.scene.presenter.view.viewer)
    assert not (conditions.is_inside or conditions.is_in_truck)
    assert get_hint_title(ui_driver) == "Find its room"


def test_a_manifestation_is_explained_only_to_someone_who_sees_it(create_ui_driver):
    ui_driver = start_career_contract(create_ui_driver(SMALL_SIZE))
    script = "door front open\nghost freeze\ntp p1 8 10\ntp ghost 10 10\nghost manifest"
    assert get_hint_title(ui_driver, script) == "It shows itself"
    assert get_hint_title(ui_driver, "tp p1 Bedroom") != "It shows itself"
    assert ui_driver.session.world.each(Manifesting)
