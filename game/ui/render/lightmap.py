"""Composes lights, visibility and ambient light at low resolution, to multiply onto a frame."""

import math
from collections.abc import Sequence

import numpy as np
import pygame

from game.components.settings import WeatherDefinition
from game.engine.geometry import Point, Vec
from game.site.site import Site
from game.ui.render import light_textures
from game.ui.render.ambient_light import AmbientLight
from game.ui.render.art_library import ArtLibrary
from game.ui.render.brightness import apply_brightness
from game.ui.render.camera import Camera
from game.ui.render.draw_list import Blend, DrawList, LitSprites, Sprite, Stretch
from game.ui.render.fog_layer import FogLayer
from game.ui.render.image_changes import mark_if_changed
from game.ui.render.light_caster import Light, LightCaster, RenderedLight, compute_polygon_for_cells
from game.ui.render.post_process import PostProcessParameters
from game.ui.render.shadows import ShadowGeometry
from game.ui.render.visibility_polygon import VisibilityPolygon, list_coordinates

_CELLS_PER_METRE = 16
_REVEAL_ALL_COLOR, _LIGHTNING_COLOR = (125, 132, 170), (90, 95, 110)
_EYE_LIGHT = (2.2, (62, 58, 48))  # (radius, color) of the dim light around the viewer


class Lightmap:
    """Renders the light of each frame, on a grid of about `_CELLS_PER_METRE` cells per metre.

    An instance is valid only for the viewport size that `camera` had at construction.
    """

    def __init__(self, art_library: ArtLibrary, site: Site, camera: Camera) -> None:
        self._art_library = art_library
        self.size = camera.size
        # In screen pixels.
        self._cell_size = cell_size = max(1, round(camera.scale / _CELLS_PER_METRE))
        self._cells_per_metre = camera.scale / cell_size
        self.ambient_light = AmbientLight(art_library, site, self._cells_per_metre)
        self.light_caster = LightCaster(art_library, self._cells_per_metre)
        # Supersampling by a factor of 2 softens the edges of shadows.
        columns, rows = (
            math.ceil(length_pixels / (2 * cell_size)) + 2 for length_pixels in camera.size
        )
        self._downsampled = pygame.Surface((columns, rows)).convert()
        self._supersampled = pygame.Surface((2 * columns, 2 * rows)).convert()
        self._visibility_mask = self._supersampled.copy()
        self._fog_layer = FogLayer(art_library, site, (columns, rows), self._cells_per_metre / 2)
        self._has_fog = False
        self._viewport, self._floor = self._supersampled.get_rect(), camera.floor  # in cells
        self._visible_rect = self._viewport  # the bounds of the cells in sight
        self._visibility_inputs: object = None  # of the latest `_update_visibility`
        self._visibility_polygon: VisibilityPolygon | None = None
        self._rendered_lights: list[RenderedLight] = []

    def is_visible(self, position: Point) -> bool:
        """Return whether `position` was in the viewport and in sight, at the latest `update`."""
        return (
            position.floor == self._floor
            and self._visibility_polygon is not None
            and self._visibility_polygon.contains_point(position.x, position.y)
        )

    def update(
        self,
        camera: Camera,
        shadows: ShadowGeometry,
        eye: Point | None,
        lights: Sequence[Light],
        post_process: PostProcessParameters,
        lightning_intensity: float,
        brightness_percent: int,
    ) -> None:
        """Render the light of `lights` and the ambient light, as seen from `eye`.

        If `eye` is None, no visibility mask is applied. `lightning_intensity` is from 0 to 1.
        """
        cell_size, supersampled = self._cell_size, self._supersampled
        # Cells are aligned to the map, so that shadows do not shimmer when the camera moves.
        left, top = (
            (edge - cell_size) // (2 * cell_size) * 2 for edge in (camera.left, camera.top)
        )
        self._viewport, self._floor = supersampled.get_rect(topleft=(left, top)), camera.floor
        self._update_visibility(shadows, eye)
        if eye:
            # The mask turns everything else black.
            supersampled.set_clip(self._visible_rect.move(-left, -top))
            lights = [*lights, Light("eye", eye.x, eye.y, *_EYE_LIGHT)]
        supersampled.fblits(
            self.ambient_light.visible_chunks.list_placements(camera.floor, self._viewport)
        )
        if lightning_intensity:
            supersampled.fill(
                [round(channel * lightning_intensity) for channel in _LIGHTNING_COLOR],
                None,
                pygame.BLEND_RGB_ADD,
            )
        self._rendered_lights = self.light_caster.render_lights(
            lights, shadows, eye, self._visible_rect
        )
        supersampled.fblits(
            [
                (texture, (rect.x - left, rect.y - top))
                for _light, texture, rect, _dots in self._rendered_lights
            ],
            pygame.BLEND_RGB_ADD,
        )
        supersampled.set_clip(None)
        if eye:
            supersampled.blit(self._visibility_mask, special_flags=pygame.BLEND_RGB_MULT)
            supersampled.fblits(
                self.ambient_light.hidden_chunks.list_placements(camera.floor, self._viewport),
                pygame.BLEND_RGB_MAX,
            )
        else:
            supersampled.fill(_REVEAL_ALL_COLOR, special_flags=pygame.BLEND_RGB_MAX)
        downsampled = pygame.transform.smoothscale(
            supersampled, self._downsampled.size, self._downsampled
        )
        apply_brightness(downsampled, brightness_percent)
        if post_process.hunt_intensity:
            downsampled.fill(
                (round(34 * post_process.hunt_intensity), 0, 0), special_flags=pygame.BLEND_RGB_ADD
            )
        downsampled.blit(
            light_textures.render_vignette(self._art_library, downsampled.size, post_process),
            special_flags=pygame.BLEND_RGB_MULT,
        )
        self._has_fog = False

    def _update_visibility(self, shadows: ShadowGeometry, eye: Point | None) -> None:
        """Compute the polygon, mask and bounds of what `eye` sees, unless nothing has moved."""
        viewport, scale = self._viewport, self._cells_per_metre
        if (inputs := (eye, viewport, shadows, shadows.version)) == self._visibility_inputs:
            return
        self._visibility_inputs = inputs
        self._visibility_polygon, self._visible_rect = None, viewport
        if eye:
            polygon = compute_polygon_for_cells(shadows, eye.x, eye.y, viewport, scale)
            white_rect = polygon.draw_mask(self._visibility_mask, viewport.topleft, scale)
            self._visibility_polygon = polygon
            self._visible_rect = white_rect.move(viewport.topleft)

    def add_fog(self, camera: Camera, weather: WeatherDefinition, time: float) -> None:
        """Cover the light of the latest `update` with the fog of `weather` at `time`, if any."""
        viewport, fog = pygame.Rect([cells // 2 for cells in self._viewport]), self._fog_layer
        self._has_fog = fog.update(camera, viewport, weather, time)
        if self._has_fog:
            # Blending is split into a factor of the light, and the haze that is added afterward.
            position = fog.rect.x - viewport.x, fog.rect.y - viewport.y
            self._downsampled.blit(fog.image, position, None, pygame.BLEND_PREMULTIPLIED)
            self._downsampled.blit(fog.image, position, None, pygame.BLEND_RGB_SUB)

    def draw(self, draw_list: DrawList, camera: Camera, sprites: list[Sprite]) -> None:
        """Draw `sprites`, which cover the viewport, in the light of the latest `update`."""

        def stretch_image(image: pygame.Surface, rect: pygame.Rect, blend: Blend) -> Stretch:
            """Return the command that stretches `image` over `rect`, which is in cells."""
            centers = pygame.Rect([cells * self._cell_size for cells in rect.inflate(-2, -2)])
            return Stretch(image, centers.move(-camera.left, -camera.top), blend)

        mark_if_changed(self._downsampled)  # the light of a paused contract must not cause a redraw
        light, haze = stretch_image(self._downsampled, self._viewport, Blend.MULTIPLY), None
        if self._has_fog:
            fog_rect = pygame.Rect([2 * texels for texels in self._fog_layer.rect])
            haze = stretch_image(self._fog_layer.haze, fog_rect, Blend.ADD)
        draw_list.draw_lit_sprites(LitSprites(sprites, (camera.left, camera.top), light, haze))

    def compute_dot_positions(self, camera: Camera) -> list[Vec]:
        """Return the screen positions of the projector dots in sight at the latest `update`."""
        dot_arrays = [
            rendered_light.dot_positions
            for rendered_light in self._rendered_lights
            if rendered_light.dot_positions is not None
            and self._visible_rect.colliderect(rendered_light.rect.inflate(4, 4))
        ]
        if not dot_arrays:
            return []
        points = np.concatenate(dot_arrays)
        if self._visibility_polygon:
            points = self._visibility_polygon.select_points(points)
        # Half a pixel is added because positions are truncated.
        return list_coordinates(
            points * camera.scale - complex(camera.left - 0.5, camera.top - 0.5)
        )
