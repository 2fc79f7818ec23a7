"""Builds synthetic keyboard, mouse, gamepad and window events."""

from random import Random

import pygame

from game.ui.input.key_bindings import KeyBindings

FrameEvents = list[pygame.Event]

# The keycode of each SDL scancode on a US layout.
KEYCODE_BY_SCANCODE: dict[int, int] = {
    getattr(pygame, name): getattr(pygame, f"K_{name[6:]}", 0)
    or getattr(pygame, f"K_{name[6:].lower()}", 0)
    for name in dir(pygame)
    if name.startswith("KSCAN_")
}
_LAPTOP_SCANCODES = range(pygame.KSCAN_A, pygame.KSCAN_UP + 1)
_MENU_SCANCODES = (
    *range(pygame.KSCAN_HOME, pygame.KSCAN_UP + 1),
    *(pygame.KSCAN_RETURN, pygame.KSCAN_TAB, pygame.KSCAN_SPACE, pygame.KSCAN_F1),
)
_BUTTON_COUNT, _AXIS_COUNT, _MAX_AXIS_VALUE = 21, 6, 32767
_PAD_COUNT = 2


def build_key_event(event_type: int, scancode: int, modifiers: int = 0) -> pygame.Event:
    """Return a `KEYDOWN` or `KEYUP` event for `scancode` with `modifiers`."""
    return pygame.Event(
        event_type, scancode=scancode, key=KEYCODE_BY_SCANCODE.get(scancode, 0), mod=modifiers
    )


def build_key_tap(scancode: int) -> FrameEvents:
    """Return a press and a release of `scancode`, after a release in case it is held."""
    return [
        build_key_event(pygame.KEYUP, scancode),
        build_key_event(pygame.KEYDOWN, scancode),
        build_key_event(pygame.KEYUP, scancode),
    ]


def build_text_input(characters: str) -> FrameEvents:
    """Return a text input event for `characters`, without path separators or drive colons.

    No edit of a typed line can then name a file outside the working directory.
    """
    return [
        pygame.Event(
            pygame.TEXTINPUT,
            text="".join(character for character in characters if character not in "/\\:"),
        )
    ]


def build_wheel_scroll(steps: int) -> FrameEvents:
    """Return a vertical mouse wheel event of `steps`."""
    return [pygame.Event(pygame.MOUSEWHEEL, x=0, y=steps)]


def generate_key_events(rng: Random) -> FrameEvents:
    """Return a tap, press, repeated press or release of a random key."""
    scancode = rng.choice(
        rng.choice(
            (
                list(KEYCODE_BY_SCANCODE),
                _LAPTOP_SCANCODES,
                _LAPTOP_SCANCODES,
                _MENU_SCANCODES,
                _MENU_SCANCODES,
            )
        )
    )
    modifiers = rng.choice((0, 0, pygame.KMOD_LSHIFT, pygame.KMOD_LCTRL))
    down, up = (
        build_key_event(pygame.KEYDOWN, scancode, modifiers),
        build_key_event(pygame.KEYUP, scancode, modifiers),
    )
    return rng.choice(([down, up], [down, up], [down, up], [down], [down, down], [up]))


def build_action_tap(key_bindings: KeyBindings, action: str) -> FrameEvents:
    """Return a tap of the first key that is bound to `action`, or no events if it is unbound."""
    return [
        event
        for scancode in key_bindings.scancodes_by_action[action][:1]
        for event in build_key_tap(scancode)
    ]


def generate_mouse_events(rng: Random, window_size: tuple[int, int]) -> FrameEvents:
    """Return a random motion, button or wheel input, up to 2 pixels outside `window_size`."""
    position = tuple(rng.randint(-2, extent + 2) for extent in window_size)
    motion = pygame.Event(pygame.MOUSEMOTION, pos=position, rel=(1, 1), buttons=(0, 0, 0))
    button = rng.choice((1, 1, 1, 2, 3, 3, 6))
    down = pygame.Event(pygame.MOUSEBUTTONDOWN, pos=position, button=button)
    up = pygame.Event(pygame.MOUSEBUTTONUP, pos=position, button=button)
    return rng.choice(
        ([motion], [motion, down, up], [down], [up], build_wheel_scroll(rng.randint(-30, 30)))
    )


def build_gamepad_tap(button: int, instance_id: int = 0) -> FrameEvents:
    """Return a press and a release of `button` on the gamepad `instance_id`."""
    event_types = pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP
    return [
        pygame.Event(event_type, button=button, instance_id=instance_id)
        for event_type in event_types
    ]


def generate_gamepad_events(rng: Random) -> FrameEvents:
    """Return a random button or axis input from a random gamepad."""
    instance_id = rng.randrange(_PAD_COUNT)
    if rng.random() < 0.6:
        return build_gamepad_tap(rng.randrange(_BUTTON_COUNT), instance_id)[
            : rng.choice((1, 2, 2, 2))
        ]
    value = rng.choice(
        (
            0,
            0,
            _MAX_AXIS_VALUE,
            -_MAX_AXIS_VALUE - 1,
            rng.randint(-_MAX_AXIS_VALUE, _MAX_AXIS_VALUE),
        )
    )
    axis = rng.randrange(_AXIS_COUNT)
    return [
        pygame.Event(pygame.CONTROLLERAXISMOTION, axis=axis, value=value, instance_id=instance_id)
    ]


def generate_system_event(rng: Random) -> FrameEvents:
    """Return a random focus, minimize, keymap, gamepad removal or quit event."""
    event_types = (
        *(pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED, pygame.WINDOWMINIMIZED) * 3,
        *(pygame.KEYMAPCHANGED, pygame.CONTROLLERDEVICEREMOVED) * 2,
        pygame.QUIT,
    )
    return [pygame.Event(rng.choice(event_types), instance_id=rng.randrange(_PAD_COUNT))]


def generate_window_size(rng: Random) -> tuple[int, int]:
    """Return a random window size. Small sizes are the most likely, because they render quickly."""
    short_side, long_side = rng.randint(1, 140), rng.randint(140, 1400)
    weight_by_size = {
        (160, 90): 60,
        (rng.randint(128, 330), rng.randint(72, 190)): 20,
        (1, 1): 3,
        (short_side, long_side): 4,
        (long_side, short_side): 4,
        (long_side, rng.randint(140, 800)): 1,
    }
    return rng.choices(list(weight_by_size), list(weight_by_size.values()))[0]
