"""Holds accepted connections until their first message has been verified and taken."""

import hmac

from game.net.codec import ProtocolError, decode_guest_message
from game.net.connection import Connection
from game.net.group_context import GroupContext
from game.net.join_code import compute_proof
from game.net.messages import Hello, HostClaim, Refusal, RefusalReason
from game.net.transport import Connected, ConnectionId, Received, TransportEvent

_TIMEOUT_SECONDS = 10.0


class Acceptor:
    """A guest has one too, since other guests may dial it just before it becomes the host."""

    def __init__(self, context: GroupContext) -> None:
        self.greetings: dict[ConnectionId, Hello | HostClaim] = {}  # verified, and not yet taken
        self.connections: dict[ConnectionId, Connection] = {}
        self._context = context

    def handle_event(self, event: TransportEvent, now: float) -> None:
        """Handle `event`, which belongs to no connection of the current role."""
        if isinstance(event, Connected):
            new_connection = Connection(self._context.transport, event.connection_id, now)
            new_connection.endpoint_id = event.remote_endpoint_id
            self.connections[event.connection_id] = new_connection
        elif connection := self.connections.get(event.connection_id):
            if not isinstance(event, Received):
                self.take_connection(connection.id)
            elif reason := self._store_greeting(connection, event.payload, now):
                self.take_connection(connection.id).close(Refusal(reason=reason))

    def close_expired(self, now: float) -> None:
        """Close the connections that nobody has taken within the timeout."""
        for connection in list(self.connections.values()):
            if now - connection.last_receive_time > _TIMEOUT_SECONDS:
                self.take_connection(connection.id).close()

    def take_connection(self, connection_id: ConnectionId) -> Connection:
        """Remove the connection `connection_id` and its greeting, and return the connection."""
        self.greetings.pop(connection_id, None)
        return self.connections.pop(connection_id)

    def _store_greeting(
        self, connection: Connection, payload: bytes, now: float
    ) -> RefusalReason | None:
        """Store the greeting in `payload`, or return the reason to refuse `connection`."""
        try:
            message = decode_guest_message(payload)
        except ProtocolError:
            return RefusalReason.PROTOCOL_ERROR
        if (
            not isinstance(message, Hello | HostClaim)
            or connection.id in self.greetings
            or message.address.endpoint_id != connection.endpoint_id
            or connection.endpoint_id in self._context.banned_endpoints
        ):
            return RefusalReason.PROTOCOL_ERROR
        expected_proof = compute_proof(self._context.code, connection.endpoint_id)
        if not hmac.compare_digest(message.proof, expected_proof):
            return RefusalReason.WRONG_CODE
        connection.last_receive_time, self.greetings[connection.id] = now, message
        return None
