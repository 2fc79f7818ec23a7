"""Sound captions, with a ripple at a visible source or an arrow toward a hidden one."""

from dataclasses import dataclass

import pygame

from game.components.noise import Noise, SoundDefinition
from game.engine.geometry import Point, Vec, compute_heading, rotate_vector
from game.engine.text import _
from game.engine.world import World
from game.systems.queries import apart
from game.systems.sight import is_surface_in_sight
from game.ui.render import theme
from game.ui.render.art_library import ArtLibrary, cache_per_library
from game.ui.render.camera import Camera
from game.ui.render.ui_painter import UiPainter, create_measuring_painter, create_offscreen_painter

_CAPTION_SECONDS, _INDICATOR_SECONDS, _MAX_CAPTIONS = 5.0, 2.0, 4
_INDICATOR_DISTANCE = 62
_MIN_DIRECTIONAL_DISTANCE = 0.1


@dataclass
class _Caption:
    """One caption on screen."""

    text: str
    source: Point | None  # None unless the source is visible
    degrees: int | None  # The direction to the source, a multiple of 45
    age_seconds: float = 0.0


def compute_arrow_points(center: Vec, degrees: float, size: float) -> list[Vec]:
    """Return the polygon of an arrowhead at `center` that points toward `degrees`."""
    offsets = (
        rotate_vector(x * size, y * size, degrees)
        for x, y in ((1, 0), (-0.8, 0.8), (-0.35, 0), (-0.8, -0.8))
    )
    return [(center[0] + x, center[1] + y) for x, y in offsets]


@cache_per_library(32)
def _render_caption(
    art_library: ArtLibrary, scale: float, text: str, degrees: int | None
) -> pygame.Surface:
    """Render `text` after an arrow toward `degrees`, or after a dot if `degrees` is None."""
    painter = create_offscreen_painter(
        art_library,
        scale,
        (create_measuring_painter(art_library, scale).measure_text(text, 17)[0] + 44, 30),
    )
    painter.draw_box((0, 0, painter.width, painter.height), border_color=None)
    if degrees is None:
        painter.draw_circle((17, 15), 4, theme.COLD)
    else:
        painter.draw_polygon(compute_arrow_points((17, 15), degrees, 8), theme.COLD)
    painter.draw_text(text, (33, 15), 17, anchor="midleft")
    return painter.surface


class Captions:
    """The captions of recent sounds."""

    def __init__(self) -> None:
        self._captions: list[_Caption] = []

    def clear(self) -> None:
        """Remove all captions."""
        self._captions = []

    def add_noise(
        self, world: World, listener_position: Point, noise: Noise, caption_text: str = ""
    ) -> None:
        """Caption `noise` as heard from `listener_position`, replacing a caption of equal text.

        A nonempty `caption_text` overrides the sound's own caption. A sound with neither is
        ignored.
        """
        if not (text := _(caption_text or world.table(SoundDefinition)[noise.sound].caption)):
            return
        if noise.at.floor != listener_position.floor:
            is_above = noise.at.floor > listener_position.floor
            text = _("{sound}, above", sound=text) if is_above else _("{sound}, below", sound=text)
        caption = _Caption(text, None, None)
        if apart(listener_position, noise.at) > _MIN_DIRECTIONAL_DISTANCE:
            caption.degrees = (
                round(
                    compute_heading(
                        noise.at.x - listener_position.x, noise.at.y - listener_position.y
                    )
                    / 45
                )
                * 45
                % 360
            )
            caption.source = (
                noise.at if is_surface_in_sight(world, listener_position, noise.at) else None
            )
        texts = [existing.text for existing in self._captions]
        if text in texts:
            self._captions[texts.index(text)] = caption
        else:
            self._captions = [*self._captions, caption][-_MAX_CAPTIONS:]

    def advance_time(self, dt: float) -> None:
        """Age the captions by `dt` seconds, and discard those that have expired."""
        for caption in self._captions:
            caption.age_seconds += dt
        self._captions = [
            caption for caption in self._captions if caption.age_seconds < _CAPTION_SECONDS
        ]

    def draw(self, painter: UiPainter, camera: Camera, player_position: Vec, dt: float) -> None:
        """Age the captions by `dt` seconds, and draw them."""
        self.advance_time(dt)
        for row, caption in enumerate(reversed(self._captions)):
            surface = _render_caption(
                painter.art_library, painter.scale, caption.text, caption.degrees
            )
            painter.draw_surface(surface, (16, painter.height - 16 - 34 * row), "bottomleft")
            if caption.age_seconds < _INDICATOR_SECONDS:
                self._draw_indicator(painter, camera, player_position, caption)

    def _draw_indicator(
        self, painter: UiPainter, camera: Camera, player_position: Vec, caption: _Caption
    ) -> None:
        """Draw a ripple at the source of `caption`, or an arrow beside `player_position`."""
        if caption.source and caption.source.floor == camera.floor:
            center = camera.to_screen(caption.source.x, caption.source.y)
            ripple_fraction = (
                caption.age_seconds % (_INDICATOR_SECONDS / 2) / (_INDICATOR_SECONDS / 2)
            )
            color = pygame.Color(theme.COLD).lerp((60, 80, 120), ripple_fraction)
            radius = camera.scale * (0.15 + 0.5 * ripple_fraction)
            painter.draw_list.draw_circle(center, int(radius), tuple(color), painter.to_pixels(2))
        elif caption.degrees is not None:
            dx, dy = rotate_vector(
                _INDICATOR_DISTANCE + 8 * caption.age_seconds, 0, caption.degrees
            )
            size = 10 * min(1, 2 * (_INDICATOR_SECONDS - caption.age_seconds))
            painter.draw_polygon(
                compute_arrow_points(
                    (player_position[0] + dx, player_position[1] + dy), caption.degrees, size
                ),
                theme.COLD,
            )
