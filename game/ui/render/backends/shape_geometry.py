"""Converts lines, polygons and circles to what SDL's renderer can draw: sprites and triangles."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

import pygame
lazy import shapely

from game.engine.geometry import Vec
from game.ui.render.backends.software import SoftwareCompositor
from game.ui.render.draw_list import Circle, DrawList, Polygon

MAX_SPRITE_PIXELS = 160  # per side; a larger shape is tessellated, without antialiasing
_WHITE, _PADDING_PIXELS = (255, 255, 255), 2
_SUBPIXEL_STEPS = 4

type Triangle = tuple[Vec, Vec, Vec]
type Quad = tuple[Vec, Vec, Vec, Vec]


def _render_coverage(shape: Circle | Polygon, size: tuple[int, int]) -> pygame.Surface:
    """Return a white sprite of `size` whose alpha is the coverage of the white `shape`."""
    draw_list, mask = DrawList(size), pygame.Surface(size, depth=32)
    draw_list.commands.append(shape)
    SoftwareCompositor().composite_frame(draw_list, mask)
    sprite = pygame.Surface(size, pygame.SRCALPHA)
    sprite.fill(_WHITE)
    pygame.surfarray.pixels_alpha(sprite)[:] = pygame.surfarray.pixels_red(mask)
    return sprite


@lru_cache(128)
def _render_circle(radius: int, width: int) -> pygame.Surface:
    """Return the white sprite of a circle, whose center is the sprite's."""
    center = radius + _PADDING_PIXELS
    return _render_coverage(Circle((center, center), radius, _WHITE, width), (2 * center + 1,) * 2)


@lru_cache(128)
def _render_polygon(points: tuple[Vec, ...]) -> pygame.Surface:
    """Return the white sprite of the polygon `points`, which are relative to its top left."""
    width, height = (math.ceil(max(axis)) + _PADDING_PIXELS for axis in zip(*points, strict=True))
    return _render_coverage(Polygon(points, _WHITE), (width, height))


def find_shape_sprite(shape: Circle | Polygon) -> tuple[pygame.Surface, Vec] | None:
    """Return a white, antialiased sprite of `shape` and its top left, or None if it is large."""
    if isinstance(shape, Circle):
        if 2 * shape.radius > MAX_SPRITE_PIXELS:
            return None
        x, y = (int(coordinate) - shape.radius - _PADDING_PIXELS for coordinate in shape.center)
        return _render_circle(shape.radius, shape.width), (x, y)
    xs, ys = zip(*shape.points, strict=True)
    if max(max(xs) - min(xs), max(ys) - min(ys)) > MAX_SPRITE_PIXELS:
        return None
    left, top = math.floor(min(xs)) - _PADDING_PIXELS, math.floor(min(ys)) - _PADDING_PIXELS
    points = tuple(
        (_round_to_subpixel(x - left), _round_to_subpixel(y - top)) for x, y in shape.points
    )
    return _render_polygon(points), (left, top)


def _round_to_subpixel(pixels: float) -> float:
    """Round `pixels` down to a subpixel step, so that similar polygons share a sprite."""
    return math.floor(pixels * _SUBPIXEL_STEPS) / _SUBPIXEL_STEPS


def tessellate_polyline(points: Sequence[Vec], width: int) -> Iterator[Quad]:
    """Yield a quad for each segment, `width` thick along its minor axis, like `pygame.draw`."""
    before, after = (width - 1) // 2, width // 2 + 1
    for (x0, y0), (x1, y1) in pairwise((int(x), int(y)) for x, y in points):
        is_steep = abs(x1 - x0) <= abs(y1 - y0)
        (major0, minor0), (major1, minor1) = sorted(
            ((y0, x0), (y1, x1)) if is_steep else ((x0, y0), (x1, y1))
        )
        corners = (
            (major0, minor0 - before),
            (major1 + 1, minor1 - before),
            (major1 + 1, minor1 + after),
            (major0, minor0 + after),
        )
        a, b, c, d = ((minor, major) if is_steep else (major, minor) for major, minor in corners)
        yield a, b, c, d


def tessellate_circle(circle: Circle) -> Iterator[Quad]:
    """Yield the quads of `circle`, whose edges stay within a third of a pixel of it."""
    x, y = (int(coordinate) + 0.5 for coordinate in circle.center)
    outer_radius = circle.radius + 0.5
    inner_radius = max(0, outer_radius - circle.width) if circle.width else 0
    segment_count = math.ceil(4 * math.sqrt(outer_radius))
    angles = (math.tau * index / segment_count for index in range(segment_count + 1))
    for (x0, y0), (x1, y1) in pairwise((math.cos(angle), math.sin(angle)) for angle in angles):
        yield (
            (x + x0 * outer_radius, y + y0 * outer_radius),
            (x + x1 * outer_radius, y + y1 * outer_radius),
            (x + x1 * inner_radius, y + y1 * inner_radius),
            (x + x0 * inner_radius, y + y0 * inner_radius),
        )


@lru_cache(256)
def triangulate_polygon(points: tuple[Vec, ...]) -> list[Triangle]:
    """Return the triangles of the polygon `points`, which may be concave or cross itself."""
    polygon = shapely.make_valid(shapely.Polygon([(x + 0.5, y + 0.5) for x, y in points]))
    triangles = shapely.get_coordinates(shapely.constrained_delaunay_triangles(polygon))
    rings = triangles.reshape(-1, 4, 2).tolist()  # each repeats its first point
    return [((ax, ay), (bx, by), (cx, cy)) for (ax, ay), (bx, by), (cx, cy), _first in rings]
