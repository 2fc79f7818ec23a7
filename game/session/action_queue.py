"""Actions that wait for their tick."""

from bisect import insort
from collections import deque
from typing import NamedTuple

from game.components.investigator import Keys
from game.components.spatial import Facing
from game.contract.contract import Contract
from game.engine.names import parse_number
from game.session.seats import Seat
from game.systems.investigator.actions import ACTIONS, Action
from game.systems.investigator.team import resolve_investigator


class StampedAction(NamedTuple):
    """An action that applies after `tick` has run. `seat` is None if a script submitted it."""

    tick: int
    action: Action
    seat: Seat | None
    sequence: int | None = None  # its index among the actions of a remote seat


class ActionQueue:
    """Orders actions by tick, and those of one tick by submission."""

    def __init__(self) -> None:
        """Create an empty queue."""
        self._pending: deque[StampedAction] = deque()

    def __len__(self) -> int:
        """Return the number of pending actions."""
        return len(self._pending)

    def push(self, stamped: StampedAction) -> None:
        """Insert `stamped` after every action of the same or an earlier tick."""
        insort(self._pending, stamped, key=lambda pending: pending.tick)

    def pop_due(self, tick: int) -> StampedAction | None:
        """Remove and return the first action stamped with `tick` or earlier, if any."""
        return self._pending.popleft() if self._pending and self._pending[0].tick <= tick else None

    def clear(self) -> None:
        """Discard every pending action."""
        self._pending.clear()


def is_redundant_input(contract: Contract, action: Action) -> bool:
    """Return whether `action` reports a key state or an aim that cannot change `contract`.

    Input devices send their state without reading the world, so the session filters the repeats.
    """
    world = contract.world
    entity = resolve_investigator(world, action.who)
    definition = world.rules.hooked(ACTIONS).get(action.name)
    if definition and definition.held and action.mode != "press":
        is_held = action.name in world.get(entity, Keys).held
        return contract.is_over or is_held == (action.mode == "on")
    if action.name == "face" and len(action.args) == 1:
        return (
            contract.is_over
            or world.get(entity, Facing).degrees == parse_number(action.args[0]) % 360
        )
    return False
