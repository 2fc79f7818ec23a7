"""Resolves a global tile id (gid) to its tile and to its rectangle of an image."""

from pathlib import Path
from typing import NamedTuple

from game.engine.errors import BadInput, add_error_context
from game.engine.geometry import Vec
from game.engine.text import _
from game.site.plan import TileImage
from game.site.tile_images import ImageCollector, read_tile_image
from game.site.tiled.diagnostics import Diagnostics
from game.site.tiled.documents import Node, read_document
from game.site.tiled.schema import Tile, Tileset, TilesetLink

_FLIP_BITS = (1 << 31, 1 << 30, 1 << 29)
_TILE_ID_MASK = (1 << 28) - 1


class ResolvedTile(NamedTuple):
    """A tile, with its tileset and its size."""

    tileset: Tileset
    tile: Tile
    size: tuple[int, int]  # pixels

    def compute_scale(self, box: Vec) -> Vec:
        """Return the factors by which Tiled scales the tile and its offset to draw it in `box`."""
        x, y = box[0] / (self.size[0] or 1), box[1] / (self.size[1] or 1)
        return (min(x, y),) * 2 if self.tileset.fillmode == "preserve-aspect-fit" else (x, y)


class PaintedTile(NamedTuple):
    """A tile as a tile layer draws it."""

    resolved_tile: ResolvedTile
    path: Path
    image: TileImage | None  # None if `path` is missing or unreadable
    source_rect: tuple[int, int, int, int] | None  # None for the whole image


class _LoadedTileset(NamedTuple):
    """A tileset, its tiles by id, and the directory that its image paths are relative to."""

    tileset: Tileset
    tiles: dict[int, Tile]
    directory: Path


def decode_flip_flags(gid: int) -> tuple[bool, bool, bool]:
    """Return the horizontal, vertical and diagonal flip flags of `gid`."""
    horizontal, vertical, diagonal = (bool(gid & bit) for bit in _FLIP_BITS)
    return horizontal, vertical, diagonal


class TilesetRegistry:
    """The tilesets of one map or template, which share one range of global tile ids."""

    def __init__(self, base_directory: Path, diagnostics: Diagnostics) -> None:
        self._base_directory, self._diagnostics = base_directory, diagnostics
        self._tilesets_by_first_gid: dict[int, _LoadedTileset | None] = {}
        self._resolved_tiles: dict[int, ResolvedTile | None] = {}
        self._painted_tiles: dict[int, PaintedTile | None] = {}
        self._images: dict[Path, TileImage | None] = {}
        self.image_collector = ImageCollector()  # holds the images of painted tiles

    def add_tileset(self, link: TilesetLink, embedded_node: Node) -> None:
        """Load the tileset from the file `link.source`, or else from `embedded_node`."""
        # Remains None if the tileset cannot be read.
        self._tilesets_by_first_gid[link.firstgid] = None
        path = self._base_directory / link.source
        with add_error_context(path if link.source else _("the embedded tileset")):
            document = read_document(path, "tileset") if link.source else embedded_node
            tileset = Tileset.model_validate(document)
        tiles = {tile.id: tile for tile in tileset.tiles}
        directory = path.parent if link.source else path
        self._tilesets_by_first_gid[link.firstgid] = _LoadedTileset(tileset, tiles, directory)
        self._diagnostics.image_names += [
            (directory, owner.image) for owner in (tileset, *tileset.tiles) if owner.image
        ]

    def find_tile(self, gid: int) -> ResolvedTile | None:
        """Return the cached tile of `gid`, or None if its tileset could not be read.

        Raises `BadInput` if no tileset has that tile.
        """
        gid &= _TILE_ID_MASK
        if gid not in self._resolved_tiles:
            self._resolved_tiles[gid] = self._resolve_tile(gid)
        return self._resolved_tiles[gid]

    def find_painted_tile(self, gid: int) -> PaintedTile | None:
        """Like `find_tile`, for a cell of a tile layer.

        Adds the tile's image to `image_collector`.
        """
        gid &= _TILE_ID_MASK
        if gid not in self._painted_tiles:
            self._painted_tiles[gid] = self._resolve_painted_tile(gid)
        return self._painted_tiles[gid]

    def _find_first_gid(self, gid: int) -> int:
        """Return the first gid of the tileset whose range holds `gid`, or raise `BadInput`."""
        first_gid = max(
            (candidate for candidate in self._tilesets_by_first_gid if candidate <= gid),
            default=None,
        )
        if first_gid is None:
            raise BadInput(_("tile {gid} is in no tileset", gid=gid))
        return first_gid

    def _resolve_tile(self, gid: int) -> ResolvedTile | None:
        """Compute the result of `find_tile` for a `gid` without flip flags."""
        first_gid = self._find_first_gid(gid)
        if (loaded := self._tilesets_by_first_gid[first_gid]) is None:
            return None
        (tileset, tiles, directory), index = loaded, gid - first_gid
        if index not in tiles and not self._is_in_sheet(loaded, index):
            raise BadInput(_("tile {gid} is in no tileset", gid=gid))
        tile = tiles.get(index) or Tile(id=index)
        size = tileset.tilewidth, tileset.tileheight
        if not tileset.image:
            width, height = tile.width or tile.imagewidth, tile.height or tile.imageheight
            if not (width and height) and (image := self._read_image(directory / tile.image)):
                size = image.width, image.height
            size = width or size[0], height or size[1]
        return ResolvedTile(tileset, tile, size)

    def _resolve_painted_tile(self, gid: int) -> PaintedTile | None:
        """Compute the result of `find_painted_tile`. An animated tile gives its first frame."""
        first_gid = self._find_first_gid(gid)
        loaded, resolved_tile = self._tilesets_by_first_gid[first_gid], self.find_tile(gid)
        if resolved_tile and resolved_tile.tile.animation:
            resolved_tile = self.find_tile(first_gid + resolved_tile.tile.animation[0].tileid)
        if loaded is None or resolved_tile is None:
            return None
        tileset, tile, (width, height) = resolved_tile
        if not (name := tileset.image or tile.image):
            raise BadInput(_("tile {gid} has no image", gid=gid))
        path, source_rect = loaded.directory / name, None
        if image := self._read_image(path):
            self.image_collector.add_image(image)
        if tileset.image:
            row, column = divmod(tile.id, self._measure_sheet(loaded)[0] or tileset.columns or 1)
            x = tileset.margin + column * (width + tileset.spacing)
            source_rect = x, tileset.margin + row * (height + tileset.spacing), width, height
        elif tile.width:
            source_rect = tile.x, tile.y, width, height
        elif image:
            resolved_tile = resolved_tile._replace(size=(image.width, image.height))
        return PaintedTile(resolved_tile, path, image, source_rect)

    def _is_in_sheet(self, loaded: _LoadedTileset, index: int) -> bool:
        """Return whether the sheet has tile `index`.

        With no tile count or image size, any index passes.
        """
        tileset = loaded.tileset
        if not tileset.image or index < tileset.tilecount:
            return bool(tileset.image)
        columns, rows = self._measure_sheet(loaded)
        return index < columns * rows or not (columns or tileset.tilecount)

    def _measure_sheet(self, loaded: _LoadedTileset) -> tuple[int, int]:
        """Return the sheet's column and row counts, with 0 for an unknown count.

        Tiled computes them from the image file, and ignores `columns` and `tilecount`.
        """
        tileset = loaded.tileset
        image = self._read_image(loaded.directory / tileset.image)
        size = (image.width, image.height) if image else (tileset.imagewidth, tileset.imageheight)
        columns, rows = (
            max(0, length - tileset.margin + tileset.spacing)
            // (tile_length + tileset.spacing or 1)
            for length, tile_length in zip(
                size, (tileset.tilewidth, tileset.tileheight), strict=True
            )
        )
        return columns, rows

    def _read_image(self, path: Path) -> TileImage | None:
        """Return the cached image at `path`, or None if it is missing or unreadable."""
        if path not in self._images:
            self._images[path] = read_tile_image(path)
        return self._images[path]
