"""Announcing and finding games on the local network, with multicast DNS."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

lazy from zeroconf import DNSQuestionType, ServiceStateChange
lazy from zeroconf import Error as ZeroconfError
lazy from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from game.net.addresses import parse_socket_address
from game.net.announcement import (
    FoundGame,
    decode_announcement,
    encode_announcement,
    merge_announcements,
)
from game.net.background_loop import BackgroundLoop

__all__ = ["FoundGame", "GameBrowser", "GameDirectory", "announce_game", "browse_games"]

SERVICE_TYPE = "_coldspot._udp.local."
RECORD_TTL_SECONDS = 10  # after which a killed host's record expires
RESOLVE_TIMEOUT_MILLISECONDS = 3000
REFRESH_INTERVAL_SECONDS = 1.0
MAX_INSTANCES = 64


@asynccontextmanager
async def _open_mdns() -> AsyncIterator[AsyncZeroconf]:
    """Yield a responder. A second cancellation does not interrupt its withdrawal and closing."""
    mdns = AsyncZeroconf()
    try:
        yield mdns
    finally:
        closing = asyncio.create_task(mdns.async_close())
        try:
            await asyncio.shield(closing)
        finally:
            await asyncio.shield(closing)


async def announce_game(game: FoundGame) -> None:
    """Announce `game` until cancelled. Returns if the mDNS port cannot be opened."""
    instance = f"coldspot-{secrets.token_hex(8)}"  # distinct from a previous host's cached record
    addresses = list(filter(None, map(parse_socket_address, game.socket_addresses)))
    service = AsyncServiceInfo(
        SERVICE_TYPE,
        f"{instance}.{SERVICE_TYPE}",
        server=f"{instance}.local.",
        port=addresses[0].port,
        addresses=[address.ip_address.packed for address in addresses],
        properties=encode_announcement(game),
        host_ttl=RECORD_TTL_SECONDS,
        other_ttl=RECORD_TTL_SECONDS,
    )
    with suppress(OSError, RuntimeError, ZeroconfError):
        async with _open_mdns() as mdns:
            # A random instance name needs no probe for conflicts.
            await (await mdns.async_register_service(service, cooperating_responders=True))
            await asyncio.Event().wait()


class GameDirectory:
    """The games that are announced. Any thread may read `games`."""

    def __init__(self) -> None:
        self.games: list[FoundGame] = []
        self._games_by_instance: dict[str, FoundGame] = {}
        self._tasks_by_instance: dict[str, asyncio.Task[None]] = {}

    async def browse(self) -> None:
        """Keep `games` current until cancelled. Returns if the mDNS port cannot be opened."""
        with suppress(OSError, RuntimeError, ZeroconfError):
            async with _open_mdns() as mdns, asyncio.TaskGroup() as tasks:

                def handle_change(name: str, state_change: ServiceStateChange, **_: object) -> None:
                    """Start or stop tracking the service instance `name`."""
                    if state_change is ServiceStateChange.Removed:
                        self._remove_instance(name)
                    elif name not in self._tasks_by_instance and self._reserve_capacity():
                        task = tasks.create_task(self._track_instance(mdns, name))
                        self._tasks_by_instance[name] = task

                # Multicast answers, since a unicast one reaches only one process on a machine.
                async with AsyncServiceBrowser(
                    mdns.zeroconf, SERVICE_TYPE, [handle_change], question_type=DNSQuestionType.QM
                ):
                    await asyncio.Event().wait()

    def _reserve_capacity(self) -> bool:
        """Return whether another instance can be tracked, evicting an unresolved one if needed."""
        if len(self._tasks_by_instance) < MAX_INSTANCES:
            return True
        for name in self._tasks_by_instance:
            if name not in self._games_by_instance:
                self._remove_instance(name)
                return True
        return False

    def _remove_instance(self, name: str) -> None:
        """Stop tracking the service instance `name`."""
        if task := self._tasks_by_instance.pop(name, None):
            task.cancel()
        self._set_game(name, None)

    def _set_game(self, name: str, game: FoundGame | None) -> None:
        """Store `game` as the announcement of the service instance `name`."""
        if game:
            self._games_by_instance[name] = game
        else:
            self._games_by_instance.pop(name, None)
        self.games = merge_announcements(self._games_by_instance.values())

    async def _track_instance(self, mdns: AsyncZeroconf, name: str) -> None:
        """Resolve the service instance `name` repeatedly: from the cache, until that expires."""
        with suppress(ZeroconfError):  # `name` is malformed
            while True:
                service = AsyncServiceInfo(SERVICE_TYPE, name)
                is_resolved = await service.async_request(
                    mdns.zeroconf, RESOLVE_TIMEOUT_MILLISECONDS, DNSQuestionType.QM
                )
                game = decode_announcement(service.properties) if is_resolved else None
                self._set_game(name, game)
                await asyncio.sleep(REFRESH_INTERVAL_SECONDS)


@asynccontextmanager
async def browse_games() -> AsyncIterator[GameDirectory]:
    """Yield a directory that stays current within the context."""
    directory = GameDirectory()
    task = asyncio.create_task(directory.browse())
    try:
        yield directory
    finally:
        task.cancel()
        await asyncio.wait([task])


class GameBrowser:
    """Finds the games on the local network, on a background thread, until `close`."""

    def __init__(self) -> None:
        self._directory = GameDirectory()
        self._loop = BackgroundLoop("game browser")
        self._loop.call_soon(self._loop.create_task, self._directory.browse())

    def list_games(self) -> list[FoundGame]:
        """Return the games that are announced, sorted by name. Does not block."""
        return list(self._directory.games)

    def close(self) -> None:
        """Stop browsing, and close the sockets."""
        self._loop.close()
