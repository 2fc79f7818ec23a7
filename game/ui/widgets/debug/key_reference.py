"""The key reference that F1 opens in the lab and in replays."""

from collections.abc import Sequence

import pygame

from game.engine.text import _
from game.ui.render import theme
from game.ui.render.ui_painter import UiPainter
from game.ui.widgets.debug.overlays import OVERLAY_KEYS
from game.ui.widgets.key_table import KEY_ROW_HEIGHT, draw_key_table
from game.ui.widgets.menu import dim_background
from game.ui.widgets.scroll_pane import PAGE_DELTA_BY_ACTION, ScrollPane
from game.ui.window import Scene, Window

KeyRows = Sequence[tuple[Sequence[str], str]]
_COLUMN_WIDTH = 404


class KeyReferenceScene(Scene):
    """Lists the overlay keys, followed by `columns`, each a (title, rows) pair."""

    is_overlay = supports_text_scaling = True

    def __init__(self, window: Window, *columns: tuple[str, KeyRows]) -> None:
        super().__init__(window)
        overlay_rows = [
            ([self.key_bindings.get_fixed_label(scancode)], _(text))
            for scancode, (_name, text) in OVERLAY_KEYS.items()
        ]
        entity_key_labels = [
            self.key_bindings.get_fixed_label(scancode)
            for scancode in (pygame.KSCAN_LEFTBRACKET, pygame.KSCAN_RIGHTBRACKET)
        ]
        archetype_key_labels = [
            self.key_bindings.get_fixed_label(scancode)
            for scancode in (pygame.KSCAN_PAGEUP, pygame.KSCAN_PAGEDOWN)
        ]
        overlay_rows += [
            (entity_key_labels, _("Inspect the next entity")),
            (archetype_key_labels, _("Inspect the next kind")),
        ]
        self.columns = [(_("Overlays"), overlay_rows), *columns]
        self._pane = ScrollPane(window.key_bindings)

    def handle_event(self, event: pygame.Event) -> None:
        """Close on F1, Esc or a mouse button; scroll on the paging keys."""
        is_closing_key = event.type == pygame.KEYDOWN and event.scancode in (
            pygame.KSCAN_F1,
            pygame.KSCAN_ESCAPE,
        )
        if is_closing_key or event.type == pygame.MOUSEBUTTONDOWN:
            self.window.pop_scene()
        elif event.type == pygame.KEYDOWN:
            self._pane.scroll_pages(
                PAGE_DELTA_BY_ACTION.get(self.key_bindings.get_menu_action(event.scancode), 0)
            )

    def draw(self, painter: UiPainter, dt: float) -> None:
        """Draw the key tables in as many columns as fit, over the dimmed scene."""
        dim_background(painter)
        column_count = max(1, min(len(self.columns), int((painter.width - 48) // _COLUMN_WIDTH)))
        panel_rect = painter.draw_panel(_COLUMN_WIDTH * column_count + 40, 696)

        def draw_tables(area: pygame.FRect) -> float:
            """Draw each table in the shortest column of `area` and return the largest bottom y."""
            column_bottoms = [area.y] * column_count
            for title, rows in self.columns:
                index = column_bottoms.index(min(column_bottoms))
                left, top = area.x + _COLUMN_WIDTH * index, column_bottoms[index]
                painter.draw_text(title, (left, top), 22, theme.ACCENT, "bold")
                draw_key_table(painter, left, top + 38, rows, _COLUMN_WIDTH - 12)
                column_bottoms[index] += 50 + KEY_ROW_HEIGHT * len(rows)
            return max(column_bottoms)

        self._pane.draw(
            painter,
            pygame.FRect(
                panel_rect.x + 24, panel_rect.y + 16, panel_rect.w - 48, panel_rect.h - 56
            ),
            draw_tables,
        )
        painter.draw_text(
            _("F1 or Esc closes this."),
            (panel_rect.x + 24, panel_rect.bottom - 34),
            color=theme.MUTED,
        )
