"""The `cold_blooded` trait: hunt speed depends on the temperature."""

from game.components.hunt import HuntAppearance
from game.components.light import Power
from game.engine.component import component
from game.engine.mod import Mod
from game.engine.rules import Rules
from game.engine.system import Phase, System
from game.engine.text import _, later
from game.engine.world import Entity, World
from game.systems.hunt.speed import HUNT_PACE
from game.systems.queries import place_of
from game.systems.rooms.temperature import get_temperature_at
from game.traits.queries import ThresholdTable, look_up_threshold
from game.traits.tells import show_tell, watch_hunts
from game.traits.witnesses import show_speed_tell, who_sees


@component("cold_blooded")
class ColdBlooded:
    """Maps the temperature in °C to a hunt speed in m/s through `speeds`."""

    speeds: ThresholdTable

    def tell(self, _rules: Rules) -> str:
        """Return the trait's journal description."""
        return _(
            "It hunts at {warm:g} m/s in warm rooms and {cold:g} in freezing ones. With the "
            "power off, its breath shows.",
            warm=self.speeds[0][1],
            cold=self.speeds[-1][1],
        )


class FrostyBreath(System):
    """Makes the hunting ghost's breath visible while the power is off."""

    phase = Phase.HUNT
    derives = True

    def process(self, dt: float) -> None:
        for _ghost, (_trait, appearance) in self.world.query(ColdBlooded, HuntAppearance):
            appearance.shows_breath = not self.world.single(Power).on


def _get_temperature_speed(world: World, ghost: Entity) -> float | None:
    """Return the speed in m/s for the temperature at the position of `ghost`."""
    trait = world.find(ghost, ColdBlooded)
    return (
        look_up_threshold(trait.speeds, get_temperature_at(world, place_of(world, ghost)))
        if trait
        else None
    )


def _show_temperature_tells(world: World, ghost: Entity, trait: ColdBlooded) -> None:
    """Show the speed tell, and the breath tell if the breath is visible."""
    position = place_of(world, ghost)
    text = later("Its speed followed the temperature: {speed} m/s at {degrees} °C.")
    show_speed_tell(
        world,
        ghost,
        trait,
        text,
        tell_id="temperature_speed",
        degrees=round(get_temperature_at(world, position)),
    )
    if world.get(ghost, HuntAppearance).shows_breath:
        text = later("With the power off, its breath showed as it hunted.")
        show_tell(world, trait, text, who_sees(world, position), tell_id="visible_breath")


def setup(mod: Mod) -> None:
    """Register `ColdBlooded`, its system, its speed modifier and its tells."""
    mod.parts(ColdBlooded)
    mod.systems(FrostyBreath)
    mod.replace(HUNT_PACE, later("the room's temperature"), _get_temperature_speed)
    watch_hunts(mod, ColdBlooded, _show_temperature_tells)
