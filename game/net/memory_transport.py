"""A simulated network with a fake clock, for tests and benchmarks. It opens no socket."""

import heapq
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from random import Random

from game.net.transport import (
    MAX_ACCEPTED_MESSAGE_BYTES,
    MAX_DATAGRAM_BYTES,
    MAX_MESSAGE_BYTES,
    CloseReason,
    Connected,
    ConnectionId,
    Disconnected,
    PeerAddress,
    Received,
    TransportEvent,
)

_DIAL_TIMEOUT_SECONDS = 8.0
_RETRY_SECONDS = 0.25


class MemoryNetwork:
    """Delivers the packets of its transports as `advance_time` moves the clock.

    `loss` and `duplication` are probabilities for each datagram. `jitter_seconds` reorders them.
    """

    def __init__(
        self,
        rtt_seconds: float = 0.0,
        jitter_seconds: float = 0.0,
        loss: float = 0.0,
        duplication: float = 0.0,
        seed: int = 0,
    ) -> None:
        self.rtt_seconds, self.jitter_seconds = rtt_seconds, jitter_seconds
        self.loss, self.duplication = loss, duplication
        self.rng = Random(seed)
        self.transports: list[MemoryTransport] = []
        self._time, self._order = 0.0, count()
        self._scheduled: list[tuple[float, int, Callable[[], None]]] = []

    def get_time(self) -> float:
        """Return the simulated time in seconds."""
        return self._time

    def create_transport(self) -> MemoryTransport:
        """Return the transport of a new peer."""
        self.transports.append(MemoryTransport(self, len(self.transports) + 1))
        return self.transports[-1]

    def advance_time(self, seconds: float) -> None:
        """Move the clock forward by `seconds`, and deliver what is due."""
        end_time = self._time + seconds
        while self._scheduled and self._scheduled[0][0] <= end_time:
            self._time, _order, callback = heapq.heappop(self._scheduled)
            callback()
        self._time = end_time

    def schedule_callback(self, delay_seconds: float, callback: Callable[[], None]) -> None:
        """Call `callback` after `delay_seconds`."""
        heapq.heappush(self._scheduled, (self._time + delay_seconds, next(self._order), callback))

    def sample_delay(self) -> float:
        """Return a one-way delay in seconds."""
        return self.rtt_seconds / 2 + self.rng.uniform(0, self.jitter_seconds)


@dataclass(eq=False)
class _Socket:
    """One end of a connection. Reliable events are numbered, so that they arrive in order."""

    owner: MemoryTransport
    id: ConnectionId
    max_message_bytes: int
    remote: _Socket | None = None
    sent_count: int = 0
    delivered_count: int = 0


class MemoryTransport:
    """A `Transport` on `network`. Only peers with the same `partition` reach each other."""

    def __init__(self, network: MemoryNetwork, number: int) -> None:
        self.network, self.partition = network, 0
        self.address = PeerAddress(endpoint_id=f"{number:064x}")
        self.host_addresses: tuple[str, ...] = ()
        self.hosted_code: str | None = None
        self.is_open = False
        self.sent_byte_count = 0
        self._ip_address, self._is_closed = f"10.0.0.{number}", False
        self._sockets: dict[ConnectionId, _Socket] = {}
        self._events: list[TransportEvent] = []
        self._connection_ids = map(ConnectionId, count(1))

    def start_hosting(self, code: str, name: str, port: int) -> None:
        """Accept connections for `code`."""
        self.hosted_code, self.host_addresses = code, (f"{self._ip_address}:{port or 7777}",)

    def stop_hosting(self) -> None:
        """Stop accepting connections for the code."""
        self.hosted_code, self.host_addresses = None, ()

    def set_open(self, is_open: bool) -> None:
        """Store `is_open`. This network has no announcements."""
        self.is_open = is_open

    def dial_code(self, code: str, socket_address: str | None) -> ConnectionId:
        """Connect to the transport that hosts `code`, at `socket_address` if it is given."""

        def find_host(reachable: list[MemoryTransport]) -> MemoryTransport | CloseReason:
            """Return the host among `reachable`, or the reason for which there is none."""
            hosts = [
                transport
                for transport in reachable
                if transport.hosted_code and socket_address in (None, *transport.host_addresses)
            ]
            reason = CloseReason.WRONG_CODE if hosts else CloseReason.UNREACHABLE
            return next((host for host in hosts if host.hosted_code == code), reason)

        return self._dial_target(find_host)

    def dial_peer(self, address: PeerAddress) -> ConnectionId:
        """Connect to the transport whose own address is `address`."""
        return self._dial_target(
            lambda reachable: next(
                (peer for peer in reachable if peer.address == address), CloseReason.UNREACHABLE
            )
        )

    def send_reliable(self, connection_id: ConnectionId, payload: bytes) -> None:
        """Deliver `payload` in order, or close the connection if it is past the size limit."""
        if (socket := self._sockets.get(connection_id)) and (remote := socket.remote):
            self.sent_byte_count += len(payload)
            if len(payload) <= remote.max_message_bytes:
                self._send_in_order(socket, Received(remote.id, payload))
            else:
                self._send_in_order(socket, Disconnected(remote.id, CloseReason.OVERSIZED))
                self._send_in_order(remote, Disconnected(socket.id, CloseReason.CLOSED))

    def send_datagram(self, connection_id: ConnectionId, payload: bytes) -> None:
        """Deliver `payload` zero, one or two times."""
        assert len(payload) <= MAX_DATAGRAM_BYTES, f"a datagram of {len(payload)} bytes"
        network, socket = self.network, self._sockets.get(connection_id)
        if socket and (remote := socket.remote):
            self.sent_byte_count += len(payload)
            if self._can_reach(remote.owner) and network.rng.random() >= network.loss:
                deliver = partial(remote.owner._deliver_event, Received(remote.id, payload))
                for _copy in range(1 + (network.rng.random() < network.duplication)):
                    network.schedule_callback(network.sample_delay(), deliver)

    def disconnect(self, connection_id: ConnectionId) -> None:
        """Close the connection after its reliable messages."""
        self._events = [event for event in self._events if event.connection_id != connection_id]
        if (socket := self._sockets.pop(connection_id, None)) and socket.remote:
            self._send_in_order(socket, Disconnected(socket.remote.id, CloseReason.CLOSED))

    def poll_events(self) -> list[TransportEvent]:
        """Return the events since the previous call."""
        events, self._events = self._events, []
        return events

    def close(self) -> None:
        """Close every connection, and accept no more."""
        for connection_id in list(self._sockets):
            self.disconnect(connection_id)
        self.kill()

    def kill(self) -> None:
        """Stop without telling any peer, as a killed process does."""
        self._is_closed = True
        self._sockets.clear()
        self.stop_hosting()

    def _can_reach(self, other: MemoryTransport) -> bool:
        """Return whether a packet can travel to `other` now."""
        return self.partition == other.partition and not other._is_closed

    def _create_socket(self, max_message_bytes: int) -> _Socket:
        """Return a new socket that has no remote end yet."""
        socket = _Socket(self, next(self._connection_ids), max_message_bytes)
        self._sockets[socket.id] = socket
        return socket

    def _dial_target(
        self, find_target: Callable[[list[MemoryTransport]], MemoryTransport | CloseReason]
    ) -> ConnectionId:
        """Connect to what `find_target` selects among the reachable peers, until the timeout."""
        network, socket = self.network, self._create_socket(MAX_MESSAGE_BYTES)
        deadline = network.get_time() + _DIAL_TIMEOUT_SECONDS

        def try_connect() -> None:
            """Complete the handshake, or schedule the next attempt."""
            if socket.id not in self._sockets:
                return
            peers = [peer for peer in network.transports if peer is not self]
            target = find_target(list(filter(self._can_reach, peers)))
            if isinstance(target, MemoryTransport):
                socket.remote = target._create_socket(MAX_ACCEPTED_MESSAGE_BYTES)
                socket.remote.remote = socket
                self._deliver_event(Connected(socket.id, target.address.endpoint_id))
                target._deliver_event(Connected(socket.remote.id, self.address.endpoint_id))
            elif network.get_time() >= deadline:
                self._deliver_event(Disconnected(socket.id, target))
            else:
                network.schedule_callback(_RETRY_SECONDS, try_connect)

        network.schedule_callback(network.rtt_seconds, try_connect)
        return socket.id

    def _send_in_order(self, socket: _Socket, event: TransportEvent) -> None:
        """Deliver `event` to the remote end of `socket`, after those that were sent before it."""
        network, remote, index = self.network, socket.remote, socket.sent_count
        assert remote
        socket.sent_count += 1

        def try_deliver() -> None:
            """Deliver `event`, or schedule its retransmission."""
            if remote.id not in remote.owner._sockets:
                return
            if index == socket.delivered_count and self._can_reach(remote.owner):
                socket.delivered_count += 1
                remote.owner._deliver_event(event)
            else:
                network.schedule_callback(_RETRY_SECONDS / 10, try_deliver)

        is_lost = network.rng.random() < network.loss
        network.schedule_callback(
            network.sample_delay() + is_lost * network.rtt_seconds, try_deliver
        )

    def _deliver_event(self, event: TransportEvent) -> None:
        """Queue `event` if its connection is open."""
        if event.connection_id in self._sockets:
            self._events.append(event)
            if isinstance(event, Disconnected):
                del self._sockets[event.connection_id]
