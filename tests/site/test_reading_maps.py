"""How Tiled maps are read: formats, groups, tile objects, templates and room outlines."""

import json
from xml.etree import ElementTree

import pytest
from pytest import approx

from game.site.tiled.reader import read_plan
from tests.support import (
    TEST_MAP_PATH,
    build_tmx_object,
    get_xy,
    write_single_room_map,
    write_test_map,
)

TILESET = """<tileset firstgid="1" name="t" tilewidth="32" tileheight="32"
tilecount="4" columns="2"><image source="t.png" width="64" height="64"/>
<tile id="1" type="bed"/></tileset>"""
TILESET_REPLACEMENT = ('<group id="1"', TILESET + '<group id="1"')


def convert_to_json(element):
    """Convert a TMX `element` to the form that Tiled writes in a TMJ file."""
    string_keys = ("name", "type", "version", "tiledversion", "orientation", "renderorder")
    node = {
        key: value if key in string_keys else json.loads(value) for key, value in element.items()
    }
    node["properties"] = [
        {"type": "string", **property_element.attrib}
        | (
            {"value": json.loads(property_element.get("value"))}
            if property_element.get("type")
            else {}
        )
        for property_element in element.findall("properties/property")
    ]
    if element.tag == "object":
        defaults = {"name": "", "width": 0, "height": 0, "rotation": 0, "visible": True}
        return defaults | node | ({"point": True} if element.find("point") is not None else {})
    key = "objects" if element.tag == "objectgroup" else "layers"
    node[key] = [convert_to_json(child) for child in element if child.tag != "properties"]
    if element.tag == "map":
        return node | {"type": "map", "tilesets": [], "infinite": False}
    return node | {
        "type": element.tag,
        "opacity": 1,
        "visible": True,
        "x": 0,
        "y": 0,
        "draworder": "topdown",
    }


def read_shape(path, name):
    """Return the shape called `name` in the map at `path`."""
    return next(candidate for candidate in read_plan(path).shapes if candidate.name == name)


@pytest.mark.parametrize("byte_order_mark", ["", "\ufeff"], ids=["plain", "byte-order mark"])
@pytest.mark.parametrize("suffix", [".tmx", ".tmj"])
def test_both_formats_read_alike_with_windows_line_ends(tmp_path, suffix, byte_order_mark):
    text = TEST_MAP_PATH.read_text(encoding="utf-8")
    if suffix == ".tmj":
        text = json.dumps(convert_to_json(ElementTree.fromstring(text)), indent=1)
    path = tmp_path / f"map{suffix}"
    path.write_text(byte_order_mark + text, encoding="utf-8", newline="\r\n")
    assert read_plan(path) == read_plan(TEST_MAP_PATH)


def test_class_is_read_like_type(tmp_path):
    path = write_test_map(tmp_path, replacement=('type="room"', 'class="room"'))
    assert read_plan(path) == read_plan(TEST_MAP_PATH)


def test_a_cell_is_a_metre_and_a_nameless_object_is_named_by_kind_and_id(tmp_path):
    assert read_shape(TEST_MAP_PATH, "breaker_34").point == approx((6.3, 9, -1))
    path = write_test_map(
        tmp_path, replacement=('tilewidth="32" tileheight="32"', 'tilewidth="16" tileheight="16"')
    )
    assert read_shape(path, "cup").point == (16, 22, 0)


def test_groups_pass_on_their_floor_and_add_their_offsets(tmp_path):
    layers = (
        '<group id="7" name="a" offsetx="32" offsety="64"><properties>'
        '<property name="floor" type="int" value="-1"/></properties>'
        f'<objectgroup id="8" name="b" offsetx="16" offsety="0">'
        f"{build_tmx_object('cup', 8, 8, name='in')}</objectgroup>"
        f'</group><objectgroup id="9" name="c">'
        f"{build_tmx_object('cup', 8, 8, name='out')}</objectgroup>"
    )
    path = write_test_map(tmp_path, layers=layers)
    assert (read_shape(path, "in").point, read_shape(path, "out").point) == (
        (9.5, 10, -1),
        (8, 8, 0),
    )


def test_a_rectangle_rotates_about_its_top_left_corner(start, tmp_path):
    door = build_tmx_object("door", 14.25, 6, 1, 0.5, "turned", attributes='rotation="90"')
    lab = start(
        "door turned open\ntp p1 13 6.5\nhold p1 right 2", map=write_test_map(tmp_path, door)
    )
    assert get_xy(lab, "object.turned") == approx((14, 6.5))
    assert lab["p1.room"] == "Bedroom"


@pytest.mark.parametrize(
    ("attributes", "center", "angle", "mirrored"),
    [
        ('gid="2"', (17, 10.5), 0, False),
        ('gid="2" rotation="90"', (16.5, 12), 90, False),
        (f'gid="{2 + 2**31}"', (17, 10.5), 0, True),
    ],
)
def test_a_tile_object_takes_its_tiles_kind(tmp_path, attributes, center, angle, mirrored):
    path = write_test_map(
        tmp_path,
        build_tmx_object("", 16, 11, 2, 1, "cot", attributes=attributes),
        replacement=TILESET_REPLACEMENT,
    )
    bed = read_shape(path, "cot")
    assert (bed.kind, (bed.x, bed.y), bed.angle, bed.mirrored) == ("bed", center, angle, mirrored)


def test_an_object_takes_its_templates_kind(tmp_path):
    (tmp_path / "cup.tx").write_text('<template><object type="cup"><point/></object></template>')
    path = write_test_map(
        tmp_path, '<object id="ID" name="mug" template="cup.tx" x="256" y="160"/>'
    )
    assert (read_shape(path, "mug").kind, read_shape(path, "mug").point) == ("cup", (8, 5, 0))


def test_a_tile_template_in_a_floor_group_finds_its_tile_in_a_later_tileset(tmp_path):
    (tmp_path / "t.tsx").write_text(TILESET)
    (tmp_path / "bed.tx").write_text(
        '<template><tileset firstgid="1" source="t.tsx"/>'
        '<object gid="2" width="64" height="64"/></template>'
    )
    bed = '<object id="ID" name="cot" template="bed.tx" x="512" y="352"/>'
    first = TILESET.replace('name="t"', 'name="other"').replace("bed", "sofa")
    replacement = ('<group id="1"', first + '<tileset firstgid="5" source="t.tsx"/><group id="1"')
    assert read_shape(write_test_map(tmp_path, bed, replacement=replacement), "cot").kind == "bed"
    assert read_shape(write_test_map(tmp_path, bed), "cot").kind == "bed"


def test_a_tile_layer_is_decoration(tmp_path):
    layer = (
        '<layer id="9" name="t" width="2" height="2"><data encoding="csv">0,0,\n0,4</data></layer>'
    )
    plan = read_plan(write_test_map(tmp_path, layers=layer, replacement=TILESET_REPLACEMENT))
    assert [(d.x, d.y, d.size, d.part) for d in plan.decals] == [(1, 1, (1, 1), (32, 32, 32, 32))]
    assert plan.shapes == read_plan(TEST_MAP_PATH).shapes


@pytest.mark.parametrize("gap", [-0.09, 0.09])
def test_outlines_within_a_tenth_of_a_metre_snap_together(start, tmp_path, gap):
    def build_walls_for(x):
        """Return the walls of floor 0 after adding a room whose left side is at `x`."""
        path = write_test_map(tmp_path, build_tmx_object("room", x, 8, 25 - x, 6, "Shed"))
        return start(map=path).contract.site.floors[0].walls

    assert build_walls_for(22 + gap) == build_walls_for(22)


def test_a_polygon_is_a_room(start, tmp_path):
    room_xml = build_tmx_object(
        "room", 10, 12, name="Nook", inner_xml='<polygon points="0,0 192,0 0,192"/>'
    )
    lab = start(
        "tp p1 11 13\ntp p2 15 17", map=write_single_room_map(tmp_path, room_xml), players=2
    )
    assert (lab["p1.room"], lab["p2.room"]) == ("Nook", None)


def test_an_opening_cuts_only_walls_along_its_longer_side(start):
    assert start("tp p1 13 8.1\nhold p1 right 2")["p1.x"] < 14


def test_a_fence_stops_bodies_but_not_sight(start, tmp_path):
    lab = start(
        map=write_single_room_map(
            tmp_path, build_tmx_object("room", 10, 12, 6, 6, "Yard", outdoor=True)
        )
    )
    lab.run("tp p1 Yard\nhold p1 right 4")
    assert lab["p1.room"] == "Yard"
    assert sum(not wall.opaque for wall in lab.contract.site.floors[0].walls) == 3


def test_a_switch_may_name_its_room(start, tmp_path):
    path = write_test_map(tmp_path, build_tmx_object("switch", 3, 3, name="far", room="Gallery"))
    lab = start("switch far on", map=path)
    assert (lab["room.Gallery.lit"], lab["room.Hall.lit"]) == (0.5, 0)
