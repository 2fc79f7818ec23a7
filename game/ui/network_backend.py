"""A window's access to the network, which tests replace with an in-memory one."""

import time
from collections.abc import Callable
from typing import NamedTuple, Protocol

from game.net.announcement import FoundGame
from game.net.transport import Transport


class GameLister(Protocol):
    """Finds the games on the local network. `GameBrowser` is the real one."""

    def list_games(self) -> list[FoundGame]:
        """Return the games that are announced. Does not block."""

    def close(self) -> None:
        """Stop looking for games."""


class NetworkBackend(NamedTuple):
    """The factories and the clock for co-op. Nothing is opened until a factory is called."""

    create_transport: Callable[[bool, str | None, int], Transport]  # is_online, relay_url, port
    create_game_lister: Callable[[], GameLister]
    get_time: Callable[[], float] = time.monotonic
