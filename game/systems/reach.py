"""The one test for physical contact: kills, hands, dropped gear and anything else that touches."""

from game.engine.geometry import Point
from game.engine.world import World
from game.site.contact import is_reach_clear
from game.site.site import Site
from game.systems.sight import find_door_leaves


def can_reach(world: World, start: Point, end: Point) -> bool:
    """Return whether a body at `start` can touch `end`. The caller checks the distance.

    Unlike sight, reach is also blocked by windows, bars and fences.
    """
    return start.floor == end.floor and is_reach_clear(
        world.given(Site).floors[start.floor],
        start[:2],
        end[:2],
        find_door_leaves(world, start, end),
    )
