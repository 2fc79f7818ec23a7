"""The truck's monitors: setup timer, sanity and ghost activity."""

from collections.abc import Sequence

import pygame

from game.components.contract import Setup
from game.components.emf import ActivityGraph, EmfConfig
from game.components.investigator import Investigator
from game.components.settings import Difficulty
from game.engine.clock import format_duration
from game.engine.geometry import clamp
from game.engine.text import _, get_language
from game.engine.world import World
from game.systems.sanity.monitor import get_displayed_sanity, get_displayed_team_sanity
from game.ui.hud.player_labels import get_call_sign
from game.ui.render import theme
from game.ui.render.art_library import ArtLibrary, cache_per_library
from game.ui.render.plain_text import elide_text
from game.ui.render.theme import Color
from game.ui.render.ui_painter import UiPainter, create_offscreen_painter

_WIDTH, _ROW_HEIGHT = 320, 26
_SCREEN_COLOR = (8, 26, 30, 255)


def draw_line_graph(
    painter: UiPainter, rect: pygame.FRect, values: Sequence[float], max_value: float, color: Color
) -> None:
    """Plot `values` across `rect`, on a vertical axis from 0 to `max_value`."""
    painter.draw_box(rect, _SCREEN_COLOR, theme.BORDER, 4)
    plot_rect = rect.inflate(-10, -10)
    painter.draw_polyline([plot_rect.midleft, plot_rect.midright], (28, 58, 62), 1)
    if len(values) > 1:
        x_step = plot_rect.w / (len(values) - 1)
        points = [
            (plot_rect.x + index * x_step, plot_rect.bottom - plot_rect.h * value / max_value)
            for index, value in enumerate(values)
        ]
        painter.draw_polyline(points, color)


@cache_per_library(4)
def _render_monitors(
    art_library: ArtLibrary,
    scale: float,
    timer_texts: tuple[str, str],
    sanity_rows: tuple[tuple[str, int | None], ...] | None,
    activity_values: tuple[int, ...] | None,
    max_activity: int,
    _language: str,
) -> pygame.Surface:
    """Render the monitors. `sanity_rows` or `activity_values` is None if that monitor is broken.

    `timer_texts` is (remaining time, status). `_language` serves only as part of the cache key.
    """
    painter = create_offscreen_painter(
        art_library, scale, (_WIDTH, 216 + _ROW_HEIGHT * len(sanity_rows or " "))
    )
    painter.draw_box((0, 0, painter.width, painter.height))
    painter.draw_text(_("Setup"), (14, 12), 18, theme.ACCENT, "bold")
    painter.draw_text(timer_texts[1], (14, 36), color=theme.MUTED, max_width=_WIDTH - 120)
    painter.draw_text(timer_texts[0], (_WIDTH - 14, 32), 34, theme.TEXT, "mono", "midright")
    painter.draw_text(_("Sanity"), (14, 68), 18, theme.ACCENT, "bold")
    y = 96
    if sanity_rows is None:
        painter.draw_text(_("This monitor is broken."), (14, y), color=theme.DANGER)
    name_widths = (painter.measure_text(name)[0] for name, _value in sanity_rows or ())
    bar_left = clamp(22 + max(name_widths, default=0), 84, 164)
    bar_width = 248 - bar_left
    for row, (name, value) in enumerate(sanity_rows or ()):
        center_y = y + _ROW_HEIGHT * row + 10
        painter.draw_text(
            elide_text(painter, name, bar_left - 20), (14, center_y), anchor="midleft"
        )
        painter.draw_box((bar_left, center_y - 6, bar_width, 12), _SCREEN_COLOR, theme.BORDER, 3)
        if value:
            painter.draw_box(
                (bar_left, center_y - 6, bar_width / 100 * value, 12),
                theme.SUCCESS if value > 50 else theme.DANGER,
                None,
                3,
            )
        value_text = "?" if value is None else _("{percent}%", percent=value)
        painter.draw_text(value_text, (_WIDTH - 14, center_y), 18, face="bold", anchor="midright")
    y += _ROW_HEIGHT * len(sanity_rows or " ") + 6
    painter.draw_text(
        _("Activity, last minute"), (14, y), 18, theme.ACCENT, "bold", max_width=_WIDTH - 96
    )
    if activity_values is None:
        painter.draw_text(_("This monitor is broken."), (14, y + 28), color=theme.DANGER)
    else:
        painter.draw_text(
            f"{activity_values[-1]} / {max_activity}",
            (_WIDTH - 14, y),
            18,
            face="bold",
            anchor="topright",
        )
        draw_line_graph(
            painter,
            pygame.FRect(14, y + 28, _WIDTH - 28, 72),
            activity_values,
            max_activity,
            theme.SUCCESS,
        )
    return painter.surface


def draw_truck_monitors(painter: UiPainter, world: World) -> float:
    """Draw the monitors at the top right and return their bottom y."""
    difficulty, setup = world.given(Difficulty), world.single(Setup)
    status_text = _("No hunts until it ends") if setup.begun else _("Starts at the door")
    timer_texts = format_duration(setup.left), status_text if setup.left else _("Over: it may hunt")
    team = world.each(Investigator)
    rows = [
        (
            get_call_sign(world, investigator) if len(team) > 1 else _("You"),
            get_displayed_sanity(world, investigator),
        )
        for investigator, _member in team
    ]
    if len(team) > 1:
        rows.append((_("Team"), get_displayed_team_sanity(world)))
    sanity_rows = tuple((name, None if value is None else round(value)) for name, value in rows)
    surface = _render_monitors(
        painter.art_library,
        painter.scale,
        timer_texts,
        sanity_rows if difficulty.sanity_monitor else None,
        tuple(world.single(ActivityGraph).values) if difficulty.activity_monitor else None,
        world.given(EmfConfig).activity_top,
        get_language(),
    )
    return painter.draw_surface(surface, (painter.width - 16, 62), "topright").bottom
