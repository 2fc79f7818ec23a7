"""Writing a chat message during a shared contract: by typing, or from a list of phrases."""

from collections.abc import Callable
from functools import partial

import pygame

from game.engine.text import _, later
from game.net.messages import MAX_CHAT_LENGTH
from game.ui.hud.text_panels import PANEL_WIDTH
from game.ui.render.ui_painter import UiPainter
from game.ui.widgets.chat import CHAT_ENTRY_HEIGHT, ChatEntry
from game.ui.widgets.menu import Menu, build_button_column, draw_menu_frame
from game.ui.widgets.on_screen_keyboard import OnScreenKeyboard
from game.ui.widgets.text_field import TextField
from game.ui.window import Scene, Window

_MAX_ENTRY_WIDTH, _ENTRY_BOTTOM_MARGIN = 560, 90
_PHRASES = (
    later("Come here!"),
    later("I found its room."),
    later("I found evidence. See the journal."),
    later("It is hunting, hide!"),
    later("Shall we leave?"),
    later("Yes"),
    later("No"),
)


class ChatEntryScene(Scene):
    """The line of `entry`, above the inventory. The HUD stays visible below it."""

    is_overlay = supports_text_scaling = has_text_box = True
    repeatable_keys = (pygame.KSCAN_BACKSPACE,)

    def __init__(self, window: Window, entry: ChatEntry) -> None:
        super().__init__(window)
        self._entry = entry

    def handle_event(self, event: pygame.Event) -> None:
        """Edit the text. Enter sends it and closes the line, and Esc only closes it."""
        if not self._entry.consume_event(event) and event.type == pygame.KEYDOWN:
            action = self.key_bindings.get_menu_action(event.scancode)
            if action in ("accept", "back"):
                self.window.pop_scene()
                if action == "accept":
                    self._entry.submit_text()
                self._entry.text_field.text = ""

    def draw(self, painter: UiPainter, dt: float) -> None:
        """Draw the entry line."""
        width = min(_MAX_ENTRY_WIDTH, painter.width - 2 * (PANEL_WIDTH + 14))
        rect = pygame.FRect(0, 0, width, CHAT_ENTRY_HEIGHT)
        rect.midbottom = painter.width / 2, painter.height - _ENTRY_BOTTOM_MARGIN
        accept_label, back_label = map(self.key_bindings.get_label, ("accept", "back"))
        placeholder = _("{accept} sends, {back} cancels", accept=accept_label, back=back_label)
        self._entry.draw(painter, rect, placeholder)


class QuickChatScene(Menu):
    """Offers a gamepad phrases and the on-screen keyboard, and passes the text to `send_text`."""

    is_overlay = supports_text_scaling = True

    def __init__(self, window: Window, send_text: Callable[[str], None]) -> None:
        super().__init__(window)
        self._send_text = send_text

    def _send_phrase(self, text: str) -> None:
        """Close the menu and send `text`."""
        self.window.pop_scene()
        self._send_text(text)

    def _open_keyboard(self) -> None:
        """Replace the menu with the on-screen keyboard."""
        self.window.pop_scene()
        self.push_scene(
            OnScreenKeyboard(
                self.window, _("Chat"), TextField(MAX_CHAT_LENGTH), self._send_text, _("Send")
            )
        )

    def draw(self, painter: UiPainter, dt: float) -> None:
        """Draw the phrases and the key hints."""
        items = [(_(phrase), partial(self._send_phrase, _(phrase))) for phrase in _PHRASES]
        buttons = build_button_column(
            40,
            painter.height / 2 - 23 * (len(items) + 1),
            440,
            *items,
            (_("Or type your own words..."), self._open_keyboard),
            height=38,
        )
        frame = draw_menu_frame(painter, _("Chat"), buttons[0].rect.union(buttons[-1].rect))
        self.draw_buttons(painter, buttons)
        key_hints = (
            (self.key_bindings.get_label("accept"), _("Send")),
            (self.key_bindings.get_label("back"), _("Back")),
        )
        painter.draw_prompt(key_hints, (frame.x, frame.bottom + 8), "topleft")
