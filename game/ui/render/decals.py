"""Renders the cells of tile layers from the images that a plan embeds. It opens no file."""

import base64
import io

import pygame

from game.site.image_formats import read_image_header
from game.site.plan import NO_TINT, Decal, Rgb, TileImage
from game.ui.render.art_library import ArtLibrary, cache_per_library


def decode_tile_image(image: TileImage) -> pygame.Surface | None:
    """Return `image` with an alpha channel, or None if its data is damaged."""
    size = image.width, image.height
    try:
        content = base64.b64decode(image.data)
        header = read_image_header(content)
        if header is None or header[1:] != size:  # only the declared size is within the limit
            return None
        if header.format == "svg":
            surface = pygame.image.load_sized_svg(io.BytesIO(content), size)
        else:
            surface = pygame.image.load(io.BytesIO(content), f"tile.{header.format}")
    except ValueError, pygame.error:
        return None
    surface = surface.convert_alpha()
    return surface if surface.size == size else pygame.transform.scale(surface, size)


@cache_per_library(256)
def _load_sheet(
    art_library: ArtLibrary, image: TileImage, color_key: Rgb | None
) -> pygame.Surface | None:
    """Return `image` with `color_key` made transparent, or None if its data is damaged.

    Alpha is premultiplied, so that scaling cannot blend in the color of transparent pixels.
    """
    if (sheet := decode_tile_image(image)) is None:
        return None
    if color_key:
        with pygame.PixelArray(sheet) as pixels:
            pixels.replace((*color_key, 255), (0, 0, 0, 0))
    return sheet.premul_alpha()


def draw_decal(
    art_library: ArtLibrary,
    target: pygame.Surface,
    rect: pygame.Rect,
    decal: Decal,
    image: TileImage,
) -> None:
    """Draw the part of `image` that `decal` selects, stretched over `rect` of `target`."""
    if (sheet := _load_sheet(art_library, image, decal.color_key)) is None:
        return
    source_rect = sheet.get_rect().clip(decal.part or sheet.get_rect())
    if min(*source_rect.size, *rect.size) <= 0:
        return
    tile = sheet.subsurface(source_rect)
    horizontal, vertical, diagonal = decal.flips
    if diagonal:
        tile = pygame.transform.flip(pygame.transform.rotate(tile, -90), True, False)
    tile = pygame.transform.flip(tile, horizontal, vertical)
    tile = pygame.transform.smoothscale(tile, rect.size)
    if decal.tint != NO_TINT:
        tile.fill(pygame.Color(decal.tint).premul_alpha(), special_flags=pygame.BLEND_RGBA_MULT)
    target.blit(tile, rect, special_flags=pygame.BLEND_PREMULTIPLIED)
