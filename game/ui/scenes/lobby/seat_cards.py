"""The lobby's cards for players, bots and empty seats."""

import pygame

from game.engine.text import _
from game.net.messages import Member
from game.ui.render import theme
from game.ui.render.plain_text import elide_text, limit_combining_marks
from game.ui.render.theme import Color
from game.ui.render.ui_painter import UiPainter
from game.ui.scenes.lobby.figure import draw_figure

_PADDING, _NAME_HEIGHT, _BUTTON_HEIGHT, _FIGURE_FRACTION = 12, 36, 30, 0.42
_SLOW_PING_MS = 250


def get_card_button_rect(card_rect: pygame.FRect) -> pygame.FRect:
    """Return the rectangle of the button at the bottom right of the card at `card_rect`."""
    area = _get_details_rect(card_rect)
    return pygame.FRect(area.x, area.bottom - _BUTTON_HEIGHT, area.w, _BUTTON_HEIGHT)


def draw_member_card(
    painter: UiPainter, rect: pygame.FRect, member: Member, is_host: bool, is_local: bool
) -> None:
    """Draw the name, figure, status and ping of `member`. The local player's card is outlined."""
    color = theme.LOOK_COLORS[member.profile.look]
    painter.draw_box(rect, theme.ROW, color if is_local else theme.BORDER)
    _draw_title(painter, rect, member.name, color)
    draw_figure(painter, member.profile.look, *_get_figure_placement(rect))
    area = _get_details_rect(rect)
    x, y = area.x, area.y + 11
    if is_host:
        status, status_color = _("Host"), theme.ACCENT
        painter.draw_image("screens/star", (x + 8, y), (18, 18))
    elif not member.is_connected:
        status, status_color = _("No signal"), theme.DANGER
        painter.draw_polyline([(x + 1, y), (x + 15, y)], status_color, 3)
    elif member.profile.is_ready:
        status, status_color = _("Ready"), theme.SUCCESS
        painter.draw_polyline([(x + 1, y), (x + 6, y + 5), (x + 15, y - 6)], status_color, 3)
    else:
        status, status_color = _("Not ready"), theme.MUTED
        painter.draw_circle((x + 8, y), 7, status_color, 2)
    painter.draw_text(
        status, (x + 24, y), 18, status_color, "bold", "midleft", max_width=area.w - 24
    )
    if member.is_connected and not is_host:
        painter.draw_text(
            _("Ping: {milliseconds} ms", milliseconds=member.ping_ms),
            (x, y + 23),
            color=theme.DANGER if member.ping_ms > _SLOW_PING_MS else theme.MUTED,
            anchor="midleft",
            max_width=area.w,
        )


def draw_bot_card(painter: UiPainter, rect: pygame.FRect, seat_number: int) -> None:
    """Draw the card of a bot in the seat `seat_number`."""
    painter.draw_box(rect, theme.ROW, None)
    _draw_title(painter, rect, _("Bot"), theme.MUTED)
    draw_figure(painter, seat_number, *_get_figure_placement(rect), is_bot=True)
    area = _get_details_rect(rect)
    painter.draw_text(
        _("A player can take this seat."), area.topleft, color=theme.MUTED, wrap_width=area.w
    )


def draw_empty_card(painter: UiPainter, rect: pygame.FRect, is_resumed: bool) -> None:
    """Draw the card of a seat that has neither a player nor a bot.

    A contract that `is_resumed` keeps the seats that it started with.
    """
    painter.draw_box(rect, theme.PANEL)
    _draw_title(painter, rect, _("No seat") if is_resumed else _("Empty seat"), theme.MUTED)
    hint = (
        _("The suspended contract has fewer than four.")
        if is_resumed
        else _("Add a bot to let a friend join after the start.")
    )
    position, width = (rect.x + _PADDING, rect.y + _NAME_HEIGHT + 4), rect.w - 2 * _PADDING
    painter.draw_text(hint, position, color=theme.MUTED, wrap_width=width)


def _draw_title(painter: UiPainter, rect: pygame.FRect, title: str, color: Color) -> None:
    """Draw `title` across the top of the card at `rect`, elided if it is too wide."""
    max_width = rect.w - 2 * _PADDING
    size = 20 if painter.measure_text(title, 20, "bold")[0] <= max_width else 16
    if painter.measure_text(title, size, "bold")[0] > max_width:
        suffix = title[-2:]  # it distinguishes players who chose the same name
        head_width = max_width - painter.measure_text(suffix, size, "bold")[0]
        title = elide_text(painter, title[:-2], head_width, size, "bold") + suffix
    painter.draw_text(
        limit_combining_marks(title),
        (rect.x + _PADDING, rect.y + _NAME_HEIGHT / 2 + 2),
        size,
        color,
        "bold",
        "midleft",
    )


def _get_figure_placement(rect: pygame.FRect) -> tuple[tuple[float, float], float]:
    """Return the center and the size of the figure on the card at `rect`."""
    width, height = rect.w * _FIGURE_FRACTION, rect.h - _NAME_HEIGHT
    return (rect.x + width / 2, rect.bottom - height / 2 - 2), min(width, height) - 4


def _get_details_rect(rect: pygame.FRect) -> pygame.FRect:
    """Return the area to the right of the figure on the card at `rect`."""
    left, top = rect.x + rect.w * _FIGURE_FRACTION, rect.y + _NAME_HEIGHT
    return pygame.FRect(left, top, rect.right - left - 8, rect.bottom - top - 8)
