"""The `imitates` trait: the ghost periodically takes the traits of another type."""

from dataclasses import field
from typing import ClassVar

from game.components.contract import Setup
from game.components.evidence import EvidenceSeen, WitnessedEvidence
from game.components.ghost import Ghost, GhostType
from game.components.settings import Difficulty, Range
from game.components.tells import TellShown
from game.engine.clock import count_down
from game.engine.component import component
from game.engine.mod import Mod
from game.engine.rules import Rules
from game.engine.system import Phase, System
from game.engine.text import _, later
from game.engine.world import World
from game.systems.ghost.identity import set_behavior_type
from game.systems.queries import is_hunting_or_manifesting
from game.traits.tells import show_tell


@component("imitates")
class Imitates:
    """Selects a type to imitate after `wait` seconds, then at intervals drawn from `every`."""

    copies_others: ClassVar[bool] = True

    wait: float
    every: Range
    candidate_types: list[str] = field(default_factory=list)  # consistent with its tells

    def tell(self, _rules: Rules) -> str:
        """Return the trait's journal description."""
        return _(
            "It copies another type's behavior, never its evidence, and picks anew every {low:g} "
            "to {high:g} s.",
            low=self.every[0],
            high=self.every[1],
        )


class Imitation(System):
    """Selects a different type when the timer expires, or at once if none is imitated.

    A timed change is postponed while the ghost hunts or manifests.
    """

    phase = Phase.GHOST
    derives = True

    def process(self, dt: float) -> None:
        world = self.world
        for ghost, (trait, identity) in world.query(Imitates, Ghost):
            trait.wait = count_down(trait.wait, dt * world.single(Setup).begun)
            is_due = not trait.wait and not is_hunting_or_manifesting(world, ghost)
            if is_due or identity.acts_as == identity.type:
                rng = world.random("imitates")
                imitable_types = [
                    type_id
                    for type_id, definition in world.table(GhostType).items()
                    if "imitates" not in definition.traits
                ]
                set_behavior_type(
                    world,
                    ghost,
                    rng.choice(
                        [type_id for type_id in imitable_types if type_id != identity.acts_as]
                    ),
                )
                trait.wait = trait.wait or rng.uniform(*trait.every)


def _on_tell_shown(world: World, event: TellShown) -> None:
    """Narrow `candidate_types` to the tell's types, and show a tell if none remains."""
    for ghost, trait in world.each(Imitates):
        if world.get(ghost, Ghost).type in event.types:
            continue
        consistent_types = [type_id for type_id in trait.candidate_types if type_id in event.types]
        if trait.candidate_types and not consistent_types:
            show_tell(
                world,
                trait,
                later("It showed the tells of two different types."),
                [event.who],
                tell_id="conflicting_tells",
            )
        trait.candidate_types = consistent_types or list(event.types)


def _on_evidence_seen(world: World, event: EvidenceSeen) -> None:
    """Show a tell if the team has seen more evidence types than the difficulty provides."""
    for _ghost, trait in world.each(Imitates):
        seen_evidence = {
            evidence_id
            for _investigator, witnessed in world.each(WitnessedEvidence)
            for evidence_id in witnessed.times
        }
        if len(seen_evidence) > world.given(Difficulty).evidence:
            text = later("It showed one more kind of evidence than a ghost can have here.")
            show_tell(world, trait, text, [event.who], tell_id="extra_evidence")


def setup(mod: Mod) -> None:
    """Register `Imitates`, its system and its tells."""
    mod.parts(Imitates)
    mod.systems(Imitation)
    mod.on(TellShown, _on_tell_shown)
    mod.on(EvidenceSeen, _on_evidence_seen)
