"""The `ages` trait: the ghost becomes slower and less active as it spends time near people."""

from game.components.contract import Setup
from game.components.ghost import Ghost, TraitsChanged
from game.components.settings import Range
from game.engine.clock import count_down
from game.engine.component import component
from game.engine.mod import Mod
from game.engine.rules import Rules
from game.engine.system import Phase, System
from game.engine.text import _, later
from game.engine.world import Entity, World
from game.systems.cursed.ouija import YEARS_AGED
from game.systems.ghost.decisions import DEED_FACTOR
from game.systems.hunt.attempt import HUNT_THRESHOLD
from game.systems.hunt.speed import HUNT_PACE
from game.systems.queries import company_of
from game.traits.queries import build_ghost_modifier, field_of
from game.traits.tells import watch_hunts
from game.traits.witnesses import show_speed_tell


@component("ages")
class Ages:
    """Increments `age`, up to `oldest`, while an investigator is in the room or within `range`.

    `wait` is the time in seconds until the next check. It restarts at a value from `every` after a
    successful check, and at `retry` otherwise.
    """

    oldest: int
    wait: float
    every: Range
    retry: float
    range: float
    threshold_per_age: float
    speed_per_age: float
    young_factor: float
    factor_per_age: float
    hides_from_age: int
    years_per_age: float = 0.0  # added to the age that the Ouija board reports
    age: int = 0

    def tell(self, _rules: Rules) -> str:
        """Return the trait's journal description."""
        return _(
            "It starts {factor:g} times as active as others, and ages while people are near. "
            "Each of "
            "{oldest} ages calms it, and takes {threshold:g} off its threshold and {speed:g} m/s "
            "off its speed.",
            factor=self.young_factor,
            oldest=self.oldest,
            threshold=-self.threshold_per_age,
            speed=-self.speed_per_age,
        )

    def compute_decision_multiplier(self, decision: str) -> float | None:
        """Return the multiplier on the chance of `decision`, or None if age does not affect it."""
        if decision == "manifest" and self.age >= self.hides_from_age:
            return 0.0
        is_affected = decision in ("interact", "manifest")
        return self.young_factor + self.factor_per_age * self.age if is_affected else None


class Aging(System):
    """Counts `Ages.wait` down once the investigation has begun, then tries to increment the age."""

    phase = Phase.GHOST

    def process(self, dt: float) -> None:
        world = self.world
        for ghost, trait in world.each(Ages):
            trait.wait = count_down(trait.wait, dt * world.single(Setup).begun)
            if not trait.wait:
                trait.wait = trait.retry
                if company_of(world, ghost, trait.range):
                    trait.age = min(trait.oldest, trait.age + 1)
                    trait.wait = world.random("ages").uniform(*trait.every)


def _on_traits_changed(world: World, event: TraitsChanged) -> None:
    """Assign a random age to a ghost that has this trait only through imitation."""
    trait = world.find(event.ghost, Ages)
    if trait and world.get(event.ghost, Ghost).type != event.acts_as:
        trait.age = world.random("ages").integer(0, trait.oldest)


def _show_speed_tell(world: World, ghost: Entity, trait: Ages) -> None:
    """Show the speed tell for a young or an aged ghost."""
    if trait.age:
        tell_id = "aged_speed"
        text = later("Time with people had aged it: it hunted at a steady {speed} m/s.")
    else:
        tell_id = "young_speed"
        text = later("Still young, it hunted at a steady {speed} m/s, seeing anyone or not.")
    show_speed_tell(world, ghost, trait, text, tell_id=tell_id)


def setup(mod: Mod) -> None:
    """Register `Ages`, its system, its stat modifiers and its tell."""
    mod.parts(Ages)
    mod.systems(Aging)
    mod.on(TraitsChanged, _on_traits_changed)
    mod.add(
        HUNT_THRESHOLD,
        later("age"),
        field_of(Ages, lambda trait: trait.threshold_per_age * trait.age),
    )
    mod.add(HUNT_PACE, later("age"), field_of(Ages, lambda trait: trait.speed_per_age * trait.age))
    mod.add(YEARS_AGED, later("age"), field_of(Ages, lambda trait: trait.years_per_age * trait.age))
    mod.multiply(
        DEED_FACTOR, later("age"), build_ghost_modifier(Ages, Ages.compute_decision_multiplier)
    )
    watch_hunts(mod, Ages, _show_speed_tell)
