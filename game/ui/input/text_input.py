"""SDL's text input: enabled only while a text box has focus."""

import pygame

_MODIFIER_SCANCODES = (
    *range(pygame.KSCAN_LCTRL, pygame.KSCAN_RGUI + 1),
    pygame.KSCAN_CAPSLOCK,
    pygame.KSCAN_MODE,
)


class TextInput:
    """Switches text input with the focus, and filters out the key that opened the text box.

    While text input is enabled, an input method editor (IME) consumes letter keys. A `TEXTINPUT`
    event does not name its key, so it is attributed to the key that the system auto-repeats:
    the last one pressed, modifiers aside, until it is released.
    """

    def __init__(self) -> None:
        self._is_enabled: bool | None = None  # None until SDL's initial state is overridden
        self._repeating_scancode: int | None = None
        self._is_key_suppressed = False  # `_repeating_scancode` was down before the box opened

    def set_enabled(self, is_enabled: bool) -> None:
        """Start or stop SDL's text input. On starting, suppress the key that is already down."""
        if is_enabled == self._is_enabled:
            return
        self._is_enabled = is_enabled
        self._is_key_suppressed = is_enabled and self._repeating_scancode is not None
        if is_enabled:
            pygame.key.start_text_input()
        else:
            pygame.key.stop_text_input()

    def filter_event(self, event: pygame.Event, is_repeat: bool) -> bool:
        """Track the keyboard, and return whether to deliver `event` to the top scene.

        `is_repeat` is true for a `KEYDOWN` of a key that is already down.
        """
        if getattr(event, "pad", False):
            return True
        if event.type == pygame.TEXTINPUT or is_repeat:
            return not self._is_key_suppressed
        if event.type == pygame.KEYDOWN and event.scancode not in _MODIFIER_SCANCODES:
            self._repeating_scancode, self._is_key_suppressed = event.scancode, False
        elif event.type == pygame.WINDOWFOCUSLOST or (
            event.type == pygame.KEYUP and event.scancode == self._repeating_scancode
        ):
            if self._is_key_suppressed:  # discard any dead key or IME composition that it began
                pygame.key.stop_text_input()
                pygame.key.start_text_input()
            self._repeating_scancode, self._is_key_suppressed = None, False
        return True
