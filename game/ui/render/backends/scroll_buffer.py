"""Keeps the unlit sprites composited between frames, for the software backend."""

from collections.abc import Iterator, Sequence

import pygame

from game.ui.render.draw_list import Placement, Sprite


class ScrollBuffer:
    """A viewport of `size` pixels, on a surface that wraps around at its edges.

    Scrolling moves no pixels: only newly exposed strips and changed sprites are repainted.
    """

    def __init__(self, size: tuple[int, int], pixel_format: pygame.Surface) -> None:
        self.size = size
        self._surface = pygame.Surface(size, 0, pixel_format)
        self._viewport = pygame.Rect()
        self._sprites: set[Sprite] = set()

    def update(self, sprites: Sequence[Sprite], viewport: pygame.Rect) -> list[Placement]:
        """Composite `sprites` in `viewport`, and return the placements that cover the viewport."""
        retained_area, sprite_set = viewport.clip(self._viewport), set(sprites)
        dirty_areas: list[pygame.Rect] = []
        for sprite in sprite_set ^ self._sprites:
            if area := retained_area.clip(sprite.rect):
                while (index := area.collidelist(dirty_areas)) >= 0:
                    area.union_ip(dirty_areas.pop(index))
                dirty_areas.append(area)
        dirty_areas += _subtract_rect(viewport, retained_area)
        self._viewport, self._sprites = viewport, sprite_set
        rects = [sprite.rect for sprite in sprites]
        placements: list[Placement] = []
        for period in self._iterate_periods(viewport):
            left, top = period.topleft
            placements.append((self._surface, (left - viewport.x, top - viewport.y)))
            for dirty_index in period.collidelistall(dirty_areas):
                area = period.clip(dirty_areas[dirty_index])
                self._surface.set_clip(area.move(-left, -top))
                self._surface.fblits(
                    [
                        (sprites[index].image, (rects[index].x - left, rects[index].y - top))
                        for index in area.collidelistall(rects)
                    ]
                )
        return placements

    def _iterate_periods(self, viewport: pygame.Rect) -> Iterator[pygame.Rect]:
        """Yield the four repetitions of the surface that can overlap `viewport`."""
        width, height = self.size
        left, top = viewport.x - viewport.x % width, viewport.y - viewport.y % height
        for y in (top, top + height):
            for x in (left, left + width):
                yield pygame.Rect(x, y, width, height)


def _subtract_rect(outer: pygame.Rect, inner: pygame.Rect) -> list[pygame.Rect]:
    """Return the parts of `outer` around `inner`, which is inside it or empty."""
    if not inner:
        return [outer]
    return [
        pygame.Rect(outer.x, outer.y, outer.w, inner.top - outer.top),
        pygame.Rect(outer.x, inner.bottom, outer.w, outer.bottom - inner.bottom),
        pygame.Rect(outer.x, inner.y, inner.left - outer.left, inner.h),
        pygame.Rect(inner.right, inner.y, outer.right - inner.right, inner.h),
    ]
