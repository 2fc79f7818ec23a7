"""Formats a recording's ids and templates as text in the player's language."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from game.components.ghost import GhostType
from game.engine.rules import Rules
from game.engine.text import _, format_number, later

_PLACEHOLDER_PATTERN = re.compile(r"\{(\w+)\}")
_MAX_TEXT_LENGTH, _MAX_NAME_LENGTH, _MAX_LISTED_TYPES = 240, 60, 6
_SANITY_CAUSE_LABELS = frozendict(
    {
        "darkness": later("Darkness"),
        "manifestation": later("Manifestations"),
        "power": later("The ghost's power"),
        "gaze": later("The sight of the ghost"),
        "death": later("A teammate's death"),
        "medication": later("Medication"),
        "mirror": later("The haunted mirror"),
        "ouija": later("The Ouija board"),
        "voodoo": later("The voodoo doll"),
        "circle": later("The summoning circle"),
        "music box": later("The music box"),
        "tarot": later("Tarot cards"),
        "wish": later("A wish"),
        "lab": later("The lab"),
    }
)
OUTCOME_LABELS = frozendict(
    {
        "right": later("Right verdict"),
        "wrong": later("Wrong verdict"),
        "undecided": later("No verdict"),
        "unfinished": later("Unfinished"),
    }
)


def sanitize_text(text: str, max_length: int = _MAX_NAME_LENGTH) -> str:
    """Return `text` with control characters replaced by spaces, truncated to `max_length`."""
    line = "".join(
        character if character.isprintable() else " " for character in text[: max_length + 1]
    )
    return line if len(line) <= max_length else f"{line[: max_length - 1]}…"


def format_name(name: str) -> str:
    """Return `name` translated and sanitized."""
    return sanitize_text(_(name))


def format_investigator_name(name: str) -> str:
    """Return the display form of `name`: "No. 3" for `p3`, as on the radio."""
    number = name.removeprefix("p")
    return _("No. {number}", number=number) if number.isdecimal() else format_name(name)


def _capitalize_first(text: str) -> str:
    """Return `text` with its first character in upper case and the rest unchanged."""
    return text[:1].upper() + text[1:]


def get_display_name(rules: Rules, schema: type[Any], definition_id: str) -> str:
    """Return the name of `definition_id` in the table `schema`, or derive one from the id."""
    definition = rules.table(schema).get(definition_id)
    return format_name(
        definition.name
        if definition
        else _capitalize_first(definition_id.rpartition(":")[2].replace("_", " "))
    )


def format_sanity_cause(cause: str) -> str:
    """Return the display label of the sanity change cause `cause`."""
    return _capitalize_first(format_name(_SANITY_CAUSE_LABELS.get(cause, cause)))


def fill_template(template: str, values: Mapping[str, object]) -> str:
    """Translate `template` and substitute `values` for its plain `{name}` placeholders.

    `str.format` is not used, because the template may come from an untrusted file.
    """

    def format_placeholder(placeholder: re.Match[str]) -> str:
        """Return the formatted value of `placeholder`, or the placeholder itself if it has none."""
        value = values.get(placeholder[1], placeholder[0])
        return format_number(value) if isinstance(value, float) else format_name(str(value))

    return sanitize_text(
        _PLACEHOLDER_PATTERN.sub(format_placeholder, _(template)[:_MAX_TEXT_LENGTH]),
        _MAX_TEXT_LENGTH,
    )


def _format_alternatives(rules: Rules, ghost_types: Sequence[str]) -> str:
    """Return the names of `ghost_types` as "the A, the B or the C", up to `_MAX_LISTED_TYPES`."""
    names = [
        _("the {ghost}", ghost=get_display_name(rules, GhostType, type_id))
        for type_id in ghost_types[:_MAX_LISTED_TYPES]
    ]
    names += [_("others")] * (len(ghost_types) > _MAX_LISTED_TYPES)
    if len(names) == 1:
        return names[0]
    return _("{some} or {last}", some=", ".join(names[:-1]), last=names[-1])


def format_tell_explanation(
    rules: Rules, ghost_types: Sequence[str], imitator_types: Sequence[str]
) -> str:
    """Return a sentence saying that only `ghost_types` or `imitator_types` show a tell.

    Returns "" if `ghost_types` is empty.
    """
    if not ghost_types:
        return ""
    if not imitator_types:
        return _("Only {types} can do that.", types=_format_alternatives(rules, ghost_types))
    return _(
        "Only {types} can do that (or {copiers}).",
        types=_format_alternatives(rules, ghost_types),
        copiers=_format_alternatives(rules, imitator_types),
    )
