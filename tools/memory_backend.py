"""An in-memory `NetworkBackend`, for windows that a test or a tool drives."""

from game.net.announcement import FoundGame
from game.net.memory_transport import MemoryNetwork
from game.ui.network_backend import NetworkBackend


class MemoryGameLister:
    """Lists the games that are hosted on `network`. Each is named after its address."""

    def __init__(self, network: MemoryNetwork) -> None:
        self._network = network

    def list_games(self) -> list[FoundGame]:
        """Return a game for each transport that is hosting."""
        return [
            FoundGame(
                transport.host_addresses[0],
                transport.address.endpoint_id,
                transport.host_addresses,
                transport.hosted_code if transport.is_open else None,
            )
            for transport in self._network.transports
            if transport.hosted_code
        ]

    def close(self) -> None:
        """Do nothing, since nothing was opened."""


def create_memory_backend(network: MemoryNetwork) -> NetworkBackend:
    """Return a backend that uses `network` and its clock, in online mode too."""
    return NetworkBackend(
        lambda _is_online, _relay_url, _port: network.create_transport(),
        lambda: MemoryGameLister(network),
        network.get_time,
    )
