"""The scene that presents a contract in play."""

from collections.abc import Collection
from functools import partial
from typing import Self

import pygame

from game.career.active_contract import ActiveContract
from game.components.settings import Difficulty, Settings
from game.contract.event_log import LogEntry
from game.contract.settings import generate_seed
from game.engine.errors import BadInput
from game.engine.events import Event
from game.engine.text import _
from game.session.game_session import GameSession
from game.session.listener import SessionListener
from game.session.restarting import find_fallback_plan
from game.session.seats import Seat
from game.site.plan import MapDefinition
from game.systems.investigator.movement import HELD_MOVEMENT_ACTIONS
from game.systems.investigator.players import is_shared
from game.ui.hud.tutorial_guide import TutorialGuide
from game.ui.input.device_input import DeviceInput
from game.ui.presentation.game_presenter import GamePresenter
from game.ui.presentation.photo_encoding import capture_photos
from game.ui.render.ui_painter import UiPainter
from game.ui.scenes.debrief.debrief_scene import DebriefScene, open_recording_scene
from game.ui.scenes.play.death_sequence import DeathSequence
from game.ui.scenes.play.pause_scene import PauseScene
from game.ui.scenes.play.play_input import PlayInput
from game.ui.scenes.play.result_scene import ResultScene
from game.ui.widgets.dialog import Dialog
from game.ui.window import Scene, Window


class PlayScene(Scene, SessionListener):
    """Shows `active_contract` from its local seat, and passes input and frame times to it."""

    # So that a key held while a menu closes takes effect.
    repeatable_keys: Collection[int | str] = HELD_MOVEMENT_ACTIONS
    supports_text_scaling = shows_contract = uses_gameplay_bindings = True

    can_pay = True  # also whether the contract can be suspended
    shows_hints = True

    def __init__(self, window: Window, active_contract: ActiveContract) -> None:
        """Subscribe to the session of `active_contract`, which closes with this scene."""
        super().__init__(window)
        self.active_contract = active_contract
        self.session = session = active_contract.session
        self.device_input = DeviceInput(session, window.key_bindings)
        self.presenter = GamePresenter(
            session.world,
            window.audio,
            window.art_library,
            window.key_bindings,
            lambda: window.accessibility,
            self.device_input.investigator_name,
        )
        self.presenter.photo_images.load_encoded_images(
            self.presenter.view, active_contract.stored_photos
        )
        active_contract.capture_photos = partial(capture_photos, self.presenter)
        self.play_input = PlayInput(self, self.device_input, self.presenter, self.open_pause_menu)
        self.death_sequence: DeathSequence | None = DeathSequence(session, self.play_input)
        self._guide = TutorialGuide() if active_contract.is_first_paying_contract else None
        self._covered_frame_seconds = 0.0  # nonzero while the contract runs under a menu
        session.listeners.append(self)

    @classmethod
    def from_settings(
        cls,
        window: Window,
        settings: Settings,
        is_paid: bool,
        map_definition: MapDefinition | None = None,
    ) -> Self:
        """Return the scene of a new solo contract. Raises `BadInput` if it cannot start."""
        window.progress_label = _("Starting the contract")
        active_contract = ActiveContract.start(
            window.career,
            GameSession(window.rules),
            window.notices,
            settings,
            pays=is_paid and cls.can_pay,
            can_suspend=cls.can_pay,
            plan=map_definition,
        )
        return cls(window, active_contract)

    @classmethod
    def start_contract(
        cls,
        window: Window,
        settings: Settings,
        is_paid: bool = False,
        map_definition: MapDefinition | None = None,
    ) -> None:
        """Push the scene of a new contract, or a message that says why it cannot start."""
        try:
            window.push_scene(cls.from_settings(window, settings, is_paid, map_definition))
        except BadInput as error:  # its map may have changed since the last contract
            window.push_scene(Dialog(window, _("It cannot start"), str(error), (_("Back"), None)))

    def close(self) -> None:
        """Close the contract, and free the renderer's caches."""
        self.window.progress_label = _("Saving the contract")
        self.active_contract.close()
        self.presenter.view.release_render_caches()  # the result screen references this scene

    def prepare_to_quit(self) -> bool:
        """Pay or suspend the contract, and return whether the window may close."""
        self.window.progress_label = _("Saving the contract")
        return self.active_contract.prepare_to_quit()

    # Notifications from the session

    def on_event(self, event: Event, entry: LogEntry) -> None:
        """Pass `event` to the presenter."""
        self.presenter.handle_event(event)

    def on_before_tick(self) -> None:
        """Store the poses from which the frame interpolates."""
        self.presenter.view.interpolator.capture_poses(self.session.world)

    def on_world_replaced(self) -> None:
        """Show the new world, and send it the device state."""
        self._follow_local_seat()

    def on_seat_moved(self, seat: Seat) -> None:
        """If `seat` is the local one, show its new investigator and send the device state."""
        if seat is self.session.local_seat:
            self._follow_local_seat()

    def _follow_local_seat(self) -> None:
        """Synchronize the presenter and the device input with the local seat's investigator."""
        self.presenter.set_viewpoint(self.session.world, self.device_input.investigator_name)
        self.device_input.resend_state()

    # Input and menus

    def handle_event(self, event: pygame.Event) -> None:
        """Pass the input `event` to the controls. Losing focus opens the pause menu."""
        if event.type == pygame.WINDOWFOCUSLOST:
            self.open_pause_menu()
        elif binding := self.device_input.handle_event(event):
            self.play_input.handle_binding(binding)

    def push_scene(self, scene: Scene) -> None:
        """Release the held keys, whose key-up events will go to `scene`, and push it."""
        self.device_input.release_all()
        self.window.push_scene(scene)

    def on_language_changed(self) -> None:
        """Discard the HUD's text in the previous language."""
        self.presenter.hud.clear_messages()

    def open_pause_menu(self) -> None:
        """Open the pause menu. The session's policy decides whether time stops."""
        suspend = self._suspend_contract if self.active_contract.can_suspend else None
        self.push_scene(
            PauseScene(self.window, self._format_summary, self._abandon_contract, suspend)
        )

    def _format_summary(self) -> str:
        """Return the site and difficulty, and in solo play the seed, which reveals the ghost."""
        world, contract = self.session.world, self.session.contract
        site = _(contract.site.plan.name)
        difficulty = _("Custom") if contract.settings.custom else _(world.given(Difficulty).name)
        if is_shared(world):
            return f"{site}\n{difficulty}"
        seed = contract.settings.seed
        return _("{site}\n{difficulty}, seed {seed}", site=site, difficulty=difficulty, seed=seed)

    def _suspend_contract(self) -> None:
        """Suspend the contract, and close this scene if that succeeds."""
        self.window.progress_label = _("Saving the contract")
        if self.active_contract.suspend():
            self.window.pop_scene(self)

    def _abandon_contract(self) -> None:
        """Abandon the contract and close this scene."""
        self.active_contract.abandon()
        self.window.pop_scene(self)

    # Frames

    def update(self, dt: float) -> None:
        """Send the aim, and advance the contract and the death sequence by `dt` real seconds."""
        view = self.presenter.view
        with self.device_input.use_predicted_state():
            position = view.interpolator.get_pose(view.world, view.viewer)[0]
        self.device_input.update_aim(view.camera.to_screen(*position[:2]))
        self._advance_frame(dt, is_menu_open=False)
        if self.death_sequence and self in self.window.scenes:
            self.death_sequence.update(dt)

    def update_covered(self, dt: float) -> None:
        """Advance the contract under a menu, unless the session's policy pauses it."""
        self._advance_frame(dt, is_menu_open=True)

    def _advance_frame(self, dt: float, is_menu_open: bool) -> None:
        """Run the frame's ticks, sound and autosave, and show the result if the contract ends."""
        is_running = self.session.advance_frame(dt, is_menu_open)
        self._covered_frame_seconds = dt if is_running and is_menu_open else 0.0
        if not is_running:
            return
        view = self.presenter.view
        view.interpolator.alpha = self.session.interpolation_alpha
        self.presenter.spatial_audio.update(
            view.world,
            view.viewer,
            dt,
            view.interpolator.get_walked_metres(view.world, view.viewer),
        )
        self.active_contract.update_autosave()
        if self.session.contract.is_over:
            self._show_result()

    def _show_result(self) -> None:
        """Settle the contract, and replace this scene and its menus with the result screen."""
        window, active_contract = self.window, self.active_contract
        window.progress_label = _("Saving the contract")
        result_scene = ResultScene(
            window, self.session.world, active_contract.pay_out(), active_contract.ticket.seat
        )
        self._add_result_choices(result_scene)
        window.pop_scene(self)
        window.push_scene(result_scene)

    def _add_result_choices(self, result_scene: ResultScene) -> None:
        """Add the buttons for playing again, the debrief and the recording to `result_scene`."""
        window, contract, ticket = self.window, self.session.contract, self.active_contract.ticket

        def play_again() -> None:
            """Replace the result screen with the same contract on a new seed."""
            window.pop_scene()
            settings = contract.settings.copy_with(seed=generate_seed())
            self.start_contract(
                window, settings, ticket.pays, find_fallback_plan(window.rules, contract)
            )

        result_scene.choices.append((_("Play again"), play_again))
        self._add_recording_choices(result_scene)

    def _add_recording_choices(self, result_scene: ResultScene) -> None:
        """Add the buttons for the debrief and for keeping the recording to `result_scene`."""
        create_debrief = partial(DebriefScene, self.window, self.active_contract.get_recording())
        open_debrief = partial(open_recording_scene, self.window, create_debrief)
        result_scene.choices.append((_("Debrief"), open_debrief))
        result_scene.add_keep_recording_choice(self.active_contract.recording_path)

    @property
    def _is_hud_shown(self) -> bool:
        """Whether no menu covers the HUD."""
        return self.window.scenes[-1] is self

    def draw(self, painter: UiPainter, dt: float) -> None:
        """Draw the contract, with the HUD unless a menu covers it."""
        hud, hint_mode = self.presenter.hud, self.window.preferences.value.hints
        hud.shows_advice = self.shows_hints and hint_mode != "off"
        hud.guide = self._guide if hint_mode == "guided" else None
        self.presenter.draw(
            painter, dt or self._covered_frame_seconds, shows_hud=self._is_hud_shown
        )
