"""Namespaced ids. A mod's ids have its name as a prefix (`bog:wisp`); the base game's have none."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic import AfterValidator, ValidationInfo

from game.engine.errors import MAX_ERRORS_SHOWN, BadInput
from game.engine.field_errors import FieldError
from game.engine.names import normalize_name, resolve_name
from game.engine.text import _

BASE = "base"


def qualify_id(mod: str, name: str) -> str:
    """Return the id that `name` has when `mod` defines it. An existing prefix is kept.

    The prefix `base:` is removed.
    """
    return (name if ":" in name else f"{mod}:{name}").removeprefix(f"{BASE}:")


def get_id_owner(qualified_id: str) -> str:
    """Return the name of the mod that defines `qualified_id`."""
    return qualified_id.partition(":")[0] if ":" in qualified_id else BASE


def resolve_id(name: str, mods: Sequence[str], known_ids: Collection[str], category: str) -> str:
    """Return the id in `known_ids` that `name` refers to, trying `mods` in order, then `BASE`.

    Raises `BadInput`, naming the `category`, if there is none.
    """
    for mod in (*mods, BASE):
        for spelling in (name, normalize_name(name)):
            if (qualified_id := qualify_id(mod, spelling)) in known_ids:
                return qualified_id
    return resolve_name(name, known_ids, category)


@dataclass
class ValidationScope:
    """The pydantic validation context for one entry of the data files."""

    entries_by_table: Mapping[str, Mapping[str, Any]]  # includes the hooks
    mods: Sequence[str]  # the mods that wrote the entry, most recent first
    field_errors: list[FieldError] = field(default_factory=list)


@dataclass
class StoredIdCheck:
    """A validation context that collects the stored ids which the loaded mods do not define."""

    known_ids: Mapping[str, Collection[str]]  # of each table and hook, by its name
    missing_ids: list[str] = field(default_factory=list)


def require_no_missing_ids(missing_ids: Iterable[str]) -> None:
    """Raise `BadInput` naming each of `missing_ids` and its mod, unless there are none."""
    messages = [
        _(
            'the mod {mod} no longer defines "{id}"',
            mod=get_id_owner(missing_id),
            id=missing_id[:80],
        )
        for missing_id in dict.fromkeys(missing_ids)
    ]
    if messages:
        raise BadInput("; ".join(messages[:MAX_ERRORS_SHOWN]))


def refers_to(table: str) -> AfterValidator:
    """Return a validator that marks a string as an id in the table or hook named `table`.

    Use it as `Annotated[str, refers_to("sounds")]`. The empty string is always accepted.
    """

    def resolve_reference(name: str, info: ValidationInfo) -> str:
        """Qualify `name` in mod data, or record it in a `StoredIdCheck` if it is undefined."""
        if isinstance(check := info.context, StoredIdCheck):
            if name and name not in check.known_ids.get(table, ()):
                check.missing_ids.append(name)
            return name
        if not name or not isinstance(scope := info.context, ValidationScope):
            return name
        try:
            return resolve_id(name, scope.mods, scope.entries_by_table.get(table, {}), _("id"))
        except BadInput as error:
            raise ValueError(error) from None

    return AfterValidator(resolve_reference)
