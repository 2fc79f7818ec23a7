"""The debrief's timeline: one lane per type of moment, and a cursor."""

import math

import pygame

from game.debrief.debrief import Debrief
from game.debrief.formatting import format_name
from game.engine.clock import format_duration
from game.engine.text import _, later
from game.ui.render import theme
from game.ui.render.ui_painter import OffscreenPainter, UiPainter, create_offscreen_painter
from game.ui.scenes.debrief.moment_markers import draw_moment_marker, truncate_to_width

_LANE_HEIGHT, _AXIS_HEIGHT, _LABEL_WIDTH = 21, 28, 160
_LANE_LABELS = (
    later("Tells"),
    later("Hunts"),
    later("Manifestations"),
    later("Interactions"),
    later("Favorite room"),
)
_LANE_BY_MOMENT_TYPE = {"tell": 0, "death": 1, "manifestation": 2, "interaction": 3}
_AXIS_INTERVALS_SECONDS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 14_400)
HEIGHT = _AXIS_HEIGHT + _LANE_HEIGHT * len(_LANE_LABELS) + 8


class Timeline:
    """Shows the whole duration of `debrief` along a horizontal axis."""

    def __init__(self, debrief: Debrief) -> None:
        self.debrief = debrief
        self.rect = pygame.FRect(0, 0, 1000, HEIGHT)
        self._duration_seconds = max(debrief.end_time - debrief.start_time, 1e-3)
        self._lane_cache: OffscreenPainter | None = None

    @property
    def _axis_width(self) -> float:
        """The width of the time axis, in layout units."""
        return self.rect.w - _LABEL_WIDTH - 34

    def _convert_time_to_x(self, time: float) -> float:
        """Return the x of `time`, relative to the timeline's left edge."""
        return (
            _LABEL_WIDTH
            + self._axis_width * (time - self.debrief.start_time) / self._duration_seconds
        )

    def _compute_axis_times(self) -> range:
        """Return the times of the grid lines, at least 90 layout units apart where possible."""
        interval = next(
            (
                candidate
                for candidate in _AXIS_INTERVALS_SECONDS
                if self._duration_seconds / candidate * 90 <= self._axis_width
            ),
            _AXIS_INTERVALS_SECONDS[-1],
        )
        return range(
            math.ceil(self.debrief.start_time / interval) * interval,
            int(self.debrief.end_time) + 1,
            interval,
        )

    def convert_x_to_time(self, x: float) -> float:
        """Return the contract time at screen position `x`, in layout units, without clamping."""
        return (
            self.debrief.start_time
            + self._duration_seconds * (x - self.rect.x - _LABEL_WIDTH) / self._axis_width
        )

    def draw(self, painter: UiPainter, rect: pygame.FRect, time: float) -> None:
        """Draw the cached lanes, the axis labels and a cursor at `time` in `rect`."""
        if not self._lane_cache or (self._lane_cache.scale, self.rect.size) != (
            painter.scale,
            rect.size,
        ):
            self.rect, self._lane_cache = (
                rect,
                create_offscreen_painter(painter.art_library, painter.scale, rect.size),
            )
            self._draw_lanes(self._lane_cache)
        self.rect = rect
        painter.draw_surface(self._lane_cache.surface, rect.topleft)
        cursor_x = rect.x + self._convert_time_to_x(time)
        painter.draw_polyline(
            [(cursor_x, rect.y + _AXIS_HEIGHT - 4), (cursor_x, rect.bottom - 5)], theme.TEXT, 2
        )
        for second in self._compute_axis_times():
            if abs((label_x := rect.x + self._convert_time_to_x(second)) - cursor_x) > 52:
                painter.draw_text(
                    format_duration(second),
                    (label_x, rect.y + 15),
                    16,
                    theme.MUTED,
                    anchor="center",
                )
        label = format_duration(time)
        painter.draw_key_cap(
            label, (cursor_x - painter.measure_key_cap_width(label) / 2, rect.y + 3)
        )

    def _draw_lanes(self, painter: UiPainter) -> None:
        """Draw the static content: lanes, grid lines, hunts, favorite rooms and moment markers."""
        debrief = self.debrief
        painter.draw_box((0, 0, *self.rect.size), (*theme.PANEL[:3], 250))

        def get_lane_center_y(lane: int) -> float:
            """Return the y of the center of the lane with index `lane`."""
            return _AXIS_HEIGHT + _LANE_HEIGHT * (lane + 0.5)

        for lane, name in enumerate(_LANE_LABELS):
            painter.draw_box(
                (_LABEL_WIDTH, get_lane_center_y(lane) - 9, self._axis_width, 18),
                theme.ROW,
                None,
                3,
            )
            painter.draw_text(
                _(name),
                (14, get_lane_center_y(lane)),
                16,
                theme.MUTED,
                anchor="midleft",
                max_width=_LABEL_WIDTH - 22,
            )
        for second in self._compute_axis_times():
            x = self._convert_time_to_x(second)
            painter.draw_polyline([(x, _AXIS_HEIGHT - 3), (x, painter.height - 8)], (40, 46, 74), 1)
        for start, end in debrief.hunts:
            width = max(4.0, self._convert_time_to_x(end) - self._convert_time_to_x(start))
            painter.draw_box(
                (self._convert_time_to_x(start), get_lane_center_y(1) - 7, width, 14),
                (206, 78, 72),
                None,
                3,
            )
        end_times = [*(time for time, _room in debrief.favorite_rooms[1:]), debrief.end_time]
        for (start, room), end in zip(debrief.favorite_rooms, end_times, strict=False):
            period_rect = pygame.FRect(
                self._convert_time_to_x(start),
                get_lane_center_y(4) - 9,
                max(2, self._convert_time_to_x(end) - self._convert_time_to_x(start) - 2),
                18,
            )
            painter.draw_box(period_rect, (74, 62, 44), None, 3)
            if period_rect.w > 40:
                label = truncate_to_width(painter, format_name(room), period_rect.w - 10)
                painter.draw_text(label, (period_rect.x + 6, period_rect.centery), anchor="midleft")
        for moment in debrief.moments:
            if moment.category in _LANE_BY_MOMENT_TYPE:
                draw_moment_marker(
                    painter,
                    moment.category,
                    (
                        self._convert_time_to_x(moment.time),
                        get_lane_center_y(_LANE_BY_MOMENT_TYPE[moment.category]),
                    ),
                )
