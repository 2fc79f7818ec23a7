"""Applies the brightness setting to the lightmap."""

from functools import cache

import numpy as np
import pygame
from numpy.typing import NDArray


@cache
def _get_lookup_table(percent: int) -> NDArray[np.uint8]:
    """Return the output level for each of the 256 input levels.

    Levels near 0 are scaled by `percent` / 100, and level 255 is unchanged.
    """
    levels = 255 * (1 - np.linspace(1, 0, 256) ** (percent / 100))
    return levels.round().astype(np.uint8)


def apply_brightness(light_surface: pygame.Surface, percent: int) -> None:
    """Adjust `light_surface` in place to a brightness of `percent`, where 100 is unchanged."""
    if percent != 100:
        channel_bytes = np.frombuffer(light_surface.get_buffer(), np.uint8)
        _get_lookup_table(percent).take(channel_bytes, out=channel_bytes)
