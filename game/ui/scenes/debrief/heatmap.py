"""A heatmap of the time that the ghost spent at each position.

Brightness increases with time, so that it is readable with any color vision.
"""

import numpy as np
import pygame
from numpy.typing import NDArray

from game.contract.tracks import FloatArray
from game.debrief.debrief import Debrief

_MIN_CELL_SIZE, _MAX_CELLS_PER_SIDE = 0.25, 320  # The size is in meters.
_BLUR_KERNEL = np.exp(-(np.linspace(-2.5, 2.5, 11) ** 2) / 2)
_GRADIENT_STOPS = (0.0, 0.12, 0.4, 0.75, 1.0)
_GRADIENT_COLORS = (
    (70, 40, 150, 0),
    (90, 50, 160, 90),
    (170, 60, 140, 160),
    (235, 120, 70, 200),
    (255, 225, 150, 225),
)


def compute_heatmaps(
    debrief: Debrief, floor_bounds: dict[int, pygame.FRect]
) -> dict[int, FloatArray]:
    """Return a blurred histogram of the ghost's positions for each floor in `floor_bounds`.

    Each is indexed by [x, y]. Values range from 0 to 1, on a scale common to all floors.
    """
    track, longest_side = (
        debrief.ghost_track,
        max(max(bounds.size) for bounds in floor_bounds.values()),
    )
    cell_size = max(_MIN_CELL_SIZE, longest_side / _MAX_CELLS_PER_SIDE)
    active_samples = slice(track.get_pose_index(debrief.investigation_start_time), None)
    heatmaps = {}
    for floor, bounds in floor_bounds.items():
        bins = [max(len(_BLUR_KERNEL), round(side / cell_size)) for side in bounds.size]
        xs, ys = track.xy[active_samples][track.floors[active_samples] == floor].T
        heatmap = np.histogram2d(
            xs, ys, bins, [(bounds.left, bounds.right), (bounds.top, bounds.bottom)]
        )[0]
        for axis in (0, 1):
            heatmap = np.apply_along_axis(np.convolve, axis, heatmap, _BLUR_KERNEL, "same")
        heatmaps[floor] = heatmap
    peak = max(heatmap.max() for heatmap in heatmaps.values()) or 1
    return {floor: np.sqrt(heatmap / peak) for floor, heatmap in heatmaps.items()}


def render_heatmap(heatmap: FloatArray, size: tuple[int, int]) -> pygame.Surface:
    """Map `heatmap` through the color gradient and scale it to `size` pixels."""
    channels = [
        np.interp(heatmap.T, _GRADIENT_STOPS, channel)
        for channel in zip(*_GRADIENT_COLORS, strict=True)
    ]
    pixels: NDArray[np.uint8] = np.dstack(channels).astype(np.uint8)
    unscaled = pygame.image.frombytes(
        pixels.tobytes(), (heatmap.shape[0], heatmap.shape[1]), "RGBA"
    )
    return pygame.transform.smoothscale(unscaled, size)
