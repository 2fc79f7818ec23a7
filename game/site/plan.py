"""The plan of a site: a `MapDefinition`, which is independent of Tiled's file formats.

Saves and recordings embed it under the key `plan`.
"""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from game.engine.geometry import Point, Vec, compute_box_corners
from game.engine.rules import Data

MAX_EXTENT_METRES = 1000  # the limit of any coordinate or size, positive or negative
MAX_FLOOR = 20
MAX_SHAPES = 50_000
MAX_DECALS = 100_000
MAX_TOTAL_AREA = 500_000  # square metres
MAX_IMAGE_PIXELS = 100_000_000  # summed over a plan's images
NO_TINT = (255, 255, 255, 255)

MapSize = Literal["small", "medium", "large"]
Metres = Annotated[float, Field(ge=-MAX_EXTENT_METRES, le=MAX_EXTENT_METRES)]
Floor = Annotated[int, Field(ge=-MAX_FLOOR, le=MAX_FLOOR)]
Channel = Annotated[int, Field(ge=0, le=255)]
Rgb = tuple[Channel, Channel, Channel]
Rgba = tuple[Channel, Channel, Channel, Channel]


class Properties(Data):
    """Every custom property that a map object may have."""

    favorite: bool = True
    large: bool = False
    outdoor: bool = False
    material: str = "wood"
    exit: bool = False
    to: Floor | None = None
    room: str | None = None
    z: float | None = None


class Shape(Data):
    """One object of a map.

    `kind` is a built-in type such as "room", or an object definition's id.
    """

    kind: str
    name: str
    floor: Floor = 0
    x: Metres  # of its center
    y: Metres
    size: tuple[Metres, Metres] = (0.0, 0.0)  # zero for a point or a polygon
    angle: float = 0.0
    mirrored: bool = False
    polygon: tuple[tuple[Metres, Metres], ...] = ()
    properties: Properties = Properties()

    @property
    def point(self) -> Point:
        """The position of the shape's center."""
        return Point(self.x, self.y, self.floor)

    @property
    def outline(self) -> tuple[Vec, ...]:
        """The vertices of `polygon`, or else the corners of the rotated rectangle."""
        return self.polygon or compute_box_corners((self.x, self.y), self.size, self.angle)

    def __str__(self) -> str:
        """Return the kind, name and position, which identify the shape in error messages."""
        return f'{self.kind} "{self.name}" ({self.x:.4g}, {self.y:.4g}, floor {self.floor})'


class TileImage(Data):
    """An image file embedded in a plan."""

    digest: str  # of the file's content
    width: Annotated[int, Field(gt=0)]  # pixels
    height: Annotated[int, Field(gt=0)]
    data: Annotated[str, Field(repr=False)]  # Base64; a `str` computes its hash only once


class Decal(Data):
    """One cell of a tile layer."""

    floor: Floor
    x: Metres  # of its top left corner
    y: Metres
    size: tuple[Metres, Metres]
    image: str  # the `digest` of one of `MapDefinition.images`; any other value draws nothing
    part: tuple[int, int, int, int] | None  # of the image, in pixels
    flips: tuple[bool, bool, bool]  # horizontal, vertical, diagonal
    # A plan holds many decals, so these two are serialized only where they have an effect.
    color_key: Rgb | None = Field(default=None, exclude_if=lambda color: color is None)
    tint: Rgba = Field(default=NO_TINT, exclude_if=lambda color: color == NO_TINT)


class MapDefinition(Data):
    """The contents of a map: its objects, its painted tiles and their images."""

    name: str
    size: MapSize
    bounds: tuple[Metres, Metres, Metres, Metres]  # left, top, right, bottom
    shapes: Annotated[tuple[Shape, ...], Field(max_length=MAX_SHAPES)]
    decals: tuple[Decal, ...] = ()
    images: tuple[TileImage, ...] = Field(default=(), exclude_if=lambda images: not images)

    def __hash__(self) -> int:
        """Hash only the small fields, because a plan is a cache key and has many shapes."""
        return hash((self.name, self.bounds, len(self.shapes)))

    @field_validator("images")
    @classmethod
    def _validate_pixel_count(cls, images: tuple[TileImage, ...]) -> tuple[TileImage, ...]:
        """Raise `ValueError` if `images` have more than `MAX_IMAGE_PIXELS` pixels in total."""
        if sum(image.width * image.height for image in images) > MAX_IMAGE_PIXELS:
            raise ValueError(f"more than the limit of {MAX_IMAGE_PIXELS:,} pixels")
        return images
