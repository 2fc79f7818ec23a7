"""Moves weather particles, draws all but fog where there is no roof, and times lightning."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from game.components.settings import WeatherDefinition
from game.engine.geometry import Vec
from game.site.site import Site
from game.ui.render import surfaces
from game.ui.render.art_library import ArtLibrary, cache_per_library
from game.ui.render.camera import Camera
from game.ui.render.draw_list import DrawList

THUNDER_PERIOD_SECONDS = 37.0
_FLASH_SECONDS, _REDUCED_FLASH_SECONDS, _REDUCED_FLASH_INTENSITY = 0.5, 4.0, 0.15
_CELLS_PER_METRE = 4
_PARTICLE_FIELD_SIZE = np.array((30.0, 20.0))  # metres; the field wraps around the camera
_MAX_PARTICLES = 600
# A low-discrepancy sequence: evenly distributed, without visible rows.
_START_POSITIONS = (
    np.arange(_MAX_PARTICLES)[:, None] * (0.7548777, 0.5698403) % 1 * _PARTICLE_FIELD_SIZE
)
_RANDOM_FACTORS = np.random.default_rng(0).random((_MAX_PARTICLES, 2))
_SPEED_FACTORS, _SWAY_PHASES = 0.7 + 0.6 * _RANDOM_FACTORS[:, :1], 7 * _RANDOM_FACTORS
_LEAF_ROTATION_COUNT = 12


class _ParticleConfig(NamedTuple):
    """The motion and appearance of one type of weather particle, in metres and seconds."""

    max_count: int
    velocity: Vec
    sway_amplitude: float
    size: float


FOG_CONFIG = _ParticleConfig(36, (0, 0), 1.2, 5.5)
_PARTICLE_CONFIGS = {
    "rain": _ParticleConfig(_MAX_PARTICLES, (-2.5, 11), 0, 0.6),
    "snow": _ParticleConfig(_MAX_PARTICLES, (-0.5, 1.1), 0.25, 0.07),
    "leaves": _ParticleConfig(90, (5.5, 0.8), 0.5, 0.2),
    "fog": FOG_CONFIG,
}


def compute_lightning_intensity(
    weather: WeatherDefinition, time: float, reduces_flashing: bool
) -> float:
    """Return the lightning's intensity at `time`, from 0 to 1. It starts 1.5 s before the thunder.

    If `reduces_flashing` is true, a slow, dim pulse replaces the flash.
    """
    elapsed_seconds = (time + 1.5) % THUNDER_PERIOD_SECONDS
    if not weather.thunder:
        return 0.0
    if reduces_flashing:
        return _REDUCED_FLASH_INTENSITY * max(
            0.0, 1 - abs(2 * elapsed_seconds / _REDUCED_FLASH_SECONDS - 1)
        )
    return max(0.0, 1 - elapsed_seconds / _FLASH_SECONDS)


def list_roofs(site: Site) -> list[Sequence[Vec]]:
    """Return the outlines of the truck and of the indoor rooms on its floor."""
    spaces = site.floors[site.truck.center.floor].spaces
    return [
        site.truck.get_rectangle(0, 0, 1, 1),
        *(space.outline for space in spaces if not space.room.outdoor),
    ]


@cache_per_library(2)
def _build_outdoor_mask(art_library: ArtLibrary, site: Site) -> NDArray[np.bool_]:
    """Return a grid over the map, plus a one-cell border, that is true where there is no roof."""
    left, top, right, bottom = site.plan.bounds
    size = round((right - left) * _CELLS_PER_METRE), round((bottom - top) * _CELLS_PER_METRE)
    roof_surface = pygame.Surface(size, depth=8)
    for roof in list_roofs(site):
        cells = [((x - left) * _CELLS_PER_METRE, (y - top) * _CELLS_PER_METRE) for x, y in roof]
        pygame.draw.polygon(roof_surface, 1, cells)
    return np.pad(pygame.surfarray.array2d(roof_surface) == 0, 1, constant_values=True)


@cache_per_library(8)
def _render_particle_frames(
    art_library: ArtLibrary, particle_type: str, size_pixels: int
) -> list[pygame.Surface]:
    """Render the animation frames of `particle_type`. Only leaves have more than one."""
    if particle_type == "leaves":
        angles = range(0, 360, 360 // _LEAF_ROTATION_COUNT)
        return [
            surfaces.copy_with_opacity(
                art_library.get_sprite("effects/leaf", (size_pixels, size_pixels), degrees), 0.7
            )
            for degrees in angles
        ]
    particle = pygame.Surface(
        (size_pixels // 4 + 1 if particle_type == "rain" else size_pixels, size_pixels),
        pygame.SRCALPHA,
    )
    if particle_type == "rain":
        pygame.draw.aaline(
            particle,
            (170, 195, 240),
            (particle.width - 1, 0),
            (0, size_pixels - 1),
            1 + size_pixels // 50,
        )
    else:
        pygame.draw.aacircle(
            particle,
            (235, 240, 255),
            (size_pixels / 2, size_pixels / 2),
            max(1, size_pixels // 2 - 1),
        )
    return [surfaces.copy_with_opacity(particle, 0.85)]


def compute_particle_positions(
    camera: Camera, weather: WeatherDefinition, time: float
) -> NDArray[np.float64]:
    """Return the center of each particle of `weather` around `camera` at `time`, in metres."""
    config = _PARTICLE_CONFIGS[weather.falls]
    particles = slice(round(config.max_count * weather.density))
    velocity_x, velocity_y = config.velocity
    positions: NDArray[np.float64] = _START_POSITIONS[particles] + _SPEED_FACTORS[particles] * (
        time * velocity_x,
        time * velocity_y,
    )
    if config.sway_amplitude:
        sway_angles = time * 0.4 / config.size**0.5 + _SWAY_PHASES[particles]
        positions += config.sway_amplitude * np.sin(sway_angles)
    wrap_counts = np.rint((positions - np.array(camera.center)) / _PARTICLE_FIELD_SIZE)
    positions -= wrap_counts * _PARTICLE_FIELD_SIZE
    return positions


def draw_weather_particles(
    art_library: ArtLibrary,
    draw_list: DrawList,
    camera: Camera,
    site: Site,
    weather: WeatherDefinition,
    time: float,
) -> None:
    """Draw the particles of `weather` at `time` seconds, if `camera` is on the truck's floor."""
    if not weather.falls or weather.falls == "fog" or camera.floor != site.truck.center.floor:
        return
    config = _PARTICLE_CONFIGS[weather.falls]
    positions = compute_particle_positions(camera, weather, time)
    size_pixels = max(3, round(config.size * camera.scale))
    screen_positions = positions * camera.scale - (
        camera.left + size_pixels / 2,
        camera.top + size_pixels / 2,
    )
    is_visible = ((screen_positions > -size_pixels) & (screen_positions < draw_list.size)).all(
        axis=1
    )
    frames = _render_particle_frames(art_library, weather.falls, size_pixels)
    outdoor_mask = _build_outdoor_mask(art_library, site)
    cells = ((positions - site.plan.bounds[:2]) * _CELLS_PER_METRE + 1).astype(int)
    is_visible &= outdoor_mask[tuple(np.clip(cells, 0, np.array(outdoor_mask.shape) - 1).T)]
    frame_indexes = (
        (_RANDOM_FACTORS[: len(positions)][is_visible, 1] * _LEAF_ROTATION_COUNT + time * 9).astype(
            int
        )
        % len(frames)
    ).tolist()
    draw_list.draw_images(
        zip(
            map(frames.__getitem__, frame_indexes),
            screen_positions[is_visible].tolist(),
            strict=True,
        )
    )
