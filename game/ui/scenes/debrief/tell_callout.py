"""A banner that announces a tell over the world view."""

from game.debrief.moments import Moment
from game.ui.hud import text_panels
from game.ui.render import theme
from game.ui.render.ui_painter import UiPainter
from game.ui.scenes.debrief.moment_markers import draw_moment_marker

CALLOUT_SECONDS = 7.0
_WIDTH, _TOP = 500, 64


def draw_tell_callout(painter: UiPainter, tell: Moment) -> None:
    """Draw the text and remark of `tell` at the top of the screen."""
    # Keep the banner clear of the left column of panels.
    left = max((painter.width - _WIDTH) / 2, text_panels.PANEL_WIDTH + 24)
    wrap_width = _WIDTH - 56
    height = (
        painter.measure_text(tell.text, 19, "bold", wrap_width)[1]
        + painter.measure_text(tell.explanation, 17, wrap_width=wrap_width)[1]
    )
    painter.draw_box((left, _TOP, _WIDTH, height + 26), border_color=theme.ACCENT)
    draw_moment_marker(painter, "tell", (left + 22, _TOP + 23))
    text_bottom = painter.draw_text(
        tell.text, (left + 42, _TOP + 11), 19, face="bold", wrap_width=wrap_width
    ).bottom
    painter.draw_text(
        tell.explanation, (left + 42, text_bottom + 3), 17, theme.ACCENT, wrap_width=wrap_width
    )
