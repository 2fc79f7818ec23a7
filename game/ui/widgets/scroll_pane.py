"""A text area that scrolls when its content overflows."""

from collections.abc import Callable

import pygame

from game.engine.geometry import clamp
from game.engine.text import _
from game.ui.input.key_bindings import KeyBindings
from game.ui.render import theme
from game.ui.render.theme import Color
from game.ui.render.ui_painter import KEY_CAP_HEIGHT, UiPainter

PAGE_DELTA_BY_ACTION = {"page_up": -1, "page_down": 1}
_PROMPT_HEIGHT = KEY_CAP_HEIGHT + 8
_OVERFLOW_TOLERANCE = 12  # ignores the spacing after the last paragraph


class ScrollPane:
    """Clips content to an area, with a scroll bar and a key prompt if it overflows."""

    def __init__(self, key_bindings: KeyBindings) -> None:
        self._key_bindings = key_bindings
        self.area = pygame.FRect()
        self.overflow_height = 0.0  # the maximum scroll offset
        self._scroll_offset = 0.0
        self._content_key: object = None

    def scroll_pages(self, page_count: float) -> None:
        """Scroll down by `page_count` pages, or up if negative.

        A page is 70% of the area's height.
        """
        self._scroll_offset = clamp(
            self._scroll_offset + page_count * 0.7 * self.area.h, 0, self.overflow_height
        )

    def draw(
        self,
        painter: UiPainter,
        area: pygame.FRect,
        draw_content: Callable[[pygame.FRect], float],
        content_key: object = None,
        color: Color = theme.MUTED,
    ) -> None:
        """Draw the content in `area`. A change of `content_key` resets the scroll offset.

        `draw_content` draws in the given rectangle and returns its bottom y coordinate. It is
        called twice: to measure, then to draw.
        """
        if content_key != self._content_key:
            self._content_key, self._scroll_offset = content_key, 0.0
        with painter.clip_to(pygame.FRect()):
            content_height = draw_content(area) - area.y
        self.area = area
        self.overflow_height = (
            content_height - area.h + _PROMPT_HEIGHT
            if content_height > area.h + _OVERFLOW_TOLERANCE
            else 0.0
        )
        self.scroll_pages(0)
        if not self.overflow_height:
            draw_content(area)
            return
        visible_rect = pygame.FRect(area.topleft, (area.w, area.h - _PROMPT_HEIGHT))
        with painter.clip_to(visible_rect.inflate(16, 0)):
            draw_content(area.move(0, -self._scroll_offset))
        visible_fraction = visible_rect.h / content_height
        scroll_bar_rect = (
            area.right + 10,
            area.y + self._scroll_offset * visible_fraction,
            4,
            visible_rect.h * visible_fraction,
        )
        painter.draw_box(scroll_bar_rect, color, None, 2)
        x, y = area.x, area.bottom - KEY_CAP_HEIGHT
        for scancode in (pygame.KSCAN_PAGEUP, pygame.KSCAN_PAGEDOWN):
            x = painter.draw_key_cap(self._key_bindings.get_fixed_label(scancode), (x, y)) + 4
        painter.draw_text(
            _("Scroll"), (x + 4, y + KEY_CAP_HEIGHT / 2), color=color, anchor="midleft"
        )
