"""Verify that maps open in Tiled with their art: `python -m tools.try_in_tiled MAP...`.

Tiled's commands exit with 0 even if a tileset or an image is missing, so their output is compared.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pygame

from game.site.tiled.documents import read_document
from game.site.tiled.reader import read_plan

_CELL_SIZE, _COLUMN_COUNT = 48, 16
_BACKGROUND_COLOR = (128, 128, 128)
# The tolerance between Qt's and the game's rendering of a tile, per color channel (0 to 255).
_MAX_MEAN_DIFFERENCE = 14


def _run_headless(*command: object) -> None:
    """Run the Qt program `command` without a display. Raises `CalledProcessError` if it fails."""
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    subprocess.run(list(map(str, command)), check=True, capture_output=True, env=environment)


def _rasterize_map(
    document: dict[str, Any], temporary_directory: Path, *options: object
) -> pygame.Surface:
    """Render the JSON map `document` with `tmxrasterizer` and `options`, and return the image."""
    (temporary_directory / "drawn.tmj").write_text(json.dumps(document), encoding="utf-8")
    _run_headless(
        "tmxrasterizer",
        *options,
        temporary_directory / "drawn.tmj",
        temporary_directory / "drawn.png",
    )
    return pygame.image.load(temporary_directory / "drawn.png")


def _sample_pixels(image: pygame.Surface, size: int) -> Any:
    """Return the RGB array of `image` on the background color, scaled to `size` pixels square."""
    opaque_image = pygame.Surface(image.size)
    opaque_image.fill(_BACKGROUND_COLOR)
    opaque_image.blit(image)
    return pygame.surfarray.array3d(
        pygame.transform.smoothscale(opaque_image, (size, size))
    ).astype(int)


def _find_tileset_errors(path: Path, temporary_directory: Path) -> Iterator[str]:
    """Yield an error for each tile of the tileset `path` that is missing or renders differently."""
    tiles = read_document(path, "tileset")["tiles"]
    corners = [
        (index % _COLUMN_COUNT * _CELL_SIZE, index // _COLUMN_COUNT * _CELL_SIZE)
        for index in range(len(tiles))
    ]
    tile_attributes = {"width": _CELL_SIZE, "height": _CELL_SIZE, "visible": True}
    objects = [
        {"gid": int(tile["id"]) + 1, "x": x, "y": y + _CELL_SIZE, **tile_attributes}
        for tile, (x, y) in zip(tiles, corners, strict=True)
    ]
    document = {
        "orientation": "orthogonal",
        "width": _COLUMN_COUNT,
        "height": len(tiles) // _COLUMN_COUNT + 1,
        "tilewidth": _CELL_SIZE,
        "tileheight": _CELL_SIZE,
        "tilesets": [{"firstgid": 1, "source": str(path)}],
        "layers": [{"type": "objectgroup", "opacity": 1, "visible": True, "objects": objects}],
    }
    sheet = _rasterize_map(document, temporary_directory)
    for tile, corner in zip(tiles, corners, strict=True):
        image_path = path.parent / tile["image"]
        if not image_path.is_file():
            yield f"{path}: {tile['image']} is missing"
            continue
        tiled_pixels = _sample_pixels(sheet.subsurface(corner, (_CELL_SIZE, _CELL_SIZE)), 6)
        game_pixels = _sample_pixels(pygame.image.load_sized_svg(image_path, (192, 192)), 6)
        difference, background_difference = (
            np.abs(tiled_pixels - game_pixels).mean(),
            np.abs(game_pixels - _BACKGROUND_COLOR).mean(),
        )
        if difference > min(_MAX_MEAN_DIFFERENCE, background_difference * 0.75):
            yield f"{path}: {tile['image']} renders differently in Tiled and in the game"


def _find_map_errors(path: Path, temporary_directory: Path) -> Iterator[str]:
    """Yield an error if Tiled's export changes the map `path`, or its art does not load."""
    plan = read_plan(path)
    for file_name, options in (
        ("a.tmx", ()),
        ("b.tmj", ("--embed-tilesets", "--detach-templates")),
    ):
        _run_headless(
            "tiled",
            "--export-map",
            *options,
            "json" if options else "tmx",
            path,
            temporary_directory / file_name,
        )
        if read_plan(temporary_directory / file_name).shapes != plan.shapes:
            yield f"{path}: Tiled's export {file_name} has different shapes"
    document = json.loads((temporary_directory / "b.tmj").read_text(encoding="utf-8"))
    if not all(tileset.get("tiles") for tileset in document["tilesets"]):
        yield f"{path}: Tiled could not open one of its tilesets"
        return
    _run_headless("tmxrasterizer", "--size", 400, path, temporary_directory / "whole.png")
    for tileset in document["tilesets"]:
        for tile in tileset["tiles"]:
            tile["image"] = "lost.svg"
    image_without_art = _rasterize_map(document, temporary_directory, "--size", 400)
    if np.array_equal(
        _sample_pixels(pygame.image.load(temporary_directory / "whole.png"), 400),
        _sample_pixels(image_without_art, 400),
    ):
        yield f"{path}: Tiled renders the same image with and without the art"


def main(map_paths: list[Path]) -> int:
    """Check `map_paths` and their tilesets. Print the errors and return the exit status."""
    tileset_references = (
        (path, reference)
        for path in map_paths
        for reference in read_document(path, "map")["tilesets"]
    )
    tileset_paths = sorted(
        {(path.parent / reference["source"]).resolve() for path, reference in tileset_references},
        key=str,
    )
    with TemporaryDirectory() as temporary_directory:
        errors = [
            error
            for path in map_paths
            for error in _find_map_errors(path, Path(temporary_directory))
        ]
        errors += [
            error
            for path in tileset_paths
            for error in _find_tileset_errors(path, Path(temporary_directory))
        ]
    print(
        "\n".join(errors)
        or f"{len(map_paths)} maps and {len(tileset_paths)} tilesets open in Tiled"
    )
    return bool(errors)


if __name__ == "__main__":
    sys.exit(main([Path(argument) for argument in sys.argv[1:]]))
