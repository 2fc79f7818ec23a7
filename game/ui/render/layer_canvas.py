"""The implementation of `Canvas`, which render layers use to draw over the lit frame."""

from collections.abc import Callable, Sequence

import pygame

from game.components.light import Color
from game.engine.geometry import Point
from game.engine.world import Entity
from game.ui.render import surfaces
from game.ui.render.art_library import ArtLibrary, cache_surfaces_per_library
from game.ui.render.camera import Camera
from game.ui.render.draw_list import DrawList
from game.ui.render.ui_painter import UiPainter

_OPACITY_LEVELS = 10
_ANGLE_STEP_DEGREES = 6


@cache_surfaces_per_library(16, min_count=24)
def _render_layer_sprite(
    art_library: ArtLibrary, name: str, width: int, degrees: int, opacity_level: int
) -> pygame.Surface:
    """Render the art `name`, `width` pixels wide, at `opacity_level` out of `_OPACITY_LEVELS`.

    The suffix `#shadow` on `name` tints the image nearly black.
    """
    name, _separator, shadow_suffix = name.partition("#")
    image = art_library.get_sprite(
        name, (width, round(width * art_library.get_height_ratio(name))), degrees
    )
    return surfaces.copy_with_opacity(
        image, opacity_level / _OPACITY_LEVELS, (62, 40, 84) if shadow_suffix else (255, 255, 255)
    )


class LayerCanvas:
    """A `Canvas` that draws into `draw_list` through `camera`, for one frame.

    `Canvas` documents the public methods. `panels` collects the HUD panels that layers add.
    """

    def __init__(
        self,
        draw_list: DrawList,
        art_library: ArtLibrary,
        reduces_flashing: bool,
        camera: Camera,
        viewer: Entity,
        sees_all: bool,
        is_visible: Callable[[Point], bool],
        get_pose: Callable[[Entity], tuple[Point, float]],
    ) -> None:
        self._painter = UiPainter(draw_list, art_library)
        self._camera, self._is_visible, self._get_pose = camera, is_visible, get_pose
        self.viewer, self.sees_all = viewer, sees_all
        self.calm = reduces_flashing
        self.panels: list[tuple[str, Sequence[str]]] = []

    def sees(self, at: Point) -> bool:
        return self._is_visible(at)

    def pose(self, entity: Entity) -> tuple[Point, float]:
        return self._get_pose(entity)

    def sprite(
        self, art: str, at: Point, width: float, degrees: float = 0, opacity: float = 1
    ) -> None:
        opacity_level = min(_OPACITY_LEVELS, round(opacity * _OPACITY_LEVELS))
        if opacity_level > 0 and self._is_on_screen(at, width):
            angle = round(degrees / _ANGLE_STEP_DEGREES) * _ANGLE_STEP_DEGREES % 360
            image = _render_layer_sprite(
                self._painter.art_library,
                art,
                round(width * self._camera.scale),
                angle,
                opacity_level,
            )
            self._painter.draw_surface(image, self._to_layout_units(at), "center")

    def ring(self, at: Point, radius: float, color: Color) -> None:
        if self._is_on_screen(at, radius):
            self._painter.draw_circle(
                self._to_layout_units(at),
                radius * self._camera.scale / self._painter.scale,
                color,
                2,
            )

    def line(self, start: Point, end: Point, color: Color) -> None:
        if start.floor == self._camera.floor:
            self._painter.draw_polyline(
                [self._to_layout_units(start), self._to_layout_units(end)], color
            )

    def label(self, at: Point, text: str, color: Color) -> None:
        if self._is_on_screen(at, 2):
            self._painter.draw_label(text, self._to_layout_units(at), color)

    def panel(self, title: str, lines: Sequence[str]) -> None:
        self.panels.append((title, lines))

    def _is_on_screen(self, position: Point, margin: float) -> bool:
        """Return whether `position` is on this floor, within `margin` metres of the viewport."""
        return position.floor == self._camera.floor and self._camera.is_on_screen(
            position.x, position.y, margin
        )

    def _to_layout_units(self, position: Point) -> tuple[float, float]:
        """Convert the world `position` in metres to the painter's layout units."""
        x, y = self._camera.to_screen(position.x, position.y)
        return x / self._painter.scale, y / self._painter.scale
