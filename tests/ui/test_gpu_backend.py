"""The GPU backend against the software one, on whatever OpenGL the offscreen driver finds."""

import math
import os
import random
from contextlib import closing

import numpy as np
import pygame
import pytest

from game.base import load_rules
from game.career.preferences import Preferences
from game.cli import bench_report
from game.ui.desktop import gpu_device
from game.ui.desktop.display import Display, open_headless_display
from game.ui.desktop.video import initialize_video
from game.ui.frame_benchmark import FrameJob, measure_job
from game.ui.render.backends.gpu import GpuCompositor, GpuUnavailableError
from game.ui.render.backends.software import render_to_surface
from game.ui.render.draw_list import Blend, DrawList
from game.ui.render.image_changes import mark_changed
from game.ui.scenes.debrief.debrief_scene import DebriefScene
from game.ui.scenes.lab.lab_scene import LabScene
from game.ui.scenes.settings.settings_scene import SettingsScene
from game.ui.window import Window

SIZE = (640, 360)
ROUNDING_TOLERANCE = 3  # of 255, in one channel


@pytest.fixture(scope="module", autouse=True)
def offscreen_video():
    """Replace the dummy video driver with the offscreen one, or skip if it has no OpenGL."""
    original_environment = os.environ.copy()
    pygame.display.quit()
    os.environ["SDL_VIDEODRIVER"] = "offscreen"
    try:
        initialize_video()
        window = pygame.Window(size=(8, 8), hidden=True)
        try:
            GpuCompositor(window, has_vsync=False).close()
        except GpuUnavailableError as error:
            if os.environ.get("COLDSPOT_REQUIRE_GL"):
                raise
            pytest.skip(f"needs EGL and an OpenGL driver, such as Mesa's: {error}")
        finally:
            window.destroy()
        yield
    finally:
        pygame.display.quit()
        os.environ.clear()
        os.environ.update(original_environment)
        open_headless_display()


@pytest.fixture
def gpu():
    """Return a compositor for a hidden window of `SIZE`."""
    window = pygame.Window(size=SIZE, hidden=True)
    with closing(GpuCompositor(window, has_vsync=False)) as compositor:
        yield compositor
    window.destroy()


def compute_differences(gpu, draw_list):
    """Return each pixel's largest channel difference between the backends' `draw_list`."""
    gpu.composite_frame(draw_list)
    actual, expected = (
        pygame.surfarray.array3d(surface).astype(int)
        for surface in (gpu.read_pixels(draw_list.size), render_to_surface(draw_list))
    )
    assert expected.std() > 2, "expected a picture, got a blank frame"
    return np.abs(actual - expected).max(axis=2)


def assert_same_scene(gpu, ui_driver):
    """Assert that the backends draw the next frame of `ui_driver` alike.

    They differ at the edges of lines and shadows, which they rasterize and interpolate differently.
    """
    differences = compute_differences(gpu, ui_driver.window.build_frame([], 1 / 30, SIZE))
    assert differences.mean() < 1.5
    assert (differences > 24).mean() < 0.003


def create_noise(size, flags=0, seed=0):
    """Return a surface of `size` and `flags` with random pixels."""
    surface = pygame.Surface(size, flags, 32)
    surface.get_buffer().write(random.Random(seed).randbytes(4 * math.prod(size)))
    return surface


def create_background():
    """Return a draw list of `SIZE` that starts with noise."""
    draw_list = DrawList(SIZE)
    draw_list.draw_image(create_noise(SIZE, seed=1))
    return draw_list


@pytest.mark.parametrize("blend", Blend, ids=lambda blend: blend.name)
def test_images_and_fills_blend_alike(gpu, blend):
    draw_list, sprite = create_background(), create_noise((40, 30), pygame.SRCALPHA).premul_alpha()
    draw_list.draw_image(sprite, (-5.7, 10.9), blend=blend)
    draw_list.draw_image(sprite, (100, 10), pygame.Rect(-5, 10, 20, 50), blend)
    draw_list.draw_image(sprite.subsurface(5, 5, 20, 20), (200, 10), blend=blend)
    draw_list.draw_image(pygame.Surface((0, 10)), blend=blend)
    draw_list.draw_copies(sprite, [(300, 10), (620, 340)], blend)
    if blend is not Blend.PREMULTIPLIED:
        draw_list.draw_image(create_noise((30, 30)), (400, 10), blend=blend)
        draw_list.fill((200, 90, 30, 100), (10, 100, 50, 50), blend)
    with draw_list.clip_to((100, 100, 30, 20)):
        draw_list.draw_image(sprite, (95, 95), blend=blend)
        with draw_list.clip_to((0, 0, 10, 10)):  # empty
            draw_list.fill((255, 255, 255))
            draw_list.draw_image(sprite, blend=blend)
    assert compute_differences(gpu, draw_list).max() <= ROUNDING_TOLERANCE


def test_a_color_key_and_a_surface_alpha_apply(gpu):
    draw_list, keyed, translucent = create_background(), *map(create_noise, [(30, 30)] * 2)
    keyed.fill((255, 0, 255), (0, 0, 15, 15))
    keyed.set_colorkey((255, 0, 255))
    translucent.set_alpha(90)
    draw_list.draw_images([(keyed, (0, 0)), (translucent, (50, 0))])
    assert compute_differences(gpu, draw_list).max() <= ROUNDING_TOLERANCE
    keyed.fill((255, 0, 255), (15, 15, 10, 10))
    mark_changed(keyed, pygame.Rect(15, 15, 10, 10))
    assert compute_differences(gpu, draw_list).max() <= ROUNDING_TOLERANCE


def test_a_stretched_gradient_is_aligned_alike(gpu):
    gradient, draw_list = pygame.Surface((9, 9), depth=32), create_background()
    for x, y in np.ndindex(gradient.size):
        gradient.set_at((x, y), (30 * x, 6 * y, 0))
    draw_list.draw_stretched(gradient, (-20, 30, 320, 160))
    assert compute_differences(gpu, draw_list).max() <= ROUNDING_TOLERANCE + 1


@pytest.mark.parametrize("scale", [1, 6], ids=["sprite", "tessellated"])
@pytest.mark.parametrize(
    "draw_shape",
    [
        lambda target, scale, color: target.draw_circle((200.5, 170), 25 * scale, color),
        lambda target, scale, color: target.draw_circle((200, 170), 25 * scale, color, 9),
        lambda target, scale, color: target.draw_polygon(
            [(60 + x * scale, 20 + y * scale) for x, y in ((0, 0), (50, 25), (0, 50), (20, 25))],
            color,
        ),
        lambda target, scale, color: target.draw_polyline(
            [(60 + x * scale, 20 + y * scale) for x, y in ((0, 0), (50, 0), (45, 50), (0, 40))],
            color,
            7,
        ),
    ],
    ids=["disc", "ring", "concave polygon", "polyline"],
)
def test_shapes_differ_only_at_their_edges(gpu, draw_shape, scale):
    draw_list = DrawList(SIZE)
    draw_list.fill((0, 0, 0))
    with draw_list.clip_to((70, 10, 500, 340)):
        draw_shape(draw_list, scale, (250, 200, 100))
    covered_count = (pygame.surfarray.array_red(render_to_surface(draw_list)) > 125).sum()
    assert (compute_differences(gpu, draw_list) > 125).sum() < 0.1 * covered_count


def test_menus_look_alike(gpu, create_ui_driver):
    ui_driver = create_ui_driver(SIZE)
    assert_same_scene(gpu, ui_driver)
    ui_driver.window.push_scene(SettingsScene(ui_driver.window))
    assert_same_scene(gpu, ui_driver)


@pytest.mark.parametrize("weather", ["heavy_rain", "fog"])
def test_play_and_the_journal_look_alike(gpu, create_ui_driver, weather):
    ui_driver = create_ui_driver(SIZE).start_contract("seed=1", f"weather={weather}")
    assert_same_scene(gpu, ui_driver)
    for command in (
        "tp p1 Kitchen",
        "give p1 dots",
        "press p1 use",
        "press p1 flashlight",
        "ghost hunt",
    ):
        ui_driver.session.run(command)
        assert_same_scene(gpu, ui_driver)
    ui_driver.tap_keys("J")
    assert ui_driver.top_scene is not ui_driver.scene
    assert_same_scene(gpu, ui_driver)


def test_the_lab_overlays_and_the_debrief_look_alike(gpu, create_ui_driver):
    ui_driver = create_ui_driver(SIZE).start_contract("seed=1", scene=LabScene)
    for command in ("tp p1 Kitchen", "wait 5"):
        ui_driver.session.run(command)
    ui_driver.tap_keys(*(f"F{number}" for number in range(2, 9)))
    assert_same_scene(gpu, ui_driver)
    recording = ui_driver.scene.session.build_recording()
    ui_driver.window.push_scene(DebriefScene(ui_driver.window, recording))
    assert_same_scene(gpu, ui_driver)


def test_a_frame_uploads_a_small_part_of_the_screen(gpu, create_ui_driver):
    size = (1280, 720)
    ui_driver = create_ui_driver(size)
    gpu.set_offscreen_target((16, 16))  # the uploads count, not the picture

    def measure_upload_fractions(frame_count, *events):
        """Return the bytes that each of `frame_count` frames uploads, in screens."""
        byte_counts = [gpu.textures.uploaded_byte_count]
        for index in range(frame_count):
            gpu.composite_frame(
                ui_driver.window.build_frame([*events] * (index == 0), 1 / 30, size)
            )
            gpu.read_pixels((1, 1))
            byte_counts.append(gpu.textures.uploaded_byte_count)
        return np.diff(byte_counts) / (4 * math.prod(size))

    assert measure_upload_fractions(20)[1:].max() < 0.05
    ui_driver.start_contract("seed=1", "weather=heavy_rain")
    measure_upload_fractions(2)
    walking_fractions = measure_upload_fractions(60, ui_driver.build_key_event(pygame.KEYDOWN, "W"))
    assert np.median(walking_fractions) < 0.02
    assert walking_fractions.max() < 0.6  # a row of chunks enters the screen
    for key_name in ("J", "ESCAPE", "ESCAPE"):  # the journal, play, and the pause menu
        ui_driver.tap_keys(key_name)
        assert np.median(measure_upload_fractions(6)) < 0.02


def test_a_change_uploads_only_its_area_and_a_freed_image_frees_its_texture(gpu):
    draw_list = create_background()
    image = draw_list.commands[0].image
    gpu.composite_frame(draw_list)
    assert gpu.textures.uploaded_byte_count == 4 * math.prod(SIZE)
    for area in (image.subsurface(10, 20, 5, 6), image.subsurface(600, 300, 2, 2)):
        area.fill((1, 2, 3))
        mark_changed(area)
    assert compute_differences(gpu, draw_list).max() == 0
    assert gpu.textures.uploaded_byte_count == 4 * (math.prod(SIZE) + 5 * 6 + 2 * 2)
    del draw_list, image, area
    gpu.composite_frame(DrawList(SIZE))
    assert gpu.textures.stored_byte_count == 0


def test_the_cache_evicts_the_least_recently_used_textures(gpu):
    images, image_bytes = [pygame.Surface((10, 10)) for _index in range(6)], 400
    gpu.textures.capacity_bytes = 3 * image_bytes
    for image in (*images, images[0]):
        draw_list = DrawList(SIZE)
        draw_list.draw_images([(images[0], (0, 0)), (image, (0, 0))])
        gpu.composite_frame(draw_list)
    assert gpu.textures.stored_byte_count == 3 * image_bytes
    assert gpu.textures.uploaded_byte_count == 6 * image_bytes


@pytest.mark.parametrize(
    ("device_name", "is_chosen"),
    [
        ("llvmpipe (LLVM 15.0.6, 256 bits)", False),
        ("zink Vulkan 1.3(llvmpipe (LLVM 15.0.7, 256 bits) (MESA_LLVMPIPE))", False),
        ("softpipe", False),
        ("Google SwiftShader", False),
        ("D3D12 (Microsoft Basic Render Driver)", False),
        ("GDI Generic", False),
        ("Apple Software Renderer", False),
        ("NVIDIA GeForce RTX 3060/PCIe/SSE2", True),
        ("AMD Radeon RX 6600 (navi23, LLVM 15.0.7, DRM 3.49)", True),
    ],
)
def test_auto_chooses_only_a_real_gpu(monkeypatch, device_name, is_chosen):
    monkeypatch.setattr(gpu_device, "_read_opengl_renderer_name", lambda: device_name)
    notices = []
    with closing(Display(Preferences(window=SIZE), notices)) as display:
        assert display.output.device_name == (device_name if is_chosen else None)
    assert not notices


def test_sdls_software_renderer_is_never_used(monkeypatch):
    monkeypatch.setenv("SDL_RENDER_DRIVER", "software")
    notices = []
    with closing(Display(Preferences(window=SIZE), notices, "gpu")) as display:
        assert display.output.device_name is None
    assert "SDL_RENDER_DRIVER=software" in notices[0]


def test_the_option_overrides_the_setting_until_the_setting_changes():
    preferences = Preferences(window=SIZE, renderer="auto")
    with closing(Display(preferences, [], "gpu")) as display:
        display.apply_preferences(preferences.copy_with(volume=10))
        assert display.output.device_name
        for renderer in ("software", "gpu"):
            display.apply_preferences(preferences.copy_with(renderer=renderer))
            assert bool(display.output.device_name) == (renderer == "gpu")
            assert display.get_frame_size() == SIZE


def test_a_failing_gpu_hands_the_contract_to_software(create_ui_driver, monkeypatch):
    ui_driver = create_ui_driver(SIZE).start_contract("seed=1")
    window = ui_driver.window
    window.update_preferences(window=SIZE)
    with closing(ui_driver.open_display("gpu").window.display) as display:
        assert display.present_frame(window.build_frame([], 0.1, SIZE))

        def raise_error(_compositor, _draw_list):
            raise pygame.error("out of video memory")

        monkeypatch.setattr(GpuCompositor, "composite_frame", raise_error)
        draw_list = window.build_frame([], 0.1, SIZE)
        draw_list.fill((255, 0, 0), (0, 0, 4, 4))  # an unchanged frame would not be composited
        assert display.present_frame(draw_list)
        shown, expected = display.output.window.get_surface(), render_to_surface(draw_list)
        assert pygame.image.tobytes(shown, "RGB") == pygame.image.tobytes(expected, "RGB")
        assert "out of video memory" in window.notices[0]
        window.build_frame(display.poll_events(), 0.1, SIZE)
        assert ui_driver.scene in window.scenes


def test_resets_rebuild_the_textures_and_repeated_device_loss_selects_software():
    notices, draw_list = [], create_background()
    with closing(Display(Preferences(window=SIZE), notices, "gpu")) as display:

        def present_after(event_type):
            """Deliver an event of `event_type`, and return whether `draw_list` is composited."""
            pygame.event.post(pygame.Event(event_type))
            display.poll_events()
            return display.present_frame(draw_list)

        display.present_frame(draw_list)
        assert present_after(pygame.RENDER_TARGETS_RESET)
        assert display.output.compositor.textures.uploaded_byte_count == 2 * 4 * math.prod(SIZE)
        for _reset in range(2):
            assert present_after(pygame.RENDER_DEVICE_RESET)
            assert compute_differences(display.output.compositor, draw_list).max() == 0
        assert not notices
        assert present_after(pygame.RENDER_DEVICE_RESET)
        assert display.output.device_name is None
    assert len(notices) == 1


def test_the_bench_times_gpu_frames_and_reports_their_ratios(monkeypatch):
    monkeypatch.setattr(Window, "release_render_caches", lambda window: None)
    frames = measure_job(load_rules(), FrameJob("house", (320, 180), "gpu", 1, 3))
    assert 0 < frames["build_ms"] < frames["submit_ms"] < frames["frame_ms"]["median"]

    def build_frames(median_ms):
        """Return `frames` with a median of `median_ms`."""
        return frames | {"frame_ms": {"median": median_ms}}

    screens = {
        "1080p": {"gpu": build_frames(2)},
        "4k": {"software": build_frames(15), "gpu": build_frames(2.5)},
    }
    rows = list(bench_report._format_backend_rows({"gpu": frames["gpu"], "screens": screens}))
    assert rows[0] == f"GPU: {frames['gpu']}"
    assert rows[3].endswith("6.0 times as fast")
    assert rows[-1].endswith("1.25 ×")
