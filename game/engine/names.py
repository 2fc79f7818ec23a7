"""Parses the names and numbers that users enter, with suggestions for misspelled names."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache
lazy import difflib

from game.engine.errors import BadInput
from game.engine.text import _

MAX_CHOICES_SHOWN = 12


@lru_cache(maxsize=4096)
def normalize_name(name: str) -> str:
    """Return `name` case-folded and stripped, without accents, and with spaces as underscores."""
    decomposed = unicodedata.normalize("NFKD", name.strip().casefold())
    return "".join(
        character for character in decomposed if not unicodedata.combining(character)
    ).replace(" ", "_")


def parse_number(text: str, minimum: float = -1e9, maximum: float = 1e9) -> float:
    """Return `text` as a float. Raises `BadInput` unless it is from `minimum` to `maximum`."""
    try:
        value = float(text)
    except ValueError:
        raise BadInput(_('"{typed}" is not a number', typed=text[:80])) from None
    if not minimum <= value <= maximum:  # NaN fails this too
        message = _(
            "{typed} is not from {low:g} to {high:g}", typed=text[:80], low=minimum, high=maximum
        )
        raise BadInput(message)
    return value


def parse_integer(text: str, minimum: float = -1e9, maximum: float = 1e9) -> int:
    """Return `text` as an int. Raises `BadInput` unless it is from `minimum` to `maximum`."""
    value = parse_number(text, minimum, maximum)
    if not value.is_integer():
        raise BadInput(_("{typed} is not a whole number", typed=text))
    return int(value)


def to_snake_case(class_name: str) -> str:
    """Convert a CamelCase `class_name` to snake_case."""
    return re.sub(r"(?<!^)(?=[A-Z])", "_", class_name).lower()


def resolve_name(input_name: str, names: Collection[str], category: str) -> str:
    """Return the element of `names` that equals `input_name`, exactly or after normalization.

    Raises `BadInput` if several match, or if none does. `category` describes the names in that
    error.
    """
    if input_name in names:
        return input_name
    matches = [name for name in names if normalize_name(name) == normalize_name(input_name)]
    if len(matches) > 1:
        raise BadInput(
            _('"{typed}" could be any of: {names}', typed=input_name, names=", ".join(matches))
        )
    if not matches:
        raise build_unknown_name_error(input_name, names, category)
    return matches[0]


def build_unknown_name_error(input_name: str, names: Iterable[str], category: str) -> BadInput:
    """Return the error for an `input_name` of `category` that is not in `names`.

    It suggests a similar name, or else a mod that may be missing, or else lists `names` if there
    are few.
    """
    names_by_normalized = {normalize_name(name): name for name in names}
    input_name = input_name[:80]
    message = _('unknown {what} "{typed}"', what=category, typed=input_name)
    suggestions = difflib.get_close_matches(normalize_name(input_name), names_by_normalized, n=1)
    if suggestions := suggestions or [
        name for name in names_by_normalized if normalize_name(input_name) in re.split("[_:]", name)
    ]:
        return BadInput(
            message + _('; did you mean "{name}"?', name=names_by_normalized[suggestions[0]])
        )
    prefix_match = re.fullmatch(r"(\w+):\w+", normalize_name(input_name))
    if prefix_match and not any(
        name.startswith(f"{prefix_match[1]}:") for name in (*names_by_normalized, "base:")
    ):
        return BadInput(message + _("; is the mod {name} loaded?", name=prefix_match[1]))
    if 0 < len(names_by_normalized) <= MAX_CHOICES_SHOWN:
        return BadInput(
            message + _("; choose from: {names}", names=", ".join(names_by_normalized.values()))
        )
    return BadInput(message)
