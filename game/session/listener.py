"""The notifications that a `GameSession` sends to its clients."""

from game.contract.event_log import LogEntry
from game.engine.errors import BadInput
from game.engine.events import Event
from game.session.action_queue import StampedAction
from game.session.seats import Seat
from game.systems.investigator.actions import Action


class SessionListener:
    """Base class for a client of a session. Each method does nothing unless it is overridden."""

    def on_event(self, event: Event, entry: LogEntry) -> None:
        """Handle the simulation's `event`. `entry` is its form in the event log."""

    def on_before_tick(self) -> None:
        """Handle the moment before a frame's last tick, from which the frame interpolates."""

    def on_world_replaced(self) -> None:
        """Handle a start, a load or a rewind. Entities and seats may all have changed."""

    def on_seat_moved(self, seat: Seat) -> None:
        """Handle the move of `seat` to another investigator."""

    def on_action_rejected(self, stamped: StampedAction, error: BadInput) -> None:
        """Handle the queued action `stamped`, which was invalid when its tick came."""

    def on_contract_closing(self) -> None:
        """Handle the last moment at which the contract, about to be replaced or closed, exists."""

    def on_action_submitted(self, action: Action) -> None:
        """Handle a guest's own `action` at once, a round trip before it takes effect."""

    def on_history_received(self) -> None:
        """Handle the extension of a guest's recorder back to the start of the contract."""
