"""The problems and the floor plan image that `coldspot check MAP` produces."""

import pygame
import pytest
from typer.testing import CliRunner

from game.base import load_rules
from game.cli.check import list_map_errors
from game.cli.commands import app
from game.testing import load_mods
from game.ui.render import theme
from tests.site.tile_maps import write_map
from tests.support import TEST_MAP_PATH, build_tmx_object, write_single_room_map, write_test_map

BLOCKED_MESSAGE = "furniture blocks the way to it"
SEALED_ROOM = (
    build_tmx_object("room", 22, 8, 3, 6, "Vault"),
    build_tmx_object("switch", 22.3, 9),
    build_tmx_object("hiding", 23, 12, 1, 1),
)


def list_problems(path, rules=None):
    """Return the problems of the map at `path`, without their file and number prefix."""
    numbered_problems = list_map_errors(rules or load_rules(), str(path))
    return [problem.split(". ", 1)[1] for problem in numbered_problems]


def test_every_problem_is_listed_with_its_object_and_position(tmp_path):
    extra_objects = (
        build_tmx_object("cup", 9, 5, name="a", colour="red"),
        build_tmx_object("cup", 7, 5, 1, 1, name="b", inner_xml="<ellipse/>"),
        build_tmx_object("cupp", 8, 5, name="c"),
        build_tmx_object("room", 20, 6, 4, 3, "Den", material="lava"),
        build_tmx_object("door", 9, 6, 1, 0.5, "d"),
        build_tmx_object("stairs", 8, 9, 1, 1, "e", to=4),
        build_tmx_object("switch", 10, 16, name="f"),
        build_tmx_object("bed", 14.9, 4.5),
    )
    expected = [
        'cup "a" (9, 5, floor 0): unknown property "colour"',
        'object 101 "b" (7, 5, floor 0): use a rectangle',
        'cupp "c" (8, 5, floor 0): unknown kind',
        'room "Den" (22, 7.5, floor 0): unknown material "lava"',
        'room "Den" (22, 7.5, floor 0): it overlaps room "Gallery"',
        'door "d" (9.5, 6.25, floor 0): it lies along no wall',
        'stairs "e" (8.5, 9.5, floor 0): `to` must name another floor',
        'switch "f" (10, 16, floor 0): it is in no room',
        f'room "Bedroom" (17, 5, floor 0): {BLOCKED_MESSAGE}',
    ]
    actual_problems = list_problems(write_test_map(tmp_path, *extra_objects))
    assert [
        line
        for line in expected
        if not any(problem.startswith(line) for problem in actual_problems)
    ] == []


def test_an_empty_map_lacks_an_exit_a_truck_and_a_room_and_is_still_drawn(tmp_path):
    path = tmp_path / "a.tmx"
    path.write_text(
        '<map orientation="orthogonal" width="9" height="9" tilewidth="8" tileheight="8"/>'
    )
    actual_problems = list_map_errors(load_rules(), str(path), tmp_path / "a.png")
    for problem, expected_text in zip(
        actual_problems, ("no exit", "one truck", "favorite"), strict=True
    ):
        assert expected_text in problem
    assert (tmp_path / "a.png").is_file()


@pytest.mark.parametrize(
    ("extra_objects", "expected"),
    [
        (
            [build_tmx_object("wardrobe", 2.55, 11, 0.6, 2.9)],
            f'switch "hall_switch" (2.3, 13, floor 0): {BLOCKED_MESSAGE}',
        ),
        (
            [build_tmx_object("bed", 20.3, 2.1, 1.6, 2.8)],
            f'hiding "closet" (21.12, 3.5, floor 0): {BLOCKED_MESSAGE}',
        ),
        ([build_tmx_object("bed", 4, 15.2)], "no exit can be walked to"),
        (
            [*SEALED_ROOM, build_tmx_object("breaker", 24, 9, name="b")],
            '"b" (24, 9, floor 0): it cannot be walked',
        ),
        ([*SEALED_ROOM, build_tmx_object("door", 21.9, 10, 0.2, 0.48)], "too narrow"),
        (
            [*SEALED_ROOM, build_tmx_object("opening", 24.75, 10, 0.5, 2)],
            "walked into, but by no exit",
        ),
        (
            [*SEALED_ROOM, build_tmx_object("door", 24.75, 10, 0.5, 1, exit=True)],
            "the ghost has no way here",
        ),
        ([build_tmx_object("door", 1.75, 5, 0.5, 1)], "needs exit=true"),
        ([build_tmx_object("cup", 8, 5, exit=True)], "`exit` means nothing"),
        (
            [
                build_tmx_object("room", 22.2, 8, 3, 6, "Shed"),
                build_tmx_object("door", 21.8, 10, 0.5, 1),
            ],
            "0.20 m apart",
        ),
    ],
)
def test_a_defect_is_reported_though_the_map_starts(start, tmp_path, extra_objects, expected):
    path = write_test_map(tmp_path, *extra_objects)
    assert start(map=path).contract.site.favorite_candidates
    assert any(expected in problem for problem in list_problems(path))


@pytest.mark.parametrize(("gap", "passable"), [(0.47, False), (0.55, True)])
def test_a_gap_must_be_wider_than_a_body_even_if_the_ghost_fits(tmp_path, gap, passable):
    wall = build_tmx_object("bed", 20, 2, 1, 10 - 0.125 - gap)
    assert (list_problems(write_single_room_map(tmp_path, wall)) == []) == passable


def test_a_sealed_room_is_legal_and_never_the_favorite(start, tmp_path):
    path = write_test_map(tmp_path, *SEALED_ROOM)
    assert list_problems(path) == []
    assert "Vault" not in start(map=path).contract.site.favorite_candidates


@pytest.mark.parametrize(
    ("replacement", "expected"),
    [
        (('name="floor"', 'name="flor"'), 'layer "Floor -1": unknown property "flor"'),
        (('name="size"', 'name="sise"'), 'the map: unknown property "sise"'),
        (('"to" type="int" value="0"', '"to" type="int" value="1"'), "do not lead back"),
    ],
)
def test_a_wrong_property_is_reported(tmp_path, replacement, expected):
    assert any(
        expected in problem
        for problem in list_problems(write_test_map(tmp_path, replacement=replacement))
    )


def test_a_mod_adds_a_material_by_providing_its_art(tmp_path):
    (tmp_path / "bog" / "art" / "floors").mkdir(parents=True)
    (tmp_path / "bog" / "mod.toml").write_text('name = "bog"\nversion = "1.0"')
    green = pygame.Surface((8, 8))
    green.fill((0, 200, 0))
    pygame.image.save(green, tmp_path / "bog" / "art" / "floors" / "Mud.png")
    path = write_test_map(tmp_path, replacement=('"carpet"', '"bog:mud"'))
    assert 'unknown material "bog:mud"' in list_problems(path)[0]
    assert list_map_errors(load_mods(tmp_path / "bog"), str(path), tmp_path / "a.png") == []
    assert count_pixels((0, 204, 22), tmp_path / "a.png") > 10_000


def count_pixels(color, path):
    """Return how many pixels of the image at `path` are close to `color`."""
    return pygame.mask.from_threshold(pygame.image.load(path), color, (3, 3, 3, 255)).count()


def test_the_floor_plan_has_markers_only_if_there_are_problems(tmp_path):
    image_path = str(tmp_path / "plan.png")
    assert (
        CliRunner().invoke(app, ["check", str(TEST_MAP_PATH), "--image", image_path]).exit_code == 0
    )
    assert count_pixels(theme.DANGER, image_path) == 0
    broken_path = write_test_map(
        tmp_path, build_tmx_object("door", 9, 6, 1, 0.5), replacement=('type="truck"', 'type="x"')
    )
    assert (
        CliRunner().invoke(app, ["check", str(broken_path), "--image", image_path]).exit_code == 2
    )
    assert count_pixels(theme.DANGER, image_path) > 500


def test_a_json_map_is_checked_and_played(start, tmp_path):
    path = write_map(tmp_path / "shed.JSON")
    result = CliRunner().invoke(app, ["check", str(path), "--image", str(tmp_path / "plan.png")])
    assert (result.exit_code, (tmp_path / "plan.png").is_file()) == (0, True)
    assert (
        start(map=path).contract.site.favorite_candidates
        == start(map=write_map(tmp_path / "a.tmx")).contract.site.favorite_candidates
    )
    path.write_text('{"format": "coldspot-save"}')
    assert "not a Tiled map" in CliRunner().invoke(app, ["check", str(path)]).stderr


def test_a_directorys_maps_are_checked_in_name_order_without_other_json(tmp_path):
    for name in ("a.json", "B.tmx", "b.json"):
        write_map(tmp_path / name, orientation="isometric")
    (tmp_path / "c.json").write_text('{"layers": [')
    (tmp_path / "tiles.json").write_text('{"type": "tileset"}')
    (tmp_path / "notes.json").write_text("to do")
    lines = CliRunner().invoke(app, ["check", str(tmp_path)]).stderr.splitlines()
    expected = [str(tmp_path / name) for name in ("B.tmx", "a.json", "c.json")]
    assert [line.split(": ")[0] for line in lines] == expected


@pytest.mark.parametrize("name", ["notes.png", "dots.png"])
def test_the_floor_plan_replaces_neither_a_non_png_nor_the_maps_own_image(tmp_path, name):
    path, output_path = write_map(tmp_path / "shed.tmx"), tmp_path / name
    (tmp_path / "notes.png").write_text("my notes")
    expected = output_path.read_bytes()
    result = CliRunner().invoke(app, ["check", str(path), "--image", str(output_path)])
    assert (result.exit_code, output_path.read_bytes()) == (2, expected)
    assert "does not replace" in result.stderr
