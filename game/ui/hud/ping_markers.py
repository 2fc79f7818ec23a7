"""Draws the team's ping markers. One that is off screen or under a panel becomes an arrow."""

import pygame

from game.components.investigator import PingConfig
from game.engine.geometry import Vec, compute_direction, compute_heading
from game.engine.text import _
from game.systems.investigator.pings import list_active_pings
from game.ui.hud.captions import compute_arrow_points
from game.ui.hud.player_labels import (
    draw_in_free_space,
    get_call_sign,
    get_player_color,
    project_to_layout,
    render_name_label,
)
from game.ui.render import theme
from game.ui.render.theme import Color
from game.ui.render.ui_painter import UiPainter
from game.ui.render.world_view import WorldView

_EDGE_MARGIN, _MARKER_RADIUS, _RIPPLE_RADIUS, _RIPPLE_SECONDS = 26, 11, 34, 0.7


def draw_ping_symbol(painter: UiPainter, center: Vec, color: Color) -> None:
    """Draw the diamond of a ping in `color`."""
    x, y = center
    for radius, fill_color in ((_MARKER_RADIUS + 3, theme.BACKGROUND), (_MARKER_RADIUS, color)):
        corners = [(x, y - radius), (x + radius, y), (x, y + radius), (x - radius, y)]
        painter.draw_polygon(corners, fill_color)
    painter.draw_circle(center, 3, theme.BACKGROUND)


def draw_ping_markers(painter: UiPainter, view: WorldView) -> None:
    """Draw each active ping with its sender's name. Walls and darkness do not hide a ping."""
    world = view.world
    for ping in list_active_pings(world):
        color = get_player_color(world, ping.who)
        x, y = project_to_layout(painter, view.camera, ping.at)
        center_x, center_y = painter.width / 2, painter.height / 2
        dx, dy = x - center_x, y - center_y
        # Above 1, the point is outside the screen less its margin.
        overshoot = max(
            abs(dx) / max(1, center_x - _EDGE_MARGIN), abs(dy) / max(1, center_y - _EDGE_MARGIN)
        )
        degrees = compute_heading(dx, dy)
        if overshoot > 1:
            x, y = center_x + dx / overshoot, center_y + dy / overshoot
        free_position = _find_free_position(painter, (x, y), degrees)
        if overshoot > 1 or free_position:
            x, y = free_position or (x, y)
            painter.draw_polygon(compute_arrow_points((x, y), degrees, 19), theme.BACKGROUND)
            painter.draw_polygon(compute_arrow_points((x, y), degrees, 14), color)
        else:
            draw_ping_symbol(painter, (x, y), color)
        age_seconds = world.time - ping.expires_at + world.given(PingConfig).seconds
        if age_seconds < 2 * _RIPPLE_SECONDS:
            fraction = age_seconds % _RIPPLE_SECONDS / _RIPPLE_SECONDS
            painter.draw_circle((x, y), _MARKER_RADIUS + _RIPPLE_RADIUS * fraction, color, 2)
        floor_offset = ping.at.floor - view.camera.floor
        note = _("(above)") if floor_offset > 0 else _("(below)") if floor_offset else ""
        name = get_call_sign(world, ping.who)
        label = render_name_label(painter.art_library, painter.scale, name, color, note)
        painter.drawn_rects.append(pygame.FRect(x - 15, y - 15, 30, 30))
        side_offset = label.width / painter.scale / 2 + 18
        centers = (x, y - 28), (x, y + 28), (x - side_offset, y), (x + side_offset, y)
        draw_in_free_space(painter, label, centers)


def _find_free_position(painter: UiPainter, position: Vec, degrees: float) -> Vec | None:
    """Return `position` moved against the direction `degrees` until it is off every panel.

    Returns None if it is off them already, or if there is no such point nearby.
    """
    (x, y), (dx, dy) = position, compute_direction(degrees)
    for distance in range(0, int(painter.width / 3), 8):
        rect = pygame.FRect(x - dx * distance - 15, y - dy * distance - 15, 30, 30)
        if rect.collidelist(painter.drawn_rects) < 0:
            return rect.center if distance else None
    return None
