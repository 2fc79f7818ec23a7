"""The immutable result of loading the mods, and the types that it contains."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from pydantic import BaseModel, ConfigDict

if TYPE_CHECKING:
    from game.engine.scheduling import SystemRegistration


class Data(BaseModel):
    """The base class of schemas: an immutable pydantic model that rejects unknown keys."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    def copy_with(self, **changes: object) -> Self:
        """Return a copy with the fields in `changes` replaced. They are not validated."""
        return self.model_copy(update=changes)


@dataclass(frozen=True, eq=False)
class Hook[T]:
    """An extension point: named values of type `T` that any mod can add to, such as actions."""

    name: str
    prefixed: bool = True  # whether names get the mod's prefix; False for commands and paths
    # For each callable field of a value, the names of the arguments that it must accept.
    calls: Mapping[str, Sequence[str]] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class DataPatch:
    """A value that `mod` changed in another mod's data."""

    mod: str
    key: str  # dotted, such as `ghosts.spirit.hunt_threshold`
    entry: Data  # the validated config or table entry that contains the value
    field: str  # the name of the changed field of `entry`


@dataclass(frozen=True, slots=True)
class Modifier[S]:
    """One term of a stat, for a subject of type `S`.

    Its callbacks take the `World`, which is typed as `Any` here to avoid an import cycle.
    """

    label: str | Callable[[Any], str]
    symbol: str  # the operator that `explain` shows
    combine: Callable[[float, float], float]
    get_amount: Callable[[Any, S], float | None]  # returns None where it does not apply
    mod: str


@dataclass(frozen=True, eq=False)
class Rules:
    """Everything that the loaded mods registered. It is immutable, so worlds can share one."""

    mods: Mapping[str, str]  # each mod's version, by its name
    systems: Sequence[SystemRegistration]  # in execution order
    components: Mapping[str, type]  # by the id that saves use, such as `base:sanity`
    handlers: Mapping[type[Any], Sequence[Callable[[Any, Any], None]]]  # by event type
    modifiers: Mapping[object, Sequence[Modifier[Any]]]  # by stat
    hooks: Mapping[Hook[Any], Mapping[str, Any]]
    figures: Mapping[type[Any], Any]  # each config, by its schema
    tables: Mapping[type[Any], Mapping[str, Any]]  # each table's entries, by its schema
    asset_directories: Mapping[str, Path]  # by mod: its art, sounds and translations
    maps: Mapping[str, Path]
    changes: Mapping[str, Sequence[str]]  # descriptions of each mod's registrations
    patches: Sequence[DataPatch]
    ids: Mapping[str, Collection[str]]  # of each table and hook, by its name

    def table[T](self, schema: type[T]) -> Mapping[str, T]:
        """Return the entries of the data table with this `schema`, by id."""
        return self.tables[schema]

    def hooked[T](self, hook: Hook[T]) -> Mapping[str, T]:
        """Return the values that the mods added to `hook`, by name."""
        return self.hooks.get(hook, {})
