"""The camera, which converts world coordinates in metres to screen pixels."""

import math

import pygame

from game.engine.geometry import Point, Vec, lerp

_VISIBLE_AREA = 20 * 11.25  # square metres, for any aspect ratio
_SMOOTHING_PER_SECOND = 6.0
_SNAP_DISTANCE = 6.0  # metres; a more distant target is followed without smoothing


class Camera:
    """A viewport of `size` pixels on one floor, centered on `center` in metres."""

    def __init__(self) -> None:
        self.center: Vec | None = None
        self.floor = 0
        self.size = (0, 0)
        self.scale = 1  # pixels per metre
        self.left = self.top = 0  # the viewport's top left, in pixels from the map origin

    def follow_target(self, target: Point, viewport_size: tuple[int, int], dt: float) -> None:
        """Move toward `target` with exponential smoothing over `dt` seconds.

        Also adopts the floor of `target`, and recomputes `scale` for `viewport_size` pixels.
        """
        if self.center is None or math.dist(self.center, target[:2]) > _SNAP_DISTANCE:
            self.center = target[:2]
        alpha = 1 - math.exp(-_SMOOTHING_PER_SECOND * dt)
        self.center = lerp(self.center[0], target.x, alpha), lerp(self.center[1], target.y, alpha)
        self.floor, self.size = target.floor, viewport_size
        self.scale = self.compute_scale(viewport_size)
        self.left = round(self.center[0] * self.scale) - viewport_size[0] // 2
        self.top = round(self.center[1] * self.scale) - viewport_size[1] // 2

    @staticmethod
    def compute_scale(viewport_size: tuple[int, int]) -> int:
        """Return the pixels per metre (at least 16) that fit `_VISIBLE_AREA` in the viewport."""
        return max(16, round(math.sqrt(viewport_size[0] * viewport_size[1] / _VISIBLE_AREA)))

    def get_viewport(self) -> pygame.Rect:
        """Return the viewport, in pixels from the map origin."""
        return pygame.Rect((self.left, self.top), self.size)

    def to_screen(self, x: float, y: float) -> Vec:
        """Convert the world position (`x`, `y`) in metres to screen pixels."""
        return x * self.scale - self.left, y * self.scale - self.top

    def to_world(self, screen_x: float, screen_y: float) -> Vec:
        """Convert the screen position (`screen_x`, `screen_y`) in pixels to metres."""
        return (screen_x + self.left) / self.scale, (screen_y + self.top) / self.scale

    def is_on_screen(self, x: float, y: float, margin: float) -> bool:
        """Return whether (`x`, `y`) is in the viewport or within `margin` metres of it."""
        screen_x, screen_y, margin_pixels = (
            x * self.scale - self.left,
            y * self.scale - self.top,
            margin * self.scale,
        )
        return (
            -margin_pixels < screen_x < self.size[0] + margin_pixels
            and -margin_pixels < screen_y < self.size[1] + margin_pixels
        )
