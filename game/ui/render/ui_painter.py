"""Draws text and panels in layout units. The window is at least 1280 by 720 units.

A larger text size makes each unit larger, so a scene that reflows may get only 985 by 554 units.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import pygame

from game.engine.geometry import Vec
from game.ui.render import surfaces, theme
from game.ui.render.art_library import ArtLibrary, cache_per_library
from game.ui.render.backends.software import SoftwareCompositor
from game.ui.render.draw_list import DrawList
from game.ui.render.image_changes import mark_changed
from game.ui.render.theme import Color

LAYOUT_SIZE = (1280, 720)
RectLike = tuple[float, float, float, float] | pygame.FRect
KEY_CAP_HEIGHT = 24
_MIN_FONT_SIZE, _WINDOW_MARGIN, _OBSTACLE_GAP = 16, 12, 6
KeyPrompts = tuple[tuple[str, str], ...]  # (key label, action description)


@cache_per_library(512)
def _render_text(
    art_library: ArtLibrary, text: str, face: str, size_pixels: int, color: Color, wrap_pixels: int
) -> pygame.Surface:
    """Render the first 4000 non-NUL characters of `text`, wrapped at `wrap_pixels` unless 0."""
    font, printable_text = theme.get_font(face, size_pixels), text.replace("\0", "")[:4000]
    if not font.size(printable_text)[0]:  # SDL_ttf refuses text of only zero-width characters
        printable_text = ""
    return font.render(printable_text, True, color, wraplength=wrap_pixels)


@cache_per_library(64)
def _scale_to_width(art_library: ArtLibrary, image: pygame.Surface, width: int) -> pygame.Surface:
    """Return `image` scaled horizontally to `width` pixels, with its height unchanged."""
    return pygame.transform.smoothscale(image, (width, image.height))


@cache_per_library(16)
def _scale_image(
    art_library: ArtLibrary, image: pygame.Surface, size: surfaces.Size
) -> pygame.Surface:
    """Return `image` scaled to `size` pixels."""
    return pygame.transform.smoothscale(image, size)


@cache_per_library(64)
def _render_box(
    art_library: ArtLibrary,
    size: surfaces.Size,
    fill_color: Color,
    border_color: Color | None,
    radius: int,
    border_width: int,
) -> pygame.Surface:
    """Render a rounded rectangle, with a border unless `border_color` is None. Units are pixels."""
    surface = pygame.Surface(size, pygame.SRCALPHA)
    pygame.draw.rect(surface, fill_color, surface.get_rect(), border_radius=radius)
    if border_color:
        pygame.draw.rect(surface, border_color, surface.get_rect(), border_width, radius)
    return surface


class UiPainter:
    """Draws UI primitives into `draw_list`. Positions and sizes are in layout units.

    `scale` is in pixels per unit, and defaults to the largest at which `LAYOUT_SIZE` fits. An
    `anchor` parameter names a point attribute of `pygame.Rect`, such as "midleft".
    """

    def __init__(
        self, draw_list: DrawList, art_library: ArtLibrary, scale: float | None = None
    ) -> None:
        self.draw_list, self.art_library = draw_list, art_library
        self.scale = scale or max(
            0.1, min(draw_list.width / LAYOUT_SIZE[0], draw_list.height / LAYOUT_SIZE[1])
        )
        self.width, self.height = draw_list.width / self.scale, draw_list.height / self.scale
        self._label_rects: list[pygame.FRect] = []
        self.drawn_rects: list[pygame.FRect] = []  # of every `draw_surface`, for others to avoid

    def to_pixels(self, units: float) -> int:
        """Convert a length of `units` to whole pixels, with a minimum of 1."""
        return max(1, round(units * self.scale))

    def draw_surface(
        self, image: pygame.Surface, position: Vec, anchor: str = "topleft"
    ) -> pygame.FRect:
        """Draw `image` with its `anchor` at `position`, and return its rect in layout units."""
        scale = self.scale
        rect = image.get_rect(**{anchor: (round(position[0] * scale), round(position[1] * scale))})
        self.draw_list.draw_image(image, rect.topleft)
        drawn_rect = pygame.FRect(rect.x / scale, rect.y / scale, rect.w / scale, rect.h / scale)
        self.drawn_rects.append(drawn_rect)
        return drawn_rect.copy()

    def draw_text(
        self,
        text: str,
        position: Vec,
        size: float = 16,
        color: Color = theme.TEXT,
        face: str = "body",
        anchor: str = "topleft",
        wrap_width: float = 0,
        max_width: float = 0,
    ) -> pygame.FRect:
        """Draw `text` at font `size` with its `anchor` at `position`, and return its rectangle.

        Text wider than `max_width` gets a smaller font, down to `_MIN_FONT_SIZE`, and is then
        compressed horizontally. A `wrap_width` or `max_width` of 0 means no limit.
        """
        text_surface = _render_text(
            self.art_library,
            text,
            face,
            self.to_pixels(size),
            color,
            round(wrap_width * self.scale),
        )
        if max_width and text_surface.width > (max_width_pixels := self.to_pixels(max_width)):
            reduced_size = max(
                min(size, _MIN_FONT_SIZE), size * max_width_pixels / text_surface.width
            )
            text_surface = _render_text(
                self.art_library, text, face, self.to_pixels(reduced_size), color, 0
            )
            text_surface = (
                _scale_to_width(self.art_library, text_surface, max_width_pixels)
                if text_surface.width > max_width_pixels
                else text_surface
            )
        return self.draw_surface(text_surface, position, anchor)

    def draw_panel(self, width: float, height: float, footer_height: float = 0) -> pygame.FRect:
        """Draw a panel centered in the area above `footer_height`, and return its rectangle.

        `width` and `height` are clamped so that the panel fits inside the window's margins.
        """
        max_size = self.width - 2 * _WINDOW_MARGIN, self.height - 2 * _WINDOW_MARGIN - footer_height
        rect = pygame.FRect(0, 0, min(width, max_size[0]), min(height, max_size[1]))
        rect.center = self.width / 2, (self.height - footer_height) / 2
        self.draw_box(rect, (*theme.PANEL[:3], 246), radius=12)
        return rect

    def draw_prompt(
        self,
        key_prompts: Sequence[tuple[str, str]],
        position: Vec,
        anchor: str,
        color: Color = theme.TEXT,
        x_range: Vec | None = None,
        obstacles: Sequence[pygame.FRect] = (),
    ) -> None:
        """Draw a bar of `key_prompts`, each a (key label, description), at `position`.

        The bar is clamped to `x_range`, which is (left, right), and then to the window. It is
        then raised above any of `obstacles` that it overlaps.
        """
        prompt_surface = render_key_prompts(self.art_library, self.scale, tuple(key_prompts), color)
        if prompt_surface.width > (
            max_width_pixels := self.to_pixels(self.width - 2 * _WINDOW_MARGIN)
        ):
            prompt_surface = _scale_to_width(self.art_library, prompt_surface, max_width_pixels)
        rect = prompt_surface.get_rect(
            **{anchor: (round(position[0] * self.scale), round(position[1] * self.scale))}
        )
        if x_range:
            left, right = (self.to_pixels(x) for x in x_range)
            rect.clamp_ip((left, rect.y, right - left, rect.h))
        rect.clamp_ip(self.draw_list.get_rect())
        bounds = pygame.FRect([pixels / self.scale for pixels in rect])
        for obstacle in sorted(obstacles, key=lambda obstacle: -obstacle.top):
            if bounds.colliderect(obstacle):
                bounds.bottom = obstacle.top - _OBSTACLE_GAP
        self.draw_surface(prompt_surface, bounds.topleft)

    @contextmanager
    def clip_to(self, area: pygame.FRect) -> Iterator[None]:
        """Restrict drawing to `area` for the duration of the `with` block."""
        with self.draw_list.clip_to([round(value * self.scale) for value in area]):
            yield

    def measure_text(
        self, text: str, size: float = 16, face: str = "body", wrap_width: float = 0
    ) -> Vec:
        """Return the width and height of `text` at font `size`, without drawing it."""
        text_surface = _render_text(
            self.art_library,
            text,
            face,
            self.to_pixels(size),
            theme.TEXT,
            round(wrap_width * self.scale),
        )
        return text_surface.width / self.scale, text_surface.height / self.scale

    def draw_box(
        self,
        rect: RectLike,
        fill_color: Color = theme.PANEL,
        border_color: Color | None = theme.BORDER,
        radius: float = 8,
    ) -> None:
        """Fill `rect` with corners of `radius`, and outline it unless `border_color` is None."""
        x, y, width, height = rect
        size = self.to_pixels(width), self.to_pixels(height)
        self.draw_surface(
            _render_box(
                self.art_library,
                size,
                fill_color,
                border_color,
                self.to_pixels(radius),
                self.to_pixels(1.2),
            ),
            (x, y),
        )

    def draw_image(self, name: str, center: Vec, size: Vec) -> None:
        """Draw the art `name`, stretched to `size` and centered on `center`."""
        self.draw_surface(
            self.art_library.get_image(name, (self.to_pixels(size[0]), self.to_pixels(size[1]))),
            center,
            "center",
        )

    def draw_scaled_surface(self, image: pygame.Surface, rect: pygame.FRect) -> None:
        """Draw the cached `image` scaled to fill `rect`."""
        size = self.to_pixels(rect.w), self.to_pixels(rect.h)
        self.draw_surface(_scale_image(self.art_library, image, size), rect.topleft)

    def draw_polyline(self, points: Sequence[Vec], color: Color, width: float = 2) -> None:
        """Draw an open polyline through `points`, with a stroke of `width`."""
        self.draw_list.draw_polyline(self._to_pixel_points(points), color, self.to_pixels(width))

    def draw_polygon(self, points: Sequence[Vec], color: Color) -> None:
        """Draw a filled, antialiased polygon with the vertices `points`."""
        self.draw_list.draw_polygon(self._to_pixel_points(points), color)

    def draw_circle(self, center: Vec, radius: float, color: Color, width: float = 0) -> None:
        """Draw an antialiased circle: filled if `width` is 0, otherwise an outline of `width`."""
        stroke_pixels = self.to_pixels(width) if width else 0
        self.draw_list.draw_circle(
            self._to_pixel_points([center])[0], self.to_pixels(radius), color, stroke_pixels
        )

    def draw_label(
        self, text: str, top_center: Vec, color: Color, skip_if_overlapping: bool = False
    ) -> None:
        """Draw `text` on a background box whose top edge is centered on `top_center`.

        A label that overlaps an earlier one is moved below it, or omitted if `skip_if_overlapping`
        is true.
        """
        rect = pygame.FRect((0, 0), self.measure_text(text)).inflate(8, 0)
        rect.midtop = top_center
        while (overlap_index := rect.collidelist(self._label_rects)) >= 0:
            if skip_if_overlapping:
                return
            rect.top = self._label_rects[overlap_index].bottom + 1
        self._label_rects.append(rect)
        self.draw_box(rect, border_color=None, radius=4)
        self.draw_text(text, rect.center, color=color, anchor="center")

    def measure_key_cap_width(self, label: str) -> float:
        """Return the width of the key cap for `label`."""
        return max(KEY_CAP_HEIGHT, self.measure_text(label, 16, "bold")[0] + 12)

    def draw_key_cap(self, label: str, position: Vec, color: Color = theme.TEXT) -> float:
        """Draw a key cap with its top left at `position`, and return the x of its right edge.

        An empty `label` draws nothing and has zero width.
        """
        if not label:
            return position[0]
        width = self.measure_key_cap_width(label)
        self.draw_box((*position, width, KEY_CAP_HEIGHT), color, None, 5)
        self.draw_text(
            label,
            (position[0] + width / 2, position[1] + KEY_CAP_HEIGHT / 2),
            16,
            theme.BACKGROUND,
            "bold",
            "center",
        )
        return position[0] + width

    def _to_pixel_points(self, points: Sequence[Vec]) -> list[Vec]:
        """Convert `points` from layout units to pixels."""
        return [(x * self.scale, y * self.scale) for x, y in points]


class OffscreenPainter(UiPainter):
    """A painter of cached content, on a new transparent surface of `size` pixels."""

    def __init__(self, size: surfaces.Size, art_library: ArtLibrary, scale: float) -> None:
        super().__init__(DrawList(size), art_library, scale)
        self._surface = pygame.Surface(size, pygame.SRCALPHA)

    @property
    def surface(self) -> pygame.Surface:
        """The surface, with everything that has been drawn so far."""
        if self.draw_list.commands:
            SoftwareCompositor().composite_frame(self.draw_list, self._surface)
            self.draw_list.commands.clear()
            mark_changed(self._surface)
        return self._surface


def create_offscreen_painter(art_library: ArtLibrary, scale: float, size: Vec) -> OffscreenPainter:
    """Return a painter on a new transparent surface of `size` layout units, for cached content."""
    size_pixels = max(1, round(size[0] * scale)), max(1, round(size[1] * scale))
    return OffscreenPainter(size_pixels, art_library, scale)


def create_measuring_painter(art_library: ArtLibrary, scale: float) -> UiPainter:
    """Return a painter for measuring text at `scale` before the size of its surface is known."""
    return UiPainter(DrawList((1, 1)), art_library, scale)


@cache_per_library(64)
def render_key_prompts(
    art_library: ArtLibrary, scale: float, key_prompts: KeyPrompts, color: Color = theme.TEXT
) -> pygame.Surface:
    """Render a bar with a key cap and a description for each entry of `key_prompts`.

    An entry with an empty key label is rendered as plain text.
    """
    measuring_painter = create_measuring_painter(art_library, scale)
    widths = [
        (measuring_painter.measure_key_cap_width(key_label) + 7 if key_label else 5)
        + measuring_painter.measure_text(text)[0]
        + 12
        for key_label, text in key_prompts
    ]
    painter = create_offscreen_painter(art_library, scale, (sum(widths) + 5, KEY_CAP_HEIGHT + 10))
    painter.draw_box((0, 0, painter.width, painter.height), border_color=None)
    x = 5.0
    for (key_label, text), width in zip(key_prompts, widths, strict=True):
        left = painter.draw_key_cap(key_label, (x, 5)) + 7 if key_label else x + 5
        painter.draw_text(text, (left, painter.height / 2), color=color, anchor="midleft")
        x += width
    return painter.surface
