"""The `feeds_on_gear` trait: active electronics nearby raise the hunt threshold and speed."""

from game.components.gear import Electronic
from game.components.hunt import HuntRolled
from game.engine.component import component
from game.engine.mod import Mod
from game.engine.rules import Rules
from game.engine.text import _, later
from game.engine.world import Entity, World
from game.site.plan import MapSize
from game.systems.gear_state import is_working
from game.systems.hunt.attempt import HUNT_THRESHOLD
from game.systems.hunt.speed import HUNT_SPEED
from game.systems.queries import apart, get_map_size, living_on_site, place_of
from game.traits.tells import show_tell, watch_hunts
from game.traits.witnesses import DEFAULT_HUNT_THRESHOLD, show_speed_tell


@component("feeds_on_gear")
class FeedsOnGear:
    """Applies `threshold` and `speed` within `range` metres (by map size) of active gear."""

    range: dict[MapSize, float]
    threshold: float
    speed: float

    def tell(self, _rules: Rules) -> str:
        """Return the trait's journal description."""
        return _(
            "Near electronic gear that is on, it hunts under {threshold:g} sanity, at {speed:g} "
            "m/s.",
            threshold=self.threshold,
            speed=self.speed,
        )


def _find_active_trait(world: World, ghost: Entity) -> FeedsOnGear | None:
    """Return the trait of `ghost` if working electronic gear is switched on within its range."""
    if trait := world.find(ghost, FeedsOnGear):
        position, max_distance = place_of(world, ghost), trait.range[get_map_size(world)]
        for item, electronic in world.each(Electronic):
            if (
                electronic.on
                and is_working(world, item)
                and apart(place_of(world, item), position) <= max_distance
            ):
                return trait
    return None


def _get_hunt_threshold(world: World, ghost: Entity) -> float | None:
    """Return the trait's `threshold` while active electronics are in range."""
    return trait.threshold if (trait := _find_active_trait(world, ghost)) else None


def _get_hunt_speed(world: World, ghost: Entity) -> float | None:
    """Return the trait's `speed` while active electronics are in range."""
    return trait.speed if (trait := _find_active_trait(world, ghost)) else None


def _show_speed_tell(world: World, ghost: Entity, trait: FeedsOnGear) -> None:
    """Show the speed tell while active electronics are in range."""
    if _find_active_trait(world, ghost):
        show_speed_tell(
            world,
            ghost,
            trait,
            later("Near gear that was on, it ran at {speed} m/s."),
            tell_id="speed_near_gear",
        )


def _on_hunt_rolled(world: World, event: HuntRolled) -> None:
    """Show a tell if a hunt began near active gear, at or above the default threshold."""
    if event.sanity >= DEFAULT_HUNT_THRESHOLD and (trait := _find_active_trait(world, event.ghost)):
        text = later("Near gear that was on, it hunted at {sanity} sanity.")
        show_tell(
            world,
            trait,
            text,
            living_on_site(world),
            tell_id="early_hunt_near_gear",
            sanity=int(event.sanity),
        )


def setup(mod: Mod) -> None:
    """Register `FeedsOnGear`, its stat modifiers and its tells."""
    mod.parts(FeedsOnGear)
    label = later("gear nearby")
    mod.replace(HUNT_THRESHOLD, label, _get_hunt_threshold)
    mod.replace(HUNT_SPEED, label, _get_hunt_speed)
    mod.on(HuntRolled, _on_hunt_rolled)
    watch_hunts(mod, FeedsOnGear, _show_speed_tell)
