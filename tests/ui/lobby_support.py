"""Windows and windowless peers that share one in-memory network."""

from game.career.preferences import Preferences
from game.net.join_code import Invitation, format_code
from game.net.launching import HostOptions, JoinOptions, open_guest_group, open_host_group
from game.ui.scenes.lobby.lobby_scene import LobbyScene
from tests.ui.helpers import find_button_index

FRAME_SECONDS = 0.1


class LobbyDriver:
    """Drives the window of `ui_driver`, and the windowless `peers` on its network."""

    def __init__(self, ui_driver):
        self.ui_driver, self.window, self.network = ui_driver, ui_driver.window, ui_driver.network
        self.peers = []
        self.window.update_preferences(player_name="Ada", calm_offered=True)

    @property
    def group(self):
        """The group of the window's lobby."""
        return next(scene.group for scene in self.window.scenes if isinstance(scene, LobbyScene))

    def run_for(self, seconds=0.5):
        """Advance the network, the peers and the window by `seconds`."""
        for _frame in range(round(seconds / FRAME_SECONDS)):
            self.network.advance_time(FRAME_SECONDS)
            for peer in self.peers:
                peer.update()
                if peer.session:
                    peer.session.advance_frame(FRAME_SECONDS, False)
            self.ui_driver.run_frame(dt=FRAME_SECONDS)

    def press_buttons(self, *labels):
        """Press the button with each of `labels`, and let the messages arrive."""
        for label in labels:
            self.ui_driver.top_scene.focused_index = find_button_index(self.ui_driver, label)
            self.ui_driver.tap_keys("RETURN")
            self.run_for()

    def host_group(self):
        """Go from the title screen to the lobby of a new group."""
        self.press_buttons("Play together", "Host on the local network")

    def join_group(self, host):
        """Go from the title screen to the lobby of the group `host`, by typing its code."""
        self.press_buttons("Play together", "Join on the local network")
        self.ui_driver.type_text(format_code(host.code).lower())
        self.press_buttons("Join")

    def add_host(self, name="Hal", rules=None):
        """Return a new windowless host."""
        return self._add_peer(open_host_group, HostOptions(name=name), rules)

    def add_guest(self, name, code=None):
        """Return a new windowless peer that has tried to join `code`, or else the window."""
        invitation = Invitation(code or self.group.code, None)
        return self._add_peer(open_guest_group, JoinOptions(name=name, invitation=invitation))

    def _add_peer(self, open_group, options, rules=None):
        backend = self.window.network_backend
        peer = open_group(
            rules or self.window.rules,
            Preferences(),
            options,
            backend.create_transport,
            backend.get_time,
        )
        self.peers.append(peer)
        self.run_for()
        return peer

    def close(self):
        """Close the peers and their sessions."""
        for peer in self.peers:
            if peer.session:
                peer.session.close()
            peer.close()
        self.peers.clear()
