"""The `power_surge` trait: the ghost's power drains one investigator while the breaker is on."""

from game.components.ghost import PowerTried
from game.components.light import Power
from game.engine.component import component
from game.engine.mod import Mod
from game.engine.rules import Rules
from game.engine.text import _, later
from game.engine.world import World
from game.systems.emf.sources import leave_emf
from game.systems.lights.power import get_breaker
from game.systems.queries import apart, living_near, place_of, room_of
from game.systems.sanity.change import change_sanity
from game.traits.tells import show_tell


@component("power_surge")
class PowerSurge:
    """Takes `cost` sanity in its room or within `range` metres. `emf` is the level it leaves."""

    cost: float
    range: float
    emf: int

    def tell(self, _rules: Rules) -> str:
        """Return the trait's journal description."""
        return _(
            "While the power is on, it can take {cost:g} sanity from someone in its room or "
            "within {range:g} m. That leaves EMF at the breaker.",
            cost=self.cost,
            range=self.range,
        )


def _on_power_tried(world: World, event: PowerTried) -> None:
    """Drain the nearest eligible investigator and leave EMF at the breaker, if it is on."""
    trait = world.find(event.ghost, PowerSurge)
    if not trait or not world.single(Power).on:
        return
    position, room = place_of(world, event.ghost), room_of(world, event.ghost)
    for investigator in living_near(world, position):
        if (
            apart(place_of(world, investigator), position) <= trait.range
            or room_of(world, investigator) == room
        ):
            sanity_lost = -change_sanity(world, investigator, -trait.cost, "power")
            leave_emf(world, place_of(world, get_breaker(world)), trait.emf)
            text = later("With the power on, it took {cost} sanity at a stroke, unseen.")
            show_tell(
                world,
                trait,
                text,
                [investigator] if sanity_lost else [],
                tell_id="power_surge",
                cost=sanity_lost,
            )
            return


def setup(mod: Mod) -> None:
    """Register `PowerSurge` and its power."""
    mod.parts(PowerSurge)
    mod.on(PowerTried, _on_power_tried)
