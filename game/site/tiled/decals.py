"""Converts the cells of tile layers to `Decal`s."""

import base64
import zlib
from collections.abc import Iterator, Sequence
from compression import zstd

import numpy as np
from numpy.typing import NDArray

from game.engine.errors import BadInput
from game.engine.geometry import Point, Vec
from game.engine.text import _
from game.site.plan import MAX_DECALS, Decal, Rgba
from game.site.problems import ProblemList, check_limit
from game.site.tiled.diagnostics import Diagnostics
from game.site.tiled.layers import PlacedLayer
from game.site.tiled.schema import Chunk, Map
from game.site.tiled.tilesets import PaintedTile, TilesetRegistry, decode_flip_flags

MAX_CELLS = 4_000_000  # of all tile layers, empty cells included
_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS

type _Cell = tuple[float, float, int]  # column, row, global tile id


def read_decals(
    tiled_map: Map,
    layers: Sequence[PlacedLayer],
    tilesets: TilesetRegistry,
    problems: ProblemList,
    diagnostics: Diagnostics,
) -> list[Decal]:
    """Return the painted cells of `layers` in drawing order. An invalid layer is left out."""
    cell_size = tiled_map.tilewidth, tiled_map.tileheight
    row_sign = -1 if tiled_map.renderorder.endswith("up") else 1
    column_sign = -1 if tiled_map.renderorder.startswith("left") else 1
    painted_layers = [placed_layer for placed_layer in layers if placed_layer.paints_tiles]
    chunks = (chunk for placed_layer in painted_layers for chunk in _list_chunks(placed_layer))
    check_limit(sum(chunk.width * chunk.height for chunk in chunks), MAX_CELLS, _("tile cells"))
    decoded_layers = []
    for placed_layer in painted_layers:
        with problems.collect_errors(placed_layer.label):
            compression = placed_layer.layer.compression
            grids = [
                (chunk, _decode_gids(chunk, compression)) for chunk in _list_chunks(placed_layer)
            ]
            decoded_layers.append((placed_layer, grids))
    counts = (np.count_nonzero(gids) for _layer, grids in decoded_layers for _chunk, gids in grids)
    check_limit(int(sum(counts)), MAX_DECALS, _("painted tiles"))
    decals: list[Decal] = []
    for placed_layer, grids in decoded_layers:
        cells = [cell for chunk, gids in grids for cell in _iterate_painted_cells(chunk, gids)]
        cells.sort(key=lambda cell: (row_sign * cell[1], column_sign * cell[0]))
        red, green, blue, alpha = (round(255 * factor) for factor in placed_layer.tint)
        with problems.collect_errors(placed_layer.label):
            for cell in cells:
                if painted_tile := tilesets.find_painted_tile(cell[2]):
                    decal = _build_decal(
                        painted_tile, cell, cell_size, placed_layer, (red, green, blue, alpha)
                    )
                    decals.append(decal)
                    if painted_tile.image is None:
                        message = _describe_unusable_image(painted_tile)
                        diagnostics.add_warning(message, Point(decal.x, decal.y, decal.floor))
    return decals


def _describe_unusable_image(painted_tile: PaintedTile) -> str:
    """Return the warning for a tile whose image file is missing or unreadable."""
    if painted_tile.path.is_file():
        return _(
            "a tile layer's image is unreadable; save it as PNG: {path}", path=painted_tile.path
        )
    return _("a tile layer's image is missing: {path}", path=painted_tile.path)


def _list_chunks(placed_layer: PlacedLayer) -> list[Chunk]:
    """Return the layer's chunks that have data. A finite layer is its own single chunk."""
    return [chunk for chunk in placed_layer.layer.chunks or [placed_layer.layer] if chunk.data]


def _decode_gids(chunk: Chunk, compression: str) -> NDArray[np.uint32]:
    """Return the global tile ids of `chunk`.

    Raises `BadInput` for damaged or wrongly sized data.
    """
    count = chunk.width * chunk.height
    if isinstance(chunk.data, list):
        gids = np.array(chunk.data, dtype=np.uint32)
    else:
        try:  # one cell more than `count` is enough to detect excess data
            content = _decompress_tile_data(
                base64.b64decode(chunk.data), compression, 4 * (count + 1)
            )
            gids = np.frombuffer(content, dtype="<u4")
        except (ValueError, zlib.error, zstd.ZstdError) as error:
            raise BadInput(_("its tile data is damaged: {cause}", cause=error)) from None
    if gids.size != count and (gids.size or compression):
        raise BadInput(_("its tile data does not fit its size"))
    return gids


def _decompress_tile_data(content: bytes, compression: str, max_bytes: int) -> bytes:
    """Decompress at most `max_bytes` of `content`.

    Raises `BadInput` for an unknown `compression`.
    """
    match compression:
        case "":
            return content
        case "zlib" | "gzip":
            return zlib.decompressobj(_ZLIB_OR_GZIP).decompress(content, max_bytes)
        case "zstd":
            return zstd.ZstdDecompressor().decompress(content, max_bytes)
    message = _("{name} cannot be read; in Map Properties, set Tile Layer Format to CSV or zlib")
    raise BadInput(message.format(name=compression))


def _iterate_painted_cells(chunk: Chunk, gids: NDArray[np.uint32]) -> Iterator[_Cell]:
    """Yield the column, row and global tile id of each non-empty cell of `chunk`."""
    for index in map(int, np.flatnonzero(gids)):
        row, column = divmod(index, chunk.width)
        yield chunk.x + column, chunk.y + row, int(gids[index])


def _build_decal(
    painted_tile: PaintedTile, cell: _Cell, cell_size: Vec, placed_layer: PlacedLayer, tint: Rgba
) -> Decal:
    """Return the decal of `cell`, centered in a box that shares the cell's bottom left corner."""
    (column, row, gid), resolved_tile = cell, painted_tile.resolved_tile
    tileset, cell_flips = resolved_tile.tileset, decode_flip_flags(gid)
    box: Vec = cell_size if tileset.tilerendersize == "grid" else resolved_tile.size
    scale_x, scale_y = resolved_tile.compute_scale(box)
    width, height = resolved_tile.size[0] * scale_x, resolved_tile.size[1] * scale_y
    if cell_flips[2]:
        box, width, height = (box[1], box[0]), height, width
    left = placed_layer.offset[0] + tileset.tileoffset.x * scale_x + (box[0] - width) / 2
    top = placed_layer.offset[1] + tileset.tileoffset.y * scale_y - (box[1] + height) / 2
    color_key = tileset.transparentcolor if tileset.image else None
    return Decal(
        floor=placed_layer.floor,
        x=round(column + left / cell_size[0], 6),
        y=round(row + 1 + top / cell_size[1], 6),
        size=(round(width / cell_size[0], 6), round(height / cell_size[1], 6)),
        image=painted_tile.image.digest if painted_tile.image else "",
        part=painted_tile.source_rect,
        flips=cell_flips,
        color_key=color_key[:3] if color_key else None,
        tint=tint,
    )
