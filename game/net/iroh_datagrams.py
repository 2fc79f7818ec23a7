"""Datagram I/O on an iroh connection, from the frame loop's thread and without blocking.

Awaiting a datagram on a background thread takes the GIL many times, each time after a wait for
the frame loop. Polling on the frame loop's own thread needs no thread switch.
"""

import asyncio
from collections.abc import Callable, Generator
from contextlib import suppress
from typing import cast

lazy import iroh

MAX_DATAGRAMS_PER_POLL = 64
MAX_SEND_BACKLOG_BYTES = 4000


class _InlineFuture:
    """The part of `asyncio.Future` that iroh's binding uses to wait for one poll."""

    _result: int | None = None

    def cancelled(self) -> bool:
        """Return False: nothing cancels this future."""
        return False

    def set_result(self, result: int) -> None:
        """Store the poll code `result`."""
        self._result = result

    def __await__(self) -> Generator[None, None, int]:
        """Return the poll code, suspending only if there is none."""
        while self._result is None:
            yield
        return self._result


class _InlineLoop:
    """The part of an event loop that iroh's binding uses. It runs callbacks immediately."""

    def create_future(self) -> _InlineFuture:
        """Return a new pending future."""
        return _InlineFuture()

    def call_soon_threadsafe(self, callback: Callable[..., object], *arguments: object) -> None:
        """Call `callback(*arguments)` on the current thread."""
        callback(*arguments)


_INLINE_LOOP = cast(asyncio.AbstractEventLoop, _InlineLoop())


class DatagramChannel:
    """The datagrams of one open `connection`.

    Unread datagrams stay in iroh's receive buffer, which is bounded and drops the oldest.
    """

    def __init__(self, connection: iroh.Connection) -> None:
        self._connection = connection
        self._send_buffer_bytes = connection.datagram_send_buffer_space()
        self._backlog_bytes = 0  # an upper bound, so that most sends need not query iroh

    def send_datagram(self, payload: bytes) -> None:
        """Send `payload`, unless the connection is closed or `MAX_SEND_BACKLOG_BYTES` are unsent.

        Without that limit, an outage would end with a burst of stale datagrams.
        """
        if self._backlog_bytes >= MAX_SEND_BACKLOG_BYTES:
            free_bytes = self._connection.datagram_send_buffer_space()
            self._backlog_bytes = self._send_buffer_bytes - free_bytes
            if self._backlog_bytes >= MAX_SEND_BACKLOG_BYTES:
                return
        self._backlog_bytes += len(payload)
        with suppress(iroh.IrohError):
            self._connection.send_datagram(payload)

    def read_datagrams(self) -> list[bytes]:
        """Return the datagrams that have arrived, at most `MAX_DATAGRAMS_PER_POLL` of them."""
        payloads: list[bytes] = []
        previous_loop = asyncio._get_running_loop()
        asyncio._set_running_loop(_INLINE_LOOP)
        try:
            while len(payloads) < MAX_DATAGRAMS_PER_POLL:
                read = self._connection.read_datagram()
                try:
                    read.send(None)
                except StopIteration as completion:
                    payloads.append(completion.value)
                except iroh.IrohError:  # closed, which the stream's reader reports
                    break
                else:
                    read.close()  # cancelling a pending read loses no datagram
                    break
        finally:
            asyncio._set_running_loop(previous_loop)
        return payloads
