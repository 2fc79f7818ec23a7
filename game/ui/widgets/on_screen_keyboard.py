"""A dialog for entering a line of text with a keyboard, a mouse or a gamepad."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from game.engine.text import _
from game.ui.input.gamepad_buttons import GamepadButton
from game.ui.render import theme
from game.ui.render.plain_text import elide_text
from game.ui.render.ui_painter import UiPainter
from game.ui.widgets.menu import Button, Menu, build_button_row, dim_background
from game.ui.widgets.text_field import TextField
from game.ui.window import Window

type ButtonItems = list[tuple[str, Callable[[], object]]]

_WIDTH, _PADDING, _KEY_HEIGHT, _KEY_GAP = 800, 28, 38, 6
_ARROW_SCANCODES = (pygame.KSCAN_UP, pygame.KSCAN_DOWN, pygame.KSCAN_LEFT, pygame.KSCAN_RIGHT)


class OnScreenKeyboard(Menu):
    """Edits `text_field`. Submitting closes the dialog, then calls `on_submit` with the text.

    `submit_label` defaults to "OK". Going back closes the dialog, and leaves the text in
    `text_field`.
    """

    is_overlay = supports_text_scaling = has_text_box = has_button_rows = True
    repeatable_keys = (pygame.KSCAN_BACKSPACE, GamepadButton.X, *_ARROW_SCANCODES)

    key_rows: Sequence[str] = ("1234567890-'", "abcdefghijkl", "mnopqrstuvwx", "yzéèêàçù,.?!")
    font_face = "body"

    def __init__(
        self,
        window: Window,
        title: str,
        text_field: TextField,
        on_submit: Callable[[str], object],
        submit_label: str = "",
    ) -> None:
        super().__init__(window)
        self.title, self.text_field, self.on_submit = title, text_field, on_submit
        self._submit_label = submit_label or _("OK")
        self._is_shifted = not text_field.text  # applies to one character
        # The submit button has index 0, and the first key follows the command buttons.
        self.focused_index = (
            2 + len(self.build_editing_items()) if self.key_bindings.is_gamepad_active else 0
        )

    def get_displayed_text(self) -> str:
        """Return the text to draw in the field."""
        return self.text_field.text

    def get_note(self) -> tuple[str, theme.Color]:
        """Return the text and color of the note below the field. It may take two lines."""
        return "", theme.MUTED

    def build_editing_items(self) -> ButtonItems:
        """Return the (label, callback) pairs of the row below the character keys."""
        return [
            (_("Capitals"), self._toggle_shift),
            (_("Space"), partial(self.text_field.append_text, " ")),
            (_("Paste"), self.text_field.paste_clipboard),
            (_("Erase"), self.text_field.delete_last_character),
        ]

    def submit_text(self) -> None:
        """Close the dialog, and pass the text to `on_submit`."""
        self.window.pop_scene(self)
        self.on_submit(self.text_field.text)

    def handle_event(self, event: pygame.Event) -> None:
        """Apply `event` to the text or the keys. Typing moves the focus to the submit button."""
        scancode = event.scancode if event.type == pygame.KEYDOWN else None
        if scancode == GamepadButton.X:
            self.text_field.delete_last_character()
        elif scancode == GamepadButton.RB:
            self.submit_text()
        elif scancode == pygame.KSCAN_SPACE and getattr(event, "pad", False):
            self.text_field.append_text(" ")
        elif scancode in _ARROW_SCANCODES or not self.text_field.consume_event(event):
            super().handle_event(event)
        elif not getattr(event, "pad", False):
            self.focused_index = 0

    def _toggle_shift(self) -> None:
        """Switch the keys between lower and upper case."""
        self._is_shifted = not self._is_shifted

    def _type_character(self, character: str) -> None:
        """Append `character`, and return to lower case."""
        self.text_field.append_text(character)
        self._is_shifted = False

    def _build_buttons(self, first_row_rect: pygame.FRect) -> list[Button]:
        """Return the submit, back, editing and character buttons, in that order."""
        rows: list[ButtonItems] = [
            [
                (character, partial(self._type_character, character))
                for character in (row.upper() if self._is_shifted else row)
            ]
            for row in self.key_rows
        ]
        rows.append(self.build_editing_items())
        rows.append([(self._submit_label, self.submit_text), (_("Back"), self.go_back)])
        *key_rows, editing_row, final_row = (
            build_button_row(
                first_row_rect.move(0, (_KEY_HEIGHT + _KEY_GAP) * index), *items, gap=_KEY_GAP
            )
            for index, items in enumerate(rows)
        )
        return [*row for row in (final_row, editing_row, *key_rows)]

    def _get_key_hints(self) -> list[tuple[str, str]]:
        """Return the (key label, action) pairs for the active device."""
        key_bindings = self.key_bindings
        accept_label, back_hint = (
            key_bindings.get_label("accept"),
            (key_bindings.get_label("back"), _("Back")),
        )
        if not key_bindings.is_gamepad_active:
            return [("Ctrl+V", _("Paste")), (accept_label, _("Accept")), back_hint]
        return [
            (accept_label, _("Accept")),
            (GamepadButton.X.name, _("Erase")),
            (GamepadButton.Y.name, _("Space")),
            (GamepadButton.RB.name, self._submit_label),
            back_hint,
        ]

    def draw(self, painter: UiPainter, dt: float) -> None:
        """Dim the scene below, and draw the title, the field, the note and the keys."""
        dim_background(painter)
        note, note_color = self.get_note()
        keys_top = 176 if note else 136
        keys_height = (len(self.key_rows) + 2) * (_KEY_HEIGHT + _KEY_GAP)
        panel_rect = painter.draw_panel(_WIDTH, keys_top + keys_height + 18, footer_height=38)
        left, width = panel_rect.x + _PADDING, panel_rect.w - 2 * _PADDING
        painter.draw_text(self.title, (left, panel_rect.y + 20), 30, face="bold", max_width=width)
        field_rect = pygame.FRect(left, panel_rect.y + 70, width, 50)
        painter.draw_box(field_rect, theme.ROW, theme.ACCENT)
        visible_text = elide_text(
            painter, self.get_displayed_text(), width - 36, 26, self.font_face, keeps_end=True
        )
        text_rect = painter.draw_text(
            visible_text, (left + 14, field_rect.centery), 26, face=self.font_face, anchor="midleft"
        )
        painter.draw_polyline(
            [(text_rect.right + 2, field_rect.centery + offset) for offset in (-15, 15)],
            theme.ACCENT,
        )
        painter.draw_text(note, (left, field_rect.bottom + 8), 16, note_color, wrap_width=width)
        first_row_rect = pygame.FRect(left, panel_rect.y + keys_top, width, _KEY_HEIGHT)
        self.draw_buttons(painter, self._build_buttons(first_row_rect))
        painter.draw_prompt(
            self._get_key_hints(), (painter.width / 2, panel_rect.bottom + 8), "midtop"
        )
