"""The rendering and audio of weather, and the images of photos."""

from itertools import combinations

import numpy as np
import pygame
import pytest

from game.base import load_rules
from game.components.ghost import Manifesting
from game.components.hunt import HuntAppearance
from game.components.reward import PhotoAlbum
from game.components.settings import WeatherDefinition
from game.systems.queries import name_of, place_of, the_ghost
from game.ui.render.backends.software import render_to_surface
from game.ui.render.draw_list import DrawList
from game.ui.render.fog_layer import FogLayer
from game.ui.render.photo_images import PhotoImages
from game.ui.render.weather_effects import THUNDER_PERIOD_SECONDS, draw_weather_particles
from game.ui.scenes.journal.album_scene import AlbumScene
from tests.ui.helpers import MAP_ARGUMENT, SMALL_SIZE, count_changed_pixels, get_pixels

WEATHER_DEFINITIONS = load_rules().table(WeatherDefinition)


def start_in_weather(create_ui_driver, weather, position, size=(320, 180)):
    """Start a contract in `weather` with p1 at `position`, and return its driver."""
    ui_driver = create_ui_driver(size).start_contract(
        MAP_ARGUMENT, f"weather={weather}", "cursed=0"
    )
    ui_driver.session.run(f"ghost freeze\ntp p1 {position}")
    ui_driver.run_for(0.6, dt=0.2)
    return ui_driver


def test_all_eight_weathers_look_different_outdoors(create_ui_driver):
    screenshots = {
        key: get_pixels(start_in_weather(create_ui_driver, key, "9 17").screen)
        for key in WEATHER_DEFINITIONS
    }
    assert len(screenshots) == 8
    for first, second in combinations(screenshots, 2):
        assert (screenshots[first] != screenshots[second]).any(axis=2).sum() > 30, (first, second)


@pytest.mark.parametrize("weather", ["light_rain", "heavy_rain", "snow", "wind"])
def test_weather_particles_are_drawn_only_outdoors(create_ui_driver, weather):
    view = start_in_weather(create_ui_driver, weather, "10 11").scene.presenter.view
    draw_list = DrawList(view.camera.size)
    for second in range(30):
        draw_weather_particles(
            view.art_library,
            draw_list,
            view.camera,
            view.site,
            WEATHER_DEFINITIONS[weather],
            second,
        )
    surface = render_to_surface(draw_list)
    left, top = view.camera.to_screen(2.5, 2.5)  # half a metre inside the walls
    right, bottom = view.camera.to_screen(19.5, 13.5)
    indoors = pygame.Rect(left, top, right - left, bottom - top).clip(surface.get_rect())
    assert indoors.w * indoors.h > 5000
    assert get_pixels(surface).any()
    assert not get_pixels(surface.subsurface(indoors)).any()


def test_fog_lies_only_outdoors_and_drifts_smoothly(create_ui_driver):
    view = start_in_weather(create_ui_driver, "fog", "10 11").scene.presenter.view
    fog_layer = FogLayer(view.art_library, view.site, (176, 160), texels_per_metre=8)
    viewport, frames = pygame.Rect(0, 0, 176, 160), []
    for frame_index in range(60):
        assert fog_layer.update(view.camera, viewport, WEATHER_DEFINITIONS["fog"], frame_index / 60)
        image = fog_layer.image.subsurface(viewport.move(-fog_layer.rect.x, -fog_layer.rect.y))
        frames.append(pygame.surfarray.array_alpha(image))
    alphas = np.array(frames, dtype=int)
    assert not alphas[:, 20:156, 20:108].any()  # half a metre inside the walls
    assert alphas.max() > 30
    assert 0 < abs(np.diff(alphas[:, :, 24:136], axis=0)).max() <= 3


@pytest.mark.parametrize("weather", WEATHER_DEFINITIONS)
def test_the_weather_sound_is_quieter_indoors(create_ui_driver, monkeypatch, weather):
    ui_driver, volumes = start_in_weather(create_ui_driver, weather, "9 17", SMALL_SIZE), []
    sound = WEATHER_DEFINITIONS[weather].sound
    monkeypatch.setattr(
        ui_driver.window.audio, "update_ambience", lambda loops, dt: volumes.append(loops[sound])
    )
    ui_driver.run_frame()
    ui_driver.session.run("tp p1 Kitchen")
    ui_driver.run_frame()
    assert volumes[0] > volumes[1] > 0
    assert [definition.sound for definition in WEATHER_DEFINITIONS.values()].count(
        sound
    ) == 1 or weather in ("clear", "fog")


def test_heavy_rain_brings_lightning_and_then_thunder(create_ui_driver, monkeypatch):
    ui_driver, played_sounds = (
        start_in_weather(create_ui_driver, "heavy_rain", "9 17", SMALL_SIZE),
        [],
    )
    monkeypatch.setattr(
        ui_driver.window.audio, "play_sound", lambda name, *_how: played_sounds.append(name)
    )
    ui_driver.session.run(f"wait {THUNDER_PERIOD_SECONDS - 3}")
    brightness_samples = []
    for _ in range(25):
        ui_driver.run_for(0.1)
        brightness_samples.append(get_pixels(ui_driver.screen).mean())
    assert max(brightness_samples) > 1.3 * brightness_samples[0]
    assert played_sounds.count("thunder") == 1


def count_ghost_pixels_in_photo(create_ui_driver, ghost, script, is_blinked_out=None):
    """Photograph `ghost` after `script`, and return how many pixels differ without it."""
    ui_driver = create_ui_driver((320, 180)).start_contract(
        MAP_ARGUMENT, f"ghost={ghost}", "cursed=0", "grace=0", "setup=0"
    )
    ui_driver.session.run("ghost freeze\ndoor front open\ntp p1 9 12\ntp ghost 12 12\nface p1 0")
    ui_driver.session.run(f"give p1 photo_camera\n{script}")
    world, presenter = ui_driver.session.world, ui_driver.scene.presenter
    if is_blinked_out is not None:
        for _ in range(90):
            if world.get(the_ghost(world), HuntAppearance).visible != is_blinked_out:
                break
            ui_driver.session.run_ticks()
        assert world.get(the_ghost(world), HuntAppearance).visible != is_blinked_out
    ui_driver.run_frame(dt=0)
    ui_driver.tap_keys("F")
    ui_driver.session.run("tp ghost Cellar")
    ui_driver.tap_keys("J", "2")
    assert type(ui_driver.top_scene) is AlbumScene
    ((photo,), (image,)) = ui_driver.top_scene.photos, ui_driver.top_scene.photo_images
    assert (photo.kind, photo.stars) == ("ghost", 3)
    world.remove(the_ghost(world), HuntAppearance, Manifesting)
    return count_changed_pixels(
        get_pixels(image), get_pixels(PhotoImages().get_image(presenter.view, 0))
    )


@pytest.mark.parametrize(
    ("script", "is_blinked_out"),
    [
        ("ghost manifest standing", None),
        ("ghost manifest standing\nwait 0.6", None),
        ("ghost hunt\nwait 0.2", False),
        ("ghost hunt\nwait 0.2", True),
    ],
)
def test_the_ghost_is_in_its_photo_but_the_phantom_is_not(create_ui_driver, script, is_blinked_out):
    assert count_ghost_pixels_in_photo(create_ui_driver, "spirit", script, is_blinked_out) > 1500
    assert count_ghost_pixels_in_photo(create_ui_driver, "phantom", script, is_blinked_out) == 0


@pytest.mark.parametrize(("photographer", "bystander"), [("p1", "p2"), ("p2", "p1")])
def test_a_photo_shows_a_bystander_but_not_the_photographer(
    create_ui_driver, photographer, bystander
):
    ui_driver = create_ui_driver(SMALL_SIZE).start_contract(
        MAP_ARGUMENT, "players=2", "ghost=spirit"
    )
    session = ui_driver.session
    session.run("ghost freeze\ntp ghost Kitchen\ntp p1 Kitchen\nghost manifest standing")
    x, y, _floor = place_of(session.world, the_ghost(session.world))
    session.run(f"tp {photographer} {x - 1.2} {y}\ntp {bystander} {x} {y + 0.8}")
    session.run(
        f"face {photographer} 0\ngive {photographer} photo_camera\npress {photographer} use"
    )
    assert len(session.world.single(PhotoAlbum).photos) == 1
    drawn_investigators = ui_driver.window.scenes[-1].presenter.view.drawn_investigators
    assert [name_of(session.world, entity) for entity in drawn_investigators] == [bystander]
