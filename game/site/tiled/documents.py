"""Parses Tiled's XML and JSON files into dictionaries structured like its JSON format."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ParseError, fromstring

from game.engine.errors import BadInput
from game.engine.files import read_text
from game.engine.map_files import MAX_MAP_MEGABYTES, is_map_document
from game.engine.text import _

Node = dict[str, Any]

_LAYER_TYPES_BY_TAG = {
    "layer": "tilelayer",
    **{tag: tag for tag in ("objectgroup", "imagelayer", "group")},
}
_LIST_KEYS_BY_TAG = {"tileset": "tilesets", "tile": "tiles", "object": "objects"}


def read_document(path: Path, document_type: str) -> Node:
    """Parse the file at `path`. Raises `BadInput` unless it is a Tiled file of `document_type`.

    `document_type` is "map", "tileset", "template" or "project".
    """
    document = _parse_file(path, lambda root: _convert_element(root) | {"type": root.tag})
    is_other_json = document_type == "map" and not is_map_document(document)
    if (
        not isinstance(document, dict)
        or document.get("type", document_type) != document_type
        or is_other_json
    ):
        raise BadInput(_("not a Tiled {kind}", kind=document_type))
    return document


def read_object_types(path: Path) -> list[Node]:
    """Read Tiled 1.8's object types file into the structure of a later project's classes."""

    def convert_xml(root: Element) -> list[Node]:
        """Convert the XML form of the file to its JSON form."""
        return [
            {
                **object_type.attrib,
                "properties": [
                    {"value": member.get("default", ""), **member.attrib} for member in object_type
                ],
            }
            for object_type in root
        ]

    types = _parse_file(path, convert_xml)
    if not isinstance(types, list) or not all(
        isinstance(object_type, dict) for object_type in types
    ):
        raise BadInput(_("not a Tiled {kind}", kind="objecttypes"))
    return [
        object_type | {"members": object_type.get("properties", []), "useAs": ["object"]}
        for object_type in types
    ]


def _parse_file(path: Path, convert_xml: Callable[[Element], object]) -> object:
    """Parse the file at `path` as JSON, or as XML whose root is passed to `convert_xml`."""
    text = read_text(path, MAX_MAP_MEGABYTES).strip()
    if not text:
        raise BadInput(_("the file is empty"))
    try:
        return convert_xml(fromstring(text)) if text.startswith("<") else json.loads(text)
    except (ParseError, ValueError, RecursionError) as error:
        raise BadInput(_("not a readable Tiled file: {cause}", cause=error)) from None


def _convert_element(element: Element) -> Node:
    """Convert `element` to Tiled's JSON structure.

    Values stay strings, which the schema converts.
    """
    node: Node = dict(element.attrib)
    for child in element:
        if child.tag == "properties":
            node["properties"] = [
                {"value": property_element.text or "", **property_element.attrib}
                for property_element in child
            ]
        elif element.tag == "template":
            node[child.tag] = _convert_element(child)
        elif child.tag in _LAYER_TYPES_BY_TAG:
            _append_child(
                node, "layers", _convert_element(child) | {"type": _LAYER_TYPES_BY_TAG[child.tag]}
            )
        elif child.tag in _LIST_KEYS_BY_TAG:
            _append_child(node, _LIST_KEYS_BY_TAG[child.tag], _convert_element(child))
        elif child.tag in ("polygon", "polyline"):
            pairs = (pair.partition(",") for pair in child.get("points", "").split())
            node[child.tag] = [{"x": x, "y": y} for x, _comma, y in pairs]
        elif child.tag == "image":
            sizes = {f"image{side}": child.get(side, 0) for side in ("width", "height")}
            node |= {"image": child.get("source", ""), **sizes}
            if color := child.get("trans"):
                node["transparentcolor"] = color
        elif child.tag == "animation":
            node[child.tag] = [frame.attrib for frame in child]
        elif child.tag == "data":
            node |= _convert_layer_data(child)
        elif child.tag == "tileoffset":
            node[child.tag] = child.attrib
        else:  # a marker element, such as point, ellipse or text
            node[child.tag] = True
    return node


def _append_child(node: Node, key: str, item: Node) -> None:
    """Append `item` to the list `node[key]`. Raises `ValueError` if an attribute has that key."""
    if not isinstance(node.setdefault(key, []), list):
        raise ValueError(key)
    node[key].append(item)


def _convert_layer_data(data_element: Element) -> Node:
    """Convert the `<data>` element of a tile layer, with its chunks."""

    def read_cells(element: Element) -> str | list[str]:
        """Return the global tile ids of `element` as a list, or its Base64 text."""
        text = (element.text or "").strip()
        if data_element.get("encoding") == "csv":
            return text.split(",") if text else []
        return text or [tile.get("gid", "0") for tile in element.findall("tile")]

    chunks = [
        {**chunk.attrib, "data": read_cells(chunk)} for chunk in data_element.findall("chunk")
    ]
    return {**data_element.attrib, "chunks": chunks, "data": read_cells(data_element)}
