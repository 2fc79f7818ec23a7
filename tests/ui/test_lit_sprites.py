"""The software backend's lighting pass, and the chunk cache that supplies its scenery."""

import random

import numpy as np
import pygame
import pytest

from game.ui.desktop.display import open_headless_display
from game.ui.render.backends.software import SoftwareCompositor, render_to_surface
from game.ui.render.chunk_cache import ChunkCache
from game.ui.render.draw_list import Blend, DrawList, LitSprites, Sprite, Stretch
from tests.ui.helpers import get_pixels

FRAME_SIZE = (97, 61)


def create_noise(size, seed, flags=0, limit=256):
    """Return a surface of `size` with random channels below `limit`."""
    open_headless_display()
    surface = pygame.Surface(size, flags, 32)
    channels = np.random.default_rng(seed).integers(0, limit, 4 * size[0] * size[1], np.uint8)
    surface.get_buffer().write(channels.tobytes())
    return surface


def build_frame(sprites, origin, light_color=(255, 255, 255)):
    """Return a frame of `sprites` under a uniform light."""
    light, draw_list = pygame.Surface((12, 12)), DrawList(FRAME_SIZE)
    light.fill(light_color)
    stretch = Stretch(light, pygame.Rect(-5, -7, 132, 132), Blend.MULTIPLY)
    draw_list.draw_lit_sprites(LitSprites(sprites, origin, stretch, None))
    return draw_list


def test_scrolling_and_moving_sprites_leave_no_stale_pixels():
    rng, compositor = random.Random(1), SoftwareCompositor()
    ground = Sprite(create_noise((900, 900), 0), pygame.Rect(-450, -450, 900, 900))
    image, sprites = create_noise((20, 14), 1, pygame.SRCALPHA), [None] * 6
    frame, expected, x, y = pygame.Surface(FRAME_SIZE), pygame.Surface(FRAME_SIZE), 0, 0
    for frame_index in range(200):
        x, y = x + rng.randint(-9, 9), y + rng.randint(-9, 9)
        if frame_index % 25 == 0:
            x, y = rng.randint(-150, 150), rng.randint(-150, 150)
        rect = image.get_rect(x=x + rng.randint(-20, 100), y=y + rng.randint(-20, 70))
        sprites[rng.randrange(6)] = Sprite(image, rect) if frame_index % 5 else None
        shown_sprites = [ground, *filter(None, sprites)]
        compositor.composite_frame(build_frame(shown_sprites, (x, y)), frame)
        expected.fblits([(sprite.image, sprite.rect.move(-x, -y)) for sprite in shown_sprites])
        assert (get_pixels(frame) == get_pixels(expected)).all(), frame_index


@pytest.mark.parametrize("texel_size", [2, 6, 10, 12, 24])
@pytest.mark.parametrize("clip_rect", [(0, 0, *FRAME_SIZE), (11, 6, 50, 41), (3, 2, 9, 1)])
def test_the_light_multiplies_and_the_haze_adds_inside_the_clip(texel_size, clip_rect):
    ground = Sprite(create_noise(FRAME_SIZE, 0), pygame.Rect((0, 0), FRAME_SIZE))
    side = 120 // texel_size + 1
    light = pygame.transform.smoothscale(create_noise((3, 3), 1, limit=200), (side, side))
    haze = pygame.transform.smoothscale(create_noise((3, 3), 2, limit=56), (side, side))
    rect, actual, expected = (
        pygame.Rect(-5, -7, 120, 120),
        DrawList(FRAME_SIZE),
        DrawList(FRAME_SIZE),
    )
    with actual.clip_to(clip_rect), expected.clip_to(clip_rect):
        haze_rect = rect.move(0, -texel_size)
        stretches = Stretch(light, rect, Blend.MULTIPLY), Stretch(haze, haze_rect, Blend.ADD)
        actual.draw_lit_sprites(LitSprites([ground], (0, 0), *stretches))
        expected.draw_image(ground.image)
        expected.draw_stretched(light, rect, Blend.MULTIPLY)
        expected.draw_stretched(haze, haze_rect, Blend.ADD)
    errors = get_pixels(render_to_surface(actual)).astype(int) - get_pixels(
        render_to_surface(expected)
    )
    # Up to `texel_size` / 4 rows repeat the one above, on a slope of at most 255 in 60 rows.
    assert abs(errors).max() <= texel_size // 4 * 255 / 60 + 2


def test_a_chunk_is_prefetched_in_steps_and_finished_when_it_is_needed():
    step_counts = {}

    def paint_chunk(chunk, _floor, left, _top):
        for step in range(1, 4):
            chunk.fill((left, step, 0))
            step_counts[left] = step_counts.get(left, 0) + 1
            yield

    cache = ChunkCache(10, 2, paint_chunk)
    for left in (0, 10, 20, 30):
        (chunk,) = cache.list_chunks(0, pygame.Rect(left, 0, 10, 10))
        cache.prefetch_chunks(0, pygame.Rect(left, 0, 20, 10), budget_seconds=-1)
        assert chunk.image.get_at((0, 0))[:2] == (left, 3)
        assert (step_counts[left], step_counts[left + 10]) == (3, 1)
