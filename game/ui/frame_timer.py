"""Measures frame times against a baseline: the minimum cost of a lit full-screen image."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter

import pygame

from game.career.active_contract import ActiveContract
from game.engine.clock import DT
from game.engine.rules import Rules
from game.loading import ModSelection
from game.session.game_session import GameSession
from game.tooling.tick_timer import measure_seconds
from game.ui.audio.mixer import open_audio
from game.ui.desktop.display import open_headless_display
from game.ui.render.backends.software import SoftwareCompositor
from game.ui.scenes.play.play_scene import PlayScene
from game.ui.window import Window
lazy from game.ui.render.backends.gpu import GpuCompositor


class FrameTimer:
    """Runs a window on an off-screen surface of `size` pixels, or on the target of `gpu`."""

    def __init__(
        self, rules: Rules, size: tuple[int, int], gpu: GpuCompositor | None = None
    ) -> None:
        self._gpu, self._software = gpu, SoftwareCompositor()
        open_headless_display()
        open_audio()
        self.screen, self._opaque_surface, self._light_surface = (
            pygame.Surface(size).convert() for _index in range(3)
        )
        self._opaque_surface.fill((120, 100, 80))
        self._light_surface.fill((90, 110, 160))
        self.window = Window(ModSelection(), rules)
        self.window.on_before_contract = self.window.release_render_caches

    def run_frame(self) -> None:
        """Run one frame of one tick's duration, without input."""
        self.measure_frame()

    def measure_frame(self) -> tuple[float, float, float]:
        """Run a frame, and return the seconds until it is built, submitted and finished."""
        start_time = perf_counter()
        draw_list = self.window.build_frame([], DT, self.screen.size)
        built_time = perf_counter()
        if self._gpu:
            self._gpu.composite_frame(draw_list)
            submitted_time = perf_counter()
            self._gpu.read_pixels((1, 1))  # waits for the GPU
        else:
            self._software.composite_frame(draw_list, self.screen)
            submitted_time = perf_counter()
        return built_time - start_time, submitted_time - start_time, perf_counter() - start_time

    def draw_baseline(self) -> None:
        """Draw the baseline: one opaque blit and one multiplying blit of the whole screen."""
        self.screen.blit(self._opaque_surface)
        self.screen.blit(self._light_surface, special_flags=pygame.BLEND_RGB_MULT)

    def measure_frames(
        self, frame_count: int, before_frame: Callable[[], None] = lambda: None
    ) -> tuple[list[float], list[float]]:
        """Return the seconds of each of `frame_count` frames, and of the baseline after each.

        `before_frame` is called before each frame, and is not timed.
        """
        frame_seconds, baseline_seconds = [], []
        for _frame in range(frame_count):
            before_frame()
            frame_seconds.append(measure_seconds(self.run_frame))
            baseline_seconds.append(measure_seconds(self.draw_baseline))
        return frame_seconds, baseline_seconds

    @contextmanager
    def play_session(self, session: GameSession) -> Iterator[None]:
        """Show `session` in a play scene within the context, so that each frame runs one tick."""
        window = self.window
        contract = ActiveContract(
            window.career, session, window.notices, can_suspend=True, records_on_close=False
        )
        window.push_scene(PlayScene(window, contract))
        try:
            yield
        finally:
            contract.abandon()  # otherwise closing the scene suspends it
            window.pop_scene()
