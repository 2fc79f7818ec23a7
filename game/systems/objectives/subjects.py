"""The providers of the subjects that can currently be photographed."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from game.components.emf import EmfSource
from game.components.evidence import Footprint, UltravioletPrint
from game.components.gear import Gear
from game.components.interaction import AppearanceOverride
from game.components.investigator import Corpse
from game.components.reward import Bone
from game.components.spatial import Position
from game.components.tools import Book, Crucifix, PouredSalt
from game.engine.geometry import Point
from game.engine.mod import Mod
from game.engine.rules import Hook
from game.engine.world import Entity, World
from game.systems.evidence.dots import can_see_dots
from game.systems.gear.hands import get_gear_definition
from game.systems.hunt.heartbeat import is_embodied
from game.systems.queries import place_of, the_ghost


class Subject(NamedTuple):
    """A photo subject: its `entity`, its photo type id `kind` and its position `at`."""

    entity: Entity
    kind: str  # an id in the `photos` table
    at: Point


# Each provider yields the subjects for the given photographer. The camera checks range, aim and
# line of sight afterwards.
SUBJECTS: Hook[Callable[[World, Entity], Iterator[Subject]]] = Hook("subjects")


def _iter_ghost_subjects(world: World, investigator: Entity) -> Iterator[Subject]:
    """Yield the ghost if it is embodied, or if `investigator` sees it in a projector's beam."""
    ghost = the_ghost(world)
    if is_embodied(world, ghost):
        yield Subject(ghost, "ghost", place_of(world, ghost))
    elif can_see_dots(world, investigator, ghost):
        yield Subject(ghost, "dots", place_of(world, ghost))


def _iter_trace_subjects(world: World, _investigator: Entity) -> Iterator[Subject]:
    """Yield recent interactions, glowing prints, trodden salt and dirty water."""
    for entity, source in world.each(EmfSource):
        if source.of_interaction:
            yield Subject(entity, "interaction", source.photo)
    for entity, (ultraviolet_print, position) in world.query(UltravioletPrint, Position):
        if ultraviolet_print.glow_seconds:
            yield Subject(
                entity, "footprint" if world.has(entity, Footprint) else "print", position.point
            )
    for entity, (salt, position) in world.query(PouredSalt, Position):
        if salt.trodden:
            yield Subject(entity, "salt", position.point)
    for entity, (appearance, position) in world.query(AppearanceOverride, Position):
        if appearance.overlay == "dirty_water":
            yield Subject(entity, "dirty_water", position.point)


def _iter_object_subjects(world: World, _investigator: Entity) -> Iterator[Subject]:
    """Yield the bone, corpses, and placed possessions, burnt crucifixes and written books."""
    yield from (
        Subject(entity, "bone", position.point)
        for entity, (_bone, position) in world.query(Bone, Position)
    )
    yield from (
        Subject(entity, "body", position.point)
        for entity, (_corpse, position) in world.query(Corpse, Position)
    )
    for item, (gear, position) in world.query(Gear, Position):
        crucifix = world.find(item, Crucifix)
        if get_gear_definition(world, item).cursed:
            yield Subject(item, "cursed", position.point)
        elif crucifix and crucifix.burn_count:
            yield Subject(item, "crucifix", position.point)
        elif world.has(item, Book) and gear.state == "written":
            yield Subject(item, "writing", position.point)


def setup(mod: Mod) -> None:
    """Register the base game's subject providers."""
    for name, provider in {
        "ghost": _iter_ghost_subjects,
        "traces": _iter_trace_subjects,
        "things": _iter_object_subjects,
    }.items():
        mod.hook(SUBJECTS, name, provider)
