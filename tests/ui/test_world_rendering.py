"""Lighting and visibility in rendered frames of the world."""

import pygame

from game.ui.headless.screenshot import render_screenshot
from game.ui.render.backends.software import render_to_surface
from game.ui.render.draw_list import DrawList
from tests.ui.helpers import MAP_ARGUMENT

SCREEN_SIZE = (640, 360)
PIXELS_PER_METRE = 32


def render_rgb_bytes(lab):
    """Return a screenshot of the contract of `lab` as RGB bytes."""
    return pygame.image.tobytes(render_screenshot(lab.contract, SCREEN_SIZE), "RGB")


def render_view(view, dt):
    """Return the next frame of `view`, `dt` seconds after the previous one."""
    draw_list = DrawList(SCREEN_SIZE)
    view.draw(draw_list, dt)
    return render_to_surface(draw_list)


def measure_brightness(lab, x, y):
    """Return the sum of the mean color channels of 8 by 8 pixels at the world position `x`, `y`."""
    screenshot = render_screenshot(lab.contract, SCREEN_SIZE)
    position = (
        SCREEN_SIZE[0] / 2 + (x - lab["p1.x"]) * PIXELS_PER_METRE,
        SCREEN_SIZE[1] / 2 + (y - lab["p1.y"]) * PIXELS_PER_METRE,
    )
    return sum(pygame.transform.average_color(screenshot, (*position, 8, 8))[:3])


def test_nothing_shows_where_an_unseen_ghost_is(start):
    lab = start("tp p1 Kitchen\ntp ghost 11 11")
    expected = render_rgb_bytes(lab)
    lab.run("tp ghost Cellar")
    assert render_rgb_bytes(lab) == expected


def test_room_lights_brighten_the_room(start):
    lab = start("tp p1 8 11")
    unlit = measure_brightness(lab, 11, 10)
    lab.run("lights Kitchen on")
    assert measure_brightness(lab, 11, 10) > 2 * unlit


def test_a_lit_room_shows_only_through_an_open_door(start):
    lab = start("tp p1 12.5 9.5")
    unlit = measure_brightness(lab, 16, 9.5)
    lab.run("lights Gallery on")
    assert measure_brightness(lab, 16, 9.5) == unlit
    lab.run("door gallery_door open")
    assert measure_brightness(lab, 16, 9.5) > 4 * unlit


def test_the_flashlight_shines_ahead_and_not_behind(start):
    lab = start("tp p1 10 10\nface p1 0\ngive p1 flashlight")
    ahead, behind = measure_brightness(lab, 13, 10), measure_brightness(lab, 7, 10)
    lab.run("press p1 use")
    assert measure_brightness(lab, 13, 10) > 2 * ahead
    assert measure_brightness(lab, 7, 10) == behind


def test_a_prop_thrown_out_of_sight_stays_where_it_was_last_seen(create_ui_driver):
    ui_driver = create_ui_driver().start_contract(MAP_ARGUMENT, "ghost=poltergeist")
    ui_driver.session.run("ghost freeze\ntp ghost 16 6\ntp p1 Bedroom\ntp p1 12.5 5")
    ui_driver.run_for(3)

    def render_bedroom():
        frame = render_view(ui_driver.scene.presenter.view, 0)
        return pygame.image.tobytes(frame.subsurface(390, 90, 150, 180), "RGB")

    expected = render_bedroom()
    ui_driver.session.run("ghost power")
    ui_driver.run_for(3)
    assert ui_driver["object.book.x"] != 16
    assert render_bedroom() == expected


def test_what_moved_out_of_sight_shows_within_six_frames_of_being_seen(create_ui_driver):
    def render_kitchen(interaction_count, was_visible):
        """Move the kitchen's props, make everything visible, and return the sixth frame."""
        ui_driver = create_ui_driver().start_contract(MAP_ARGUMENT, "room=Kitchen", "weather=clear")
        ui_driver.window.update_preferences(calm=True)  # This makes the grain static.
        view = ui_driver.scene.presenter.view
        view.sees_all = was_visible
        ui_driver.session.run("ghost freeze\ntp p1 16 9.5\ntp ghost Kitchen")
        ui_driver.run_for(0.2)
        ui_driver.session.run("ghost interact\n" * interaction_count + "wait 5")
        ui_driver.run_for(0.2)
        view.sees_all = True
        for _ in range(6):
            frame = render_view(view, 1 / 60)  # A `dt` of 0 would check every object at once.
        return pygame.image.tobytes(frame, "RGB")

    expected = render_kitchen(30, was_visible=True)
    assert render_kitchen(0, was_visible=True) != expected
    assert render_kitchen(30, was_visible=False) == expected
