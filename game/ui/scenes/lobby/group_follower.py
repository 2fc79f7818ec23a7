"""Keeps the scene stack and the player's profile in step with a group."""

from collections.abc import Callable

from game.career.profile import Profile
from game.engine.text import _
from game.net.group import Group, GroupStatus
from game.net.shared_session import SharedSession
from game.ui.scenes.shared_play.shared_play_scene import create_shared_scene
from game.ui.widgets.dialog import Dialog
from game.ui.window import Scene

_MAX_FAILURE_LENGTH = 2000


class GroupFollower:
    """Opens each contract of `group` above `lobby_scene`, and closes that scene with the group.

    `on_join_failed` is called after the message that says why the group could not be joined.
    """

    def __init__(
        self, lobby_scene: Scene, group: Group, on_join_failed: Callable[[], None] | None
    ) -> None:
        self._lobby_scene, self._window, self._group = lobby_scene, lobby_scene.window, group
        self._on_join_failed = on_join_failed
        self._has_connected = False
        self._session: SharedSession | None = None  # the last one that was opened
        self._contract_scene: Scene | None = None
        self._career_profile: Profile | None = None  # the source of the group's loadout

    @property
    def is_contract_shown(self) -> bool:
        """Whether a contract's scene was on the stack at the last `update`."""
        return self._contract_scene is not None

    def update(self) -> bool:
        """Exchange the group's messages and apply their effects. Return False if it has closed."""
        group = self._group
        group.update()
        if group.status is GroupStatus.CLOSED:
            self._close_lobby()
            return False
        self._has_connected |= group.status is GroupStatus.CONNECTED
        if self._contract_scene not in self._window.scenes:
            self._contract_scene = None
        if group.session and group.session is not self._session:
            self._open_contract(group.session)
        self._update_loadout()
        return True

    def _update_loadout(self) -> None:
        """Send the career's gear to the group if it has changed, as after a purchase or a death."""
        career = self._window.career
        if career.profile is not self._career_profile:
            self._career_profile = career.profile
            loadout = career.shop.format_loadout(career.profile)
            if loadout != self._group.profile.loadout:
                self._group.update_profile(loadout=loadout)

    def _open_contract(self, session: SharedSession) -> None:
        """Replace the scenes above the lobby with that of `session`."""
        window, self._session = self._window, session
        while window.scenes[-1] is not self._lobby_scene:
            window.pop_scene()
        self._contract_scene = create_shared_scene(window, self._group)
        window.push_scene(self._contract_scene)

    def _close_lobby(self) -> None:
        """Close the lobby and the scenes above, which suspends a contract, and show any failure."""
        window, failure = self._window, self._group.failure
        window.pop_scene(self._lobby_scene)
        if failure:
            title = _("Disconnected") if self._has_connected else _("Could not join")
            choice = _("OK"), None if self._has_connected else self._on_join_failed
            window.push_scene(Dialog(window, title, failure[:_MAX_FAILURE_LENGTH], choice))
