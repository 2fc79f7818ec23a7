"""The scene of a contract that a group plays together."""

import pygame

from game.career.active_contract import ActiveContract
from game.components.investigator import Death
from game.contract.event_log import LogEntry
from game.engine.errors import BadInput
from game.engine.events import Event
from game.engine.text import _
from game.net.group import Group, GroupStatus
from game.net.shared_session import SharedSession
from game.session.action_queue import StampedAction
from game.systems.investigator.actions import Action
from game.ui.input.lab_keys import LAB_KEYS
from game.ui.presentation.local_prediction import LocalPrediction
from game.ui.render.ui_painter import UiPainter
from game.ui.scenes.lab.lab_scene import LabScene, Shortcut
from game.ui.scenes.play.play_scene import PlayScene
from game.ui.scenes.play.result_scene import ResultScene
from game.ui.scenes.shared_play.chat_scenes import ChatEntryScene
from game.ui.scenes.shared_play.group_feed import GroupFeed
from game.ui.scenes.shared_play.group_menu_scene import GroupMenuScene
from game.ui.scenes.shared_play.group_status import GroupStatusReporter
from game.ui.scenes.shared_play.shared_play_input import SharedPlayInput
from game.ui.window import Scene, Window

_EXTRA_CHAT_KEYS = (pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER)  # unless they are bound


def create_shared_scene(window: Window, group: Group) -> Scene:
    """Return the scene of the open session of `group`, which is the lab's for a lab's host."""
    session = group.session
    assert session is not None
    active_contract = ActiveContract.join_shared(
        window.career,
        session,
        window.notices,
        session.contract_id,
        session.pays,
        can_suspend=not group.is_lab,
    )
    scene_type = SharedLabScene if group.is_lab and group.is_host else SharedPlayScene
    return scene_type(window, active_contract, group)


class SharedPlayScene(PlayScene):
    """Plays the session of `group`, which nothing pauses. The lobby below it updates `group`."""

    session: SharedSession
    play_input: SharedPlayInput

    def __init__(self, window: Window, active_contract: ActiveContract, group: Group) -> None:
        super().__init__(window, active_contract)
        self.group, session, presenter = group, self.session, self.presenter
        self.death_sequence = None  # the spectator replaces it
        self.play_input = SharedPlayInput(
            self, session, group.send_chat, self.device_input, presenter, self.open_pause_menu
        )
        self._spectator = self.play_input.spectator
        self._prediction = LocalPrediction(session, presenter)
        self.device_input.use_predicted_state = self._prediction.use_predicted_state
        self._feed = GroupFeed()
        presenter.hud.draw_group_feed = self._feed.draw
        self._reporter = GroupStatusReporter(window, group, session, self._feed)
        self._reporter.move_messages(window.notices)
        self._is_death_unseen = False

    def close(self) -> None:
        """Close the contract, and let menus fade the ambient sounds out again."""
        self.window.audio.keeps_ambience = False
        super().close()

    # Notifications from the session

    def on_event(self, event: Event, entry: LogEntry) -> None:
        """Present `event`, and note the death of the local investigator."""
        super().on_event(event, entry)
        if isinstance(event, Death) and event.who == self.device_input.investigator:
            self._is_death_unseen = True

    def on_action_submitted(self, action: Action) -> None:
        """Show the expected effects of `action` at once."""
        self._prediction.add_action(action)

    def on_action_rejected(self, stamped: StampedAction, error: BadInput) -> None:
        """Show `error` if the rejected action was this player's."""
        if stamped.action.who == self.device_input.investigator_name:
            self.presenter.hud.show_toast(str(error))

    def on_world_replaced(self) -> None:
        """Keep the view, with its caches and what it has seen, if the site is the same."""
        view, contract = self.presenter.view, self.session.contract
        # A lab's host may have started another contract on that site.
        if contract.site is view.site and not self.session.is_lab:
            view.replace_world(contract.world)
        super().on_world_replaced()
        self._spectator.apply_viewpoint()

    # Input and menus

    def handle_event(self, event: pygame.Event) -> None:
        """Pass `event` to the controls. Losing focus only releases the keys."""
        is_key_down = event.type == pygame.KEYDOWN
        binding = self.key_bindings.action_by_scancode.get(event.scancode) if is_key_down else None
        if event.type == pygame.WINDOWFOCUSLOST:
            self.device_input.release_all()
        elif is_key_down and not binding and event.scancode in _EXTRA_CHAT_KEYS:
            self.play_input.handle_binding("chat")
        elif not self._spectator.watched_name:
            super().handle_event(event)
        elif binding:
            self.play_input.handle_binding(binding)

    def open_pause_menu(self) -> None:
        """Open the group's menu."""
        self.push_scene(
            GroupMenuScene(
                self.window,
                self.group,
                self.session,
                self.play_input,
                self._format_summary,
                self._abandon_contract,
                self._leave_group,
            )
        )

    def _leave_group(self) -> None:
        """Suspend this player's copy and, if that succeeds, leave the group."""
        self.window.progress_label = _("Saving the contract")
        if not self.active_contract.can_suspend or self.active_contract.suspend():
            self._close_with_group()

    def _abandon_contract(self) -> None:
        """Give up this player's copy and pay, and leave the group."""
        self.active_contract.abandon()
        self._close_with_group()

    def _close_with_group(self) -> None:
        """Close the group, this scene, and the lobby below it."""
        scenes, group = self.window.scenes, self.group
        lowest_scene = next(
            (scene for scene in scenes if getattr(scene, "group", None) is group), self
        )
        self.window.pop_scene(lowest_scene)
        group.close()

    # Frames

    def _advance_frame(self, dt: float, is_menu_open: bool) -> None:
        """Advance the contract, the HUD's lines and the death sequence, also under a menu."""
        session, window = self.session, self.window
        if session.is_suspended or self.group.status is GroupStatus.CLOSED:
            window.pop_scene(self)  # closing suspends this player's copy
            return
        window.audio.keeps_ambience = False
        super()._advance_frame(dt, is_menu_open)
        if self not in window.scenes:
            return
        window.audio.keeps_ambience = is_menu_open
        self._prediction.update(dt)
        self._reporter.update(dt, self.device_input.investigator)
        if self._is_death_unseen:  # the killer is always seen
            self._is_death_unseen = False
            if window.scenes[-1] is not self:
                window.pop_scene(window.scenes[window.scenes.index(self) + 1])
        self._spectator.update(dt, self.play_input.open_death_menu, self.play_input.open_leave_menu)
        if not self._is_hud_shown:
            self.presenter.hud.captions.advance_time(dt)

    def _add_result_choices(self, result_scene: ResultScene) -> None:
        """Offer the debrief and the recording. Closing `result_scene` returns to the lobby."""
        self.window.audio.play_sound("engine")
        result_scene.return_label = _("Back to the lobby")
        self._add_recording_choices(result_scene)

    @property
    def _is_hud_shown(self) -> bool:
        """Whether no menu covers the HUD. The chat's entry line does not."""
        return super()._is_hud_shown or isinstance(self.window.scenes[-1], ChatEntryScene)

    def draw(self, painter: UiPainter, dt: float) -> None:
        """Draw the contract with the local investigator's predicted state."""
        self._feed.shows_history = isinstance(self.window.scenes[-1], ChatEntryScene)
        if self._is_hud_shown:  # a dialog would stop the player, perhaps during a hunt
            self._reporter.move_messages(self.window.notices)
        self.presenter.hud.is_spectating = bool(self._spectator.watched_name)
        with self.device_input.use_predicted_state():
            super().draw(painter, dt)


class SharedLabScene(SharedPlayScene, LabScene):
    """The lab of a group's host. Its commands reach every peer."""

    def __init__(self, window: Window, active_contract: ActiveContract, group: Group) -> None:
        super().__init__(window, active_contract, group)
        self._feed.uses_left_column = False
        self.lab_session.reload_callback = None  # the guests would keep the previous rules

    def handle_event(self, event: pygame.Event) -> None:
        """Give the lab its keys first, Enter included, also while a teammate is watched."""
        if event.type == pygame.KEYDOWN and event.scancode in LAB_KEYS:
            LabScene.handle_event(self, event)
        else:
            super().handle_event(event)

    def _build_shortcuts(self) -> dict[int, Shortcut]:
        """Return the lab's shortcuts, except taking another seat and reloading the mods."""
        shortcuts = super()._build_shortcuts()
        del shortcuts[pygame.KSCAN_O], shortcuts[pygame.KSCAN_END]
        return shortcuts
