"""The connections of one `IrohTransport`, dialed and accepted."""

import asyncio
import itertools
from collections.abc import Iterable
from functools import partial

lazy import iroh

from game.net.background_loop import BackgroundLoop
from game.net.iroh_connection import Handshake, IrohConnection, OpenConnection
from game.net.iroh_endpoint import IrohEndpoint, accept_incoming
from game.net.transport import (
    MAX_ACCEPTED_MESSAGE_BYTES,
    MAX_MESSAGE_BYTES,
    CloseReason,
    ConnectionId,
    TransportEvent,
)

MAX_ACCEPTED_CONNECTIONS = 16  # for each endpoint, including those in their handshake
FLUSH_TIMEOUT_SECONDS = 1.0


class ConnectionTable:
    """Creates and runs connections. Its coroutines are for the thread of `loop`."""

    def __init__(self, loop: BackgroundLoop) -> None:
        self._loop = loop
        self._connection_ids = map(ConnectionId, itertools.count(1))
        self._visible: dict[ConnectionId, IrohConnection] = {}  # either thread may add
        self._running: dict[IrohConnection, asyncio.Task[None]] = {}  # for the loop's thread

    def get_connection(self, connection_id: ConnectionId) -> IrohConnection | None:
        """Return the connection with `connection_id`, unless the caller has seen it end."""
        return self._visible.get(connection_id)

    def poll_events(self) -> list[TransportEvent]:
        """Return the events of every connection."""
        events: list[TransportEvent] = []
        for connection_id, connection in self._visible.copy().items():
            events += connection.poll_events()
            if connection.is_released:
                del self._visible[connection_id]
        return events

    def disconnect(self, connection_id: ConnectionId) -> None:
        """Close the connection with `connection_id`, and discard its later events."""
        if connection := self._visible.pop(connection_id, None):
            connection.disconnect()

    def dial(self, handshake: Handshake) -> ConnectionId:
        """Start a connection with the outgoing `handshake`, and return its id."""
        connection = IrohConnection(next(self._connection_ids), self._loop, MAX_MESSAGE_BYTES)
        self._visible[connection.connection_id] = connection
        self._loop.call_soon(self._start_connection, connection, handshake)
        return connection.connection_id

    def _start_connection(self, connection: IrohConnection, handshake: Handshake) -> None:
        """Run `connection` in a new task."""
        task = self._running[connection] = self._loop.create_task(connection.run(handshake))
        task.add_done_callback(lambda _task: self._running.pop(connection))

    async def accept_connections(self, endpoint: IrohEndpoint) -> None:
        """Accept connections on `endpoint` until cancelled, then close them."""
        accepted: list[IrohConnection] = []
        try:
            while incoming := await endpoint.wait_for_incoming():
                accepted = [
                    connection
                    for connection in accepted
                    if connection in self._running or connection.connection_id in self._visible
                ]
                if len(accepted) >= MAX_ACCEPTED_CONNECTIONS:
                    await incoming.refuse()
                    continue
                connection = IrohConnection(
                    next(self._connection_ids), self._loop, MAX_ACCEPTED_MESSAGE_BYTES
                )
                accepted.append(connection)
                self._start_connection(
                    connection, partial(self._accept_connection, connection, incoming)
                )
        finally:
            await self._close_connections(accepted)

    async def _accept_connection(
        self, connection: IrohConnection, incoming: iroh.Incoming
    ) -> OpenConnection | CloseReason:
        """Perform the handshake of `incoming`. Only if it succeeds is `connection` reported."""
        result = await accept_incoming(incoming)
        if isinstance(result, OpenConnection):
            self._visible[connection.connection_id] = connection
        return result

    async def close_released(self, endpoint_id: str) -> None:
        """Close the connections to `endpoint_id` that only wait for an acknowledgement.

        While iroh has a connection to an endpoint id, it dials that id on the same path alone,
        which does not reach a new host with the same key.
        """
        await self._close_connections(
            [
                connection
                for connection in self._running
                if connection.is_released and connection.remote_endpoint_id == endpoint_id
            ]
        )

    async def close_all(self) -> None:
        """Close every connection."""
        await self._close_connections(list(self._running))

    async def _close_connections(self, connections: Iterable[IrohConnection]) -> None:
        """Close `connections`, waiting at most `FLUSH_TIMEOUT_SECONDS` for their messages."""
        running = {each: self._running[each] for each in connections if each in self._running}
        if not running:
            return
        for connection in running:
            connection.finish()
        await asyncio.wait(running.values(), timeout=FLUSH_TIMEOUT_SECONDS)
        for connection in running:
            connection.abort()
        await asyncio.wait(running.values())
