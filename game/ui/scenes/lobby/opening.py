"""Creates a group on a window's network, and the lobby that shows it."""

from collections.abc import Callable

from game.engine.errors import BadInput
from game.engine.text import _
from game.lab.replication import execute_replicated_command
from game.net.launching import HostOptions, JoinOptions, open_guest_group, open_host_group
from game.ui.network_backend import NetworkBackend
from game.ui.scenes.lobby.contract_choice import ContractChoice
from game.ui.scenes.lobby.lobby_scene import LobbyScene
from game.ui.window import Window


def get_unavailable_message() -> str:
    """Return the message for a window without a network backend."""
    return _("Co-op needs the iroh package, which has no build for Intel Macs.")


def create_host_lobby(window: Window, options: HostOptions, choice: ContractChoice) -> LobbyScene:
    """Host a new group that is offered `choice`. Raises `BadInput` if the network cannot open."""
    backend = _require_backend(window)
    group = open_host_group(
        window.rules, window.preferences.value, options, backend.create_transport, backend.get_time
    )
    group.execute_command = execute_replicated_command
    return LobbyScene(window, group, options.is_online, choice)


def create_guest_lobby(
    window: Window, options: JoinOptions, on_join_failed: Callable[[], None] | None = None
) -> LobbyScene:
    """Start to join a group. Raises `BadInput` if the network cannot open."""
    backend = _require_backend(window)
    group = open_guest_group(
        window.rules, window.preferences.value, options, backend.create_transport, backend.get_time
    )
    group.execute_command = execute_replicated_command
    return LobbyScene(window, group, options.is_online, on_join_failed=on_join_failed)


def _require_backend(window: Window) -> NetworkBackend:
    """Return the network backend of `window`, or raise `BadInput` if it has none."""
    if not window.network_backend:
        raise BadInput(get_unavailable_message())
    return window.network_backend
