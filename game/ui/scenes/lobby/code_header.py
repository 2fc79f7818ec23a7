"""The top of the lobby: the join code, the host's address, and their buttons."""

import pygame

from game.engine.text import _
from game.net.group import Group
from game.net.join_code import CODE_LENGTH, format_code
from game.ui.input.clipboard import write_clipboard
from game.ui.render import theme
from game.ui.render.plain_text import elide_text
from game.ui.render.ui_painter import UiPainter
from game.ui.widgets.menu import Button, build_button_row
from game.ui.window import Window

MASK_CHARACTER = "•"
_MASKED_INVITATION = f"{MASK_CHARACTER * CODE_LENGTH}@{MASK_CHARACTER * 12}"
_CODE_WIDTH, _BUTTON_WIDTH, _SELECTOR_WIDTH, _BUTTON_HEIGHT = 280, 100, 56, 34
_CONFIRMATION_SECONDS = 2.0


class CodeHeader:
    """Shows, copies and hides the join code of `group`."""

    def __init__(self, window: Window, group: Group) -> None:
        self._window, self._group = window, group
        self._copied_text, self._confirmation_seconds = "", 0.0
        self._address_index = 0

    def update(self, dt: float) -> None:
        """Count down the time for which a button confirms a copy."""
        self._confirmation_seconds -= dt

    def _copy_text(self, text: str) -> None:
        """Put `text` on the clipboard."""
        if write_clipboard(text, self._window.notices):
            self._copied_text, self._confirmation_seconds = text, _CONFIRMATION_SECONDS

    def _get_copy_label(self, text: str, label: str) -> str:
        """Return `label`, or a confirmation if `text` has just been copied."""
        is_copied = self._confirmation_seconds > 0 and self._copied_text == text
        return _("Copied") if is_copied else label

    def draw(self, painter: UiPainter, area: pygame.FRect) -> list[Button]:
        """Draw the code and the address in `area`, and return the buttons to draw there."""
        window, code = self._window, format_code(self._group.code)
        is_hidden = window.preferences.value.hides_code
        painter.draw_text(_("Join code"), area.topleft, 16, theme.MUTED)
        painter.draw_text(
            format_code(MASK_CHARACTER * CODE_LENGTH) if is_hidden else code,
            (area.x - 2, area.y + 14),
            40,
            theme.ACCENT,
            "mono",
        )
        row_rect = pygame.FRect(
            area.x + _CODE_WIDTH, area.y + 24, 2 * _BUTTON_WIDTH + 8, _BUTTON_HEIGHT
        )
        buttons = build_button_row(
            row_rect,
            (self._get_copy_label(code, _("Copy")), lambda: self._copy_text(code)),
            (
                _("Show") if is_hidden else _("Hide"),
                lambda: window.update_preferences(hides_code=not is_hidden),
            ),
        )
        if addresses := self._group.transport.host_addresses:
            address_rect = pygame.FRect(
                row_rect.right + 16, row_rect.y, area.right - row_rect.right - 16, row_rect.h
            )
            painter.draw_text(
                _("If the code alone does not find you"),
                area.topright,
                16,
                theme.MUTED,
                anchor="topright",
            )
            buttons += self._draw_address(painter, address_rect, addresses)
        return buttons

    def _select_next_address(self) -> None:
        """Show the host's next address."""
        self._address_index += 1

    def _draw_address(
        self, painter: UiPainter, area: pygame.FRect, addresses: tuple[str, ...]
    ) -> list[Button]:
        """Draw the invitation for the selected one of `addresses`, and return its buttons."""
        index = self._address_index % len(addresses)
        invitation = f"{format_code(self._group.code)}@{addresses[index]}"
        rect = pygame.FRect(area.right - _BUTTON_WIDTH, area.y, _BUTTON_WIDTH, area.h)
        label = self._get_copy_label(invitation, _("Copy"))
        buttons = [Button(label, lambda: self._copy_text(invitation), rect)]
        if len(addresses) > 1:
            rect = pygame.FRect(rect.x - _SELECTOR_WIDTH - 8, area.y, _SELECTOR_WIDTH, area.h)
            buttons.append(Button(f"{index + 1}/{len(addresses)}", self._select_next_address, rect))
        text = _MASKED_INVITATION if self._window.preferences.value.hides_code else invitation
        painter.draw_text(
            elide_text(painter, text, rect.x - 12 - area.x, keeps_end=True),
            (rect.x - 12, area.centery),
            anchor="midright",
        )
        return buttons
