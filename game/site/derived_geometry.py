"""The triangle meshes derived from a plan, in the form that saves and recordings store."""

from collections.abc import Iterator
from itertools import batched
from typing import Annotated, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, model_validator

from game.engine.geometry import Vec
from game.engine.rules import Data
from game.engine.text import _
from game.site.plan import MAX_FLOOR, MAX_SHAPES, Floor

MILLIMETRES_PER_METRE = 1000
MAX_COORDINATE = 1 << 22  # millimetres; cross products of coordinate differences fit in int64
MAX_ARRAY_LENGTH = 6_000_000

Millimetres = Annotated[int, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
GridPoint = tuple[int, int]  # x and y, in millimetres


class Triangulation(Data):
    """The triangles of one floor."""

    floor: Floor
    # x and y of each vertex
    coordinates: Annotated[tuple[Millimetres, ...], Field(max_length=MAX_ARRAY_LENGTH)]
    # three vertex indices for each triangle, clockwise
    indices: Annotated[tuple[Annotated[int, Field(ge=0)], ...], Field(max_length=MAX_ARRAY_LENGTH)]

    @model_validator(mode="after")
    def _validate_triangles(self) -> Self:
        """Raise `ValueError` unless the arrays describe clockwise, non-degenerate triangles."""
        vertex_count, remainder = divmod(len(self.coordinates), 2)
        if (
            remainder
            or len(self.indices) % 3
            or max(self.indices, default=-1) >= vertex_count
            or not self._is_clockwise()
        ):
            raise ValueError(_("`indices` and `coordinates` do not form clockwise triangles"))
        return self

    def _is_clockwise(self) -> bool:
        """Return whether every triangle has a positive area."""
        (ax, bx, cx), (ay, by, cy) = self._build_grid_corner_array().T
        return bool(((bx - ax) * (cy - ay) > (by - ay) * (cx - ax)).all())

    def _build_grid_corner_array(self) -> NDArray[np.int64]:
        """Return the corners in millimetres, as an array of shape (triangle count, 3, 2)."""
        vertices = np.array(self.coordinates, dtype=np.int64).reshape(-1, 2)
        return vertices[np.array(self.indices, dtype=np.int64)].reshape(-1, 3, 2)

    def build_corner_array(self) -> NDArray[np.float64]:
        """Return the corners in metres, as an array of shape (triangle count, 3, 2)."""
        return self._build_grid_corner_array() / MILLIMETRES_PER_METRE

    def iterate_grid_triangles(self) -> Iterator[tuple[GridPoint, ...]]:
        """Yield the corners of each triangle in millimetres."""
        vertices = list(zip(self.coordinates[::2], self.coordinates[1::2], strict=True))
        return batched(map(vertices.__getitem__, self.indices), 3, strict=True)

    def iterate_triangles(self) -> Iterator[tuple[Vec, ...]]:
        """Yield the corners of each triangle in metres."""
        metres = [coordinate / MILLIMETRES_PER_METRE for coordinate in self.coordinates]
        vertices = list(zip(metres[::2], metres[1::2], strict=True))
        return batched(map(vertices.__getitem__, self.indices), 3, strict=True)


Triangulations = Annotated[tuple[Triangulation, ...], Field(max_length=2 * MAX_FLOOR + 1)]
StairLink = tuple[Floor, Floor, Millimetres, Millimetres]  # source floor, target floor, x, y


class MeshGeometry(Data):
    """A navigation mesh, including the parts that no entrance leads to."""

    floors: Triangulations
    stair_links: Annotated[tuple[StairLink, ...], Field(max_length=MAX_SHAPES)]


class SiteGeometry(Data):
    """Every mesh of a site. Walls and doors are rebuilt from the plan, and `digest` covers them."""

    # A hash of the other fields and of the collision shapes that they were derived from.
    digest: Annotated[str, Field(max_length=64)]
    ghost_mesh: MeshGeometry
    investigator_mesh: MeshGeometry
    room_samples: Triangulations  # the areas from which room points are sampled
