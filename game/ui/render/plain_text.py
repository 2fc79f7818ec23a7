"""Fits text that players typed, such as names and chat, into a bounded area."""

import unicodedata
from bisect import bisect_right
from functools import lru_cache

from game.ui.render import theme
from game.ui.render.ui_painter import UiPainter

_ELLIPSIS = "…"
_MAX_STACKED_MARKS = 2


@lru_cache(256)
def limit_combining_marks(text: str) -> str:
    """Return `text` in composed form, without the combining marks that would make a line taller."""
    characters, mark_count = [], 0
    for character in unicodedata.normalize("NFC", text):
        mark_count = mark_count + 1 if unicodedata.category(character).startswith("M") else 0
        if mark_count <= _MAX_STACKED_MARKS:
            characters.append(character)
    return "".join(characters)


def elide_text(
    painter: UiPainter,
    text: str,
    max_width: float,
    size: float = 16,
    face: str = "body",
    keeps_end: bool = False,
) -> str:
    """Return `text`, shortened with an ellipsis if it is wider than `max_width` layout units.

    The end is removed, or the start if `keeps_end`.
    """
    return _elide_to_pixels(
        limit_combining_marks(text),
        int(max_width * painter.scale),
        painter.to_pixels(size),
        face,
        keeps_end,
    )


@lru_cache(256)
def _elide_to_pixels(
    text: str, max_pixels: int, size_pixels: int, face: str, keeps_end: bool
) -> str:
    """Implement `elide_text`, with the width and the font size in pixels."""
    font = theme.get_font(face, size_pixels)
    if font.size(text)[0] <= max_pixels:
        return text

    def shorten(length: int) -> str:
        """Return `length` characters of `text`, and the ellipsis."""
        return _ELLIPSIS + text[len(text) - length :] if keeps_end else text[:length] + _ELLIPSIS

    fitting_count = bisect_right(
        range(len(text)), max_pixels, key=lambda length: font.size(shorten(length))[0]
    )
    return shorten(max(0, fitting_count - 1))
