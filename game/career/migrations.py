"""Converts the player's raw files from one format version to the next.

Everything here describes files that users already have: add to it, and change nothing.
"""

from game.storage.documents import JsonObject
lazy from game.contract.migrations import migrate_recording_v1_to_v2, migrate_save_v1_to_v2


def migrate_profile_v1_to_v2(profile: JsonObject) -> JsonObject:
    """Add the fields that keep daily tasks working after the system clock changes."""
    return profile | {"version": 2, "task_history": {}, "clock_set_back_to": ""}


def migrate_settings_v1_to_v2(settings: JsonObject) -> JsonObject:
    """Change only the version, since the new fields of version 2 have defaults."""
    return settings | {"version": 2}


def migrate_suspended_v1_to_v2(suspended: JsonObject) -> JsonObject:
    """Migrate the nested save and recording, and rename `so_far` to `recording`."""
    if (stored_contract := suspended.get("contract")) is None:
        return suspended | {"version": 2}
    contract = dict(stored_contract)
    contract["save"] = migrate_save_v1_to_v2(contract["save"])
    contract["recording"] = migrate_recording_v1_to_v2(contract.pop("so_far"))
    return suspended | {"version": 2, "contract": contract}
