"""The `sudden_hunt` trait: the ghost's power may start a hunt at any sanity."""

from game.components.ghost import PowerTried
from game.components.hunt import Hunting
from game.engine.component import component
from game.engine.mod import Mod
from game.engine.rules import Rules
from game.engine.text import _, later
from game.engine.world import World
from game.systems.hunt.attempt import HUNT_THRESHOLD, SENSED_SANITY, attempt_hunt_at_any_sanity
from game.systems.queries import living_on_site
from game.traits.tells import show_tell


@component("sudden_hunt")
class SuddenHunt:
    """Attempts a hunt with probability `chance` each time the ghost uses its power."""

    chance: float

    def tell(self, _rules: Rules) -> str:
        """Return the trait's journal description."""
        return _("Rarely, it hunts at any sanity at all.")


def _on_power_tried(world: World, event: PowerTried) -> None:
    """Roll for a hunt, and show a tell if one starts at or above the hunt threshold."""
    trait = world.find(event.ghost, SuddenHunt)
    if trait and world.random("sudden_hunt").chance(trait.chance):
        sanity = world.stat(SENSED_SANITY, event.ghost)
        is_above_threshold = sanity >= world.stat(HUNT_THRESHOLD, event.ghost)
        was_attempted = attempt_hunt_at_any_sanity(world, event.ghost)
        if was_attempted and is_above_threshold and world.has(event.ghost, Hunting):
            text = later("Unprovoked, it hunted at {sanity} sanity.")
            show_tell(
                world, trait, text, living_on_site(world), tell_id="sudden_hunt", sanity=int(sanity)
            )


def setup(mod: Mod) -> None:
    """Register `SuddenHunt` and its power."""
    mod.parts(SuddenHunt)
    mod.on(PowerTried, _on_power_tried)
