"""The debrief's floor plan, with the ghost's heatmap and path and everyone's position."""

import numpy as np
import pygame
import shapely

from game.debrief.debrief import Debrief
from game.debrief.formatting import format_name
from game.engine.geometry import Point, Vec, clamp
from game.engine.text import _
from game.ui.hud.player_labels import draw_in_free_space, render_name_label
from game.ui.render import theme
from game.ui.render.art_library import ArtLibrary, cache_per_library
from game.ui.render.ui_painter import UiPainter, create_offscreen_painter
from game.ui.scenes.debrief.heatmap import compute_heatmaps, render_heatmap
from game.ui.scenes.debrief.moment_markers import (
    draw_ghost_marker,
    draw_moment_marker,
    truncate_to_width,
)
from game.ui.widgets import floor_plan
from game.ui.widgets.floor_plan import Projection

_BAR_HEIGHT = 32  # of the heading and of the legend
_TRAIL_SECONDS = 15
_ZOOM = 2.2
_PATH_COLOR, _HUNT_PATH_COLOR = (128, 148, 186), (214, 96, 92)


@cache_per_library(1)
def _render_legend_gradient(art_library: ArtLibrary, size: tuple[int, int]) -> pygame.Surface:
    """Render the heatmap's colors from left to right, at `size` pixels."""
    return render_heatmap(np.linspace(0.05, 1, 16)[:, None], size)


class FloorPlanView:
    """Shows one floor of `debrief` at a given time."""

    def __init__(self, debrief: Debrief) -> None:
        self.debrief = debrief
        self.floors = floor_plan.get_floors(debrief.plan)
        self._floor_bounds = {
            floor: floor_plan.compute_floor_bounds(debrief.plan, floor) for floor in self.floors
        }
        self.pinned_floor: int | None = None  # None follows the ghost's floor
        self.is_zoomed, self.shows_path = False, True
        self._heatmaps = compute_heatmaps(debrief, self._floor_bounds)
        self._rooms = floor_plan.get_room_shapes(debrief.plan)
        self._static_layers: dict[int, pygame.Surface] = {}
        self._cache_key: object = None
        self.floor_tabs: dict[int, pygame.FRect] = {}

    def get_displayed_floor(self, time: float) -> int:
        """Return the pinned floor, else the ghost's at `time`, or the lowest if it has no rooms."""
        floor = (
            self.debrief.ghost_track.get_position(time).floor
            if self.pinned_floor is None
            else self.pinned_floor
        )
        return floor if floor in self.floors else self.floors[0]

    def cycle_floor(self, time: float) -> None:
        """Show the next floor. On reaching the ghost's floor at `time`, follow the ghost again."""
        self.pin_floor(
            self.floors[(self.floors.index(self.get_displayed_floor(time)) + 1) % len(self.floors)],
            time,
        )

    def pin_floor(self, floor: int, time: float) -> None:
        """Keep showing `floor`, or follow the ghost if it is on `floor` at `time`."""
        self.pinned_floor = (
            None if floor == self.debrief.ghost_track.get_position(time).floor else floor
        )

    def draw(self, painter: UiPainter, rect: pygame.FRect, time: float) -> None:
        """Draw the plan at `time` in `rect`. When zoomed, the viewport follows the ghost."""
        painter.draw_box(rect, floor_plan.BACKGROUND_COLOR)
        viewport, floor = rect.inflate(-8, -2 * _BAR_HEIGHT - 8), self.get_displayed_floor(time)
        zoom = _ZOOM if self.is_zoomed else 1
        layer_rect = pygame.FRect(0, 0, viewport.w * zoom, viewport.h * zoom)
        layer_projection = Projection.fit_to_rect(self._floor_bounds[floor], layer_rect)
        visible_rect = viewport.move_to(
            center=layer_projection(self.debrief.ghost_track.get_position(time)[:2])
        ).clamp(layer_rect)
        dx, dy = viewport.x - visible_rect.x, viewport.y - visible_rect.y
        projection = Projection(
            layer_projection.scale, layer_projection.left + dx, layer_projection.top + dy
        )
        with painter.clip_to(viewport):
            painter.draw_surface(
                self._get_static_layer(
                    painter.art_library, painter.scale, layer_rect.size, floor, layer_projection
                ),
                (dx, dy),
            )
            self._draw_favorite_room(painter, floor, projection, time)
            self._draw_actors(painter, viewport, floor, projection, time)
        self._draw_heading(painter, rect, floor, time)
        self._draw_legend(painter, rect)

    def _get_static_layer(
        self, art_library: ArtLibrary, scale: float, size: Vec, floor: int, projection: Projection
    ) -> pygame.Surface:
        """Return the cached surface with the rooms, heatmap, walls, path and labels of `floor`."""
        if (cache_key := (scale, size, self.shows_path)) != self._cache_key:
            self._cache_key, self._static_layers = cache_key, {}
        if floor not in self._static_layers:
            painter, plan, bounds = (
                create_offscreen_painter(art_library, scale, size),
                self.debrief.plan,
                self._floor_bounds[floor],
            )
            floor_plan.draw_rooms(painter, plan, floor, projection)
            pixel_size = (
                painter.to_pixels(bounds.w * projection.scale),
                painter.to_pixels(bounds.h * projection.scale),
            )
            exterior_mask = pygame.mask.from_surface(painter.surface).to_surface(
                setcolor=(0, 0, 0, 0), unsetcolor=floor_plan.BACKGROUND_COLOR
            )
            painter.draw_surface(
                render_heatmap(self._heatmaps[floor], pixel_size), projection(bounds.topleft)
            )
            painter.draw_surface(exterior_mask, (0, 0))  # Clip the heatmap to the outer walls.
            floor_plan.draw_walls(painter, plan, floor, projection)
            segments = self.debrief.ghost_track.build_polylines(floor) if self.shows_path else []
            for is_hunting, polyline in sorted(segments, key=lambda segment: segment[0]):
                points = (polyline * projection.scale + (projection.left, projection.top)).tolist()
                painter.draw_polyline(
                    points, _HUNT_PATH_COLOR if is_hunting else _PATH_COLOR, 2 if is_hunting else 1
                )
            floor_plan.draw_room_labels(painter, plan, floor, projection)
            self._static_layers[floor] = painter.surface.convert()
        return self._static_layers[floor]

    def _draw_favorite_room(
        self, painter: UiPainter, floor: int, projection: Projection, time: float
    ) -> None:
        """Outline the parts on `floor` of the ghost's favorite room at `time`."""
        favorite = self.debrief.get_favorite_room(time)
        for room in self._rooms:
            if room.name == favorite and room.floor == floor:
                # Inset the outline so that the room's doors stay visible.
                inset_polygon = shapely.Polygon(projection.project_outline(room)).buffer(
                    -3, join_style="mitre"
                )
                for ring in shapely.get_rings(shapely.get_parts(inset_polygon)):
                    painter.draw_polyline(list(ring.coords), theme.ACCENT, 3)

    def _draw_actors(
        self,
        painter: UiPainter,
        viewport: pygame.FRect,
        floor: int,
        projection: Projection,
        time: float,
    ) -> None:
        """Draw the ghost's recent trail, and the investigators and ghost on `floor` at `time`."""

        def project_into_viewport(position: Point) -> Vec:
            """Project `position` and clamp it so that its marker stays inside `viewport`."""
            (x, y), inner = projection(position[:2]), viewport.inflate(-26, -26)
            return clamp(x, inner.left, inner.right), clamp(y, inner.top, inner.bottom)

        ghost = self.debrief.ghost_track
        for _is_hunting, polyline in ghost.build_polylines(
            floor, ghost.get_pose_index(time - _TRAIL_SECONDS), ghost.get_pose_index(time)
        ):
            painter.draw_polyline([projection(point) for point in polyline.tolist()], theme.TEXT, 3)
        labels, first_marker_index = [], len(painter.drawn_rects)
        for name, track in self.debrief.investigator_tracks.items():
            if (position := track.get_position(time)).floor == floor:
                is_dead = track.get_pose(time).state == "dead"
                painter.draw_circle(project_into_viewport(position), 12, theme.BACKGROUND)
                if is_dead:
                    draw_moment_marker(painter, "death", project_into_viewport(position))
                else:
                    _draw_investigator(painter, project_into_viewport(position), name[-1:])
                if player := self.debrief.player_names.find_player(name, time):
                    x, y = project_into_viewport(position)
                    color = theme.LOOK_COLORS[player.look]
                    labels.append(
                        (
                            render_name_label(
                                painter.art_library, painter.scale, player.name, color
                            ),
                            x,
                            y,
                        )
                    )
        if (position := ghost.get_position(time)).floor == floor:
            state = ghost.get_pose(time).state
            draw_ghost_marker(
                painter, project_into_viewport(position), state == "hunting", state == "manifesting"
            )
            marker_rect = pygame.FRect(0, 0, 26, 26).move_to(center=project_into_viewport(position))
            painter.drawn_rects.append(marker_rect)
        # Only the ghost's marker and the other labels are obstacles, not the plan below them.
        del painter.drawn_rects[:first_marker_index]
        for label, x, y in labels:
            rect = pygame.FRect(0, 0, label.width / painter.scale, label.height / painter.scale)
            centers = (
                rect.move_to(center=(x, y + dy)).clamp(viewport).center for dy in (-25, 25, -49, 49)
            )
            draw_in_free_space(painter, label, centers)

    def _draw_heading(
        self, painter: UiPainter, rect: pygame.FRect, floor: int, time: float
    ) -> None:
        """Draw the floor tabs, with `floor` selected, and the ghost's room name at `time`."""
        x, y = rect.x + 8, rect.y + 6 + _BAR_HEIGHT / 2
        self.floor_tabs = {}
        for tab_floor in self.floors if len(self.floors) <= 3 else [floor]:
            label, is_selected = floor_plan.get_floor_label(tab_floor), tab_floor == floor
            tab = self.floor_tabs[tab_floor] = pygame.FRect(
                x, y - 13, painter.measure_text(label, 16, "bold")[0] + 18, 26
            )
            painter.draw_box(
                tab, theme.COLD if is_selected else floor_plan.BACKGROUND_COLOR, theme.BORDER, 6
            )
            color, face = (theme.BACKGROUND, "bold") if is_selected else (theme.MUTED, "body")
            painter.draw_text(label, tab.center, 16, color, face, "center")
            x = tab.right + 6
        room, state = (
            format_name(self.debrief.get_ghost_room(time)),
            self.debrief.ghost_track.get_pose(time).state,
        )
        location_text = (
            _("Hunting: {room}", room=room) if state == "hunting" else _("Ghost: {room}", room=room)
        )
        if room:
            location_text = truncate_to_width(
                painter, location_text, rect.right - x - 20, 17, "bold"
            )
            color = theme.DANGER if state == "hunting" else theme.TEXT
            painter.draw_text(location_text, (rect.right - 12, y), 17, color, "bold", "midright")

    def _draw_legend(self, painter: UiPainter, rect: pygame.FRect) -> None:
        """Draw the legend along the bottom of `rect`."""
        x, y = rect.x + 14, rect.bottom - _BAR_HEIGHT / 2 - 3

        def draw_label(text: str, gap: float) -> float:
            """Draw `text` at `gap` right of `x` and return the x of the next entry."""
            return (
                painter.draw_text(text, (x + gap, y), 16, theme.MUTED, anchor="midleft").right + 20
            )

        gradient = _render_legend_gradient(
            painter.art_library, (painter.to_pixels(56), painter.to_pixels(12))
        )
        painter.draw_surface(gradient, (x, y), "midleft")
        x = draw_label(_("Time spent"), 62)
        painter.draw_box((x, y - 7, 18, 14), floor_plan.BACKGROUND_COLOR, theme.ACCENT, 1)
        x = draw_label(_("Favorite room"), 24)
        for text, color, width in (
            (_("Path"), _PATH_COLOR, 1),
            (_("In a hunt"), _HUNT_PATH_COLOR, 2),
            (_("Last {seconds} s", seconds=_TRAIL_SECONDS), theme.TEXT, 3),
        ):
            painter.draw_polyline([(x, y), (x + 18, y)], color, width)
            x = draw_label(text, 24)


def _draw_investigator(painter: UiPainter, position: Vec, number: str) -> None:
    """Draw a living investigator's marker, labeled with `number`."""
    painter.draw_circle(position, 10, theme.SUCCESS)
    painter.draw_text(number, position, 16, theme.BACKGROUND, "bold", "center")
