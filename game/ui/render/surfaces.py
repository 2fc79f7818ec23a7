"""Stateless operations on surfaces, pixel sizes and rectangles."""

from collections.abc import Sequence

import pygame

from game.engine.geometry import Vec

Size = tuple[int, int]


def to_pixel_size(size_metres: tuple[float, float], pixels_per_metre: float) -> Size:
    """Convert `size_metres` to whole pixels at `pixels_per_metre`."""
    return round(size_metres[0] * pixels_per_metre), round(size_metres[1] * pixels_per_metre)


def blit_centered(
    target: pygame.Surface, image: pygame.Surface, center: tuple[float, float]
) -> None:
    """Blit `image` onto `target`, centered on the pixel position `center`."""
    target.blit(image, (round(center[0]) - image.width // 2, round(center[1]) - image.height // 2))


def copy_with_opacity(
    image: pygame.Surface, opacity: float, tint: tuple[int, int, int] = (255, 255, 255)
) -> pygame.Surface:
    """Return a copy of `image` with alpha multiplied by `opacity` (0 to 1) and color by `tint`."""
    result = image.copy()
    result.fill((*tint, round(255 * opacity)), special_flags=pygame.BLEND_RGBA_MULT)
    return result


def compute_bounding_rect(points: Sequence[Vec], margin: float) -> pygame.FRect:
    """Return the bounding rectangle of `points` (the origin if empty), padded by `margin`."""
    xs, ys = zip(*points or [(0.0, 0.0)], strict=True)
    bounds = pygame.FRect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
    return bounds.inflate(2 * margin, 2 * margin)
