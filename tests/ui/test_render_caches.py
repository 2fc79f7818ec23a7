"""The renderer's memory-limited surface cache."""

import pygame

from game.ui.render.surface_cache import SurfaceCache


def test_a_surface_is_rendered_again_only_once_evicted_and_unreferenced():
    rendered_names = []

    def render(name):
        rendered_names.append(name)
        return pygame.Surface((10, 10), depth=32)

    cache = SurfaceCache(render, max_bytes=800, min_count=1)
    referenced_surface = cache("a")
    for name in "bcbdbc":
        cache(name)
    assert cache("a") is referenced_surface
    assert "".join(rendered_names) == "abcdc"
