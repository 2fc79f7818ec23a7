"""The one conversion of pydantic validation errors to messages for users."""

from collections.abc import Callable, Iterator

from pydantic import ValidationError

from game.engine.text import _

type KeyPath = tuple[str, ...]  # such as ("gear", "bog:net", "price")
type FieldError = tuple[KeyPath, str]  # the invalid key, and the error message

_UNKNOWN_KEY_ERROR_TYPES = ("extra_forbidden", "unexpected_keyword_argument")


def iterate_field_errors(
    error: ValidationError, describe_unknown_key: Callable[[KeyPath], str] | None = None
) -> Iterator[FieldError]:
    """Yield the key path and message of each invalid field in `error`.

    `describe_unknown_key` replaces pydantic's message for a key that the schema does not have.
    """
    for details in error.errors():
        key = tuple(str(segment) for segment in details["loc"] if segment != "[key]")
        if describe_unknown_key and details["type"] in _UNKNOWN_KEY_ERROR_TYPES:
            yield key, describe_unknown_key(key)
        elif details["type"] == "missing":
            yield key, _("this key is missing")
        else:
            yield key, details["msg"].removeprefix("Value error, ")


def format_field_error(key: KeyPath, message: str) -> str:
    """Return `dotted.key: message`, or `message` alone if `key` is empty."""
    return f"{'.'.join(key)}: {message}" if key else message
