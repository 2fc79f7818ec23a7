"""Maps the keys tapped during play to actions and to the menus that open over the contract."""

from collections.abc import Callable
from functools import partial

import pygame

from game.components.evidence import Ignition
from game.components.gear import Gear, WatchingCamera
from game.engine.text import _
from game.systems.cursed.curse import SPENT
from game.systems.cursed.monkey_paw import find_held_paw
from game.systems.gear.hands import is_shelved
from game.systems.investigator.manual_interaction import list_reachable_targets, select_target
from game.systems.investigator.players import is_shared
from game.ui.hud.player_labels import get_call_sign
from game.ui.input.device_input import DeviceInput
from game.ui.input.pointer import get_pointer_position
from game.ui.presentation.game_presenter import GamePresenter
from game.ui.scenes.journal.album_scene import AlbumScene
from game.ui.scenes.journal.chapter import build_journal
from game.ui.scenes.journal.evidence_scene import EvidenceScene
from game.ui.scenes.journal.floor_plan_scene import FloorPlanScene
from game.ui.scenes.journal.handbook_scene import HandbookScene
from game.ui.scenes.play.ending_dialogs import build_death_dialog, build_leave_dialog
from game.ui.scenes.play.more_actions_scene import MoreActionsScene
from game.ui.scenes.play.orders_scene import OrdersScene, list_living_bot_names
from game.ui.scenes.play.shelf_scene import ShelfScene
from game.ui.scenes.play.speech_scene import SpeechScene
from game.ui.window import Scene


class PlayInput:
    """Handles the tapped bindings of `scene`. `open_pause_menu` handles `pause`."""

    def __init__(
        self,
        scene: Scene,
        device_input: DeviceInput,
        presenter: GamePresenter,
        open_pause_menu: Callable[[], None],
    ) -> None:
        """Submit actions through `device_input`, and show messages on the HUD of `presenter`."""
        self._scene, self._window, self._session = scene, scene.window, device_input.session
        self._device_input, self._presenter, self._open_pause_menu = (
            device_input,
            presenter,
            open_pause_menu,
        )

    def handle_binding(self, binding: str) -> None:
        """Open the menu of `binding`, or submit its action."""
        if binding == "pause":
            self._open_pause_menu()
        elif binding == "journal":
            self._open_journal()
        elif binding == "more":
            self._scene.push_scene(
                MoreActionsScene(self._window, self.handle_binding, is_shared(self._session.world))
            )
        elif binding == "skip_hints":
            if self._presenter.hud.guide:
                self._window.update_preferences(hints="brief")
        elif binding == "speak" or (binding == "use" and self._is_holding_usable_paw()):
            self._scene.push_scene(SpeechScene(self._window, self._device_input))
        elif binding in ("orders", "swap"):
            self._handle_team_binding(binding)
        elif binding == "interact":
            self._handle_interact()
        elif binding == "ping":
            self._submit_ping()
        elif binding == "chat":
            pass  # a solo contract has no chat
        elif self._device_input.is_mod_binding(binding):
            self._device_input.toggle_action(binding)
        else:
            self._device_input.submit_press(*binding.split())

    def take_over(self, investigator_name: str) -> None:
        """Move the local seat to `investigator_name`, and announce it on the HUD."""
        self._device_input.take_over(investigator_name)
        name = get_call_sign(self._session.world, self._presenter.view.viewer)
        self._presenter.hud.show_toast(_("You are {who}.", who=name))

    def open_death_menu(self) -> None:
        """Offer a dead player the journal, the result, or to keep watching."""
        world = self._session.world
        self._scene.push_scene(
            build_death_dialog(self._window, world, self._leave_site, self._open_journal)
        )

    def _handle_team_binding(self, binding: str) -> None:
        """Open the orders menu for `orders`, or take over the next living bot for `swap`."""
        if not (bot_names := list_living_bot_names(self._session.world)):
            self._presenter.hud.show_toast(_("No teammate is there to hear that."))
        elif binding == "orders":
            self._scene.push_scene(OrdersScene(self._window, self._device_input))
        else:
            current_name = self._device_input.investigator_name
            self.take_over(next((name for name in bot_names if name > current_name), bot_names[0]))

    def _is_holding_usable_paw(self) -> bool:
        """Return whether the investigator holds a monkey paw that has wishes left."""
        world = self._session.world
        with self._device_input.use_predicted_state():
            paw = find_held_paw(world, self._device_input.investigator)
        return paw is not None and world.get(paw, Gear).state != SPENT

    def _submit_ping(self) -> None:
        """Submit `ping`, at the mouse pointer if it is aiming or its middle button is down."""
        arguments: list[str] = []
        if self._device_input.is_mouse_aiming or pygame.mouse.get_pressed()[1]:
            position = self._presenter.view.camera.to_world(*get_pointer_position())
            arguments = [f"{coordinate:.2f}" for coordinate in position]
        self._device_input.submit_press("ping", *arguments)

    def _handle_interact(self) -> None:
        """Submit `interact`, unless the target is the ignition or the shelf, which open menus."""
        world, investigator = self._session.world, self._device_input.investigator
        with self._device_input.use_predicted_state():
            target = select_target(world, investigator, list_reachable_targets(world, investigator))
        if world.has(investigator, WatchingCamera):
            self._device_input.submit_press("watch")
        elif target and world.has(target.entity, Ignition):
            self.open_leave_menu()
        elif target and is_shelved(world, target.entity):
            self._scene.push_scene(ShelfScene(self._window, self._device_input))
        else:
            self._device_input.submit_press("interact")

    def _open_journal(self, on_closed: Callable[[], None] | None = None) -> None:
        """Open the journal, and call `on_closed` when the player closes it."""
        window, device_input = self._window, self._device_input
        self._scene.push_scene(
            build_journal(
                EvidenceScene(window, device_input, on_closed),
                AlbumScene(window, device_input, self._presenter),
                HandbookScene(window, device_input),
                FloorPlanScene(window, device_input),
            )
        )

    def open_leave_menu(self) -> None:
        """Ask whether to end the contract."""
        world, open_journal = (
            self._session.world,
            partial(self._open_journal, self.open_leave_menu),
        )
        self._scene.push_scene(
            build_leave_dialog(self._window, world, self._leave_site, open_journal)
        )

    def _leave_site(self) -> None:
        """Submit the action that ends the contract."""
        self._device_input.submit_press("leave")
