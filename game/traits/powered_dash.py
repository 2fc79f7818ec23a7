"""The `powered_dash` trait: the ghost is faster toward a distant target while the breaker is on."""

from game.components.hunt import Hunting
from game.components.light import Power
from game.engine.component import component
from game.engine.mod import Mod
from game.engine.rules import Rules
from game.engine.text import _, later
from game.engine.world import Entity, World
from game.systems.hunt.senses import compute_sensed_distance
from game.systems.hunt.speed import HUNT_SPEED
from game.traits.tells import watch_hunts
from game.traits.witnesses import show_speed_tell


@component("powered_dash")
class PoweredDash:
    """Sets the hunt speed to `speed` while a visible target is over `beyond` metres away."""

    speed: float
    beyond: float

    def tell(self, _rules: Rules) -> str:
        """Return the trait's journal description."""
        return _(
            "While the power is on, it runs at {speed:g} m/s at anyone it sees more than "
            "{beyond:g} m away.",
            speed=self.speed,
            beyond=self.beyond,
        )


def _get_dash_speed(world: World, ghost: Entity) -> float | None:
    """Return the trait's `speed` if the power is on and the target is distant."""
    hunt = world.find(ghost, Hunting)
    if hunt and hunt.prey and (trait := world.find(ghost, PoweredDash)):
        is_distant = compute_sensed_distance(world, ghost, hunt.prey) > trait.beyond
        return trait.speed if is_distant and world.single(Power).on else None
    return None


def _show_dash_tell(world: World, ghost: Entity, trait: PoweredDash) -> None:
    """Show the speed tell while `ghost` dashes."""
    if _get_dash_speed(world, ghost):
        text = later("With the power on, it dashed at {speed} m/s at someone it saw from afar.")
        show_speed_tell(world, ghost, trait, text, tell_id="powered_dash")


def setup(mod: Mod) -> None:
    """Register `PoweredDash`, its speed modifier and its tell."""
    mod.parts(PoweredDash)
    mod.replace(HUNT_SPEED, later("powered dash"), _get_dash_speed)
    watch_hunts(mod, PoweredDash, _show_dash_tell)
