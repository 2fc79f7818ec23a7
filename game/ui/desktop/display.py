"""The operating system's window: its backend, its size and mode, and its events."""

import os
from contextlib import suppress
from typing import TYPE_CHECKING

import pygame

from game.career.preferences import Preferences, RendererChoice
from game.engine.text import _
from game.ui.audio.mixer import open_audio
from game.ui.desktop.monitors import find_monitor
from game.ui.desktop.outputs import GpuOutput, SoftwareOutput
from game.ui.desktop.video import initialize_desktop_video
from game.ui.input import pointer
from game.ui.input.gamepad import open_gamepads
from game.ui.render.draw_list import DrawList
from game.ui.render.image_changes import get_total_change_count

if TYPE_CHECKING:
    from game.ui.render.art_library import ArtLibrary

_MOUSE_SUPPRESSION_MILLISECONDS = 1000
_MAX_DEVICE_RESETS = 2  # the next one selects the software backend
_HIDING_EVENTS = (pygame.WINDOWMINIMIZED, pygame.WINDOWHIDDEN)
_SHOWING_EVENTS = (
    pygame.WINDOWRESTORED,
    pygame.WINDOWMAXIMIZED,
    pygame.WINDOWSHOWN,
    pygame.WINDOWFOCUSGAINED,
)
_REDRAW_EVENTS = (*_SHOWING_EVENTS, pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED)


class Display:
    """Shows draw lists in a window, on the GPU if possible, as the preferences specify.

    `renderer` overrides the preference of that name until the user changes it. A failure of a
    GPU that was requested, or that was in use, is appended to `notices`.
    """

    def __init__(
        self,
        preferences: Preferences,
        notices: list[str],
        renderer: RendererChoice | None = None,
        icon: pygame.Surface | None = None,
    ) -> None:
        self._preferences, self._notices, self._icon = preferences, notices, icon
        self._renderer = renderer or preferences.renderer
        self.is_minimized = False
        self._presented_frame: object = None
        self._device_reset_count = self._mouse_suppressed_until_milliseconds = 0
        self.monitor = find_monitor(pygame.Rect(pygame.mouse.get_pos(desktop=True), (1, 1)))
        window_rect = self.monitor.fit_window(preferences.window)
        self._applied_size = window_rect.size
        self.output = self._open_output(window_rect)
        self._show_window()

    @property
    def has_vsync(self) -> bool:
        """Whether `present_frame` waits for the monitor's refresh."""
        return isinstance(self.output, GpuOutput)

    def close(self) -> None:
        """Destroy the window."""
        self.output.close()
        pointer.set_frame_scale((1, 1))

    def get_frame_size(self) -> tuple[int, int]:
        """Return the size, in pixels, of the draw list to present."""
        width, height = self.output.get_frame_size()
        return max(1, width), max(1, height)

    def present_frame(self, draw_list: DrawList) -> bool:
        """Show `draw_list`, unless it is already shown or the window is minimized.

        Return whether it was composited. If the GPU fails, the software backend takes over.
        """
        frame = draw_list.size, get_total_change_count(), draw_list.commands
        if self.is_minimized or frame == self._presented_frame:
            return False
        if isinstance(self.output, GpuOutput):
            try:
                self.output.present_frame(draw_list)
            except Exception as error:
                cause = str(error)
            else:
                self._presented_frame = frame
                return True
            self._fall_back_to_software(cause)  # once the traceback has released its textures
        self.output.present_frame(draw_list)
        self._presented_frame = frame
        return True

    def apply_preferences(self, preferences: Preferences) -> None:
        """Apply the renderer, render scale and window mode of `preferences`, where they changed."""
        previous, self._preferences = self._preferences, preferences
        if isinstance(self.output, SoftwareOutput):
            self.output.render_scale = preferences.render_scale
        if (preferences.full_screen, preferences.window) != (previous.full_screen, previous.window):
            self._apply_window_mode()
        if preferences.renderer != previous.renderer:
            self._renderer, self._device_reset_count = preferences.renderer, 0
            self._reopen_output()

    def poll_events(self) -> list[pygame.Event]:
        """Return the pending events, with mouse positions in the pixels of a frame.

        Mouse motion is dropped for one second after a mode change: a window that moves under the
        pointer would otherwise change a menu's focus.
        """
        events = pygame.event.get()
        for event in events:
            self._handle_event(event)
        (width, height), window_size = self.get_frame_size(), self.output.window.size
        pointer.set_frame_scale((width / window_size[0], height / window_size[1]))
        accepts_motion = pygame.time.get_ticks() >= self._mouse_suppressed_until_milliseconds
        return [
            pointer.convert_event(event)
            for event in events
            if accepts_motion or event.type != pygame.MOUSEMOTION
        ]

    def get_user_resized_size(self) -> tuple[int, int] | None:
        """Return the window's size if the user has resized it, or None."""
        size = self.output.window.size
        return None if self._preferences.full_screen or size == self._applied_size else size

    def _handle_event(self, event: pygame.Event) -> None:
        """Track the window's visibility and monitor, and recover from a reset of the GPU."""
        if event.type == pygame.RENDER_TARGETS_RESET and isinstance(self.output, GpuOutput):
            self.output.compositor.release_textures()
            self._presented_frame = None
        elif event.type == pygame.RENDER_DEVICE_RESET and isinstance(self.output, GpuOutput):
            self._device_reset_count += 1
            if self._device_reset_count > _MAX_DEVICE_RESETS:
                self._fall_back_to_software("SDL_RENDER_DEVICE_RESET")
            else:
                self._reopen_output()  # the new device may be another, or an emulated one
        elif getattr(event, "window", None) is self.output.window:
            if event.type in (*_HIDING_EVENTS, *_SHOWING_EVENTS):
                self.is_minimized = event.type in _HIDING_EVENTS
            if event.type in _REDRAW_EVENTS:
                self._presented_frame = None
            if event.type == pygame.WINDOWDISPLAYCHANGED:
                self.monitor = find_monitor(self._get_window_rect())

    def _get_window_rect(self) -> pygame.Rect:
        """Return the window's bounds, in desktop coordinates."""
        return pygame.Rect(self.output.window.position, self.output.window.size)

    def _open_output(self, window_rect: pygame.Rect) -> GpuOutput | SoftwareOutput:
        """Return the selected backend's output, in a new hidden window at `window_rect`."""
        if self._renderer != "software":
            window = _create_window(window_rect)
            try:
                return GpuOutput(window, allows_emulation=self._renderer == "gpu")
            except Exception as error:
                if self._renderer == "gpu":
                    self._report_gpu_failure(str(error))
            window.destroy()  # a window that has had a renderer may be unable to have a surface
        output = SoftwareOutput(_create_window(window_rect))
        output.render_scale = self._preferences.render_scale
        return output

    def _show_window(self) -> None:
        """Show the output's new window, in full screen if the preferences specify it."""
        window = self.output.window
        if self._icon:
            window.set_icon(self._icon)
        window.show()
        if self._preferences.full_screen:
            window.set_fullscreen(desktop=True)
        self.is_minimized, self._presented_frame = False, None

    def _reopen_output(self) -> None:
        """Replace the window with one of the selected backend, at the same position and size."""
        window_rect = (
            self.monitor.fit_window(self._preferences.window)
            if self._preferences.full_screen
            else self._get_window_rect()
        )
        with suppress(RuntimeError):  # SDL's errors, from a lost device
            self.output.close()
        self.output = self._open_output(window_rect)
        self._show_window()
        self._suppress_mouse_motion()
        pygame.event.post(pygame.Event(pygame.WINDOWFOCUSLOST))  # the old window's keys are up

    def _fall_back_to_software(self, cause: str) -> None:
        """Replace the GPU backend, which failed because of `cause`, for the rest of the run."""
        self._report_gpu_failure(cause)
        self._renderer = "software"
        self._reopen_output()

    def _report_gpu_failure(self, cause: str) -> None:
        """Append a notice that the GPU cannot be used because of `cause`."""
        self._notices.append(
            _("The GPU cannot be used, so the game draws in software: {cause}", cause=cause)
        )

    def _apply_window_mode(self) -> None:
        """Make the window full screen, or resize and center it, on the monitor that it is on."""
        window = self.output.window
        self.monitor = find_monitor(self._get_window_rect())
        if self._preferences.full_screen:
            window.set_fullscreen(desktop=True)
        else:
            window_rect = self.monitor.fit_window(self._preferences.window)
            window.set_windowed()
            window.restore()  # a maximized window ignores its size
            window.size, window.position = window_rect.size, window_rect.topleft
            self._applied_size = window_rect.size
        self._suppress_mouse_motion()

    def _suppress_mouse_motion(self) -> None:
        """Start the interval in which `poll_events` drops mouse motion."""
        self._mouse_suppressed_until_milliseconds = (
            pygame.time.get_ticks() + _MOUSE_SUPPRESSION_MILLISECONDS
        )


def _create_window(rect: pygame.Rect) -> pygame.Window:
    """Return a hidden, resizable window at `rect`, which has every pixel of a HiDPI monitor."""
    return pygame.Window(
        "Coldspot", rect.size, rect.topleft, hidden=True, resizable=True, allow_high_dpi=True
    )


def open_display(
    preferences: Preferences,
    art_library: ArtLibrary,
    notices: list[str],
    renderer: RendererChoice | None = None,
) -> Display:
    """Return a new `Display`, and initialize fonts, audio and gamepads.

    Raises `BadInput` if no display is available.
    """
    initialize_desktop_video()
    icon = art_library.get_image("screens/icon", (64, 64))
    display = Display(preferences, notices, renderer, icon)
    pygame.key.set_repeat(350, 40)
    open_audio()
    open_gamepads()
    return display


def open_headless_display() -> None:
    """Initialize pygame for off-screen drawing, unless a display is already initialized."""
    if not pygame.display.get_init():
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"
        pygame.display.init()
        pygame.display.set_mode((1, 1))
        pygame.font.init()
