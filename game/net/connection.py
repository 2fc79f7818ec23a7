"""One connection to another peer, in terms of messages."""

from game.engine.rules import Data
from game.net.codec import ProtocolError, encode_message
from game.net.rate_limit import MAX_MESSAGE_RATE, TokenBucket
from game.net.transport import MAX_DATAGRAM_BYTES, ConnectionId, Transport


class Connection:
    """The connection `id` of `transport`, which was dialed or accepted at the time `now`."""

    def __init__(self, transport: Transport, connection_id: ConnectionId, now: float) -> None:
        self.id = connection_id
        self.endpoint_id = ""  # of the remote peer, once connected
        self.creation_time = self.last_receive_time = now
        self._transport, self._message_bucket = transport, TokenBucket(MAX_MESSAGE_RATE, now)

    def count_received_message(self, now: float) -> None:
        """Note that a message arrived at `now`. Raises `ProtocolError` if they come too often."""
        self.last_receive_time = now
        if not self._message_bucket.try_consume(now):
            raise ProtocolError("too many messages")

    def send_reliable(self, message: Data | bytes) -> None:
        """Deliver `message`, which may be encoded already, once and in order."""
        payload = message if isinstance(message, bytes) else encode_message(message)
        self._transport.send_reliable(self.id, payload)

    def send_promptly(self, message: Data) -> bool:
        """Send `message` as a datagram if it fits. Otherwise send it reliably, and return True."""
        payload = encode_message(message)
        if len(payload) > MAX_DATAGRAM_BYTES:
            self.send_reliable(payload)
            return True
        self._transport.send_datagram(self.id, payload)
        return False

    def close(self, last_message: Data | None = None) -> None:
        """Close the connection, after delivering `last_message`."""
        if last_message:
            self.send_reliable(last_message)
        self._transport.disconnect(self.id)
