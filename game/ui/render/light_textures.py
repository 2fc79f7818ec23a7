"""Radial, cone and vignette textures at the lightmap's resolution. Radii are in cells."""

import math

import numpy as np
import pygame
from numpy.typing import NDArray

from game.components.light import Color
from game.engine.geometry import rotate_vector
from game.ui.render.art_library import ArtLibrary, cache_per_library, cache_surfaces_per_library
from game.ui.render.post_process import PostProcessParameters
from game.ui.render.surfaces import compute_bounding_rect

ScalarField = NDArray[np.float64]

_STEPS_PER_DEGREE = 8
_CONE_EDGE = 1.15  # the angle at which a cone's light ends, as a multiple of its nominal angle


def _build_gray_surface(levels: NDArray[np.floating]) -> pygame.Surface:
    """Return a gray surface of `levels`, which are from 0 to 255 and indexed by [y, x]."""
    surface = pygame.Surface(levels.shape[::-1])
    gray_unit = surface.map_rgb((1, 1, 1, 0))
    pygame.surfarray.pixels2d(surface).T[:] = levels.astype(np.int32) * gray_unit
    return surface


@cache_surfaces_per_library(4)
def tint_texture(art_library: ArtLibrary, texture: pygame.Surface, color: Color) -> pygame.Surface:
    """Return a copy of the cached `texture`, multiplied by `color`."""
    tinted_texture = texture.copy()
    tinted_texture.fill(color, special_flags=pygame.BLEND_RGB_MULT)
    tinted_texture.fill((1, 1, 1), special_flags=pygame.BLEND_RGB_SUB)  # the product is rounded up
    return tinted_texture


def _build_coordinate_grid(radius: int) -> tuple[ScalarField, ScalarField]:
    """Return broadcastable x and y arrays from -1 to 1, with 2 * `radius` + 1 samples each."""
    axis = np.linspace(-1, 1, 2 * radius + 1)
    return axis[:, None], axis[None, :]


@cache_per_library(24)
def render_radial_light(art_library: ArtLibrary, radius: int) -> pygame.Surface:
    """Render a white omnidirectional light that falls to zero at `radius`."""
    x, y = _build_coordinate_grid(radius)
    return _build_gray_surface(255 * np.clip(1 - (x * x + y * y), 0, 1) ** 2)


@cache_per_library(8)
def _build_polar_grid(
    art_library: ArtLibrary, radius: int
) -> tuple[NDArray[np.int16], NDArray[np.float32]]:
    """Return the angle step and a cone's level (0 to 255) of each cell, indexed by [y, x]."""
    y, x = (axis.astype(np.float32) for axis in _build_coordinate_grid(radius))
    steps = np.rint(np.arctan2(y, x) * (180 * _STEPS_PER_DEGREE / math.pi)).astype(np.int16)
    return steps, 255 * np.clip(1.4 * (1 - np.hypot(x, y)), 0, 1)


@cache_per_library(8)
def _build_angular_falloff(art_library: ArtLibrary, cone_degrees: float) -> NDArray[np.float32]:
    """Return a cone's intensity (0 to 1) at each angle step from its axis, for two full turns."""
    degrees = np.abs((np.arange(720 * _STEPS_PER_DEGREE) / _STEPS_PER_DEGREE + 180) % 360 - 180)
    fraction = np.clip((_CONE_EDGE - degrees / (cone_degrees / 2)) / 0.6, cone_degrees >= 360, 1)
    falloff: NDArray[np.float32] = (fraction**2 * (3 - 2 * fraction)).astype(np.float32)
    return falloff


def _compute_sector_bounds(radius: int, direction_degrees: int, half_degrees: float) -> pygame.Rect:
    """Return the cells, relative to the apex, within `half_degrees` of `direction_degrees`."""
    start, end = direction_degrees - half_degrees, direction_degrees + half_degrees
    extreme_angles = start, end, *range(math.ceil(start / 90) * 90, math.ceil(end), 90)
    corners = [(0.0, 0.0), *(rotate_vector(radius, 0, degrees) for degrees in extreme_angles)]
    bounds = pygame.Rect(compute_bounding_rect(corners, margin=2))
    return bounds.clip(-radius, -radius, 2 * radius + 1, 2 * radius + 1)


@cache_per_library(64)
def render_cone_light(
    art_library: ArtLibrary, radius: int, cone_degrees: float, direction_degrees: int
) -> tuple[pygame.Surface, tuple[int, int]]:
    """Render a white cone of `cone_degrees` that points at `direction_degrees`.

    Returns the texture cropped to its lit pixels, and its top left offset from the apex.
    """
    half_degrees = min(180, _CONE_EDGE * cone_degrees / 2)
    bounds = _compute_sector_bounds(radius, direction_degrees, half_degrees)
    area = bounds.move(radius, radius)
    cells = slice(area.top, area.bottom), slice(area.left, area.right)
    steps, levels = _build_polar_grid(art_library, radius)
    first_step = -direction_degrees % 360 * _STEPS_PER_DEGREE
    turn = slice(first_step, first_step + 360 * _STEPS_PER_DEGREE)
    # A negative step indexes from the end of the turn.
    intensity = _build_angular_falloff(art_library, cone_degrees)[turn].take(steps[cells])
    return _build_gray_surface(intensity * levels[cells]), bounds.topleft


@cache_per_library(32)
def render_vignette(
    art_library: ArtLibrary, size: tuple[int, int], post_process: PostProcessParameters
) -> pygame.Surface:
    """Render the texture of `size` that multiplies the lightmap to apply `post_process`.

    `hunt_intensity` darkens and reddens the edges.
    """
    x, y = np.linspace(-1, 1, size[0])[:, None], np.linspace(-1, 1, size[1])[None, :]
    edge_weight = np.clip((x * x + y * y) / 2, 0, 1)[..., None]
    radius = np.hypot(x * size[0] / size[1], y)[..., None]  # 1 at the top of the screen
    attenuation = (
        edge_weight * 0.4
        + post_process.hunt_intensity * (0.25 + edge_weight) * np.array((-0.3, 0.55, 0.7))
        + post_process.has_night_vision * np.array((0.55, 0, 0.6))
        + post_process.blindness * (0.25 + 1.1 * radius)
        + post_process.is_mirror_view
        * (np.clip((radius - 0.85) * 8, 0, 2) + np.array((0.1, 0.3, 0)))
    )
    return pygame.surfarray.make_surface(
        (np.clip(1 - attenuation, 0, 1) * 255).astype(np.uint8)
    ).convert()
