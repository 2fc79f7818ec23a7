"""The `thrower` trait: more frequent and stronger throws, and a power that throws every prop."""

from game.components.ghost import PowerTried
from game.components.interaction import Projectile, ThrowConfig, Thrown, Touchable
from game.components.investigator import Alive
from game.components.room import InRoom
from game.components.settings import Range
from game.components.tells import TellConfig
from game.engine.component import component
from game.engine.mod import Mod
from game.engine.rules import Rules
from game.engine.text import _, later
from game.engine.world import Entity, World
from game.systems.hunt.hunt_interactions import HUNT_THROW_CHANCE
from game.systems.interactions.cube import in_cube
from game.systems.interactions.selection import THROW_PRIORITY_CHANCE, record_interaction
from game.systems.interactions.throwing import THROW_POWER, launch_prop, sample_throw_power
from game.systems.queries import place_of
from game.systems.sanity.change import change_sanity
from game.traits.queries import field_of
from game.traits.tells import show_tell
from game.traits.witnesses import who_sees


@component("thrower")
class Thrower:
    """Raises the chance and strength of throws.

    `throw_first` is the chance that an interaction tries a throw before any other kind. A throw
    uses `strong_power` with probability `strong_chance`. The power costs `cost_per_prop` sanity for
    each prop thrown.
    """

    throw_first: float
    hunt_throw_chance: float
    strong_chance: float
    strong_power: Range
    cost_per_prop: float

    def tell(self, _rules: Rules) -> str:
        """Return the trait's journal description."""
        return _(
            "It throws more often and harder than any other. It can hurl everything round it at "
            "once, even in the light, at {cost:g} sanity an object.",
            cost=self.cost_per_prop,
        )


def _on_power_tried(world: World, event: PowerTried) -> None:
    """Throw every resting prop in the interaction cube, and drain the investigators in it."""
    if not (trait := world.find(event.ghost, Thrower)):
        return
    props = [
        entity
        for entity in in_cube(world, event.ghost)
        if "throw" in world.get(entity, Touchable).kinds and not world.has(entity, Projectile)
    ]
    for prop in props:
        launch_prop(world, prop, sample_throw_power(world, trait.strong_power))
        record_interaction(world, prop, "throw")
    for investigator in in_cube(world, event.ghost, Alive):
        if world.has(investigator, InRoom):
            change_sanity(world, investigator, -trait.cost_per_prop * len(props), "power")
    if len(props) >= world.given(TellConfig).many_throws:
        witnesses = who_sees(world, place_of(world, event.ghost))
        show_tell(
            world,
            trait,
            later("It hurled {count} things at once."),
            witnesses,
            tell_id="multiple_throws",
            count=len(props),
        )


def _roll_strong_throw_power(world: World, ghost: Entity) -> float | None:
    """Return a power drawn from `strong_power` with probability `strong_chance`, else None."""
    trait = world.find(ghost, Thrower)
    if trait and world.random("throws").chance(trait.strong_chance):
        return sample_throw_power(world, trait.strong_power)
    return None


def _on_thrown(world: World, event: Thrown) -> None:
    """Show a tell if the throw's power exceeds the default maximum."""
    for _ghost, trait in world.each(Thrower):
        if event.power > world.given(ThrowConfig).power[1]:
            text = later("It threw something harder than others can.")
            show_tell(
                world,
                trait,
                text,
                who_sees(world, place_of(world, event.object)),
                tell_id="strong_throw",
            )


def setup(mod: Mod) -> None:
    """Register `Thrower`, its power, its stat modifiers and its tell."""
    mod.parts(Thrower)
    mod.on(PowerTried, _on_power_tried)
    label = later("thrower")
    mod.add(THROW_PRIORITY_CHANCE, label, field_of(Thrower, lambda trait: trait.throw_first))
    mod.replace(HUNT_THROW_CHANCE, label, field_of(Thrower, lambda trait: trait.hunt_throw_chance))
    mod.replace(THROW_POWER, label, _roll_strong_throw_power)
    mod.on(Thrown, _on_thrown)
