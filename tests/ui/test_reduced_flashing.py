"""The reduced flashing option: its first-run dialog, and steady rendering that keeps the clues."""

from itertools import pairwise

import pygame
import pytest

from game.components.light import Bulb
from game.components.settings import WeatherDefinition
from game.ui.render.backends.software import render_to_surface
from game.ui.render.dots_and_grain import draw_grain
from game.ui.render.draw_list import DrawList
from game.ui.render.weather_effects import THUNDER_PERIOD_SECONDS, compute_lightning_intensity
from game.ui.scenes.play.play_scene import PlayScene
from game.ui.scenes.settings.flashing_dialog import build_flashing_dialog
from tests.ui.helpers import MAP_ARGUMENT, SMALL_SIZE, choose_buttons, get_pixels

SAMPLE_REGION = slice(88, 104), slice(37, 53)  # a metre to the right of the player


def sample_brightness(ui_driver, frame_count):
    """Run `frame_count` frames, and return the mean brightness of `SAMPLE_REGION` in each."""
    samples = []
    for _ in range(frame_count):
        ui_driver.run_frame()
        samples.append(get_pixels(ui_driver.screen)[SAMPLE_REGION].mean())
    return samples


def count_brightness_jumps(samples):
    """Return how many consecutive `samples` differ by more than 5%."""
    return sum(abs(current - previous) > 0.05 * previous for previous, current in pairwise(samples))


def start_in_kitchen(create_ui_driver, reduces_flashing, *arguments):
    """Start a contract with an unkillable investigator in the kitchen and a frozen ghost."""
    ui_driver = create_ui_driver(SMALL_SIZE).start_contract(MAP_ARGUMENT, *arguments)
    ui_driver.window.update_preferences(calm=reduces_flashing, hints="off", captions=False)
    ui_driver.session.run("door front open\ntp p1 Kitchen\nghost freeze\nset p1.unkillable true")
    ui_driver.run_frame(dt=0.2)
    return ui_driver


@pytest.mark.parametrize(
    ("answer", "reduces_flashing"), [("Keep the full", False), ("Reduce", True)]
)
def test_the_dialog_is_shown_once_before_the_first_tick(create_ui_driver, answer, reduces_flashing):
    ui_driver = create_ui_driver(SMALL_SIZE)
    ui_driver.window.create_flashing_dialog = build_flashing_dialog
    ui_driver.tap_keys("RETURN", "RETURN")
    ui_driver.run_for(0.3)
    assert ui_driver.window.scenes[-2].session.contract.tick == 0
    choose_buttons(ui_driver, answer)
    restarted_driver = create_ui_driver(SMALL_SIZE)
    restarted_driver.window.create_flashing_dialog = build_flashing_dialog
    assert (
        type(restarted_driver.start_contract(MAP_ARGUMENT).top_scene),
        restarted_driver.window.accessibility.reduces_flashing,
    ) == (
        PlayScene,
        reduces_flashing,
    )


def test_quitting_at_the_dialog_leaves_it_unanswered(create_ui_driver):
    ui_driver = create_ui_driver(SMALL_SIZE)
    ui_driver.window.create_flashing_dialog = build_flashing_dialog
    ui_driver.start_contract(MAP_ARGUMENT).run_frame(pygame.Event(pygame.QUIT))
    assert ui_driver.window.scenes == []
    assert not ui_driver.window.preferences.value.calm_offered


@pytest.mark.parametrize("reduces_flashing", [False, True])
def test_a_flicker_becomes_a_steady_dimming(create_ui_driver, reduces_flashing):
    ui_driver = start_in_kitchen(create_ui_driver, reduces_flashing)
    ui_driver.session.run("lights Kitchen on")
    [full_brightness] = sample_brightness(ui_driver, 1)
    for _light, bulb in ui_driver.session.world.each(Bulb):
        bulb.flickers_until = 100
    samples = sample_brightness(ui_driver, 40)
    assert min(samples) < 0.85 * full_brightness
    assert bool(count_brightness_jumps(samples)) != reduces_flashing


@pytest.mark.parametrize("reduces_flashing", [False, True])
def test_a_hunting_ghost_stays_steady(create_ui_driver, reduces_flashing):
    ui_driver = start_in_kitchen(create_ui_driver, reduces_flashing, "grace=0")
    ui_driver.session.run(
        f"tp ghost {ui_driver['p1.x'] + 1} {ui_driver['p1.y']}\nghost hunt\nwait 1"
    )
    sample_brightness(ui_driver, 20)  # The hunt's red tint fades in.
    assert bool(count_brightness_jumps(sample_brightness(ui_driver, 40))) != reduces_flashing


def test_a_steady_ghosts_opacity_follows_its_visible_fraction(create_ui_driver):
    def measure_ghost_brightness(ghost):
        ui_driver = start_in_kitchen(create_ui_driver, True, "grace=0", f"ghost={ghost}")
        ui_driver.session.run(
            f"tp ghost {ui_driver['p1.x'] + 1} {ui_driver['p1.y']}\nghost hunt\nwait 1"
        )
        return sample_brightness(ui_driver, 1)[0]

    assert (
        measure_ghost_brightness("phantom")
        < measure_ghost_brightness("spirit")
        < measure_ghost_brightness("oni")
    )


def test_lightning_changes_gradually_and_grain_is_static(create_ui_driver):
    ui_driver = create_ui_driver(SMALL_SIZE)
    storm = next(
        weather
        for weather in ui_driver.window.rules.table(WeatherDefinition).values()
        if weather.thunder
    )
    intensities = [
        compute_lightning_intensity(storm, tick / 30, reduces_flashing=True)
        for tick in range(int(30 * THUNDER_PERIOD_SECONDS) + 1)
    ]
    assert max(intensities) > 0
    assert max(abs(current - previous) for previous, current in pairwise(intensities)) < 0.01
    draw_lists = [DrawList(SMALL_SIZE) for _ in range(2)]
    for draw_list in draw_lists:
        draw_grain(draw_list, 0.5, is_static=True)
    frames = list(map(render_to_surface, draw_lists))
    assert get_pixels(frames[0]).any()
    assert (get_pixels(frames[0]) == get_pixels(frames[1])).all()
