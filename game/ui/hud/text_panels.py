"""Titled text panels, stacked in columns."""

from collections.abc import Sequence
from typing import NamedTuple

import pygame

from game.components.sanity import FULL_SANITY
from game.ui.hud.truck_monitors import draw_line_graph
from game.ui.render import theme
from game.ui.render.art_library import ArtLibrary, cache_per_library
from game.ui.render.ui_painter import UiPainter, create_measuring_painter, create_offscreen_painter

PANEL_WIDTH = 330
_BOTTOM_MARGIN = 16
_GRAPH_HEIGHT = 60


class TextPanel(NamedTuple):
    """The content of one panel: a title, lines of text and an optional sanity graph."""

    title: str
    lines: Sequence[str]
    sanity_history: tuple[float, ...] | None = None


@cache_per_library(32)
def _render_panel(
    art_library: ArtLibrary,
    scale: float,
    title: str,
    text: str,
    sanity_history: tuple[float, ...] | None,
) -> pygame.Surface:
    """Render `title` and wrapped `text`, above a graph of `sanity_history` if there is one."""
    inner_width = PANEL_WIDTH - 20
    height = (
        create_measuring_painter(art_library, scale).measure_text(text, wrap_width=inner_width)[1]
        + 38
    )
    painter = create_offscreen_painter(
        art_library, scale, (PANEL_WIDTH, height + (_GRAPH_HEIGHT + 6 if sanity_history else 0))
    )
    painter.draw_box((0, 0, painter.width, painter.height))
    painter.draw_text(title, (10, 6), 17, theme.ACCENT, "bold")
    painter.draw_text(text, (10, 30), wrap_width=inner_width)
    if sanity_history:
        draw_line_graph(
            painter,
            pygame.FRect(10, height - 4, inner_width, _GRAPH_HEIGHT),
            sanity_history,
            FULL_SANITY,
            theme.SUCCESS,
        )
    return painter.surface


def draw_text_panels(
    painter: UiPainter,
    panels: Sequence[TextPanel],
    left_top: float,
    right_top: float,
    sides_only: bool = False,
) -> float:
    """Draw each of `panels` in the first column that fits it. Return the left column's bottom y.

    The order is left (from `left_top`), right (from `right_top`), then two inner columns. A panel
    that fits in none goes in the shortest. With `sides_only`, a panel that fits neither the left
    nor the right column is omitted.
    """
    column_lefts = [
        16,
        painter.width - PANEL_WIDTH - 16,
        PANEL_WIDTH + 22,
        painter.width - 2 * PANEL_WIDTH - 22,
    ]
    column_bottoms = [left_top, right_top, 72.0, 72.0]
    for panel in panels:
        surface = _render_panel(
            painter.art_library,
            painter.scale,
            panel.title,
            "\n".join(panel.lines),
            panel.sanity_history,
        )
        fits_column = [
            y + surface.height / painter.scale <= painter.height - _BOTTOM_MARGIN
            for y in column_bottoms
        ]
        if sides_only and not any(fits_column[:2]):
            continue
        index = (
            fits_column.index(True)
            if True in fits_column
            else column_bottoms.index(min(column_bottoms))
        )
        column_bottoms[index] = (
            painter.draw_surface(surface, (column_lefts[index], column_bottoms[index])).bottom + 6
        )
    return column_bottoms[0]
