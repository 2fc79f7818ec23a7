"""A cache of square chunks of an image too large to store whole, painted on demand."""

import math
from collections import OrderedDict
from collections.abc import Callable, Iterator
from time import perf_counter

import pygame

from game.ui.render.draw_list import Placement, Sprite
from game.ui.render.image_changes import mark_changed

type ChunkKey = tuple[int, int, int]  # (floor, column, row)
# Takes (surface, floor, left, top). Each iteration of the result paints a part of the surface.
type PaintChunk = Callable[[pygame.Surface, int, int, int], Iterator[None]]


def list_chunk_keys(floor: int, area: pygame.Rect, chunk_size: int) -> list[ChunkKey]:
    """Return the keys of the chunks of `floor`, `chunk_size` pixels square, that overlap `area`."""
    columns = range(area.left // chunk_size, (area.right - 1) // chunk_size + 1)
    rows = range(area.top // chunk_size, (area.bottom - 1) // chunk_size + 1)
    return [(floor, column, row) for row in rows for column in columns]


def compute_chunk_range(floor: int, area: pygame.Rect, chunk_size: int) -> tuple[int, ...]:
    """Return a value that changes only when the result of `list_chunk_keys` does."""
    left, top, width, height = area
    return (
        floor,
        left // chunk_size,
        top // chunk_size,
        (left + width - 1) // chunk_size,
        (top + height - 1) // chunk_size,
    )


class ChunkCache:
    """An LRU cache of chunks of `chunk_size` pixels square, which `paint_chunk` paints.

    `capacity` grows to the largest number of chunks needed at once. Rectangles are in pixels from
    the map origin.
    """

    def __init__(
        self, chunk_size: int, capacity: int, paint_chunk: PaintChunk, surface_flags: int = 0
    ) -> None:
        self._surface_flags = surface_flags
        self.chunk_size, self._capacity, self._paint_chunk = chunk_size, capacity, paint_chunk
        self._chunks: OrderedDict[ChunkKey, Sprite] = OrderedDict()
        self._remaining_steps: dict[ChunkKey, Iterator[None]] = {}  # of the unfinished chunks
        self._listed_range: object = None
        self._listed_chunks: list[Sprite] = []
        self._prefetch_range: object = None
        self._prefetch_queue: list[ChunkKey] = []

    def clear(self) -> None:
        """Discard every cached chunk."""
        self._chunks.clear()
        self._remaining_steps.clear()
        self._listed_range = self._prefetch_range = None

    def list_chunks(self, floor: int, viewport: pygame.Rect) -> list[Sprite]:
        """Return the chunks of `floor` that cover `viewport`. The list must not be modified."""
        chunk_range = compute_chunk_range(floor, viewport, self.chunk_size)
        if chunk_range != self._listed_range:
            keys = self._reserve_chunks(floor, viewport)
            for key in keys:
                self._paint_until(key, math.inf)
            self._listed_range, self._prefetch_range = chunk_range, None
            self._listed_chunks = [self._chunks[key] for key in keys]
        return self._listed_chunks

    def list_placements(self, floor: int, viewport: pygame.Rect) -> list[Placement]:
        """Return the result of `list_chunks`, positioned relative to `viewport`."""
        left, top = viewport.topleft
        return [
            (chunk.image, (chunk.rect.x - left, chunk.rect.y - top))
            for chunk in self.list_chunks(floor, viewport)
        ]

    def prefetch_chunks(self, floor: int, area: pygame.Rect, budget_seconds: float) -> None:
        """Paint the missing chunks of `area`, nearest first, until `budget_seconds` have passed.

        `area` must contain the viewport of the latest `list_chunks`.
        """
        chunk_size = self.chunk_size
        if (chunk_range := compute_chunk_range(floor, area, chunk_size)) != self._prefetch_range:
            center = area.centerx / chunk_size - 0.5, area.centery / chunk_size - 0.5
            self._prefetch_range = chunk_range
            self._prefetch_queue = sorted(
                (
                    key
                    for key in self._reserve_chunks(floor, area)
                    if key not in self._chunks or key in self._remaining_steps
                ),
                key=lambda key: -math.dist(key[1:], center),
            )
        queue, deadline = self._prefetch_queue, perf_counter() + budget_seconds
        while queue and self._paint_until(queue[-1], deadline):
            queue.pop()

    def _reserve_chunks(self, floor: int, area: pygame.Rect) -> list[ChunkKey]:
        """Return the keys of `area`, and ensure that painting one of them evicts none of them."""
        keys = list_chunk_keys(floor, area, self.chunk_size)
        self._capacity = max(self._capacity, len(keys))
        for key in keys:
            if key in self._chunks:
                self._chunks.move_to_end(key)
        return keys

    def _paint_until(self, key: ChunkKey, deadline: float) -> bool:
        """Paint `key` until `perf_counter` passes `deadline`. Return whether it is finished."""
        if key not in self._chunks:
            self._add_chunk(key)
        if steps := self._remaining_steps.get(key):
            if any(perf_counter() > deadline for _step in steps):
                return False
            del self._remaining_steps[key]
            mark_changed(self._chunks[key].image)
        return True

    def _add_chunk(self, key: ChunkKey) -> None:
        """Add the unpainted chunk `key`, in place of the least recently used one if necessary."""
        size, (floor, column, row) = self.chunk_size, key
        if len(self._chunks) >= self._capacity:  # reuse a surface: new memory is slow to write
            evicted_key, evicted_chunk = self._chunks.popitem(last=False)
            self._remaining_steps.pop(evicted_key, None)
            image = evicted_chunk.image
        else:
            image = pygame.Surface((size, size), self._surface_flags)
        self._chunks[key] = Sprite(image, pygame.Rect(column * size, row * size, size, size))
        self._remaining_steps[key] = self._paint_chunk(image, floor, column * size, row * size)
