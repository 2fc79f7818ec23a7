"""The writing book, which opens when it is placed in a room.

A ghost with the writing evidence can write in an open book. Any other ghost can throw it.
"""

from game.components.gear import Gear, GearUsed
from game.components.interaction import Thrown, Touchable
from game.components.spatial import Position
from game.components.tools import Book
from game.engine.mod import Mod
from game.engine.stats import Stat, constant
from game.engine.system import Phase, System
from game.engine.text import _
from game.engine.world import Entity, World
from game.systems.gear.hands import put_down_item
from game.systems.gear.readout import DIALS, Dial, Readout
from game.systems.interactions.selection import INTERACTION_OVERRIDES, record_interaction
from game.systems.queries import apart, gives, place_of, room_at
from game.systems.witness import show_to_bystanders

WRITING_FACTOR: Stat[Entity] = constant("writing_factor", 1.0)
_OPEN, _WRITTEN, _THROWN = "open", "written", "thrown"


class Books(System):
    """Updates each book's state and whether it can be thrown, and shows writing to bystanders."""

    phase = Phase.SENSES
    period = 0.5
    derives = True

    def process(self, dt: float) -> None:
        world = self.world
        for item, (_book, gear, touchable) in world.query(Book, Gear, Touchable):
            if gear.state == _WRITTEN:
                if not gear.holder:
                    show_to_bystanders(world, "writing", place_of(world, item))
            elif gear.holder:
                gear.state = ""
            elif not gear.state and room_at(world, place_of(world, item)):
                gear.state = _OPEN
            is_throwable = gear.state == _OPEN and not gives(world, "writing")
            touchable.kinds = ("throw",) if is_throwable else ()


def _try_write(world: World, ghost: Entity, forced_target: Entity | None) -> bool:
    """Try to make `ghost` write in an open book, and return whether it did.

    `Book.range` applies instead of the interaction cube. If `forced_target` is set, only that book
    is considered and the chance roll is skipped.
    """
    for item, (book, gear, position) in world.query(Book, Gear, Position):
        is_in_range = apart(position, place_of(world, ghost)) <= book.range
        if (
            is_in_range
            and gear.state == _OPEN
            and forced_target in (None, item)
            and gives(world, "writing")
        ):
            chance = book.chance * world.stat(WRITING_FACTOR, ghost)
            if forced_target or world.random("writing").chance(chance):
                gear.state = _WRITTEN
                record_interaction(world, item, "write")
                return True
    return False


def _on_thrown(world: World, event: Thrown) -> None:
    """Set a thrown book's state to thrown, which closes it."""
    if world.has(event.object, Book):
        world.get(event.object, Gear).state = _THROWN


def _on_gear_used(world: World, event: GearUsed) -> None:
    """Put a used book down."""
    if world.has(event.item, Book):
        put_down_item(world, event.item)


def _get_readout(world: World, item: Entity) -> Readout:
    """Return whether the book `item` is blank or written in, as a readout."""
    is_written = world.get(item, Gear).state == _WRITTEN
    return Readout(_("Written in!"), "good") if is_written else Readout(_("Blank"), "dim")


def setup(mod: Mod) -> None:
    """Register the book part, its system, handlers and dial, and the writing diversion."""
    mod.parts(Book)
    mod.systems(Books)
    mod.hook(INTERACTION_OVERRIDES, "writing", _try_write)
    mod.hook(DIALS, "book", Dial(Book, _get_readout))
    mod.on(Thrown, _on_thrown)
    mod.on(GearUsed, _on_gear_used)
