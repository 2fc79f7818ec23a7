"""Tracks changes to the pixels of images, so that a backend uploads only what has changed.

An image in a `DrawList` is assumed to be immutable. Code that draws on it later, or changes its
alpha or color key, must call `mark_changed`.
"""

from collections import deque
from weakref import WeakKeyDictionary

import pygame

_MAX_LOGGED_CHANGES = 16  # per image; a reader that is further behind gets the whole image


class _ChangeLog:
    """The latest changed areas of one image."""

    def __init__(self) -> None:
        self.version = 0
        self.areas: deque[pygame.Rect] = deque(maxlen=_MAX_LOGGED_CHANGES)


_change_logs: WeakKeyDictionary[pygame.Surface, _ChangeLog] = WeakKeyDictionary()
_pixel_snapshots: WeakKeyDictionary[pygame.Surface, bytes] = WeakKeyDictionary()
_total_change_count = 0


def mark_changed(image: pygame.Surface, area: pygame.Rect | None = None) -> None:
    """Record that the pixels in `area` of `image` (all, if None) have changed.

    A change to a subsurface is recorded for its top-level parent.
    """
    global _total_change_count
    bounds = image.get_rect()
    changed_area = bounds if area is None else bounds.clip(area)
    if changed_area:
        parent = image.get_abs_parent()
        if (log := _change_logs.get(parent)) is None:
            log = _change_logs[parent] = _ChangeLog()
        log.version += 1
        _total_change_count += 1
        log.areas.append(changed_area.move(image.get_abs_offset()))


def mark_if_changed(image: pygame.Surface) -> None:
    """Record a change to the small `image`, unless it has the pixels of the previous call."""
    pixels = image.get_buffer().raw
    if _pixel_snapshots.get(image) != pixels:
        _pixel_snapshots[image] = pixels
        mark_changed(image)


def get_total_change_count() -> int:
    """Return the number of changes recorded for all images."""
    return _total_change_count


def get_version(image: pygame.Surface) -> int:
    """Return the number of changes recorded for the top-level parent of `image`."""
    log = _change_logs.get(image.get_abs_parent())
    return log.version if log else 0


def list_changed_areas(image: pygame.Surface, since_version: int) -> list[pygame.Rect]:
    """Return the areas of the top-level surface `image` that changed after `since_version`."""
    log = _change_logs.get(image)
    if not log or not (change_count := log.version - since_version):
        return []
    if change_count > len(log.areas):
        return [image.get_rect()]
    areas = list(log.areas)[-change_count:]
    bounds = areas[0].unionall(areas[1:])
    return [bounds] if bounds.w * bounds.h <= sum(area.w * area.h for area in areas) else areas
