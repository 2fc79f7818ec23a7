"""The geometry of one floor, with spatial indexes for collision, sight and point queries."""

from collections.abc import Mapping
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np
import shapely

from game.engine.geometry import Segment, Vec, clamp, is_in_polygon, iterate_edges
from game.engine.grid import SpatialGrid
from game.site.catalog import ObjectDefinition, SiteConfig
from game.site.doorways import Doorway, Obstacle, build_doorway
from game.site.outlines import is_in_convex, offset_rectangle
from game.site.packed_grid import PackedGrid, compute_boxes
from game.site.plan import MAX_EXTENT_METRES, Shape
from game.site.problems import ProblemList
from game.site.rooms import Space, SpaceIndex
from game.site.truck import Truck
from game.site.walls import WALL_CUTTER_KINDS, build_boundary_segments, build_walls


class Solid(NamedTuple):
    """The outline of a solid object, and the height of its top in metres."""

    outline: tuple[Vec, ...]
    height: float


class Barrier(NamedTuple):
    """A capsule that blocks movement: `segment`, grown by `radius`."""

    segment: Segment
    radius: float
    door: Doorway | None = None  # if set, the barrier blocks only while this door is closed
    low: bool = False  # thrown props fly over it


class FloorGeometry:
    """The walls, doorways, stairs, objects and room spaces of the floor numbered `floor`."""

    def __init__(
        self,
        floor: int,
        shapes: list[Shape],
        bounds: tuple[float, float, float, float],
        spaces: list[Space],
        truck: Truck,
        object_definitions: Mapping[str, ObjectDefinition],
        config: SiteConfig,
        problems: ProblemList,
    ) -> None:
        self.floor = floor
        self.spaces = spaces
        self.stairs = [shape for shape in shapes if shape.kind == "stairs"]
        self.hiding_areas = [shape.outline for shape in shapes if shape.kind == "hiding"]
        object_shapes = (
            shape
            for shape in shapes
            if shape.kind in object_definitions and shape.kind not in WALL_CUTTER_KINDS
        )
        self.objects = [_apply_default_size(shape, object_definitions) for shape in object_shapes]
        self.solids = [
            Solid(shape.outline, object_definitions[shape.kind].height)
            for shape in self.objects
            if object_definitions[shape.kind].solid
        ]
        wall_cutters = [shape for shape in shapes if shape.kind in WALL_CUTTER_KINDS]
        self.walls, self.gaps = build_walls(spaces, wall_cutters, config.wall_thickness, problems)
        if floor == truck.center.floor:
            self.walls += truck.build_walls()
            self.solids += [Solid(outline, 0.0) for outline in truck.build_solid_outlines(config)]
        closet_margin = clamp(config.closet_margin, 0, 4 * MAX_EXTENT_METRES)
        self._closet_grid: SpatialGrid[list[Vec]] = SpatialGrid(max(4, closet_margin))
        self._hiding_grid: SpatialGrid[tuple[Vec, ...]] = SpatialGrid(4)
        for area in self.hiding_areas:
            self._hiding_grid.add(area, area)
            surroundings = offset_rectangle(area, closet_margin, 1)
            self._closet_grid.add(surroundings, surroundings)
        self.doorways = self._build_doorways(config)
        self._build_indexes(bounds, config)

    @cached_property
    def stairs_area(self) -> shapely.Geometry:
        """The union of the stairs, for checking maps. GEOS computes it."""
        return shapely.union_all([shapely.Polygon(stairs.outline) for stairs in self.stairs])

    def _build_doorways(self, config: SiteConfig) -> list[Doorway]:
        """Return a doorway for each door gap, with walls, hiding areas and solids as obstacles."""
        outlines = [*self.hiding_areas, *(solid.outline for solid in self.solids)]
        wall_segments = [wall.segment for wall in self.walls]
        boxes = np.vstack(
            [_compute_segment_boxes(wall_segments), _compute_rectangle_boxes(outlines)]
        )
        all_outlines = [*map(_get_endpoints, wall_segments), *outlines]
        obstacles = PackedGrid[Obstacle](
            2, list(zip(all_outlines, boxes.tolist(), strict=True)), boxes
        )
        return [
            build_doorway(
                gap,
                obstacles,
                config.wall_thickness,
                closet=self.is_near_closet(*_compute_midpoint(gap.segment)),
            )
            for gap in self.gaps
            if gap.shape.kind == "door"
        ]

    def _build_indexes(self, bounds: tuple[float, float, float, float], config: SiteConfig) -> None:
        """Build the spatial indexes.

        `opaque_segments` block all sight, and `cover_segments` hide only a crouching investigator.
        """
        half_thickness = config.wall_thickness / 2
        barriers = [Barrier(wall.segment, half_thickness) for wall in self.walls]
        barriers += [Barrier(door.barrier, half_thickness, door) for door in self.doorways]
        barriers += [Barrier(side, half_thickness) for side in build_boundary_segments(bounds)]
        opaque_segments = [wall.segment for wall in self.walls if wall.opaque]
        cover_segments: list[Segment] = []
        for solid in self.solids:
            blocks_sight = solid.height >= config.blocks_sight_from
            sides = list(iterate_edges(solid.outline))
            barriers += [Barrier(side, 0.0, None, not blocks_sight) for side in sides]
            if solid.height >= config.hides_crouching_from:
                (opaque_segments if blocks_sight else cover_segments).extend(sides)
        self.opaque_segments = _index_segments(4, opaque_segments)
        self.cover_segments = _index_segments(2, cover_segments)
        # Windows, bars and fences included.
        self.wall_segments = _index_segments(4, [wall.segment for wall in self.walls])
        solid_boxes = _compute_rectangle_boxes([solid.outline for solid in self.solids])
        self._solid_grid = PackedGrid(2, self.solids, solid_boxes)
        margins = np.array([barrier.radius for barrier in barriers]) + config.body_radius
        barrier_boxes = _compute_segment_boxes([barrier.segment for barrier in barriers])
        self.barriers = PackedGrid(0.5, barriers, barrier_boxes + np.outer(margins, (-1, -1, 1, 1)))
        self.doorway_grid: SpatialGrid[Doorway] = SpatialGrid(4)
        for door in self.doorways:
            self.doorway_grid.add(door, _get_endpoints(door.barrier), door.width)
        self._space_index = SpaceIndex(self.spaces)
        self._stairs_grid: SpatialGrid[tuple[Shape, tuple[Vec, ...]]] = SpatialGrid(2)
        for stairs in self.stairs:
            self._stairs_grid.add((stairs, stairs.outline), stairs.outline)

    def find_space(self, x: float, y: float) -> Space | None:
        """Return the room space that contains (`x`, `y`), or None."""
        return self._space_index.find_space(x, y)

    def find_stairs(self, x: float, y: float) -> Shape | None:
        """Return the stairs that contain (`x`, `y`), or None."""
        for stairs, outline in self._stairs_grid.query_point(x, y):
            if is_in_polygon(outline, x, y):
                return stairs
        return None

    def find_solid(self, x: float, y: float) -> Solid | None:
        """Return the tallest solid that contains (`x`, `y`), or None."""
        containing_solids = [
            solid
            for solid in self._solid_grid.query_point(x, y)
            if is_in_polygon(solid.outline, x, y)
        ]
        return max(containing_solids, key=lambda solid: solid.height, default=None)

    def get_surface_height(self, x: float, y: float) -> float:
        """Return the height in metres at which an object placed at (`x`, `y`) rests."""
        solid = self.find_solid(x, y)
        return solid.height if solid else 0.0

    def is_near_closet(self, x: float, y: float) -> bool:
        """Return whether the point is within `closet_margin` of a hiding area."""
        return any(is_in_convex(outline, x, y) for outline in self._closet_grid.query_point(x, y))

    def find_hiding_area(self, x: float, y: float) -> tuple[Vec, ...] | None:
        """Return the outline of the hiding area that contains (`x`, `y`), or None."""
        for area in self._hiding_grid.query_point(x, y):
            if is_in_polygon(area, x, y):
                return area
        return None


def _apply_default_size(shape: Shape, object_definitions: Mapping[str, ObjectDefinition]) -> Shape:
    """Return `shape`, with the size from its object definition if its width or height is zero."""
    return (
        shape
        if all(shape.size)
        else shape.model_copy(update={"size": object_definitions[shape.kind].size})
    )


def _index_segments(cell_size: float, segments: list[Segment]) -> PackedGrid[Segment]:
    """Return a grid of `segments` whose cells are `cell_size` metres wide."""
    return PackedGrid(cell_size, segments, _compute_segment_boxes(segments))


def _compute_segment_boxes(segments: list[Segment]) -> np.typing.NDArray[np.float64]:
    """Return the bounding boxes of `segments`, as `compute_boxes` does."""
    return compute_boxes(np.fromiter(chain.from_iterable(segments), np.float64).reshape(-1, 2, 2))


def _compute_rectangle_boxes(outlines: list[tuple[Vec, ...]]) -> np.typing.NDArray[np.float64]:
    """Return the bounding boxes of `outlines`, which have four corners each."""
    return compute_boxes(np.array(outlines, dtype=np.float64).reshape(-1, 4, 2))


def _compute_midpoint(segment: Segment) -> Vec:
    """Return the midpoint of `segment`."""
    ax, ay, bx, by = segment
    return (ax + bx) / 2, (ay + by) / 2


def _get_endpoints(segment: Segment) -> tuple[Vec, Vec]:
    """Return the start and the end of `segment`."""
    return segment[:2], segment[2:]
