"""Random selection of an interaction type and a target, its execution, and its EMF source."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from game.components.contract import ContractStatistics
from game.components.interaction import (
    AppearanceOverride,
    Interaction,
    InteractionConfig,
    InteractionDefinition,
    PhotoPoint,
    Touchable,
)
from game.components.noise import Noise
from game.components.spatial import Facing, Position, Thing
from game.engine.geometry import Point, rotate_vector
from game.engine.mod import Mod
from game.engine.rules import Hook
from game.engine.stats import Stat
from game.engine.text import later
from game.engine.world import Entity, World
from game.systems.emf.sources import leave_emf
from game.systems.ghost.decisions import BOLDNESS, DEEDS
from game.systems.interactions.cube import in_cube
from game.systems.queries import place_of, room_at


@dataclass(frozen=True)
class Effect:
    """The behavior of an interaction type. Both callbacks take `(world, ghost, target)`.

    `apply` performs the interaction, and `possible` returns whether it can be performed now.
    """

    apply: Callable[[World, Entity, Entity], object] = lambda _world, _ghost, _target: None
    possible: Callable[[World, Entity, Entity], bool] = lambda _world, _ghost, _target: True


EFFECTS: Hook[Effect] = Hook(
    "effects", calls=dict.fromkeys(("apply", "possible"), ("world", "ghost", "thing"))
)
# Called before the random selection, with the requested target or None. Returning True means that
# the callback has handled the interaction.
INTERACTION_OVERRIDES: Hook[Callable[[World, Entity, Entity | None], bool]] = Hook("diversions")

# The subject is an interaction id. At 0 the ghost never performs that interaction.
INTERACTION_WEIGHT: Stat[str] = Stat(
    "interaction_weight",
    lambda world, interaction_id: world.table(InteractionDefinition)[interaction_id].weight,
)
THROW_PRIORITY_CHANCE: Stat[Entity] = Stat(
    "throw_first", lambda _world, _ghost: 0.0, later("usual")
)


def get_effect(world: World, interaction_id: str) -> Effect:
    """Return the `Effect` that the interaction `interaction_id` uses."""
    return world.rules.hooked(EFFECTS)[world.table(InteractionDefinition)[interaction_id].effect]


def find_possible_interactions(
    world: World, ghost: Entity, targets: Iterable[Entity], is_requested: bool = False
) -> dict[str, list[Entity]]:
    """Return, by interaction id, the `targets` on which `ghost` can perform it now.

    `is_requested` also admits the interactions that are excluded from random selection.
    """
    targets_by_interaction: dict[str, list[Entity]] = {}
    for target in targets if world.stat(BOLDNESS, ghost) else ():
        for interaction_id in world.get(target, Touchable).kinds:
            is_selectable = is_requested or world.table(InteractionDefinition)[interaction_id].drawn
            if is_selectable and get_effect(world, interaction_id).possible(world, ghost, target):
                targets_by_interaction.setdefault(interaction_id, []).append(target)
    return {
        interaction_id: candidates
        for interaction_id, candidates in targets_by_interaction.items()
        if world.stat(INTERACTION_WEIGHT, interaction_id) > 0
    }


def interact(world: World, ghost: Entity, requested_target: Entity | None = None) -> None:
    """Make `ghost` perform a random interaction on an object in its cube, if any is possible.

    `requested_target` restricts the choice to that object, which must also be in the cube.
    """
    overrides = world.rules.hooked(INTERACTION_OVERRIDES).values()
    if world.stat(BOLDNESS, ghost) and not any(
        override(world, ghost, requested_target) for override in overrides
    ):
        targets = [target for target in in_cube(world, ghost) if requested_target in (None, target)]
        is_requested = requested_target is not None
        _perform_random_interaction(
            world, ghost, find_possible_interactions(world, ghost, targets, is_requested)
        )


def interact_with(
    world: World, ghost: Entity, targets: Iterable[Entity], interaction_id: str | None = None
) -> Entity | None:
    """Interact with one of `targets` at any distance, and return that target or None.

    `interaction_id` restricts the choice to that interaction.
    """
    targets_by_interaction = {
        key: candidates
        for key, candidates in find_possible_interactions(world, ghost, targets).items()
        if interaction_id in (None, key)
    }
    return _perform_random_interaction(world, ghost, targets_by_interaction)


def _perform_random_interaction(
    world: World, ghost: Entity, targets_by_interaction: dict[str, list[Entity]]
) -> Entity | None:
    """Pick an interaction by weight, then a target uniformly, and perform it.

    Returns the target, or None if `targets_by_interaction` is empty.
    """
    if not targets_by_interaction:
        return None
    rng = world.random("interactions")
    if "throw" in targets_by_interaction and rng.chance(world.stat(THROW_PRIORITY_CHANCE, ghost)):
        interaction_id = "throw"
    else:
        weights = {key: world.stat(INTERACTION_WEIGHT, key) for key in targets_by_interaction}
        interaction_id = rng.weighted(weights)
    target = rng.choice(targets_by_interaction[interaction_id])
    get_effect(world, interaction_id).apply(world, ghost, target)
    record_interaction(world, target, interaction_id)
    return target


def record_interaction(world: World, target: Entity, interaction_id: str) -> None:
    """Apply everything that follows an interaction on `target`, except its `Effect`.

    That is the shake animation, the EMF source, the statistics, the event and the sound.
    """
    definition, position = (
        world.table(InteractionDefinition)[interaction_id],
        place_of(world, target),
    )
    world.get(target, Touchable).animated_until = world.time + definition.seconds
    emf_level = (
        world.random("emf").choice(definition.emf) if definition.emf[1:] else definition.emf[0]
    )
    emf_level = leave_emf(
        world,
        position,
        emf_level,
        can_be_emf5=definition.counts,
        photo_position=_find_photo_point(world, target),
    )
    if definition.counts:
        world.single(ContractStatistics).interactions += 1
        world.emit(Interaction(target, interaction_id, emf_level))
    turned_off = definition.off_sound and not world.has(target, AppearanceOverride)
    if sound := definition.off_sound if turned_off else definition.sound:
        world.emit(Noise(sound, position))


def _find_photo_point(world: World, target: Entity) -> Point:
    """Return the position at which an interaction on `target` can be photographed."""
    position, photo_point = place_of(world, target), world.find(target, PhotoPoint)
    if photo_point is None:
        return position
    room = room_at(world, position)
    for _other, (other, other_position) in world.query(Thing, Position):
        if other.kind == photo_point.beside and room_at(world, other_position.point) == room:
            return other_position.point
    dx, dy = rotate_vector(*photo_point.offset, world.get(target, Facing).degrees)
    return Point(position.x + dx, position.y + dy, position.floor)


def setup(mod: Mod) -> None:
    """Register the interaction config, table and parts, and the `interact` deed."""
    mod.figures("interaction", InteractionConfig)
    mod.table("interactions", InteractionDefinition)
    mod.parts(Touchable, PhotoPoint)
    mod.hook(DEEDS, "interact", interact)
