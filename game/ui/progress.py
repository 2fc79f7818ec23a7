"""Keeps the window responsive, and shows progress, while a frame takes long to build."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import pygame

from game.engine.text import _
from game.ui.desktop.display import Display
from game.ui.desktop.watchdog import Watchdog
from game.ui.render import theme
from game.ui.render.draw_list import DrawList
from game.ui.render.ui_painter import UiPainter
from game.ui.window import Window

_DELAY_SECONDS, _INTERVAL_SECONDS = 0.2, 0.07
# For a frame of a contract that has no `progress_label`, so that slow frames do not strobe.
_CONTRACT_DELAY_SECONDS = 1.0
_MAX_KEEPALIVE_SECONDS = 60  # a frame that never ends must not keep its co-op seat
_BAR_WIDTH, _BAR_HEIGHT, _SLIDER_WIDTH = 360, 8, 90
_SLIDER_RADIANS_PER_SECOND = 2.5


class ProgressIndicator:
    """Presents a progress screen on `display` during each slow frame of `window`."""

    def __init__(self, window: Window, display: Display) -> None:
        self._window, self._display = window, display
        self._was_contract_shown = False  # at the start of the frame
        self.watchdog = Watchdog(self.handle_wait, _DELAY_SECONDS, _INTERVAL_SECONDS)

    @contextmanager
    def watch_frame(self) -> Iterator[None]:
        """Watch the block, which builds a frame and must not present one."""
        window = self._window
        self._was_contract_shown = any(
            scene.shows_contract for scene in window.get_visible_scenes()
        )
        window.progress_label = ""
        with self.watchdog.watch():
            yield

    def handle_wait(self, elapsed_seconds: float) -> None:
        """Answer the operating system and any co-op peers, and present the progress screen.

        The frame is interrupted at an arbitrary point, so this must not read or draw a world.
        Input stays in SDL's queue for the next frame.
        """
        window = self._window
        if elapsed_seconds < _MAX_KEEPALIVE_SECONDS:
            for scene in window.scenes:
                scene.send_keepalives()
        pygame.event.pump()
        if (
            window.progress_label
            or not self._was_contract_shown
            or elapsed_seconds >= _CONTRACT_DELAY_SECONDS
        ):
            self._display.present_frame(self._draw_screen(elapsed_seconds))

    def _draw_screen(self, elapsed_seconds: float) -> DrawList:
        """Return the window's `progress_label` above a bar whose slider moves back and forth."""
        window, draw_list = self._window, DrawList(self._display.get_frame_size())
        scale = UiPainter(draw_list, window.art_library).scale
        text_size = window.preferences.value.text_size
        painter = UiPainter(draw_list, window.art_library, scale * text_size / 100)
        x, y = painter.width / 2, painter.height / 2
        draw_list.fill(theme.BACKGROUND)
        label = window.progress_label or _("Loading")
        painter.draw_text(label, (x, y - 14), 24, theme.MUTED, anchor="midbottom")
        left = x - _BAR_WIDTH / 2
        painter.draw_box((left, y, _BAR_WIDTH, _BAR_HEIGHT), theme.ROW, None, 4)
        fraction = (1 - math.cos(elapsed_seconds * _SLIDER_RADIANS_PER_SECOND)) / 2
        slider_left = left + fraction * (_BAR_WIDTH - _SLIDER_WIDTH)
        painter.draw_box((slider_left, y, _SLIDER_WIDTH, _BAR_HEIGHT), theme.ACCENT, None, 4)
        return draw_list
