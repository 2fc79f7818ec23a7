"""Seats: who controls each investigator."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

from game.components.bots import Bot
from game.engine.text import _
from game.engine.world import World
from game.session.errors import SeatError
from game.systems.investigator.seats import get_seat
from game.systems.investigator.team import get_investigators_by_name


class Controller(StrEnum):
    """The source of an investigator's actions."""

    LOCAL = "local"
    REMOTE = "remote"
    BOT = "bot"


@dataclass
class Seat:
    """A player in a session. `number` is fixed and decides the pay; the investigator can change."""

    number: int
    controller: Controller
    investigator_name: str = ""

    def require_control(self, name: str) -> None:
        """Raise `SeatError` unless this seat is on the investigator `name`."""
        if name != self.investigator_name:
            raise SeatError(
                _("seat {number} does not control {name}", number=self.number, name=name)
            )


class SeatTable:
    """Maps each player's seat to an investigator. Bots act inside the simulation.

    `controllers` gives each seat number as `LOCAL` or `REMOTE`, and exactly one is `LOCAL`.
    If `is_fixed`, seat N is always on the Nth investigator.
    """

    def __init__(self, controllers: Mapping[int, Controller], is_fixed: bool = False) -> None:
        """Create the seats. They have no investigator until `assign_investigators` is called."""
        self._seats = {
            number: Seat(number, controller) for number, controller in sorted(controllers.items())
        }
        local_seats = [seat for seat in self._seats.values() if seat.controller is Controller.LOCAL]
        if len(local_seats) != 1:
            raise ValueError(f"expected 1 local seat, got {len(local_seats)}")
        self.local_seat = local_seats[0]
        self._bot_names: set[str] = set()
        self._is_fixed = is_fixed

    def __iter__(self) -> Iterator[Seat]:
        """Iterate over the seats in order of number."""
        return iter(self._seats.values())

    def __getitem__(self, number: int) -> Seat:
        """Return the seat `number`. Raises `KeyError` if no player has it."""
        return self._seats[number]

    def find_seat(self, number: int | None) -> Seat | None:
        """Return the seat `number`, or None if there is none."""
        return None if number is None else self._seats.get(number)

    def find_occupant(self, investigator_name: str) -> Seat | None:
        """Return the player's seat that is on `investigator_name`, if any."""
        seats = self._seats.values()
        return next((seat for seat in seats if seat.investigator_name == investigator_name), None)

    def get_controller(self, investigator_name: str) -> Controller | None:
        """Return what controls `investigator_name`, or None if only scripts move it."""
        if investigator_name in self._bot_names:
            return Controller.BOT
        seat = self.find_occupant(investigator_name)
        return seat.controller if seat else None

    def assign_investigators(self, world: World) -> None:
        """Put each seat on its investigator in `world`, which was just started or restored.

        A seat stays where it is, unless that investigator is a bot or belongs to another seat.
        A seat that has no investigator of its own, as in a team of bots, watches one.
        """
        team = get_investigators_by_name(world)
        self._bot_names = _get_bot_names(world)
        if self._is_fixed:
            for seat, name in zip(self, team, strict=True):
                seat.investigator_name = name
            return
        seat_numbers = {
            name: get_seat(world, entity)
            for name, entity in team.items()
            if name not in self._bot_names
        }
        for seat in self._seats.values():
            current_name = seat.investigator_name
            if current_name in seat_numbers and seat_numbers[current_name] not in self._seats:
                continue
            if own_names := [
                name for name, number in seat_numbers.items() if number == seat.number
            ]:
                seat.investigator_name = current_name if current_name in own_names else own_names[0]
            elif current_name not in team:
                seat.investigator_name = list(team)[min(seat.number, len(team)) - 1]

    def follow_swap(self, world: World, investigator_name: str) -> Seat | None:
        """Move the seat on `investigator_name` if it has just swapped with a bot, and return it."""
        previous_bot_names, self._bot_names = self._bot_names, _get_bot_names(world)
        former_bot_names = previous_bot_names - self._bot_names
        if not former_bot_names or not (seat := self.find_occupant(investigator_name)):
            return None
        if not self._is_fixed:
            seat.investigator_name = min(former_bot_names)
        return seat


def _get_bot_names(world: World) -> set[str]:
    """Return the names of the investigators that are bots, dead or alive."""
    return {
        name for name, entity in get_investigators_by_name(world).items() if world.has(entity, Bot)
    }
