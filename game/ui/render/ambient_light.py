"""Ambient light, both for visible areas and for areas outside the line of sight."""

from collections.abc import Iterator, Sequence

import pygame

from game.components.light import Color
from game.engine.geometry import Vec
from game.site.rooms import Space
from game.site.site import Site
from game.ui.render import light_textures
from game.ui.render.art_library import ArtLibrary
from game.ui.render.chunk_cache import ChunkCache
from game.ui.render.static_geometry import SpatialIndex

_INDOOR_COLOR, _TRUCK_COLOR = (52, 64, 122), (225, 225, 230)
_VISITED_COLOR, _UNVISITED_COLOR = (27, 34, 76), (7, 9, 36)
_HIDDEN_OUTDOOR_MULTIPLIER = 0.58  # applied to the sky color
_RAMP_RADIUS_AND_COLOR = (3.2, (120, 110, 80))


class AmbientLight:
    """Two chunk caches of ambient light color, with one pixel per lightmap cell.

    `visible_chunks` applies within the line of sight. `hidden_chunks` applies outside it, and
    distinguishes visited rooms from unvisited ones.
    """

    def __init__(self, art_library: ArtLibrary, site: Site, cells_per_metre: float) -> None:
        self._art_library = art_library
        self._site, self._cells_per_metre = site, cells_per_metre
        self._space_indexes = {
            floor: SpatialIndex((space, space.outline, 0) for space in geometry.spaces)
            for floor, geometry in site.floors.items()
        }
        self._visited_rooms: Sequence[str] = ()
        self._sky_color: Color = _INDOOR_COLOR
        self.visible_chunks = ChunkCache(256, 12, self._paint_visible_chunk)
        self.hidden_chunks = ChunkCache(256, 12, self._paint_hidden_chunk)

    def set_visited_rooms(self, visited_rooms: Sequence[str]) -> None:
        """Store the room names `visited_rooms`, and invalidate `hidden_chunks` if they changed."""
        if visited_rooms != self._visited_rooms:
            self._visited_rooms = list(visited_rooms)
            self.hidden_chunks.clear()

    def set_sky_color(self, sky_color: Color) -> None:
        """Store the outdoor light `sky_color`, and invalidate both caches if it changed."""
        if sky_color != self._sky_color:
            self._sky_color = sky_color
            self.visible_chunks.clear()
            self.hidden_chunks.clear()

    def _paint_visible_chunk(
        self, chunk: pygame.Surface, floor: int, left: int, top: int
    ) -> Iterator[None]:
        """Paint the sky, indoor and truck light on `chunk`, whose origin is (`left`, `top`)."""
        truck = self._site.truck
        chunk.fill(self._sky_color if floor == truck.center.floor else _INDOOR_COLOR)
        for space in self._find_spaces(chunk, floor, left, top):
            color = self._sky_color if space.room.outdoor else _INDOOR_COLOR
            self._fill_polygon(chunk, left, top, space.outline, color)
        if floor == truck.center.floor:
            radius, color = _RAMP_RADIUS_AND_COLOR
            glow = light_textures.tint_texture(
                self._art_library,
                light_textures.render_radial_light(
                    self._art_library, round(radius * self._cells_per_metre)
                ),
                color,
            )
            glow_rect = glow.get_rect(
                center=self._to_cell(truck.get_position(0.5, 0.1)[:2], left, top)
            )
            chunk.blit(glow, glow_rect, special_flags=pygame.BLEND_RGB_ADD)
            self._fill_polygon(chunk, left, top, truck.get_rectangle(0, 0, 1, 1), _TRUCK_COLOR)
        yield

    def _paint_hidden_chunk(
        self, chunk: pygame.Surface, floor: int, left: int, top: int
    ) -> Iterator[None]:
        """Paint the colors of hidden areas on `chunk`, whose origin is (`left`, `top`)."""
        outdoor_color = [round(channel * _HIDDEN_OUTDOOR_MULTIPLIER) for channel in self._sky_color]
        chunk.fill(outdoor_color if floor == self._site.truck.center.floor else _UNVISITED_COLOR)
        for space in self._find_spaces(chunk, floor, left, top):
            color = _VISITED_COLOR if space.room.name in self._visited_rooms else _UNVISITED_COLOR
            self._fill_polygon(chunk, left, top, space.outline, color)
        yield

    def _find_spaces(self, chunk: pygame.Surface, floor: int, left: int, top: int) -> list[Space]:
        """Return the spaces of `floor` that overlap `chunk`, whose origin is (`left`, `top`)."""
        edges = left - 1, top - 1, left + chunk.width + 1, top + chunk.height + 1
        bounds = [edge / self._cells_per_metre for edge in edges]
        return self._space_indexes[floor].find_overlapping(bounds)

    def _fill_polygon(
        self, chunk: pygame.Surface, left: int, top: int, outline: Sequence[Vec], color: Color
    ) -> None:
        """Fill `outline`, in metres, with `color` on `chunk`, whose origin is (`left`, `top`)."""
        pygame.draw.polygon(chunk, color, [self._to_cell(point, left, top) for point in outline])

    def _to_cell(self, point: Vec, left: int, top: int) -> tuple[int, int]:
        """Convert `point` from metres to cells relative to (`left`, `top`)."""
        return round(point[0] * self._cells_per_metre) - left, round(
            point[1] * self._cells_per_metre
        ) - top
