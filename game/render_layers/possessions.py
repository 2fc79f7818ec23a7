"""The render layer for the summoning circle's candles and the music box's expanding ring."""

from game.components.cursed import Circle, MusicBox
from game.components.gear import Gear
from game.components.spatial import Position
from game.engine.geometry import Point, rotate_vector
from game.engine.mod import Mod
from game.engine.world import World
from game.render_layers.canvas import LAYERS, Canvas
from game.systems.cursed.music_box import PLAYING
from game.systems.gear.hands import get_gear_definition, get_holder_or_item

_CANDLE_RADIUS_FRACTION = 66 / 160  # of the circle's width, to match its image
_DRAIN_RING_COLOR = (150, 110, 200)


def _draw_possessions(world: World, canvas: Canvas) -> None:
    """Draw each lit candle of a summoning circle, and a ring around each playing music box."""
    for item, (circle, position) in world.query(Circle, Position):
        for candle_index in range(circle.lit_count):
            radius = _CANDLE_RADIUS_FRACTION * get_gear_definition(world, item).size
            dx, dy = rotate_vector(radius, 0, 360 * candle_index / circle.candles - 90)
            if canvas.sees(
                flame_position := Point(position.x + dx, position.y + dy, position.floor)
            ):
                canvas.sprite("effects/flame", flame_position, 0.3)
    for item, (box, gear) in world.query(MusicBox, Gear):
        if gear.state == PLAYING and canvas.sees(
            box_position := canvas.pose(get_holder_or_item(world, item))[0]
        ):
            canvas.ring(box_position, box.drains_within * (world.time / 2 % 1), _DRAIN_RING_COLOR)


def setup(mod: Mod) -> None:
    """Register the `possessions` layer."""
    mod.hook(LAYERS, "possessions", _draw_possessions)
