"""A list of moments that scrolls to follow the timeline's cursor."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

import pygame

from game.debrief.moments import Moment
from game.engine.clock import format_duration
from game.ui.render import theme
from game.ui.render.ui_painter import UiPainter
from game.ui.scenes.debrief.moment_markers import draw_moment_marker, truncate_to_width

_INDENT, _GAP = 32, 4


class MomentList:
    """A debrief page that lists `moments`, or shows `empty_text` if there are none.

    `shows_witness` adds the witness's name to each row.
    """

    def __init__(self, moments: Sequence[Moment], empty_text: str, shows_witness: bool) -> None:
        self.moments, self._empty_text, self._shows_witness = moments, empty_text, shows_witness
        self._times = [moment.time for moment in moments]
        self._selected_index = self._first_visible_index = 0
        self._row_rects: dict[int, pygame.FRect] = {}

    def find_current_index(self, time: float) -> int:
        """Return the index of the last moment at or before `time`, or -1.

        Among several moments at exactly `time`, the selected one takes precedence.
        """
        if self._times[self._selected_index : self._selected_index + 1] == [time]:
            return self._selected_index
        return bisect_right(self._times, time) - 1

    def select_adjacent(self, time: float, direction: int) -> float:
        """Select the next (`direction` 1) or previous (-1) moment and return its time.

        Returns `time` if there is no such moment.
        """
        index = self.find_current_index(time) + direction
        if direction < 0 and time not in self._times:
            index = bisect_left(self._times, time) - 1
        if not 0 <= index < len(self._times):
            return time
        self._selected_index = index
        return self._times[index]

    def handle_click(self, time: float, position: tuple[float, float]) -> float:
        """Select the row at `position` and return its time, or `time` if no row is there."""
        for index, rect in self._row_rects.items():
            if rect.collidepoint(position):
                self._selected_index = index
                return self._times[index]
        return time

    def draw(self, painter: UiPainter, area: pygame.FRect, time: float) -> None:
        """Draw the rows in `area`, scrolled so that the current moment at `time` is visible."""
        if not self.moments:
            with painter.clip_to(area):
                painter.draw_text(
                    self._empty_text,
                    (area.x + 6, area.y + 4),
                    color=theme.MUTED,
                    wrap_width=area.w - 12,
                )
            return
        text_width, current_index = area.w - _INDENT - 18, self.find_current_index(time)

        def measure_row_height(index: int) -> float:
            """Return the height of row `index`, including the gap below it."""
            texts = self.moments[index].text, self.moments[index].explanation
            return (
                32
                + _GAP
                + sum(
                    painter.measure_text(text, wrap_width=text_width)[1] for text in texts if text
                )
            )

        target_index = max(0, current_index)
        self._first_visible_index = max(
            min(self._first_visible_index, target_index), target_index - int(area.h // 32)
        )
        end_index = min(target_index + 2, len(self.moments))  # Keep the next row visible too.
        while (
            self._first_visible_index < target_index
            and sum(map(measure_row_height, range(self._first_visible_index, end_index))) > area.h
        ):
            self._first_visible_index += 1
        self._row_rects, top = {}, area.y
        for index in range(self._first_visible_index, len(self.moments)):
            if self._row_rects and top + measure_row_height(index) - _GAP > area.bottom:
                break
            self._row_rects[index] = pygame.FRect(
                area.x, top, area.w - 10, measure_row_height(index) - _GAP
            )
            self._draw_row(
                painter,
                self._row_rects[index],
                self.moments[index],
                index == current_index,
                text_width,
            )
            top += measure_row_height(index)
        if len(self._row_rects) < len(self.moments):
            thumb_height = max(16, area.h * len(self._row_rects) / len(self.moments))
            scroll_fraction = self._first_visible_index / (len(self.moments) - len(self._row_rects))
            painter.draw_box(
                (
                    area.right - 5,
                    area.y + (area.h - thumb_height) * scroll_fraction,
                    5,
                    thumb_height,
                ),
                theme.MUTED,
                None,
                2,
            )

    def _draw_row(
        self,
        painter: UiPainter,
        rect: pygame.FRect,
        moment: Moment,
        is_current: bool,
        text_width: float,
    ) -> None:
        """Draw `moment` in `rect`, highlighted if `is_current`."""
        painter.draw_box(
            rect,
            (42, 48, 78) if is_current else (22, 26, 46),
            theme.TEXT if is_current else None,
            6,
        )
        draw_moment_marker(painter, moment.category, (rect.x + 16, rect.y + 16))
        left = rect.x + _INDENT
        details_x = (
            painter.draw_text(format_duration(moment.time), (left, rect.y + 6), face="bold").right
            + 10
        )
        details = " · ".join(filter(None, (moment.room, moment.witness_name * self._shows_witness)))
        painter.draw_text(
            truncate_to_width(painter, details, rect.right - details_x - 8),
            (details_x, rect.y + 6),
            color=theme.MUTED,
        )
        text_bottom = painter.draw_text(
            moment.text, (left, rect.y + 26), wrap_width=text_width
        ).bottom
        painter.draw_text(
            moment.explanation, (left, text_bottom), color=theme.ACCENT, wrap_width=text_width
        )
