"""The `feeds_on_fear` trait: hunt speed depends on the team's sanity."""

from game.engine.component import component
from game.engine.mod import Mod
from game.engine.rules import Rules
from game.engine.text import _, later
from game.engine.world import Entity, World
from game.systems.hunt.speed import HUNT_PACE
from game.systems.sanity.change import team_sanity
from game.traits.queries import ThresholdTable, look_up_threshold
from game.traits.tells import watch_hunts
from game.traits.witnesses import show_speed_tell


@component("feeds_on_fear")
class FeedsOnFear:
    """Maps the team's sanity to a hunt speed in m/s through `speeds`."""

    speeds: ThresholdTable

    def tell(self, _rules: Rules) -> str:
        """Return the trait's journal description."""
        return _(
            "The lower the team's sanity, the faster it hunts: from {slow:g} to {fast:g} m/s.",
            slow=self.speeds[0][1],
            fast=self.speeds[-1][1],
        )


def _get_sanity_speed(world: World, ghost: Entity) -> float | None:
    """Return the speed in m/s for the team's current sanity."""
    trait = world.find(ghost, FeedsOnFear)
    return look_up_threshold(trait.speeds, team_sanity(world)) if trait else None


def _show_speed_tell(world: World, ghost: Entity, trait: FeedsOnFear) -> None:
    """Show the speed tell, with the team's sanity."""
    text = later("Its speed followed the team's sanity: {speed} m/s at {sanity}.")
    show_speed_tell(
        world, ghost, trait, text, tell_id="sanity_speed", sanity=round(team_sanity(world))
    )


def setup(mod: Mod) -> None:
    """Register `FeedsOnFear`, its speed modifier and its tell."""
    mod.parts(FeedsOnFear)
    mod.replace(HUNT_PACE, later("team sanity"), _get_sanity_speed)
    watch_hunts(mod, FeedsOnFear, _show_speed_tell)
