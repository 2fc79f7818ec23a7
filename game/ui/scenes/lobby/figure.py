"""The portrait of an investigator's look, for the co-op menus."""

import pygame

from game.components.investigator import LOOK_COUNT
from game.engine.geometry import Vec
from game.ui.render import surfaces, theme
from game.ui.render.art_library import ArtLibrary, cache_per_library
from game.ui.render.ui_painter import UiPainter

_FACING_DEGREES = 90  # toward the bottom of the screen
_BOT_TINT = (120, 130, 160)


def cycle_look(look: int, delta: int = 1) -> int:
    """Return the look `delta` steps from `look`, wrapping around."""
    return (look - 1 + delta) % LOOK_COUNT + 1


def draw_figure(
    painter: UiPainter, look: int, center: Vec, size: float, is_bot: bool = False
) -> None:
    """Draw `look` in a pool of light, `size` wide. A bot's figure is gray and unlit."""
    image = _render_figure(painter.art_library, look, painter.to_pixels(size), is_bot)
    painter.draw_surface(image, center, "center")


@cache_per_library(16)
def _render_figure(
    art_library: ArtLibrary, look: int, size_pixels: int, is_bot: bool
) -> pygame.Surface:
    """Render the image for `draw_figure`, `size_pixels` wide and high."""
    glow = art_library.get_image("effects/fog", (size_pixels, size_pixels))
    surface = surfaces.copy_with_opacity(glow, 0.25 if is_bot else 0.8, theme.LOOK_COLORS[look][:3])
    for art_name, size_fraction, x_fraction, y_fraction in (
        ("gear/flashlight", 0.32, 0.36, 0.8),
        (f"people/body_{look}", 0.92, 0.5, 0.43),
    ):
        side = round(size_pixels * size_fraction)
        sprite = art_library.get_sprite(
            art_name, (side, side), _FACING_DEGREES, shadow=size_pixels // 32
        )
        surfaces.blit_centered(
            surface, sprite, (size_pixels * x_fraction, size_pixels * y_fraction)
        )
    if is_bot:
        return surfaces.copy_with_opacity(pygame.transform.grayscale(surface), 1, _BOT_TINT)
    return surface
