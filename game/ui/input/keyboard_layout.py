"""The names of keys in the player's keyboard layout, and of gamepad buttons."""

from functools import cached_property

import pygame

from game.engine.text import _, later
from game.ui.input import gamepad_buttons

_FIXED_LABELS = {
    pygame.KSCAN_LSHIFT: later("Shift"),
    pygame.KSCAN_RSHIFT: later("Right Shift"),
    pygame.KSCAN_LCTRL: later("Ctrl"),
    pygame.KSCAN_RCTRL: later("Right Ctrl"),
    pygame.KSCAN_LALT: later("Alt"),
    pygame.KSCAN_RALT: later("Right Alt"),
    pygame.KSCAN_CAPSLOCK: later("Caps Lock"),
    pygame.KSCAN_TAB: later("Tab"),
    pygame.KSCAN_SPACE: later("Space"),
    pygame.KSCAN_ESCAPE: later("Esc"),
    pygame.KSCAN_RETURN: later("Enter"),
    pygame.KSCAN_BACKSPACE: later("Backspace"),
    pygame.KSCAN_DELETE: later("Del"),
    pygame.KSCAN_PAGEUP: later("PgUp"),
    pygame.KSCAN_PAGEDOWN: later("PgDn"),
    pygame.KSCAN_HOME: later("Home"),
    pygame.KSCAN_END: later("End"),
    pygame.KSCAN_UP: later("Up"),
    pygame.KSCAN_DOWN: later("Down"),
    pygame.KSCAN_LEFT: later("Left"),
    pygame.KSCAN_RIGHT: later("Right"),
    **{pygame.KSCAN_1 + index: str((index + 1) % 10) for index in range(10)},
    **{pygame.KSCAN_F1 + index: f"F{index + 1}" for index in range(12)},
    **gamepad_buttons.BUTTON_LABELS,
}
# The keycode of a key without a character is its scancode with this bit set.
_SCANCODE_MASK = 1 << 30


def _find_key_label(scancode: int, keycode: int) -> dict[int, str]:
    """Return `{scancode: label}` if `keycode` is a printable character, or else an empty dict."""
    if not (scancode and ord(" ") < keycode < 0x3000 and chr(keycode).isprintable()):
        return {}
    uppercase = chr(keycode).upper()
    return {scancode: uppercase if len(uppercase) == 1 else chr(keycode)}


def _read_system_labels() -> dict[int, str]:
    """Return the label of each scancode that types a Latin-1 character in the system's layout."""
    # Indexing this wrapper by a keycode looks up that key's scancode in the current layout.
    scancodes = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]
    return {**_find_key_label(scancodes[keycode], keycode) for keycode in range(255, ord(" "), -1)}


class KeyboardLayout:
    """The label of each scancode, read from the system and from the keys that are pressed."""

    @cached_property
    def _labels(self) -> dict[int, str]:
        """The labels by scancode, read on first use because SDL needs an open display."""
        return _read_system_labels()

    def refresh_labels(self) -> None:
        """Read the system's layout again, after it has changed."""
        self._labels.update(_read_system_labels())

    def record_key(self, scancode: int, keycode: int) -> None:
        """Record that `scancode` produced `keycode`, which may be outside Latin-1."""
        self._labels.update(_find_key_label(scancode, keycode))

    def get_key_name(self, scancode: int) -> str:
        """Return the translated name of the key or gamepad button `scancode`."""
        if scancode in _FIXED_LABELS:
            return _(_FIXED_LABELS[scancode])
        return (
            self._labels.get(scancode) or pygame.key.name(scancode | _SCANCODE_MASK, False) or "?"
        )
