"""The static geometry of one floor, indexed by bounding box."""

import math
from collections.abc import Iterable, Mapping, Sequence

import pygame

from game.engine.geometry import Vec
from game.engine.names import normalize_name
from game.site.catalog import ObjectDefinition
from game.site.site import Site

_WALL_MARGIN_METRES = 0.3
_EPSILON_METRES = 0.01  # padding, because an empty rectangle collides with nothing


class SpatialIndex[T]:
    """A list of items that can be queried by bounding box."""

    def __init__(self, entries: Iterable[tuple[T, Sequence[Vec], float]]) -> None:
        """Index `entries`, each an (item, points, margin): the points' bounds, padded by margin."""
        self._items, boxes = [], []
        for item, points, margin in entries:
            xs, ys = zip(*points, strict=True)
            self._items.append(item)
            boxes.append((min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin))
        self._boxes = [
            pygame.FRect(left, top, right - left, bottom - top).inflate(
                _EPSILON_METRES, _EPSILON_METRES
            )
            for left, top, right, bottom in boxes
        ]

    def find_overlapping(self, bounds: Sequence[float]) -> list[T]:
        """Return the items that overlap `bounds`, which is (left, top, right, bottom).

        The result is in insertion order, which is the painting order.
        """
        left, top, right, bottom = bounds
        area = pygame.FRect(left, top, right - left, bottom - top).inflate(
            _EPSILON_METRES, _EPSILON_METRES
        )
        return [self._items[index] for index in area.collidelistall(self._boxes)]


class StaticGeometry:
    """Spatial indexes of the ground areas, decals, stairs, walls and furniture on `floor`."""

    def __init__(
        self, site: Site, floor: int, object_definitions: Mapping[str, ObjectDefinition]
    ) -> None:
        self.floor_geometry = floor_geometry = site.floors[floor]
        ground_shapes = (shape for shape in site.get_shapes("ground") if shape.floor == floor)
        areas = [
            (shape.outline, normalize_name(shape.properties.material)) for shape in ground_shapes
        ]
        areas += [(space.outline, space.material) for space in floor_geometry.spaces]
        self.materials = {material for _outline, material in areas}
        self.ground_areas = SpatialIndex((area, area[0], 0) for area in areas)
        images = {image.digest: image for image in site.plan.images}
        self.decals = SpatialIndex(
            (
                (decal, images[decal.image]),
                ((decal.x, decal.y), (decal.x + decal.size[0], decal.y + decal.size[1])),
                0,
            )
            for decal in site.plan.decals
            if decal.floor == floor and decal.image in images
        )
        self.stairs = SpatialIndex((stairs, stairs.outline, 0) for stairs in floor_geometry.stairs)
        self.walls = SpatialIndex(
            (wall, (wall.segment[:2], wall.segment[2:]), _WALL_MARGIN_METRES)
            for wall in floor_geometry.walls
        )
        self.furniture = SpatialIndex(
            (
                (shape, object_definitions[shape.kind]),
                [(shape.x, shape.y)],
                math.hypot(*shape.size) / 2,
            )
            for shape in floor_geometry.objects
            if not object_definitions[shape.kind].is_entity
        )
