"""Renders the fog over unroofed areas, on the grid of the finished lightmap."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pygame
from numpy.typing import NDArray

from game.components.settings import WeatherDefinition
from game.site.site import Site
from game.ui.render import surfaces
from game.ui.render.art_library import ArtLibrary, cache_per_library
from game.ui.render.camera import Camera
from game.ui.render.chunk_cache import ChunkCache
from game.ui.render.image_changes import mark_changed
from game.ui.render.weather_effects import FOG_CONFIG, compute_particle_positions, list_roofs

_OPACITY = 0.45
_UPDATES_PER_SECOND = 8  # a patch moves by less than one phase between two
_MARGIN_TEXELS = 5
_PHASE_COUNT = 4  # positions of a patch within a texel, on each axis, so that it drifts smoothly


@cache_per_library(2 * _PHASE_COUNT**2)
def _render_patch(art_library: ArtLibrary, side: int, x_phase: int, y_phase: int) -> pygame.Surface:
    """Render a premultiplied patch of `side` texels, offset by a phase on each axis."""
    image = art_library.get_image("effects/fog", (side * _PHASE_COUNT,) * 2)
    padded = pygame.Surface(((side + 1) * _PHASE_COUNT,) * 2, pygame.SRCALPHA)
    padded.blit(surfaces.copy_with_opacity(image, _OPACITY), (x_phase, y_phase))
    return pygame.transform.smoothscale(padded.premul_alpha(), (side + 1, side + 1))


def _paint_roof_mask(
    site: Site, texels_per_metre: float, chunk: pygame.Surface, floor: int, left: int, top: int
) -> Iterator[None]:
    """Paint `chunk`, whose origin is (`left`, `top`), transparent under roofs, else white."""
    chunk.fill("white")
    for roof in list_roofs(site):
        vertices = np.array(roof) * texels_per_metre - (left, top)
        pygame.draw.polygon(chunk, (0, 0, 0, 0), np.floor(vertices).tolist())
    yield


class FogLayer:
    """The fog of `site` around a viewport of `size` texels, at `texels_per_metre`.

    `image` is premultiplied, `haze` is its color alone, and both cover `rect`, in texels from the
    map origin. Fog drifts slowly, so they serve for several frames.
    """

    def __init__(
        self, art_library: ArtLibrary, site: Site, size: surfaces.Size, texels_per_metre: float
    ) -> None:
        self._art_library, self._texels_per_metre = art_library, texels_per_metre
        self._floor = site.truck.center.floor
        self._roof_masks = ChunkCache(
            256, 4, partial(_paint_roof_mask, site, texels_per_metre), pygame.SRCALPHA
        )
        self.rect = pygame.Rect((0, 0), size).inflate(2 * _MARGIN_TEXELS, 2 * _MARGIN_TEXELS)
        self.image = pygame.Surface(self.rect.size, pygame.SRCALPHA)
        self.haze = pygame.Surface(self.rect.size).convert()
        self._rendered_state: object = None
        self._is_empty = True

    def update(
        self, camera: Camera, viewport: pygame.Rect, weather: WeatherDefinition, time: float
    ) -> bool:
        """Cover `viewport` with the fog of `weather` at `time`, and return whether there is any."""
        if weather.falls != "fog" or camera.floor != self._floor:
            return False
        time = time * _UPDATES_PER_SECOND // 1 / _UPDATES_PER_SECOND
        if (time, weather.density) != self._rendered_state or not self.rect.contains(viewport):
            self._rendered_state, self.rect.center = (time, weather.density), viewport.center
            self._render_patches(compute_particle_positions(camera, weather, time))
        return not self._is_empty

    def _render_patches(self, positions: NDArray[np.float64]) -> None:
        """Render `image` and `haze` with a patch at each of `positions`, in metres."""
        image, side = self.image, round(FOG_CONFIG.size * self._texels_per_metre)
        centers = positions * self._texels_per_metre - self.rect.topleft
        corners = ((centers - side / 2) * _PHASE_COUNT).round().astype(int)
        image.fill(0)
        image.fblits(
            [
                (
                    _render_patch(self._art_library, side, x % _PHASE_COUNT, y % _PHASE_COUNT),
                    (x // _PHASE_COUNT, y // _PHASE_COUNT),
                )
                for x, y in corners.tolist()
            ],
            pygame.BLEND_PREMULTIPLIED,
        )
        image.fblits(
            self._roof_masks.list_placements(self._floor, self.rect), pygame.BLEND_RGBA_MULT
        )
        self._is_empty = not image.get_bounding_rect()
        self.haze.fill(0)
        self.haze.blit(image, special_flags=pygame.BLEND_RGB_ADD)
        mark_changed(self.haze)
