"""The keys and dialogs that differ in a shared contract: chat, watching, and the vote to leave."""

from collections.abc import Callable
from functools import partial

from game.components.contract import LeaveVote
from game.engine.text import _
from game.net.messages import MAX_CHAT_LENGTH
from game.net.shared_session import SharedSession
from game.systems.evidence.journal import can_end_contract
from game.systems.queries import place_of
from game.ui.input.device_input import DeviceInput
from game.ui.presentation.game_presenter import GamePresenter
from game.ui.presentation.local_prediction import list_pending_actions
from game.ui.scenes.play.ending_dialogs import build_spirit_dialog, build_vote_dialog
from game.ui.scenes.play.play_input import PlayInput
from game.ui.scenes.shared_play.chat_scenes import ChatEntryScene, QuickChatScene
from game.ui.scenes.shared_play.spectator import Spectator
from game.ui.widgets.chat import ChatEntry
from game.ui.window import Scene

# The bindings that work while a teammate is watched. The others would move the unseen spirit.
_SPECTATOR_BINDINGS = frozenset({"pause", "journal", "more", "chat", "swap", "ping", "stopwatch"})


class SharedPlayInput(PlayInput):
    """Handles the tapped bindings of `scene`, which shows `session`."""

    def __init__(
        self,
        scene: Scene,
        session: SharedSession,
        send_chat: Callable[[str], None],
        device_input: DeviceInput,
        presenter: GamePresenter,
        open_pause_menu: Callable[[], None],
    ) -> None:
        super().__init__(scene, device_input, presenter, open_pause_menu)
        self._shared_session, self._send_chat = session, send_chat
        self.spectator = Spectator(device_input, presenter)
        # It outlives the scene that shows it, so that a death does not discard a typed message.
        self._chat_entry = ChatEntry(send_chat, MAX_CHAT_LENGTH)

    @property
    def has_voted(self) -> bool:
        """Whether the local player votes to leave, counting the actions not yet confirmed."""
        for action in reversed(list_pending_actions(self._shared_session)):
            if action.name in ("leave", "stay"):
                return action.name == "leave"
        return self._session.world.has(self._device_input.investigator, LeaveVote)

    def handle_binding(self, binding: str) -> None:
        """Open the chat, change the watched teammate, or handle `binding` as in solo play."""
        spectator = self.spectator
        if binding == "chat":
            self._open_chat()
        elif binding == "swap":
            if not spectator.is_dead:
                self._presenter.hud.show_toast(_("Only the dead can watch a teammate."))
            elif not spectator.list_living_names():
                self._presenter.hud.show_toast(_("Nobody is left alive."))
            else:
                spectator.watch_next()
        elif (
            binding == "interact"
            and spectator.is_dead
            and can_end_contract(self._session.world, self._device_input.investigator)
        ):
            self.open_leave_menu()
        elif not spectator.watched_name or binding in _SPECTATOR_BINDINGS:
            super().handle_binding(binding)

    def _submit_ping(self) -> None:
        """Submit `ping`. While a teammate is watched, it marks their position."""
        if self.spectator.watched_name:
            x, y, floor = self._presenter.view.get_eye_position()
            if floor == place_of(self._session.world, self._device_input.investigator).floor:
                self._device_input.submit_press("ping", f"{x:.2f}", f"{y:.2f}")
            else:
                self._presenter.hud.show_toast(_("Your spirit is on another floor."))
        else:
            super()._submit_ping()

    def _open_chat(self) -> None:
        """Open the entry line, or the list of phrases if a gamepad is in use."""
        window = self._window
        self._scene.push_scene(
            QuickChatScene(window, self._send_chat)
            if window.key_bindings.is_gamepad_active
            else ChatEntryScene(window, self._chat_entry)
        )

    def open_death_menu(self) -> None:
        """Let a dead player choose between the spirit and a teammate's viewpoint."""
        self._scene.push_scene(
            build_spirit_dialog(self._window, self.spectator.watch_next, self._open_journal)
        )

    def open_leave_menu(self) -> None:
        """Ask whether to cast or withdraw the vote to leave."""
        device_input, has_voted = self._device_input, self.has_voted
        with device_input.use_predicted_state():
            dialog = build_vote_dialog(
                self._window,
                self._session.world,
                device_input.investigator,
                has_voted,
                partial(device_input.submit_press, "stay" if has_voted else "leave"),
                partial(self._open_journal, self.open_leave_menu),
            )
        self._scene.push_scene(dialog)
