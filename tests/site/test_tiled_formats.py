"""A map gives the same plan in each of the formats that Tiled can save."""

import base64
import gzip
import json
import struct
import unicodedata
import zlib
from compression import zstd
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from game.engine.errors import BadInput
from game.site.tiled.reader import read_plan
from tests.support import TEST_MAP_PATH, build_tmx_object, write_test_map

SHEET = {"name": "t", "tilewidth": 32, "tileheight": 32, "tilecount": 4, "columns": 2}
BED = '<tile id="1" type="bed"><image source="bed.png" width="64" height="32"/></tile>'
CELLS = struct.pack("<4I", 0, 0, 0, 4)


def build_tileset_xml(attributes="", inner_xml='<image source="t.png" width="64" height="64"/>'):
    """Return an embedded tileset of four tiles, with `attributes` and content `inner_xml`."""
    attribute_text = " ".join(f'{key}="{value}"' for key, value in SHEET.items())
    return f'<tileset firstgid="1" {attribute_text} {attributes}>{inner_xml}</tileset>'


def write_json_map(directory, *layers, **changes):
    """Write a TMJ map with `layers` and the top-level `changes`, and return its path."""
    defaults = {
        "orientation": "orthogonal",
        "width": 9,
        "height": 9,
        "tilewidth": 32,
        "tileheight": 32,
    }
    (directory / "map.tmj").write_text(json.dumps(defaults | {"layers": layers} | changes))
    return directory / "map.tmj"


def build_object_layer(*tiled_objects):
    """Return a TMJ object layer that holds `tiled_objects`."""
    return {"type": "objectgroup", "objects": tiled_objects}


def read_last_shape(path):
    """Return the last shape on floor 0 of the map at `path`."""
    return [candidate for candidate in read_plan(path).shapes if candidate.floor == 0][-1]


def write_tile_layer_map(directory, data_xml):
    """Write the test map with a 2 by 2 tile layer that holds `data_xml`, and return its path."""
    layer = f'<layer name="mats" width="2" height="2">{data_xml}</layer>'
    return write_test_map(directory, layers=build_tileset_xml() + layer)


def build_base64_data(compression, content):
    """Return a `<data>` element that holds `content`, already compressed with `compression`."""
    text = base64.b64encode(content).decode()
    return f'<data encoding="base64" compression="{compression}">\n   {text}\n  </data>'


@pytest.mark.parametrize(
    "data",
    [
        build_base64_data("", CELLS),
        build_base64_data("zlib", zlib.compress(CELLS)),
        build_base64_data("zstd", zstd.compress(CELLS)),
        build_base64_data("gzip", gzip.compress(CELLS, mtime=0)),
        '<data><tile/><tile/><tile gid="0"/><tile gid="4"/></data>',
        '<data encoding="csv"><chunk x="-1" y="1" width="3" height="1">\n0,0,4\n</chunk></data>',
    ],
    ids=["base64", "zlib", "zstd", "gzip", "xml", "infinite"],
)
def test_every_layer_format_gives_the_same_tiles(tmp_path, data):
    [decal] = read_plan(write_tile_layer_map(tmp_path, data)).decals
    assert (decal.x, decal.y, decal.part) == (1, 1, (32, 32, 32, 32))


def test_an_infinite_map_may_have_an_empty_layer(tmp_path):
    assert read_plan(write_tile_layer_map(tmp_path, '<data encoding="csv"/>')) == read_plan(
        TEST_MAP_PATH
    )


@pytest.mark.parametrize(
    ("data", "expected_cause"),
    [
        (build_base64_data("lzma", CELLS), "set Tile Layer Format to CSV or zlib"),
        (build_base64_data("zstd", CELLS), "damaged"),
        (build_base64_data("zstd", zstd.compress(bytes(1_000_000))), "does not fit"),
        (build_base64_data("zstd", zstd.compress(CELLS)[:8]), "does not fit"),
        (build_base64_data("zlib", CELLS), "damaged"),
        (build_base64_data("zlib", zlib.compress(bytes(1_000_000))), "does not fit"),
        ('<data encoding="csv">0,0,0,5</data>', "tile 5 is in no tileset"),
    ],
    ids=["unknown", "damaged zstd", "long zstd", "truncated zstd", "damaged", "too long", "stray"],
)
def test_tiles_that_cannot_be_read_are_refused_with_their_layer(tmp_path, data, expected_cause):
    with pytest.raises(BadInput, match=f'layer "mats": .*{expected_cause}'):
        read_plan(write_tile_layer_map(tmp_path, data))


def test_an_image_layer_is_refused_until_it_is_hidden(tmp_path):
    layer = '<imagelayer name="sketch" visible="{}"><image source="a.png"/></imagelayer>'
    assert read_plan(write_test_map(tmp_path, layers=layer.format(0))) == read_plan(TEST_MAP_PATH)
    with pytest.raises(BadInput, match=r"sketch.*hide it"):
        read_plan(write_test_map(tmp_path, layers=layer.format(1)))


@pytest.mark.parametrize(
    ("offset", "expected_position"), [("offsetx", (9, 8)), ("offsety", (8, 9))]
)
def test_one_offset_counts_without_the_other(tmp_path, offset, expected_position):
    layer = f'<objectgroup {offset}="32" visible="0">{build_tmx_object("cup", 8, 8)}</objectgroup>'
    assert read_last_shape(write_test_map(tmp_path, layers=layer)).point[:2] == expected_position


@pytest.mark.parametrize("template", ["cup.tx", "cup.tj"])
@pytest.mark.parametrize("map_format", ["tmx", "tmj"])
def test_an_instance_overrides_its_template_in_any_mix_of_formats(
    tmp_path, capsys, map_format, template
):
    (tmp_path / "é").mkdir()
    (tmp_path / "é" / "t.tsx").write_text(build_tileset_xml(inner_xml=BED))
    template_object = {"gid": 2, "width": 64, "height": 32, "rotation": 90, "name": "cot"}
    z = {"name": "z", "type": "float", "value": 2}
    link = {"firstgid": 1, "source": "t.tsx"}
    (tmp_path / "é" / "cup.tj").write_text(
        json.dumps(
            {"type": "template", "tileset": link, "object": template_object | {"properties": [z]}}
        )
    )
    (tmp_path / "é" / "cup.tx").write_text(
        '<template><tileset firstgid="1" source="t.tsx"/><object gid="2" width="64" height="32" '
        'rotation="90" name="cot"><properties><property name="z" value="2"/></properties>'
        "</object></template>"
    )
    overrides = {"template": f"é/{template}", "x": 64, "y": 64, "width": 128, "rotation": 0}
    if map_format == "tmj":
        path = write_json_map(tmp_path, build_object_layer(overrides))
    else:
        attribute_text = " ".join(f'{key}="{value}"' for key, value in overrides.items())
        path = write_test_map(tmp_path, f"<object {attribute_text}/>")
    bed = read_last_shape(path)
    assert (bed.kind, bed.name, bed.size, bed.angle) == ("bed", "cot", (4, 1), 0)
    assert (bed.x, bed.y, bed.properties.z) == (4, 1.5, 2)
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("attributes", "inner_xml", "center"),
    [
        ("", "", (9, 7.5)),
        ('objectalignment="topleft"', "", (9, 8.5)),
        ('objectalignment="center"', "", (8, 8)),
        ('objectalignment="bottom"', "", (8, 7.5)),
        ('objectalignment="right"', "", (7, 8)),
        ("", '<tileoffset x="16" y="-32"/>', (9.5, 6.5)),
    ],
)
def test_a_tile_object_lies_where_its_tileset_anchors_it(tmp_path, attributes, inner_xml, center):
    bed_xml = '<object id="ID" gid="2" x="256" y="256"/>'
    bed = read_last_shape(
        write_test_map(tmp_path, bed_xml, layers=build_tileset_xml(attributes, inner_xml + BED))
    )
    assert (bed.point[:2], bed.size) == (center, (2, 1))


def test_a_rotated_object_keeps_its_position_if_cells_are_not_square(tmp_path):
    door = {"type": "door", "x": 64, "y": 32, "width": 16, "height": 16, "rotation": 90}
    [rotated_door] = read_plan(
        write_json_map(tmp_path, build_object_layer(door), tileheight=16)
    ).shapes
    assert sorted(rotated_door.outline) == [approx(p) for p in [(1.5, 2), (1.5, 3), (2, 2), (2, 3)]]


def test_a_polygon_rotates_about_its_origin(tmp_path):
    points = [{"x": 0, "y": 0}, {"x": 64, "y": 0}, {"x": 0, "y": 32}]
    room = {"class": "Room", "x": 96, "y": 96, "rotation": 90, "polygon": points}
    assert read_plan(write_json_map(tmp_path, build_object_layer(room))).shapes[0].outline == (
        (3, 3),
        (3, 5),
        (2, 3),
    )


@given(st.sampled_from([16, 32, 100]), st.lists(st.integers(-2, 2), min_size=28, max_size=28))
def test_any_cell_size_and_rooms_two_pixels_off_the_grid_give_the_same_plan(
    tmp_path, cell_pixels, pixel_errors
):
    tree, pixel_errors = ElementTree.parse(TEST_MAP_PATH), iter(pixel_errors)
    tree.getroot().attrib.update(tilewidth=str(cell_pixels), tileheight=str(cell_pixels))
    for element in tree.iter("object"):
        for start, extent in (("x", "width"), ("y", "height")):
            near, far = (
                next(pixel_errors) if element.get("type") == "room" else 0 for _edge in range(2)
            )
            element.set(start, str(float(element.get(start)) * cell_pixels / 32 + near))
            element.set(extent, str(float(element.get(extent, 0)) * cell_pixels / 32 + far - near))
    tree.write(tmp_path / "map.tmx")
    assert read_plan(tmp_path / "map.tmx") == read_plan(TEST_MAP_PATH)


def test_an_accent_is_the_same_however_it_is_encoded(tmp_path):
    name = unicodedata.normalize("NFD", "Café ")
    assert (
        read_last_shape(write_test_map(tmp_path, build_tmx_object("cup", 8, 5, name=name))).name
        == "Café"
    )


def test_a_property_means_the_same_whatever_its_type(tmp_path):
    properties = [
        {"name": "To", "value": "-1"},
        {"name": "room", "value": 101},
        {"name": "exit", "value": 1},
    ]
    [actual_shape] = read_plan(
        write_json_map(tmp_path, build_object_layer({"type": "cup", "properties": properties}))
    ).shapes
    assert (
        actual_shape.properties.to,
        actual_shape.properties.room,
        actual_shape.properties.exit,
    ) == (-1, "101", True)


@pytest.mark.parametrize(
    ("layer", "changes", "limit"),
    [
        (build_object_layer(), {"width": 1001}, "1,000 cells"),
        (build_object_layer(*[{}] * 50_001), {}, "50,000 objects"),
        ({"width": 3000, "height": 3000, "data": "AAAA"}, {}, "4,000,000 tile cells"),
        ({"width": 400, "height": 400, "data": [1] * 160_000}, {}, "100,000 painted"),
        (
            build_object_layer({"type": "room", "width": 25_600, "height": 25_600}),
            {},
            "500,000 square",
        ),
        (build_object_layer(), {"padding": " " * 16_000_000}, "16 MB"),
    ],
    ids=["side", "objects", "cells", "tiles", "area", "file"],
)
def test_a_map_past_a_limit_is_refused(start, tmp_path, layer, changes, limit):
    with pytest.raises(BadInput, match=f"the limit of {limit}"):
        start(map=write_json_map(tmp_path, layer, **changes))
