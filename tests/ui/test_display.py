"""The window's size and position, its render scale, and frames that need no compositing."""

from contextlib import ExitStack, closing

import pygame
import pytest

from game.career.preferences import Preferences
from game.ui.desktop import monitors
from game.ui.desktop.display import Display, open_headless_display
from game.ui.desktop.monitors import Monitor
from game.ui.desktop.outputs import compute_scale_divisor
from game.ui.input.pointer import get_pointer_position
from game.ui.render.draw_list import DrawList
from game.ui.render.image_changes import mark_changed
from game.ui.scenes.settings.settings_scene import SettingsScene

TWO_MONITORS = [
    Monitor(pygame.Rect(0, 0, 1024, 768), 60),
    Monitor(pygame.Rect(1024, 0, 1600, 900), 144),
]


@pytest.fixture
def create_display():
    """Return a factory of displays on the dummy driver, from preference fields."""
    open_headless_display()
    with ExitStack() as cleanup:
        yield lambda notices=None, **fields: cleanup.enter_context(
            closing(Display(Preferences(**fields), [] if notices is None else notices))
        )
    pygame.event.clear()


def post_window_event(display, event_type):
    """Post an event of `event_type` for the window of `display`, and let it poll."""
    pygame.event.post(pygame.Event(event_type, window=display.output.window))
    display.poll_events()


def build_frame(display, image):
    """Return a frame for `display` that shows `image`."""
    draw_list = DrawList(display.get_frame_size())
    draw_list.fill((0, 0, 0))
    draw_list.draw_image(image, (10, 10))
    return draw_list


def test_the_monitor_is_the_whole_desktop(create_display):
    assert create_display().monitor.rect == ((0, 0), pygame.display.get_desktop_sizes()[0])


def test_full_screen_has_the_monitors_size_and_is_not_stored_as_the_windows(create_display):
    display = create_display(full_screen=True, window=(400, 300))
    assert display.get_frame_size() == pygame.display.get_desktop_sizes()[0]
    assert display.get_user_resized_size() is None
    display.apply_preferences(Preferences(window=(400, 300)))
    assert display.get_frame_size() == (400, 300)
    assert display.get_user_resized_size() is None
    display.output.window.size = 500, 400
    assert display.get_user_resized_size() == (500, 400)


@pytest.mark.parametrize(
    ("requested_size", "expected_position", "expected_size"),
    [((960, 540), (1344, 180), (960, 540)), ((3840, 2160), (1024, 0), (1600, 900))],
)
def test_a_window_is_centered_on_and_fits_its_own_monitor(
    create_display, monkeypatch, requested_size, expected_position, expected_size
):
    monkeypatch.setattr(monitors, "list_monitors", lambda: TWO_MONITORS)
    display = create_display(window=(400, 300))
    display.output.window.position = 900, 100  # mostly on the second
    display.apply_preferences(Preferences(window=requested_size))
    assert display.output.window.position == expected_position
    assert display.output.window.size == expected_size
    assert display.monitor.list_window_sizes()[-1] == (1600, 900)


def test_the_window_opens_under_the_pointer_and_follows_its_monitors_refresh_rate(
    create_display, monkeypatch
):
    monkeypatch.setattr(monitors, "list_monitors", lambda: TWO_MONITORS)
    monkeypatch.setattr(pygame.mouse, "get_pos", lambda desktop: (2000, 500))
    display = create_display(window=(400, 300))
    assert (display.output.window.position, display.monitor.refresh_hertz) == ((1624, 300), 144)
    display.output.window.position = 0, 0
    post_window_event(display, pygame.WINDOWDISPLAYCHANGED)
    assert display.monitor.refresh_hertz == 60


@pytest.mark.parametrize(
    ("size", "render_scale", "expected_divisor"),
    [
        ((1920, 1080), "auto", 1),
        ((3440, 1440), "auto", 1),
        ((3840, 2160), "auto", 2),
        ((7680, 4320), "auto", 3),
        ((3840, 2160), 100, 1),
        ((1920, 1080), 33, 3),
    ],
)
def test_the_render_scale_divides_the_output(size, render_scale, expected_divisor):
    assert compute_scale_divisor(size, render_scale) == expected_divisor


@pytest.mark.parametrize("window_size", [(800, 600), (801, 599)])
def test_a_scaled_frame_covers_the_window(create_display, window_size):
    display = create_display(window=window_size, render_scale=50)
    draw_list = DrawList(display.get_frame_size())
    draw_list.fill((0, 0, 200))
    draw_list.fill((200, 0, 0), (100, 100, 10, 10))
    display.present_frame(draw_list)
    surface = display.output.window.get_surface()
    assert surface.get_at((window_size[0] - 1, window_size[1] - 1))[:3] == (0, 0, 200)
    reds = [surface.get_at((side, side)).r for side in (198, 201, 218, 221)]
    assert reds == [0, 200, 200, 0]


def test_the_mouse_hits_what_it_points_at_under_a_render_scale(create_ui_driver, monkeypatch):
    ui_driver = create_ui_driver()
    window = ui_driver.window
    window.update_preferences(window=(960, 540), render_scale=50)
    with closing(ui_driver.open_display().window.display) as display:
        window.build_frame([], 0, display.get_frame_size())
        (button,) = (button for button in ui_driver.top_scene.buttons if button.label == "Settings")
        position = button.rect.centerx * 960 / 1280, button.rect.centery * 540 / 720
        for event_type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            pygame.event.post(pygame.Event(event_type, pos=position, button=1))
        window.build_frame(display.poll_events(), 0, display.get_frame_size())
        assert isinstance(ui_driver.top_scene, SettingsScene)
        monkeypatch.setattr(pygame.mouse, "get_pos", lambda: (600, 100))
        assert get_pointer_position() == (300, 50)


def test_only_a_changed_or_exposed_frame_is_composited(create_display):
    display, image = create_display(window=(320, 180)), pygame.Surface((4, 4))
    assert display.present_frame(build_frame(display, image))
    assert not display.present_frame(build_frame(display, image))
    mark_changed(image)
    assert display.present_frame(build_frame(display, image))
    post_window_event(display, pygame.WINDOWEXPOSED)
    assert display.present_frame(build_frame(display, image))
    assert display.present_frame(build_frame(display, image.copy()))


def test_a_minimized_window_composites_nothing_until_it_is_restored(create_display):
    display, image = create_display(window=(320, 180)), pygame.Surface((4, 4))
    display.present_frame(build_frame(display, image))
    post_window_event(display, pygame.WINDOWMINIMIZED)
    assert not display.present_frame(build_frame(display, image.copy()))
    post_window_event(display, pygame.WINDOWRESTORED)
    assert display.present_frame(build_frame(display, image))


@pytest.mark.parametrize(("renderer", "expected_notice_count"), [("auto", 0), ("gpu", 1)])
def test_software_draws_where_no_gpu_opens(create_display, renderer, expected_notice_count):
    notices = []
    display = create_display(notices, renderer=renderer)
    assert display.output.device_name is None
    assert len(notices) == expected_notice_count
    assert display.present_frame(build_frame(display, pygame.Surface((4, 4))))
