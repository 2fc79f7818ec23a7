"""The power state of electronic gear."""

from game.components.gear import Electronic, Gear, GearMoved, GearUsed, Hands
from game.components.investigator import Refused
from game.components.noise import Noise
from game.components.tools import Beam
from game.engine.mod import Mod
from game.engine.text import later
from game.engine.world import Entity, World
from game.systems.gear.hands import get_gear_definition, put_down_item
from game.systems.investigator.actions import ACTIONS, Verb
from game.systems.queries import place_of, room_at


def _on_gear_used(world: World, event: GearUsed) -> None:
    """Toggle the power of an electronic item, or put it down if it works only when placed.

    An item that is on whenever it is held has no switch, so the use is refused unless its
    definition has a `verb`.
    """
    if not (electronic := world.find(event.item, Electronic)):
        return
    if electronic.in_hand:
        if not get_gear_definition(world, event.item).verb:
            world.emit(Refused(event.who, later("It works for as long as you hold it.")))
        return
    if electronic.placed:
        put_down_item(world, event.item)
    else:
        electronic.on = not electronic.on
    world.emit(Noise("click", place_of(world, event.who), event.who))


def _on_gear_moved(world: World, event: GearMoved) -> None:
    """Update the power of an item that is on only while held, or only while placed in a room."""
    if electronic := world.find(event.item, Electronic):
        is_held = world.get(event.item, Gear).holder is not None
        if electronic.in_hand:
            electronic.on = is_held
        elif electronic.placed:
            electronic.on = not is_held and room_at(world, place_of(world, event.item)) is not None


def _toggle_flashlight(world: World, investigator: Entity) -> None:
    """Use the first carried light that works while pocketed, whichever slot is selected."""
    for item in filter(None, world.get(investigator, Hands).slots):
        electronic = world.find(item, Electronic)
        if electronic and electronic.in_pocket and world.has(item, Beam):
            world.emit(GearUsed(investigator, item))
            return
    world.emit(Refused(investigator, later("You have no flashlight.")))


def setup(mod: Mod) -> None:
    """Register the electronic part, its handlers and the `flashlight` action."""
    mod.parts(Electronic)
    mod.on(GearUsed, _on_gear_used)
    mod.on(GearMoved, _on_gear_moved)
    mod.hook(ACTIONS, "flashlight", Verb(_toggle_flashlight))
