"""The ghost's interaction range: a cube centered on it, which ignores walls and floors."""

from typing import Any
from weakref import WeakKeyDictionary

from game.components.interaction import InteractionConfig, Touchable
from game.components.spatial import Position
from game.engine.stats import Stat
from game.engine.text import later
from game.engine.world import Entity, World
from game.site.catalog import SiteConfig
from game.systems.proximity_index import ProximityIndex

CUBE_SIDE: Stat[Entity] = Stat(
    "cube", lambda world, _ghost: world.given(InteractionConfig).cube_side, later("usual"), " m"
)

_BOUNDARY_TOLERANCE = 1e-9

# A cache, not state: no result depends on its contents.
_proximity_indexes: WeakKeyDictionary[World, ProximityIndex] = WeakKeyDictionary()


def in_cube(
    world: World,
    ghost: Entity,
    component_type: type[Any] = Touchable,
    side_length: float | None = None,
) -> list[Entity]:
    """Return the entities with `component_type` in the cube around `ghost`, faces included.

    `side_length` is in metres, and defaults to the `CUBE_SIDE` stat.
    """
    half_side = (side_length or world.stat(CUBE_SIDE, ghost)) / 2 + _BOUNDARY_TOLERANCE
    center, floor_height = world.get(ghost, Position), world.given(SiteConfig).storey
    index = _proximity_indexes.setdefault(world, ProximityIndex())
    candidates = index.find_candidates(world, component_type, (center.x, center.y), half_side)
    return [
        entity
        for entity, (_component, position) in candidates
        if abs(position.x - center.x) <= half_side
        and abs(position.y - center.y) <= half_side
        and abs((position.floor - center.floor) * floor_height + position.z - center.z) <= half_side
    ]
