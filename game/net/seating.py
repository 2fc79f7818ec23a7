"""The rules for which seat a player gets, and for what a seat may do."""

from collections.abc import Collection

from game.components.bots import Bot
from game.components.investigator import Alive, Investigator, Player
from game.engine.errors import BadInput
from game.engine.rules import Rules
from game.engine.text import _
from game.engine.world import World
from game.net.messages import PlayerProfile
from game.session.errors import SeatError
from game.session.seats import Seat
from game.systems.investigator.actions import Action, resolve_action
from game.systems.investigator.team import get_investigators_by_name


def find_own_seat(world: World, name: str) -> int | None:
    """Return the number of the seat that the player `name` has or had in `world`, if any."""
    players = world.query(Player, Investigator)
    seats_by_name = {player.name.casefold(): role.number for _entity, (player, role) in players}
    return seats_by_name.get(name.casefold())


def choose_seat(world: World, name: str, taken_seats: Collection[int | None]) -> int | None:
    """Return the seat for the player `name` outside `taken_seats`, or None if there is none.

    Their own comes first. An absent player's comes last, so that they can usually return to it.
    """
    own_seat = find_own_seat(world, name)
    candidates = [
        (
            role.number != own_seat,
            world.has(entity, Player),
            not world.has(entity, Alive),
            role.number,
        )
        for entity, role in world.each(Investigator)
        if role.number not in taken_seats
    ]
    return min(candidates)[-1] if candidates else None


def build_seating_action(
    world: World, seat: Seat, profile: PlayerProfile | None, brings_gear: bool
) -> Action | None:
    """Return the action that gives `seat` to `profile`, or to a bot for None, if one is needed."""
    investigator = get_investigators_by_name(world)[seat.investigator_name]
    if profile is None:
        return None if world.has(investigator, Bot) else Action(seat.investigator_name, "seat_bot")
    player = world.find(investigator, Player)
    is_same_player = player and player.name.casefold() == profile.name.casefold()
    if player and is_same_player and player.is_present and player.look == profile.look:
        return None
    loadout = (profile.loadout,) if brings_gear and profile.loadout else ()
    arguments = (
        player.name if player and is_same_player else profile.name,
        str(profile.look),
        *loadout,
    )
    return Action(seat.investigator_name, "seat_player", args=arguments)


def require_player_action(rules: Rules, action: Action, seat: Seat) -> None:
    """Raise `SeatError` if `action` is not for the investigator of `seat`, or is host-only."""
    seat.require_control(action.who)
    try:
        name, verb = resolve_action(rules, action.name)
    except BadInput:
        return  # every peer rejects it when it is applied
    if verb.is_host_only:
        raise SeatError(_('only the host can perform "{action}"', action=name))
