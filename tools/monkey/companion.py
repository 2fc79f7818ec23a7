"""A second player on the monkey's in-memory network, without a window."""

from random import Random

from game.career.contract_setup import build_play_settings
from game.career.preferences import Preferences
from game.engine.errors import find_mod_failure
from game.lab.replication import execute_replicated_command
from game.net.group import Group, GroupStatus
from game.net.join_code import Invitation
from game.net.launching import HostOptions, JoinOptions, open_guest_group, open_host_group
from game.net.memory_transport import MemoryNetwork
from game.net.messages import ContractOffer
from game.ui.scenes.lobby.lobby_scene import LobbyScene
from game.ui.scenes.lobby.play_together_scene import PlayTogetherScene
from game.ui.window import Window
from tools.memory_backend import create_memory_backend
from tools.monkey.commands import EDGE_CASE_TOKENS

_NAMES = ("Sam", "W" * 20, "{name} %s", "Zoé 幽霊")
_ACTION_PROBABILITY, _LEAVE_PROBABILITY = 0.03, 0.003  # for each frame


class Companion:
    """Gives `window` an in-memory network, on which it joins that window's group or hosts one."""

    def __init__(self, window: Window, rng: Random) -> None:
        self._window, self._rng = window, rng
        self._network = MemoryNetwork(rng.choice((0, 0.15)), loss=0.02, seed=rng.randrange(1000))
        window.network_backend = self._backend = create_memory_backend(self._network)
        self._group: Group | None = None

    def close(self) -> None:
        """Leave the group, if any."""
        if group := self._group:
            if group.session:
                group.session.close()
            group.close()
        self._group = None

    def update(self, dt: float) -> None:
        """Advance the network and this player by `dt` seconds. A mod's failure makes it leave."""
        self._network.advance_time(dt)
        try:
            self._update_player(dt)
        except Exception as error:
            if not find_mod_failure(error):
                raise
            self.close()

    def _update_player(self, dt: float) -> None:
        """Follow the window's menus, run the shared contract for `dt` seconds, and act."""
        scenes = self._window.scenes
        if not any(isinstance(scene, PlayTogetherScene | LobbyScene) for scene in scenes):
            self.close()
            return
        lobby = next((scene for scene in scenes if isinstance(scene, LobbyScene)), None)
        group = self._group = self._group or self._open_group(lobby)
        group.execute_command = execute_replicated_command
        group.update()
        if session := group.session:
            session.advance_frame(dt, False)
            if session.contract.is_over or session.is_suspended:
                session.close()
        is_apart = lobby and lobby.group.is_host and lobby.group.code != group.code
        has_left = self._rng.random() < _LEAVE_PROBABILITY
        if group.status is GroupStatus.CLOSED or is_apart or has_left:
            self.close()
        elif group.status is GroupStatus.CONNECTED and self._rng.random() < _ACTION_PROBABILITY:
            self._act_randomly(group)

    def _open_group(self, lobby: LobbyScene | None) -> Group:
        """Join the group of `lobby`, or else host an open game."""
        rules, name = self._window.rules, self._rng.choice(_NAMES)
        factories = self._backend.create_transport, self._backend.get_time
        if lobby:
            options = JoinOptions(name=name, invitation=Invitation(lobby.group.code, None))
            return open_guest_group(rules, Preferences(), options, *factories)
        group = open_host_group(rules, Preferences(), HostOptions(name=name), *factories)
        group.transport.set_open(True)
        group.set_offer(ContractOffer(settings=build_play_settings(rules, []), pays=True))
        return group

    def _act_randomly(self, group: Group) -> None:
        """Chat, change the ready mark or, as a host with guests, start a contract or kick."""
        sample, guests = self._rng.random(), group.state.members[1:]
        if sample < 0.5:
            group.send_chat(self._rng.choice(EDGE_CASE_TOKENS))
        elif not (group.is_host and guests):
            group.update_profile(is_ready=not group.profile.is_ready)
        elif sample > 0.95:
            group.kick_guest(guests[0].name)
        elif not group.state.contract_id:
            group.start_contract(build_play_settings(self._window.rules, ["bots=1"]), True)
