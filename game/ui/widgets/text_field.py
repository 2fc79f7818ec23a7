"""The editing state of a single-line text field."""

import pygame

from game.ui.input.clipboard import is_paste_shortcut, read_clipboard

# The only keys that reach the menu while a text field is active.
_MENU_KEYS = (
    pygame.KSCAN_UP,
    pygame.KSCAN_DOWN,
    pygame.KSCAN_RETURN,
    pygame.KSCAN_KP_ENTER,
    pygame.KSCAN_ESCAPE,
)


class TextField:
    """A line of at most `max_length` printable characters, edited by typing and pasting."""

    def __init__(self, max_length: int, text: str = "") -> None:
        self.text, self._max_length = text, max_length

    def append_text(self, text: str) -> None:
        """Append the printable characters of `text`, up to the maximum length."""
        self.text = (self.text + "".join(filter(str.isprintable, text)))[: self._max_length]

    def delete_last_character(self) -> None:
        """Delete the last character, if any."""
        self.text = self.text[:-1]

    def clear_text(self) -> None:
        """Delete every character."""
        self.text = ""

    def paste_clipboard(self) -> None:
        """Append the clipboard's text."""
        self.append_text(read_clipboard())

    def consume_event(self, event: pygame.Event) -> bool:
        """Apply `event` to the text, and return whether the menu must ignore it."""
        if event.type == pygame.TEXTINPUT:
            self.append_text(event.text)
            return True
        if is_paste_shortcut(event):
            self.paste_clipboard()
        elif event.type == pygame.KEYDOWN and event.scancode == pygame.KSCAN_BACKSPACE:
            self.delete_last_character()
        return event.type == pygame.KEYDOWN and event.scancode not in _MENU_KEYS
