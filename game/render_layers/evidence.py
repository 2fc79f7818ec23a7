"""Render layers for ultraviolet prints, orbs, the D.O.T.S. silhouette and visible breath."""

import math

from game.components.evidence import Footprint, Orb, UltravioletPrint, VisibleInDots
from game.components.spatial import Facing, Position
from game.engine.geometry import Point, rotate_vector
from game.engine.mod import Mod
from game.engine.world import World
from game.render_layers.canvas import LAYERS, Canvas
from game.systems.evidence.dots import can_see_dots
from game.systems.gear.video_camera import is_visible_on_camera
from game.systems.queries import living, place_of
from game.systems.rooms.temperature import is_breath_visible
from game.systems.sight import is_surface_in_sight

_BREATH_PERIOD_SECONDS = 2.6


def offset_point(origin: Point, degrees: float, forward: float, lateral: float = 0.0) -> Point:
    """Return `origin` moved `forward` metres along `degrees` and `lateral` metres across it."""
    dx, dy = rotate_vector(forward, lateral, degrees)
    return Point(origin.x + dx, origin.y + dy, origin.floor)


def draw_breath(
    world: World, canvas: Canvas, position: Point, degrees: float, max_opacity: float
) -> None:
    """Draw a periodic breath cloud that moves from `position` in the direction `degrees`."""
    phase = world.time % _BREATH_PERIOD_SECONDS / _BREATH_PERIOD_SECONDS
    sprite_position = offset_point(position, degrees, 0.35 + 0.3 * phase)
    canvas.sprite(
        "effects/breath", sprite_position, 0.5, degrees, max_opacity * math.sin(math.pi * phase)
    )


def _draw_prints(world: World, canvas: Canvas) -> None:
    """Draw the glowing hand prints and footprints that the viewer can see."""
    viewer_position = place_of(world, canvas.viewer)
    for surface, (uv_print, position) in world.query(UltravioletPrint, Position):
        # A print on a door or window lies on the boundary of the visible area.
        if uv_print.glow_seconds and (
            canvas.sees(position.point)
            or is_surface_in_sight(world, viewer_position, position.point)
        ):
            if world.has(surface, Footprint):
                degrees = world.get(surface, Facing).degrees
                foot_position = offset_point(
                    position.point, degrees, 0, 0.1 if uv_print.is_variant else -0.1
                )
                canvas.sprite(
                    "effects/footprint", foot_position, 0.36, degrees, min(1, uv_print.glow_seconds)
                )
            else:
                hand_art = "effects/hand_print_odd" if uv_print.is_variant else "site/hand_print"
                canvas.sprite(
                    hand_art,
                    position.point,
                    0.55,
                    surface * 37 % 60 - 30,
                    min(1, uv_print.glow_seconds),
                )


def _draw_orbs(world: World, canvas: Canvas) -> None:
    """Draw the orbs that the viewer sees through a video camera, or all of them if `sees_all`."""
    for _orb, (_component, position) in world.query(Orb, Position):
        if canvas.sees_all or is_visible_on_camera(world, canvas.viewer, position.point):
            orb_position = offset_point(position.point, world.time * 140, 0.07)
            flicker = 0 if canvas.calm else math.sin(world.time * 7)
            canvas.sprite("effects/orb", orb_position, 0.5, opacity=0.85 + 0.15 * flicker)


def _draw_dots_silhouette(world: World, canvas: Canvas) -> None:
    """Draw the ghost's silhouette if the viewer can see it in a D.O.T.S. projection."""
    for ghost, _component in world.each(VisibleInDots):
        if can_see_dots(world, canvas.viewer, ghost):
            position, degrees = canvas.pose(ghost)
            canvas.sprite("effects/silhouette", position, 1.2, degrees)


def _draw_investigator_breath(world: World, canvas: Canvas) -> None:
    """Draw the breath of each visible living investigator in cold air."""
    for investigator in living(world):
        position, degrees = canvas.pose(investigator)
        if is_breath_visible(world, position) and canvas.sees(position):
            draw_breath(world, canvas, position, degrees, 0.7)


def setup(mod: Mod) -> None:
    """Register the `prints`, `orbs`, `dots` and `breath` layers."""
    for name, layer in {
        "prints": _draw_prints,
        "orbs": _draw_orbs,
        "dots": _draw_dots_silhouette,
        "breath": _draw_investigator_breath,
    }.items():
        mod.hook(LAYERS, name, layer)
