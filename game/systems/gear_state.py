"""Whether gear is pocketed or working. Both the gear systems and the hunt read this."""

from game.components.gear import Electronic, Gear, Hands
from game.engine.world import Entity, World


def is_pocketed(world: World, item: Entity) -> bool:
    """Return whether `item` is carried in a slot other than the selected one."""
    holder = world.get(item, Gear).holder
    return holder is not None and world.get(holder, Hands).held != item


def is_working(world: World, item: Entity) -> bool:
    """Return whether `item` is switched on (if it is electronic) and is not pocketed.

    Gear with `Electronic.in_pocket` also works while pocketed.
    """
    electronic = world.find(item, Electronic)
    if electronic is None:
        return not is_pocketed(world, item)
    return electronic.on and (electronic.in_pocket or not is_pocketed(world, item))


def has_active_electronics(world: World, investigator: Entity) -> bool:
    """Return whether any slot of `investigator` holds electronic gear that is working."""
    items = filter(None, world.get(investigator, Hands).slots)
    return any(world.has(item, Electronic) and is_working(world, item) for item in items)
