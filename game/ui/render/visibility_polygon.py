"""The region that is visible from one point, and geometric queries on it.

Points are complex numbers (x + yj, in metres), which halves the number of numpy calls.
"""

import cmath
from bisect import bisect
from collections.abc import Sequence
from functools import cached_property
from typing import cast

import numpy as np
import pygame
from numpy.typing import NDArray

type PointArray = NDArray[np.complex128]

# An edge lies on a wall's center line, and what is mounted on that wall must count as visible.
_EDGE_TOLERANCE_METRES = 0.05
# In pixels. Vertices are truncated, so a wall on a pixel boundary would flicker between two rows.
_ROUNDING_BIAS = 0.01 + 0.01j


def list_coordinates(points: PointArray) -> list[tuple[float, float]]:
    """Return the x and y of each of `points`."""
    return cast("list[tuple[float, float]]", points.view(np.float64).reshape(-1, 2).tolist())


class VisibilityPolygon:
    """A star-shaped polygon around `center`, which is accurate within `bounds`.

    `bounds` is (left, top, right, bottom). `vertices` are relative to `center`, and `angles` holds
    the ascending direction of each, in radians.
    """

    def __init__(
        self,
        center: complex,
        vertices: PointArray,
        angles: NDArray[np.float64],
        bounds: Sequence[float],
    ) -> None:
        self.center, self._vertices, self._angles, self._bounds = center, vertices, angles, bounds

    def contains_point(self, x: float, y: float) -> bool:
        """Return whether (`x`, `y`) is inside both the polygon and its bounds."""
        left, top, right, bottom = self._bounds
        if not (left <= x < right and top <= y < bottom):
            return False
        offset, (vertices, angles) = complex(x, y) - self.center, self._vertex_and_angle_lists
        index = bisect(angles, cmath.phase(offset)) % len(angles)
        return bool(_is_within_edge(offset, vertices[index - 1], vertices[index]))

    def select_points(self, points: PointArray) -> PointArray:
        """Return those of `points` that are inside the polygon."""
        offsets, vertices = points - self.center, self._vertices
        indexes = self._angles.searchsorted(np.arctan2(offsets.imag, offsets.real), "right")
        starts, ends = vertices.take(indexes - 1), vertices.take(indexes, mode="wrap")
        return points[_is_within_edge(offsets, starts, ends)]

    def draw_mask(self, mask: pygame.Surface, origin: Sequence[int], scale: float) -> pygame.Rect:
        """Fill `mask` with white inside the polygon and black outside it.

        `scale` is in pixels per metre, and `origin` is the top left of `mask` in those pixels.
        Returns the bounds of the white area.
        """
        center = self.center * scale - complex(*origin) + _ROUNDING_BIAS
        vertices = list_coordinates(self._vertices * scale + center)
        mask.fill(0)
        filled_rect = pygame.draw.polygon(mask, (255, 255, 255), vertices)
        pygame.draw.aalines(mask, (255, 255, 255), True, vertices)
        return filled_rect.inflate(4, 4).clip(mask.get_rect())

    @cached_property
    def _vertex_and_angle_lists(self) -> tuple[list[complex], list[float]]:
        """The vertices and the angles as lists, which are faster to index than arrays."""
        return self._vertices.tolist(), self._angles.tolist()


def _is_within_edge[T: (complex, PointArray)](
    point: T, start: T, end: T
) -> bool | NDArray[np.bool_]:
    """Return whether `point` is on the origin's side of an edge, or within the tolerance of it."""
    edge = end - start
    return ((point - start).conjugate() * edge).imag <= _EDGE_TOLERANCE_METRES * abs(edge)
