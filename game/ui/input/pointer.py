"""Converts the mouse's position from the window's units to the pixels of a frame.

They differ on a HiDPI monitor, and with a render scale.
"""

import pygame

from game.engine.geometry import Vec

_POSITION_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_frame_scale: Vec = (1, 1)  # global, like SDL's mouse state


def set_frame_scale(frame_scale: Vec) -> None:
    """Set the number of frame pixels per window unit, horizontally and vertically."""
    global _frame_scale
    _frame_scale = frame_scale


def _to_frame_pixels(vector: Vec) -> Vec:
    """Convert `vector` from window units to frame pixels."""
    return vector[0] * _frame_scale[0], vector[1] * _frame_scale[1]


def get_pointer_position() -> Vec:
    """Return the mouse's position, in frame pixels."""
    return _to_frame_pixels(pygame.mouse.get_pos())


def convert_event(event: pygame.Event) -> pygame.Event:
    """Return `event`, with any mouse position and motion converted in place to frame pixels."""
    if event.type in _POSITION_EVENTS:
        for name in event.dict.keys() & ("pos", "rel"):
            event.dict[name] = _to_frame_pixels(event.dict[name])
    return event
