"""The monitors' bounds and refresh rates, in desktop coordinates."""

import math
from typing import NamedTuple

import pygame

MIN_WINDOW_SIZE = (320, 180)
PRESET_WINDOW_SIZES = (
    (960, 540),
    (1280, 720),
    (1600, 900),
    (1920, 1080),
    (2560, 1440),
    (3840, 2160),
)
_DEFAULT_REFRESH_HERTZ = 60  # if the driver reports none


class Monitor(NamedTuple):
    """One display of the desktop."""

    rect: pygame.Rect
    refresh_hertz: int

    def fit_window(self, size: tuple[int, int]) -> pygame.Rect:
        """Return the bounds of a window of `size`, centered on the monitor and clipped to it."""
        window_rect = pygame.Rect((0, 0), tuple(map(max, size, MIN_WINDOW_SIZE, strict=True)))
        return window_rect.move_to(center=self.rect.center).clip(self.rect)

    def list_window_sizes(self) -> list[tuple[int, int]]:
        """Return the preset sizes that fit the monitor, and always the smallest."""
        width, height = self.rect.size
        return [
            PRESET_WINDOW_SIZES[0],
            *(size for size in PRESET_WINDOW_SIZES[1:] if size[0] <= width and size[1] <= height),
        ]


def list_monitors() -> list[Monitor]:
    """Return every monitor.

    pygame reports only their sizes, so a hidden window is centered on each to locate it.
    """
    monitors, refresh_rates = [], pygame.display.get_desktop_refresh_rates()
    for index, size in enumerate(pygame.display.get_desktop_sizes()):
        centered = pygame.WINDOWPOS_CENTERED | index  # SDL_WINDOWPOS_CENTERED_DISPLAY(index)
        probe = pygame.Window(size=MIN_WINDOW_SIZE, position=(centered, centered), hidden=True)
        center = pygame.Rect(probe.position, MIN_WINDOW_SIZE).center
        probe.destroy()
        rect = pygame.Rect((0, 0), size).move_to(center=center)
        monitors.append(Monitor(rect, refresh_rates[index] or _DEFAULT_REFRESH_HERTZ))
    return monitors


def find_monitor(rect: pygame.Rect) -> Monitor:
    """Return the monitor that shows the largest part of `rect`, or the first if none shows any."""
    return max(list_monitors(), key=lambda monitor: math.prod(monitor.rect.clip(rect).size))
