"""Renders every floor of a site in one fully lit image, with room names and numbered problems."""

import io
import math
from collections.abc import Sequence
from pathlib import Path

import pygame

from game.engine.files import write_atomically
from game.engine.geometry import Point, Vec
from game.engine.rules import Rules
from game.engine.text import _
from game.site.catalog import ObjectDefinition
from game.site.problems import MapProblem
from game.site.site import Site
from game.ui.desktop.display import open_headless_display
from game.ui.render import theme
from game.ui.render.art_library import ArtLibrary
from game.ui.render.scenery_painter import SceneryPainter
from game.ui.render.static_geometry import StaticGeometry
from game.ui.render.surfaces import compute_bounding_rect

_MAX_PIXELS_PER_METRE = 40
_MAX_FLOOR_SIDE_PIXELS = 2400
_MAX_TOTAL_PIXELS = 16_000_000  # summed over all floors
_MARGIN_METRES = 2.5
_GAP_PIXELS, _HEADING_HEIGHT = 16, 44
_MAX_LISTED_PROBLEMS = 60
_MARKER_COLORS = {"light": theme.ACCENT, "bone_spot": theme.TEXT, "cursed_spot": theme.VIOLET}


def write_map_image(site: Site, rules: Rules, problems: Sequence[MapProblem], path: Path) -> None:
    """Write the image of `site`, with `problems` marked, to the PNG file `path`."""
    png_buffer = io.BytesIO()
    pygame.image.save(render_map_image(site, rules, problems), png_buffer, "png")
    write_atomically(path, png_buffer.getvalue())


def render_map_image(site: Site, rules: Rules, problems: Sequence[MapProblem]) -> pygame.Surface:
    """Return the floors of `site` in a grid, top floor first, above a list of `problems`."""
    open_headless_display()
    art_library = ArtLibrary(rules)
    floors = sorted(
        {*site.floors, *(problem.position.floor for problem in problems if problem.position)},
        reverse=True,
    ) or [0]
    bounds = _compute_bounds(site, problems)
    max_scale_for_area = math.sqrt(_MAX_TOTAL_PIXELS / (bounds.w * bounds.h * len(floors)))
    pixels_per_metre = max(
        1,
        int(
            min(
                _MAX_PIXELS_PER_METRE, _MAX_FLOOR_SIDE_PIXELS / max(bounds.size), max_scale_for_area
            )
        ),
    )
    viewport = pygame.Rect([round(side * pixels_per_metre) for side in bounds])
    column_count = min(len(floors), math.ceil(math.sqrt(len(floors) * viewport.h / viewport.w)))
    cell_size = viewport.w + _GAP_PIXELS, viewport.h + _HEADING_HEIGHT
    width = max(800, column_count * cell_size[0] + _GAP_PIXELS)
    legend_top = math.ceil(len(floors) / column_count) * cell_size[1] + _GAP_PIXELS
    legend_text = "\n".join(
        f"{number}. {problem.message}"
        for number, problem in enumerate(problems[:_MAX_LISTED_PROBLEMS], start=1)
    )
    legend = _render_text(legend_text, 18, theme.TEXT, width - 2 * _GAP_PIXELS)
    image = pygame.Surface((width, legend_top + legend.height + _GAP_PIXELS)).convert()
    image.fill(theme.BACKGROUND)
    image.blit(legend, (_GAP_PIXELS, legend_top))
    for index, floor in enumerate(floors):
        row, column = divmod(index, column_count)
        x, y = _GAP_PIXELS + column * cell_size[0], row * cell_size[1]
        heading = _("{name}, floor {floor}", name=_(site.plan.name), floor=floor)
        image.blit(_render_text(heading, 22, theme.ACCENT), (x, y + 10))
        panel = _FloorPanel(
            art_library,
            site,
            image.subsurface((x, y + _HEADING_HEIGHT), viewport.size),
            pixels_per_metre,
            viewport,
            floor,
        )
        if floor in site.floors:
            panel.draw_contents(rules)
            panel.draw_room_labels()
        panel.draw_problem_markers(problems)
    art_library.clear_caches()
    return image


def _compute_bounds(site: Site, problems: Sequence[MapProblem]) -> pygame.FRect:
    """Return the rectangle, in metres, that contains all shapes and `problems` with a margin."""
    points = [corner for shape in site.plan.shapes for corner in shape.outline]
    points += [problem.position[:2] for problem in problems if problem.position]
    return compute_bounding_rect(points, _MARGIN_METRES)


def _render_text(
    text: str, font_size: int, color: theme.Color, wrap_width: int = 0
) -> pygame.Surface:
    """Render `text` in bold, wrapped at `wrap_width` pixels unless that is 0."""
    # pygame rejects null characters, and text that exceeds the maximum surface width.
    sanitized_text = "\n".join(line[:300] for line in text.replace("\0", "").split("\n"))
    return theme.get_font("bold", font_size).render(
        sanitized_text or " ", True, color, None, wrap_width
    )


class _FloorPanel:
    """Draws one `floor` of `site` on `surface`. `viewport` is the map area shown, in pixels."""

    def __init__(
        self,
        art_library: ArtLibrary,
        site: Site,
        surface: pygame.Surface,
        pixels_per_metre: int,
        viewport: pygame.Rect,
        floor: int,
    ) -> None:
        self.site, self.surface, self.pixels_per_metre, self.floor = (
            site,
            surface,
            pixels_per_metre,
            floor,
        )
        self.scenery_painter = SceneryPainter(
            art_library, site, surface, pixels_per_metre, viewport.left, viewport.top
        )

    def draw_contents(self, rules: Rules) -> None:
        """Draw the scenery, objects, doors, hiding spots and point markers."""
        floor_geometry, catalog, scenery_painter = (
            self.site.floors[self.floor],
            rules.table(ObjectDefinition),
            self.scenery_painter,
        )
        scenery_painter.paint(StaticGeometry(self.site, self.floor, catalog))
        for shape in floor_geometry.objects:
            if catalog[shape.kind].is_entity:
                scenery_painter.paint_object(shape, catalog[shape.kind])
        for door in floor_geometry.doorways:
            leaf = door.get_leaf_segment(0.6)
            color = theme.SUCCESS if door.exit else theme.PAPER
            for line_color, line_width in ((theme.OUTLINE, 5), (color, 3)):
                endpoints = scenery_painter.to_pixel(leaf[:2]), scenery_painter.to_pixel(leaf[2:])
                pygame.draw.line(self.surface, line_color, *endpoints, line_width)
        for outline in floor_geometry.hiding_areas:
            pygame.draw.polygon(
                self.surface, theme.COLD, list(map(scenery_painter.to_pixel, outline)), 2
            )
        for shape_type, color in _MARKER_COLORS.items():
            for shape in self.site.get_shapes(shape_type):
                if shape.floor == self.floor:
                    self._draw_marker(shape.point[:2], max(2, self.pixels_per_metre // 8), color)

    def draw_room_labels(self) -> None:
        """Label each room: gray if barred as the favorite, violet if unreachable, else white."""
        site = self.site
        for name, room in site.rooms.items():
            spaces = [space for space in room.spaces if space.floor == self.floor]
            if not spaces:
                continue
            polygon = max((space.polygon for space in spaces), key=lambda shape: shape.area)
            color = theme.MUTED if room.never_favorite else theme.TEXT
            left, _top, right, _bottom = polygon.bounds
            wrap_width = max(110, round((right - left) * self.pixels_per_metre))
            font_size = max(10, min(16, self.pixels_per_metre * 2 // 3))
            label = _render_text(
                _(name),
                font_size,
                color if name in site.room_samplers else theme.VIOLET,
                wrap_width,
            )
            label = label.subsurface(label.get_bounding_rect())
            center = polygon.representative_point()
            label_rect = label.get_rect(center=self.scenery_painter.to_pixel((center.x, center.y)))
            self.surface.fill((70, 70, 80), label_rect.inflate(8, 8), pygame.BLEND_RGB_MULT)
            self.surface.blit(label, label_rect)

    def draw_problem_markers(self, problems: Sequence[MapProblem]) -> None:
        """Circle each of `problems` on this floor, and label it with its number in the list."""
        numbers_by_position: dict[Point, list[str]] = {}
        for number, problem in enumerate(problems, start=1):
            if problem.position and problem.position.floor == self.floor:
                numbers_by_position.setdefault(problem.position, []).append(str(number))
        for position, numbers in numbers_by_position.items():
            x, y = self.scenery_painter.to_pixel(position[:2])
            pygame.draw.circle(self.surface, theme.OUTLINE, (x, y), 20, 7)
            pygame.draw.circle(self.surface, theme.DANGER, (x, y), 18, 3)
            label = _render_text(", ".join(numbers), 18, theme.BACKGROUND)
            label_rect = label.get_rect(bottomleft=(x + 16, y - 12))
            pygame.draw.rect(self.surface, theme.DANGER, label_rect.inflate(10, 2), border_radius=6)
            self.surface.blit(label, label_rect)

    def _draw_marker(self, position: Vec, radius: int, color: theme.Color) -> None:
        """Draw an outlined disc of `radius` pixels at the world coordinates `position`."""
        pygame.draw.circle(
            self.surface, theme.OUTLINE, self.scenery_painter.to_pixel(position), radius + 1
        )
        pygame.draw.circle(self.surface, color, self.scenery_painter.to_pixel(position), radius)
