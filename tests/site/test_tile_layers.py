"""Tile layers load and are drawn as Tiled shows them, from TMX and from JSON."""

import pygame
import pytest
from pytest import approx

from game.engine.errors import BadInput
from game.site.tiled.reader import read_plan
from tests.site.tile_maps import (
    BLUE,
    CELL_PIXELS,
    GREEN,
    MAGENTA,
    RED,
    SHEET_TILESET,
    build_group,
    build_object,
    build_property,
    build_tile_layer,
    draw_floor,
    write_map,
)

HORIZONTAL, DIAGONAL = 1 << 31, 1 << 29
WIDE_TILES = SHEET_TILESET | {"tilewidth": 64, "tilecount": 2, "columns": 1}
CENTER = (4 * CELL_PIXELS + 16, 4 * CELL_PIXELS + 16)


@pytest.fixture(params=["shed.tmx", "shed.tmj"])
def path(request, tmp_path):
    """Return a path for the map, in each of the two formats."""
    return tmp_path / request.param


def omit_keys(mapping, *keys):
    """Return a copy of `mapping` without `keys`."""
    return {key: value for key, value in mapping.items() if key not in keys}


def add_blue_offset(color):
    """Return `color` plus the offset that the scenery's last pass adds to every pixel."""
    return tuple(min(255, a + b) for a, b in zip(color, (0, 4, 22), strict=True))


@pytest.mark.parametrize(
    "tileset",
    [
        omit_keys(SHEET_TILESET, "columns"),
        omit_keys(SHEET_TILESET, "tilecount"),
        omit_keys(SHEET_TILESET, "columns", "tilecount", "imagewidth", "imageheight"),
        SHEET_TILESET | {"columns": 1, "tilecount": 1, "imagewidth": 32, "imageheight": 32},
    ],
    ids=["no columns", "no tilecount", "no size", "stale size"],
)
def test_columns_and_rows_come_from_the_image(path, tileset):
    plan = read_plan(write_map(path, build_tile_layer(2, 3), tileset=tileset))
    assert [decal.part for decal in plan.decals] == [(32, 0, 32, 32), (0, 32, 32, 32)]
    with pytest.raises(BadInput, match="tile 5 is in no tileset"):
        read_plan(write_map(path, build_tile_layer(5), tileset=tileset))


def test_columns_allow_for_margin_and_spacing(path):
    tileset = omit_keys(SHEET_TILESET, "columns", "tilecount")
    tileset |= {"tilewidth": 19, "tileheight": 19, "margin": 3, "spacing": 2}
    plan = read_plan(write_map(path, build_tile_layer(3, 4), tileset=tileset))
    assert [decal.part for decal in plan.decals] == [(45, 3, 19, 19), (3, 24, 19, 19)]


def test_a_collections_tile_without_a_size_has_that_of_its_image(path):
    tileset = {"firstgid": 1, "tiles": [{"id": 0, "type": "bed", "image": "dots.png"}]}
    bed = build_object(9, "", 5, 5, gid=1)
    plan = read_plan(write_map(path, build_tile_layer(1), tileset=tileset, objects=[bed]))
    assert plan.decals[0].size == plan.shapes[-1].size == (2, 2)


@pytest.mark.parametrize(
    ("changes", "gid", "expected_box"),
    [
        ({}, 1, (4, 4, 2, 1)),
        ({}, 1 | DIAGONAL, (4, 3, 1, 2)),
        ({"tilerendersize": "grid"}, 1, (4, 4, 1, 1)),
        ({"tilerendersize": "grid", "tileoffset": {"x": 16, "y": 16}}, 1, (4.25, 4.5, 1, 1)),
        ({"tilerendersize": "grid", "fillmode": "preserve-aspect-fit"}, 1, (4, 4.25, 1, 0.5)),
        (
            {"tilerendersize": "grid", "fillmode": "preserve-aspect-fit"},
            1 | DIAGONAL,
            (4.25, 4, 0.5, 1),
        ),
    ],
)
def test_render_size_and_fill_mode_set_a_tiles_box(path, changes, gid, expected_box):
    [decal] = read_plan(write_map(path, build_tile_layer(gid), tileset=WIDE_TILES | changes)).decals
    assert (decal.x, decal.y, *decal.size) == expected_box


def test_a_tile_object_keeps_its_aspect_ratio_if_its_tileset_says_so(path):
    tileset = WIDE_TILES | {"fillmode": "preserve-aspect-fit"}
    bed = build_object(9, "bed", 4, 6, 3, 3, gid=1)
    shape = read_plan(write_map(path, tileset=tileset, objects=[bed])).shapes[-1]
    assert (shape.x, shape.y, shape.size) == (5.5, 4.5, (3, 1.5))


def test_a_rotated_tile_that_is_not_square_is_drawn_upright(path):
    layer = build_tile_layer(1 | DIAGONAL | HORIZONTAL)  # a quarter turn clockwise
    surface = draw_floor(read_plan(write_map(path, layer, tileset=WIDE_TILES)))
    assert surface.get_at((CENTER[0], CENTER[1] - CELL_PIXELS))[:3] == add_blue_offset(RED)
    assert surface.get_at(CENTER)[:3] == add_blue_offset(GREEN)


def test_the_transparent_color_shows_the_ground(path):
    corner = (4 * CELL_PIXELS + 2, 4 * CELL_PIXELS + 2)
    undecorated = draw_floor(read_plan(write_map(path)))
    opaque = draw_floor(read_plan(write_map(path, build_tile_layer(2))))
    tileset = SHEET_TILESET | {"transparentcolor": "#FF00ff"}
    keyed = draw_floor(read_plan(write_map(path, build_tile_layer(2), tileset=tileset)))
    assert opaque.get_at(corner)[:3] == add_blue_offset(MAGENTA)
    assert keyed.get_at(corner) == undecorated.get_at(corner)
    assert keyed.get_at(CENTER)[:3] == add_blue_offset(GREEN)


def test_scaling_leaves_no_fringe_of_the_transparent_color(path):
    tileset = SHEET_TILESET | {
        "transparentcolor": "#ff00ff",
        "tilerendersize": "grid",
        "tilewidth": 27,
    }
    undecorated = pygame.surfarray.array_blue(draw_floor(read_plan(write_map(path))))
    keyed = draw_floor(read_plan(write_map(path, build_tile_layer(1), tileset=tileset)))
    assert keyed.get_at(CENTER)[:3] == approx(add_blue_offset(RED), abs=2)
    assert (pygame.surfarray.array_blue(keyed) <= undecorated).all()


def test_opacity_and_tint_multiply_through_groups(path):
    white = build_group(
        build_tile_layer(4, tintcolor="#ff8000"), tintcolor="#80ffffff", opacity=0.5
    )
    plan = read_plan(write_map(path, build_tile_layer(3), white))
    assert plan.decals[1].tint == (255, 128, 0, 64)
    expected = [0.25 * top + 0.75 * bottom for top, bottom in zip((255, 128, 0), BLUE, strict=True)]
    assert draw_floor(plan).get_at(CENTER)[:3] == approx(add_blue_offset(expected), abs=2)


def test_a_malformed_color_is_refused(path):
    with pytest.raises(BadInput, match=r"transparentcolor: .*expected a color"):
        read_plan(write_map(path, tileset=SHEET_TILESET | {"transparentcolor": "#pink"}))


@pytest.mark.parametrize(
    ("order", "expected_cells"),
    [
        ("right-down", [(10, 4), (11, 4), (0, 5)]),
        ("right-up", [(0, 5), (10, 4), (11, 4)]),
        ("left-down", [(11, 4), (10, 4), (0, 5)]),
        ("left-up", [(0, 5), (11, 4), (10, 4)]),
    ],
)
def test_tiles_are_listed_in_render_order(path, order, expected_cells):
    plan = read_plan(write_map(path, build_tile_layer(*[0] * 6, 1, 1, 1), renderorder=order))
    assert [(decal.x, decal.y) for decal in plan.decals] == expected_cells


def test_an_animated_tile_shows_its_first_frame(path):
    tileset = SHEET_TILESET | {"tiles": [{"id": 0, "animation": [{"tileid": 3, "duration": 100}]}]}
    [decal] = read_plan(write_map(path, build_tile_layer(1), tileset=tileset)).decals
    assert decal.part == (32, 32, 32, 32)


@pytest.mark.parametrize(
    ("attributes", "objects", "expected_decal_count"),
    [
        ({}, [], 0),
        ({}, [build_object(9, "", 3, 3, text={"text": "a note"})], 0),
        ({"properties": [build_property("floor", "int", 0)]}, [], 1),
        ({}, [build_object(9, "cup", 3, 3)], 1),
    ],
    ids=["notes", "notes with text", "a floor", "a part with objects"],
)
def test_a_hidden_group_hides_its_tiles_unless_it_is_part_of_the_site(
    path, attributes, objects, expected_decal_count
):
    children = build_group(
        build_tile_layer(1),
        {"type": "imagelayer", "image": "dots.png"},
        {"type": "objectgroup", "objects": objects},
    )
    plan = read_plan(write_map(path, build_group(children, visible=False, **attributes)))
    assert len(plan.decals) == expected_decal_count
