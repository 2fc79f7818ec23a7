"""The title screen and its main menu."""

from collections.abc import Callable
from functools import partial

from game.career.suspended_paths import list_suspended_ids
from game.engine.text import _
from game.ui.background_task import BackgroundTask
from game.ui.render import theme
from game.ui.render.ui_painter import UiPainter, render_key_prompts
from game.ui.widgets.menu import Menu, build_button_column
from game.ui.widgets.title_background import draw_title_background, prerender_title_background
from game.ui.window import Scene, Window
lazy from game.ui.scenes.career.career_introduction_scene import CareerIntroductionScene
lazy from game.ui.scenes.career.career_scene import CareerScene, format_money_and_level
lazy from game.ui.scenes.career.contract_setup_scene import ContractSetupScene
lazy from game.ui.scenes.lab.lab_scene import LabScene
lazy from game.ui.scenes.lobby.play_together_scene import PlayTogetherScene
lazy from game.ui.scenes.menus.mods_scene import ModsScene
lazy from game.ui.scenes.menus.practice_scene import PracticeScene
lazy from game.ui.scenes.menus.recordings_scene import RecordingsScene
lazy from game.ui.scenes.menus.resume_contract import resume_latest_contract
lazy from game.ui.scenes.play.play_scene import PlayScene
lazy from game.ui.scenes.settings.settings_scene import SettingsScene

_MENU_LEFT, _MENU_WIDTH, _MAX_ROW_HEIGHT = 96, 320, 46


class TitleScene(Menu):
    """The main menu, over the animated title background. It works before the rules load."""

    supports_text_scaling = True

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._can_continue = bool(list_suspended_ids())
        self._elapsed_seconds = 0.0
        self._background_task: BackgroundTask[None] | None = None

    def on_uncovered(self) -> None:
        """Add or remove the Continue button if suspended contracts have appeared or gone."""
        if self._can_continue != bool(list_suspended_ids()):
            self._can_continue, self.focused_index = not self._can_continue, 0

    def go_back(self) -> None:
        """Move the focus to the Quit button."""
        self.focused_index = len(self.buttons) - 1

    def update(self, dt: float) -> None:
        """Advance the background, and open the career introduction after the first payout."""
        self.window.audio.update_ambience({"night": 1}, dt)
        self._elapsed_seconds += dt
        if self.window.is_career_introduction_pending:
            self.window.is_career_introduction_pending = False
            self.push_scene(CareerIntroductionScene(self.window))

    def _build_items(self) -> list[tuple[str, Callable[[], object], str]]:
        """Return the (label, callback, description) of each button."""
        window = self.window

        def build_opener(create_scene: Callable[[], Scene]) -> Callable[[], None]:
            """Return a callback that waits for the rules, then pushes `create_scene()`."""

            def open_scene() -> None:
                """Push the scene, whose module is imported by then."""
                window.wait_for_rules()
                self.push_scene(create_scene())

            return open_scene

        def resume_contract() -> None:
            """Wait for the rules, then continue the latest suspended contract."""
            window.wait_for_rules()
            resume_latest_contract(window)

        continue_item = (
            _("Continue"),
            resume_contract,
            _("The contract you left."),
        )
        return [
            *[continue_item] * self._can_continue,
            (
                _("Play"),
                build_opener(lambda: ContractSetupScene(window, PlayScene)),
                _("Take a new contract."),
            ),
            (
                _("Play together"),
                build_opener(lambda: PlayTogetherScene(window)),
                _("Up to four players, with one code to join."),
            ),
            (
                _("Career"),
                build_opener(lambda: CareerScene(window)),
                format_money_and_level(window.career) if window.has_rules else "",
            ),
            (
                _("Practice"),
                build_opener(lambda: PracticeScene(window)),
                _("Study one ghost, or take a quiz of hunts."),
            ),
            (
                _("Lab"),
                build_opener(lambda: ContractSetupScene(window, LabScene)),
                _("Play with the rules in view: overlays, a console, rewind."),
            ),
            (
                _("Recordings"),
                build_opener(lambda: RecordingsScene(window)),
                _("Watch or debrief a past contract."),
            ),
            (_("Mods"), build_opener(lambda: ModsScene(window)), _("New ghosts, tools and rules.")),
            (
                _("Settings"),
                build_opener(lambda: SettingsScene(window)),
                _("Language, keys, picture and sound."),
            ),
            (_("Quit"), window.request_quit, ""),
        ]

    def _draw_background(self, painter: UiPainter) -> None:
        """Draw the title image. At start-up it is rendered on a thread, and is plain until then."""
        if not self.window.has_rules and not self._background_task:
            self._background_task = BackgroundTask(
                partial(prerender_title_background, painter.art_library, painter.draw_list.size)
            )
        if self._background_task and not self._background_task.is_done:
            painter.draw_list.fill(theme.BACKGROUND)
        else:
            draw_title_background(painter, self._elapsed_seconds)

    def draw(self, painter: UiPainter, dt: float) -> None:
        """Draw the background, the logo, the buttons and the focused button's description."""
        self._draw_background(painter)
        items, scale = self._build_items(), min(1, painter.height / 720) ** 2
        top = max(painter.height / 2 - 330, 12)
        painter.draw_text("Coldspot", (_MENU_LEFT - 4, top), 88 * scale, theme.TEXT, "bold")
        tagline = _("Find its room. Name it. Get out.")
        top = (
            painter.draw_text(
                tagline, (_MENU_LEFT, top + 104 * scale), 34, theme.COLD, "hand"
            ).bottom
            + 24 * scale
        )
        row_height = min(_MAX_ROW_HEIGHT, (painter.height - top - 60) / len(items))
        button_items = (item[:2] for item in items)
        self.draw_buttons(
            painter,
            build_button_column(_MENU_LEFT, top, _MENU_WIDTH, *button_items, height=row_height - 8),
        )
        description_position = _MENU_LEFT, self.buttons[-1].rect.bottom + 12
        painter.draw_text(
            items[self.focused_index][2],
            description_position,
            17,
            theme.MUTED,
            wrap_width=_MENU_WIDTH + 120,
        )
        key_hints = (
            (self.key_bindings.get_label("choose"), _("Choose")),
            (self.key_bindings.get_label("accept"), _("Accept")),
        )
        painter.draw_surface(
            render_key_prompts(painter.art_library, painter.scale, key_hints),
            (painter.width - 24, painter.height - 24),
            "bottomright",
        )
