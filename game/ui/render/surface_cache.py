"""Memoizes a function that renders surfaces, within a limit on their memory."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from weakref import WeakValueDictionary

import pygame


class SurfaceCache:
    """Calls `render`, and keeps the most recently used results up to a total of `max_bytes`.

    The latest `min_count` results are kept whatever their size. An evicted result that is still
    referenced elsewhere is returned again, not rendered twice.
    """

    def __init__(
        self, render: Callable[..., pygame.Surface], max_bytes: float, min_count: int
    ) -> None:
        self._render, self._max_bytes, self._min_count = render, max_bytes, min_count
        self._recent_surfaces: OrderedDict[Hashable, pygame.Surface] = OrderedDict()
        self._live_surfaces: WeakValueDictionary[Hashable, pygame.Surface] = WeakValueDictionary()
        self._byte_count = 0

    def __call__(self, *args: Hashable) -> pygame.Surface:
        """Return the result of `render(*args)`."""
        recent_surfaces = self._recent_surfaces
        if (surface := recent_surfaces.get(args)) is not None:
            recent_surfaces.move_to_end(args)
            return surface
        if (surface := self._live_surfaces.get(args)) is None:
            surface = self._live_surfaces[args] = self._render(*args)
        recent_surfaces[args] = surface
        self._byte_count += _count_bytes(surface)
        while self._byte_count > self._max_bytes and len(recent_surfaces) > self._min_count:
            self._byte_count -= _count_bytes(recent_surfaces.popitem(last=False)[1])
        return surface


def _count_bytes(surface: pygame.Surface) -> int:
    """Return the size of the pixels of `surface`."""
    return surface.get_pitch() * surface.height
