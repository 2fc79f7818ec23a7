"""What the protocol needs from a network. `IrohTransport` is real; `MemoryTransport` simulates."""

from enum import StrEnum
from typing import Annotated, NamedTuple, NewType, Protocol

from pydantic import BaseModel, ConfigDict, Field

MAX_DATAGRAM_BYTES = 1100  # fits in QUIC's smallest packet
MAX_MESSAGE_BYTES = 4_000_000  # for a reliable message on a dialed connection: a snapshot
MAX_ACCEPTED_MESSAGE_BYTES = 16_000  # for a reliable message on an accepted connection
MAX_SOCKET_ADDRESSES = 8

ConnectionId = NewType("ConnectionId", int)
type EndpointId = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]


class PeerAddress(BaseModel):
    """How to dial one peer's own endpoint. It comes from that peer, so it is untrusted."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    endpoint_id: EndpointId
    socket_addresses: Annotated[
        tuple[Annotated[str, Field(max_length=64)], ...], Field(max_length=MAX_SOCKET_ADDRESSES)
    ] = ()
    relay_url: Annotated[str, Field(max_length=200)] | None = None


class CloseReason(StrEnum):
    """Why a connection ended, or never opened."""

    CLOSED = "closed"  # by either side, or by a timeout
    UNREACHABLE = "unreachable"  # nothing answered the dial
    WRONG_CODE = "wrong_code"  # an endpoint answered, but not with the key of the code
    OVERSIZED = "oversized"  # the remote side exceeded a size limit, or flooded the queue


class Connected(NamedTuple):
    """A connection is open. The transport has authenticated `remote_endpoint_id`."""

    connection_id: ConnectionId
    remote_endpoint_id: str


class Received(NamedTuple):
    """One whole datagram or reliable message has arrived."""

    connection_id: ConnectionId
    payload: bytes


class Disconnected(NamedTuple):
    """A connection has ended, or a dial has failed. No later event has its id."""

    connection_id: ConnectionId
    reason: CloseReason


type TransportEvent = Connected | Received | Disconnected


class Transport(Protocol):
    """One peer's access to the network. No method waits for it, except `close`.

    A peer has its own endpoint, with a random key, from which it dials and on which it accepts.
    A host also accepts on a second endpoint, whose key is derived from the join code.
    Sending on a connection that is not open does nothing.
    """

    @property
    def address(self) -> PeerAddress:
        """The address of this peer's own endpoint."""

    @property
    def host_addresses(self) -> tuple[str, ...]:
        """The `ADDRESS:PORT` values of the join code's endpoint. Empty until it is bound."""

    def start_hosting(self, code: str, name: str, port: int) -> None:
        """Accept connections for `code` on `port`, or on any if it is 0 or in use.

        A local transport announces the game on the network as `name`.
        """

    def set_open(self, is_open: bool) -> None:
        """Set whether the announcement carries the code, which lets anyone on the network join.

        It does not until this is called. The value persists across `start_hosting` calls.
        """

    def stop_hosting(self) -> None:
        """Close the join code's endpoint, and withdraw the announcement."""

    def dial_code(self, code: str, socket_address: str | None) -> ConnectionId:
        """Connect to the host of `code`, at `socket_address` or wherever a lookup finds it.

        To reach a new host of `code`, first `disconnect` from the previous one: while that
        connection is open, iroh dials the code's key on its path alone.
        """

    def dial_peer(self, address: PeerAddress) -> ConnectionId:
        """Connect to another peer's own endpoint."""

    def send_reliable(self, connection_id: ConnectionId, payload: bytes) -> None:
        """Deliver `payload` once, in order with the other reliable messages."""

    def send_datagram(self, connection_id: ConnectionId, payload: bytes) -> None:
        """Send at most `MAX_DATAGRAM_BYTES`, which may be lost, repeated or reordered."""

    def disconnect(self, connection_id: ConnectionId) -> None:
        """Cancel a dial, or close a connection once its reliable messages are delivered.

        No later event has `connection_id`.
        """

    def poll_events(self) -> list[TransportEvent]:
        """Return the events since the previous call."""

    def close(self) -> None:
        """Close every connection and endpoint, waiting at most a second for pending messages."""
