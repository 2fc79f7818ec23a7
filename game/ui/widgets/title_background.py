"""The full-window background of the title screen and menus: a house at night."""

import math

import pygame

from game.ui.render import surfaces
from game.ui.render.art_library import ArtLibrary, cache_per_library
from game.ui.render.ui_painter import UiPainter

# Positions and sizes are in the units of screens/title.svg.
_IMAGE_WIDTH = 1600
_LIT_WINDOW_POSITION, _GLOW_SIZE = (1160, 395), 230
# y, width, height, speed
_FOG_LAYERS = ((660, 900, 130, 13), (735, 1100, 150, -9), (815, 1000, 170, 21))
_GLOW_LEVEL_COUNT = 24
_ANIMATION_HERTZ = 5  # the frames in between are equal, so they are not composited


@cache_per_library(4)
def _render_house(art_library: ArtLibrary, aspect_unit: int) -> pygame.Surface:
    """Return the 16:9 title image at `aspect_unit` pixels per unit."""
    return art_library.get_image("screens/title", (16 * aspect_unit, 9 * aspect_unit)).convert()


@cache_per_library(8)
def _render_fog(art_library: ArtLibrary, size: surfaces.Size) -> pygame.Surface:
    """Return a translucent blue fog sprite of `size` pixels."""
    return surfaces.copy_with_opacity(
        art_library.get_image("effects/fog", size), 0.55, (150, 180, 225)
    )


@cache_per_library(_GLOW_LEVEL_COUNT + 1)
def _render_glow(art_library: ArtLibrary, side_pixels: int, level: int) -> pygame.Surface:
    """Return a square orange glow with an opacity of `level / _GLOW_LEVEL_COUNT`."""
    return surfaces.copy_with_opacity(
        art_library.get_image("effects/fog", (side_pixels, side_pixels)),
        level / _GLOW_LEVEL_COUNT,
        (255, 190, 90),
    )


def _compute_aspect_unit(size: surfaces.Size) -> int:
    """Return the `aspect_unit` that covers `size`, rounded up so that few sizes are rendered."""
    return math.ceil(max(size[0] / 16, size[1] / 9) / 10) * 10


def prerender_title_background(art_library: ArtLibrary, size: surfaces.Size) -> None:
    """Cache the title image for a frame of `size` pixels. A thread may call it."""
    _render_house(art_library, _compute_aspect_unit(size))


def draw_title_background(painter: UiPainter, time_seconds: float | None = None) -> None:
    """Cover the window with the title image.

    If `time_seconds` is given, also animate drifting fog and the pulsing glow of the lit window.
    """
    draw_list, art_library = painter.draw_list, painter.art_library
    aspect_unit = _compute_aspect_unit(draw_list.size)
    image_rect = _render_house(art_library, aspect_unit).get_rect(
        center=draw_list.get_rect().center
    )
    draw_list.draw_image(_render_house(art_library, aspect_unit), image_rect.topleft)
    if time_seconds is None:
        return
    time_seconds = math.floor(time_seconds * _ANIMATION_HERTZ) / _ANIMATION_HERTZ
    scale = image_rect.w / _IMAGE_WIDTH

    def draw_centered(image: pygame.Surface, x: float, y: float) -> None:
        """Draw `image` centered at (`x`, `y`), in the title image's units."""
        center = round(image_rect.x + x * scale), round(image_rect.y + y * scale)
        draw_list.draw_image(image, image.get_rect(center=center).topleft)

    glow_intensity = 0.5 + 0.3 * math.sin(time_seconds * 0.9) + 0.2 * math.sin(time_seconds * 2.1)
    draw_centered(
        _render_glow(
            art_library, round(_GLOW_SIZE * scale), round(glow_intensity * _GLOW_LEVEL_COUNT)
        ),
        *_LIT_WINDOW_POSITION,
    )
    for index, (y, width, height, speed) in enumerate(_FOG_LAYERS):
        x = (time_seconds * speed + 900 + 450 * index) % (_IMAGE_WIDTH + width) - width / 2
        draw_centered(
            _render_fog(art_library, surfaces.to_pixel_size((width, height), scale)),
            x,
            y + 6 * math.sin(time_seconds / 3 + index),
        )
