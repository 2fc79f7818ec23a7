"""The menu that edits the key bindings. Each action has two key slots."""

from collections.abc import Callable
from functools import partial

import pygame

from game.career.preferences import MAX_SCANCODE
from game.engine.text import _
from game.ui.input.key_bindings import KeyBindings
from game.ui.input.lab_keys import LAB_KEYS
from game.ui.render import theme
from game.ui.render.theme import Color
from game.ui.render.ui_painter import UiPainter
from game.ui.widgets.dialog import Dialog
from game.ui.widgets.list_menu import ListMenu, MenuRow
from game.ui.window import Window

_SLOT_COUNT, _SLOT_WIDTH = 2, 116
_ACTIONS_UNUSED_IN_LAB = ("skip_hints",)


def find_conflicts(key_bindings: KeyBindings, action: str) -> list[str]:
    """Return a message for each problem of `action`: no key, or a key used elsewhere.

    A key is used elsewhere if it triggers another action, or if the lab reserves it.
    """
    messages = [] if key_bindings.scancodes_by_action[action] else [_("It has no key.")]
    for scancode in key_bindings.scancodes_by_action[action]:
        key_name = key_bindings.layout.get_key_name(scancode)
        if (bound_action := key_bindings.action_by_scancode[scancode]) != action:
            messages.append(
                _(
                    "{key} is taken by: {action}.",
                    key=key_name,
                    action=key_bindings.get_description(bound_action),
                )
            )
        elif scancode in LAB_KEYS and action not in _ACTIONS_UNUSED_IN_LAB:
            messages.append(_("In the lab, {key} does something else.", key=key_name))
    return messages


class KeyBindingsScene(ListMenu):
    """Lists the actions with their keys, and rebinds, clears or resets them."""

    def __init__(self, window: Window) -> None:
        super().__init__(window, _("Keys"))
        self._slot_index = 0

    @property
    def _focused_action(self) -> str | None:
        """The focused row's action, or None on the first row, which resets all keys."""
        return [None, *self.key_bindings.scancodes_by_action][self.focused_index]

    def get_rows(self) -> list[MenuRow]:
        fixed_keys_text = _(
            "Menus always answer to the arrows, Enter and Esc, and Esc always pauses."
        )
        return [
            MenuRow(
                _("Reset every key"), on_press=self._confirm_reset, description=fixed_keys_text
            ),
            *(
                MenuRow(
                    self.key_bindings.get_description(action),
                    "",
                    partial(self._open_key_capture, action),
                    self._cycle_slot,
                    fixed_keys_text,
                )
                for action in self.key_bindings.scancodes_by_action
            ),
        ]

    def get_status_text(self) -> str:
        """Return the number of actions with a conflict as text, or an empty string if none."""
        conflict_count = sum(
            bool(find_conflicts(self.key_bindings, action))
            for action in self.key_bindings.scancodes_by_action
        )
        return _("Conflicts: {count}", count=conflict_count) if conflict_count else ""

    def get_key_hints(self) -> list[tuple[str, str]]:
        return [
            (self.key_bindings.get_label("choose"), _("Choose")),
            (self.key_bindings.get_label("accept"), _("Change")),
            (self.key_bindings.layout.get_key_name(pygame.KSCAN_BACKSPACE), _("Remove")),
            (self.key_bindings.get_label("back"), _("Back")),
        ]

    def handle_key(self, scancode: int) -> None:
        """Clear the selected slot on Backspace or Delete, and handle other keys as a menu."""
        if scancode in (pygame.KSCAN_BACKSPACE, pygame.KSCAN_DELETE) and self._focused_action:
            self._store_bindings(
                {self._focused_action: self._compute_replaced_scancodes(self._focused_action, None)}
            )
        else:
            super().handle_key(scancode)

    def handle_click(self, x: float) -> None:
        """Select the key slot at `x` and activate the row."""
        self._slot_index = int(x > self.buttons[self.focused_index].rect.right - _SLOT_WIDTH - 6)
        self.activate_focused()

    def _cycle_slot(self, delta: int) -> None:
        """Move the slot selection by `delta`, wrapping around."""
        self._slot_index = (self._slot_index + delta) % _SLOT_COUNT

    def _compute_replaced_scancodes(self, action: str, scancode: int | None) -> list[int | None]:
        """Return the scancodes of `action` with the selected slot set to `scancode`."""
        scancodes: list[int | None] = [*self.key_bindings.scancodes_by_action[action]]
        scancodes[self._slot_index : self._slot_index + 1] = [scancode]
        return scancodes

    def _store_bindings(self, changes: dict[str, list[int | None]]) -> None:
        """Store the scancodes by action in `changes`, without empty slots or duplicates."""
        normalized = {
            action: tuple(dict.fromkeys(filter(None, scancodes)))
            for action, scancodes in changes.items()
        }
        self.window.update_preferences(keys=self.window.preferences.value.keys | normalized)

    def _open_key_capture(self, action: str) -> None:
        """Open the dialog that waits for a key to bind to `action`."""
        self.push_scene(
            _KeyCaptureDialog(
                self.window,
                self.key_bindings.get_description(action),
                partial(self._bind_key, action),
            )
        )

    def _bind_key(self, action: str, scancode: int) -> None:
        """Bind `scancode` to the selected slot of `action`.

        If another action has that key, ask first, and give that action the slot's previous key.
        """
        changes, bound_action = (
            {action: self._compute_replaced_scancodes(action, scancode)},
            self.key_bindings.action_by_scancode.get(scancode, action),
        )
        if bound_action == action:
            self._store_bindings(changes)
            return
        previous_scancode = next(
            iter(self.key_bindings.scancodes_by_action[action][self._slot_index :]), None
        )
        changes[bound_action] = [
            previous_scancode if bound_scancode == scancode else bound_scancode
            for bound_scancode in self.key_bindings.scancodes_by_action[bound_action]
        ]
        confirm_label = _("Swap the two keys") if previous_scancode else _("Take it anyway")
        title = _("{key} is taken", key=self.key_bindings.layout.get_key_name(scancode))
        choices = (confirm_label, partial(self._store_bindings, changes)), (_("Cancel"), None)
        self.push_scene(
            Dialog(self.window, title, self.key_bindings.get_description(bound_action), *choices)
        )

    def _confirm_reset(self) -> None:
        """Ask for confirmation to restore the default keys."""
        choices = (
            (_("Reset"), partial(self.window.update_preferences, keys={})),
            (_("Cancel"), None),
        )
        self.push_scene(Dialog(self.window, _("Reset every key?"), "", *choices))

    def draw_row(self, painter: UiPainter, index: int, rect: pygame.FRect, row: MenuRow) -> None:
        """Draw an action's row with its conflict marker and key slots. Row 0 is a plain row."""
        if not index:
            super().draw_row(painter, index, rect, row)
            return
        action, is_focused = (
            list(self.key_bindings.scancodes_by_action)[index - 1],
            index == self.focused_index,
        )
        label_rect = pygame.FRect(rect.topleft, (rect.w - _SLOT_COUNT * _SLOT_WIDTH - 6, rect.h))
        super().draw_row(
            painter,
            index,
            label_rect,
            MenuRow(row.label, "!" * bool(find_conflicts(self.key_bindings, action))),
        )
        labels = [
            *map(
                self.key_bindings.layout.get_key_name,
                self.key_bindings.scancodes_by_action[action],
            ),
            *["–"] * _SLOT_COUNT,
        ]
        for slot_index in range(_SLOT_COUNT):
            slot_rect = pygame.FRect(
                label_rect.right + 6 + _SLOT_WIDTH * slot_index, rect.y, _SLOT_WIDTH - 6, rect.h
            )
            is_selected = is_focused and slot_index == self._slot_index
            painter.draw_box(slot_rect, theme.ACCENT if is_selected else theme.ROW, theme.BORDER, 6)
            color = theme.BACKGROUND if is_selected else theme.TEXT
            painter.draw_text(
                labels[slot_index],
                slot_rect.center,
                17,
                color,
                "bold",
                "center",
                max_width=slot_rect.w - 8,
            )

    def get_footer(self) -> tuple[str, Color]:
        """Return the focused action's conflicts."""
        return "\n".join(
            find_conflicts(self.key_bindings, self._focused_action) if self._focused_action else ()
        ), theme.DANGER


class _KeyCaptureDialog(Dialog):
    """A dialog that passes the next keyboard scancode to `on_key`. Escape cancels it."""

    repeatable_keys = ()

    def __init__(
        self, window: Window, action_description: str, on_key: Callable[[int], None]
    ) -> None:
        cancel_label = _("Cancel ({key})", key=window.key_bindings.get_label("back"))
        super().__init__(window, _("Press a key"), action_description, (cancel_label, None))
        self._on_key = on_key

    def handle_event(self, event: pygame.Event) -> None:
        """Capture a bindable key press, and handle any other `event` as a dialog."""
        is_keyboard_press = event.type == pygame.KEYDOWN and not getattr(event, "pad", False)
        if (
            is_keyboard_press
            and 0 < event.scancode <= MAX_SCANCODE
            and event.scancode != pygame.KSCAN_ESCAPE
        ):
            self.window.pop_scene()
            self._on_key(event.scancode)
        else:
            super().handle_event(event)
