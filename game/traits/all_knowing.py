"""The `all_knowing` trait: the hunting ghost always locates its target, and slows near it."""

from game.components.hunt import Hunting
from game.components.settings import Range
from game.engine.clock import count_down
from game.engine.component import component
from game.engine.mod import Mod
from game.engine.rules import Rules
from game.engine.system import Phase, System
from game.engine.text import _, later
from game.engine.world import Entity, World
from game.systems.hunt.senses import (
    TARGET_REVEALED,
    compute_sensed_distance,
    list_targets_by_distance,
)
from game.systems.hunt.speed import HUNT_PACE
from game.systems.queries import the_ghost
from game.traits.tells import watch_hunts
from game.traits.witnesses import show_speed_tell


@component("all_knowing")
class AllKnowing:
    """Tracks `target` through walls, and reselects it at intervals drawn from `retargets`.

    Within `slows_within` metres, the speed is `speed_per_metre` times the distance, and at least
    `slowest`.
    """

    retargets: Range
    slows_within: float
    speed_per_metre: float
    slowest: float
    target: Entity | None = None
    retarget_timer: float = 0.0

    def tell(self, _rules: Rules) -> str:
        """Return the trait's journal description."""
        return _(
            "It always knows where you are, so do not hide: walk away. Within {within:g} m it "
            "slows, down to {slowest:g} m/s.",
            within=self.slows_within,
            slowest=self.slowest,
        )


class Retargeting(System):
    """Targets the nearest investigator when the timer expires or the target is unavailable."""

    phase = Phase.HUNT
    before = ("Chase",)

    def process(self, dt: float) -> None:
        world = self.world
        for ghost, trait in world.each(AllKnowing):
            candidates = list_targets_by_distance(world, ghost) if world.has(ghost, Hunting) else []
            trait.retarget_timer = count_down(trait.retarget_timer, dt)
            if not candidates:
                trait.target = None
            elif not trait.retarget_timer or trait.target not in candidates:
                trait.target = candidates[0]
                trait.retarget_timer = world.random("all_knowing").uniform(*trait.retargets)


def _get_target_detection(world: World, investigator: Entity) -> float | None:
    """Return 1 if `investigator` is the target, so that the ghost senses them anywhere."""
    trait = world.find(the_ghost(world), AllKnowing)
    return 1.0 if trait and trait.target == investigator else None


def _compute_close_range_speed(world: World, ghost: Entity) -> float | None:
    """Return the speed in m/s, or None unless the target is within `slows_within`."""
    if not (trait := world.find(ghost, AllKnowing)):
        return None
    target = trait.target or next(iter(list_targets_by_distance(world, ghost)), None)
    if (
        target is None
        or (distance := compute_sensed_distance(world, ghost, target)) > trait.slows_within
    ):
        return None
    return max(trait.slowest, trait.speed_per_metre * distance)


def _show_slowdown_tell(world: World, ghost: Entity, trait: AllKnowing) -> None:
    """Show the speed tell while `ghost` is slowed near its target."""
    if _compute_close_range_speed(world, ghost) is not None:
        text = later("It came straight for its target, then slowed to {speed} m/s up close.")
        show_speed_tell(world, ghost, trait, text, tell_id="close_range_slowdown")


def setup(mod: Mod) -> None:
    """Register `AllKnowing`, its system, its stat modifiers and its tell."""
    mod.parts(AllKnowing)
    mod.systems(Retargeting)
    mod.add(TARGET_REVEALED, later("its target"), _get_target_detection)
    mod.replace(HUNT_PACE, later("close to its target"), _compute_close_range_speed)
    watch_hunts(mod, AllKnowing, _show_slowdown_tell)
