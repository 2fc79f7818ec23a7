"""The `pounces` trait: the hunting ghost is faster while it chases an investigator."""

from game.components.ghost import PathFollower
from game.components.hunt import Hunting
from game.engine.clock import count_down
from game.engine.component import component
from game.engine.mod import Mod
from game.engine.rules import Rules
from game.engine.system import Phase, System
from game.engine.text import _, later
from game.engine.world import Entity, World
from game.systems.hunt.senses import CHASE_PURPOSE
from game.systems.hunt.speed import HUNT_PACE
from game.traits.queries import field_of
from game.traits.tells import watch_hunts
from game.traits.witnesses import show_speed_tell


@component("pounces")
class Pounces:
    """Adds `gain` m/s during a chase. The bonus decays at `braking` afterwards."""

    gain: float
    braking: float  # m/s per second
    speed_bonus: float = 0.0

    def tell(self, _rules: Rules) -> str:
        """Return the trait's journal description."""
        return _(
            "Once it sees or hears someone it is {gain:g} m/s faster, until it loses them.",
            gain=self.gain,
        )


class Pouncing(System):
    """Sets `speed_bonus` to `gain` in a chase, decays it after, and clears it outside hunts."""

    phase = Phase.HUNT
    after = ("Chase",)

    def process(self, dt: float) -> None:
        for ghost, (trait, path_follower) in self.world.query(Pounces, PathFollower):
            hunt = self.world.find(ghost, Hunting)
            if hunt and (hunt.prey or path_follower.purpose == CHASE_PURPOSE):
                trait.speed_bonus = trait.gain
            else:
                trait.speed_bonus = (
                    count_down(trait.speed_bonus, trait.braking * dt) if hunt else 0.0
                )


def _show_speed_tell(world: World, ghost: Entity, trait: Pounces) -> None:
    """Show the speed tell for the full bonus or for no bonus, but not during the decay."""
    if trait.speed_bonus == trait.gain:
        show_speed_tell(
            world,
            ghost,
            trait,
            later("It noticed someone, and leapt to {speed} m/s."),
            tell_id="chase_speed",
        )
    elif not trait.speed_bonus:
        text = later("With nobody to chase, it crept along at {speed} m/s.")
        show_speed_tell(world, ghost, trait, text, tell_id="idle_speed")


def setup(mod: Mod) -> None:
    """Register `Pounces`, its system, its speed modifier and its tells."""
    mod.parts(Pounces)
    mod.systems(Pouncing)
    mod.add(
        HUNT_PACE, later("on a trail"), field_of(Pounces, lambda trait: trait.speed_bonus or None)
    )
    watch_hunts(mod, Pounces, _show_speed_tell)
