"""The comparison operators of `expect`."""

from typing import Any

from game.engine.errors import BadInput
from game.engine.names import normalize_name, parse_number
from game.engine.text import _
from game.lab.paths import format_value

OPERATORS = ("=", "!=", "<", "<=", ">", ">=", "has", "lacks")
_LITERALS = ("true", "false", "null")


def evaluate_comparison(actual: Any, operator: str, expected: str, tolerance: float) -> bool:
    """Return whether `actual` satisfies `operator` against the script token `expected`.

    Numbers within `tolerance` are equal under every operator, and None fails every ordering. Raises
    `BadInput` if `operator` or `expected` does not suit the type of `actual`.
    """
    if operator in ("has", "lacks"):
        if not isinstance(actual, list):
            raise BadInput(_("{operator} is for lists", operator=operator))
        return (
            normalize_name(expected) in (normalize_name(format_value(item)) for item in actual)
        ) == (operator == "has")
    if operator in ("=", "!="):
        return _is_equal(actual, expected, tolerance) == (operator == "=")
    limit = parse_number(expected)
    if actual is None:
        return False
    if not _is_number(actual):
        raise BadInput(_("{operator} is for numbers", operator=operator))
    if abs(actual - limit) <= tolerance:
        return "=" in operator
    return bool(actual < limit) == ("<" in operator)


def _is_number(value: Any) -> bool:
    """Return whether `value` is an int or a float, and not a bool."""
    return isinstance(value, int | float) and not isinstance(value, bool)


def _is_equal(actual: Any, expected: str, tolerance: float) -> bool:
    """Return whether `actual` equals `expected`. Names are normalized, and lists are unordered."""
    if _is_number(actual) and normalize_name(expected) != "null":
        return bool(abs(actual - parse_number(expected)) <= tolerance)
    if isinstance(actual, bool) and normalize_name(expected) not in _LITERALS:
        raise BadInput(_('"{typed}" is not true or false', typed=expected))
    if isinstance(actual, list):
        expected_items = [
            normalize_name(item) for item in expected.strip("[]").split(",") if item.strip()
        ]
        return sorted(expected_items) == sorted(
            normalize_name(format_value(item)) for item in actual
        )
    return normalize_name(format_value(actual)) == normalize_name(expected)
