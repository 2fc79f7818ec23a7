"""Dialing with retries and a timeout, at a known address or through the announcements."""

import asyncio
from contextlib import suppress

from game.net.discovery import browse_games
from game.net.iroh_connection import OpenConnection
from game.net.iroh_endpoint import IrohEndpoint
from game.net.transport import MAX_SOCKET_ADDRESSES, CloseReason, PeerAddress

DIAL_TIMEOUT_SECONDS = 8.0
LOOKUP_TIMEOUT_SECONDS = 6.0  # covers the first three mDNS queries
RETRY_INTERVAL_SECONDS = 0.5
LOOKUP_POLL_INTERVAL_SECONDS = 0.05


async def dial_address(
    endpoint: IrohEndpoint, address: PeerAddress
) -> OpenConnection | CloseReason:
    """Connect to `address`, retrying until it answers or `DIAL_TIMEOUT_SECONDS` have passed."""
    with suppress(TimeoutError):
        async with asyncio.timeout(DIAL_TIMEOUT_SECONDS):
            while (result := await endpoint.connect(address)) is CloseReason.UNREACHABLE:
                await asyncio.sleep(RETRY_INTERVAL_SECONDS)
            return result
    return CloseReason.UNREACHABLE


async def dial_announced(endpoint: IrohEndpoint, endpoint_id: str) -> OpenConnection | CloseReason:
    """Connect to `endpoint_id` at every address that is announced for it.

    An announcement may be a killed host's, so each new address restarts the attempt.
    """
    loop = asyncio.get_running_loop()
    start_time = loop.time()
    dialed_addresses: tuple[str, ...] = ()
    attempt: asyncio.Task[OpenConnection | CloseReason] | None = None
    retry_time = start_time
    async with browse_games() as directory, asyncio.TaskGroup() as tasks:
        try:
            while (elapsed := loop.time() - start_time) < DIAL_TIMEOUT_SECONDS:
                if attempt and attempt.done():
                    if isinstance(result := attempt.result(), OpenConnection):
                        return result
                    attempt, retry_time = None, loop.time() + RETRY_INTERVAL_SECONDS
                games = {game.endpoint_id: game for game in directory.games}
                if game := games.get(endpoint_id):
                    addresses = game.socket_addresses[:MAX_SOCKET_ADDRESSES]
                    is_retry_due = not attempt and loop.time() >= retry_time
                    if is_retry_due or not set(addresses) <= set(dialed_addresses):
                        if attempt:
                            attempt.cancel()
                        dialed_addresses = addresses
                        address = PeerAddress(endpoint_id=endpoint_id, socket_addresses=addresses)
                        attempt = tasks.create_task(endpoint.connect(address))
                elif games and not dialed_addresses and elapsed >= LOOKUP_TIMEOUT_SECONDS:
                    return CloseReason.WRONG_CODE
                await asyncio.sleep(LOOKUP_POLL_INTERVAL_SECONDS)
        finally:
            if attempt:
                attempt.cancel()
    return CloseReason.UNREACHABLE
