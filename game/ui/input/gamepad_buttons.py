"""Gamepad buttons and their bindings. Their codes lie above all scancodes, so they act as keys."""

from enum import IntEnum

import pygame

from game.engine.text import later


class GamepadButton(IntEnum):
    """A button, trigger or left-stick direction, with its Xbox name.

    The first 15 are in the order of SDL's button indices.
    """

    A = 1000
    B = 1001
    X = 1002
    Y = 1003
    BACK = 1004
    GUIDE = 1005
    START = 1006
    LS = 1007
    RS = 1008
    LB = 1009
    RB = 1010
    UP = 1011
    DOWN = 1012
    LEFT = 1013
    RIGHT = 1014
    LT = 1100
    RT = 1101
    STICK_UP = 1102
    STICK_DOWN = 1103
    STICK_LEFT = 1104
    STICK_RIGHT = 1105


# An action without a button, such as a mod's, is listed in the menu that `more` opens.
BUTTON_BY_ACTION = {
    "up": GamepadButton.STICK_UP,
    "left": GamepadButton.STICK_LEFT,
    "down": GamepadButton.STICK_DOWN,
    "right": GamepadButton.STICK_RIGHT,
    "sprint": GamepadButton.LT,
    "crouch": GamepadButton.B,
    "interact": GamepadButton.A,
    "cycle": GamepadButton.LB,
    "use": GamepadButton.RT,
    "flashlight": GamepadButton.Y,
    "adjust": GamepadButton.LEFT,
    "speak": GamepadButton.UP,
    "orders": GamepadButton.DOWN,
    "stopwatch": GamepadButton.LS,
    "drop": GamepadButton.X,
    "next_slot": GamepadButton.RB,
    "journal": GamepadButton.BACK,
    "pause": GamepadButton.START,
    "skip_hints": GamepadButton.RIGHT,
    "more": GamepadButton.RS,
}
RIGHT_STICK_ACTIONS = ("turn_left", "turn_right", "strafe")

# In menus, these buttons are translated to keys, so that menus need no gamepad code.
MENU_SCANCODE_BY_BUTTON: dict[int, int] = {
    GamepadButton.A: pygame.KSCAN_RETURN,
    GamepadButton.B: pygame.KSCAN_ESCAPE,
    GamepadButton.START: pygame.KSCAN_ESCAPE,
    GamepadButton.Y: pygame.KSCAN_SPACE,
    GamepadButton.LT: pygame.KSCAN_PAGEUP,
    GamepadButton.RT: pygame.KSCAN_PAGEDOWN,
    **dict.fromkeys((GamepadButton.UP, GamepadButton.STICK_UP), pygame.KSCAN_UP),
    **dict.fromkeys((GamepadButton.DOWN, GamepadButton.STICK_DOWN), pygame.KSCAN_DOWN),
    **dict.fromkeys((GamepadButton.LEFT, GamepadButton.STICK_LEFT), pygame.KSCAN_LEFT),
    **dict.fromkeys((GamepadButton.RIGHT, GamepadButton.STICK_RIGHT), pygame.KSCAN_RIGHT),
}
# These buttons keep their gameplay bindings in menus, for the shelf and the journal. The debrief
# translates them to these keys.
SHORTCUT_SCANCODE_BY_BUTTON: dict[int, int] = {
    GamepadButton.X: pygame.KSCAN_F,
    GamepadButton.RB: pygame.KSCAN_Z,
    GamepadButton.LB: pygame.KSCAN_T,
}

BUTTON_LABELS: dict[int, str] = {
    **{button: button.name for button in GamepadButton},
    GamepadButton.BACK: "Select",
    GamepadButton.START: "Start",
    GamepadButton.LS: "L3",
    GamepadButton.RS: "R3",
    GamepadButton.UP: later("Up"),
    GamepadButton.DOWN: later("Down"),
    GamepadButton.LEFT: later("Left"),
    GamepadButton.RIGHT: later("Right"),
    **dict.fromkeys(
        range(GamepadButton.STICK_UP, GamepadButton.STICK_RIGHT + 1), later("Left stick")
    ),
}
