"""A close-up of the held voodoo doll and its pins."""

from itertools import cycle, islice

from game.components.cursed import Doll
from game.components.gear import Hands
from game.engine.world import Entity, World
from game.ui.render import theme
from game.ui.render.ui_painter import UiPainter

_DOLL_SIZE = (160, 220)
_HEART_POSITION = (89, 99)
_PIN_POSITIONS = (
    *((68, 28), (24, 100), (136, 100), (66, 126), (104, 196)),
    *((54, 198), (96, 134), (98, 58), (62, 160)),
)


def draw_voodoo_doll(painter: UiPainter, world: World, investigator: Entity) -> None:
    """Draw the doll with one pin per use, if `investigator` is holding it."""
    held_item = world.get(investigator, Hands).held
    if not held_item or not (doll := world.find(held_item, Doll)):
        return
    left, top = painter.width - 256, painter.height - 400
    painter.draw_image(
        "screens/doll", (left + _DOLL_SIZE[0] / 2, top + _DOLL_SIZE[1] / 2), _DOLL_SIZE
    )
    for x, y in [
        *islice(cycle(_PIN_POSITIONS), doll.pushed_count - doll.is_heart_pushed),
        *[_HEART_POSITION] * doll.is_heart_pushed,
    ]:
        pin_head = left + x + (14 if x > _DOLL_SIZE[0] / 2 else -14), top + y - 18
        painter.draw_polyline([(left + x, top + y), pin_head], (205, 210, 222), 2)
        painter.draw_circle(pin_head, 6, theme.OUTLINE)
        painter.draw_circle(
            pin_head, 4.5, theme.DANGER if (x, y) == _HEART_POSITION else theme.COLD
        )
