"""The journal's third chapter: the handbook of topics and tools."""

import pygame

from game.engine.text import _, later
from game.ui.input.device_input import DeviceInput
from game.ui.render import theme
from game.ui.render.ui_painter import UiPainter
from game.ui.scenes.journal import handbook_pages
from game.ui.scenes.journal.chapter import HIGHLIGHT_COLOR, Chapter, draw_scroll_bar
from game.ui.widgets.menu import Button
from game.ui.window import Window

_ROW_HEIGHT = 34


class HandbookScene(Chapter):
    """Shows the table of contents on the left page and the focused entry on the right."""

    title = later("Handbook")

    def __init__(self, window: Window, device_input: DeviceInput) -> None:
        super().__init__(window, device_input)
        self._topics = handbook_pages.build_topic_pages(self.world)
        self.pages = [*self._topics, *handbook_pages.build_gear_pages(self.world)]

    def draw_pages(self, painter: UiPainter, left: pygame.FRect, right: pygame.FRect) -> None:
        """List the topics in one column and the tools in two, and draw the focused page."""
        top = painter.draw_text(_("Handbook"), left.topleft, 40, theme.INK, "hand").bottom
        cells = [(row, 0.0, 1.0) for row in range(len(self._topics))]
        cells += [
            (len(self._topics) + index // 2, index % 2 / 2, 0.5)
            for index in range(len(self.pages) - len(self._topics))
        ]
        visible_row_count = int((left.bottom - top) // _ROW_HEIGHT)
        first_visible_row = max(0, cells[self.focused_index][0] - visible_row_count + 1)
        self.buttons = []
        for page, (row, x_fraction, width_fraction) in zip(self.pages, cells, strict=True):
            top_left = left.x + left.w * x_fraction, top + _ROW_HEIGHT * (row - first_visible_row)
            rect = pygame.FRect(top_left, (left.w * width_fraction - 4, _ROW_HEIGHT - 2))
            self.buttons.append(
                Button(
                    page.title,
                    lambda: None,
                    rect,
                    is_visible=0 <= row - first_visible_row < visible_row_count,
                )
            )
            if self.buttons[-1].is_visible:
                _draw_entry(painter, rect, page, page is self.pages[self.focused_index])
        draw_scroll_bar(
            painter,
            (left.right, top),
            _ROW_HEIGHT,
            first_visible_row,
            visible_row_count,
            cells[-1][0] + 1,
        )
        page = self.pages[self.focused_index]
        self.draw_scrollable_page(
            painter, right, page.title, page.summary, page.paragraphs, page.image_name
        )


def _draw_entry(
    painter: UiPainter, rect: pygame.FRect, page: handbook_pages.HandbookPage, is_focused: bool
) -> None:
    """Draw the table of contents entry for `page` in `rect`."""
    if is_focused:
        painter.draw_box(rect, HIGHLIGHT_COLOR, theme.FADED_INK, 6)
    if page.image_name:
        painter.draw_image(page.image_name, (rect.x + 20, rect.centery), (28, 28))
    x, font_style = (rect.x + 40, "body") if page.image_name else (rect.x + 8, "bold")
    painter.draw_text(
        page.title,
        (x, rect.centery),
        18,
        theme.INK,
        font_style,
        "midleft",
        max_width=rect.right - x - 4,
    )
