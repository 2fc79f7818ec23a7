"""The drawing commands of one frame, which either backend composites. All units are pixels.

Commands refer to images without copying them: see `image_changes` before modifying one. Reuse an
image between frames, because the GPU backend uploads each new surface.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import IntEnum
from itertools import repeat

import pygame
from pygame.typing import RectLike

from game.engine.geometry import Vec

type Color = tuple[int, ...]  # RGB or RGBA
type Placement = tuple[pygame.Surface, Sequence[float]]  # an image and its top left


class Blend(IntEnum):
    """How a command combines with the pixels below it. The values are pygame's blend flags.

    `ADD`, `MULTIPLY` and `MAXIMUM` ignore the source's alpha.
    """

    ALPHA = 0  # a plain copy, if the source is opaque
    PREMULTIPLIED = pygame.BLEND_PREMULTIPLIED
    ADD = pygame.BLEND_RGB_ADD
    MULTIPLY = pygame.BLEND_RGB_MULT
    MAXIMUM = pygame.BLEND_RGB_MAX


@dataclass(slots=True)
class Clip:
    """Restricts the commands that follow to `rect`."""

    rect: pygame.Rect


@dataclass(slots=True)
class Fill:
    """Fills `rect` with `color`, whose alpha applies if `blend` is `ALPHA`."""

    color: Color
    rect: pygame.Rect
    blend: Blend


@dataclass(slots=True)
class Blit:
    """Draws `area` of `image` (all, if None) with its top left at `position`."""

    image: pygame.Surface
    position: Sequence[float]
    area: pygame.Rect | None
    blend: Blend


@dataclass(slots=True)
class Blits:
    """Draws whole images in order, such as chunks or particles."""

    placements: list[Placement]
    blend: Blend


@dataclass(slots=True)
class Stretch:
    """Enlarges the opaque `image` to `rect` with bilinear interpolation.

    As with `pygame.transform.smoothscale`, the centers of the corner pixels of `image` map to the
    corners of `rect`.
    """

    image: pygame.Surface
    rect: pygame.Rect
    blend: Blend


@dataclass(slots=True, eq=False)
class Sprite:
    """An `image` at `rect`. A change to either, pixels included, takes a new `Sprite`."""

    image: pygame.Surface
    rect: pygame.Rect


@dataclass(slots=True)
class LitSprites:
    """Draws `sprites`, multiplies them by `light`, and adds `haze` if there is one.

    `origin` is the frame's top left in the sprites' coordinates, and the sprites cover the frame.
    So do `light` and `haze`, whose pixels lie on one grid with a spacing of whole pixels. The sum
    of their channels is at most 255.
    """

    sprites: list[Sprite]
    origin: tuple[int, int]
    light: Stretch  # with `Blend.MULTIPLY`
    haze: Stretch | None  # with `Blend.ADD`


@dataclass(slots=True)
class Polyline:
    """Draws an opaque, open line of `width` through `points`."""

    points: Sequence[Vec]
    color: Color
    width: int


@dataclass(slots=True)
class Polygon:
    """Draws an opaque, filled, antialiased polygon with the vertices `points`."""

    points: Sequence[Vec]
    color: Color


@dataclass(slots=True)
class Circle:
    """Draws an opaque, antialiased circle: filled if `width` is 0, otherwise an outline."""

    center: Vec
    radius: int
    color: Color
    width: int


type Command = Clip | Fill | Blit | Blits | Stretch | LitSprites | Polyline | Polygon | Circle


class DrawList:
    """The commands that draw a frame of `size` pixels, from back to front.

    They must cover the whole frame, because a backend may not keep the previous one. Fractional
    image positions are truncated toward zero, as `pygame.Surface.blit` does.
    """

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self.width, self.height = size
        self.commands: list[Command] = []
        self._clip_rect = self.get_rect()

    def get_rect(self) -> pygame.Rect:
        """Return the bounds of the frame."""
        return pygame.Rect((0, 0), self.size)

    @contextmanager
    def clip_to(self, rect: RectLike) -> Iterator[None]:
        """Restrict the commands of the `with` block to `rect`, within any enclosing clip."""
        previous_rect = self._clip_rect
        self._clip_rect = previous_rect.clip(rect)
        self.commands.append(Clip(self._clip_rect))
        try:
            yield
        finally:
            self._clip_rect = previous_rect
            self.commands.append(Clip(previous_rect))

    def fill(self, color: Color, rect: RectLike | None = None, blend: Blend = Blend.ALPHA) -> None:
        """Append a `Fill` of `rect`, or of the whole frame if it is None."""
        area = self._clip_rect if rect is None else self._clip_rect.clip(rect)
        self.commands.append(Fill(color, area, blend))

    def draw_image(
        self,
        image: pygame.Surface,
        position: Sequence[float] = (0, 0),
        area: pygame.Rect | None = None,
        blend: Blend = Blend.ALPHA,
    ) -> None:
        """Append a `Blit`. The color key and the alpha of `image` apply if `blend` is `ALPHA`."""
        self.commands.append(Blit(image, position, area, blend))

    def draw_images(self, placements: Iterable[Placement], blend: Blend = Blend.ALPHA) -> None:
        """Append a `Blits` of `placements`, each an (image, top left)."""
        self.commands.append(Blits(list(placements), blend))

    def draw_copies(
        self,
        image: pygame.Surface,
        positions: Iterable[Sequence[float]],
        blend: Blend = Blend.ALPHA,
    ) -> None:
        """Append a `Blits` of `image`, with its top left at each of `positions`."""
        self.draw_images(zip(repeat(image), positions), blend)

    def draw_stretched(
        self, image: pygame.Surface, rect: RectLike, blend: Blend = Blend.ALPHA
    ) -> None:
        """Append a `Stretch` of `image` to `rect`, which may extend past the frame."""
        self.commands.append(Stretch(image, pygame.Rect(rect), blend))

    def draw_lit_sprites(self, command: LitSprites) -> None:
        """Append `command`."""
        self.commands.append(command)

    def draw_polyline(self, points: Sequence[Vec], color: Color, width: int = 1) -> None:
        """Append a `Polyline` through at least two `points`."""
        self.commands.append(Polyline(points, color, width))

    def draw_polygon(self, points: Sequence[Vec], color: Color) -> None:
        """Append a `Polygon` of at least three `points`."""
        self.commands.append(Polygon(points, color))

    def draw_circle(self, center: Vec, radius: int, color: Color, width: int = 0) -> None:
        """Append a `Circle`."""
        self.commands.append(Circle(center, radius, color, width))
