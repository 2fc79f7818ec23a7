"""The pause menu."""

from collections.abc import Callable
from functools import partial

import pygame

from game.engine.text import _
from game.ui.render import theme
from game.ui.render.ui_painter import UiPainter
from game.ui.scenes.settings.settings_scene import SettingsScene
from game.ui.widgets.dialog import Dialog
from game.ui.widgets.key_table import KEY_ROW_HEIGHT, draw_key_table
from game.ui.widgets.menu import Menu, build_button_column, dim_background
from game.ui.window import Window

type MenuItem = tuple[str, Callable[[], None]]  # a button's label and callback


class PauseScene(Menu):
    """Shows the contract's summary, the exit options and the key reference.

    `on_suspend` is None if the contract cannot be suspended.
    """

    is_overlay = supports_text_scaling = True
    is_shared = False  # selects the keys of a shared contract

    def __init__(
        self,
        window: Window,
        get_summary: Callable[[], str],
        on_abandon: Callable[[], None],
        on_suspend: Callable[[], None] | None,
    ) -> None:
        super().__init__(window)
        self.get_summary, self.on_abandon, self.on_suspend = get_summary, on_abandon, on_suspend

    def _build_confirmation_opener(
        self, title: str, on_confirm: Callable[[], None], text: str = ""
    ) -> Callable[[], None]:
        """Return a callback that asks `title`, and calls `on_confirm` if the player agrees.

        `text` states the consequence, which by default is the end of the contract.
        """
        text = text or _("The contract ends here, with no verdict.")
        choices = (_("Yes"), on_confirm), (_("No, keep playing"), None)

        def open_confirmation() -> None:
            """Open the dialog with the focus on the choice that keeps playing."""
            dialog = Dialog(self.window, title, text, *choices)
            dialog.focused_index = 1
            self.window.push_scene(dialog)

        return open_confirmation

    def _build_items(self) -> list[MenuItem]:
        """Return the (label, callback) pair of each button."""
        abandon_item = (
            _("Abandon the contract"),
            self._build_confirmation_opener(_("Abandon the contract?"), self.on_abandon),
        )
        if self.on_suspend:
            exit_items = [
                (_("Suspend"), self.on_suspend),
                abandon_item,
                (_("Suspend and quit"), self.window.request_quit),
            ]
        else:
            exit_items = [
                abandon_item,
                (
                    _("Quit the game"),
                    self._build_confirmation_opener(_("Quit the game?"), self.window.request_quit),
                ),
            ]
        settings_item = self._build_settings_item()
        return [(_("Resume"), self.go_back), *exit_items[:-1], settings_item, exit_items[-1]]

    def _build_settings_item(self) -> MenuItem:
        """Return the button that opens the settings."""
        return _("Settings"), lambda: self.push_scene(SettingsScene(self.window))

    def get_title(self) -> tuple[str, theme.Color]:
        """Return the translated title and its color."""
        return _("Paused"), theme.TEXT

    def draw(self, painter: UiPainter, dt: float) -> None:
        """Draw the summary and buttons on the left, and the key reference on the right."""
        dim_background(painter)
        row_count = len(self.key_bindings.build_help_rows(self.is_shared))
        panel_rect = painter.draw_panel(900, 112 + KEY_ROW_HEIGHT * row_count)
        left, (title, title_color) = panel_rect.x + 36, self.get_title()
        painter.draw_text(title, (left, panel_rect.y + 28), 34, title_color, "bold", max_width=330)
        painter.draw_text(
            self.get_summary(), (left, panel_rect.y + 78), 16, theme.MUTED, wrap_width=300
        )
        items = self._build_items()
        height = min(44, (panel_rect.h - 166) / len(items) - 8)
        self.draw_buttons(
            painter, build_button_column(left, panel_rect.y + 160, 300, *items, height=height)
        )
        side_rect = pygame.FRect(
            panel_rect.x + 390, panel_rect.y + 30, panel_rect.w - 420, panel_rect.h - 50
        )
        self.scroll_pane.draw(painter, side_rect, partial(self.draw_side_column, painter))

    def draw_side_column(self, painter: UiPainter, area: pygame.FRect) -> float:
        """Draw the key table in `area`, and return its bottom y coordinate."""
        key_rows = self.key_bindings.build_help_rows(self.is_shared)
        draw_key_table(painter, area.x, area.y, key_rows, area.w)
        mouse_hint = _(
            "The mouse is optional: hold the right button to aim, and click to interact."
        )
        return painter.draw_text(
            "" if self.key_bindings.is_gamepad_active else mouse_hint,
            (area.x, area.y + 8 + KEY_ROW_HEIGHT * len(key_rows)),
            16,
            theme.MUTED,
            wrap_width=area.w,
        ).bottom
