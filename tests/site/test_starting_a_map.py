"""The tilesets, and `coldspot map new`."""

from pathlib import Path
from xml.etree import ElementTree

import pytest
from pytest import approx

from game.base import load_rules
from game.cli.check import list_map_errors
from game.cli.maps import create_map
from game.engine.errors import BadInput
from game.site.catalog import ObjectDefinition
from game.site.tiled.reader import read_plan

ROOT = Path(__file__).parents[2]
TILESETS = sorted((ROOT / "maps").glob("*.tsx"))
OBJECT_DEFINITIONS = load_rules().table(ObjectDefinition)
PIXELS_PER_METRE = 64


def read_tiles(path):
    """Return the type and the `<image>` element of each tile in the tileset at `path`."""
    return [(tile.get("type"), tile.find("image")) for tile in ElementTree.parse(path).iter("tile")]


@pytest.mark.parametrize("path", TILESETS, ids=lambda path: path.name)
def test_each_tile_has_its_kinds_art_and_size(path):
    for kind, image in read_tiles(path):
        assert (
            image.get("source")
            == f"../assets/art/{OBJECT_DEFINITIONS[kind].art or 'objects/' + kind}.svg"
        )
        pixels = [side * PIXELS_PER_METRE for side in OBJECT_DEFINITIONS[kind].size]
        assert [int(image.get("width")), int(image.get("height"))] == approx(pixels, abs=1), kind


def test_everything_that_a_map_can_place_has_a_tile():
    drawn_as_rectangles = {"door", "window"}
    kinds_with_tiles = {kind for path in TILESETS for kind, _image in read_tiles(path)}
    assert set(OBJECT_DEFINITIONS) - drawn_as_rectangles - kinds_with_tiles == set()


def test_a_new_map_is_valid_has_all_the_art_beside_it_and_overwrites_nothing(start, tmp_path):
    map_directory = tmp_path / "the café"
    create_map(map_directory)
    path = map_directory / "the café.tmx"
    assert list_map_errors(load_rules(), str(path)) == []
    assert read_plan(path).name == "The Café"
    assert start("door front open\ntp p1 Kitchen", map=path)["p1.room"] == "Kitchen"
    tileset_paths = [
        map_directory / link.get("source") for link in ElementTree.parse(path).iter("tileset")
    ]
    assert sorted(link.name for link in tileset_paths) == [tileset.name for tileset in TILESETS]
    for link in tileset_paths:
        for _kind, image in read_tiles(link):
            assert map_directory in (link.parent / image.get("source")).resolve(strict=True).parents

    with pytest.raises(BadInput, match="already exists"):
        create_map(map_directory)
    edited = tileset_paths[0].read_bytes() + b"<!-- mine -->"
    tileset_paths[0].write_bytes(edited)
    create_map(map_directory / "second.tmx")
    assert tileset_paths[0].read_bytes() == edited
    assert read_plan(map_directory / "second.tmx").shapes == read_plan(path).shapes
