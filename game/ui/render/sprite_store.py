"""The sprites that are drawn over the scenery and under the light, indexed by position."""

from collections.abc import Hashable
from dataclasses import dataclass
from enum import IntEnum, auto
from itertools import count
from operator import attrgetter

import pygame

from game.ui.render.chunk_cache import ChunkKey, compute_chunk_range, list_chunk_keys
from game.ui.render.draw_list import Sprite

_CELL_METRES = 4


class SpriteLayer(IntEnum):
    """The drawing order of sprites, from bottom to top."""

    GROUND = auto()
    OBJECTS = auto()
    GEAR = auto()
    DOORS = auto()
    BODIES = auto()
    OVERHEAD = auto()


@dataclass(slots=True, eq=False)
class _Entry:
    """A stored sprite. Sprites are drawn by `layer`, then by the `order` of their insertion."""

    layer: SpriteLayer
    order: int
    sprite: Sprite  # in pixels from the map origin
    bounds: pygame.Rect  # equals `sprite.rect`, but is updated in place
    floor: int
    cells: list[ChunkKey]  # those that the sprite overlaps


class SpriteStore:
    """The sprites of a site, at `scale` pixels per metre."""

    def __init__(self, scale: int) -> None:
        self.scale, self._cell_size = scale, _CELL_METRES * scale
        self._entries: dict[Hashable, _Entry] = {}
        self._entries_by_cell: dict[ChunkKey, set[_Entry]] = {}
        self._orders = count()
        self._nearby_range: object = None  # of the cells in `_nearby_entries`; None if stale
        self._nearby_entries: list[_Entry] = []  # in drawing order
        self._nearby_bounds: list[pygame.Rect] = []  # of each of `_nearby_entries`

    def set_sprite(
        self,
        key: Hashable,
        layer: SpriteLayer,
        image: pygame.Surface,
        x: float,
        y: float,
        floor: int,
    ) -> None:
        """Add or replace the sprite `key`, with `image` centered on (`x`, `y`) in metres."""
        rect = image.get_rect(center=(round(x * self.scale), round(y * self.scale)))
        previous = self._entries.get(key)
        if previous and previous.layer == layer and previous.floor == floor:
            if previous.sprite.image is image and previous.sprite.rect == rect:
                return
            if previous.cells == list_chunk_keys(floor, rect, self._cell_size):
                previous.sprite = Sprite(image, rect)
                previous.bounds.update(rect)
                return
        self.remove_sprite(key)
        order = previous.order if previous else next(self._orders)
        cells = list_chunk_keys(floor, rect, self._cell_size)
        self._entries[key] = entry = _Entry(
            layer, order, Sprite(image, rect), rect.copy(), floor, cells
        )
        for cell in cells:
            self._entries_by_cell.setdefault(cell, set()).add(entry)
        self._nearby_range = None

    def remove_sprite(self, key: Hashable) -> None:
        """Remove the sprite `key`, if there is one."""
        if entry := self._entries.pop(key, None):
            for cell in entry.cells:
                self._entries_by_cell[cell].remove(entry)
            self._nearby_range = None

    def list_sprites(self, floor: int, viewport: pygame.Rect) -> list[Sprite]:
        """Return the sprites of `floor` that overlap `viewport`, in drawing order."""
        cell_range = compute_chunk_range(floor, viewport, self._cell_size)
        if cell_range != self._nearby_range:
            cells = list_chunk_keys(floor, viewport, self._cell_size)
            self._nearby_range = cell_range
            self._nearby_entries = sorted(
                {entry for cell in cells for entry in self._entries_by_cell.get(cell, ())},
                key=attrgetter("layer", "order"),
            )
            self._nearby_bounds = [entry.bounds for entry in self._nearby_entries]
        entries = self._nearby_entries
        return [entries[index].sprite for index in viewport.collidelistall(self._nearby_bounds)]
