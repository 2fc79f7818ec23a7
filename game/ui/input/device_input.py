"""Turns the state of the keyboard, mouse and gamepad into the local seat's actions."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

import pygame

from game.engine.geometry import Vec, compute_heading
from game.engine.world import Entity
from game.session.game_session import GameSession
from game.systems.investigator.actions import ACTIONS, Action
from game.systems.investigator.team import resolve_investigator
from game.ui.input.gamepad import AIM_CHANGED
from game.ui.input.key_bindings import DEFAULT_BINDINGS, KeyBindings
from game.ui.input.pointer import get_pointer_position

_AIM_STEP_DEGREES = 2  # finer aim would only enlarge the recording
_BINDING_BY_MOUSE_BUTTON = {pygame.BUTTON_LEFT: "interact", pygame.BUTTON_MIDDLE: "ping"}
_TURN_ACTIONS = frozenset({"turn_left", "turn_right"})


class DeviceInput:
    """Submits an action to `session` when the device state changes."""

    def __init__(self, session: GameSession, key_bindings: KeyBindings) -> None:
        """Start with every key released."""
        self.session, self._key_bindings = session, key_bindings
        self._pressed_scancodes: set[int] = set()
        self._toggled_actions: set[str] = set()
        self._is_mouse_aiming = False
        self._stick_degrees: float | None = None
        self._sent_held_actions: set[str] = set()
        self._sent_degrees: int | None = None
        # Inside it, the world includes the effects of unconfirmed input. It must only be read.
        self.use_predicted_state: Callable[[], AbstractContextManager[None]] = nullcontext

    @property
    def investigator_name(self) -> str:
        """The name of the investigator that the local seat controls."""
        return self.session.local_seat.investigator_name

    @property
    def investigator(self) -> Entity:
        """The investigator that the local seat controls."""
        return resolve_investigator(self.session.world, self.investigator_name)

    @property
    def is_mouse_aiming(self) -> bool:
        """Whether the right mouse button is down."""
        return self._is_mouse_aiming

    def handle_event(self, event: pygame.Event) -> str | None:
        """Send any change of held state in `event`. Return the binding of a tapped key, if any."""
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            is_down = event.type == pygame.MOUSEBUTTONDOWN
            if event.button == pygame.BUTTON_RIGHT:
                self._is_mouse_aiming = is_down
                self._send_held_changes()
            return _BINDING_BY_MOUSE_BUTTON.get(event.button) if is_down else None
        if event.type == AIM_CHANGED:
            self._stick_degrees = event.degrees
            self._send_held_changes()
        actions = self._key_bindings.action_by_scancode
        if event.type not in (pygame.KEYDOWN, pygame.KEYUP) or event.scancode not in actions:
            return None
        binding, is_down = actions[event.scancode], event.type == pygame.KEYDOWN
        if binding in self._get_holdable_actions():
            self._toggled_actions.discard(binding)
            if is_down:
                self._pressed_scancodes.add(event.scancode)
            else:
                self._pressed_scancodes.discard(event.scancode)
            self._send_held_changes()
        elif self.is_mod_binding(binding):
            self._send_key_state(binding, is_down)
        elif is_down:
            return binding
        return None

    def submit_press(self, action_name: str, *arguments: str) -> None:
        """Submit a tap of the action `action_name` with `arguments`."""
        self._submit_action(Action(self.investigator_name, action_name, "press", arguments))

    def is_mod_binding(self, binding: str) -> bool:
        """Return whether a mod added `binding`."""
        return binding in self._key_bindings.scancodes_by_action and binding not in DEFAULT_BINDINGS

    def toggle_action(self, name: str) -> None:
        """Trigger a mod's action from a menu. A held action stays on until it is chosen again."""
        if name in self._get_holdable_actions():
            self._toggled_actions ^= {name}
            self._send_held_changes()
        else:
            self._send_key_state(name, True)

    def update_aim(self, screen_position: Vec) -> None:
        """Send the aim if it has changed. `screen_position` is the investigator's, in pixels."""
        degrees = self._stick_degrees
        if self._is_mouse_aiming:
            x, y = get_pointer_position()
            degrees = compute_heading(x - screen_position[0], y - screen_position[1])
        if degrees is None:
            return
        degrees = round(degrees / _AIM_STEP_DEGREES) * _AIM_STEP_DEGREES % 360
        if degrees != self._sent_degrees or self._sent_held_actions & _TURN_ACTIONS:
            self._sent_degrees = degrees
            self.submit_press("face", str(degrees))

    def release_all(self) -> None:
        """Release every key and the aim, as when a menu opens. Toggled actions stay on."""
        self._pressed_scancodes.clear()
        self._is_mouse_aiming, self._stick_degrees = False, None
        self.resend_state()

    def resend_state(self) -> None:
        """Send the whole device state, which a load, a rewind or a seat change invalidates."""
        self._sent_held_actions, self._sent_degrees = self._get_held_actions(), None
        for name in self._get_holdable_actions():
            self._send_key_state(name, name in self._sent_held_actions)

    def take_over(self, investigator_name: str) -> None:
        """Move the local seat to `investigator_name`, with the held keys."""
        for name in self._get_holdable_actions():
            self._send_key_state(name, False)
        self.session.take_over(self.session.local_seat, investigator_name)
        self.resend_state()

    def _get_holdable_actions(self) -> list[str]:
        """Return the bound actions that last while their key is down. A tap toggles `crouch`."""
        return [
            name
            for name, definition in self.session.rules.hooked(ACTIONS).items()
            if definition.held
            and (self.is_mod_binding(name) or (name in DEFAULT_BINDINGS and not definition.run))
        ]

    def _get_held_actions(self) -> set[str]:
        """Return the actions that the devices hold down."""
        actions = self._key_bindings.action_by_scancode
        names = {actions[scancode] for scancode in self._pressed_scancodes if scancode in actions}
        if self._is_mouse_aiming or self._stick_degrees is not None:
            names.add("strafe")
        return (names | self._toggled_actions).intersection(self._get_holdable_actions())

    def _send_held_changes(self) -> None:
        """Send each held action whose state differs from the one last sent."""
        previous_names, self._sent_held_actions = self._sent_held_actions, self._get_held_actions()
        for name in sorted(previous_names ^ self._sent_held_actions):
            self._sent_degrees = None  # walking or turning may have changed the facing
            self._send_key_state(name, name in self._sent_held_actions)

    def _send_key_state(self, name: str, is_down: bool) -> None:
        """Submit the action `name` as `on` or `off`."""
        self._submit_action(Action(self.investigator_name, name, "on" if is_down else "off"))

    def _submit_action(self, action: Action) -> None:
        """Submit `action` for the local seat, at the current tick."""
        self.session.submit_action(action, self.session.local_seat)
