"""Describes how a guest's state differed from the host's, for whoever fixes the cause."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic_core import from_json

from game.contract.contract import Contract
from game.contract.save import Save
from game.engine.files import write_atomically
from game.storage.user_directories import build_timestamped_path


def find_first_difference(
    host_columns: Mapping[str, Any], guest_columns: Mapping[str, Any]
) -> dict[str, Any] | None:
    """Return the first component and entity that differ in two dumps, with both values."""
    for component_id in {**host_columns, **guest_columns}:
        host_rows, guest_rows = (
            dict(columns.get(component_id, ())) for columns in (host_columns, guest_columns)
        )
        for entity in sorted(host_rows | guest_rows):
            host_value, guest_value = host_rows.get(entity), guest_rows.get(entity)
            if json.dumps(host_value) != json.dumps(guest_value):  # `==` ignores key order
                return {
                    "component": component_id,
                    "entity": entity,
                    "host": host_value,
                    "guest": guest_value,
                }
    return None


def write_desync_report(contract: Contract, guest_world: bytes, host_save: Save) -> Path:
    """Write how the dump `guest_world` differs from `host_save`, and return the report's path.

    `contract` gives the tick and the mods. Raises `OSError` if the file cannot be written.
    """
    report = {
        "format": "coldspot-desync-report",
        "tick": contract.tick,
        "mods": dict(contract.world.rules.mods),
        "first_difference": find_first_difference(host_save.world, from_json(guest_world)),
    }
    path = build_timestamped_path("desyncs", ".json")
    write_atomically(path, json.dumps(report, indent=2).encode())
    return path
