"""A plan embeds its tile images, and holds no path."""

import base64
import shutil
import struct

import pygame
import pytest

from game.base import load_rules
from game.cli.check import list_map_errors
from game.contract.save import Save
from game.engine.errors import BadInput
from game.site.image_formats import read_image_header
from game.site.plan import MapDefinition
from game.site.tile_images import read_tile_image
from game.site.tiled.reader import read_plan
from game.ui.desktop.display import open_headless_display
from game.ui.render.decals import decode_tile_image
from tests.site.tile_maps import (
    SHEET_TILESET,
    build_object,
    build_tile_layer,
    draw_floor,
    write_map,
    write_sheet,
)

ENCODED_3_BY_2 = {
    "gif": "R0lGODdhAwACAIEAAAAAAAAAAAAAAAAAACwAAAAAAwACAAAIBgABCBwYEAA7",
    "lossy.webp": "UklGRiQAAABXRUJQVlA4IBgAAAAwAQCdASoDAAIAAUAmJaQAA3AA/v02aAA=",
    "lossless.webp": "UklGRhoAAABXRUJQVlA4TA4AAAAvAkAAAAcQEf0PRET/Aw==",
    "alpha.webp": (
        "UklGRkYAAABXRUJQVlA4WAoAAAAQAAAAAgAAAQAAQUxQSAcAAAAAAAAAAAAAAFZQOCAYAAAAMAEAnQEqAwACAAFA"
        "JiWkAANwAP79NmgA"
    ),
    "tif": (
        "SUkqAAgAAAAKAAABBAABAAAAAwAAAAEBBAABAAAAAgAAAAIBAwADAAAAhgAAAAMBAwABAAAAAQAAAAYBAwABAAAA"
        "AgAAABEBBAABAAAAjAAAABUBAwABAAAAAwAAABYBBAABAAAAAgAAABcBBAABAAAAEgAAABwBAwABAAAAAQAAAAAA"
        "AAAIAAgACAAAAAAAAAAAAAAAAAAAAAAAAAA="
    ),
    "qoi": "cW9pZgAAAAMAAAACAwHFAAAAAAAAAAE=",
    "ppm": "UDYKMyAyCjI1NQoAAAAAAAAAAAAAAAAAAAAAAAA=",
    "xpm": (
        "LyogWFBNICovCnN0YXRpYyBjaGFyICphW10gPSB7CiIzIDIgMSAxIiwKIi4gYyAjMDAwMDAwIiwKIi4uLiIsCiIu"
        "Li4ifTsK"
    ),
}


def render_pixels(plan):
    """Return the RGB bytes of floor 0 of `plan`."""
    return pygame.image.tobytes(draw_floor(plan), "RGB")


def build_collection(*names):
    """Return an image collection tileset with one tile for each of the file `names`."""
    return {"firstgid": 1, "tiles": [{"id": i, "image": name} for i, name in enumerate(names)]}


def write_padded_sheet(path, byte_count):
    """Write the sprite sheet to `path`, padded with zeros to `byte_count` bytes."""
    write_sheet(path)
    path.write_bytes(path.read_bytes().ljust(byte_count, b"\0"))


def test_a_save_is_drawn_alike_after_the_maps_files_are_deleted(start, tmp_path):
    path = write_map(tmp_path / "private" / "shed.tmx", build_tile_layer(2))
    plan = read_plan(path)
    Save.from_contract(start(map=path).contract).write(tmp_path / "save.json")
    expected = render_pixels(plan)
    shutil.rmtree(path.parent)
    assert "dots.png" not in (tmp_path / "save.json").read_text()
    assert render_pixels(Save.read(tmp_path / "save.json").plan) == expected
    assert expected != render_pixels(plan.copy_with(decals=()))


def test_only_painted_images_are_embedded_and_equal_ones_once(tmp_path):
    write_sheet(tmp_path / "copy.png")
    write_sheet(tmp_path / "unused.bmp")
    tileset = build_collection("dots.png", "copy.png", "unused.bmp")
    plan = read_plan(write_map(tmp_path / "a.tmx", build_tile_layer(1, 2), tileset=tileset))
    [image] = plan.images
    assert base64.b64decode(image.data) == (tmp_path / "dots.png").read_bytes()
    assert [decal.image for decal in plan.decals] == [image.digest] * 2


def test_a_path_or_damaged_data_in_a_plan_draws_nothing(tmp_path):
    plan = read_plan(write_map(tmp_path / "a.tmx", build_tile_layer(2)))
    [decal], [image] = plan.decals, plan.images
    expected = render_pixels(plan.copy_with(decals=()))
    for changes in (
        {"decals": (decal.copy_with(image=str(tmp_path / "dots.png")),)},
        {"images": (image.copy_with(data=image.data[:60]),)},
        {"images": (image.copy_with(data="é"),)},
        {"images": (image.copy_with(width=1),)},
    ):
        assert render_pixels(plan.copy_with(**changes)) == expected


@pytest.mark.parametrize("extension", ["png", "jpg", "bmp", "tga", *ENCODED_3_BY_2])
def test_each_format_is_measured_and_decoded(tmp_path, extension):
    path = tmp_path / f"a.{extension}"
    if extension in ENCODED_3_BY_2:
        path.write_bytes(base64.b64decode(ENCODED_3_BY_2[extension]))
    else:
        pygame.image.save(pygame.Surface((3, 2)), path)
    open_headless_display()
    assert decode_tile_image(read_tile_image(path)).size == pygame.image.load(path).size == (3, 2)
    content = path.read_bytes()
    for length in range(len(content)):
        header = read_image_header(content[:length])
        assert header is None or header[1:] == (3, 2)


@pytest.mark.parametrize(
    ("attributes", "expected_size"),
    [
        ('width="30px" height="20"', (30, 20)),
        ('viewBox="0,0 8 4"', (8, 4)),
        ('width="1in" height="25.4mm"', (90, 90)),
    ],
)
def test_an_svg_has_the_size_that_tiled_gives_it(attributes, expected_size):
    assert read_image_header(f"<svg {attributes}/>".encode())[1:] == expected_size


def test_an_svg_is_embedded_without_paths_and_keeps_its_gradients(tmp_path):
    (tmp_path / "a.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:l="http://www.w3.org/1999/xlink" '
        'xmlns:e="urn:editor" e:export-filename="/private/a.png" width="8" height="8">'
        '<!-- /private --><e:view path="/private"/><metadata>/private</metadata><defs>'
        '<linearGradient id="a"><stop stop-color="#0f0" offset="0"/></linearGradient>'
        '<linearGradient id="b" l:href="#a"/></defs><style>@import "/private/a.css";</style>'
        '<image l:href="/private/b.png"/><use href="/private/c.svg#a"/>'
        '<rect width="8" height="8" fill="url(#b)" filter="url(/private/d.svg#f)"/></svg>'
    )
    image = read_tile_image(tmp_path / "a.svg")
    assert b"private" not in base64.b64decode(image.data)
    open_headless_display()
    assert decode_tile_image(image).get_at((4, 4)) == (0, 255, 0, 255)


@pytest.mark.parametrize(
    ("content", "expected"),
    [(None, "is missing"), (b"text", "is unreadable"), (slice(60), "tile at 4, 4 on floor 0")],
)
def test_an_unusable_image_is_reported_though_the_map_loads(tmp_path, content, expected):
    path = write_map(
        tmp_path / "a.tmx", build_tile_layer(2, 2), tileset=SHEET_TILESET | {"image": "b.png"}
    )
    if isinstance(content, slice):
        content = (tmp_path / "dots.png").read_bytes()[content]
    if content:
        (tmp_path / "b.png").write_bytes(content)
    assert len(read_plan(path).decals) == 2
    [problem] = list_map_errors(load_rules(), str(path))
    assert expected in problem


def test_a_map_at_the_image_limit_can_be_saved(start, tmp_path):
    write_padded_sheet(tmp_path / "b.png", 16_000_000)
    path = write_map(tmp_path / "a.tmx", build_tile_layer(1), tileset=build_collection("b.png"))
    Save.from_contract(start(map=path).contract).write(tmp_path / "save.json")
    assert Save.read(tmp_path / "save.json").plan == read_plan(path)


@pytest.mark.parametrize(
    ("byte_counts", "object_count", "expected"),
    [
        ([16_000_001], 0, "0.png: larger than the limit of 16 MB"),
        ([8_000_000, 8_001_000], 0, "add up to more than the limit of 16 MB"),
        ([16_000_000], 7000, "limit of 30 MB"),
    ],
)
def test_images_past_a_size_limit_are_refused(tmp_path, byte_counts, object_count, expected):
    names = [f"{index}.png" for index in range(len(byte_counts))]
    for name, byte_count in zip(names, byte_counts, strict=True):
        write_padded_sheet(tmp_path / name, byte_count)
    layer = build_tile_layer(*range(1, len(names) + 1))
    cups = [build_object(9 + index, "cup", 3, 3) for index in range(object_count)]
    path = write_map(tmp_path / "a.tmj", layer, tileset=build_collection(*names), objects=cups)
    with pytest.raises(BadInput, match=expected):
        read_plan(path)


def test_too_many_pixels_are_refused_in_a_map_and_in_a_plan(tmp_path):
    path = write_map(tmp_path / "a.tmx", build_tile_layer(1))
    stored = read_plan(path).model_dump()
    stored["images"][0].update(width=10_001, height=10_000)
    with pytest.raises(ValueError, match="100,000,000 pixels"):
        MapDefinition.model_validate(stored)
    content = (tmp_path / "dots.png").read_bytes()
    (tmp_path / "dots.png").write_bytes(content[:16] + struct.pack(">II", 10_001, 10_000))
    with pytest.raises(BadInput, match="100,000,000 pixels"):
        read_plan(path)
