"""Keeps a GPU texture for each image in use, and uploads only the pixels that have changed."""

import weakref
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import pygame

from game.ui.render.image_changes import get_version, list_changed_areas

DEFAULT_CAPACITY_BYTES = 384_000_000  # a 4K frame with its prefetched chunks needs about half
_BYTES_PER_PIXEL = 4


class UpdatableTexture(Protocol):
    """The part of a texture's interface that the cache uses."""

    def update(self, surface: pygame.Surface, area: tuple[int, ...]) -> None:
        """Copy `surface` to `area` of the texture."""


@dataclass(slots=True)
class _Entry[T]:
    """The texture of one image, and the version of the image that it holds."""

    texture: T
    image_reference: weakref.ref[pygame.Surface]
    byte_count: int
    is_smooth: bool
    version: int
    last_frame_index: int


class TextureCache[T: UpdatableTexture]:
    """An LRU cache of textures by image, which also frees a texture after its image.

    `create_texture(image, is_smooth)` uploads a whole image. The textures of one frame are never
    evicted, even if they exceed `capacity_bytes`.
    """

    def __init__(
        self,
        create_texture: Callable[[pygame.Surface, bool], T],
        capacity_bytes: int = DEFAULT_CAPACITY_BYTES,
    ) -> None:
        self._create_texture, self.capacity_bytes = create_texture, capacity_bytes
        self.stored_byte_count = self.uploaded_byte_count = 0
        self._entries: dict[int, _Entry[T]] = {}  # by the id of the image
        # Any thread can free an image, but only the renderer's thread may free a texture.
        self._freed_image_ids: list[int] = []
        self._frame_index = 0

    def begin_frame(self) -> None:
        """Free the textures of freed images, then the least recently used beyond the capacity."""
        while self._freed_image_ids:
            self._remove_entry(self._freed_image_ids.pop())
        if self.stored_byte_count > self.capacity_bytes:
            for last_frame_index, image_id in sorted(
                (entry.last_frame_index, image_id) for image_id, entry in self._entries.items()
            ):
                if (
                    self.stored_byte_count <= self.capacity_bytes
                    or last_frame_index == self._frame_index
                ):
                    break
                self._remove_entry(image_id)
        self._frame_index += 1

    def get_texture(self, image: pygame.Surface, is_smooth: bool = False) -> T:
        """Return the up-to-date texture of `image`, which is not empty and not a subsurface.

        `is_smooth` requests bilinear filtering.
        """
        entry = self._entries.get(id(image))
        if entry is None or is_smooth > entry.is_smooth or entry.image_reference() is not image:
            entry = self._add_entry(image, is_smooth)
        elif entry.last_frame_index != self._frame_index:
            entry.last_frame_index = self._frame_index
            for area in list_changed_areas(image, entry.version):
                # Given a `Rect`, pygame-ce 2.5.9 reads an uninitialized size, and may use (0, 0).
                entry.texture.update(image.subsurface(area), tuple(area))
                self.uploaded_byte_count += area.w * area.h * _BYTES_PER_PIXEL
            entry.version = get_version(image)
        return entry.texture

    def clear(self) -> None:
        """Free every texture."""
        self._entries.clear()
        self.stored_byte_count = 0

    def _add_entry(self, image: pygame.Surface, is_smooth: bool) -> _Entry[T]:
        """Upload `image` to a new texture, which replaces any earlier one."""
        image_id, freed_image_ids = id(image), self._freed_image_ids
        self._remove_entry(image_id)
        entry = self._entries[image_id] = _Entry(
            self._create_texture(image, is_smooth),
            weakref.ref(image, lambda _reference: freed_image_ids.append(image_id)),
            image.width * image.height * _BYTES_PER_PIXEL,
            is_smooth,
            get_version(image),
            self._frame_index,
        )
        self.stored_byte_count += entry.byte_count
        self.uploaded_byte_count += entry.byte_count
        return entry

    def _remove_entry(self, image_id: int) -> None:
        """Free the texture of the image `image_id`, if it has one."""
        if entry := self._entries.pop(image_id, None):
            self.stored_byte_count -= entry.byte_count
