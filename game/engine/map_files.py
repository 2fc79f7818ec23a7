"""Which files of a directory are Tiled maps."""

import json
from pathlib import Path

from game.engine.files import MEGABYTE

MAX_MAP_MEGABYTES = 16
_NATIVE_SUFFIXES = (".tmx", ".tmj")
MAP_SUFFIXES = (*_NATIVE_SUFFIXES, ".json")


def list_map_files(directory: Path) -> list[Path]:
    """Return the maps directly in `directory`, sorted by name, without hidden files.

    A `.json` file counts only if it holds a map and is not the export of a `.tmx` or `.tmj`
    beside it: tilesets, templates and other data have the same extension.
    """
    paths = (
        [path for path in directory.iterdir() if path.name[0] != "."] if directory.is_dir() else []
    )
    maps = [path for path in paths if path.suffix.lower() in _NATIVE_SUFFIXES]
    stems = {path.stem.lower() for path in maps}
    maps += [
        path
        for path in paths
        if path.suffix.lower() == ".json" and path.stem.lower() not in stems and _is_json_map(path)
    ]
    return sorted(maps, key=lambda path: path.name)


def is_map_document(document: object) -> bool:
    """Return whether parsed JSON is meant as a Tiled map, valid or not. Old maps lack `type`."""
    if not isinstance(document, dict):
        return False
    return document.get("type", "map" if "orientation" in document else None) == "map"


def _is_json_map(path: Path) -> bool:
    """Return whether the `.json` file at `path` holds a map.

    A damaged file that resembles a map counts, so that loading it reports the damage.
    """
    if not path.is_file():
        return False
    with path.open("rb") as stream:
        content = stream.read(MAX_MAP_MEGABYTES * MEGABYTE)
    try:
        return is_map_document(json.loads(content))
    except ValueError, RecursionError:
        return b'"layers"' in content
