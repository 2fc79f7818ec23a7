"""Describes each stored format in a schema that is independent of Python names and docstrings."""

from typing import Any

from pydantic import TypeAdapter

from game.base import load_rules
from game.career.preferences import Preferences
from game.career.profile import Profile
from game.career.suspended import SuspendedContractDocument
from game.contract.recording import Recording
from game.contract.save import Save
from game.engine.events import Event
from game.storage.documents import Document

DOCUMENT_TYPES: dict[str, type[Document]] = {
    "profile": Profile,
    "settings": Preferences,
    "suspended": SuspendedContractDocument,
    "save": Save,
    "recording": Recording,
}


def build_schema(document_type: type[Document]) -> dict[str, Any]:
    """Return the fields of `document_type`, with a save's components or a recording's events."""
    schema = {"fields": describe_type(document_type)}
    if document_type is Save:
        components = load_rules().components
        schema["components"] = {name: describe_type(components[name]) for name in components}
    elif document_type is Recording:
        events = {event_type.name: event_type for event_type in get_base_event_types()}
        schema["events"] = {name: describe_type(events[name]) for name in sorted(events)}
    return schema


def get_base_event_types() -> list[type[Event]]:
    """Return the event classes that the base game defines."""
    return [
        event_type
        for event_type in Event.__subclasses__()
        if event_type.__module__.startswith("game.")
    ]


def describe_type(stored_type: type) -> Any:
    """Return the JSON structure of `stored_type`. An optional field's name ends in `?`."""
    schema = TypeAdapter(stored_type).json_schema()
    return _simplify_schema(schema, schema.get("$defs", {}), is_root=True)


def _simplify_schema(schema: Any, definitions: dict[str, Any], is_root: bool = False) -> Any:
    """Convert a JSON Schema node to nested dictionaries whose leaves are type expressions."""

    def simplify_node(node: Any) -> Any:
        """Simplify the child `node` with the same `definitions`."""
        return _simplify_schema(node, definitions)

    def combine_nodes(operator: str, nodes: list[Any]) -> Any:
        """Return `operator[...]` if all `nodes` simplify to strings, or else a dictionary."""
        operands = list(map(simplify_node, nodes))
        is_flat = all(isinstance(operand, str) for operand in operands)
        return f"{operator}[{', '.join(operands)}]" if is_flat else {f"<{operator}>": operands}

    match schema:
        case {"$ref": reference}:
            return simplify_node(definitions[reference.rpartition("/")[2]])
        case {"properties": {"format": {"default": name}, "version": version}} if not is_root:
            return f"{name} version {version['default']}"
        case {"properties": properties}:
            required = schema.get("required", ())
            return {
                key + "?" * (key not in required): simplify_node(properties[key])
                for key in properties
            }
        case {"anyOf": options}:
            return combine_nodes("union", options)
        case {"prefixItems": items}:
            return combine_nodes("tuple", items)
        case {"items": item}:
            return combine_nodes("list", [item])
        case {"additionalProperties": value}:
            return combine_nodes("map", [value])
        case {"patternProperties": values}:
            return combine_nodes("map", list(values.values()))
        case {"enum": values}:
            return "|".join(map(str, values))
        case {"type": type_name}:
            return type_name
    return "any"
