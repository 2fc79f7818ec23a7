"""Loads the mods' art as surfaces of any size and angle, and caches what is rendered from it."""

from collections.abc import Callable
from functools import lru_cache, partial, wraps
from typing import Any, Concatenate

import pygame

from game.engine.ids import BASE
from game.engine.rules import Rules
from game.engine.text import _
from game.modding.asset_paths import find_asset, get_base_asset_directory
from game.ui.render.surface_cache import SurfaceCache
from game.ui.render.surfaces import Size, copy_with_opacity

_ANGLE_STEP_DEGREES = 3

type _Renderer[**P, T] = Callable[Concatenate[ArtLibrary, P], T]


def cache_per_library[**P, T](max_size: int) -> Callable[[_Renderer[P, T]], _Renderer[P, T]]:
    """Return a decorator that memoizes a function in its first argument, an `ArtLibrary`.

    Each library keeps the function's `max_size` most recently used results until `clear_caches`.
    """
    return _memoize_per_library(lru_cache(max_size))


def cache_surfaces_per_library[**P](
    max_megabytes: float, min_count: int = 1
) -> Callable[[_Renderer[P, pygame.Surface]], _Renderer[P, pygame.Surface]]:
    """Return a decorator like `cache_per_library`, whose limit is memory: see `SurfaceCache`."""
    return _memoize_per_library(
        partial(SurfaceCache, max_bytes=max_megabytes * 1e6, min_count=min_count)
    )


def _memoize_per_library[**P, T](
    create_cache: Callable[[Callable[..., Any]], Callable[..., Any]],
) -> Callable[[_Renderer[P, T]], _Renderer[P, T]]:
    """Return a decorator that gives a function one cache from `create_cache` in each library."""

    def decorate(render: _Renderer[P, T]) -> _Renderer[P, T]:
        """Return the memoized form of `render`."""

        @wraps(render)
        def get_cached(art_library: ArtLibrary, /, *args: P.args, **kwargs: P.kwargs) -> T:
            """Call `render` through its cache in `art_library`, which the first call creates."""
            cached: Callable[..., T] | None = art_library._caches.get(render)
            if cached is None:
                art_library._caches[render] = create_cache(partial(render, art_library))
                cached = art_library._caches[render]
            return cached(*args, **kwargs)

        return get_cached

    return decorate


class ArtLibrary:
    """The art of the mods in `rules`, and every cache of surfaces that is drawn with it.

    An image's `name` is a path under an art directory, such as `gear/flashlight` or `gear/bog:net`.
    Cached surfaces are shared, so a caller must copy one before modifying it.
    Without `rules`, it has only the base game's art.
    """

    def __init__(self, rules: Rules | None = None) -> None:
        self._has_rules = rules is not None
        self._mod_directories = (
            rules.asset_directories if rules else {BASE: get_base_asset_directory()}
        )
        self._caches: dict[object, Callable[..., Any]] = {}  # by undecorated function

    def set_rules(self, rules: Rules) -> None:
        """Switch to the mods in `rules`, and clear the caches if other rules were in use."""
        if self._has_rules and rules.asset_directories is not self._mod_directories:
            self.clear_caches()
        self._mod_directories, self._has_rules = rules.asset_directories, True

    def clear_caches(self) -> None:
        """Release every cached result."""
        self._caches.clear()

    @cache_per_library(1024)
    def has_image(self, name: str) -> bool:
        """Return whether an image file exists for `name`."""
        return find_asset(self._mod_directories, "art", name) is not None

    @cache_per_library(256)
    def get_height_ratio(self, name: str) -> float:
        """Return the height of the image `name` divided by its width."""
        width, height = self._load_image(name, (200, 200)).size
        return height / width

    @cache_per_library(512)
    def get_image(self, name: str, size: Size) -> pygame.Surface:
        """Return the cached result of `render_image`."""
        return self.render_image(name, size)

    def render_image(self, name: str, size: Size) -> pygame.Surface:
        """Return a new surface with the image `name` stretched to `size` pixels."""
        size = max(1, size[0]), max(1, size[1])
        image = self._load_image(name, size).convert_alpha()
        needs_scaling = min(image.size) and image.size != size
        return pygame.transform.smoothscale(image, size) if needs_scaling else image

    def get_sprite(
        self, name: str, size: Size, degrees: float = 0, mirrored: bool = False, shadow: int = 0
    ) -> pygame.Surface:
        """Return the image rotated `degrees` clockwise, over a shadow offset by `shadow` pixels."""
        quantized_degrees = round(degrees / _ANGLE_STEP_DEGREES) * _ANGLE_STEP_DEGREES % 360
        return self._render_sprite(name, size, quantized_degrees, mirrored, shadow)

    @cache_surfaces_per_library(10)
    def _get_unrotated_sprite(self, name: str, size: Size) -> pygame.Surface:
        """Return the result of `render_image`, from a cache that scenery cannot inflate."""
        return self.render_image(name, size)

    @cache_surfaces_per_library(24)
    def _render_sprite(
        self, name: str, size: Size, degrees: int, mirrored: bool, shadow: int
    ) -> pygame.Surface:
        """Render the result of `get_sprite` for an angle that is already quantized."""
        image = pygame.transform.flip(self._get_unrotated_sprite(name, size), mirrored, False)
        if degrees % 90:
            image = pygame.transform.rotozoom(image, -degrees, 1)
        else:
            image = pygame.transform.rotate(image, -degrees)
        if not shadow:
            return image
        silhouette = image.copy()
        silhouette.fill((0, 0, 0, 42), special_flags=pygame.BLEND_RGBA_MULT)
        sprite = pygame.Surface(
            image.get_rect().inflate(2 * shadow, 2 * shadow).size, pygame.SRCALPHA
        )
        for offset in (shadow * 3 // 2, shadow * 2):
            sprite.blit(silhouette, (offset, offset))
        sprite.blit(image, (shadow, shadow))
        return sprite

    @cache_per_library(64)
    def get_translucent_copy(
        self, image: pygame.Surface, opacity: float, tint: tuple[int, int, int] = (255, 255, 255)
    ) -> pygame.Surface:
        """Return the cached result of `copy_with_opacity`, for an `image` that is itself cached."""
        return copy_with_opacity(image, opacity, tint)

    def _load_image(self, name: str, size: Size) -> pygame.Surface:
        """Read the file of `name`. An SVG is rasterized at the largest size that fits in `size`."""
        path = find_asset(self._mod_directories, "art", name)
        if path is None:
            raise FileNotFoundError(_('there is no art named "{name}"', name=name))
        if path.suffix == ".svg":
            return pygame.image.load_sized_svg(path, size)
        return pygame.image.load(path)
