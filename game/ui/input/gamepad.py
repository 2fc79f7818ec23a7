"""Translates gamepad events to key events that have the attribute `pad=True`."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

import pygame
from pygame._sdl2 import controller

from game.engine.geometry import compute_heading
from game.ui.input.gamepad_buttons import MENU_SCANCODE_BY_BUTTON, GamepadButton

AIM_CHANGED = pygame.event.custom_type()  # `degrees` is None when the stick is released
GAMEPAD_DISCONNECTED = pygame.event.custom_type()

_MAX_AXIS_VALUE = 32767
_PRESS_THRESHOLD, _RELEASE_THRESHOLD = 0.45, 0.3  # hysteresis against jitter
_DIAGONAL_THRESHOLD = math.sin(math.radians(22.5))
_REPEAT_DELAY_SECONDS, _REPEAT_INTERVAL_SECONDS = 0.35, 0.1
_INPUT_EVENT_TYPES = (
    pygame.CONTROLLERBUTTONDOWN,
    pygame.CONTROLLERBUTTONUP,
    pygame.CONTROLLERAXISMOTION,
)
_TRIGGER_BY_AXIS = {
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: GamepadButton.LT,
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: GamepadButton.RT,
}
_MOVEMENT_AXES = (pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY)
_AIM_AXES = (pygame.CONTROLLER_AXIS_RIGHTX, pygame.CONTROLLER_AXIS_RIGHTY)
_STICK_DIRECTIONS = {
    GamepadButton.STICK_UP: (0, -1),
    GamepadButton.STICK_DOWN: (0, 1),
    GamepadButton.STICK_LEFT: (-1, 0),
    GamepadButton.STICK_RIGHT: (1, 0),
}


def open_gamepads() -> None:
    """Initialize gamepad support.

    SDL then posts an event for each pad, even if already connected.
    """
    with suppress(pygame.error):
        controller.init()


def _create_key_event(event_type: int, scancode: int) -> pygame.Event:
    """Return a key event of `event_type` for `scancode`, marked as coming from a gamepad."""
    return pygame.Event(event_type, scancode=scancode, key=0, mod=0, pad=True)


@dataclass
class _PadState:
    """One physical pad's sticks and buttons."""

    axes: dict[int, float] = field(default_factory=dict)
    buttons: set[int] = field(default_factory=set)  # includes triggers and stick directions
    aim_degrees: float | None = None

    def set_button(self, button: int, is_down: bool) -> None:
        """Record whether `button` is down."""
        if is_down:
            self.buttons.add(button)
        else:
            self.buttons.discard(button)

    def set_axis(self, axis: int, value: float, is_gameplay: bool) -> None:
        """Record `value` (-1 to 1) for `axis`, and update the derived buttons or aim."""
        self.axes[axis] = value
        if axis in _TRIGGER_BY_AXIS:
            threshold = (
                _RELEASE_THRESHOLD if _TRIGGER_BY_AXIS[axis] in self.buttons else _PRESS_THRESHOLD
            )
            self.set_button(_TRIGGER_BY_AXIS[axis], value > threshold)
        elif axis in _MOVEMENT_AXES:
            x, y = (self.axes.get(stick_axis, 0.0) for stick_axis in _MOVEMENT_AXES)
            tilt = math.hypot(x, y)
            is_moving = tilt > (
                _RELEASE_THRESHOLD if self.buttons & _STICK_DIRECTIONS.keys() else _PRESS_THRESHOLD
            )
            for button, (dx, dy) in _STICK_DIRECTIONS.items():
                # The stick has eight directions during gameplay, and four in a menu.
                threshold = (_DIAGONAL_THRESHOLD if is_gameplay else 0.8) - 0.05 * (
                    button in self.buttons
                )
                self.set_button(button, is_moving and x * dx + y * dy > threshold * tilt)
        elif axis in _AIM_AXES:
            x, y = (self.axes.get(stick_axis, 0.0) for stick_axis in _AIM_AXES)
            self.aim_degrees = (
                compute_heading(x, y) if math.hypot(x, y) > _PRESS_THRESHOLD else None
            )

    def reset(self) -> None:
        """Release every button and center every axis."""
        self.axes, self.buttons, self.aim_degrees = {}, set(), None

    @property
    def is_idle(self) -> bool:
        """Whether no button is down and the right stick is centered."""
        return not self.buttons and self.aim_degrees is None


class GamepadTranslator:
    """Combines all connected gamepads: a button is down while any pad holds it."""

    def __init__(self) -> None:
        self._controllers: list[controller.Controller] = []
        self._pads: dict[int, _PadState] = {}  # by SDL's instance id
        self._active_pad: _PadState | None = None  # the last pad that had input
        self._scancode_by_held_button: dict[
            int, int
        ] = {}  # the scancode emitted for each held button
        self._aim_degrees: float | None = None
        self._seconds_until_repeat = _REPEAT_DELAY_SECONDS

    def translate_event(self, event: pygame.Event, is_gameplay: bool) -> Iterator[pygame.Event]:
        """Yield the key, aim and disconnection events for `event`. Other events pass through.

        Unless `is_gameplay`, buttons are translated to menu keys.
        """
        if event.type in _INPUT_EVENT_TYPES:
            pad_state = self._get_pad(event)
            if event.type == pygame.CONTROLLERAXISMOTION:
                pad_state.set_axis(event.axis, event.value / _MAX_AXIS_VALUE, is_gameplay)
            else:
                pad_state.set_button(
                    GamepadButton.A + event.button, event.type == pygame.CONTROLLERBUTTONDOWN
                )
            if not pad_state.is_idle:
                self._active_pad = pad_state
            yield from self._emit_changes(is_gameplay)
        elif event.type == pygame.CONTROLLERDEVICEADDED:
            with suppress(pygame.error):  # the device is already disconnected
                self._controllers.append(controller.Controller(event.device_index))
        elif event.type == pygame.CONTROLLERDEVICEREMOVED:
            self._controllers = [device for device in self._controllers if device.attached()]
            pad_state = self._get_pad(event)
            was_in_use = pad_state is self._active_pad or not pad_state.is_idle
            pad_state.reset()
            yield from self._emit_changes(is_gameplay)
            if was_in_use:
                yield pygame.Event(GAMEPAD_DISCONNECTED)
        else:
            if event.type == pygame.WINDOWFOCUSLOST:  # SDL reports nothing in the background
                for pad_state in self._pads.values():
                    pad_state.reset()
                yield from self._emit_changes(is_gameplay)
            yield event

    def generate_repeats(self, dt: float, is_gameplay: bool) -> Iterator[pygame.Event]:
        """Advance the auto-repeat timer by `dt` seconds, and yield the key events that are due.

        A stick direction held since a menu becomes movement. A button held since gameplay does not
        repeat in a menu.
        """
        self._seconds_until_repeat -= dt
        if self._seconds_until_repeat > 0:
            return
        self._seconds_until_repeat = _REPEAT_INTERVAL_SECONDS
        for button, scancode in list(self._scancode_by_held_button.items()):
            if is_gameplay and button in _STICK_DIRECTIONS and scancode != button:
                yield self._release_button(button)
                yield self._press_button(button, is_gameplay)
            elif is_gameplay == (scancode == button):
                yield _create_key_event(pygame.KEYDOWN, scancode)

    def _get_pad(self, event: pygame.Event) -> _PadState:
        """Return the state of the pad that sent `event`, creating it on first use."""
        return self._pads.setdefault(getattr(event, "instance_id", 0), _PadState())

    def _emit_changes(self, is_gameplay: bool) -> Iterator[pygame.Event]:
        """Yield the differences between the pads' combined state and what was last emitted."""
        pad_states = self._pads.values()
        buttons = {*pad_state.buttons for pad_state in pad_states}
        for button in sorted(self._scancode_by_held_button.keys() - buttons):
            yield self._release_button(button)
        for button in sorted(buttons - self._scancode_by_held_button.keys()):
            yield self._press_button(button, is_gameplay)
        aims = (
            pad_state.aim_degrees for pad_state in pad_states if pad_state.aim_degrees is not None
        )
        if (degrees := next(aims, None)) != self._aim_degrees:
            self._aim_degrees = degrees
            yield pygame.Event(AIM_CHANGED, degrees=degrees, pad=True)

    def _press_button(self, button: int, is_gameplay: bool) -> pygame.Event:
        """Record `button` as held, restart the repeat delay, and return its `KEYDOWN` event."""
        self._scancode_by_held_button[button] = (
            button if is_gameplay else MENU_SCANCODE_BY_BUTTON.get(button, button)
        )
        self._seconds_until_repeat = _REPEAT_DELAY_SECONDS
        return _create_key_event(pygame.KEYDOWN, self._scancode_by_held_button[button])

    def _release_button(self, button: int) -> pygame.Event:
        """Release `button`, and return a `KEYUP` event with the scancode of its press."""
        return _create_key_event(pygame.KEYUP, self._scancode_by_held_button.pop(button))
