"""The debrief's markers for moments and for the ghost, and truncation of its labels."""

from game.debrief.moments import MomentCategory
from game.engine.geometry import Vec
from game.ui.render import theme
from game.ui.render.ui_painter import UiPainter


def draw_moment_marker(painter: UiPainter, moment_type: MomentCategory, position: Vec) -> None:
    """Draw the symbol for `moment_type`, which the timeline and the moment list share."""
    x, y = position
    if moment_type == "tell":
        painter.draw_polygon([(x, y - 7), (x + 6, y), (x, y + 7), (x - 6, y)], theme.ACCENT)
    elif moment_type == "manifestation":
        painter.draw_circle(position, 6, theme.VIOLET, 2)
    elif moment_type == "hunt":
        painter.draw_polygon([(x, y - 6), (x + 7, y + 6), (x - 7, y + 6)], theme.DANGER)
    elif moment_type == "death":
        painter.draw_polyline([(x - 6, y - 6), (x + 6, y + 6)], theme.TEXT, 3)
        painter.draw_polyline([(x - 6, y + 6), (x + 6, y - 6)], theme.TEXT, 3)
    elif moment_type == "interaction":
        painter.draw_polyline([(x, y - 6), (x, y + 6)], theme.COLD, 2)
    elif moment_type == "evidence":
        painter.draw_polyline([(x - 6, y), (x - 2, y + 5), (x + 6, y - 5)], theme.SUCCESS, 3)
    elif moment_type == "move":
        painter.draw_box((x - 6, y - 6, 12, 12), theme.ACCENT, None, 2)
    else:
        painter.draw_circle(position, 3, theme.MUTED)


def draw_ghost_marker(
    painter: UiPainter, position: Vec, is_hunting: bool = False, is_manifesting: bool = False
) -> None:
    """Draw a ghost icon, with two rings if `is_hunting` or one if `is_manifesting`."""
    x, y = position
    color = theme.DANGER if is_hunting else theme.VIOLET if is_manifesting else theme.TEXT
    painter.draw_circle(position, 13, theme.BACKGROUND)
    for radius in (14, 19)[: 2 if is_hunting else is_manifesting]:
        painter.draw_circle(position, radius, color, 2)
    painter.draw_circle((x, y - 2), 7, color)
    hem_points = [(x + 7 - 3.5 * index, y + (5 if index % 2 else 8)) for index in range(5)]
    painter.draw_polygon([(x - 7, y - 2), (x + 7, y - 2), *hem_points], color)
    for eye_offset in (-3, 3):
        painter.draw_circle((x + eye_offset, y - 2), 1.6, theme.BACKGROUND)


def truncate_to_width(
    painter: UiPainter, text: str, max_width: float, font_size: float = 16, face: str = "body"
) -> str:
    """Return `text`, truncated with an ellipsis if it is wider than `max_width`."""
    while (
        len(text) > 1 and (text_width := painter.measure_text(text, font_size, face)[0]) > max_width
    ):
        text = text[: max(0, min(len(text) - 2, int(len(text) * max_width / text_width)))] + "…"
    return text
