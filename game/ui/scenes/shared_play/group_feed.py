"""The HUD's lines about the group: its status and vote, and the fading chat and announcements."""

from collections import deque

import pygame

from game.ui.hud.text_panels import PANEL_WIDTH
from game.ui.render.ui_painter import UiPainter
from game.ui.widgets.chat import ChatLogLine, draw_chat_log, render_chat_line

_VISIBLE_SECONDS, _SECONDS_PER_CHARACTER, _FADE_SECONDS = 8.0, 0.04, 1.0
_MAX_LINES = 30
_STATUS_TOP, _MAX_STATUS_HEIGHT = 62, 90
_CAPTIONS_HEIGHT = 156  # reserved at the bottom left
_MIN_LEFT_HEIGHT = 130  # with less room in the left column, the chat is at the top center


class GroupFeed:
    """Draws `status_lines` at the top center, and the recent messages below the left panels."""

    def __init__(self) -> None:
        self.status_lines: list[ChatLogLine] = []
        self.uses_left_column = True  # false in the lab, whose panels are there
        self.shows_history = False  # messages that have faded are shown too
        self._messages: deque[tuple[float, ChatLogLine]] = deque(maxlen=_MAX_LINES)  # by end time
        self._shown_seconds = 0.0  # does not advance while a menu hides the HUD

    def add_message(self, line: ChatLogLine, is_new: bool = True) -> None:
        """Show `line` for a time that grows with its length. Unless `is_new`, it starts faded."""
        duration = _VISIBLE_SECONDS + _SECONDS_PER_CHARACTER * len(line.text)
        self._messages.append((self._shown_seconds + duration * is_new, line))

    def draw(
        self, painter: UiPainter, left_column_bottom: float, right_edge: float, dt: float
    ) -> None:
        """Advance by `dt` seconds, and draw below `left_column_bottom` and left of `right_edge`."""
        self._shown_seconds += dt
        left = PANEL_WIDTH + 22
        width = max(180, min(right_edge - 6, painter.width - left) - left)
        top: float = _STATUS_TOP
        for line in self.status_lines:
            image = render_chat_line(
                painter.art_library, painter.scale, *line[:3], width, _MAX_STATUS_HEIGHT
            )
            top = painter.draw_surface(image, (left + width / 2, top), "midtop").bottom + 2
        lines = [
            line._replace(opacity=1 if self.shows_history else min(1, remaining / _FADE_SECONDS))
            for end_seconds, line in self._messages
            if (remaining := end_seconds - self._shown_seconds) > 0 or self.shows_history
        ]
        area = pygame.FRect(
            16,
            left_column_bottom,
            PANEL_WIDTH,
            painter.height - _CAPTIONS_HEIGHT - left_column_bottom,
        )
        if area.h >= _MIN_LEFT_HEIGHT and self.uses_left_column:
            for rect in area.collideobjectsall(painter.drawn_rects):  # such as a long toast
                if rect.top > area.centery:
                    area.h = rect.top - 4 - area.top
            draw_chat_log(painter, area, lines)
        else:
            area = pygame.FRect(left, top, width, max(48, painter.height / 2 - 80 - top))
            draw_chat_log(painter, area, lines, starts_at_top=True)
