"""A seat is one player's part in a contract. Seat N starts in the body of investigator N."""

from game.components.bots import Bot
from game.components.cursed import Revived
from game.components.investigator import Alive, Investigator, Seat
from game.components.settings import Settings
from game.engine.mod import Mod
from game.engine.world import Entity, World

FIRST_SEAT = 1


def get_seat(world: World, investigator: Entity) -> int:
    """Return the number of the seat to which the death of `investigator` is charged."""
    if seat := world.find(investigator, Seat):
        return seat.number
    number, settings = world.get(investigator, Investigator).number, world.given(Settings)
    # A save without `Seat` components can have a player in a body that started as a bot.
    swapped_in = number > settings.players - settings.bots and not world.has(investigator, Bot)
    return FIRST_SEAT if swapped_in else number


def get_seat_or_first(world: World, entity: Entity) -> int:
    """Return the seat number of `entity`, or `FIRST_SEAT` if it is not an investigator."""
    return get_seat(world, entity) if world.has(entity, Investigator) else FIRST_SEAT


def move_seat(world: World, source: Entity, destination: Entity) -> None:
    """Move the seat in `source` to `destination`. A dead `source` stays charged to that seat."""
    number = get_seat(world, source)
    world.add(destination, Seat(number))
    if world.has(source, Alive):
        world.remove(source, Seat)
    else:
        world.add(source, Seat(number))


def _on_revived(world: World, event: Revived) -> None:
    """Release a revived bot's body from the seat to which its death was charged."""
    if world.has(event.who, Bot):
        world.remove(event.who, Seat)


def setup(mod: Mod) -> None:
    """Register the revival handler."""
    mod.on(Revived, _on_revived)
