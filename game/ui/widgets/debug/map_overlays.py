"""Debug overlays drawn at world positions."""

import math

import pygame

from game.components.emf import EmfSource
from game.components.evidence import Orb, UltravioletPrint
from game.components.gear import Gear
from game.components.ghost import PathFollower
from game.components.light import RoomLight
from game.components.room import SiteEntities, Temperature
from game.components.spatial import Position
from game.components.tools import Coverage
from game.engine.geometry import Point, Vec, compute_box_corners
from game.engine.text import _
from game.engine.world import Entity
from game.systems.gear.readout import get_readout
from game.systems.gear_state import is_pocketed
from game.systems.interactions.cube import CUBE_SIDE, in_cube
from game.systems.queries import name_of, place_of, room_at, the_ghost
from game.systems.rooms.favorite import favorite_of
from game.ui.render import theme
from game.ui.render.theme import Color
from game.ui.render.ui_painter import UiPainter
from game.ui.render.world_view import WorldView

_LABEL_MARGIN = 8


def _project_point(painter: UiPainter, view: WorldView, point: Vec | Point) -> Vec:
    """Convert `point` from world coordinates to layout units."""
    x, y = view.camera.to_screen(point[0], point[1])
    return x / painter.scale, y / painter.scale


def _draw_label(
    painter: UiPainter,
    view: WorldView,
    point: Point,
    text: str,
    color: Color,
    offset_y: float = 12,
    optional: bool = False,
) -> None:
    """Draw `text` at `offset_y` below `point`, if that is on or near the screen.

    A point on another floor gets its floor offset appended. An `optional` label is omitted if it
    would overlap another.
    """
    if not view.camera.is_on_screen(point.x, point.y, 2):
        return
    if floor_offset := point.floor - view.camera.floor:
        text = _("{text} (floor {floors:+})", text=text, floors=floor_offset)
    x, y = _project_point(painter, view, point)
    label_rect = pygame.FRect((0, 0), painter.measure_text(text)).move_to(midtop=(x, y + offset_y))
    screen_rect = pygame.FRect(0, 0, painter.width, painter.height).inflate(
        -_LABEL_MARGIN, -_LABEL_MARGIN
    )
    painter.draw_label(text, label_rect.clamp(screen_rect).midtop, color, optional)


def _draw_outline(
    painter: UiPainter, view: WorldView, corners: tuple[Vec, ...], color: Color, width: float
) -> None:
    """Draw a closed polyline through `corners`, which are in world coordinates."""
    painter.draw_polyline(
        [_project_point(painter, view, corner) for corner in (*corners, corners[0])], color, width
    )


def draw_ghost_overlay(painter: UiPainter, view: WorldView) -> None:
    """Draw the ghost's position, path and destination."""
    world, ghost = view.world, the_ghost(view.world)
    position = view.interpolator.get_pose(world, ghost)[0]
    path = [position, *world.get(ghost, PathFollower).path]
    if len(path) > 1:
        painter.draw_polyline(
            [_project_point(painter, view, point) for point in path], theme.DANGER
        )
        painter.draw_circle(_project_point(painter, view, path[-1]), 5, theme.DANGER)
    painter.draw_circle(_project_point(painter, view, position), 18, theme.DANGER, 3)
    _draw_label(painter, view, position, _("ghost"), theme.DANGER, 22)


def draw_cube_overlay(painter: UiPainter, view: WorldView) -> None:
    """Draw the ghost's interaction cube and label the entities inside it."""
    world, ghost = view.world, the_ghost(view.world)
    side = world.stat(CUBE_SIDE, ghost)
    _draw_outline(
        painter,
        view,
        compute_box_corners(place_of(world, ghost)[:2], (side, side), 0),
        theme.VIOLET,
        2,
    )
    positions_by_entity = {entity: place_of(world, entity) for entity in in_cube(world, ghost)}
    for position in positions_by_entity.values():
        painter.draw_circle(_project_point(painter, view, position), 11, theme.VIOLET, 2)
    # Where labels overlap, the entity nearest to the viewer keeps its label.
    for entity in sorted(
        positions_by_entity,
        key=lambda entity: math.dist(positions_by_entity[entity], view.get_eye_position()),
    ):
        _draw_label(
            painter,
            view,
            positions_by_entity[entity],
            name_of(world, entity),
            theme.VIOLET,
            optional=True,
        )


def draw_emf_overlay(painter: UiPainter, view: WorldView) -> None:
    """Draw EMF sources, prints, orbs and gear ranges."""
    for _entity, (source, position) in view.world.query(EmfSource, Position):
        color = theme.DANGER if source.level == 5 else theme.SUCCESS
        painter.draw_circle(_project_point(painter, view, position.point), 6, color)
        text = _("EMF {level}, {left:.0f} s", level=source.level, left=source.left)
        _draw_label(painter, view, position.point, text, color, -32)
        painter.draw_polyline(
            [
                _project_point(painter, view, position.point),
                _project_point(painter, view, source.photo),
            ],
            color,
            1,
        )
    for _entity, (uv_print, position) in view.world.query(UltravioletPrint, Position):
        _draw_label(
            painter,
            view,
            position.point,
            _("print, {left:.0f} s", left=uv_print.remaining_seconds),
            theme.VIOLET,
        )
    for _entity, (_orb, position) in view.world.query(Orb, Position):
        _draw_label(painter, view, position.point, _("orb"), theme.SUCCESS)
    _draw_gear_ranges(painter, view)


def _draw_gear_ranges(painter: UiPainter, view: WorldView) -> None:
    """Label the gear in this floor's rooms, unless pocketed, and circle its ranges.

    Any component with a `range` attribute counts, including a mod's.
    """
    world = view.world
    for item, _gear in world.each(Gear):
        position = place_of(world, item)
        if (
            room_at(world, position)
            and position.floor == view.camera.floor
            and not is_pocketed(world, item)
        ):
            ranges = [
                component.range
                for component in world.get_components(item)
                if hasattr(component, "range")
            ]
            if coverage := world.find(item, Coverage):
                ranges.append(coverage.modes[coverage.mode][0])
            for radius in ranges:
                center = view.camera.to_screen(position.x, position.y)
                painter.draw_list.draw_circle(
                    center, int(radius * view.camera.scale), theme.MUTED, 1
                )
            _draw_label(
                painter,
                view,
                position,
                f"{name_of(world, item)} {get_readout(world, item).text}",
                theme.MUTED,
                22,
            )


def draw_rooms_overlay(painter: UiPainter, view: WorldView) -> None:
    """Outline each room on this floor and label its ghost eligibility, light and temperature."""
    world, site = view.world, view.site
    rooms = world.single(SiteEntities).rooms
    for name in sorted(rooms, key=lambda name: rooms[name] == favorite_of(world)):
        room, room_geometry = rooms[name], site.rooms[name]
        color, title, width = theme.COLD, name, 1
        if room == favorite_of(world):
            color, title, width = theme.ACCENT, _("{room}: favorite", room=name), 4
        elif name not in site.favorite_candidates:
            color, title = theme.MUTED, _("{room}: barred", room=name)
        for space in room_geometry.spaces:
            if space.floor == view.camera.floor:
                _draw_outline(painter, view, space.outline, color, width)
        if room_geometry.main_space.floor == view.camera.floor:
            status_text = _(
                "lit {share:.0%}, {degrees:.1f} °C",
                share=world.get(room, RoomLight).share,
                degrees=world.get(room, Temperature).degrees,
            )
            xs, ys = zip(*room_geometry.main_space.outline, strict=True)
            label_position = Point((min(xs) + max(xs)) / 2, min(ys), view.camera.floor)
            _draw_label(painter, view, label_position, f"{title}\n{status_text}", color)


def draw_entity_highlight(painter: UiPainter, view: WorldView, entity: Entity) -> None:
    """Draw a ring around `entity`, if it has a position."""
    if position := view.world.find(entity, Position):
        painter.draw_circle(_project_point(painter, view, position.point), 26, theme.TEXT, 3)
