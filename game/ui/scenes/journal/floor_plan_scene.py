"""The journal's fourth chapter: a floor plan that locates each room by name."""

import pygame

from game.components.bots import BotBlackboard
from game.debrief.formatting import format_name
from game.engine.geometry import Point, Vec
from game.engine.names import normalize_name
from game.engine.text import _, later
from game.engine.world import ROOT
from game.site.site import Site
from game.systems.investigator.pings import list_active_pings
from game.systems.queries import name_of, place_of, room_of
from game.ui.hud.ping_markers import draw_ping_symbol
from game.ui.hud.player_labels import get_call_sign, get_player_color, render_name_label
from game.ui.input.device_input import DeviceInput
from game.ui.render import theme
from game.ui.render.art_library import ArtLibrary, cache_per_library
from game.ui.render.ui_painter import UiPainter, create_offscreen_painter
from game.ui.scenes.journal.chapter import HIGHLIGHT_COLOR, Chapter, draw_scroll_bar
from game.ui.widgets import floor_plan
from game.ui.widgets.floor_plan import Projection
from game.ui.widgets.menu import build_button_column
from game.ui.window import Window

_ROW_HEIGHT = 34


@cache_per_library(2)
def _render_floor_plan(
    art_library: ArtLibrary, site: Site, floor: int, scale: float, size: Vec, projection: Projection
) -> pygame.Surface:
    """Return an image of the rooms and walls of `floor`, `size` layout units large."""
    painter = create_offscreen_painter(art_library, scale, size)
    floor_plan.draw_rooms(painter, site.plan, floor, projection)
    floor_plan.draw_walls(painter, site.plan, floor, projection)
    return painter.surface


class FloorPlanScene(Chapter):
    """Lists the rooms on the left page, and shows the focused room's floor on the right.

    The focus starts on the room that the bots have identified, or else on the player's room.
    """

    title = later("Plan")

    def __init__(self, window: Window, device_input: DeviceInput) -> None:
        super().__init__(window, device_input)
        world, player = self.world, self.investigator
        self.site = world.given(Site)
        self._room_shapes = floor_plan.get_room_shapes(self.site.plan)
        self.rooms = sorted(
            {(shape.name, shape.floor) for shape in self._room_shapes},
            key=lambda room: (normalize_name(format_name(room[0])), room[1]),
        )
        blackboard, current_room = world.find(ROOT, BotBlackboard), room_of(world, player)
        initial_room_name = (blackboard and blackboard.room) or (
            current_room and name_of(world, current_room)
        )
        self.focused_index = next(
            (
                room_index
                for room_index, room in enumerate(self.rooms)
                if room[0] == initial_room_name
            ),
            0,
        )

    @property
    def player_position(self) -> Point:
        """The position of the local investigator."""
        return place_of(self.world, self.investigator)

    def draw_pages(self, painter: UiPainter, left: pygame.FRect, right: pygame.FRect) -> None:
        """Draw the room list and the plan of the focused room's floor."""
        top = painter.draw_text(_("Rooms"), left.topleft, 40, theme.INK, "hand").bottom
        visible_row_count = int((left.bottom - top) // _ROW_HEIGHT)
        items = ((format_name(name), lambda: None) for name, _floor in self.rooms)
        self.buttons = self.scroll_to_focus(
            build_button_column(left.x, top, left.w - 4, *items, height=26), visible_row_count
        )
        for index, button in enumerate(self.buttons):
            if index == self.focused_index:
                painter.draw_box(button.rect.inflate(0, 6), HIGHLIGHT_COLOR, theme.FADED_INK, 6)
            if button.is_visible:
                label_position = button.rect.move(8, 0).midleft
                painter.draw_text(
                    button.label,
                    label_position,
                    18,
                    theme.INK,
                    anchor="midleft",
                    max_width=left.w - 20,
                )
        draw_scroll_bar(
            painter,
            (left.right, top),
            _ROW_HEIGHT,
            self.first_visible_index,
            visible_row_count,
            len(self.rooms),
        )
        self._draw_floor(painter, right, *self.rooms[self.focused_index])

    def _draw_floor(
        self, painter: UiPainter, page: pygame.FRect, room_name: str, floor: int
    ) -> None:
        """Draw `floor` on `page`, with `room_name` outlined and the player's position marked."""
        title = floor_plan.get_floor_label(floor)
        top = painter.draw_text(title, page.topleft, 40, theme.INK, "hand", max_width=page.w).bottom
        plan_rect = pygame.FRect(page.x, top, page.w, page.bottom - top - 28)
        floor_bounds = floor_plan.compute_floor_bounds(self.site.plan, floor)
        image_projection = Projection.fit_to_rect(floor_bounds, plan_rect.move_to(topleft=(0, 0)))
        painter.draw_box(plan_rect, floor_plan.BACKGROUND_COLOR)
        painter.draw_surface(
            _render_floor_plan(
                painter.art_library,
                self.site,
                floor,
                painter.scale,
                plan_rect.size,
                image_projection,
            ),
            plan_rect.topleft,
        )
        projection = Projection.fit_to_rect(floor_bounds, plan_rect)
        for shape in self._room_shapes:
            if (shape.name, shape.floor) == (room_name, floor):
                painter.draw_polyline(
                    [*(outline := projection.project_outline(shape)), outline[0]], theme.ACCENT, 3
                )

        def project_marker(position: Point) -> Vec:
            """Project `position`, clamped to the plan's edge, since the truck lies outside it."""
            return (
                pygame.FRect(0, 0, 18, 18)
                .move_to(center=projection(position[:2]))
                .clamp(plan_rect)
                .center
            )

        if self.player_position.floor == floor:
            painter.draw_circle(project_marker(self.player_position), 8, theme.BACKGROUND)
            painter.draw_circle(project_marker(self.player_position), 6, theme.SUCCESS)
        for ping in list_active_pings(self.world):
            if ping.at.floor == floor:
                (x, y), color = project_marker(ping.at), get_player_color(self.world, ping.who)
                draw_ping_symbol(painter, (x, y), color)
                name = get_call_sign(self.world, ping.who)
                label = render_name_label(painter.art_library, painter.scale, name, color)
                rect = pygame.FRect(0, 0, label.width / painter.scale, label.height / painter.scale)
                rect.center = x, y + (-26 if y - 40 > plan_rect.top else 26)
                painter.draw_surface(label, rect.clamp(plan_rect).topleft)
        location_text = _(
            "You: {floor}", floor=floor_plan.get_floor_label(self.player_position.floor)
        )
        painter.draw_text(
            location_text, page.bottomleft, 18, theme.INK, anchor="bottomleft", max_width=page.w
        )
