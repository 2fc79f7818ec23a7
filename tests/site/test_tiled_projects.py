"""Class defaults and enums from a Tiled project, and object references."""

import json

import pytest

from game.base import load_rules
from game.cli.check import list_map_errors
from game.engine.errors import BadInput
from game.site.tiled.diagnostics import Diagnostics
from game.site.tiled.project import find_project
from game.site.tiled.reader import read_plan
from tests.site.tile_maps import SHEET_TILESET, build_group, build_object, build_property, write_map

OUTDOOR = build_property("outdoor", "bool", True)


@pytest.fixture(params=["shed.tmx", "shed.tmj"])
def path(request, tmp_path):
    """Return a path for the map, in each of the two formats."""
    return tmp_path / "maps" / request.param


def build_class(name, usage, *members):
    """Return a project's class `name` with `members`, for use as a map, layer or object."""
    return {"name": name, "type": "class", "useAs": [usage], "members": members}


def write_project(directory, *types, name="a", **attributes):
    """Write a Tiled project with the custom `types` to `directory`, with a byte-order mark."""
    directory.mkdir(exist_ok=True)
    project = {"folders": ["."], "propertyTypes": types} | attributes
    (directory / f"{name}.tiled-project").write_text(json.dumps(project), encoding="utf-8-sig")


def is_shed_outdoor(path):
    """Write the shed map to `path`, and return its room's `outdoor` property as read."""
    return read_plan(write_map(path)).shapes[0].properties.outdoor


@pytest.mark.parametrize(
    ("directory", "folders", "usage", "expected"),
    [
        ("maps", [], "object", True),
        (".", ["."], "object", True),
        (".", ["maps"], "object", True),
        (".", ["other"], "object", False),
        ("maps", ["."], "layer", False),
    ],
)
def test_a_class_default_applies_from_the_maps_project(
    tmp_path, path, directory, folders, usage, expected
):
    write_project(tmp_path / directory, build_class("room", usage, OUTDOOR), folders=folders)
    assert is_shed_outdoor(path) == expected


def test_an_object_overrides_its_tile_which_overrides_its_class(path):
    def build_z_attributes(value):
        """Return the attributes that set the property `z` to `value`."""
        return {"properties": [build_property("z", "float", value)]}

    unset = build_property("room", "string", "")
    write_project(
        path.parent, build_class("cup", "object", *build_z_attributes(1)["properties"], unset)
    )
    tileset = SHEET_TILESET | {
        "tiles": [{"id": 0, "type": "cup"}, {"id": 1, "type": "cup"} | build_z_attributes(2)]
    }
    cups = [
        build_object(9, "", 3, 3, gid=1),
        build_object(10, "", 3, 3, gid=2),
        build_object(11, "", 3, 3, gid=2, **build_z_attributes(3)),
    ]
    shapes = read_plan(write_map(path, tileset=tileset, objects=cups)).shapes[-3:]
    assert [(s.properties.z, s.properties.room) for s in shapes] == [
        (1, None),
        (2, None),
        (3, None),
    ]


def test_layers_and_the_map_take_defaults_and_an_enum_index_is_its_name(path):
    write_project(
        path.parent,
        {"name": "Size", "type": "enum", "storageType": "int", "values": ["small", "large"]},
        {"name": "Floor", "type": "enum", "storageType": "int", "values": ["wood", "stone"]},
        build_class("Site", "map", build_property("size", "int", 1, propertyType="Size")),
        build_class("Cellar", "layer", build_property("floor", "int", -1)),
    )
    stone = build_property("material", "int", 1, propertytype="Floor")
    rooms = {
        "type": "objectgroup",
        "objects": [build_object(9, "room", 1, 1, 2, 2, properties=[stone])],
    }
    plan = read_plan(
        write_map(path, build_group(rooms, **{"class": "Cellar"}), **{"class": "Site"})
    )
    cellar = plan.shapes[0]
    assert (plan.size, cellar.floor, cellar.properties.material) == ("large", -1, "stone")


@pytest.mark.parametrize(
    "content",
    [
        '<objecttypes><objecttype name="room" color="#000000">'
        '<property name="outdoor" type="bool" default="true"/></objecttype></objecttypes>',
        json.dumps([{"name": "room", "properties": [OUTDOOR]}]),
    ],
    ids=["xml", "json"],
)
def test_object_types_of_tiled_1_8_give_defaults(path, content):
    write_project(path.parent, objectTypesFile="types")
    (path.parent / "types").write_text(content)
    assert is_shed_outdoor(path)


def test_a_damaged_or_ambiguous_project_is_named(path):
    write_project(path.parent, build_class("room", "object", OUTDOOR))
    write_project(path.parent, name="b")
    with pytest.raises(BadInput, match=r"keep one: .*a\.tiled-project, .*b\.tiled-project"):
        is_shed_outdoor(path)
    (path.parent / "b.tiled-project").write_text("{")
    with pytest.raises(BadInput, match=r"b\.tiled-project: not a readable"):
        is_shed_outdoor(path)


def test_an_unknown_class_member_is_reported_though_the_map_loads(path):
    write_project(path.parent, build_class("room", "object", OUTDOOR | {"name": "outdor"}))
    assert not is_shed_outdoor(path)
    [problem] = list_map_errors(load_rules(), str(path))
    assert 'unknown property "outdor"' in problem


def test_a_project_outside_a_mod_is_reported_and_not_applied(tmp_path):
    write_project(tmp_path, build_class("room", "object", OUTDOOR))
    path = write_map(tmp_path / "bog" / "maps" / "shed.tmx")
    (tmp_path / "bog" / "mod.toml").touch()
    assert not is_shed_outdoor(path)
    [problem] = list_map_errors(load_rules(), str(path))
    assert "move it into the mod" in problem


def test_the_shipped_maps_have_their_own_project_so_that_no_parent_project_applies():
    project = find_project(load_rules().maps["house"], Diagnostics())
    assert (project.folders, project.types) == (["."], [])


def read_reference(path, key, object_id):
    """Return the value read for a switch's property `key` that refers to object `object_id`."""
    source = build_object(9, "switch", 3, 3, properties=[build_property(key, "object", object_id)])
    attic = build_group(
        {"type": "objectgroup", "objects": [build_object(20, "room", 1, 1, 2, 2)]},
        properties=[build_property("floor", "int", 2)],
    )
    layers = {"type": "objectgroup", "objects": [source]}, attic
    return getattr(read_plan(write_map(path, *layers)).shapes[0].properties, key)


@pytest.mark.parametrize(
    ("key", "object_id", "expected"),
    [
        ("room", 1, "Shed"),
        ("room", 20, "room_20"),
        ("room", 0, None),
        ("to", 20, 2),
        ("to", 0, None),
    ],
)
def test_an_object_reference_gives_a_room_or_a_floor(path, key, object_id, expected):
    assert read_reference(path, key, object_id) == expected


@pytest.mark.parametrize(
    ("key", "object_id", "expected"),
    [("room", 77, "77, which does not exist"), ("room", 3, "not a room"), ("z", 1, "cannot be")],
)
def test_a_wrong_object_reference_is_refused(path, key, object_id, expected):
    with pytest.raises(BadInput, match=f"object 9 .*{key}: .*{expected}"):
        read_reference(path, key, object_id)
