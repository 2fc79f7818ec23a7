"""Renders each light's texture with shadows, and caches it until the light or a door changes."""

import cmath
import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pygame

from game.components.light import Color
from game.engine.geometry import Point
from game.ui.render import light_textures
from game.ui.render.art_library import ArtLibrary
from game.ui.render.shadows import ShadowGeometry
from game.ui.render.visibility_polygon import PointArray, VisibilityPolygon

_MAX_CACHED_LIGHTS = 64
_HIDDEN_LIGHT_PERIOD = 4  # frames
_DOT_SPACING_CELLS = 4
_DOT_RADIUS_FRACTION, _DOT_ANGLE_FRACTION = 0.97, 1.08  # of a projector's cone


class Light(NamedTuple):
    """A light to render in one frame. `x`, `y` and `radius` are in metres.

    `source` identifies it between frames.
    """

    source: Hashable
    x: float
    y: float
    radius: float
    color: Color
    cone_degrees: float = 0.0  # the full cone angle; 0 for an omnidirectional light
    direction_degrees: int = 0
    projects_dots: bool = False


class RenderedLight(NamedTuple):
    """The `texture` of `light`, which covers `rect`, in cells from the map origin."""

    light: Light
    texture: pygame.Surface
    rect: pygame.Rect
    dot_positions: PointArray | None  # if the light projects dots


@dataclass(slots=True)
class _Shadows:
    """The shadows from one position: `mask` covers `rect`, in cells from the map origin."""

    polygon: VisibilityPolygon
    mask: pygame.Surface
    rect: pygame.Rect
    lit_rect: pygame.Rect  # the bounds of the white part of `mask`
    is_stale: bool = False  # a door has moved
    dot_lattice: PointArray | None = None  # the unshadowed points of the lattice, once needed


def compute_polygon_for_cells(
    geometry: ShadowGeometry, x: float, y: float, rect: pygame.Rect, cells_per_metre: float
) -> VisibilityPolygon:
    """Return what is visible from (`x`, `y`), in metres, within `rect`, in cells."""
    bounds = [edge / cells_per_metre for edge in (*rect.topleft, *rect.bottomright)]
    return geometry.compute_visibility_polygon(x, y, bounds)


class LightCaster:
    """Renders lights with shadows, and caches both by source."""

    def __init__(self, art_library: ArtLibrary, cells_per_metre: float) -> None:
        self._art_library = art_library
        self._cells_per_metre = cells_per_metre
        self._call_count = 0
        self._geometry: ShadowGeometry | None = None
        self._rendered_lights: dict[Hashable, RenderedLight] = {}
        self._shadows: dict[Hashable, _Shadows] = {}  # from least to most recently computed

    def invalidate_near(self, x: float, y: float) -> None:
        """Invalidate the shadows of each light that could reach a door hinged at (`x`, `y`)."""
        for source, shadows in self._shadows.items():
            radius = self._rendered_lights[source].light.radius
            shadows.is_stale |= abs(shadows.polygon.center - complex(x, y)) < radius + 1

    def render_lights(
        self,
        lights: Sequence[Light],
        geometry: ShadowGeometry,
        eye: Point | None,
        visible_rect: pygame.Rect,
    ) -> list[RenderedLight]:
        """Return the rendered texture of each of `lights`, whose sources must differ.

        Missing shadows are computed, but only the oldest stale ones per call: the other lights lag
        imperceptibly, and for longer if they lit nothing in `visible_rect`, in cells. A light that
        turns or flickers outside it keeps its texture. A light at `eye` has no shadows.
        """
        self._discard_unused(lights, geometry)
        stale_lights, self._call_count = {}, self._call_count + 1
        includes_hidden = self._call_count % _HIDDEN_LIGHT_PERIOD == 0
        for light in lights:
            previous, shadows = (
                self._rendered_lights.get(light.source),
                self._shadows.get(light.source),
            )
            if eye and light.x == eye.x and light.y == eye.y:
                # The visibility mask already applies these shadows.
                if self._shadows.pop(light.source, None) or not previous or previous.light != light:
                    self._render_light(light, None)
            elif not previous or not shadows:
                self._render_light(light, geometry)
            elif shadows.is_stale or shadows.polygon.center != complex(light.x, light.y):
                if includes_hidden or visible_rect.colliderect(previous.rect):
                    stale_lights[light.source] = light
            elif previous.light != light and self._may_light_area(light, shadows, visible_rect):
                self._render_light(light, geometry)
        if stale_lights:
            oldest_source = next(filter(stale_lights.__contains__, self._shadows))
            self._render_light(stale_lights[oldest_source], geometry)
        return [self._rendered_lights[light.source] for light in lights]

    def _may_light_area(self, light: Light, shadows: _Shadows, area: pygame.Rect) -> bool:
        """Return whether `light` may reach `area`, in cells, in its cached or its new state."""
        previous = self._rendered_lights[light.source]
        if area.colliderect(previous.rect):
            return True
        if previous.light._replace(color=light.color) == light:
            return False
        reach_rect = self._compute_reach_rect(light)
        return area.colliderect(
            shadows.lit_rect if shadows.rect.contains(reach_rect) else reach_rect
        )

    def _compute_reach_rect(self, light: Light) -> pygame.Rect:
        """Return the cells that `light` can reach in any direction, without shadows."""
        scale = self._cells_per_metre
        x, y, radius = round(light.x * scale), round(light.y * scale), round(light.radius * scale)
        return pygame.Rect(x - radius, y - radius, 2 * radius + 1, 2 * radius + 1)

    def _discard_unused(self, lights: Sequence[Light], geometry: ShadowGeometry) -> None:
        """Discard every light on a change of floor, and those not in `lights` that may move."""
        if geometry is not self._geometry:
            self._geometry, self._rendered_lights, self._shadows = geometry, {}, {}
        is_full = len(self._rendered_lights) > _MAX_CACHED_LIGHTS
        for source in self._rendered_lights.keys() - {light.source for light in lights}:
            shadows = self._shadows.get(source)
            may_move = self._rendered_lights[source].light.cone_degrees
            if is_full or may_move or not shadows or shadows.is_stale:
                del self._rendered_lights[source]
                self._shadows.pop(source, None)

    def _render_light(self, light: Light, geometry: ShadowGeometry | None) -> None:
        """Render and cache `light`, with the shadows of `geometry` unless it is None."""
        radius = round(light.radius * self._cells_per_metre)
        if light.cone_degrees:
            texture, offset = light_textures.render_cone_light(
                self._art_library, radius, light.cone_degrees, light.direction_degrees
            )
        else:
            texture = light_textures.render_radial_light(self._art_library, radius)
            offset = -radius, -radius
        texture = light_textures.tint_texture(self._art_library, texture, light.color)
        x, y = round(light.x * self._cells_per_metre), round(light.y * self._cells_per_metre)
        rect, shadows = pygame.Rect(x + offset[0], y + offset[1], *texture.size), None
        if geometry:
            shadows = self._get_shadows(light, geometry, rect)
            lit_rect = rect.clip(shadows.lit_rect)
            texture, rect = texture.subsurface(lit_rect.move(-rect.x, -rect.y)).copy(), lit_rect
            mask_position = shadows.rect.x - rect.x, shadows.rect.y - rect.y
            texture.blit(shadows.mask, mask_position, None, pygame.BLEND_RGB_MULT)
        dot_positions = self._compute_dot_positions(light, shadows) if light.projects_dots else None
        self._rendered_lights[light.source] = RenderedLight(light, texture, rect, dot_positions)

    def _get_shadows(self, light: Light, geometry: ShadowGeometry, rect: pygame.Rect) -> _Shadows:
        """Return shadows of `light` that cover `rect`, from the cache if they are valid.

        Those of a stationary light cover its whole reach, so that it can turn without new ones.
        """
        shadows = self._shadows.get(light.source)
        if shadows and shadows.polygon.center == complex(light.x, light.y):
            if not shadows.is_stale and shadows.rect.contains(rect):
                return shadows
            rect = self._compute_reach_rect(light)
        polygon = compute_polygon_for_cells(geometry, light.x, light.y, rect, self._cells_per_metre)
        mask = pygame.Surface(rect.size)
        lit_rect = polygon.draw_mask(mask, rect.topleft, self._cells_per_metre).move(rect.topleft)
        self._shadows.pop(light.source, None)
        self._shadows[light.source] = shadows = _Shadows(polygon, mask, rect, lit_rect)
        return shadows

    def _compute_dot_positions(self, light: Light, shadows: _Shadows | None) -> PointArray:
        """Return the points of a map-aligned lattice that `light` reaches."""
        center = complex(light.x, light.y)
        if shadows and shadows.dot_lattice is not None:
            points = shadows.dot_lattice
        else:
            points = self._build_dot_lattice(light)
            if shadows:
                points = shadows.dot_lattice = shadows.polygon.select_points(points)
        offsets = (points - center) * cmath.rect(1, -math.radians(light.direction_degrees))
        half_degrees = min(180, _DOT_ANGLE_FRACTION * (light.cone_degrees or 360) / 2)
        distances = abs(offsets)
        is_in_cone = offsets.real >= distances * math.cos(math.radians(half_degrees))
        return points[is_in_cone & (distances < _DOT_RADIUS_FRACTION * light.radius)]

    def _build_dot_lattice(self, light: Light) -> PointArray:
        """Return the points of the lattice in the square that encloses the reach of `light`."""
        spacing = _DOT_SPACING_CELLS / self._cells_per_metre
        columns, rows = (
            np.arange((center - light.radius) // spacing, (center + light.radius) / spacing)
            for center in (light.x, light.y)
        )
        return np.ravel((columns[:, None] + rows * 1j) * spacing)
