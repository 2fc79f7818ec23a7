"""The endpoint of a join code, and its announcement."""

import asyncio
from contextlib import suppress

lazy import iroh

from game.net.addresses import get_bind_error
from game.net.discovery import FoundGame, announce_game
from game.net.iroh_connection_table import ConnectionTable
from game.net.iroh_endpoint import ADDRESS_REFRESH_INTERVAL_SECONDS, IrohEndpoint, NetworkMode
from game.net.join_code import derive_secret_key

BIND_RETRY_INTERVAL_SECONDS = 1.0
PORT_RELEASE_TIMEOUT_SECONDS = 0.4  # iroh releases a closed endpoint's port asynchronously
PORT_POLL_INTERVAL_SECONDS = 0.02


class Hosting:
    """Hosts `code` under `name`, on `port` if it is free. Any thread may read the addresses."""

    def __init__(self, code: str, name: str, port: int, is_open: bool) -> None:
        self.socket_addresses: tuple[str, ...] = ()
        self._code = code
        self._name = name
        self._port = port
        self._is_open = is_open
        self._settings_changed = asyncio.Event()

    def set_open(self, is_open: bool) -> None:
        """Set whether the announcement carries the code."""
        self._is_open = is_open
        self._settings_changed.set()

    async def run(self, mode: NetworkMode, connections: ConnectionTable) -> None:
        """Bind the endpoint, and accept into `connections` until cancelled."""
        endpoint = await self._bind_endpoint(mode)
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(connections.accept_connections(endpoint))
                await self._publish_address(endpoint, tasks, is_announced=not mode.is_online)
        finally:
            await endpoint.close()

    async def _bind_endpoint(self, mode: NetworkMode) -> IrohEndpoint:
        """Return the endpoint of the code, retrying while the system refuses every port."""
        secret_key = await asyncio.to_thread(derive_secret_key, self._code)
        with suppress(TimeoutError):
            async with asyncio.timeout(PORT_RELEASE_TIMEOUT_SECONDS):
                while get_bind_error(self._port):
                    await asyncio.sleep(PORT_POLL_INTERVAL_SECONDS)
        while True:
            try:
                return await IrohEndpoint.bind(mode, secret_key, self._port)
            except iroh.IrohError:
                await asyncio.sleep(BIND_RETRY_INTERVAL_SECONDS)

    async def _publish_address(
        self, endpoint: IrohEndpoint, tasks: asyncio.TaskGroup, is_announced: bool
    ) -> None:
        """Keep `socket_addresses` current and, if `is_announced`, an announcer in `tasks`."""
        announced_game: FoundGame | None = None
        announcer: asyncio.Task[None] | None = None
        while True:
            address = endpoint.read_address()
            self.socket_addresses = address.socket_addresses
            code = self._code if self._is_open else None
            game = FoundGame(self._name, address.endpoint_id, address.socket_addresses, code)
            if is_announced and game != announced_game:
                if announcer:
                    announcer.cancel()
                announced_game, announcer = game, tasks.create_task(announce_game(game))
            self._settings_changed.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(ADDRESS_REFRESH_INTERVAL_SECONDS):
                    await self._settings_changed.wait()
