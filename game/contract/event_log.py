"""Converts events to JSON log entries, with names in place of entity ids."""

from functools import cache
from typing import Any, get_args, get_type_hints

from pydantic_core import to_jsonable_python

from game.engine.events import Event
from game.engine.world import Entity, World
from game.systems.queries import name_of

LogEntry = dict[str, Any]


@cache
def get_entity_field_names(event_type: type[Any]) -> frozenset[str]:
    """Return the names of the fields of the dataclass `event_type` that hold an `Entity`."""
    hints = get_type_hints(event_type).items()
    return frozenset(name for name, hint in hints if Entity in (hint, *get_args(hint)))


def build_log_entry(world: World, event: Event) -> LogEntry:
    """Return the fields of `event`, plus its name as `event` and the time in seconds as `t`."""
    entry: LogEntry = {"event": event.name, "t": round(world.time, 3)}
    event_type: type = type(event)
    for key, value in vars(event).items():
        is_entity = isinstance(value, int) and key in get_entity_field_names(event_type)
        entry[key] = name_of(world, value) if is_entity else _to_json_value(value)
    return entry


def format_log_entry(entry: LogEntry) -> str:
    """Return `entry` as `name key=value ...`, without its time."""
    details = (f"{key}={value}" for key, value in entry.items() if key not in ("event", "t"))
    return " ".join((str(entry.get("event")), *details))


def _to_json_value(value: object) -> Any:
    """Return `value` as JSON data. Floats, also in sequences, are rounded to 3 decimals."""
    if isinstance(value, float):
        return round(value, 3)
    if isinstance(value, tuple | list):
        return [_to_json_value(item) for item in value]
    return to_jsonable_python(value, fallback=str)
