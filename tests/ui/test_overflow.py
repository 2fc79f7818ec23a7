"""Every screen's text is legible in every language, at the default and the largest text size."""

import secrets
from contextlib import closing
from unittest import mock

import pytest

from game.components.gear import GearDefinition
from game.components.reward import DailyTaskDefinition
from game.engine.errors import ModFailure
from game.engine.text import ENGLISH, _
from game.lab.session import Session
from game.loading import ModSelection
from game.net.messages import MAX_CHAT_LENGTH, MAX_NAME_LENGTH
from game.ui.hud import tutorial_guide
from game.ui.scenes.journal.chapter import Chapter
from game.ui.scenes.lab.lab_scene import LabScene
from game.ui.scenes.play.mod_failure_scene import ModFailureScene
from game.ui.scenes.play.more_actions_scene import MoreActionsScene
from game.ui.scenes.settings.flashing_dialog import build_flashing_dialog
from game.ui.widgets.contract_menu import ContractMenu
from game.ui.widgets.list_menu import ListMenu
from game.ui.widgets.menu import Menu
from game.ui.window import Scene
from tests.modding.mod_files import write_mod
from tests.ui.helpers import MAP_ARGUMENT, SMALL_SIZE, start_career_contract
from tests.ui.lobby_support import LobbyDriver
from tests.ui.shared_tour import visit_shared_contract
from tests.ui.text_layout_checker import TextLayoutChecker
from tools.messages import find_catalog_paths

LANGUAGES = [ENGLISH, *(path.parts[-3] for path in find_catalog_paths())]
ENTER_KITCHEN_SCRIPT = "door front open\nghost freeze\ntp p1 Kitchen\nwait 0.5"


class ScreenTour:
    """Navigates with `ui_driver`, and checks each screen with `layout_checker`."""

    def __init__(self, ui_driver, layout_checker):
        self.ui_driver, self.layout_checker = ui_driver, layout_checker

    def check_screen(self, *key_names):
        """Tap `key_names`, check the top scene, and return its texts."""
        self.ui_driver.tap_keys(*key_names)
        self.ui_driver.run_frame(dt=0)
        return self.layout_checker.check_top_scene(self.ui_driver.window)

    def run_script(self, script):
        """Run the lab `script` on the top scene, check that scene, and return its texts."""
        Session.attach_to(self.ui_driver.top_scene.session).run(script)
        return self.check_screen()

    def check_each_button(self, *key_names):
        """Tap `key_names`, and check the top scene with the focus on each button in turn."""
        self.check_screen(*key_names)
        scene = self.ui_driver.top_scene
        for button_index in reversed(range(len(scene.buttons))):
            scene.focused_index = button_index
            self.layout_checker.check_top_scene(self.ui_driver.window)

    def press_button(self, english_label):
        """Press the button for `english_label`, and check the resulting scene."""
        self.check_screen()
        labels = [button.label for button in self.ui_driver.top_scene.buttons]
        self.ui_driver.top_scene.focused_index = labels.index(_(english_label))
        self.ui_driver.tap_keys("RETURN")
        if hasattr(self.ui_driver.top_scene, "buttons"):
            self.check_each_button()
        else:
            self.check_screen()

    def cycle_option(self, english_label, step_count):
        """Check `step_count` successive values of the option `english_label`."""
        self.check_screen()
        self.ui_driver.top_scene.focused_index = [
            button.label for button in self.ui_driver.top_scene.buttons
        ].index(_(english_label))
        for _step in range(step_count):
            self.check_screen("RIGHT")

    def return_to(self, scene):
        """Pop scenes until `scene` is the top one."""
        while self.ui_driver.top_scene is not scene:
            self.ui_driver.window.pop_scene()


def visit_menus(tour):
    """Check the menus and dialogs outside a contract."""
    title, window = tour.ui_driver.top_scene, tour.ui_driver.window
    window.career.update_profile(
        lambda profile: profile.copy_with(
            tasks=dict.fromkeys(window.rules.table(DailyTaskDefinition), 0)
        )
    )
    tour.check_each_button()
    for path in (
        ("Career",),
        ("Mods",),
        ("Recordings",),
        ("Settings", "Keys", "Reset every key"),
        ("Play", "Custom difficulty", "Save and use"),
        ("Play", "Loadout"),
    ):
        for label in path:
            tour.press_button(label)
        tour.return_to(title)
    tour.press_button("Play")
    tour.cycle_option("Difficulty", 6)
    tour.return_to(title)
    tour.press_button("Settings")
    tour.press_button("Keys")
    tour.check_screen("DOWN", "RETURN")
    tour.check_screen("J")  # J is already bound.
    tour.return_to(title)
    window.push_scene(build_flashing_dialog(window))
    tour.check_each_button()
    window.push_scene(ModFailureScene(window, ModFailure("some_mod", "It broke.")))
    tour.check_each_button()


def visit_contract(tour):
    """Check the screens of a paid contract, from its start to its recording."""
    ui_driver = start_career_contract(tour.ui_driver, "bots=3", "cursed=0")
    tour.check_screen()
    tour.check_each_button("E")  # the shelf
    tour.check_screen("ESCAPE")
    tour.run_script("press p1 order wait all\nwait 1")  # The bots answer on the radio.
    ui_driver.window.update_preferences(hints="brief")
    tour.check_screen()
    ui_driver.window.push_scene(MoreActionsScene(ui_driver.window, print))
    tour.check_each_button()
    tour.return_to(ui_driver.scene)
    tour.run_script(
        f"{ENTER_KITCHEN_SCRIPT}\ngive p1 photo_camera\ntp p1 8 10\ntp ghost 9 10\nface p1 0"
    )
    tour.run_script("ghost manifest\npress p1 use\npress p1 stopwatch")
    for key in ("4", "V", "ESCAPE"):
        tour.check_each_button(key)
        tour.return_to(ui_driver.scene)
    for key in ("J", "2", "3", "4"):
        tour.check_each_button(key)
    tour.return_to(ui_driver.scene)
    tour.check_screen("ESCAPE")
    tour.press_button("Abandon the contract")
    tour.return_to(ui_driver.scene)
    tour.run_script("tp p2 Bedroom\ntp p3 Gallery\ntp p4 Hall")  # apart, on the debrief's plan
    tour.run_script(f"ghost hunt\nwait 1\nverdict {ui_driver['ghost.type']}")
    result_scene = ui_driver.top_scene
    tour.press_button("Debrief")
    for key in ("TAB", "TAB", "RETURN", "F1"):  # the last two are the replay
        tour.check_screen(key)
    tour.return_to(result_scene)
    tour.press_button("On to your career")
    tour.check_each_button("ESCAPE")
    tour.press_button("Recordings")
    tour.check_each_button("RETURN")


def visit_lobby(tour):
    """Check the co-op menus, and a lobby of players with the widest names as host and guest."""
    driver, ui_driver = LobbyDriver(tour.ui_driver), tour.ui_driver
    driver.window.update_preferences(player_name="W" * MAX_NAME_LENGTH, bots=1)
    tour.press_button("Play together")
    menu = ui_driver.top_scene
    tour.press_button("Your name")
    tour.return_to(menu)
    with closing(driver):
        tour.press_button("Host on the local network")
        lobby = ui_driver.top_scene
        guests = [driver.add_guest("W" * MAX_NAME_LENGTH) for _index in range(3)]
        guests[0].update_profile(is_ready=True)
        guests[1].send_chat("W" * MAX_CHAT_LENGTH)
        ui_driver.type_text("W" * MAX_CHAT_LENGTH)
        driver.run_for()
        for label in ("Start", "Kick", "Access: by code", "Change contract", "Leave the group"):
            tour.press_button(label)
            tour.return_to(lobby)
        tour.press_button("Hide")
        tour.press_button("Show")
        guests[2].close()
        tour.return_to(menu)
        driver.run_for(3)  # a guest becomes the host
        tour.check_each_button()
        tour.press_button("Join on the local network")
        ui_driver.type_text("W" * MAX_CHAT_LENGTH)
        tour.check_screen("RETURN")
        tour.press_button("Erase all")
        ui_driver.type_text(lobby.group.code)
        assert _("Connecting") in tour.check_screen("RETURN")
        driver.run_for(1)
        tour.press_button("I am ready")
        driver.window.pop_scene()
    tour.press_button("Host on the local network")
    ui_driver.tap_keys("RETURN")  # Start
    driver.run_for(0.2)
    driver.window.pop_scene(menu)  # it suspends the contract
    for label in ("Continue", "Host on the local network"):
        tour.check_each_button()
        tour.press_button(label)
    assert _("Suspended contract") in tour.check_screen()


def visit_hints(tour):
    """Check each tutorial hint."""
    ui_driver = tour.ui_driver.start_contract(MAP_ARGUMENT)
    ui_driver.window.update_preferences(hints="guided")
    tour.run_script(ENTER_KITCHEN_SCRIPT)
    ui_driver.scene._guide = tutorial_guide.TutorialGuide()
    for hint in tutorial_guide.HINTS:
        with mock.patch.object(
            tutorial_guide, "HINTS", [hint._replace(when=lambda _conditions: True)]
        ):
            assert _(hint.title) in tour.check_screen()


def visit_gear(tour):
    """Check the HUD with each type of gear in hand."""
    ui_driver = tour.ui_driver.start_contract(MAP_ARGUMENT, "cursed=0", "friendly=true")
    ui_driver.window.update_preferences(hints="brief")
    tour.run_script(ENTER_KITCHEN_SCRIPT)
    for gear_id, definition in ui_driver.window.rules.table(GearDefinition).items():
        if gear_id == "circle":  # it is never held
            continue
        assert _(definition.name) in tour.run_script(
            f"give p1 {gear_id} {len(definition.tiers) or 1}"
        )
        tour.run_script("press p1 adjust\npress p1 use\nwait 0.2")
        if gear_id in ("ouija", "monkey_paw"):
            tour.check_each_button("V")
            tour.return_to(ui_driver.scene)
            ui_driver.session.run("press p1 say goodbye")
        ui_driver.session.run("press p1 drop\nset p1.sanity 100")
    for card in ("tower", "wheel", "hermit"):
        tour.run_script(f"tarot p1 {card}")


def visit_practice(tour):
    """Check a study and a quiz."""
    ui_driver = tour.ui_driver
    tour.press_button("Practice")
    practice_scene = ui_driver.top_scene
    tour.press_button("Banshee")  # it has the most tells
    tour.run_script(f"{ENTER_KITCHEN_SCRIPT}\nghost hunt")
    tour.return_to(practice_scene)
    tour.press_button("Quiz: name the hunter")
    Session.attach_to(ui_driver.top_scene.session).run(
        f"wait {ui_driver.top_scene.round.remaining_seconds}"
    )
    tour.check_each_button()
    tour.check_each_button("RETURN")


def visit_lab(tour):
    """Check the lab, its key reference and its console."""
    ui_driver = tour.ui_driver.start_contract(MAP_ARGUMENT, scene=LabScene)
    tour.run_script(ENTER_KITCHEN_SCRIPT)
    tour.check_screen("F1")
    tour.return_to(ui_driver.scene)
    tour.check_screen("RETURN")


def find_subclasses(base_type):
    """Return the direct and indirect subclasses of `base_type`."""
    return {
        descendant
        for subclass in base_type.__subclasses__()
        for descendant in (subclass, *find_subclasses(subclass))
    }


@pytest.fixture
def layout_checker(layout_checker: TextLayoutChecker, monkeypatch):
    """Extend the shared fixture to make each generated seed the largest possible one."""
    monkeypatch.setattr(secrets, "randbelow", lambda limit: limit - 1)
    return layout_checker


@pytest.mark.parametrize("text_size", [100, 130])
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_screen_can_be_read(create_ui_driver, layout_checker, tmp_path, language, text_size):
    ui_driver = create_ui_driver(
        SMALL_SIZE, mod_selection=ModSelection([str(write_mod(tmp_path, "some_mod"))])
    )
    ui_driver.window.update_preferences(language=language, text_size=text_size, calm_offered=True)
    tour, title = ScreenTour(ui_driver, layout_checker), ui_driver.top_scene
    with ui_driver.window.activate_translator():
        for visit_screens in (
            visit_menus,
            visit_contract,
            visit_lobby,
            visit_hints,
            visit_gear,
            visit_practice,
            visit_lab,
            visit_shared_contract,
        ):
            visit_screens(tour)
            tour.return_to(title)
    if layout_checker.errors:
        pytest.fail(
            "\n".join(
                f"{scene_name}: {error}" for error, scene_name in layout_checker.errors.items()
            ),
            False,
        )
    scene_types = {
        scene_type
        for scene_type in find_subclasses(Scene)
        if scene_type.__module__.startswith("game.")
    }
    assert scene_types - layout_checker.checked_scene_types == {
        Menu,
        ListMenu,
        ContractMenu,
        Chapter,
    }, "Add the new screen to a tour."


@pytest.mark.parametrize(
    ("expected", "position", "text_options"),
    [
        ("leaves the screen", (1270, 300), {}),
        ("leaves its panel", (160, 110), {}),
        ("overlaps", (110, 205), {}),
        ("15 px", (500, 500), {"size": 15}),
        ("compressed", (500, 500), {"max_width": 30}),
    ],
)
def test_the_layout_checker_detects_each_kind_of_error(
    create_ui_driver, layout_checker, expected, position, text_options
):
    class InvalidScene(Scene):
        def draw(self, painter, dt):
            painter.draw_box((100, 100, 100, 40))
            painter.draw_text("Sound", (100, 200))
            painter.draw_text("Faulty", position, **text_options)

    window = create_ui_driver(SMALL_SIZE).window
    window.push_scene(InvalidScene(window))
    layout_checker.check_top_scene(window)
    [error] = layout_checker.errors
    assert expected in error
