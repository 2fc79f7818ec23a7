"""The debrief's sanity page: one investigator's sanity and a chart for each cause of change."""

import numpy as np
import pygame

from game.components.sanity import FULL_SANITY
from game.contract.tracks import POSE_INTERVAL_SECONDS, FloatArray
from game.debrief.debrief import Debrief, SanityCause
from game.debrief.formatting import format_name
from game.engine.text import _
from game.ui.render import theme
from game.ui.render.plain_text import elide_text
from game.ui.render.ui_painter import UiPainter
from game.ui.scenes.debrief.moment_markers import truncate_to_width

_SAMPLE_COUNT, _MAX_CAUSE_ROWS, _SANITY_CHART_HEIGHT, _MAX_ROW_HEIGHT = 200, 5, 100, 64
_BACKGROUND_COLOR = (22, 26, 46)


class SanityPage:
    """A debrief page with one tab per investigator. The cause charts share one scale."""

    def __init__(self, debrief: Debrief) -> None:
        self.debrief, self._selected_index = debrief, 0
        self._sample_times = np.linspace(debrief.start_time, debrief.end_time, _SAMPLE_COUNT)
        self._tab_rects: list[pygame.FRect] = []

    @property
    def investigator_name(self) -> str:
        """The name of the selected investigator."""
        return list(self.debrief.investigator_tracks)[self._selected_index]

    def select_adjacent(self, time: float, direction: int) -> float:
        """Select the next (`direction` 1) or previous (-1) investigator.

        Return `time` unchanged.
        """
        self._selected_index = (self._selected_index + direction) % max(
            1, len(self.debrief.investigator_tracks)
        )
        return time

    def handle_click(self, time: float, position: tuple[float, float]) -> float:
        """Select the investigator whose tab is at `position`, if any. Return `time` unchanged."""
        self._selected_index = next(
            (index for index, tab in enumerate(self._tab_rects) if tab.collidepoint(position)),
            self._selected_index,
        )
        return time

    def _get_displayed_causes(self) -> list[SanityCause]:
        """Return the causes, largest first, merging the smallest to fit `_MAX_CAUSE_ROWS`."""
        causes = sorted(
            self.debrief.sanity_causes[self.investigator_name],
            key=lambda cause: -abs(cause.totals[-1]),
        )
        if len(causes) > _MAX_CAUSE_ROWS:
            other_totals = np.sum([cause.totals for cause in causes[_MAX_CAUSE_ROWS - 1 :]], axis=0)
            causes[_MAX_CAUSE_ROWS - 1 :] = [
                SanityCause(_("Other causes"), causes[0].times, other_totals)
            ]
        return causes

    def draw(self, painter: UiPainter, area: pygame.FRect, time: float) -> None:
        """Draw the tabs and charts in `area`, with the values and cursor at `time`."""
        debrief = self.debrief
        if not debrief.investigator_tracks:
            return
        self._tab_rects = [
            pygame.FRect(area.x + 44 * index, area.y, 40, 26)
            for index in range(len(debrief.investigator_tracks))
        ]
        for name, tab in zip(debrief.investigator_tracks, self._tab_rects, strict=True):
            is_selected = name == self.investigator_name
            painter.draw_box(tab, theme.SUCCESS if is_selected else _BACKGROUND_COLOR, None, 6)
            color, face = (theme.BACKGROUND, "bold") if is_selected else (theme.MUTED, "body")
            painter.draw_text(
                format_name(name).removeprefix("p")[:3], tab.center, 16, color, face, "center"
            )
        track = debrief.investigator_tracks[self.investigator_name]
        sanity_text = _(
            "Sanity {points:.0f}", points=debrief.get_sanity(self.investigator_name, time)
        )
        sanity_text = _("Dead") if track.get_pose(time).state == "dead" else sanity_text
        painter.draw_text(
            sanity_text, (area.right, area.y + 13), 20, theme.TEXT, "bold", "midright"
        )
        top = area.y + 32
        if player := debrief.player_names.find_player(self.investigator_name):
            name, name_color = (
                elide_text(painter, player.name, area.w, 18, "bold"),
                theme.LOOK_COLORS[player.look],
            )
            top = painter.draw_text(name, (area.x, top), 18, name_color, "bold").bottom + 4
        chart_rect = pygame.FRect(area.x, top, area.w, _SANITY_CHART_HEIGHT)
        sanity_values = np.interp(
            self._sample_times,
            debrief.start_time + POSE_INTERVAL_SECONDS * np.arange(len(track.sanity)),
            track.sanity,
        )
        self._draw_chart(painter, chart_rect, sanity_values / FULL_SANITY, theme.SUCCESS, time)

        top, causes = chart_rect.bottom + 8, self._get_displayed_causes()
        if not causes:
            has_cause_data = bool(debrief.recording.sanity)
            note = (
                _("Nothing changed it.") if has_cause_data else _("This recording holds no causes.")
            )
            painter.draw_text(note, (area.x, top), color=theme.MUTED)
            return
        row_height = min(_MAX_ROW_HEIGHT, (area.bottom - top) / len(causes))
        max_total = max(np.abs(cause.totals).max() for cause in causes) or 1
        for cause in causes:
            color = theme.COLD if cause.totals[-1] > 0 else theme.DANGER
            total_text = _(
                "{now:+z.0f} of {all:+z.0f}", now=cause.get_total_at(time), all=cause.totals[-1]
            )
            total_rect = painter.draw_text(
                total_text, (area.right, top), 16, color, "bold", "topright"
            )
            painter.draw_text(
                truncate_to_width(painter, cause.name, total_rect.x - area.x - 10), (area.x, top)
            )
            fractions = np.abs(np.interp(self._sample_times, cause.times, cause.totals)) / max_total
            self._draw_chart(
                painter,
                pygame.FRect(area.x, top + 21, area.w, row_height - 25),
                fractions,
                color,
                time,
            )
            top += row_height

    def _draw_chart(
        self,
        painter: UiPainter,
        rect: pygame.FRect,
        fractions: FloatArray,
        color: theme.Color,
        time: float,
    ) -> None:
        """Draw `fractions` (0 to 1) as an area chart in `rect`, with a cursor at `time`."""
        debrief = self.debrief

        def convert_time_to_x(seconds: float) -> float:
            """Return the x in `rect` of contract time `seconds`."""
            return rect.x + rect.w * (seconds - debrief.start_time) / max(
                debrief.end_time - debrief.start_time, 1e-3
            )

        painter.draw_box(rect, _BACKGROUND_COLOR, None, 3)
        xs, ys = (
            np.linspace(rect.left, rect.right - 1, _SAMPLE_COUNT),
            rect.bottom - 1 - (rect.h - 3) * fractions,
        )
        points = list(zip(xs.tolist(), ys.tolist(), strict=True))
        red, green, blue = (
            (channel + 3 * background_channel) // 4
            for channel, background_channel in zip(color, _BACKGROUND_COLOR, strict=False)
        )
        baseline = [(rect.right - 1, rect.bottom - 1), (rect.left, rect.bottom - 1)]
        painter.draw_polygon([*points, *baseline], (red, green, blue))
        painter.draw_polyline(points, color, 2)
        painter.draw_polyline(
            [(convert_time_to_x(time), rect.top), (convert_time_to_x(time), rect.bottom - 1)],
            theme.TEXT,
            1,
        )
