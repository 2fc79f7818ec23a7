"""Composites a `DrawList` with SDL's renderer. No other module uses `pygame._sdl2.video`."""

import os
from collections.abc import Iterable, Sequence
from functools import partial

import pygame
from pygame._sdl2 import sdl2, video

from game.engine.geometry import Vec
from game.ui.render.backends import shape_geometry
from game.ui.render.backends.texture_cache import TextureCache
from game.ui.render.draw_list import (
    Blend,
    Blit,
    Blits,
    Circle,
    Clip,
    Color,
    Command,
    DrawList,
    Fill,
    LitSprites,
    Placement,
    Polygon,
    Polyline,
    Sprite,
    Stretch,
)

# The SDL render drivers whose device can be identified, in order of preference.
_DRIVER_NAMES = ("direct3d11", "metal", "opengl", "opengles2")
_ZERO, _ONE, _ONE_MINUS_SOURCE_ALPHA = 1, 2, 6  # SDL_BlendFactor
_ADD, _MAXIMUM = 1, 5  # SDL_BlendOperation
_compose_blend_mode = video.Renderer.compose_custom_blend_mode
_BLEND_MODES = {
    Blend.ALPHA: pygame.BLENDMODE_BLEND,
    Blend.MULTIPLY: pygame.BLENDMODE_MOD,
    Blend.ADD: _compose_blend_mode((_ONE, _ONE, _ADD), (_ZERO, _ONE, _ADD)),
    Blend.MAXIMUM: _compose_blend_mode((_ONE, _ONE, _MAXIMUM), (_ONE, _ONE, _MAXIMUM)),
    Blend.PREMULTIPLIED: _compose_blend_mode(
        (_ONE, _ONE_MINUS_SOURCE_ALPHA, _ADD), (_ZERO, _ONE, _ADD)
    ),
}


class GpuUnavailableError(Exception):
    """No acceptable GPU could be opened. The message gives the cause."""


def _open_driver(window: pygame.Window, driver_index: int, has_vsync: bool) -> video.Renderer:
    """Return a renderer of `driver_index`. Raises `sdl2.error` if it lacks a blend mode."""
    renderer = video.Renderer(window, driver_index, vsync=has_vsync)
    for blend_mode in _BLEND_MODES.values():
        renderer.draw_blend_mode = blend_mode
    return renderer


def _create_renderer(window: pygame.Window, has_vsync: bool) -> tuple[video.Renderer, str]:
    """Return a renderer for `window` from the first driver that opens, and that driver's name.

    SDL's variable `SDL_RENDER_DRIVER` restricts the choice to one driver.
    """
    os.environ.setdefault("SDL_RENDER_BATCHING", "1")  # otherwise off for an explicit driver
    driver_indices = {driver.name: index for index, driver in enumerate(video.get_drivers())}
    requested_name = os.environ.get("SDL_RENDER_DRIVER", "").lower()
    cause = f"SDL_RENDER_DRIVER={requested_name}"
    for name in _DRIVER_NAMES:
        if name in driver_indices and requested_name in ("", name):
            try:
                return _open_driver(window, driver_indices[name], has_vsync), name
            except sdl2.error as error:
                cause = f"{name}: {error}"
    raise GpuUnavailableError(cause)


def _create_texture(
    renderer: video.Renderer, image: pygame.Surface, is_smooth: bool
) -> video.Texture:
    """Return a texture of `image`, with bilinear filtering if `is_smooth`."""
    if not is_smooth:
        return video.Texture.from_surface(renderer, image)  # keeps an opaque pixel format
    texture = video.Texture(renderer, image.size, scale_quality=video.SCALEQUALITY_LINEAR)
    texture.update(image)
    return texture


class GpuCompositor:
    """Composites draw lists on the GPU, into `window` or into an off-screen target.

    Raises `GpuUnavailableError` if no driver opens. Call `close` before destroying `window`.
    """

    def __init__(self, window: pygame.Window, has_vsync: bool) -> None:
        self._renderer, self.driver_name = _create_renderer(window, has_vsync)
        self.textures = TextureCache(partial(_create_texture, self._renderer))
        self._sprite_textures: dict[Sprite, tuple[video.Texture, pygame.Rect]] = {}
        # pygame does not expose SDL's clip rectangle, so the viewport clips. It also moves the
        # origin, so its top left is subtracted from every position.
        self._viewport = pygame.Rect()

    def close(self) -> None:
        """Free the textures, then the renderer."""
        self._renderer.target = None
        self.release_textures()
        del self.textures, self._renderer

    def release_textures(self) -> None:
        """Free every image's texture, so that the next frame uploads its images again."""
        self._sprite_textures.clear()
        self.textures.clear()

    def get_output_size(self) -> tuple[int, int]:
        """Return the size of the window, or of the off-screen target, in physical pixels."""
        self._renderer.set_viewport(None)
        return self._renderer.get_viewport().size

    def set_offscreen_target(self, size: tuple[int, int]) -> None:
        """Composite into a texture of `size` pixels instead of the window."""
        self._renderer.target = video.Texture(self._renderer, size, target=True)

    def composite_frame(self, draw_list: DrawList) -> None:
        """Queue the commands of `draw_list`, and upload the pixels that have changed."""
        self.textures.begin_frame()
        self._set_viewport(draw_list.get_rect())
        self._renderer.draw_color = (0, 0, 0)
        self._renderer.clear()
        for command in draw_list.commands:
            if isinstance(command, Clip):
                self._set_viewport(command.rect)
            elif self._viewport:
                self._execute_command(command)

    def present_frame(self) -> None:
        """Show the composited frame in the window. With vsync, this waits for the display."""
        self._renderer.present()

    def read_pixels(self, size: tuple[int, int]) -> pygame.Surface:
        """Wait for the GPU to finish the frame, and return its top left area of `size` pixels."""
        self._renderer.set_viewport(None)
        return self._renderer.to_surface(pygame.Surface(size, depth=32), ((0, 0), size))

    def _set_viewport(self, rect: pygame.Rect) -> None:
        """Restrict drawing to `rect`."""
        self._viewport = rect
        if rect:
            self._renderer.set_viewport(rect)

    def _execute_command(self, command: Command) -> None:
        """Queue `command`, which is not a `Clip`."""
        match command:
            case Blit(image, position, None, blend):
                self._draw_images([(image, position)], blend)
            case Blit(image, (x, y), pygame.Rect() as area, blend):
                if source := area.clip(image.get_rect()):
                    position = int(x) + source.x - area.x, int(y) + source.y - area.y
                    self._draw_images([(image.subsurface(source), position)], blend)
            case Blits(placements, blend):
                self._draw_images(placements, blend)
            case LitSprites():
                self._draw_lit_sprites(command)
            case Stretch():
                self._draw_stretched(command)
            case Fill(color, rect, blend):
                if rect:
                    self._renderer.draw_blend_mode = _BLEND_MODES[blend]
                    self._renderer.draw_color = color
                    self._renderer.fill_rect(rect.move(-self._viewport.x, -self._viewport.y))
            case Polyline(points, color, width):
                self._fill_primitives(shape_geometry.tessellate_polyline(points, width), color)
            case Circle() | Polygon():
                self._draw_shape(command)
            case _:
                raise TypeError(f"expected a drawing command, got {command!r}")

    def _prepare_texture(
        self, image: pygame.Surface, blend: Blend, is_smooth: bool = False
    ) -> tuple[video.Texture, pygame.Rect]:
        """Return the texture that holds `image`, set up for `blend`, and the image's area in it."""
        texture = self.textures.get_texture(image.get_abs_parent(), is_smooth)
        texture.blend_mode = _BLEND_MODES[blend]
        if blend is Blend.ALPHA:
            alpha = image.get_alpha()
            texture.alpha = 255 if alpha is None else alpha
            if not image.get_flags() & (pygame.SRCALPHA | pygame.SRCCOLORKEY):
                texture.blend_mode = pygame.BLENDMODE_NONE
        return texture, pygame.Rect(image.get_abs_offset(), image.size)

    def _draw_images(self, placements: Iterable[Placement], blend: Blend) -> None:
        """Draw each (image, top left) of `placements` with `blend`."""
        left, top = self._viewport.topleft
        previous_image = None
        for image, position in placements:
            if image is not previous_image:
                width, height = image.size
                if not (width and height):
                    previous_image = None
                    continue
                previous_image, (texture, source) = image, self._prepare_texture(image, blend)
            texture.draw(source, (int(position[0]) - left, int(position[1]) - top, width, height))

    def _draw_lit_sprites(self, command: LitSprites) -> None:
        """Draw `command`. A sprite of the previous frame skips the texture cache's checks."""
        left, top = command.origin
        offset = -left - self._viewport.x, -top - self._viewport.y
        previous_textures, self._sprite_textures = self._sprite_textures, {}
        for sprite in command.sprites:
            texture, source = self._sprite_textures[sprite] = previous_textures.get(
                sprite
            ) or self._prepare_texture(sprite.image, Blend.ALPHA)
            texture.draw(source, sprite.rect.move(offset))
        self._draw_stretched(command.light)
        if command.haze:
            self._draw_stretched(command.haze)

    def _draw_stretched(self, stretch: Stretch) -> None:
        """Draw `stretch`, enlarged by half a texel on each side and clipped to its rectangle."""
        viewport, rect = self._viewport, stretch.rect
        if visible_rect := viewport.clip(rect):
            texture, source = self._prepare_texture(stretch.image, stretch.blend, is_smooth=True)
            texel_width, texel_height = rect.w / max(1, source.w - 1), rect.h / max(1, source.h - 1)
            self._set_viewport(visible_rect)
            texture.draw(
                source,
                (
                    rect.x - visible_rect.x + (1 - texel_width) / 2,
                    rect.y - visible_rect.y + (1 - texel_height) / 2,
                    rect.w + texel_width,
                    rect.h + texel_height,
                ),
            )
            self._set_viewport(viewport)

    def _draw_shape(self, shape: Circle | Polygon) -> None:
        """Draw `shape` as a tinted sprite if it is small, and as triangles otherwise."""
        if placement := shape_geometry.find_shape_sprite(shape):
            self.textures.get_texture(placement[0]).color = shape.color
            self._draw_images([placement], Blend.ALPHA)
        elif isinstance(shape, Circle):
            self._fill_primitives(shape_geometry.tessellate_circle(shape), shape.color)
        else:
            points = tuple((x, y) for x, y in shape.points)
            self._fill_primitives(shape_geometry.triangulate_polygon(points), shape.color)
            outline = shape_geometry.tessellate_polyline([*points, points[0]], 1)
            self._fill_primitives(outline, shape.color)

    def _fill_primitives(self, primitives: Iterable[Sequence[Vec]], color: Color) -> None:
        """Fill each triangle or quad of `primitives` with `color`, ignoring its alpha."""
        renderer, (left, top) = self._renderer, self._viewport.topleft
        renderer.draw_blend_mode, renderer.draw_color = pygame.BLENDMODE_NONE, color[:3]
        for corners in primitives:
            fill = renderer.fill_quad if len(corners) == 4 else renderer.fill_triangle
            fill(*[(x - left, y - top) for x, y in corners])
