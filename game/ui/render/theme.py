"""The UI's color palette and fonts."""

from functools import cache
from importlib.resources import files

import pygame

Color = tuple[int, int, int] | tuple[int, int, int, int]

TEXT = (234, 232, 226)
MUTED = (165, 173, 194)
ACCENT = (244, 200, 110)
COLD = (140, 205, 240)
SUCCESS = (130, 220, 150)
DANGER = (255, 112, 100)
VIOLET = (200, 160, 255)
BACKGROUND = (9, 11, 24)
PANEL = (13, 16, 32, 225)
ROW = (24, 28, 48)
BORDER = (62, 70, 104)
OUTLINE = (35, 32, 43)
PAPER = (232, 221, 194)
INK = (44, 38, 44)
FADED_INK = (108, 96, 86)
RED_INK = (160, 44, 38)
# By look: the color of that investigator's jacket, lightened for text on a dark panel.
LOOK_COLORS: dict[int, Color] = {
    1: (240, 200, 100),
    2: (110, 210, 212),
    3: (255, 128, 112),
    4: (206, 156, 236),
    5: (130, 172, 255),
    6: (156, 220, 104),
    7: (240, 238, 230),
    8: (255, 160, 204),
}

_FONT_FILES = {
    "body": ("fontpkg_atkinson_hyperlegible", "AtkinsonHyperlegible-Regular.ttf"),
    "bold": ("fontpkg_atkinson_hyperlegible", "AtkinsonHyperlegible-Bold.ttf"),
    "hand": ("fontpkg_caveat", "Caveat[wght].ttf"),
    "mono": ("fontpkg_ibm_plex_mono", "IBMPlexMono-Regular.ttf"),
}


@cache
def get_font(face: str, size_pixels: int) -> pygame.Font:
    """Return the cached font of `face` ("body", "bold", "hand" or "mono") at `size_pixels`."""
    package, file_name = _FONT_FILES[face]
    return pygame.Font(str(files(package) / "files" / file_name), size_pixels)
