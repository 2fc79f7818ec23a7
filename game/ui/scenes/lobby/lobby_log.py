"""The lobby's log of chat and announcements."""

from collections import deque
from itertools import islice

import pygame

from game.engine.geometry import clamp
from game.engine.text import _
from game.net.group import Group
from game.ui.render import theme
from game.ui.render.ui_painter import UiPainter
from game.ui.widgets.chat import ChatLogLine, draw_chat_log

_MAX_LINE_COUNT = 100


class LobbyLog:
    """Collects the chat and announcements of `group`, in order of arrival."""

    def __init__(self, group: Group) -> None:
        self._group = group
        self._lines: deque[ChatLogLine] = deque(maxlen=_MAX_LINE_COUNT)
        self.rect = pygame.FRect()  # where it was last drawn
        self._collected_chat_count = 0
        self._scrolled_line_count = 0  # the number of newest lines that are scrolled out of view

    def collect_lines(self, takes_announcements: bool) -> bool:
        """Append what has arrived since the previous call, and return whether anything has.

        The group's announcements are taken and cleared only if `takes_announcements`.
        """
        group, new_lines = self._group, []
        if takes_announcements:
            new_lines += [ChatLogLine("", text, theme.COLD) for text in group.announcements]
            group.announcements.clear()
        if new_count := group.chat_count - self._collected_chat_count:
            looks = {member.name: member.profile.look for member in group.state.members}
            new_lines += [
                ChatLogLine(
                    line.name,
                    line.text,
                    theme.LOOK_COLORS.get(looks.get(line.name, 0), theme.MUTED),
                )
                for line in list(group.chat)[-new_count:]
            ]
            self._collected_chat_count = group.chat_count
        if new_lines:
            self._lines += new_lines
            self._scrolled_line_count = 0
        return bool(new_lines)

    def scroll_lines(self, line_count: int) -> None:
        """Scroll toward older lines by `line_count`, or toward newer ones if it is negative."""
        self._scrolled_line_count = int(
            clamp(self._scrolled_line_count + line_count, 0, max(0, len(self._lines) - 1))
        )

    def draw(self, painter: UiPainter, rect: pygame.FRect) -> None:
        """Draw the lines that fit in `rect`."""
        self.rect = rect
        painter.draw_box(rect, theme.ROW, None)
        if not self._lines:
            painter.draw_text(_("No messages yet."), rect.center, 16, theme.MUTED, anchor="center")
        visible_lines = islice(self._lines, len(self._lines) - self._scrolled_line_count)
        draw_chat_log(painter, rect.inflate(-12, -12), list(visible_lines))
