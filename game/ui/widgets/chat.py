"""The text chat's log and entry line, for the lobby and for a shared contract."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame

from game.ui.render import theme
from game.ui.render.art_library import ArtLibrary, cache_per_library
from game.ui.render.plain_text import elide_text, limit_combining_marks
from game.ui.render.theme import Color
from game.ui.render.ui_painter import UiPainter, create_measuring_painter, create_offscreen_painter
from game.ui.widgets.text_field import TextField

CHAT_ENTRY_HEIGHT = 34
_PADDING_X, _PADDING_Y, _NAME_GAP, _LINE_GAP = 8, 2, 8, 2
_OPACITY_LEVELS = 16
_MAX_NAME_FRACTION = 0.4  # of a line's width


class ChatLogLine(NamedTuple):
    """A line of the log. One with an empty `name` is an announcement, drawn in `color`."""

    name: str
    text: str
    color: Color = theme.ACCENT  # of the name
    opacity: float = 1


def draw_chat_log(
    painter: UiPainter,
    area: pygame.FRect,
    lines: Sequence[ChatLogLine],
    starts_at_top: bool = False,
) -> float:
    """Draw the last of `lines` that fit in `area`, and return the top y of the first.

    They end at the bottom of `area` unless `starts_at_top`. A message that is taller than `area`
    by itself is elided.
    """
    images, free_height = [], area.h + _LINE_GAP
    for line in reversed(lines):
        image = render_chat_line(painter.art_library, painter.scale, *line[:3], area.w, area.h)
        if (line_height := image.height / painter.scale + _LINE_GAP) > free_height + 1:
            break
        free_height -= line_height
        opacity = round(line.opacity * _OPACITY_LEVELS) / _OPACITY_LEVELS
        images.append(
            painter.art_library.get_translucent_copy(image, opacity) if opacity < 1 else image
        )
    y = top = area.top if starts_at_top else area.top + free_height
    for image in reversed(images):
        painter.draw_surface(image, (area.x, y))
        y += image.height / painter.scale + _LINE_GAP
    return top


@cache_per_library(64)
def render_chat_line(
    art_library: ArtLibrary,
    scale: float,
    name: str,
    text: str,
    color: Color,
    max_width: float,
    max_height: float,
) -> pygame.Surface:
    """Render `name` and the wrapped `text` on a box of at most `max_width` by `max_height`."""
    painter = create_measuring_painter(art_library, scale)
    name = elide_text(painter, name, max_width * _MAX_NAME_FRACTION, face="bold")
    name_width, name_height = painter.measure_text(name, face="bold")
    text_x = _PADDING_X + (name_width + _NAME_GAP if name else 0)
    wrap_width, text = max_width - text_x - _PADDING_X, limit_combining_marks(text)
    text_width, text_height = painter.measure_text(text, wrap_width=wrap_width)
    while text_height + 2 * _PADDING_Y > max_height and len(text) > 1:
        text = text[: min(len(text) - 2, len(text) * 9 // 10)] + "…"
        text_width, text_height = painter.measure_text(text, wrap_width=wrap_width)
    size = text_x + text_width + _PADDING_X, max(text_height, name_height) + 2 * _PADDING_Y
    painter = create_offscreen_painter(art_library, scale, size)
    painter.draw_box((0, 0, *size), border_color=None, radius=5)
    painter.draw_text(name, (_PADDING_X, _PADDING_Y), color=color, face="bold")
    painter.draw_text(
        text, (text_x, _PADDING_Y), color=theme.TEXT if name else color, wrap_width=wrap_width
    )
    return painter.surface


class ChatEntry:
    """The line in which a message of at most `max_length` characters is typed for `send_text`."""

    def __init__(self, send_text: Callable[[str], object], max_length: int) -> None:
        self._send_text, self.text_field = send_text, TextField(max_length)

    def consume_event(self, event: pygame.Event) -> bool:
        """Apply `event` to the text, and return whether the menu must ignore it."""
        return self.text_field.consume_event(event)

    def submit_text(self) -> None:
        """Send the text unless it is blank, and clear the line."""
        text, self.text_field.text = self.text_field.text.strip(), ""
        if text:
            self._send_text(text)

    def draw(
        self, painter: UiPainter, rect: pygame.FRect, placeholder: str, is_focused: bool = True
    ) -> None:
        """Draw the end of the text in `rect`, or the translated `placeholder` if it is empty."""
        painter.draw_box(rect, theme.ROW, theme.ACCENT if is_focused else theme.BORDER, 6)
        text = self.text_field.text
        label = f"{text}|" if text and is_focused else text or placeholder
        painter.draw_text(
            elide_text(painter, label, rect.w - 2 * _PADDING_X, keeps_end=bool(text)),
            (rect.x + _PADDING_X, rect.centery),
            color=theme.TEXT if text else theme.MUTED,
            anchor="midleft",
        )
