"""Bindings between actions and keys or buttons. Keys are bound by scancode (physical position)."""

from collections.abc import Mapping

import pygame

from game.engine.text import _, later
from game.ui.input import gamepad_buttons
from game.ui.input.keyboard_layout import KeyboardLayout
lazy from game.systems.investigator.actions import Verb

DEFAULT_BINDINGS: dict[str, tuple[int, ...]] = {
    "up": (pygame.KSCAN_W, pygame.KSCAN_UP),
    "left": (pygame.KSCAN_A, pygame.KSCAN_LEFT),
    "down": (pygame.KSCAN_S, pygame.KSCAN_DOWN),
    "right": (pygame.KSCAN_D, pygame.KSCAN_RIGHT),
    "sprint": (pygame.KSCAN_LSHIFT, pygame.KSCAN_RSHIFT),
    "crouch": (pygame.KSCAN_C,),
    "turn_left": (pygame.KSCAN_Z,),
    "turn_right": (pygame.KSCAN_X,),
    "strafe": (pygame.KSCAN_SPACE,),
    "interact": (pygame.KSCAN_E,),
    "cycle": (pygame.KSCAN_R,),
    "use": (pygame.KSCAN_F,),
    "flashlight": (pygame.KSCAN_T,),
    "adjust": (pygame.KSCAN_B,),
    "speak": (pygame.KSCAN_V,),
    "stopwatch": (pygame.KSCAN_Y,),
    "drop": (pygame.KSCAN_G,),
    "next_slot": (pygame.KSCAN_Q,),
    "slot 1": (pygame.KSCAN_1,),
    "slot 2": (pygame.KSCAN_2,),
    "slot 3": (pygame.KSCAN_3,),
    "orders": (pygame.KSCAN_4,),
    "swap": (pygame.KSCAN_5,),
    "give": (pygame.KSCAN_6,),
    "ping": (pygame.KSCAN_7,),
    "chat": (pygame.KSCAN_SLASH,),
    "journal": (pygame.KSCAN_J, pygame.KSCAN_TAB),
    "skip_hints": (pygame.KSCAN_BACKSPACE,),
    "pause": (pygame.KSCAN_ESCAPE,),
}
# If a mod or the player's own binding has the key of one of these, it moves to a spare key.
_YIELDING_ACTIONS = ("give", "ping", "chat")
_TEAM_ACTIONS = ("ping", "chat", "give", "swap")  # listed first in a shared contract
_SPARE_SCANCODES = (
    pygame.KSCAN_8,
    pygame.KSCAN_SEMICOLON,
    pygame.KSCAN_APOSTROPHE,
    pygame.KSCAN_BACKSLASH,
)

_HELP_ROWS = (
    (("up", "left", "down", "right"), later("Walk")),
    (("sprint",), later("Sprint")),
    (("crouch",), later("Crouch, or stand")),
    (("turn_left", "turn_right"), later("Turn on the spot")),
    (("strafe",), later("Hold to keep your facing")),
    (("interact",), later("Take, open, switch")),
    (("cycle",), later("Next thing in reach")),
    (("use",), later("Use the tool in hand")),
    (("adjust",), later("Change the tool's mode")),
    (("flashlight",), later("Flashlight, from any slot")),
    (("slot 1", "slot 2", "slot 3", "next_slot"), later("Change tool")),
    (("drop",), later("Drop the tool")),
    (("speak",), later("Speak")),
    (("stopwatch",), later("Stopwatch: start, stop, clear")),
    (("orders",), later("Give orders to teammates")),
    (("swap",), later("Become the next teammate")),
    (("give",), later("Give the tool to a teammate")),
    (("ping",), later("Mark a spot for the team")),
    (("chat",), later("Chat with the group")),
    (("journal",), later("Journal")),
)

# Descriptions of the actions that share a row of `_HELP_ROWS`, or have none.
_ACTION_DESCRIPTIONS = {
    "up": later("Walk up"),
    "left": later("Walk left"),
    "down": later("Walk down"),
    "right": later("Walk right"),
    "turn_left": later("Turn left"),
    "turn_right": later("Turn right"),
    "slot 1": later("First slot"),
    "slot 2": later("Second slot"),
    "slot 3": later("Third slot"),
    "next_slot": later("Next slot"),
    "skip_hints": later("Skip the guide"),
    "pause": later("Pause"),
}
# These keys cannot be rebound, so that menus are always usable.
_MENU_ACTION_BY_SCANCODE = {
    pygame.KSCAN_UP: "up",
    pygame.KSCAN_LEFT: "left",
    pygame.KSCAN_DOWN: "down",
    pygame.KSCAN_RIGHT: "right",
    pygame.KSCAN_RETURN: "accept",
    pygame.KSCAN_KP_ENTER: "accept",
    pygame.KSCAN_ESCAPE: "back",
    pygame.KSCAN_PAGEUP: "page_up",
    pygame.KSCAN_PAGEDOWN: "page_down",
}


def _parse_key_name(key_name: str) -> tuple[int, ...]:
    """Return the scancode that a mod's `key_name` names, or an empty tuple if it is unknown."""
    scancode = getattr(pygame, f"KSCAN_{key_name.upper()}", 0)
    return (scancode,) if scancode else ()


class KeyBindings:
    """One window's mapping between actions and keys, and the labels that prompts show for them."""

    def __init__(self) -> None:
        self.layout = KeyboardLayout()
        self.is_gamepad_active = False  # prompts name the controls of the last device used
        self.configure_actions({}, {})

    def configure_actions(
        self, action_definitions: Mapping[str, Verb], overrides: Mapping[str, tuple[int, ...]]
    ) -> None:
        """Bind the default actions and mods' `action_definitions`, applying `overrides`.

        A key that several actions request goes to an override, then a default, then a mod.
        The defaults of `_YIELDING_ACTIONS` come last.
        """
        mod_actions = {
            name: definition
            for name, definition in action_definitions.items()
            if definition.key and name not in DEFAULT_BINDINGS
        }
        self._mod_descriptions = {
            name: definition.help or name for name, definition in mod_actions.items()
        }
        defaults = DEFAULT_BINDINGS | {
            name: _parse_key_name(definition.key) for name, definition in mod_actions.items()
        }
        self.scancodes_by_action = {
            action: overrides.get(action, scancodes) for action, scancodes in defaults.items()
        }
        self._move_yielding_actions([name for name in _YIELDING_ACTIONS if name not in overrides])
        self.action_by_scancode: dict[int, str] = {
            button: action for action, button in gamepad_buttons.BUTTON_BY_ACTION.items()
        }
        self.action_by_scancode[pygame.KSCAN_ESCAPE] = "pause"
        for action in sorted(self.scancodes_by_action, key=lambda name: name not in overrides):
            for scancode in self.scancodes_by_action[action]:
                self.action_by_scancode.setdefault(scancode, action)

    def _move_yielding_actions(self, actions: list[str]) -> None:
        """Give each of `actions` whose key another action has a free spare key, or else none."""
        for action in actions:
            used_scancodes = {
                *scancodes for name, scancodes in self.scancodes_by_action.items() if name != action
            }
            candidates = (*DEFAULT_BINDINGS[action], *_SPARE_SCANCODES)
            self.scancodes_by_action[action] = tuple(
                scancode for scancode in candidates if scancode not in used_scancodes
            )[:1]

    def get_menu_action(self, scancode: int) -> str:
        """Return the action of `scancode` in a menu, or an empty string if it has none."""
        return _MENU_ACTION_BY_SCANCODE.get(scancode) or self.action_by_scancode.get(scancode, "")

    def get_description(self, action: str, is_shared: bool = False) -> str:
        """Return the translated description of `action`, in a shared contract if `is_shared`."""
        if is_shared and action == "swap":
            return _("When dead, watch a teammate")
        descriptions = {actions[0]: text for actions, text in _HELP_ROWS}
        return _((descriptions | _ACTION_DESCRIPTIONS | self._mod_descriptions)[action])

    def list_actions_without_button(self, is_shared: bool = False) -> list[str]:
        """Return the actions that a gamepad reaches only through the More actions menu.

        If `is_shared`, those for the team come first. Otherwise there is no `chat`.
        """
        gamepad_actions = (*gamepad_buttons.BUTTON_BY_ACTION, *gamepad_buttons.RIGHT_STICK_ACTIONS)
        actions = [action for action in self.scancodes_by_action if action not in gamepad_actions]
        if is_shared:
            return list(dict.fromkeys((*_TEAM_ACTIONS, *actions)))
        return [action for action in actions if action != "chat"]

    def get_fixed_label(self, scancode: int) -> str:
        """Return the label of a key that cannot be rebound, or of its button on a gamepad."""
        key_by_button = (
            gamepad_buttons.MENU_SCANCODE_BY_BUTTON | gamepad_buttons.SHORTCUT_SCANCODE_BY_BUTTON
        )
        equivalents = (button for button, key in key_by_button.items() if key == scancode)
        return self.layout.get_key_name(
            next(equivalents, scancode) if self.is_gamepad_active else scancode
        )

    def get_label(self, action: str) -> str:
        """Return the label for `action`, which may be a menu's `choose`, `accept` or `back`."""
        if action == "choose":
            return _("D-pad") if self.is_gamepad_active else _("Arrows")
        if action in ("accept", "back"):
            return self.get_fixed_label(
                pygame.KSCAN_RETURN if action == "accept" else pygame.KSCAN_ESCAPE
            )
        if self.is_gamepad_active:
            return self._get_button_label(action)
        for scancode in (*self.scancodes_by_action[action], pygame.KSCAN_ESCAPE):
            if self.action_by_scancode[scancode] == action:
                return self.layout.get_key_name(scancode)
        return "–"

    def get_labels(self, *actions: str) -> list[str]:
        """Return the distinct, non-empty labels for `actions`, in order."""
        return list(dict.fromkeys(filter(None, map(self.get_label, actions))))

    def build_help_rows(self, is_shared: bool = False) -> list[tuple[list[str], str]]:
        """Return the labels and the translated description of each row of the key table.

        `is_shared` selects the keys of a shared contract.
        """
        rows = [
            (
                self.get_labels(*actions),
                self.get_description("swap", is_shared) if "swap" in actions else _(text),
            )
            for actions, text in sorted(
                _HELP_ROWS, key=lambda row: is_shared and row[0][0] not in _TEAM_ACTIONS
            )
            if is_shared or "chat" not in actions
        ]
        rows += [(self.get_labels(name), _(text)) for name, text in self._mod_descriptions.items()]
        if self.is_gamepad_active:
            rows.append((self.get_labels("more"), _("More actions")))
        return rows

    def _get_button_label(self, action: str) -> str:
        """Return the gamepad control for `action`. The label of a numbered slot is empty."""
        if action in gamepad_buttons.RIGHT_STICK_ACTIONS:
            return _("Right stick")
        if action.startswith("slot "):
            return ""
        return self.layout.get_key_name(
            gamepad_buttons.BUTTON_BY_ACTION.get(action, gamepad_buttons.BUTTON_BY_ACTION["more"])
        )
