"""One connection of `IrohTransport`: its reliable stream, its event queue and its shutdown."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress

lazy import iroh

from game.net.background_loop import BackgroundLoop
from game.net.framing import FrameDecoder, OversizedMessageError, encode_frame
from game.net.iroh_datagrams import DatagramChannel
from game.net.transport import (
    MAX_DATAGRAM_BYTES,
    MAX_MESSAGE_BYTES,
    CloseReason,
    Connected,
    ConnectionId,
    Disconnected,
    Received,
    TransportEvent,
)

CHUNK_BYTES = 16_384
MAX_QUEUED_EVENTS = 256
MAX_QUEUED_BYTES = 256_000
MAX_UNSENT_BYTES = 3 * MAX_MESSAGE_BYTES
LINGER_TIMEOUT_SECONDS = 10.0


class OpenConnection:
    """A QUIC connection after its handshake, and its only stream."""

    def __init__(self, connection: iroh.Connection, stream: iroh.BiStream) -> None:
        self.connection = connection
        self.stream = stream


type Handshake = Callable[[], Awaitable[OpenConnection | CloseReason]]


class IrohConnection:
    """A connection from the start of its handshake. Its two threads share only `_events`.

    `poll_events`, `send_reliable`, `send_datagram` and `disconnect` are for the caller's thread.
    The other methods are for the thread of `loop`.
    """

    def __init__(
        self, connection_id: ConnectionId, loop: BackgroundLoop, max_message_bytes: int
    ) -> None:
        self.connection_id = connection_id
        self.remote_endpoint_id: str | None = None  # set once the handshake succeeds
        self.is_released = False  # whether the caller has seen or requested the end
        self._loop = loop
        self._decoder = FrameDecoder(max_message_bytes)
        self._events: deque[TransportEvent] = deque()
        self._is_open = False  # whether the caller has seen `Connected`
        self._datagrams: DatagramChannel | None = None
        self._queued_bytes = 0
        self._queue_drained = asyncio.Event()
        self._is_reader_paused = False
        self._unsent = bytearray()
        self._writer_wakeup = asyncio.Event()
        self._is_finishing = False
        self._close_reason = CloseReason.CLOSED
        self._close_requested = asyncio.Event()

    def poll_events(self) -> list[TransportEvent]:
        """Return the queued events, then the datagrams that have arrived."""
        events = [self._events.popleft() for _index in range(len(self._events))]
        if self._is_reader_paused:
            self._loop.call_soon(self._queue_drained.set)
        if events:
            self.is_released = isinstance(events[-1], Disconnected)
            self._is_open = not self.is_released
        if self._is_open and (datagrams := self._datagrams):
            for payload in datagrams.read_datagrams():
                if len(payload) > MAX_DATAGRAM_BYTES:
                    self._loop.call_soon(self.abort, CloseReason.OVERSIZED)
                    break
                events.append(Received(self.connection_id, payload))
        return events

    def send_datagram(self, payload: bytes) -> None:
        """Send `payload` as a datagram, if the connection is open."""
        if self._is_open and (datagrams := self._datagrams):
            datagrams.send_datagram(payload)

    def send_reliable(self, payload: bytes) -> None:
        """Queue `payload` for the stream, if the connection is open."""
        if self._is_open:
            self._loop.call_soon(self._queue_frame, encode_frame(payload))

    def disconnect(self) -> None:
        """Cancel the handshake, or close once the reliable messages are delivered."""
        self.is_released = True
        self._loop.call_soon(self.finish)

    def finish(self) -> None:
        """Close once the remote side acknowledges the stream, or after a timeout."""
        if self.remote_endpoint_id is None:
            self.abort()
        elif not self._is_finishing:
            self._is_finishing = True
            self._writer_wakeup.set()
            asyncio.get_running_loop().call_later(LINGER_TIMEOUT_SECONDS, self.abort)

    def abort(self, reason: CloseReason = CloseReason.CLOSED) -> None:
        """Close immediately. The first `reason` is the one that `Disconnected` reports."""
        if not self._close_requested.is_set():
            self._close_reason = reason
            self._close_requested.set()

    async def run(self, handshake: Handshake) -> None:
        """Perform `handshake`, and exchange messages until the connection ends."""
        try:
            async with asyncio.TaskGroup() as tasks:
                exchange = tasks.create_task(self._open_and_exchange(handshake))
                await self._close_requested.wait()
                exchange.cancel()
        finally:
            self._datagrams = None
            self._unsent.clear()
            self._events.append(Disconnected(self.connection_id, self._close_reason))

    async def _open_and_exchange(self, handshake: Handshake) -> None:
        """Perform `handshake`, then run the stream's reader and writer until cancelled."""
        result = await handshake()
        if isinstance(result, CloseReason):
            self.abort(result)
            return
        connection, stream = result.connection, result.stream
        try:
            self._datagrams = DatagramChannel(connection)
            self.remote_endpoint_id = connection.remote_id().to_bytes().hex()
            self._events.append(Connected(self.connection_id, self.remote_endpoint_id))
            # A cancelled TaskGroup leaves this frame in a reference cycle, and so the port bound.
            await asyncio.gather(
                self._read_stream(stream.recv()),
                self._write_stream(stream.send()),
                self._reject_extra_stream(connection.accept_bi),
                self._reject_extra_stream(connection.accept_uni),
            )
        finally:
            connection.close(0, b"")

    async def _read_stream(self, stream: iroh.RecvStream) -> None:
        """Queue the messages of `stream`, and close the connection at its end."""
        try:
            while chunk := await stream.read(CHUNK_BYTES):
                for payload in self._decoder.decode_chunk(chunk):
                    await self._queue_message(payload)
        except OversizedMessageError:
            self.abort(CloseReason.OVERSIZED)
        except iroh.IrohError:
            pass  # the connection is closed, and its buffered data has been read
        self.abort()

    async def _queue_message(self, payload: bytes) -> None:
        """Queue `payload` once there is capacity. Until then, flow control blocks the sender."""
        while self._events and (
            len(self._events) >= MAX_QUEUED_EVENTS or self._queued_bytes >= MAX_QUEUED_BYTES
        ):
            self._queue_drained.clear()
            self._is_reader_paused = True
            await self._queue_drained.wait()
            self._is_reader_paused = False
        self._queued_bytes = len(payload) + (self._queued_bytes if self._events else 0)
        self._events.append(Received(self.connection_id, payload))

    def _queue_frame(self, frame: bytes) -> None:
        """Pass `frame` to the writer, or close the connection if the remote side is not reading."""
        if len(self._unsent) + len(frame) > MAX_UNSENT_BYTES:
            self.abort()
        elif not self._is_finishing and not self._close_requested.is_set():
            self._unsent += frame
            self._writer_wakeup.set()

    async def _write_stream(self, stream: iroh.SendStream) -> None:
        """Write the queued frames to `stream`. After `finish`, wait for their acknowledgement."""
        with suppress(iroh.IrohError):  # the reader closes, once it has read what arrived
            while self._unsent or not self._is_finishing:
                if chunk := bytes(self._unsent[:CHUNK_BYTES]):
                    del self._unsent[:CHUNK_BYTES]
                    await stream.write_all(chunk)
                else:
                    self._writer_wakeup.clear()
                    await self._writer_wakeup.wait()
            await stream.finish()
            await stream.stopped()
            self.abort()

    async def _reject_extra_stream(self, accept_stream: Callable[[], Awaitable[object]]) -> None:
        """Close if `accept_stream` returns, since iroh would buffer that stream's data."""
        with suppress(iroh.IrohError):
            await accept_stream()
            self.abort(CloseReason.OVERSIZED)
