"""Filters a window's events before a scene receives them, and tracks the state of the devices."""

from collections.abc import Collection

import pygame

from game.ui.input.gamepad import AIM_CHANGED, GAMEPAD_DISCONNECTED
from game.ui.input.key_bindings import KeyBindings
from game.ui.input.text_input import TextInput


class EventFilter:
    """Drops unwanted key repeats, and updates the layout and active device of `key_bindings`."""

    def __init__(self, key_bindings: KeyBindings) -> None:
        self.text_input = TextInput()
        self._key_bindings = key_bindings
        self._pressed_scancodes: set[int] = set()

    def filter_event(
        self, event: pygame.Event, repeatable_keys: Collection[int | str]
    ) -> pygame.Event | None:
        """Return the event that the top scene receives for `event`, or None if it receives none.

        `repeatable_keys` are the scancodes and actions that the scene accepts auto-repeat for.
        It also updates the key layout and the active device, and converts the disconnection of
        the active gamepad to `WINDOWFOCUSLOST`.
        """
        key_bindings = self._key_bindings
        is_repeat = event.type == pygame.KEYDOWN and event.scancode in self._pressed_scancodes
        if not self.text_input.filter_event(event, is_repeat):
            return None
        if event.type == pygame.KEYDOWN:
            action = key_bindings.action_by_scancode.get(event.scancode)
            if is_repeat and not (event.scancode in repeatable_keys or action in repeatable_keys):
                return None
            self._pressed_scancodes.add(event.scancode)
            key_bindings.layout.record_key(event.scancode, event.key)
        elif event.type == pygame.KEYUP:
            self._pressed_scancodes.discard(event.scancode)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._pressed_scancodes.clear()
        elif event.type == pygame.KEYMAPCHANGED:
            key_bindings.layout.refresh_labels()
        elif event.type == GAMEPAD_DISCONNECTED and key_bindings.is_gamepad_active:
            key_bindings.is_gamepad_active = False
            return pygame.Event(pygame.WINDOWFOCUSLOST)  # pauses the game
        if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, AIM_CHANGED):
            key_bindings.is_gamepad_active = getattr(event, "pad", False)
        return event
