"""Paints the static scenery: ground textures, stairs, furniture, walls and the truck."""

import math
from collections.abc import Iterator, Sequence

import pygame

from game.engine.geometry import Segment, Vec, compute_box_corners, compute_heading
from game.site.catalog import ObjectDefinition
from game.site.floor_geometry import FloorGeometry
from game.site.plan import Shape
from game.site.site import Site
from game.site.walls import compute_segment_length
from game.ui.render import surfaces, theme
from game.ui.render.art_library import ArtLibrary, cache_per_library
from game.ui.render.decals import draw_decal
from game.ui.render.static_geometry import StaticGeometry

_TEXTURE_METRES = 2
_BACKGROUND_COLOR = (34, 32, 40)
_WALL_COLOR = (132, 128, 140)
_WALL_ART_WIDTH = 1.2  # metres, including space for a tent's guy ropes
_WALL_SHADOW_STEP_COUNT = 7
_WALL_SHADOW_WIDTH = 0.36
# Added to the scenery so that brown does not turn gray under blue ambient light. Warm light cancels
# it.
_BLUE_BIAS = (0, 4, 22)


def compute_segment_outline(
    segment: Segment, width: float, overhang: float = 0.0
) -> tuple[Vec, ...]:
    """Return the corners of a rectangle of `width` along `segment`, `overhang` past each end."""
    ax, ay, bx, by = segment
    size = (compute_segment_length(segment) + 2 * overhang, width)
    return compute_box_corners(
        ((ax + bx) / 2, (ay + by) / 2), size, compute_heading(bx - ax, by - ay)
    )


@cache_per_library(32)
def _load_opaque_texture(art_library: ArtLibrary, art_name: str, side: int) -> pygame.Surface:
    """Return the image `art_name` without alpha, `side` pixels square."""
    return art_library.render_image(art_name, (side, side)).convert()


def load_ground_texture(
    art_library: ArtLibrary, site: Site, material: str, scale: int
) -> pygame.Surface:
    """Return the tileable texture of `material` at `scale` pixels per metre."""
    # the default lets an invalid map be drawn
    art_name = site.material_art.get(material, "floors/wood")
    return _load_opaque_texture(art_library, art_name, _TEXTURE_METRES * scale)


@cache_per_library(1)
def _get_scratch_surface(art_library: ArtLibrary, size: surfaces.Size) -> pygame.Surface:
    """Return a shared surface of `size` with undefined contents."""
    return pygame.Surface(size)


class SceneryPainter:
    """Paints the scenery on `surface`, whose origin is at (`left`, `top`) in map pixels.

    `scale` is in pixels per metre. Positions and lengths are in metres unless stated otherwise.
    """

    def __init__(
        self,
        art_library: ArtLibrary,
        site: Site,
        surface: pygame.Surface,
        scale: int,
        left: int,
        top: int,
    ) -> None:
        self._art_library = art_library
        self.site, self.surface, self.scale, self.left, self.top = site, surface, scale, left, top
        self._culling_rect = pygame.FRect(left, top, *surface.get_size()).inflate(scale, scale)

    def paint(self, geometry: StaticGeometry) -> None:
        """Paint the part of `geometry` that overlaps `surface`, from the ground up to the walls."""
        for _step in self.paint_in_steps(geometry):
            pass

    def paint_in_steps(self, geometry: StaticGeometry) -> Iterator[None]:
        """Do the work of `paint`, and yield wherever it can be interrupted."""
        floor_geometry, bounds = (
            geometry.floor_geometry,
            [
                edge / self.scale
                for edge in (*self._culling_rect.topleft, *self._culling_rect.bottomright)
            ],
        )
        yield from self._paint_ground(geometry, bounds)
        for stairs in geometry.stairs.find_overlapping(bounds):
            rotation_degrees = 90 * (stairs.size[0] > stairs.size[1]) + 180 * (
                (stairs.properties.to or 0) > floor_geometry.floor
            )
            width, run_length = sorted(stairs.size)
            self._paint_sprite(
                "site/stairs",
                stairs.point[:2],
                (width, run_length),
                stairs.angle + rotation_degrees,
            )
            yield
        walls = geometry.walls.find_overlapping(bounds)
        self._paint_wall_shadows(
            [wall.segment for wall in walls if wall.kind in ("wall", "window")]
        )
        yield
        if floor_geometry.floor == self.site.truck.center.floor:
            yield from self._paint_truck()
        for shape, definition in geometry.furniture.find_overlapping(bounds):
            self.paint_object(shape, definition)
            yield
        wall_thickness = self.site.config.wall_thickness
        wall_art_by_wall = {
            wall: self._find_wall_art(wall.segment, floor_geometry)
            for wall in walls
            if wall.kind == "wall"
        }
        for color, width in (
            (theme.OUTLINE, wall_thickness + 0.02),
            (_WALL_COLOR, wall_thickness - 0.05),
        ):
            for wall in wall_art_by_wall:
                self._paint_polygon(
                    self.surface, color, compute_segment_outline(wall.segment, width, width / 2)
                )
        for wall, wall_art in wall_art_by_wall.items():
            if wall_art:
                self._paint_strip(
                    wall.segment, *wall_art, _WALL_ART_WIDTH, overhang=wall_thickness / 2 - 0.025
                )
                yield
        for wall in walls:
            if wall.kind in ("window", "bars", "fence"):
                ax, ay, bx, by = wall.segment
                width = wall_thickness if wall.kind == "window" else 0.14
                self._paint_strip(
                    wall.segment, f"site/{wall.kind}", compute_heading(bx - ax, by - ay), width
                )
                yield
        self.surface.fill(_BLUE_BIAS, special_flags=pygame.BLEND_RGB_ADD)

    def _paint_ground(self, geometry: StaticGeometry, bounds: Sequence[float]) -> Iterator[None]:
        """Paint the background, then the ground areas and decals that overlap `bounds`."""
        if geometry.floor_geometry.floor == self.site.truck.center.floor:
            self._tile_texture(self.surface, (0, 0), "grass")
        else:
            self.surface.fill(_BACKGROUND_COLOR)
        for outline, material in geometry.ground_areas.find_overlapping(bounds):
            yield
            self._paint_ground_area(outline, material)
        for decal, image in geometry.decals.find_overlapping(bounds):
            left, top = self.to_pixel((decal.x, decal.y))
            right, bottom = self.to_pixel((decal.x + decal.size[0], decal.y + decal.size[1]))
            draw_decal(
                self._art_library,
                self.surface,
                pygame.Rect(left, top, right - left, bottom - top),
                decal,
                image,
            )
        yield

    def _paint_ground_area(self, outline: Sequence[Vec], material: str) -> None:
        """Fill the polygon `outline` with the texture of `material`."""
        vertices = [self.to_pixel(point) for point in outline]
        xs, ys = zip(*vertices, strict=True)
        rect = self.surface.get_rect().clip(
            min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
        )
        if not rect:
            return
        if len(vertices) == 4 and len(set(xs)) == len(set(ys)) == 2:  # a rectangle needs no mask
            self._tile_texture(self.surface.subsurface(rect), rect.topleft, material)
            return
        layer = pygame.Surface(rect.size, pygame.SRCALPHA)
        pygame.draw.polygon(layer, "white", [(x - rect.x, y - rect.y) for x, y in vertices])
        self._tile_texture(layer, rect.topleft, material, pygame.BLEND_RGB_MULT)
        self.surface.blit(layer, rect)

    def _tile_texture(
        self, target: pygame.Surface, offset: surfaces.Size, material: str, flags: int = 0
    ) -> None:
        """Tile the texture of `material` over `target`, which is `offset` pixels into `surface`."""
        texture = load_ground_texture(self._art_library, self.site, material, self.scale)
        tile_size = texture.width
        for x in range(-((self.left + offset[0]) % tile_size), target.width, tile_size):
            for y in range(-((self.top + offset[1]) % tile_size), target.height, tile_size):
                target.blit(texture, (x, y), special_flags=flags)

    def _paint_wall_shadows(self, walls: list[Segment]) -> None:
        """Darken the ground along `walls` with a stepped gradient."""
        if not walls:
            return
        shadow_mask = _get_scratch_surface(self._art_library, self.surface.size)
        shadow_mask.fill((255, 255, 255))
        for step in range(1, _WALL_SHADOW_STEP_COUNT + 1):
            fraction = step / _WALL_SHADOW_STEP_COUNT
            width = self.site.config.wall_thickness + 2 * _WALL_SHADOW_WIDTH * (1.1 - fraction)
            gray = round(255 - 85 * fraction * fraction)
            for wall in walls:
                self._paint_polygon(
                    shadow_mask,
                    (gray, gray, gray),
                    compute_segment_outline(wall, width, width / 2.5),
                )
        self.surface.blit(shadow_mask, special_flags=pygame.BLEND_RGB_MULT)

    def _paint_truck(self) -> Iterator[None]:
        """Paint the ramp, the truck and its ignition, scaled to the truck's dimensions."""
        # The art has a 3 by 5 m cargo area, a 0.1 m margin on each side, and the cab beyond it.
        truck = self.site.truck
        width_scale, length_scale = truck.width / 3, truck.length / 5
        for art_name, center, size in (
            ("site/ramp", truck.get_position(0.5, -0.09), (2.4, 0.9)),
            ("site/truck", truck.get_position(0.5, 0.73), (3.2, 7.3)),
            ("site/ignition", truck.get_position(*self.site.config.truck_ignition), (0.5, 0.3)),
        ):
            self._paint_sprite(
                art_name,
                center[:2],
                (size[0] * width_scale, size[1] * length_scale),
                truck.angle,
                shadow_offset=0.05,
            )
            yield

    def paint_object(self, shape: Shape, definition: ObjectDefinition) -> None:
        """Paint the map object `shape`, with a shadow offset based on `definition.height`."""
        shadow_offset = min(0.14, 0.03 + definition.height * 0.04) if definition.height else 0.0
        art_name = definition.art or f"objects/{shape.kind}"
        self._paint_sprite(
            art_name, shape.point[:2], shape.size, shape.angle, shape.mirrored, shadow_offset
        )

    def _find_wall_art(
        self, wall: Segment, floor_geometry: FloorGeometry
    ) -> tuple[str, float] | None:
        """Return the art and angle that an adjacent material gives `wall`, or None for masonry."""
        adjacent_materials = self.site.materials.find_wall_materials(wall, floor_geometry.floor)
        return next(
            (
                (material.wall, direction_degrees - 90)
                for material, direction_degrees in adjacent_materials
                if material.wall
            ),
            None,
        )

    def _paint_strip(
        self, segment: Segment, art_name: str, angle: float, width: float, overhang: float = 0.0
    ) -> None:
        """Repeat `art_name` along `segment` plus `overhang` at each end, in about 1 m pieces."""
        ax, ay, bx, by = segment
        total_length = compute_segment_length(segment) + 2 * overhang
        piece_count = max(1, round(total_length))
        for piece_index in range(piece_count):
            fraction = (
                (piece_index + 0.5) * total_length / piece_count - overhang
            ) / compute_segment_length(segment)
            center = ax + (bx - ax) * fraction, ay + (by - ay) * fraction
            self._paint_sprite(art_name, center, (total_length / piece_count + 0.02, width), angle)

    def _paint_sprite(
        self,
        art_name: str,
        center: Vec,
        size: Vec,
        angle: float,
        mirrored: bool = False,
        shadow_offset: float = 0,
    ) -> None:
        """Paint `art_name` at `center`, rotated by `angle` degrees, unless it is culled."""
        bounding_radius = math.hypot(*size) / 2
        if self._is_in_bounds(
            [
                (center[0] + offset, center[1] + offset)
                for offset in (-bounding_radius, bounding_radius)
            ]
        ):
            size_pixels = surfaces.to_pixel_size(size, self.scale)
            image = self._art_library.get_sprite(
                art_name, size_pixels, angle, mirrored, round(shadow_offset * self.scale)
            )
            surfaces.blit_centered(self.surface, image, self.to_pixel(center))

    def _paint_polygon(
        self, target: pygame.Surface, color: theme.Color, outline: Sequence[Vec]
    ) -> None:
        """Fill the polygon `outline` with `color` on `target`, which is aligned with `surface`."""
        pygame.draw.polygon(target, color, [self.to_pixel(point) for point in outline])

    def to_pixel(self, point: Vec) -> tuple[int, int]:
        """Convert `point` from metres to pixel coordinates on `surface`."""
        return round(point[0] * self.scale) - self.left, round(point[1] * self.scale) - self.top

    def _is_in_bounds(self, points: Sequence[Vec]) -> bool:
        """Return whether the bounding box of `points` overlaps `_culling_rect`."""
        xs, ys = zip(*points, strict=True)
        area, scale = self._culling_rect, self.scale
        return bool(
            min(xs) * scale < area.right
            and max(xs) * scale > area.left
            and min(ys) * scale < area.bottom
            and max(ys) * scale > area.top
        )
