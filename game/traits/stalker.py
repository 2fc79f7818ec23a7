"""The `stalker` trait: the ghost targets one investigator until that investigator dies."""

from typing import Annotated

from pydantic import Field

from game.components.evidence import DotsBegan, VisibleInDots
from game.components.ghost import Decided, GhostConfig, Manifesting, PathFollower
from game.components.hunt import Hunting
from game.components.investigator import Alive
from game.components.sanity import Sanity
from game.engine.component import component
from game.engine.mod import Mod
from game.engine.rules import Rules
from game.engine.system import Phase, System
from game.engine.text import _, later
from game.engine.world import Entity, World
from game.systems.ghost.manifestation import TOUCH_COST
from game.systems.ghost.roaming import LONG_ROAM_CHANCE
from game.systems.ghost.walking import truncate_path, walk_to
from game.systems.hunt.attempt import SENSED_SANITY
from game.systems.hunt.senses import TARGET_INTEREST, can_see_investigator
from game.systems.queries import living, living_on_site, place_of
from game.traits.queries import find_visit_targets
from game.traits.tells import show_tell, watch_hunts
from game.traits.witnesses import who_sees


@component("stalker")
class Stalker:
    """Roams toward `target`, hunts by their sanity, and ignores others while they are inside.

    `step_chance` (a step toward the target) and `long_chance` (a long roam) are both fractions of
    all roams. Touching the manifestation kind `song` costs the target `song_cost` sanity.
    """

    step_chance: Annotated[float, Field(ge=0, lt=1)]
    long_chance: float
    song: str
    song_cost: float
    target: Entity | None = None

    def tell(self, _rules: Rules) -> str:
        """Return the trait's journal description."""
        return _(
            "It picks one target, creeps toward them, and hunts by their sanity alone. While they "
            "are inside it harms nobody else. Touching it as it sings costs them {cost:g}. "
            "{long:.0%} of its roams from home are long.",
            long=self.long_chance,
            cost=self.song_cost,
        )


class StalkerTarget(System):
    """Selects a random living investigator whenever the ghost has no living target."""

    phase = Phase.GHOST
    derives = True

    def process(self, dt: float) -> None:
        for _ghost, trait in self.world.each(Stalker):
            if trait.target is None or not self.world.has(trait.target, Alive):
                candidates = living(self.world)
                trait.target = (
                    self.world.random("stalker").choice(candidates) if candidates else None
                )


def _find_target_on_site(world: World) -> tuple[Entity, Stalker, Entity] | None:
    """Return (ghost, trait, target) if the target is alive and on the site."""
    for ghost, trait in world.each(Stalker):
        if trait.target and trait.target in living_on_site(world):
            return ghost, trait, trait.target
    return None


def _find_reachable_target(world: World) -> tuple[Entity, Stalker, Entity] | None:
    """Return (ghost, trait, target) if the ghost may enter the target's room."""
    target_match = _find_target_on_site(world)
    return (
        target_match
        if target_match and target_match[2] in find_visit_targets(world, target_match[0])
        else None
    )


def _compute_long_roam_chance(world: World, ghost: Entity) -> float | None:
    """Return `long_chance` conditional on the roam not being a step toward the target."""
    if not (trait := world.find(ghost, Stalker)):
        return None
    return trait.long_chance / (1 - trait.step_chance if _find_reachable_target(world) else 1)


def _on_decided(world: World, event: Decided) -> None:
    """Replace a roam with a short walk toward the target, with probability `step_chance`."""
    if event.deed == "roam" and (target_match := _find_reachable_target(world)):
        ghost, trait, target = target_match
        should_approach = not world.has(ghost, VisibleInDots) and world.random("stalker").chance(
            trait.step_chance
        )
        if should_approach and walk_to(world, ghost, place_of(world, target), "stalk"):
            truncate_path(world.get(ghost, PathFollower), world.given(GhostConfig).short_roam)


def _on_dots_began(world: World, event: DotsBegan) -> None:
    """Direct the D.O.T.S. walk at the target, if the target is reachable."""
    if target_match := _find_reachable_target(world):
        walk_to(world, event.ghost, place_of(world, target_match[2]), "dots")
        world.get(event.ghost, PathFollower).timeout_seconds = world.get(
            event.ghost, VisibleInDots
        ).remaining_seconds


def _get_interest_multiplier(world: World, investigator: Entity) -> float | None:
    """Return 0 if `investigator` is not the target and the target is on the site."""
    target_match = _find_target_on_site(world)
    return 0.0 if target_match and target_match[2] != investigator else None


def _get_target_sanity(world: World, ghost: Entity) -> float | None:
    """Return the target's sanity, which replaces the team's in hunt checks."""
    trait = world.find(ghost, Stalker)
    return world.get(trait.target, Sanity).value if trait and trait.target else None


def _get_touch_cost(world: World, ghost: Entity) -> float | None:
    """Return `song_cost` while `ghost` performs its `song` manifestation for the target."""
    trait, manifestation = world.find(ghost, Stalker), world.find(ghost, Manifesting)
    is_singing_to_target = (
        trait
        and manifestation
        and (manifestation.kind, manifestation.target) == (trait.song, trait.target)
    )
    return trait.song_cost if trait and is_singing_to_target else None


def _show_ignored_investigator_tell(world: World, ghost: Entity, trait: Stalker) -> None:
    """Show a tell to a non-target investigator whom the hunting `ghost` sees and ignores."""
    if _find_target_on_site(world) and not world.get(ghost, Hunting).blind:
        viewers = who_sees(world, place_of(world, ghost))
        ignored_investigators = (
            investigator
            for investigator in viewers
            if investigator != trait.target and can_see_investigator(world, ghost, investigator)
        )
        show_tell(
            world,
            trait,
            later("As it hunted, it ignored someone in plain sight."),
            ignored_investigators,
            tell_id="ignored_non_target",
        )


def setup(mod: Mod) -> None:
    """Register `Stalker`, its system, its event handlers, its stat modifiers and its tell."""
    mod.parts(Stalker)
    mod.systems(StalkerTarget)
    mod.on(Decided, _on_decided)
    mod.on(DotsBegan, _on_dots_began)
    mod.replace(LONG_ROAM_CHANCE, later("stalker"), _compute_long_roam_chance)
    mod.multiply(TARGET_INTEREST, later("not its target"), _get_interest_multiplier)
    mod.replace(SENSED_SANITY, later("its target"), _get_target_sanity)
    mod.replace(TOUCH_COST, later("sung to"), _get_touch_cost)
    watch_hunts(mod, Stalker, _show_ignored_investigator_tell)
