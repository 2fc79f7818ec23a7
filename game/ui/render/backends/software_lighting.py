"""Composites a `LitSprites` command in software, in one pass over the frame's memory."""

from collections.abc import Iterator

import pygame
lazy import numpy as np
lazy from numpy.typing import NDArray

from game.ui.render.backends.scroll_buffer import ScrollBuffer
from game.ui.render.draw_list import Blend, LitSprites, Stretch
from game.ui.render.image_changes import get_version

_BAND_PIXELS = 160_000  # so that a band stays in the CPU's level 2 cache between its passes

type PixelArray = NDArray[np.uint32]


class _EnlargedImage:
    """The interpolated rows of a `Stretch`, which are kept until its image changes."""

    def __init__(self) -> None:
        self._surface = pygame.Surface((0, 0))
        self._source: object = None

    def get_rows(
        self, stretch: Stretch, target: pygame.Surface, area: pygame.Rect, repeat_count: int
    ) -> PixelArray:
        """Return one row for each `repeat_count` rows of `area`, in the format of `target`.

        The alpha channel of an addend is zero.
        """
        image, rect = stretch.image, stretch.rect
        size = rect.w, rect.h // repeat_count
        if (source := (image, get_version(image), size)) != self._source:
            self._source, image = source, image.convert(target)
            if stretch.blend is Blend.ADD:
                _get_rows(image)[:] &= sum(target.get_masks()[:3])
            if self._surface.size != size:
                self._surface = pygame.Surface(size, 0, image)
            pygame.transform.smoothscale(image, size, self._surface)
        first_row = (area.top - rect.top) // repeat_count
        return _get_rows(self._surface)[first_row:, area.left - rect.left : area.right - rect.left]


class SoftwareLighting:
    """Writes the light to the target, multiplies the sprites onto it, and adds the haze."""

    def __init__(self) -> None:
        self._scroll_buffer: ScrollBuffer | None = None
        self._light, self._haze = _EnlargedImage(), _EnlargedImage()

    def draw(self, command: LitSprites, target: pygame.Surface) -> None:
        """Execute `command` within the clip rectangle of `target`, which has 32-bit pixels."""
        if not (area := target.get_clip()):
            return
        if not self._scroll_buffer or self._scroll_buffer.size != area.size:
            self._scroll_buffer = ScrollBuffer(area.size, target)
        placements = self._scroll_buffer.update(command.sprites, area.move(command.origin))
        target, light, haze = target.subsurface(area), command.light, command.haze
        # Interpolation is slow, so several rows of the target share one interpolated row.
        texel_height = light.rect.h // (light.image.height - 1)
        repeat_count = max(
            divisor for divisor in range(1, texel_height // 4 + 2) if texel_height % divisor == 0
        )
        light_rows = self._light.get_rows(light, target, area, repeat_count)
        haze_rows = self._haze.get_rows(haze, target, area, repeat_count) if haze else None
        offset = (area.top - light.rect.top) % repeat_count
        for top, bottom, rows in _iterate_bands(offset, target.size, repeat_count):
            shape = rows.stop - rows.start, -1, target.width
            # An array locks its surface against blits, so none is kept in a variable.
            _get_rows(target)[top:bottom].reshape(shape)[:] = light_rows[rows, None]
            target.set_clip((0, top, target.width, bottom - top))
            target.fblits(placements, pygame.BLEND_RGB_MULT)
            if haze_rows is not None:
                _add_rows(_get_rows(target)[top:bottom].reshape(shape), haze_rows[rows, None])


def _get_rows(surface: pygame.Surface) -> PixelArray:
    """Return the pixels of `surface`, indexed by [y, x]. The surface is locked while they exist."""
    return pygame.surfarray.pixels2d(surface).T


def _add_rows(pixels: PixelArray, addends: PixelArray) -> None:
    """Add `addends` to `pixels` in place. No channel may overflow."""
    channels = pixels.view(np.uint8)  # numpy adds bytes faster than words
    channels += addends.view(np.uint8)


def _iterate_bands(
    offset: int, size: tuple[int, int], repeat_count: int
) -> Iterator[tuple[int, int, slice]]:
    """Split a target of `size` into bands, and yield the top, bottom and source rows of each.

    Target row y shows source row (y + `offset`) // `repeat_count`. The source rows of one band
    are all repeated equally often.
    """
    (width, height), top = size, 0
    max_row_count = max(1, _BAND_PIXELS // (width * repeat_count))
    while top < height:
        row, skipped_count = divmod(top + offset, repeat_count)
        row_count = 1 if skipped_count else min(max_row_count, (height - top) // repeat_count) or 1
        bottom = min(height, top + row_count * repeat_count - skipped_count)
        yield top, bottom, slice(row, row + row_count)
        top = bottom
