"""The base scene for a scrolling list of rows, with a description of the focused row."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import pygame

from game.engine.text import _
from game.ui.render import theme
from game.ui.render.theme import Color
from game.ui.render.ui_painter import UiPainter
from game.ui.widgets.menu import Button, Menu
from game.ui.widgets.title_background import draw_title_background
from game.ui.window import Window

_PANEL_SIZE = (1120, 620)
_LIST_WIDTH_FRACTION = 0.56
_ROW_HEIGHT = 40


class MenuRow(NamedTuple):
    """One row of a `ListMenu`. `on_adjust`, if set, is called with -1 for left and 1 for right."""

    label: str
    value: str = ""
    on_press: Callable[[], object] | None = None  # Defaults to `on_adjust(1)`.
    on_adjust: Callable[[int], object] | None = None
    description: str = ""
    image_id: str = ""


class ListMenu(Menu):
    """A menu with a list of rows on the left and the focused row's description on the right.

    A subclass implements `get_rows`.
    """

    supports_text_scaling = True

    def __init__(self, window: Window, title: str) -> None:
        super().__init__(window)
        self.title = title
        self._drawn_rows: list[MenuRow] = []

    def get_rows(self) -> list[MenuRow]:
        """Return the rows to list. Called on every frame."""
        raise NotImplementedError

    def get_status_text(self) -> str:
        """Return the text shown to the right of the title."""
        return ""

    def get_key_hints(self) -> list[tuple[str, str]]:
        """Return (key label, action) pairs for the keys that have an effect on the drawn rows."""
        can_adjust = any(row.on_adjust for row in self._drawn_rows)
        can_accept = can_adjust or any(row.on_press for row in self._drawn_rows)
        return [
            (
                self.key_bindings.get_label("choose"),
                _("Choose and change") if can_adjust else _("Choose"),
            ),
            *[(self.key_bindings.get_label("accept"), _("Accept"))] * can_accept,
            (self.key_bindings.get_label("back"), _("Back")),
        ]

    def get_footer(self) -> tuple[str, Color]:
        """Return the text and color of the note below the description."""
        return "", theme.MUTED

    def compute_footer_height(self, painter: UiPainter, width: float) -> float:
        """Return the height to reserve for a footer of `width`, or 0 if there is none."""
        text = self.get_footer()[0]
        return painter.measure_text(text, 18, wrap_width=width)[1] + 12 if text else 0

    def draw_footer(self, painter: UiPainter, area: pygame.FRect) -> None:
        """Draw the footer at the bottom of `area`."""
        text, color = self.get_footer()
        painter.draw_text(text, area.bottomleft, 18, color, anchor="bottomleft", wrap_width=area.w)

    def draw_background(self, painter: UiPainter) -> None:
        """Draw what lies behind the panel: the title background by default."""
        draw_title_background(painter)

    def draw(self, painter: UiPainter, dt: float) -> None:
        """Rebuild the buttons from the rows, and draw the list, description and key hints."""
        self.draw_background(painter)
        rows, panel_rect = self.get_rows(), painter.draw_panel(*_PANEL_SIZE, footer_height=38)
        self._drawn_rows = rows
        status_rect = painter.draw_text(
            self.get_status_text(),
            (panel_rect.right - 30, panel_rect.y + 40),
            20,
            theme.ACCENT,
            "bold",
            "midright",
        )
        painter.draw_text(
            self.title,
            (panel_rect.x + 30, panel_rect.y + 20),
            32,
            face="bold",
            max_width=status_rect.x - panel_rect.x - 50,
        )
        first_row_rect = pygame.FRect(
            panel_rect.x + 30,
            panel_rect.y + 78,
            panel_rect.w * _LIST_WIDTH_FRACTION,
            _ROW_HEIGHT - 4,
        )
        buttons = [
            Button(
                row.label,
                _get_press_callback(row),
                first_row_rect.move(0, _ROW_HEIGHT * index),
                row.on_adjust,
            )
            for index, row in enumerate(rows)
        ]
        visible_row_count = int((panel_rect.h - 90) // _ROW_HEIGHT)
        self.buttons = self.scroll_to_focus(buttons, visible_row_count)
        for index, (row, button) in enumerate(zip(rows, buttons, strict=True)):
            if button.is_visible:
                self.draw_row(painter, index, button.rect, row)
        if len(rows) > visible_row_count:
            thumb_step = _ROW_HEIGHT * visible_row_count / len(rows)
            thumb_rect = (
                first_row_rect.right + 8,
                panel_rect.y + 78 + thumb_step * self.first_visible_index,
                5,
                thumb_step * visible_row_count,
            )
            painter.draw_box(thumb_rect, theme.MUTED, None, 2)
        side_rect = pygame.FRect(
            first_row_rect.right + 36,
            panel_rect.y + 78,
            panel_rect.right - first_row_rect.right - 66,
            panel_rect.h - 106,
        )
        description_rect = side_rect.copy()
        description_rect.h -= self.compute_footer_height(painter, side_rect.w)
        self.scroll_pane.draw(
            painter,
            description_rect,
            partial(_draw_description, painter, rows[self.focused_index]),
            self.focused_index,
        )
        self.draw_footer(painter, side_rect)
        painter.draw_prompt(
            self.get_key_hints(), (painter.width / 2, panel_rect.bottom + 8), "midtop"
        )

    def draw_row(self, painter: UiPainter, index: int, rect: pygame.FRect, row: MenuRow) -> None:
        """Draw the label and value of `row` in `rect`, highlighted if `index` has the focus."""
        is_focused = index == self.focused_index
        painter.draw_box(rect, theme.ACCENT if is_focused else theme.ROW, None, 6)
        color, font_style = (theme.BACKGROUND, "bold") if is_focused else (theme.TEXT, "body")
        value = f"‹  {row.value}  ›" if row.on_adjust else row.value
        value_position = rect.right - 14, rect.centery
        value_left = painter.draw_text(
            value, value_position, 18, color, font_style, "midright", max_width=rect.w * 0.6
        ).left
        label_position = rect.x + 14, rect.centery
        painter.draw_text(
            row.label,
            label_position,
            18,
            color,
            font_style,
            "midleft",
            max_width=value_left - rect.x - 24,
        )


def cycle_option[T](options: Sequence[T], current: T, delta: int) -> T:
    """Return the option `delta` steps from `current`, wrapping around.

    Returns the first option if `current` is not in `options`.
    """
    return options[(options.index(current) + delta) % len(options) if current in options else 0]


def _get_press_callback(row: MenuRow) -> Callable[[], object]:
    """Return `row.on_press`, or else a callback that increments the row's value, if it has one."""
    return row.on_press or (lambda: row.on_adjust and row.on_adjust(1))


def _draw_description(painter: UiPainter, row: MenuRow, area: pygame.FRect) -> float:
    """Draw the image and description of `row` in `area`, and return the bottom y coordinate."""
    if row.image_id:
        painter.draw_image(row.image_id, (area.x + 48, area.y + 48), (96, 96))
    return painter.draw_text(
        row.description, (area.x, area.y + 110 * bool(row.image_id)), 18, wrap_width=area.w
    ).bottom
