"""The `fears_flame` trait: nearby flames block hunts, and extinguishing several starts one."""

from game.components.hunt import Hunting
from game.components.investigator import Investigator
from game.components.tools import BlownOut, ToolConfig
from game.engine.component import component
from game.engine.mod import Mod
from game.engine.rules import Rules
from game.engine.text import _, later
from game.engine.world import Entity, World
from game.systems.gear.flames import (
    BLOW_OUT_CHANCE,
    MAX_BLOW_OUT_INTERVAL,
    blow_out_flame,
    find_lit_flames,
)
from game.systems.ghost.decisions import URGES
from game.systems.hunt.attempt import (
    HUNT_CHANCE,
    HUNT_THRESHOLD,
    WARDS,
    Ward,
    attempt_hunt_at_any_sanity,
)
from game.systems.queries import living, living_on_site, place_of
from game.traits.tells import show_tell
from game.traits.witnesses import who_sees


@component("fears_flame")
class FearsFlame:
    """Extinguishes a flame within `range` metres instead of hunting.

    `threshold` is the hunt threshold near a flame. The ghost attempts a hunt after every
    `hunts_every` flames. Each death removes `sooner_per_death` seconds from the maximum interval
    between attempts to blow out a flame.
    """

    range: float
    threshold: float
    hunts_every: int
    blow_out_chance: list[float]  # indexed by the number of dead investigators
    sooner_per_death: float
    extinguished_count: int = 0

    def tell(self, _rules: Rules) -> str:
        """Return the trait's journal description."""
        return _(
            "A flame within {range:g} m lowers its threshold to {threshold:g}, and goes out in "
            "place of a hunt. After every {count} flames that it puts out, it tries to hunt at "
            "any sanity.",
            range=self.range,
            threshold=self.threshold,
            count=self.hunts_every,
        )


def _count_dead_investigators(world: World) -> int:
    """Return the number of dead investigators."""
    return len(world.each(Investigator)) - len(living(world))


def _find_nearby_flames(world: World, ghost: Entity) -> list[Entity]:
    """Return the lit flames in range of `ghost`, or an empty list if it lacks the trait."""
    trait = world.find(ghost, FearsFlame)
    return find_lit_flames(world, ghost, trait.range) if trait else []


def _try_block_hunt(world: World, ghost: Entity) -> bool:
    """Extinguish one nearby flame, and return whether there was one to block the hunt."""
    if flames := _find_nearby_flames(world, ghost):
        witnesses = who_sees(world, place_of(world, flames[0]))
        text = later("It put out a flame in place of a hunt.")
        show_tell(
            world, world.get(ghost, FearsFlame), text, witnesses, tell_id="flame_blocked_hunt"
        )
        blow_out_flame(world, ghost, flames[0])
    return bool(flames)


def _on_blown_out(world: World, _event: BlownOut) -> None:
    """Increment `extinguished_count`."""
    for _ghost, trait in world.each(FearsFlame):
        trait.extinguished_count += 1


def _try_pending_hunt(world: World, ghost: Entity) -> bool:
    """Attempt a hunt at any sanity once `extinguished_count` reaches `hunts_every`.

    Returns whether an attempt was made.
    """
    trait = world.find(ghost, FearsFlame)
    if not trait or trait.extinguished_count < trait.hunts_every:
        return False
    trait.extinguished_count -= trait.hunts_every
    was_attempted = attempt_hunt_at_any_sanity(world, ghost)
    if world.has(ghost, Hunting):
        text = later("It put out {count} flames, and then it hunted.")
        show_tell(
            world,
            trait,
            text,
            living_on_site(world),
            tell_id="hunt_after_flames",
            count=trait.hunts_every,
        )
    return was_attempted


def _get_hunt_chance(world: World, ghost: Entity) -> float | None:
    """Return 0 while a flame-triggered hunt is pending, so that it precedes the ordinary roll."""
    trait = world.find(ghost, FearsFlame)
    return 0.0 if trait and trait.extinguished_count >= trait.hunts_every else None


def _get_hunt_threshold(world: World, ghost: Entity) -> float | None:
    """Return the trait's `threshold` if a flame is in range."""
    return world.get(ghost, FearsFlame).threshold if _find_nearby_flames(world, ghost) else None


def _get_blow_out_chance(world: World, ghost: Entity) -> float | None:
    """Return the `blow_out_chance` entry for the number of deaths, clamped to the last entry."""
    trait = world.find(ghost, FearsFlame)
    return (
        trait.blow_out_chance[min(_count_dead_investigators(world), len(trait.blow_out_chance) - 1)]
        if trait
        else None
    )


def _compute_max_blow_out_interval(world: World, ghost: Entity) -> float | None:
    """Return the upper bound of `flame_timer` in seconds, reduced for each death."""
    trait, (min_seconds, max_seconds) = (
        world.find(ghost, FearsFlame),
        world.given(ToolConfig).flame_timer,
    )
    return (
        max(min_seconds, max_seconds - trait.sooner_per_death * _count_dead_investigators(world))
        if trait
        else None
    )


def setup(mod: Mod) -> None:
    """Register `FearsFlame`, its ward, its flame-triggered hunt and its stat modifiers."""
    mod.parts(FearsFlame)
    mod.on(BlownOut, _on_blown_out)
    mod.hook(WARDS, "flame", Ward(_try_block_hunt, rank=-1))
    mod.hook(URGES, "revenge", _try_pending_hunt)
    mod.replace(HUNT_CHANCE, later("a hunt is already owed"), _get_hunt_chance)
    mod.replace(HUNT_THRESHOLD, later("a flame"), _get_hunt_threshold)
    mod.replace(BLOW_OUT_CHANCE, later("the dead"), _get_blow_out_chance)
    mod.replace(MAX_BLOW_OUT_INTERVAL, later("the dead"), _compute_max_blow_out_interval)
