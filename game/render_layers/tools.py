"""Render layers for flames, incense smoke and motion sensor indicators."""

import math

from game.components.gear import Electronic, Gear, Reading
from game.components.spatial import Position
from game.components.tools import Flame, Incense, MotionSensor
from game.engine.geometry import Point
from game.engine.mod import Mod
from game.engine.world import Entity, World
from game.render_layers.canvas import LAYERS, Canvas
from game.render_layers.evidence import offset_point

_TRIGGERED_COLOR, _IDLE_COLOR = (255, 112, 100), (90, 170, 110)


def _get_item_position(world: World, canvas: Canvas, item: Entity) -> Point:
    """Return the position at which to draw `item`: its holder's hand, or its own position."""
    if holder := world.get(item, Gear).holder:
        return offset_point(*canvas.pose(holder), 0.42, 0.13)
    return canvas.pose(item)[0]


def _draw_flames_and_smoke(world: World, canvas: Canvas) -> None:
    """Draw each visible lit flame, and the smoke of burning incense."""
    for item, flame in world.each(Flame):
        if flame.lit and canvas.sees(position := _get_item_position(world, canvas, item)):
            flicker = 0 if canvas.calm else math.sin(world.time * 11 + item)
            canvas.sprite("effects/flame", position, 0.3, opacity=0.85 + 0.15 * flicker)
    for item, incense in world.each(Incense):
        if incense.burning and canvas.sees(position := _get_item_position(world, canvas, item)):
            for degrees_per_second in (40, -25):
                canvas.sprite(
                    "effects/smoke",
                    position,
                    2.2,
                    world.time * degrees_per_second,
                    min(0.5, incense.seconds),
                )


def _draw_sensor_indicators(world: World, canvas: Canvas) -> None:
    """Draw a ring on each active motion sensor, larger and red while it is triggered."""
    for _item, (_sensor, electronic, reading, position) in world.query(
        MotionSensor, Electronic, Reading, Position
    ):
        if electronic.on and canvas.sees(position.point):
            canvas.ring(
                position.point, *(0.45, _TRIGGERED_COLOR) if reading.value else (0.26, _IDLE_COLOR)
            )


def setup(mod: Mod) -> None:
    """Register the `fire` and `sensors` layers."""
    mod.hook(LAYERS, "fire", _draw_flames_and_smoke)
    mod.hook(LAYERS, "sensors", _draw_sensor_indicators)
