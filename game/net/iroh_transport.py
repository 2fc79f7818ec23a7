"""The `Transport` for real networks: QUIC through iroh, and discovery through multicast DNS."""

import asyncio
import secrets
from functools import partial

lazy import iroh

from game.engine.errors import BadInput
from game.engine.text import _
from game.net.addresses import MAX_PORT, get_bind_error
from game.net.availability import is_available
from game.net.background_loop import BackgroundLoop
from game.net.iroh_connection import OpenConnection
from game.net.iroh_connection_table import ConnectionTable
from game.net.iroh_dialing import dial_address, dial_announced
from game.net.iroh_endpoint import (
    ADDRESS_REFRESH_INTERVAL_SECONDS,
    IrohEndpoint,
    NetworkMode,
    compute_endpoint_id,
)
from game.net.iroh_hosting import Hosting
from game.net.join_code import derive_secret_key
from game.net.transport import (
    MAX_DATAGRAM_BYTES,
    CloseReason,
    ConnectionId,
    PeerAddress,
    TransportEvent,
)


class IrohTransport:
    """A `Transport` on the local network or, if `is_online`, on the internet.

    `relay_url` replaces iroh's public relays in online mode. Call the methods from one thread.
    The constructor blocks while it binds the endpoint, and raises `BadInput` if it cannot.
    """

    def __init__(self, is_online: bool = False, relay_url: str | None = None) -> None:
        if not is_available():
            raise BadInput(_("Co-op needs the iroh package, which has no build for Intel Macs."))
        self._mode = NetworkMode(is_online, relay_url if is_online else None)
        self._hosting: Hosting | None = None
        self._hosting_task: asyncio.Task[None] | None = None  # for the loop's thread
        self._hosting_lock = asyncio.Lock()
        self._is_open = False
        self._is_closed = False
        self._loop = BackgroundLoop("transport")
        self._connections = ConnectionTable(self._loop)
        try:
            self._loop.run_coroutine(self._bind_endpoint())
        except iroh.IrohError as error:
            self._loop.close()
            message = _("The network cannot be opened: {cause}", cause=error.message())
            raise BadInput(message) from None

    @staticmethod
    def require_free_port(port: int) -> None:
        """Raise `BadInput` unless the UDP `port` can be bound. 0 stands for any port."""
        if not 0 <= port <= MAX_PORT:
            raise BadInput(_("A port is a number from 0 to {max}.", max=str(MAX_PORT)))
        if error := get_bind_error(port):
            message = _("Port {port} cannot be used: {cause}", port=str(port), cause=error.strerror)
            raise BadInput(message)

    @property
    def address(self) -> PeerAddress:
        """The address of this peer's own endpoint."""
        return self._address

    @property
    def host_addresses(self) -> tuple[str, ...]:
        """The `ADDRESS:PORT` values of the join code's endpoint. Empty until it is bound."""
        return self._hosting.socket_addresses if self._hosting else ()

    def start_hosting(self, code: str, name: str, port: int) -> None:
        """Accept connections for `code` on `port`, or on any if it is 0 or in use."""
        self._hosting = Hosting(code, name, port, self._is_open)
        self._loop.call_soon(self._replace_hosting, self._hosting)

    def set_open(self, is_open: bool) -> None:
        """Set whether the announcement carries the code."""
        self._is_open = is_open
        if self._hosting:
            self._loop.call_soon(self._hosting.set_open, is_open)

    def stop_hosting(self) -> None:
        """Close the join code's endpoint and its connections, and withdraw the announcement."""
        self._hosting = None
        self._loop.call_soon(self._replace_hosting, None)

    def dial_code(self, code: str, socket_address: str | None) -> ConnectionId:
        """Connect to the host of `code`, at `socket_address` or wherever a lookup finds it."""
        return self._connections.dial(partial(self._connect_to_host, code, socket_address))

    def dial_peer(self, address: PeerAddress) -> ConnectionId:
        """Connect to another peer's own endpoint."""
        return self._connections.dial(partial(dial_address, self._endpoint, address))

    def send_reliable(self, connection_id: ConnectionId, payload: bytes) -> None:
        """Deliver `payload` once, in order with the other reliable messages."""
        if connection := self._connections.get_connection(connection_id):
            connection.send_reliable(payload)

    def send_datagram(self, connection_id: ConnectionId, payload: bytes) -> None:
        """Send at most `MAX_DATAGRAM_BYTES`, which may be lost, repeated or reordered."""
        if len(payload) > MAX_DATAGRAM_BYTES:
            raise ValueError(f"payload has {len(payload)} bytes, over {MAX_DATAGRAM_BYTES}")
        if connection := self._connections.get_connection(connection_id):
            connection.send_datagram(payload)

    def disconnect(self, connection_id: ConnectionId) -> None:
        """Cancel a dial, or close a connection once its reliable messages are delivered."""
        self._connections.disconnect(connection_id)

    def poll_events(self) -> list[TransportEvent]:
        """Return the events since the previous call."""
        return [] if self._is_closed else self._connections.poll_events()

    def close(self) -> None:
        """Close every connection and endpoint, waiting at most a second for pending messages."""
        if self._is_closed:
            return
        self._is_closed = True
        self.stop_hosting()
        self._loop.run_coroutine(self._connections.close_all())
        self._loop.close()

    async def _bind_endpoint(self) -> None:
        """Bind this peer's own endpoint, and start accepting on it."""
        self._endpoint = await IrohEndpoint.bind(self._mode, secrets.token_bytes(32))
        self._address = self._endpoint.read_address()
        self._loop.create_task(self._run_endpoint())

    async def _run_endpoint(self) -> None:
        """Accept on this peer's own endpoint, and keep `address` current, until cancelled."""
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._connections.accept_connections(self._endpoint))
                while True:
                    await asyncio.sleep(ADDRESS_REFRESH_INTERVAL_SECONDS)
                    self._address = self._endpoint.read_address()
        finally:
            await self._endpoint.close()

    def _replace_hosting(self, hosting: Hosting | None) -> None:
        """Cancel the current hosting task, and start one for `hosting`."""
        if self._hosting_task:
            self._hosting_task.cancel()
        self._hosting_task = self._loop.create_task(self._run_hosting(hosting)) if hosting else None

    async def _run_hosting(self, hosting: Hosting) -> None:
        """Run `hosting`, once its predecessor has released the port and the key."""
        async with self._hosting_lock:
            await hosting.run(self._mode, self._connections)

    async def _connect_to_host(
        self, code: str, socket_address: str | None
    ) -> OpenConnection | CloseReason:
        """Perform the handshake for `dial_code`."""
        endpoint_id = compute_endpoint_id(await asyncio.to_thread(derive_secret_key, code))
        await self._connections.close_released(endpoint_id)
        if socket_address is None and not self._mode.is_online:
            return await dial_announced(self._endpoint, endpoint_id)
        address = PeerAddress(
            endpoint_id=endpoint_id,
            socket_addresses=self._mode.filter_addresses([socket_address or ""]),
            relay_url=self._mode.relay_url,
        )
        return await dial_address(self._endpoint, address)
