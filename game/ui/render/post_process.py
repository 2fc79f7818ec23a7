"""The full-screen color and vignette effects, and their change over time."""

import math
from typing import NamedTuple

from game.components.hunt import Hunting
from game.components.room import InRoom
from game.engine.geometry import Point, clamp
from game.engine.world import Entity, World
from game.systems.cursed.mirror import is_using_mirror
from game.systems.cursed.status_effects import compute_blindness
from game.systems.gear.video_camera import find_viewed_camera
from game.systems.queries import get_weather, is_outdoors

_MAX_HAZE_BLINDNESS = 0.6  # the blindness that the densest haze causes


class PostProcessParameters(NamedTuple):
    """The full-screen effects of one frame.

    The intensities, from 0 to 1, are quantized because a vignette is cached for each value.
    """

    hunt_intensity: float = 0.0  # the red tint during a hunt
    blindness: float = 0.0
    has_night_vision: bool = False
    is_mirror_view: bool = False


def _quantize_fraction(fraction: float, step_count: int = 12) -> float:
    """Round `fraction` to the nearest multiple of 1 / `step_count`."""
    return round(fraction * step_count) / step_count


def is_hunted(world: World, investigator: Entity) -> bool:
    """Return whether `investigator` is in a room during a hunt."""
    return bool(world.each(Hunting)) and world.has(investigator, InRoom)


class PostProcessAnimator:
    """Fades the red tint of a hunt and the blindness of haze in and out."""

    def __init__(self) -> None:
        self._hunt_intensity = self._haze_blindness = 0.0

    def update(
        self,
        world: World,
        viewer: Entity,
        eye: Point,
        dt: float,
        sees_all: bool,
        reduces_flashing: bool,
    ) -> PostProcessParameters:
        """Advance the effects that `viewer` sees by `dt` seconds, and return their parameters.

        The red tint pulses unless `reduces_flashing`. Haze limits sight while `eye` is outdoors,
        and nothing does if `sees_all`.
        """
        self._hunt_intensity = clamp(
            self._hunt_intensity + (2 * dt if is_hunted(world, viewer) else -dt), 0.0, 1.0
        )
        pulse = 0.85 + (0 if reduces_flashing else 0.15 * math.sin(world.time * 4))
        haze = get_weather(world).haze
        self._haze_blindness = clamp(
            _MAX_HAZE_BLINDNESS * haze * (haze and is_outdoors(world, eye)),
            self._haze_blindness - dt,
            self._haze_blindness + dt,
        )
        blindness = 0.0 if sees_all else max(self._haze_blindness, compute_blindness(world, viewer))
        return PostProcessParameters(
            _quantize_fraction(self._hunt_intensity * pulse),
            _quantize_fraction(blindness),
            find_viewed_camera(world, viewer) is not None,
            is_using_mirror(world, viewer),
        )
