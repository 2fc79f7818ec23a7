"""Initializes SDL's video subsystem, for a desktop or for off-screen drawing."""

import os

import pygame

from game.engine.errors import BadInput
from game.engine.text import _

_HEADLESS_DRIVERS = ("offscreen", "dummy", "evdev")


def initialize_video() -> None:
    """Initialize the video driver that SDL selects, the fonts, and the format of `convert`.

    Raises `pygame.error` if no driver works.
    """
    # Window sizes stay in the desktop's scaled units, and frames get every physical pixel.
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
    pygame.display.init()
    if pygame.display.get_driver() in ("x11", "offscreen"):
        # Otherwise SDL shows a window's surface through OpenGL, even an emulated or failing one.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    probe = pygame.Window(size=(1, 1), hidden=True)
    probe.get_surface()  # sets the format
    probe.destroy()
    pygame.font.init()


def initialize_desktop_video() -> None:
    """Initialize video for a visible window. Raises `BadInput` if there is no display."""
    error_message = _("no display to open a window on (`coldspot run` needs none)")
    try:
        initialize_video()
    except pygame.error as error:
        raise BadInput(f"{error_message}: {error}") from None
    # Without a display, SDL silently falls back to a headless driver.
    driver = pygame.display.get_driver()
    if driver in _HEADLESS_DRIVERS and os.environ.get("SDL_VIDEODRIVER") != driver:
        raise BadInput(error_message)
