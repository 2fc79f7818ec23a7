"""Draws a floor plan from the map definition alone, without a world."""

from typing import NamedTuple

import pygame
import shapely

from game.debrief.formatting import format_name
from game.engine.geometry import Vec, compute_box_corners, lerp
from game.engine.rules import Rules
from game.engine.text import _
from game.site.plan import MapDefinition, Shape
from game.site.plan_validation import AREA_KINDS
from game.site.tiled.reader import load_map
from game.site.walls import WALL_CUTTER_KINDS
from game.ui.render import theme
from game.ui.render.art_library import ArtLibrary, cache_per_library
from game.ui.render.surfaces import compute_bounding_rect
from game.ui.render.ui_painter import OffscreenPainter, UiPainter, create_offscreen_painter

BACKGROUND_COLOR = (12, 22, 44)
_ROOM_COLOR, _OUTDOOR_COLOR, _FURNITURE_COLOR = (22, 42, 76), (16, 36, 54), (33, 57, 96)
_DETAIL_COLOR, _WALL_COLOR = (74, 104, 148), (164, 198, 230)
_LABEL_COLOR = (214, 226, 242)
_MARGIN, _MIN_FURNITURE_SIZE = 0.6, 0.6  # meters
_MAX_SCALE = 60.0  # layout units per meter


class Projection(NamedTuple):
    """A uniform scale and an offset that convert meters to layout units."""

    scale: float
    left: float
    top: float

    @classmethod
    def fit_to_rect(cls, area: pygame.FRect, rect: pygame.FRect) -> Projection:
        """Return the projection that centers `area` in `rect`, as large as `_MAX_SCALE` allows."""
        scale = min(rect.w / area.w, rect.h / area.h, _MAX_SCALE)
        return cls(scale, rect.centerx - area.centerx * scale, rect.centery - area.centery * scale)

    def __call__(self, position: Vec) -> Vec:
        """Convert `position` from meters to layout units."""
        return self.left + position[0] * self.scale, self.top + position[1] * self.scale

    def project_outline(self, shape: Shape) -> list[Vec]:
        """Return the corners of `shape` in layout units."""
        return [self(corner) for corner in shape.outline]


def get_room_shapes(map_definition: MapDefinition) -> list[Shape]:
    """Return the room shapes that have at least three corners."""
    return [
        shape for shape in map_definition.shapes if shape.kind == "room" and len(shape.outline) > 2
    ]


def get_floors(map_definition: MapDefinition) -> list[int]:
    """Return the floors that have rooms in ascending order, or `[0]` if none has."""
    return sorted({room.floor for room in get_room_shapes(map_definition)}) or [0]


def get_floor_label(floor: int) -> str:
    """Return the translated name of `floor`, where 0 is the ground floor."""
    if floor > 0:
        return _("Floor {number}", number=floor)
    if floor < -1:
        return _("Basement {number}", number=-floor)
    return _("Basement") if floor else _("Ground floor")


def compute_floor_bounds(map_definition: MapDefinition, floor: int) -> pygame.FRect:
    """Return the bounding rectangle of the rooms on `floor` plus `_MARGIN`, in meters."""
    corners = [
        position
        for room in get_room_shapes(map_definition)
        if room.floor == floor
        for position in room.outline
    ]
    return compute_bounding_rect(corners, _MARGIN)


def draw_rooms(
    painter: OffscreenPainter, map_definition: MapDefinition, floor: int, projection: Projection
) -> None:
    """Fill the rooms of `floor` and their furniture, leaving all other pixels transparent."""
    rooms = [room for room in get_room_shapes(map_definition) if room.floor == floor]
    for room in sorted(rooms, key=lambda room: not room.properties.outdoor):
        painter.draw_polygon(
            projection.project_outline(room),
            _OUTDOOR_COLOR if room.properties.outdoor else _ROOM_COLOR,
        )
    room_mask = pygame.mask.from_surface(painter.surface)
    for shape in map_definition.shapes:
        is_large_enough = (
            max(shape.size) > _MIN_FURNITURE_SIZE and min(shape.size) * projection.scale >= 4
        )
        if shape.floor == floor and is_large_enough and shape.kind not in AREA_KINDS:
            x, y = (int(axis * painter.scale) for axis in projection((shape.x, shape.y)))
            if room_mask.get_rect().collidepoint(x, y) and room_mask.get_at((x, y)):
                painter.draw_polygon(outline := projection.project_outline(shape), _FURNITURE_COLOR)
                painter.draw_polyline([*outline, outline[0]], _ROOM_COLOR, 1)


def draw_walls(
    painter: UiPainter, map_definition: MapDefinition, floor: int, projection: Projection
) -> None:
    """Draw the walls, stairs, outdoor boundaries and wall openings of `floor`."""
    shapes = [
        shape for shape in map_definition.shapes if shape.floor == floor and len(shape.outline) > 2
    ]
    wall_width = min(3.0, max(1.0, projection.scale / 8))
    for shape in shapes:
        if shape.kind == "stairs" or shape.properties.outdoor:
            outline = projection.project_outline(shape)
            painter.draw_polyline([*outline, outline[0]], _DETAIL_COLOR, 1)
            if shape.kind == "stairs" and not shape.polygon:
                _draw_treads(painter, shape, outline)
    for shape in shapes:
        if shape.kind == "room" and not shape.properties.outdoor:
            outline = projection.project_outline(shape)
            painter.draw_polyline([*outline, outline[0]], _WALL_COLOR, wall_width)
    for shape in shapes:
        if shape.kind in WALL_CUTTER_KINDS and not shape.polygon:
            _draw_wall_opening(painter, shape, projection, wall_width)


def _draw_treads(painter: UiPainter, stairs: Shape, outline: list[Vec]) -> None:
    """Draw seven steps across the long axis of `stairs`, whose projected corners are `outline`."""
    a, b, c, d = (outline * 2)[stairs.size[0] < stairs.size[1] :][:4]
    for tread in range(1, 8):
        ends = [
            (lerp(p[0], q[0], tread / 8), lerp(p[1], q[1], tread / 8)) for p, q in ((a, b), (d, c))
        ]
        painter.draw_polyline(ends, _DETAIL_COLOR, 1)


def _draw_wall_opening(
    painter: UiPainter, opening: Shape, projection: Projection, wall_width: float
) -> None:
    """Erase the wall at `opening`, then mark it if it is an exit, door, window or bars."""
    width, height = opening.size
    span = (width, 0.0) if width >= height else (0.0, height)
    ends = [
        projection(corner)
        for corner in compute_box_corners((opening.x, opening.y), span, opening.angle)[::2]
    ]
    painter.draw_polyline(ends, _ROOM_COLOR, wall_width + 2)
    if opening.properties.exit:
        painter.draw_polyline(ends, theme.SUCCESS, wall_width + 2)
    elif opening.kind != "opening":
        painter.draw_polyline(ends, _DETAIL_COLOR if opening.kind == "door" else _WALL_COLOR, 1)


def get_largest_room_polygons(
    map_definition: MapDefinition, floor: int
) -> dict[str, shapely.Polygon]:
    """Return the largest polygon of each room on `floor`, by room name."""
    polygons = [
        (room.name, shapely.Polygon(room.outline))
        for room in get_room_shapes(map_definition)
        if room.floor == floor
    ]
    return dict(sorted(polygons, key=lambda entry: entry[1].area))


def draw_room_labels(
    painter: UiPainter, map_definition: MapDefinition, floor: int, projection: Projection
) -> None:
    """Draw the name of each room on `floor` that fits inside it on one or two lines."""
    for name, polygon in get_largest_room_polygons(map_definition, floor).items():
        left, top, right, bottom = (side * projection.scale for side in polygon.bounds)
        center = (
            polygon.centroid
            if polygon.is_valid and polygon.contains(polygon.centroid)
            else polygon.point_on_surface()
        )
        for lines in ([format_name(name)], format_name(name).rsplit(" ", 1)):
            label_width = max(painter.measure_text(line)[0] for line in lines)
            if (
                label_width <= right - left - 2
                and 19 * len(lines) <= bottom - top
                and not center.is_empty
            ):
                x, y = projection((center.x, center.y))
                for row, line in enumerate(lines):
                    position = x, y + 18 * (row - (len(lines) - 1) / 2)
                    background_rect = pygame.FRect(
                        0, 0, painter.measure_text(line)[0] + 4, 18
                    ).move_to(center=position)
                    painter.draw_box(background_rect, (*_ROOM_COLOR, 150), None, 4)
                    painter.draw_text(line, position, color=_LABEL_COLOR, anchor="center")
                break


@cache_per_library(4)
def render_map_thumbnail(
    art_library: ArtLibrary, rules: Rules, map_name: str, scale: float, size: Vec
) -> pygame.Surface:
    """Render all floors of `map_name` in `size`, in the grid that gives the largest scale."""
    map_definition = load_map(rules, map_name)
    floors = sorted(get_floors(map_definition), key=lambda floor: (floor < 0, abs(floor)))
    areas = [compute_floor_bounds(map_definition, floor) for floor in floors]
    cell_bounds = pygame.FRect(
        0, 0, max(bounds.w for bounds in areas), max(bounds.h for bounds in areas)
    ).inflate(1, 1)
    painter = create_offscreen_painter(art_library, scale, size)
    painter.draw_box((0, 0, *size), BACKGROUND_COLOR)

    def compute_grid_cells(column_count: int) -> list[pygame.FRect]:
        """Return one rectangle per floor, in a grid of `column_count` columns."""
        width, height = (
            (size[0] - 12) / column_count,
            (size[1] - 12) / -(-len(floors) // column_count),
        )
        grid_positions = (divmod(index, column_count) for index in range(len(floors)))
        return [
            pygame.FRect(6 + x * width, 6 + y * height, width, height) for y, x in grid_positions
        ]

    layouts = map(compute_grid_cells, range(1, len(floors) + 1))
    best_layout = max(
        layouts, key=lambda rects: Projection.fit_to_rect(cell_bounds, rects[0]).scale
    )
    for floor, area, rect in zip(floors, areas, best_layout, strict=True):
        projection, layer = (
            Projection.fit_to_rect(cell_bounds.move_to(center=area.center), rect),
            create_offscreen_painter(art_library, scale, size),
        )
        draw_rooms(layer, map_definition, floor, projection)
        draw_walls(layer, map_definition, floor, projection)
        painter.draw_surface(layer.surface, (0, 0))
    return painter.surface
