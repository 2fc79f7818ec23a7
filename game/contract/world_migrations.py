"""Converts the raw `world` of a save from one format version to the next."""

import re

from game.contract import version_1_names
from game.engine.text_id import compute_text_id
from game.storage.documents import JsonObject


def migrate_world_v1_to_v2(world: JsonObject) -> JsonObject:
    """Replace the game's class names, renamed fields and English keys with their stable names."""
    migrated = {}
    for old_id, rows in world.items():
        component_id = _convert_component_id(old_id)
        migrated[component_id] = [
            [entity, _convert_fields(component_id, fields)] for entity, fields in rows
        ]
    return migrated


def _convert_component_id(old_id: str) -> str:
    """Return the version 2 id of the component `old_id`. A mod's id is unchanged."""
    if not old_id.startswith(("base:", "engine:")):
        return old_id
    snake_case_id = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", old_id).lower()
    return version_1_names.COMPONENT_IDS.get(old_id, snake_case_id)


def _convert_fields(component_id: str, fields: JsonObject) -> JsonObject:
    """Return the `fields` of one component under their version 2 names."""
    if component_id == "base:tell_cooldowns":
        tell_ids = {text: tell_id for tell_id, text in version_1_names.TELL_TEXTS.items()}
        times = fields["times"].items()
        return fields | {
            "times": {tell_ids.get(text) or compute_text_id(text): time for text, time in times}
        }
    new_names = version_1_names.FIELD_NAMES.get(component_id, {})
    return {new_names.get(name, name): value for name, value in fields.items()}
