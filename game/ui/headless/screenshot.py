"""Renders one frame of a contract without a window."""

import io
from pathlib import Path

import pygame

from game.contract.contract import Contract
from game.engine.files import write_atomically
from game.ui.audio.mixer import AudioMixer
from game.ui.desktop.display import open_headless_display
from game.ui.input.key_bindings import KeyBindings
from game.ui.presentation.game_presenter import GamePresenter
from game.ui.render.accessibility_settings import AccessibilitySettings
from game.ui.render.art_library import ArtLibrary
from game.ui.render.backends.software import render_to_surface
from game.ui.render.draw_list import DrawList
from game.ui.render.ui_painter import LAYOUT_SIZE, UiPainter


def render_screenshot(
    contract: Contract, size: tuple[int, int] = LAYOUT_SIZE, investigator_name: str | None = None
) -> pygame.Surface:
    """Return a frame of `size` pixels, as `investigator_name` or else the first one sees it."""
    open_headless_display()
    draw_list = DrawList(size)
    world = contract.world
    audio, art_library = AudioMixer(world.rules), ArtLibrary(world.rules)
    presenter = GamePresenter(
        world, audio, art_library, KeyBindings(), AccessibilitySettings, investigator_name
    )
    presenter.draw(UiPainter(draw_list, art_library), dt=1.0)
    art_library.clear_caches()  # they refer to the library, so only the collector would free them
    return render_to_surface(draw_list)


def write_screenshot(contract: Contract, investigator_name: str, path: Path) -> None:
    """Write what `investigator_name` sees in `contract` to the PNG file `path`."""
    png_buffer = io.BytesIO()
    pygame.image.save(
        render_screenshot(contract, LAYOUT_SIZE, investigator_name), png_buffer, "png"
    )
    write_atomically(path, png_buffer.getvalue())
