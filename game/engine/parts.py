"""Parts: components that data files attach by name, such as a ghost's traits or a tool's sensor."""

from collections.abc import Mapping
from copy import deepcopy
from functools import cache
from typing import Annotated, Any

from pydantic import AfterValidator, TypeAdapter, ValidationError, ValidationInfo

from game.engine.errors import BadInput
from game.engine.ids import ValidationScope, resolve_id
from game.engine.rules import Hook, Rules
from game.engine.text import _
from game.engine.validation import explain_validation_error

PARTS: Hook[type] = Hook("parts")


@cache
def _get_type_adapter(part_type: type) -> TypeAdapter[Any]:
    """Return the cached pydantic adapter that validates `part_type`."""
    return TypeAdapter(part_type)


def _resolve_parts(
    parts: dict[str, dict[str, Any]], info: ValidationInfo
) -> dict[str, dict[str, Any]]:
    """Return `parts` with qualified names and validated values. Errors are added to the scope."""
    if not isinstance(scope := info.context, ValidationScope):
        return parts
    part_types, resolved = scope.entries_by_table.get(PARTS.name, {}), {}
    for input_name, values in parts.items():
        key = (info.field_name or "", input_name)
        try:
            name = resolve_id(input_name, scope.mods, part_types, _("part"))
            part = _get_type_adapter(part_types[name]).validate_python(
                values, context=scope, extra="forbid"
            )
            resolved[name] = {field: getattr(part, field) for field in values}
        except BadInput as error:
            hint = _("; a new one goes in mod.parts(...)") * (not str(error).endswith("?"))
            scope.field_errors.append((key, f"{error}{hint}"))
        except ValidationError as error:
            scope.field_errors += [
                ((*key, *inner_key), message)
                for inner_key, message in explain_validation_error(error, part_types[name])
            ]
    return resolved


# The type of a schema field that maps part names to the field values of each part.
Parts = Annotated[dict[str, dict[str, Any]], AfterValidator(_resolve_parts)]


def build_parts(rules: Rules, parts: Mapping[str, Mapping[str, Any]]) -> list[object]:
    """Return a new component for each entry of `parts`, which maps part names to field values."""
    part_types = rules.hooked(PARTS)
    # pydantic does not copy a nested dataclass, and contracts must not share one.
    return [
        _get_type_adapter(part_types[name]).validate_python(deepcopy(parts[name])) for name in parts
    ]
