"""Lights that flash at the corners of an object during an interaction, such as a car alarm."""

from functools import partial

from game.components.interaction import InteractionDefinition, Touchable
from game.components.spatial import Facing, Position, Thing
from game.engine.geometry import Point, compute_box_corners
from game.engine.mod import Mod
from game.engine.world import Entity, World
from game.render_layers.canvas import LAYERS, Canvas

_FLASH_PERIOD_SECONDS = 0.8
_DIM_OPACITY = 0.2
_LIGHT_WIDTH = 1.3
_OUTLINE_MARGIN = 0.1  # keeps the lights out of a tall object's own shadow


class _FlashingObjects:
    """Caches which objects have an interaction that flashes, because few of a site's do."""

    def __init__(self) -> None:
        self._query_rows: object = None
        self._objects: list[tuple[Entity, Touchable, Thing, str]] = []

    def list_objects(self, world: World) -> list[tuple[Entity, Touchable, Thing, str]]:
        """Return each object of `world` that can flash, with the art name of its light."""
        # A query returns the same list object until an entity enters or leaves its result.
        if (rows := world.query(Touchable, Thing)) is not self._query_rows:
            definitions = world.table(InteractionDefinition)
            flashes = {kind: value.flash for kind, value in definitions.items() if value.flash}
            self._query_rows = rows
            self._objects = [
                (
                    entity,
                    touchable,
                    site_object,
                    next(filter(None, map(flashes.get, touchable.kinds))),
                )
                for entity, (touchable, site_object) in rows
                if not flashes.keys().isdisjoint(touchable.kinds)
            ]
        return self._objects


def _draw_flashes(flashing_objects: _FlashingObjects, world: World, canvas: Canvas) -> None:
    """Draw a light at each visible corner of every object whose flash interaction is active."""
    now = world.time
    for entity, touchable, site_object, art in flashing_objects.list_objects(world):
        if touchable.animated_until <= now:
            continue
        is_bright = canvas.calm or now % _FLASH_PERIOD_SECONDS < _FLASH_PERIOD_SECONDS / 2
        center = world.get(entity, Position).point
        size = (site_object.size[0] + _OUTLINE_MARGIN, site_object.size[1] + _OUTLINE_MARGIN)
        for x, y in compute_box_corners(center[:2], size, world.get(entity, Facing).degrees):
            if canvas.sees(corner := Point(x, y, center.floor)):
                opacity = 1 if is_bright else _DIM_OPACITY
                canvas.sprite(f"effects/{art}", corner, _LIGHT_WIDTH, opacity=opacity)


def setup(mod: Mod) -> None:
    """Register the `alarms` layer."""
    mod.hook(LAYERS, "alarms", partial(_draw_flashes, _FlashingObjects()))
