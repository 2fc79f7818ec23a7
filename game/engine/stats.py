"""Stats: numbers computed from a base value and the modifiers that mods register."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from game.engine.ids import BASE
from game.engine.rules import DataPatch
from game.engine.text import _, format_number, later
from game.engine.world import Entity, World

type Label = str | Callable[[World], str]


@dataclass(frozen=True, eq=False)
class Stat[S]:
    """A number for a subject of type `S`, usually an entity. Read it with `world.stat`.

    `base(world, subject)` returns the value before modifiers. `explain` shows `label` and `unit`.
    """

    name: str
    base: Callable[[World, S], float]
    label: Label = ""
    unit: str = ""


def omit_if_one(factor: float) -> float | None:
    """Return `factor`, or None if it is 1, so that `explain` omits a modifier with no effect."""
    return None if factor == 1 else factor


def constant(name: str, value: float, unit: str = "") -> Stat[Any]:
    """Return a stat whose base is `value` for every subject."""
    return Stat(name, lambda _world, _subject: value, later("usual"), unit)


def figure[F](
    name: str, schema: type[F], pick: Callable[[F], float], unit: str = ""
) -> Stat[Entity]:
    """Return a stat whose base is `pick(config)`, where `config` is `world.given(schema)`."""
    return Stat(name, lambda world, _subject: pick(world.given(schema)), later("usual"), unit)


def explain_stat[S](world: World, stat: Stat[S], subject: S) -> str:
    """Return the terms of `stat` for `subject`, naming each mod that added or patched one."""
    patches = world.rules.patches
    patched_types = {type(patch.entry) for patch in patches}
    patches_read: dict[DataPatch, None] = {}

    def watch_if_patched(entry: object) -> object:
        """Wrap `entry` in a `PatchTrackingProxy` if a mod patched any entry of its type."""
        return (
            PatchTrackingProxy(entry, patches, patches_read)
            if type(entry) in patched_types
            else entry
        )

    watched_world = world.with_wrapped_data(watch_if_patched) if patches else world
    terms = _format_terms(watched_world, stat, subject)
    return " ".join((terms, *(f"[{patch.mod}: {patch.key}]" for patch in patches_read)))


def _format_terms[S](world: World, stat: Stat[S], subject: S) -> str:
    """Return text such as `0.12/s = 0.12 small map × 2 Professional × 0.5 solo`."""

    def format_term(amount: float, label: Label) -> str:
        """Return `amount` followed by its translated `label`."""
        label_text = _(label) if isinstance(label, str) else label(world)
        return f"{format_number(amount, '.4g')} {label_text}".strip()

    terms = format_term(stat.base(world, subject), stat.label)
    is_sum = False
    for modifier in world.rules.modifiers.get(stat, ()):
        if (amount := modifier.get_amount(world, subject)) is not None:
            if is_sum and modifier.symbol == "×":
                terms = f"({terms})"
            is_sum = modifier.symbol == "+"
            terms += f" {modifier.symbol} {format_term(amount, modifier.label)}"
            terms += f" [{modifier.mod}]" * (modifier.mod != BASE)
    return f"{format_number(world.stat(stat, subject), '.4g')}{stat.unit} = {terms}"


class PatchTrackingProxy:
    """A proxy for a data `entry` that adds each patch whose value is read to `patches_read`."""

    def __init__(
        self, entry: object, patches: Iterable[DataPatch], patches_read: dict[DataPatch, None]
    ) -> None:
        self._entry, self._patches, self._patches_read = entry, patches, patches_read

    def __getattr__(self, name: str) -> Any:
        """Return the attribute `name` of the entry, recording any patch that set it."""
        value = getattr(self._entry, name)
        for patch in self._patches:
            is_same_field = type(patch.entry) is type(self._entry) and patch.field == name
            if is_same_field and getattr(patch.entry, name) == value:
                self._patches_read[patch] = None
        return value
