"""An invalid map is rejected with a message that names the file and the cause."""

import pytest

from game.engine.errors import BadInput
from tests.support import build_tmx_object, write_single_room_map, write_test_map


@pytest.mark.parametrize(
    ("object_xml", "expected_cause"),
    [
        (build_tmx_object("cupp", 8, 5), 'did you mean "cup"'),
        (build_tmx_object("", 8, 5), "no type"),
        (build_tmx_object("cup", 8, 5, name="plate"), "share a name"),
        (build_tmx_object("cup", 8, 5, colour="red"), "colour"),
        (build_tmx_object("cup", 8, 5, z="high"), "z: .*number"),
        (build_tmx_object("cup", 1e9, 5), "limit of 1,000 m"),
        (build_tmx_object("cup", 8, 5, 1, 1, inner_xml="<ellipse/>"), "use a rectangle"),
        (build_tmx_object("cup", 8, 5, 1, 1, attributes='gid="7"'), "no tileset"),
        (build_tmx_object("door", 9, 5, 1, 0.5), "no wall"),
        (build_tmx_object("door", 6, 7), "rectangle"),
        (build_tmx_object("room", 8, 4, 3, 3, "Den"), "overlap"),
        (build_tmx_object("room", 22, 8, 3, 3, "Gallery"), "must agree"),
        (
            build_tmx_object(
                "room", 23, 2, name="Bow", inner_xml='<polygon points="0,0 64,64 64,0 0,64"/>'
            ),
            "crosses",
        ),
        (build_tmx_object("stairs", 8, 4, 1, 1), "another floor"),
        (build_tmx_object("stairs", 8, 4, 1, 1, to=5), "another floor"),
        (build_tmx_object("stairs", 8, 4, 1, 1, to=-1), "overlap"),
        (build_tmx_object("switch", 10, 16), "no room"),
        (build_tmx_object("switch", 8, 5, room="Attic"), "Attic"),
        (build_tmx_object("truck", 10, 17, 3, 5), "one truck"),
    ],
    ids=lambda value: "" if value.startswith("<") else value,
)
def test_a_broken_object_is_named_with_its_file_and_cause(
    start, tmp_path, object_xml, expected_cause
):
    with pytest.raises(BadInput, match=rf"map\.tmx: .*{expected_cause}"):
        start(map=write_test_map(tmp_path, object_xml))


@pytest.mark.parametrize(
    ("old_text", "new_text", "expected_cause"),
    [
        ('"exit" type="bool" value="true"', '"exit" type="bool" value="false"', "no exit"),
        ('type="truck"', 'type="hiding"', "one truck"),
        ('type="room"', 'type="hiding"', "share a name"),
        ("orthogonal", "isometric", "orthogonal"),
        ('tilewidth="32"', 'tilewidth="0"', "larger than 0"),
        ('tilewidth="32"', "", "tilewidth"),
        ('"small"', '"huge"', "size"),
        ('"floor" type="int" value="-1"', '"floor" value="cellar"', "whole number"),
        ('x="256" y="352"', 'x="nan" y="352"', "finite"),
        ('x="256" y="352"', 'x="256" y="352" rotation="inf"', "cup.*rotation"),
        ('x="256" y="352"', 'x="256" y="352" template="lost.tx"', "lost.tx"),
        ('<group id="1"', '<tileset firstgid="1" source="lost.tsx"/><group id="1"', "lost.tsx"),
        ("</group>", "", "readable"),
    ],
)
def test_a_broken_map_is_named_with_its_cause(start, tmp_path, old_text, new_text, expected_cause):
    with pytest.raises(BadInput, match=rf"map\.tmx: .*{expected_cause}"):
        start(map=write_test_map(tmp_path, replacement=(old_text, new_text)))


@pytest.mark.parametrize("content", [None, b"", b"\xff\xfe<\x00", b"[]", b"{}", b"{", b"<html/>"])
@pytest.mark.parametrize("file_name", ["odd.tmx", "odd.tmj"])
def test_a_missing_or_invalid_map_file_is_named(start, tmp_path, file_name, content):
    if content is not None:
        (tmp_path / file_name).write_bytes(content)
    with pytest.raises(BadInput, match=file_name):
        start(map=tmp_path / file_name)


def test_a_light_needs_a_switch(start, tmp_path):
    with pytest.raises(BadInput, match="no switch"):
        start(map=write_single_room_map(tmp_path, build_tmx_object("light", 10, 7)))
