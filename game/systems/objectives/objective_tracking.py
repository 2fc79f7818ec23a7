"""Feat counting, the random selection of a contract's objectives, and the bone."""

from collections.abc import Callable

from game.components.contract import ContractStarted
from game.components.gear import Gear, GearBrought
from game.components.noise import Noise
from game.components.reward import (
    Bone,
    ObjectiveDefinition,
    ObjectiveMet,
    ObjectiveProgress,
    PayConfig,
)
from game.components.settings import Difficulty
from game.components.spatial import Name, Position, Sprite
from game.engine.mod import Mod
from game.engine.rules import Hook
from game.engine.text import _
from game.engine.world import ROOT, Entity, World
from game.site.site import Site
from game.systems.cursed.curse import sample_walkable_point
from game.systems.hunt.attempt import HUNT_THRESHOLD
from game.systems.investigator.manual_interaction import HANDLES, Handle
from game.systems.queries import living, place_of, the_ghost
from game.systems.sanity.drain import DRAIN_FACTOR

# Preconditions by objective id. Each returns whether the current ghost and difficulty allow the
# objective to be selected.
ALLOWED: Hook[Callable[[World], bool]] = Hook("allowed")
BONE = "bone"
_BONE_SIZE = 0.36


def achieve(world: World, feat: str) -> None:
    """Increment the count of the feat id `feat`.

    The first time, emit `ObjectiveMet` if the contract has an objective with the same id.
    """
    progress = world.single(ObjectiveProgress)
    if feat in progress.objectives and feat not in progress.achievement_counts:
        world.emit(ObjectiveMet(feat))
    progress.achievement_counts[feat] = progress.achievement_counts.get(feat, 0) + 1


def achieve_once(world: World, feat_id: str) -> None:
    """Count `feat_id` unless it has already been counted."""
    if feat_id not in world.single(ObjectiveProgress).achievement_counts:
        achieve(world, feat_id)


def can_sanity_fall_below(world: World, threshold: float) -> bool:
    """Return whether passive drain or the starting value can put sanity below `threshold`.

    Random events and cursed possessions are ignored, so that no objective depends on them.
    """
    has_drain = world.stat(DRAIN_FACTOR, living(world)[0]) > 0
    return has_drain or world.given(Difficulty).sanity < threshold


def _draw_objectives(world: World) -> list[str]:
    """Return the ids of random objectives from those that are achievable."""
    available_gear = {gear.kind for _item, gear in world.each(Gear)}
    rng = world.random("objectives")
    preconditions = world.rules.hooked(ALLOWED)
    threshold = world.stat(HUNT_THRESHOLD, the_ghost(world))
    can_hunt = not world.given(Difficulty).friendly and can_sanity_fall_below(world, threshold)
    candidates = [
        objective_id
        for objective_id, objective in world.table(ObjectiveDefinition).items()
        if set(objective.needs) <= available_gear
        and (can_hunt or not objective.needs_hunts)
        and (objective_id not in preconditions or preconditions[objective_id](world))
    ]
    objective_count = min(len(candidates), world.given(PayConfig).objectives)
    return [
        candidates.pop(rng.integer(0, len(candidates) - 1)) for _index in range(objective_count)
    ]


def _select_objectives(world: World, _event: ContractStarted) -> None:
    """Choose the contract's objectives."""
    world.add(ROOT, ObjectiveProgress(_draw_objectives(world)))


def _on_gear_brought(world: World, _event: GearBrought) -> None:
    """Choose the objectives again before the first tick, because the gear decides the choices."""
    if world.clock.tick == 0:
        world.single(ObjectiveProgress).objectives = _draw_objectives(world)


def _spawn_bone(world: World, _event: ContractStarted) -> None:
    """Spawn the bone at a random `bone_spot` of the map, or else at a random walkable point."""
    rng, spawn_points = world.random("bone"), world.given(Site).get_shapes("bone_spot")
    position = rng.choice(spawn_points).point if spawn_points else sample_walkable_point(world, rng)
    world.spawn(
        Name("bone"), Bone(), Position(*position), Sprite("effects/bone", (_BONE_SIZE, _BONE_SIZE))
    )


def _take_bone(world: World, investigator: Entity, bone: Entity) -> None:
    """Delete `bone` and count its feat."""
    world.delete(bone)
    world.emit(Noise("pick_up", place_of(world, investigator), investigator))
    achieve(world, BONE)


def setup(mod: Mod) -> None:
    """Register the objectives table, its event handlers and the bone's handle."""
    mod.table("objectives", ObjectiveDefinition)
    mod.on(ContractStarted, _select_objectives)
    mod.on(ContractStarted, _spawn_bone)
    mod.on(GearBrought, _on_gear_brought)
    mod.hook(HANDLES, "bone", Handle(Bone, lambda _world, _bone: _("Take the bone"), _take_bone))
