"""Schemas for the parts of Tiled's files that the game reads. Field names are Tiled's own keys."""

import json
import re
import unicodedata
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field

from game.engine.names import normalize_name
from game.engine.text import _
from game.site.plan import NO_TINT, Rgba
from game.site.tiled.documents import Node


def _normalize_text(text: str) -> str:
    """Return `text` stripped and in Unicode NFC, since systems encode accents differently."""
    return unicodedata.normalize("NFC", text.encode(errors="replace").decode()).strip()


def _parse_color(value: object) -> tuple[int, ...]:
    """Convert `#RGB`, `#RRGGBB` or `#AARRGGBB`, with or without the `#`, to RGBA."""
    digits = str(value).removeprefix("#")
    if not re.fullmatch(r"(?i)[\da-f]{3}|[\da-f]{6}|[\da-f]{8}", digits):
        raise ValueError(_("expected a color such as #ff00ff"))
    if len(digits) == 3:
        digits = "".join(digit * 2 for digit in digits)
    alpha, *color = bytes.fromhex(digits.rjust(8, "f"))
    return (*color, alpha)


Color = Annotated[Rgba, BeforeValidator(_parse_color)]
Text = Annotated[str, AfterValidator(_normalize_text)]
Gid = Annotated[int, Field(ge=0, lt=1 << 32)]
Count = Annotated[int, Field(ge=0, le=1_000_000)]
Pixels = Annotated[float, Field(ge=-1e12, le=1e12)]
FileName = Annotated[str, Field(pattern=r"^[^\x00]*$")]


class TiledModel(BaseModel):
    """The base of the Tiled schemas. It ignores unknown keys and rejects non-finite numbers."""

    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)


class Property(TiledModel):
    """A custom property of a map, layer, tile or object."""

    name: Text
    # Always a string, as in TMX, so that the type selected in the editor does not matter.
    value: Annotated[
        Text, BeforeValidator(lambda value: value if isinstance(value, str) else json.dumps(value))
    ]
    type: str = "string"
    custom_type: Text = Field(
        default="", validation_alias=AliasChoices("propertytype", "propertyType")
    )

    @property
    def key(self) -> str:
        """The normalized `name`."""
        return normalize_name(self.name)


class NamedElement(TiledModel):
    """An element that has a name, a class and custom properties."""

    name: Text = ""
    type: Text = ""
    class_: Text = Field(default="", alias="class")  # Tiled 1.9's name for `type`
    properties: list[Property] = Field(default_factory=list)

    @property
    def class_name(self) -> str:
        """The class of an object or a tile. For a map or a layer, `type` means something else."""
        return self.type or self.class_


class PixelPoint(TiledModel):
    """A position or an offset in pixels."""

    x: Pixels = 0.0
    y: Pixels = 0.0


class Object(NamedElement, PixelPoint):
    """An object of an object layer or of a template. A non-zero `gid` makes it a tile object."""

    id: int = 0
    width: Pixels = 0.0
    height: Pixels = 0.0
    rotation: float = 0.0
    gid: Gid = 0
    template: FileName = ""
    point: bool = False
    polygon: list[PixelPoint] | None = None
    polyline: Any = None
    ellipse: bool = False
    capsule: bool = False
    text: Any = None


class ImageElement(NamedElement):
    """An element that may refer to an image file."""

    image: FileName = ""
    imagewidth: Count = 0
    imageheight: Count = 0


class Frame(TiledModel):
    """One frame of a tile's animation."""

    tileid: Count


class Tile(ImageElement):
    """A tile of a tileset. `id` is its index within that tileset."""

    id: int
    animation: list[Frame] = []
    x: Count = 0  # x, y, width and height select a rectangle of its image
    y: Count = 0
    width: Count = 0
    height: Count = 0


class Tileset(ImageElement):
    """A sprite sheet if it has an `image`, and otherwise a collection of separate images."""

    tilewidth: Count = 0
    tileheight: Count = 0
    tilecount: int = 0
    columns: Count = 0
    margin: Count = 0
    spacing: Count = 0
    objectalignment: str = "unspecified"
    transparentcolor: Color | None = None
    tilerendersize: Literal["tile", "grid"] = "tile"
    fillmode: Literal["stretch", "preserve-aspect-fit"] = "stretch"
    tileoffset: PixelPoint = Field(default_factory=PixelPoint)
    tiles: list[Tile] = []


class TilesetLink(TiledModel):
    """A reference to a tileset, whose tiles have the global ids from `firstgid` on."""

    firstgid: Gid
    source: FileName = ""  # empty if the tileset is embedded


class Template(TiledModel):
    """An object template file, with the tileset that resolves its object's `gid`."""

    object: Object
    tileset: TilesetLink | None = None


class Chunk(TiledModel):
    """A rectangle of tile layer cells. `data` is a list of global tile ids, or Base64 text."""

    x: Pixels = 0
    y: Pixels = 0
    width: Count = 0
    height: Count = 0
    data: Annotated[list[Gid] | str, Field(union_mode="left_to_right")] = []


class Layer(ImageElement, Chunk):
    """A tile layer, object layer, image layer or group."""

    visible: bool = True
    opacity: float = 1.0
    tintcolor: Color = NO_TINT
    mode: str = "normal"
    offsetx: Pixels = 0.0
    offsety: Pixels = 0.0
    layers: list[Layer] = []
    objects: list[Node] = []  # validated one at a time, so that every error is reported
    chunks: list[Chunk] = []
    compression: str = ""


class Map(NamedElement):
    """The root of a map file. `width` and `height` count cells."""

    orientation: str
    renderorder: str = "right-down"
    width: int
    height: int
    tilewidth: Count
    tileheight: Count
    tilesets: list[Node] = []
    layers: list[Layer] = []
