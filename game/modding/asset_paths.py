"""Resolves the names of art and sounds to files in the mods' directories."""

import re
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path

from game.engine.ids import BASE

ASSET_SUFFIXES = {"art": (".svg", ".png"), "sounds": (".ogg", ".wav")}
_ASSET_NAME_PATTERN = re.compile(r"(?P<directory>(?:[^:]*/)?)(?:(?P<mod>\w+):)?(?P<stem>.*)")


def get_base_asset_directory() -> Path:
    """Return the directory of the base game's data, art, sounds and translations."""
    return Path(str(files("game.assets")))


def list_asset_paths(
    asset_directories: Mapping[str, Path], asset_type: str, name: str
) -> list[Path]:
    """Return the candidate paths of the asset `name`. `asset_type` is "art" or "sounds".

    `gear/salt` is in the base game's directory, and `gear/bog:net` is art/gear/net in that of
    `bog`.
    """
    name_match = _ASSET_NAME_PATTERN.fullmatch(name)
    if not name_match or (name_match["mod"] or BASE) not in asset_directories:
        return []
    directory = asset_directories[name_match["mod"] or BASE] / asset_type
    return [
        directory / f"{name_match['directory']}{name_match['stem']}{suffix}"
        for suffix in ASSET_SUFFIXES[asset_type]
    ]


def find_asset(asset_directories: Mapping[str, Path], asset_type: str, name: str) -> Path | None:
    """Return the first of `list_asset_paths` that is a file, or None."""
    return next(
        (path for path in list_asset_paths(asset_directories, asset_type, name) if path.is_file()),
        None,
    )
