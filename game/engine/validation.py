"""Adds spelling suggestions to the validation errors of mod data."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from game.engine.field_errors import FieldError, KeyPath, iterate_field_errors
from game.engine.names import build_unknown_name_error
from game.engine.text import _


def explain_validation_error(error: ValidationError, schema: Any) -> Iterator[FieldError]:
    """Yield the field errors of `error`, suggesting a key of `schema` for each unknown key."""

    def describe_unknown_key(key: KeyPath) -> str:
        """Return a message that suggests the key of `schema` most similar to `key`."""
        return str(
            build_unknown_name_error(
                key[-1], _iterate_field_names(schema, nested=len(key) > 1), _("key")
            )
        )

    return iterate_field_errors(error, describe_unknown_key)


def _iterate_field_names(schema: Any, nested: bool) -> Iterator[str]:
    """Yield the field names of `schema`, and if `nested`, those of the models inside it."""
    inner_types = get_args(schema)
    if isinstance(schema, type) and issubclass(schema, BaseModel):
        yield from schema.model_fields
        inner_types = tuple(field.annotation for field in schema.model_fields.values())
    elif is_dataclass(schema):
        yield from (field.name for field in fields(schema))
    for hint in inner_types if nested else ():
        yield from _iterate_field_names(hint, nested)
