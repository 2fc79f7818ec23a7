"""The two ways to show a draw list in an operating system's window."""

import math

import pygame

from game.career.preferences import RenderScale
from game.ui.render.backends.software import SoftwareCompositor
from game.ui.render.draw_list import DrawList
from game.ui.render.surfaces import Size
lazy from game.ui.desktop.gpu_device import open_gpu

_MAX_AUTOMATIC_PIXEL_COUNT = 5_000_000  # 3440x1440 is within it, and 2880x1800 is not
_PASSES_AFTER_RESIZE = 2


def compute_scale_divisor(output_size: Size, render_scale: RenderScale) -> int:
    """Return the side, in pixels of `output_size`, of one pixel of a software frame.

    It is an integer, so that repeating pixels enlarges a frame: interpolation would cost more
    than the smaller frame saves.
    """
    if render_scale != "auto":
        return round(100 / render_scale)
    return max(1, math.ceil(math.sqrt(math.prod(output_size) / _MAX_AUTOMATIC_PIXEL_COUNT)))


class SoftwareOutput:
    """Composites on the CPU, at `render_scale`, into the surface of `window`."""

    device_name = None

    def __init__(self, window: pygame.Window) -> None:
        self.window = window
        self.render_scale: RenderScale = "auto"
        self._compositor = SoftwareCompositor()
        self._scaled_frame: pygame.Surface | None = None
        window.get_surface()

    def get_frame_size(self) -> Size:
        """Return the size, in pixels, of the draw list to present."""
        width, height = size = self.window.get_surface().size
        divisor = compute_scale_divisor(size, self.render_scale)
        return math.ceil(width / divisor), math.ceil(height / divisor)

    def present_frame(self, draw_list: DrawList) -> None:
        """Composite `draw_list`, scale it to the window, and show it."""
        surface = self.window.get_surface()
        if draw_list.size == surface.size:
            self._scaled_frame = None
            self._compositor.composite_frame(draw_list, surface)
        else:
            if self._scaled_frame is None or self._scaled_frame.size != draw_list.size:
                self._scaled_frame = pygame.Surface(draw_list.size, 0, surface)
            self._compositor.composite_frame(draw_list, self._scaled_frame)
            pygame.transform.scale(self._scaled_frame, surface.size, surface)
        self.window.flip()

    def close(self) -> None:
        """Destroy the window."""
        self.window.destroy()


class GpuOutput:
    """Composites on the GPU into `window`, at its native resolution and with vsync.

    Raises `GpuUnavailableError` as `open_gpu` does.
    """

    def __init__(self, window: pygame.Window, allows_emulation: bool) -> None:
        self.window = window
        self.compositor, self.device_name = open_gpu(window, True, allows_emulation)
        self._presented_size: Size | None = None

    def get_frame_size(self) -> Size:
        """Return the size, in pixels, of the draw list to present."""
        return self.compositor.get_output_size()

    def present_frame(self, draw_list: DrawList) -> None:
        """Composite `draw_list`, and show it at the display's next refresh."""
        # An OpenGL driver may resize its back buffer only at a swap, which would leave a still
        # frame cropped.
        for _pass in range(1 if draw_list.size == self._presented_size else _PASSES_AFTER_RESIZE):
            self.compositor.composite_frame(draw_list)
            self.compositor.present_frame()
        self._presented_size = draw_list.size

    def close(self) -> None:
        """Free the renderer, and destroy the window."""
        self.compositor.close()
        self.window.destroy()
