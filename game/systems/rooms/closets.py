"""The current state of the hiding areas' doors."""

from game.components.room import Door, SiteEntities
from game.engine.geometry import Point
from game.engine.world import Entity, World
from game.site.closets import find_closet_doorways
from game.site.site import Site


def find_closet_doors(world: World, position: Point) -> list[Entity]:
    """Return the doors of the hiding area that contains `position`, if there is one."""
    doors = world.single(SiteEntities).doors
    return [doors[doorway.name] for doorway in find_closet_doorways(world.given(Site), position)]


def is_closet_open(world: World, position: Point) -> bool:
    """Return whether `position` is in a hiding area with a door that is open or ajar."""
    return any(world.get(door, Door).openness for door in find_closet_doors(world, position))
