"""The `dread_gaze` trait: line of sight to the embodied ghost drains sanity."""

from game.engine.component import component
from game.engine.mod import Mod
from game.engine.rules import Rules
from game.engine.system import Phase, System
from game.engine.text import _, later
from game.systems.hunt.heartbeat import is_exposed_to
from game.systems.queries import living_on_site
from game.systems.sanity.change import change_sanity
from game.traits.tells import show_tell


@component("dread_gaze")
class DreadGaze:
    """Drains `rate` sanity per second from investigators in sight within `range` metres."""

    rate: float
    range: float

    def tell(self, _rules: Rules) -> str:
        """Return the trait's journal description."""
        return _(
            "While it shows itself, it drains {rate:g} sanity a second from anyone in sight "
            "within {range:g} m.",
            rate=self.rate,
            range=self.range,
        )


class Dread(System):
    """Applies the `DreadGaze` drain to each exposed investigator, and shows the tell."""

    phase = Phase.SANITY

    def process(self, dt: float) -> None:
        world = self.world
        for ghost, trait in world.each(DreadGaze):
            for investigator in living_on_site(world):
                if is_exposed_to(world, investigator, ghost, trait.range):
                    sanity_change = change_sanity(world, investigator, -trait.rate * dt, "gaze")
                    text = later("The mere sight of it drained {rate} sanity a second.")
                    show_tell(
                        world,
                        trait,
                        text,
                        [investigator] if sanity_change else [],
                        tell_id="gaze_drain",
                        rate=trait.rate,
                    )


def setup(mod: Mod) -> None:
    """Register `DreadGaze` and its system."""
    mod.parts(DreadGaze)
    mod.systems(Dread)
