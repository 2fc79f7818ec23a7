"""Decides which seats have died and which have survived."""

from game.components.cursed import Revived
from game.components.investigator import Alive, Death, Investigator, Player, Roster
from game.engine.mod import Mod
from game.engine.world import ROOT, World
from game.systems.investigator.players import find_seat_player
from game.systems.investigator.seats import get_seat


def has_seat_died(world: World, seat: int) -> bool:
    """Return whether a death is charged to the seat number `seat`.

    A `Player` is charged only with a death that happened while the seat had their name.
    """
    if investigator := find_seat_player(world, seat):
        return world.get(investigator, Player).name in world.single(Roster).deaths.values()
    return not is_seat_alive(world, seat)


def is_seat_alive(world: World, seat: int) -> bool:
    """Return whether every investigator that belongs to the seat number `seat` is alive."""
    return all(
        world.has(investigator, Alive) or get_seat(world, investigator) != seat
        for investigator, _role in world.each(Investigator)
    )


def _on_death(world: World, event: Death) -> None:
    """Charge the death to the investigator's `Player`, present or not."""
    if player := world.find(event.who, Player):
        world.single(Roster).deaths[event.who] = player.name


def _on_revived(world: World, event: Revived) -> None:
    """Cancel the death that was charged for the revived investigator."""
    if roster := world.find(ROOT, Roster):
        roster.deaths.pop(event.who, None)


def setup(mod: Mod) -> None:
    """Register the handlers that record the players' deaths."""
    mod.on(Death, _on_death)
    mod.on(Revived, _on_revived)
