"""Dials several peers at once, again and again, and greets each that answers."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from game.net.codec import ProtocolError, decode_host_message
from game.net.connection import Connection
from game.net.group_context import GroupContext
from game.net.messages import Hello, HostClaim, HostMessage
from game.net.transport import Connected, ConnectionId, PeerAddress, Received, TransportEvent

_REDIAL_SECONDS = 3.0  # a new handshake is faster than the backoff of an unanswered one


@dataclass
class Attempt:
    """A dial to `address`. `greeting` is what was sent once it connected."""

    address: PeerAddress
    connection: Connection
    greeting: Hello | HostClaim | None = None
    is_closed: bool = False


class Dialer:
    """Keeps one attempt open for each target, and sends `build_greeting()` when it connects."""

    def __init__(
        self, context: GroupContext, build_greeting: Callable[[], Hello | HostClaim]
    ) -> None:
        self._context, self._build_greeting = context, build_greeting
        self.attempts: dict[ConnectionId, Attempt] = {}

    def update(self, targets: Iterable[PeerAddress], now: float) -> None:
        """Dial each of `targets` that has no recent attempt, and cancel unanswered old ones."""
        for attempt in list(self.attempts.values()):
            is_unanswered = attempt.is_closed or not attempt.greeting
            if is_unanswered and now - attempt.connection.creation_time > _REDIAL_SECONDS:
                self.attempts.pop(attempt.connection.id).connection.close()
        transport = self._context.transport
        skipped_endpoints = self._context.banned_endpoints | {
            attempt.address.endpoint_id for attempt in self.attempts.values()
        }
        for address in targets:
            if address.endpoint_id not in skipped_endpoints:
                connection = Connection(transport, transport.dial_peer(address), now)
                self.attempts[connection.id] = Attempt(address, connection)

    def handle_event(self, event: TransportEvent) -> HostMessage | None:
        """Handle `event`, which belongs to one of `attempts`. Return the reply in it, if any."""
        attempt = self.attempts[event.connection_id]
        if isinstance(event, Connected):
            attempt.connection.endpoint_id = event.remote_endpoint_id
            attempt.greeting = self._build_greeting()
            attempt.connection.send_reliable(attempt.greeting)
            return None
        if isinstance(event, Received):
            try:
                return decode_host_message(event.payload)
            except ProtocolError:
                self._context.banned_endpoints.add(attempt.address.endpoint_id)
                attempt.connection.close()
        attempt.is_closed = True
        return None

    def cancel_attempts(self, keeps_greeted: bool = False) -> None:
        """Close the attempts, except those that have sent their greeting if `keeps_greeted`."""
        for attempt in list(self.attempts.values()):
            if not (keeps_greeted and attempt.greeting):
                self.attempts.pop(attempt.connection.id).connection.close()
