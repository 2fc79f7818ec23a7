"""A modal dialog with a title, a message and a column of choices."""

from collections.abc import Callable

import pygame

from game.ui.render import theme
from game.ui.render.ui_painter import UiPainter
from game.ui.widgets.menu import Menu, build_button_column, dim_background
from game.ui.window import Window

_WIDTH, _LONG_TEXT_WIDTH = 560, 900
_LONG_TEXT_THRESHOLD = 300  # In characters. Longer text gets the wide layout.


class Dialog(Menu):
    """A modal dialog whose `choices` are (label, optional callback) pairs.

    It closes before it calls the selected callback. The back action selects the last choice.
    """

    is_overlay = supports_text_scaling = True

    def __init__(
        self, window: Window, title: str, text: str, *choices: tuple[str, Callable[[], None] | None]
    ) -> None:
        super().__init__(window)
        self.title, self.text, self.choices = title, text, choices

    def go_back(self) -> None:
        """Select the last choice."""
        self._build_choice_handler(self.choices[-1][1])()

    def _build_choice_handler(self, callback: Callable[[], None] | None) -> Callable[[], None]:
        """Return a function that closes the dialog, then calls `callback` unless it is None."""

        def close_and_call() -> None:
            """Close the dialog and call `callback`."""
            self.window.pop_scene()
            if callback:
                callback()

        return close_and_call

    def draw(self, painter: UiPainter, dt: float) -> None:
        """Dim the scene below and draw the dialog, sized to fit its text."""
        dim_background(painter)
        width = _LONG_TEXT_WIDTH if len(self.text) > _LONG_TEXT_THRESHOLD else _WIDTH
        text_width, non_text_height = width - 60, 116 + 52 * len(self.choices)
        panel_rect = painter.draw_panel(
            width, non_text_height + painter.measure_text(self.text, 18, wrap_width=text_width)[1]
        )
        painter.draw_text(
            self.title,
            (panel_rect.x + 30, panel_rect.y + 24),
            30,
            face="bold",
            max_width=text_width,
        )

        def draw_text(area: pygame.FRect) -> float:
            """Draw the message in `area`, and return its bottom y coordinate."""
            return painter.draw_text(
                self.text, area.topleft, 18, theme.MUTED, wrap_width=text_width
            ).bottom

        text_rect = pygame.FRect(
            panel_rect.x + 30, panel_rect.y + 72, text_width, panel_rect.h - non_text_height
        )
        self.scroll_pane.draw(painter, text_rect, draw_text)
        items = [(label, self._build_choice_handler(callback)) for label, callback in self.choices]
        self.draw_buttons(
            painter, build_button_column(text_rect.x, text_rect.bottom + 22, text_width, *items)
        )
