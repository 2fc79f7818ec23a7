"""An iroh endpoint under the address policy of local or online mode: binding and handshakes."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

lazy import iroh

from game.net.addresses import is_private_address, parse_socket_address
from game.net.iroh_connection import OpenConnection
from game.net.transport import MAX_SOCKET_ADDRESSES, CloseReason, PeerAddress

ALPN = b"coldspot"
STREAM_PREAMBLE = b"\x01"  # QUIC announces a stream to the remote side only with its first byte
HANDSHAKE_TIMEOUT_SECONDS = 10.0
CLOSE_TIMEOUT_SECONDS = 0.1
ADDRESS_REFRESH_INTERVAL_SECONDS = 1.0


@dataclass(frozen=True)
class NetworkMode:
    """Local mode, or online mode with iroh's public relays or the one at `relay_url`."""

    is_online: bool
    relay_url: str | None = None

    def filter_addresses(self, socket_addresses: Iterable[str]) -> tuple[str, ...]:
        """Return those of `socket_addresses` that are valid and allowed, in canonical form."""
        return tuple(
            str(parsed)
            for text in socket_addresses
            if (parsed := parse_socket_address(text))
            and (self.is_online or is_private_address(text))
        )

    def filter_relay_url(self, relay_url: str | None) -> str | None:
        """Return a peer's `relay_url` if this mode may contact it, or else None."""
        is_allowed = self.is_online and relay_url and relay_url.startswith("https://")
        return relay_url if is_allowed else None

    def create_builder(self) -> iroh.EndpointBuilder:
        """Return an endpoint builder with this mode's relays and address lookup."""
        builder = iroh.EndpointBuilder()  # type: ignore[no-untyped-call]
        if not self.is_online:
            builder.apply_minimal()
            builder.relay_mode(iroh.RelayMode.disabled())
            return builder
        builder.apply_n0()
        if self.relay_url:
            builder.relay_mode(iroh.RelayMode.custom_from_urls([self.relay_url]))
        return builder


def compute_endpoint_id(secret_key: bytes) -> str:
    """Return the public key of `secret_key`, in hex."""
    return iroh.SecretKey.from_bytes(secret_key).public().to_bytes().hex()


class IrohEndpoint:
    """A bound endpoint. Its coroutines run on the background loop."""

    def __init__(self, endpoint: iroh.Endpoint, mode: NetworkMode) -> None:
        self._endpoint = endpoint
        self._mode = mode

    @classmethod
    async def bind(cls, mode: NetworkMode, secret_key: bytes, port: int = 0) -> Self:
        """Bind `port` for IPv4 and IPv6, or else for IPv4, or else any port.

        Raises `iroh.IrohError` if no port can be bound.
        """

        async def bind_addresses(*socket_addresses: str) -> Self:
            """Bind `socket_addresses`, and any port for an IP version that they omit."""
            builder = mode.create_builder()
            builder.secret_key(secret_key)
            builder.alpns([ALPN])
            for socket_address in socket_addresses:
                builder.bind_addr(socket_address)
            return cls(await builder.bind(), mode)

        if port:
            with suppress(iroh.IrohError):
                return await bind_addresses(f"0.0.0.0:{port}", f"[::]:{port}")
            with suppress(iroh.IrohError):
                return await bind_addresses(f"0.0.0.0:{port}")
        return await bind_addresses()

    def read_address(self) -> PeerAddress:
        """Return the current address: IPv4 first, and loopback if there is no other interface."""
        address = self._endpoint.addr()
        socket_addresses = self._mode.filter_addresses(address.direct_addresses()) or tuple(
            bound.replace("0.0.0.0", "127.0.0.1")
            for bound in self._endpoint.bound_sockets()
            if bound.startswith("0.0.0.0:")
        )
        return PeerAddress(
            endpoint_id=address.id().to_bytes().hex(),
            socket_addresses=tuple(sorted(socket_addresses, key=_rank_address))[
                :MAX_SOCKET_ADDRESSES
            ],
            relay_url=address.relay_url(),
        )

    async def connect(self, address: PeerAddress) -> OpenConnection | CloseReason:
        """Make one attempt to connect to the allowed parts of `address`. It has no timeout."""
        socket_addresses = list(self._mode.filter_addresses(address.socket_addresses))
        if not socket_addresses and not self._mode.is_online:
            return CloseReason.UNREACHABLE
        try:
            endpoint_id = iroh.EndpointId.from_bytes(bytes.fromhex(address.endpoint_id))
            relay_url = self._mode.filter_relay_url(address.relay_url)
            target = iroh.EndpointAddr(endpoint_id, relay_url, socket_addresses)
            connection = await self._endpoint.connect(target, ALPN)
            stream = await connection.open_bi()
            await stream.send().write_all(STREAM_PREAMBLE)
        except iroh.IrohError as error:
            is_wrong_key = "invalid peer certificate" in error.debug_message()
            return CloseReason.WRONG_CODE if is_wrong_key else CloseReason.UNREACHABLE
        return OpenConnection(connection, stream)

    async def wait_for_incoming(self) -> iroh.Incoming | None:
        """Return the next connection attempt from an allowed address, or None once closed."""
        while incoming := await self._endpoint.accept_next():
            source = await incoming.remote_addr()
            if self._mode.is_online or (
                isinstance(source, iroh.IncomingAddr.IP) and is_private_address(source.addr)
            ):
                return incoming
            await incoming.ignore()
        return None

    async def close(self) -> None:
        """Close the endpoint, without waiting long for the remote sides to acknowledge it."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._endpoint.close(), CLOSE_TIMEOUT_SECONDS)
        del self._endpoint  # iroh releases the port with the last reference


async def accept_incoming(incoming: iroh.Incoming) -> OpenConnection | CloseReason:
    """Complete the handshake of `incoming`, and wait for its stream."""
    with suppress(iroh.IrohError, TimeoutError):
        async with asyncio.timeout(HANDSHAKE_TIMEOUT_SECONDS):
            connection = await (await incoming.accept()).connect()
            stream = await connection.accept_bi()
            if await stream.recv().read_exact(len(STREAM_PREAMBLE)) == STREAM_PREAMBLE:
                return OpenConnection(connection, stream)
    return CloseReason.UNREACHABLE


def _rank_address(socket_address: str) -> tuple[bool, bool]:
    """Return a sort key that puts IPv4 before IPv6, and home routers' range before other ranges."""
    return socket_address.startswith("["), not socket_address.startswith("192.168.")
