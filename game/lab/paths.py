"""Resolves lab paths such as `p1.sanity`, and reads and formats their values."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from game.engine.errors import BadInput
from game.engine.names import build_unknown_name_error, normalize_name
from game.engine.rules import Hook
from game.engine.stats import Stat, explain_stat
from game.engine.text import _
from game.engine.world import Entity, World
from game.lab.grammar import ARGUMENTS
from game.lab.session import Session
from game.systems.investigator.players import find_seat_player
from game.systems.queries import the_ghost


@dataclass(frozen=True)
class Field:
    """The accessors of a lab path. Each receives the world and the subject entity.

    The subject is the entity that the path's placeholder names, as in `room.ROOM.lit`, or else the
    ghost. `set` also receives the new value as text.
    """

    get: Callable[[World, Entity], Any]
    set: Callable[[World, Entity, str], None] | None = None
    explain: Callable[[World, Entity], str] | None = None
    # returns every valid value or list item
    names: Callable[[World], Collection[str]] | None = None
    is_per_seat: bool = False  # in a shared contract, the subject is the local investigator


@dataclass(frozen=True)
class SessionField:
    """A read-only path whose value differs between peers, so that `get` receives the session."""

    get: Callable[[Session, Entity], Any]
    names: Callable[[World], Collection[str]] | None = None
    set: ClassVar[None] = None
    explain: ClassVar[None] = None
    is_per_seat: ClassVar[bool] = False


PATHS: Hook[Field | SessionField] = Hook(
    "paths",
    prefixed=False,
    calls={"get": ("world", "subject"), "set": ("world", "subject", "text")},
)
_PLACEHOLDER_PATTERN = re.compile(r"([A-Z]+)")


class ResolvedPath(NamedTuple):
    """A path as it was entered, with its field and its subject entity."""

    path: str
    field: Field | SessionField
    subject: Entity


def stat_field(stat: Stat[Entity]) -> Field:
    """Return a read-only field that evaluates and explains `stat` for the path's subject."""
    return Field(
        lambda world, subject: world.stat(stat, subject),
        explain=lambda world, subject: explain_stat(world, stat, subject),
    )


def resolve_path(session: Session, input_path: str) -> ResolvedPath:
    """Return the field and subject of `input_path`. Raises `BadInput` if either is unknown."""
    fields = session.rules.hooked(PATHS)
    if field := fields.get(normalize_name(input_path)):
        world, seat = session.world, session.game.local_seat.number
        player = find_seat_player(world, seat) if field.is_per_seat else None
        return ResolvedPath(input_path, field, player or the_ghost(world))
    subject_error = None
    for template, field in fields.items():
        if len(parts := _PLACEHOLDER_PATTERN.split(template)) == 1:
            continue
        prefix, placeholder, suffix = parts
        name = input_path[len(prefix) : len(input_path) - len(suffix)]
        if (
            name
            and input_path.casefold().startswith(prefix)
            and input_path.casefold().endswith(suffix)
        ):
            try:
                subject = session.rules.hooked(ARGUMENTS)[placeholder].parse(session, name)
                return ResolvedPath(input_path, field, subject)
            except BadInput as error:
                subject_error = error if prefix else subject_error
    raise subject_error or build_unknown_name_error(input_path, list_paths(session), _("path"))


def list_paths(session: Session) -> list[str]:
    """Return every path, with each placeholder expanded to the names in the current contract."""
    paths = []
    for template in session.rules.hooked(PATHS):
        if len(parts := _PLACEHOLDER_PATTERN.split(template)) == 1:
            paths.append(template)
        else:
            names = session.rules.hooked(ARGUMENTS)[parts[1]].list_choices(session)
            paths += [parts[0] + name + parts[2] for name in names]
    return paths


def read_value(session: Session, resolved_path: ResolvedPath) -> Any:
    """Return the value at `resolved_path`, with a float rounded to 9 decimals and a list sorted."""
    _path, field, subject = resolved_path
    if isinstance(field, SessionField):
        return field.get(session, subject)
    value = field.get(session.world, subject)
    if isinstance(value, float):
        return round(value, 9) + 0.0  # adding 0.0 turns -0.0 into 0.0
    return sorted(value) if isinstance(value, list) else value


def format_value(value: Any) -> str:
    """Return `value` in script syntax, with a float rounded to 6 decimals."""
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, list):
        return f"[{','.join(map(format_value, value))}]"
    return f"{value:.6f}".rstrip("0").rstrip(".") if isinstance(value, float) else str(value)
