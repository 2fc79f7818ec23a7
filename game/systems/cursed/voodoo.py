"""The voodoo doll. Each pin forces an interaction, and the heart pin starts a cursed hunt."""

from game.components.cursed import Doll
from game.components.gear import Gear, GearUsed
from game.components.noise import Noise
from game.engine.mod import Mod
from game.engine.text import _
from game.engine.world import Entity, World
from game.systems.cursed.curse import SPENT, cursed_hunt, may_use, pay_price
from game.systems.gear.readout import DIALS, Dial, Readout
from game.systems.interactions.selection import interact
from game.systems.queries import place_of, the_ghost


def _on_gear_used(world: World, event: GearUsed) -> None:
    """Push a random remaining pin into the used doll, and charge its sanity cost.

    If the user cannot afford it, every pin goes in and a cursed hunt starts.
    """
    if not (doll := world.find(event.item, Doll)) or not may_use(world, event.who, event.item):
        return
    is_heart_pin = not doll.is_heart_pushed and world.random("voodoo").chance(
        1 / (doll.pins - doll.pushed_count)
    )
    doll.pushed_count, doll.is_heart_pushed = (
        doll.pushed_count + 1,
        doll.is_heart_pushed or is_heart_pin,
    )
    world.emit(Noise("pin", place_of(world, event.who), event.who))
    can_afford = pay_price(
        world, event.who, doll.heart_cost if is_heart_pin else doll.cost, "voodoo"
    )
    if not can_afford:
        doll.pushed_count, doll.is_heart_pushed = doll.pins, True
    if doll.pushed_count == doll.pins:
        world.get(event.item, Gear).state = SPENT
    if is_heart_pin or not can_afford:
        cursed_hunt(world)
    else:
        interact(world, the_ghost(world))


def _get_readout(world: World, item: Entity) -> Readout:
    """Return the number of pins that remain in the doll `item`, as a readout."""
    doll = world.get(item, Doll)
    return Readout(_("{count} left", count=doll.pins - doll.pushed_count))


def setup(mod: Mod) -> None:
    """Register the doll part, its handler and its dial."""
    mod.parts(Doll)
    mod.on(GearUsed, _on_gear_used)
    mod.hook(DIALS, "doll", Dial(Doll, _get_readout))
