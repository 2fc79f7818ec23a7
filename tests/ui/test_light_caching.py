"""Cached light and visibility give the same pixels as a fresh computation."""

import pygame
import pytest

from game.engine.geometry import Point
from game.site.site import Site
from game.ui.render.art_library import ArtLibrary
from game.ui.render.camera import Camera
from game.ui.render.light_caster import Light, LightCaster
from game.ui.render.lightmap import Lightmap
from game.ui.render.post_process import PostProcessParameters
from game.ui.render.shadows import ShadowGeometry


@pytest.fixture
def site(start, create_ui_driver):
    create_ui_driver()  # opens the display
    return start("").world.given(Site)


def test_a_door_that_opens_changes_what_a_stationary_viewer_sees(site):
    doorway = next(iter(site.doorways.values()))
    eye, target = doorway.get_side_point(0.5), doorway.get_side_point(-0.5)
    shadows, camera = ShadowGeometry(site.floors[doorway.floor], site.config), Camera()
    camera.follow_target(eye, (640, 360), 0)
    lightmap = Lightmap(ArtLibrary(), site, camera)
    for openness in (0, 1, 0):
        shadows.set_door_openness(doorway, openness)
        lightmap.update(camera, shadows, eye, [], PostProcessParameters(), 0, 100)
        assert lightmap.is_visible(target) == bool(openness)


@pytest.mark.parametrize("change", [{"color": (90, 0, 0)}, {"direction_degrees": 0}, {"radius": 9}])
def test_a_light_that_changed_out_of_sight_is_current_once_in_sight(site, change):
    shadows, caster = ShadowGeometry(site.floors[0], site.config), LightCaster(ArtLibrary(), 16)
    eye, distant_rect = Point(0, 0), pygame.Rect(9000, 9000, 10, 10)
    light = Light("beam", 100, 100, 5, (200, 200, 200), 40, 180)
    changed_light = light._replace(**change)
    caster.render_lights([light], shadows, eye, distant_rect)
    [hidden] = caster.render_lights([changed_light], shadows, eye, distant_rect)
    assert hidden.light == light
    [expected] = LightCaster(ArtLibrary(), 16).render_lights(
        [changed_light], shadows, eye, distant_rect
    )
    lit_cell = pygame.Rect(expected.rect.center, (1, 1))
    [visible] = caster.render_lights([changed_light], shadows, eye, lit_cell)
    assert visible.rect == expected.rect
    assert visible.texture.get_buffer().raw == expected.texture.get_buffer().raw
