"""The scancodes that the lab handles first, which gameplay therefore does not receive there."""

import pygame

_SCANCODE_NAMES = (
    *(f"F{number}" for number in range(1, 13)),
    *"P K L U O I M H N 9 0 PERIOD COMMA MINUS EQUALS LEFTBRACKET RIGHTBRACKET".split(),  # noqa: SIM905
    *("GRAVE", "RETURN", "BACKSPACE", "HOME", "END", "PAGEUP", "PAGEDOWN"),
)
LAB_KEYS = frozenset(getattr(pygame, f"KSCAN_{name}") for name in _SCANCODE_NAMES)
