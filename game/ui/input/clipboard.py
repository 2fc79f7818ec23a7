"""Reads and writes the system clipboard, and recognizes the paste shortcuts."""

import pygame

from game.engine.text import _


def read_clipboard() -> str:
    """Return the clipboard's text as one line, or an empty string if it holds no UTF-8 text."""
    try:
        return " ".join(pygame.scrap.get_text().split())
    except pygame.error, UnicodeDecodeError:
        return ""


def write_clipboard(text: str, notices: list[str]) -> bool:
    """Put `text` on the clipboard. On failure, append the cause to `notices` and return False."""
    try:
        pygame.scrap.put_text(text)
    except pygame.error as error:
        notices.append(_("The clipboard cannot be used: {cause}", cause=error))
        return False
    return True


def is_paste_shortcut(event: pygame.Event) -> bool:
    """Return whether `event` is a press of Ctrl+V, Command+V or Shift+Insert."""
    # Windows reports AltGr as Ctrl+Alt, and AltGr+V types "@" on some layouts.
    if event.type != pygame.KEYDOWN or event.mod & pygame.KMOD_ALT:
        return False
    if event.scancode == pygame.KSCAN_INSERT:
        return bool(event.mod & pygame.KMOD_SHIFT)
    # A layout without Latin letters has no V, so the key's position counts.
    is_v_key = event.key == pygame.K_v or (event.scancode == pygame.KSCAN_V and event.key > 0x7F)
    return is_v_key and bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI))
