"""Emits tells: observable behavior that identifies a ghost type.

This module draws no random numbers, and changes no state that a game rule reads.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from game.components.contract import ContractStarted
from game.components.ghost import GhostType
from game.components.hunt import Hunting
from game.components.tells import TellConfig, TellCooldowns, TellShown
from game.engine.mod import Mod
from game.engine.names import to_snake_case
from game.engine.parts import PARTS, build_parts
from game.engine.rules import Hook, Rules
from game.engine.system import Phase, System
from game.engine.text_id import compute_text_id
from game.engine.world import ROOT, Entity, World
from game.systems.queries import room_of, the_ghost


class HuntObserver(NamedTuple):
    """A callback to run while a ghost that has a `trait_type` component hunts."""

    trait_type: type
    callback: Callable[[World, Entity, Any], None]


HUNT_OBSERVERS: Hook[HuntObserver] = Hook("hunt_watches")


def watch_hunts[T](mod: Mod, trait: type[T], look: Callable[[World, Entity, T], None]) -> None:
    """Register `look(world, ghost, component)` to run while a ghost with `trait` hunts.

    It runs ten times a second, after the grace period.
    """
    # The name only has to be unique in the hook: it is never stored or looked up.
    name = f"{to_snake_case(trait.__name__)}_{look.__name__.strip('_')}"
    mod.hook(HUNT_OBSERVERS, name, HuntObserver(trait, look))


def find_types_with_trait[T](
    rules: Rules, trait_type: type[T], predicate: Callable[[T], object] | None = None
) -> list[str]:
    """Return the ids of the ghost types whose `trait_type` satisfies `predicate`, if given."""
    part_types = rules.hooked(PARTS)

    def has_matching_trait(definition: GhostType) -> bool:
        trait_data = {
            name: values
            for name, values in definition.traits.items()
            if part_types[name] is trait_type
        }
        components: list[Any] = build_parts(rules, trait_data)
        return any(predicate is None or predicate(component) for component in components)

    return [
        type_id
        for type_id, definition in rules.table(GhostType).items()
        if has_matching_trait(definition)
    ]


def find_imitator_types(rules: Rules) -> list[str]:
    """Return the ids of the ghost types that have a trait with `copies_others` set."""
    part_types = rules.hooked(PARTS)
    return [
        type_id
        for type_id, definition in rules.table(GhostType).items()
        if any(getattr(part_types[name], "copies_others", False) for name in definition.traits)
    ]


def show_tell[T](
    world: World,
    trait: T,
    text: str,
    witnesses: Iterable[Entity],
    like: Callable[[T], object] | None = None,
    *,
    tell_id: str | None = None,
    **values: float | str,
) -> None:
    """Emit `TellShown` for the first of `witnesses`, unless there is none or it is on cooldown.

    `text` is untranslated, and `values` fill its fields, with numbers rounded to one decimal. The
    tell is credited to each ghost type that has a trait of the same class as `trait` and for which
    `like(its_trait)` is true, if `like` is given.

    `tell_id` is the cooldown's key, which saves store. It defaults to a digest of `text`.
    """
    last_shown_times = world.single(TellCooldowns).times
    cooldown_seconds = world.given(TellConfig).again_after
    tell_id = tell_id or compute_text_id(text)
    if tell_id in last_shown_times and world.time - last_shown_times[tell_id] < cooldown_seconds:
        return
    if (witness := next(iter(witnesses), None)) is None:
        return
    last_shown_times[tell_id] = world.time
    types = find_types_with_trait(world.rules, type(trait), like)
    imitator_types = [
        type_id for type_id in find_imitator_types(world.rules) if type_id not in types
    ]
    rounded_values = {
        name: value if isinstance(value, str) else round(value, 1) for name, value in values.items()
    }
    room = room_of(world, the_ghost(world))
    world.emit(TellShown(witness, room, text, rounded_values, tuple(types), tuple(imitator_types)))


class HuntWatching(System):
    """Runs the `HUNT_OBSERVERS` callbacks for each hunting ghost after its grace period."""

    phase = Phase.SENSES
    period = 0.1

    def process(self, dt: float) -> None:
        world = self.world
        for ghost, hunt in world.each(Hunting):
            for observer in () if hunt.grace else world.rules.hooked(HUNT_OBSERVERS).values():
                if (trait := world.find(ghost, observer.trait_type)) is not None:
                    observer.callback(world, ghost, trait)


def setup(mod: Mod) -> None:
    """Register the tell config, `HuntWatching`, and the creation of `TellCooldowns`."""
    mod.figures("tells", TellConfig)
    mod.systems(HuntWatching)
    mod.on(ContractStarted, lambda world, _event: world.add(ROOT, TellCooldowns()))
