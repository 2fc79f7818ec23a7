"""Converts raw saves and recordings from one format version to the next.

Everything here describes files that users already have: add to it, and change nothing.
"""

from hashlib import blake2b
from pathlib import PureWindowsPath
from typing import Any

from pydantic_core import to_json

from game.contract.checksum import compute_save_checksum
from game.contract.world_migrations import migrate_world_v1_to_v2
from game.site.plan_migrations import migrate_plan_v1_to_v2
from game.storage.documents import JsonObject

_V1_SETTINGS_DEFAULTS: frozendict[str, Any] = frozendict(
    map="house",
    difficulty="amateur",
    ghost=None,
    room=None,
    weather="clear",
    seed=0,
    players=1,
    bots=0,
    loadout=None,
    custom={},
)
_V1_SHAPE_DEFAULTS = frozendict(
    floor=0, size=[0.0, 0.0], angle=0.0, mirrored=False, polygon=[], properties={}
)
_V1_PROPERTY_DEFAULTS = frozendict(
    favorite=True,
    large=False,
    outdoor=False,
    material="wood",
    exit=False,
    to=None,
    room=None,
    z=None,
)


def strip_private_directories(map_name: str) -> str:
    """Return only the file name if `map_name` is an absolute path or contains `..`."""
    path = PureWindowsPath(map_name)  # it accepts both separators
    return path.name if path.anchor or ".." in path.parts else map_name


def migrate_save_v1_to_v2(save: JsonObject) -> JsonObject:
    """Use stable component ids, embed tile images, and strip the map's private directories.

    A checksum that was valid is computed again. An invalid one is kept, and stays invalid.
    """
    settings = save["settings"]
    migrated = save | {
        "version": 2,
        "settings": settings | {"map": strip_private_directories(settings.get("map", "house"))},
        "plan": migrate_plan_v1_to_v2(save["plan"]),
        "world": migrate_world_v1_to_v2(save["world"]),
    }
    if save["checksum"] == _compute_v1_checksum(save):
        migrated["checksum"] = compute_save_checksum(migrated)
    return migrated


def migrate_recording_v1_to_v2(recording: JsonObject) -> JsonObject:
    """Migrate the starting save, and record that the first release's rules played it."""
    start = migrate_save_v1_to_v2(recording["start"])
    return recording | {"version": 2, "simulation_version": 1, "start": start}


def _compute_v1_checksum(save: JsonObject) -> str:
    """Return the version 1 checksum of `save`, which omits default settings and plan values."""
    shapes = [
        _omit_defaults(
            shape
            | {"properties": _omit_defaults(shape.get("properties", {}), _V1_PROPERTY_DEFAULTS)},
            _V1_SHAPE_DEFAULTS,
        )
        for shape in save["plan"]["shapes"]
    ]
    plan = _omit_defaults(save["plan"] | {"shapes": shapes}, frozendict(decals=[]))
    settings = _omit_defaults(save["settings"], _V1_SETTINGS_DEFAULTS)
    return blake2b(to_json([settings, plan, save["world"]]), digest_size=8).hexdigest()


def _omit_defaults(values: JsonObject, defaults: frozendict[str, Any]) -> JsonObject:
    """Return `values` without the items that equal their entry in `defaults`."""
    return {
        key: value for key, value in values.items() if key not in defaults or value != defaults[key]
    }
