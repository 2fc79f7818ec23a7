"""Writes a small map with a tile layer, as TMX or as JSON, and draws it."""

import json
from xml.etree.ElementTree import Element, SubElement, tostring

import pygame

from game.base import load_rules
from game.site.catalog import ObjectDefinition
from game.site.site import get_site
from game.ui.desktop.display import open_headless_display
from game.ui.render.art_library import ArtLibrary
from game.ui.render.scenery_painter import SceneryPainter
from game.ui.render.static_geometry import StaticGeometry

CELL_PIXELS = 32
RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
MAGENTA = (255, 0, 255)
SHEET_TILESET = {"firstgid": 1, "name": "dots", "tilewidth": CELL_PIXELS, "tileheight": CELL_PIXELS}
SHEET_TILESET |= {
    "tilecount": 4,
    "columns": 2,
    "image": "dots.png",
    "imagewidth": 64,
    "imageheight": 64,
}


def build_object(object_id, kind, x, y, width=0, height=0, **attributes):
    """Return a Tiled object of type `kind`, with its box converted from metres to pixels."""
    box = {
        "x": x * CELL_PIXELS,
        "y": y * CELL_PIXELS,
        "width": width * CELL_PIXELS,
        "height": height * CELL_PIXELS,
    }
    return {"id": object_id, "type": kind, **box, **attributes}


def build_property(name, value_type, value, **attributes):
    """Return a custom property in Tiled's JSON form."""
    return {"name": name, "type": value_type, "value": value, **attributes}


SHED_OBJECTS = (
    build_object(1, "room", 1, 1, 8, 7, name="Shed"),
    build_object(2, "door", 4, 7.75, 1, 0.5, properties=[build_property("exit", "bool", True)]),
    build_object(3, "truck", 3, 10, 3, 5),
)


def write_sheet(path):
    """Write a sheet of four tiles, each a 16-pixel square on magenta: red, green, blue, white."""
    sheet = pygame.Surface((64, 64))
    sheet.fill(MAGENTA)
    for index, color in enumerate((RED, GREEN, BLUE, WHITE)):
        sheet.fill(color, (index % 2 * CELL_PIXELS + 8, index // 2 * CELL_PIXELS + 8, 16, 16))
    pygame.image.save(sheet, path)


def build_tile_layer(*gids, **attributes):
    """Return a 12 by 12 tile layer with `gids` painted in a row from the cell (4, 4)."""
    data = [0] * 144
    data[52 : 52 + len(gids)] = gids
    layer = {"type": "tilelayer", "name": "Paint", "width": 12, "height": 12, "data": data}
    return layer | {"opacity": 1, "visible": True} | attributes


def build_group(*layers, **attributes):
    """Return a visible group that holds `layers`."""
    return {"type": "group", "layers": layers, "opacity": 1, "visible": True} | attributes


def write_map(path, *layers, tileset=SHEET_TILESET, objects=(), **attributes):
    """Write the shed with `layers` and more `objects`, and `dots.png` beside it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    write_sheet(path.parent / "dots.png")
    document = {"type": "map", "orientation": "orthogonal", "width": 12, "height": 12}
    document |= {
        "tilewidth": CELL_PIXELS,
        "tileheight": CELL_PIXELS,
        "tilesets": [tileset],
        **attributes,
    }
    document["layers"] = [
        *layers,
        {"type": "objectgroup", "name": "Plan", "objects": [*SHED_OBJECTS, *objects]},
    ]
    if path.suffix == ".tmx":
        path.write_bytes(tostring(convert_to_xml("map", document)))
    else:
        path.write_text(json.dumps(document))
    return path


def convert_to_xml(tag, node):
    """Convert a `node` in Tiled's JSON form to a TMX element for `tag`."""
    element, node = Element({"tilelayer": "layer"}.get(tag, tag)), dict(node)
    if tag not in ("object", "tile", "property"):
        node.pop("type", None)
    if "image" in node:
        keys = {"image": "source", "imagewidth": "width", "imageheight": "height"}
        keys["transparentcolor"] = "trans"
        image = {keys[key]: str(node.pop(key)).removeprefix("#") for key in keys if key in node}
        SubElement(element, "image", image)
    for key, value in node.items():
        if key == "data":
            SubElement(element, key, encoding="csv").text = ",".join(map(str, value))
        elif key in ("properties", "animation"):
            child_tag = "frame" if key == "animation" else "property"
            SubElement(element, key).extend(convert_to_xml(child_tag, child) for child in value)
        elif isinstance(value, dict):
            element.append(convert_to_xml(key, value))
        elif isinstance(value, list | tuple):
            element.extend(
                convert_to_xml(child["type"] if key == "layers" else key[:-1], child)
                for child in value
            )
        elif isinstance(value, bool):
            element.set(key, json.dumps(value if tag == "property" else int(value)))
        else:
            element.set(key, str(value))
    return element


def draw_floor(plan):
    """Return a surface with floor 0 of `plan` drawn at `CELL_PIXELS` pixels per metre."""
    rules = load_rules()
    open_headless_display()
    site, surface = get_site(plan, rules), pygame.Surface((9 * CELL_PIXELS, 8 * CELL_PIXELS))
    SceneryPainter(ArtLibrary(rules), site, surface, CELL_PIXELS, 0, 0).paint(
        StaticGeometry(site, 0, rules.table(ObjectDefinition))
    )
    return surface
