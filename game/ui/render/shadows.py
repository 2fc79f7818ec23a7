"""Computes visibility polygons, for both line of sight and light."""

import math
from collections.abc import Sequence

import numpy as np
import pygame

from game.engine.geometry import Segment, iterate_edges
from game.site.catalog import SiteConfig
from game.site.doorways import Doorway
from game.site.floor_geometry import FloorGeometry
from game.site.walls import compute_segment_length
from game.ui.render.visibility_polygon import PointArray, VisibilityPolygon

_MAX_SEGMENT_METRES = 3.0  # so that no selected segment crosses the boundary
_CORNER_OFFSETS = np.array([[-2e-4], [2e-4]])  # radians; a ray is cast on each side of a corner
_QUARTER_TURNS = np.array([[1j], [-1j]])
_MAX_CACHED_REGIONS = 16


def _subdivide_segment(segment: Segment) -> list[Segment]:
    """Split `segment` into equal pieces of at most `_MAX_SEGMENT_METRES`."""
    ax, ay, bx, by = segment
    piece_count = max(1, math.ceil(compute_segment_length(segment) / _MAX_SEGMENT_METRES))
    dx, dy = (bx - ax) / piece_count, (by - ay) / piece_count
    return [
        (ax + dx * i, ay + dy * i, ax + dx * (i + 1), ay + dy * (i + 1)) for i in range(piece_count)
    ]


def _get_both_faces(segment: Segment) -> list[Segment]:
    """Return `segment` and its reverse, so that it occludes from both sides."""
    return [segment, (*segment[2:], *segment[:2])]


class ShadowGeometry:
    """The occluding segments (faces) of one floor.

    A face casts a shadow if it runs clockwise around the light. Walls and doors have a face in each
    direction. Tall furniture has one direction, so only its far sides cast shadows and its top
    stays visible.
    """

    def __init__(self, floor_geometry: FloorGeometry, config: SiteConfig) -> None:
        faces = [
            face for doorway in floor_geometry.doorways for face in _get_both_faces(doorway.barrier)
        ]
        wall_pieces = (
            piece
            for wall in floor_geometry.walls
            if wall.opaque
            for piece in _subdivide_segment(wall.segment)
        )
        faces += [face for piece in wall_pieces for face in _get_both_faces(piece)]
        tall_solids = (
            solid for solid in floor_geometry.solids if solid.height >= config.blocks_sight_from
        )
        faces += [
            piece
            for solid in tall_solids
            for side in iterate_edges(solid.outline)
            for piece in _subdivide_segment(side)
        ]
        unsorted_faces = np.array(faces, dtype=float).reshape(-1, 4)
        # Sort by midpoint x for binary search. The stable sort keeps a door's two faces adjacent.
        order = np.argsort(unsorted_faces[:, 0] + unsorted_faces[:, 2], kind="stable")
        self._faces, rows = unsorted_faces[order], np.argsort(order)
        self._door_rows = {
            doorway: rows[2 * index] for index, doorway in enumerate(floor_geometry.doorways)
        }
        self._midpoints = ((self._faces[:, :2] + self._faces[:, 2:]) / 2).T.copy()
        self._faces_by_region: dict[tuple[int, ...], PointArray] = {}
        self.version = 0  # incremented when a door moves

    def set_door_openness(self, doorway: Doorway, openness: float) -> None:
        """Move the faces of the door in `doorway` to `openness`. At 1 it casts no shadow."""
        self._faces_by_region.clear()
        self.version += 1
        row = self._door_rows[doorway]
        self._faces[row : row + 2] = (
            _get_both_faces(doorway.get_leaf_segment(openness)) if openness < 1 else 0.0
        )

    def compute_visibility_polygon(
        self, x: float, y: float, bounds: Sequence[float]
    ) -> VisibilityPolygon:
        """Return the polygon that is visible from (`x`, `y`).

        It is accurate within `bounds`, which is (left, top, right, bottom). Both are in metres.
        """
        left, top, right, bottom = bounds
        region = (
            math.floor(min(left, x)),
            math.floor(min(top, y)),
            math.ceil(max(right, x)),
            math.ceil(max(bottom, y)),
        )
        faces = self._get_faces(region) - complex(x, y)
        cross_products = (faces[0].conjugate() * faces[1]).imag
        front_indexes = (cross_products > 1e-9).nonzero()[0]
        faces = faces.take(front_indexes, axis=1)
        corner_angles = set(np.arctan2(faces.imag, faces.real).ravel().tolist())
        angles = (np.fromiter(corner_angles, np.float64) + _CORNER_OFFSETS).ravel()
        angles.sort()
        rays = np.exp(angles * 1j)
        # Express each ray in the basis of each face's endpoints. It hits if neither weight is
        # negative.
        normals = (faces * _QUARTER_TURNS / cross_products[front_indexes]).astype(np.complex64)
        start_weights, end_weights = (
            rays.astype(np.complex64).view(np.float32).reshape(-1, 2)
            @ normals.view(np.float32).reshape(2, -1, 2).mT
        )
        inverse_distances = start_weights + end_weights  # 1 / distance to the face's line
        is_hit = np.minimum(start_weights, end_weights, out=start_weights) >= 0
        inverse_distances *= is_hit.astype(np.float32)  # faster than a multiplication that casts
        hit_indexes = inverse_distances.argmax(axis=1)
        is_boundary = np.empty(len(angles) + 1, dtype=bool)  # between rays that hit different faces
        is_boundary[0] = is_boundary[-1] = True
        np.not_equal(hit_indexes[1:], hit_indexes[:-1], out=is_boundary[1:-1])
        indexes = (is_boundary[1:] | is_boundary[:-1]).nonzero()[0]
        vertices = rays[indexes] / np.maximum(
            inverse_distances[indexes, hit_indexes[indexes]], 1e-2
        )
        return VisibilityPolygon(complex(x, y), vertices, angles[indexes], bounds)

    def _get_faces(self, region: tuple[int, ...]) -> PointArray:
        """Return the starts and the ends of the faces near `region`, and of a boundary around them.

        `region` is (left, top, right, bottom).
        """
        if (faces := self._faces_by_region.get(region)) is not None:
            return faces
        if len(self._faces_by_region) >= _MAX_CACHED_REGIONS:
            self._faces_by_region.clear()
        left, top, right, bottom = region
        area = pygame.FRect(left, top, right - left, bottom - top)
        area.inflate_ip(_MAX_SEGMENT_METRES, _MAX_SEGMENT_METRES)
        xs, ys = self._midpoints
        x_range = slice(*xs.searchsorted((area.left, area.right)))
        nearby_faces = self._faces[x_range][(ys[x_range] > area.top) & (ys[x_range] < area.bottom)]
        area.inflate_ip(_MAX_SEGMENT_METRES + 1, _MAX_SEGMENT_METRES + 1)
        boundary = iterate_edges([area.topleft, area.topright, area.bottomright, area.bottomleft])
        faces = np.concatenate((nearby_faces, list(boundary))).view(np.complex128).T.copy()
        self._faces_by_region[region] = faces
        return faces
