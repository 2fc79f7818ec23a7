"""The render layer for the ghost, which is unaffected by lighting and has a motion trail."""

import math

from game.components.ghost import Ghost, Manifesting, PathFollower
from game.components.hunt import HuntAppearance
from game.engine.geometry import Point
from game.engine.mod import Mod
from game.engine.world import Entity, World
from game.render_layers.canvas import LAYERS, Canvas
from game.render_layers.evidence import draw_breath, offset_point
from game.systems.hunt.appearance import BlinkTiming, get_blink_timing
from game.systems.queries import the_ghost

GHOST_SPRITE_WIDTH = 1.75
_OPACITY_BY_LOOK = frozendict(full=0.95, translucent=0.5, shadow=0.9)
_REVEALED_OPACITY, _AFTERIMAGE_OPACITY = 0.45, 0.25
_BLINK_INDICATOR_RADIUS, _BLINK_INDICATOR_COLOR = 0.06, (200, 215, 235)


def _compute_steady_opacity(blink_timing: BlinkTiming) -> float:
    """Return a constant opacity that increases with the visible fraction of `blink_timing`."""
    visible_fraction = sum(blink_timing.visible) / (
        sum(blink_timing.visible) + sum(blink_timing.invisible)
    )
    return min(0.95, 0.2 + 1.3 * visible_fraction)


def get_ghost_art(world: World, ghost: Entity) -> str:
    """Return the image name for the current shape of `ghost`, including a temporary shape."""
    appearance = world.find(ghost, HuntAppearance)
    return f"ghosts/shape_{(appearance and appearance.shape) or world.get(ghost, Ghost).shape}"


def _draw_ghost(world: World, canvas: Canvas) -> None:
    """Draw the manifesting or hunting ghost, or a faint one at any time if `sees_all`."""
    ghost, now = the_ghost(world), world.time
    position, degrees = canvas.pose(ghost)
    appearance, manifestation = world.find(ghost, HuntAppearance), world.find(ghost, Manifesting)
    art, opacity = get_ghost_art(world, ghost), 0.0
    if manifestation and manifestation.mist:
        if canvas.sees(manifestation.mist):
            canvas.sprite(
                "effects/mist", manifestation.mist, 1.6, degrees, min(0.9, 2 * manifestation.age)
            )
    elif manifestation:
        opacity = min(_OPACITY_BY_LOOK.get(manifestation.look, 1), 0.2 + 2 * manifestation.age)
        art += "#shadow" * (manifestation.look == "shadow")
    elif appearance and appearance.blink_count and canvas.calm:
        opacity = _compute_steady_opacity(get_blink_timing(world, ghost))
        # A small indicator shows the blink timing without flashing the whole sprite.
        if appearance.visible and canvas.sees(position):
            canvas.ring(
                offset_point(position, -90, GHOST_SPRITE_WIDTH / 2),
                _BLINK_INDICATOR_RADIUS,
                _BLINK_INDICATOR_COLOR,
            )
    elif appearance and appearance.blink_count:
        opacity = (
            0.95
            if appearance.visible
            else _AFTERIMAGE_OPACITY * max(0, 1 - 4 * appearance.hidden_seconds)
        )
    if canvas.sees_all:
        opacity = max(opacity, _REVEALED_OPACITY)
    if not canvas.sees(position):
        return
    if appearance and appearance.shows_breath and appearance.blink_count:
        draw_breath(world, canvas, offset_point(position, degrees, 0.3), degrees, 1)
    if opacity:
        sprite_position = Point(
            position.x + 0.05 * math.sin(now * 2.3),
            position.y + 0.05 * math.cos(now * 1.7),
            position.floor,
        )
        degrees += 7 * math.sin(now * 3.1)
        if world.get(ghost, PathFollower).path and opacity > _REVEALED_OPACITY:
            canvas.sprite(
                art,
                offset_point(sprite_position, degrees, -0.4),
                GHOST_SPRITE_WIDTH,
                degrees,
                opacity / 4,
            )
        canvas.sprite(art, sprite_position, GHOST_SPRITE_WIDTH, degrees, opacity)


def setup(mod: Mod) -> None:
    """Register the `ghost` layer."""
    mod.hook(LAYERS, "ghost", _draw_ghost)
