"""Draws projector dots and camera grain, which are finer than the lightmap's resolution."""

import random
from collections.abc import Iterable
from functools import cache

import pygame

from game.engine.geometry import Vec
from game.ui.render.draw_list import Blend, DrawList

_DOT_COLOR, _GRAIN_COLOR = (90, 255, 120), (170, 220, 175)
_MAX_GRAIN_DOTS = 900


@cache
def _render_dot(radius: int, color: tuple[int, int, int]) -> pygame.Surface:
    """Render a circle of `radius` pixels and `color` on black."""
    dot = pygame.Surface((2 * radius + 1,) * 2).convert()
    pygame.draw.aacircle(dot, color, (radius, radius), radius)
    return dot


def _draw_dots(draw_list: DrawList, positions: Iterable[Vec], color: tuple[int, int, int]) -> None:
    """Blend a dot of `color` onto the frame at each of the pixel `positions`."""
    dot = _render_dot(max(1, draw_list.height // 400), color)
    draw_list.draw_copies(dot, positions, Blend.MAXIMUM)


def draw_projector_dots(draw_list: DrawList, positions: Iterable[Vec]) -> None:
    """Draw a green projector dot at each of the pixel `positions`."""
    _draw_dots(draw_list, positions, _DOT_COLOR)


def draw_grain(draw_list: DrawList, density: float, is_static: bool) -> None:
    """Draw random noise at `density` (0 to 1). If `is_static`, every frame has the same pattern."""
    width, height = draw_list.size
    dot_count = round(density * _MAX_GRAIN_DOTS)
    next_random = random.Random(0).random if is_static else random.random
    _draw_dots(
        draw_list,
        ((next_random() * width, next_random() * height) for _ in range(dot_count)),
        _GRAIN_COLOR,
    )
