"""The `bolder_in_the_dark` trait: the hunt threshold depends on the lights in the ghost's room."""

from game.components.hunt import HuntRolled
from game.components.light import Bulb, Switch
from game.engine.component import component
from game.engine.mod import Mod
from game.engine.rules import Rules
from game.engine.text import _, later
from game.engine.world import Entity, World
from game.systems.ghost.roaming import LONG_ROAM_CHANCE
from game.systems.hunt.attempt import HUNT_THRESHOLD
from game.systems.lights.power import is_lit
from game.systems.lights.wiring import find_room_switches
from game.systems.queries import living_on_site, room_of
from game.traits.tells import show_tell
from game.traits.witnesses import DEFAULT_HUNT_THRESHOLD


@component("bolder_in_the_dark")
class BolderInTheDark:
    """Sets the hunt threshold by the room's switches, and the long roam chance in a lit room."""

    dark_threshold: float
    lit_threshold: float
    lit_long_roam_chance: float

    def tell(self, _rules: Rules) -> str:
        """Return the trait's journal description."""
        return _(
            "It hunts under {dark:g} sanity from a dark room, and under {lit:g} if that room's "
            "switch is on. It roams far to get out of the light.",
            dark=self.dark_threshold,
            lit=self.lit_threshold,
        )


def _get_hunt_threshold(world: World, ghost: Entity) -> float | None:
    """Return `lit_threshold` if an intact bulb in the room is switched on, else `dark_threshold`.

    The breaker's state is ignored.
    """
    if not (trait := world.find(ghost, BolderInTheDark)):
        return None
    active_switches = [
        switch
        for switch in find_room_switches(world, room_of(world, ghost))
        if world.get(switch, Switch).on
    ]
    has_active_bulb = any(
        bulb.switch in active_switches and not bulb.broken for _light, bulb in world.each(Bulb)
    )
    return trait.lit_threshold if has_active_bulb else trait.dark_threshold


def _get_long_roam_chance(world: World, ghost: Entity) -> float | None:
    """Return `lit_long_roam_chance` if the room of `ghost` is lit."""
    trait = world.find(ghost, BolderInTheDark)
    return trait.lit_long_roam_chance if trait and is_lit(world, room_of(world, ghost)) else None


def _on_hunt_rolled(world: World, event: HuntRolled) -> None:
    """Show a tell if the hunt began at a sanity that only `dark_threshold` permits."""
    trait = world.find(event.ghost, BolderInTheDark)
    if trait and event.sanity >= max(DEFAULT_HUNT_THRESHOLD, trait.lit_threshold):
        text = later("With its room's lights off, it hunted at {sanity} sanity.")
        show_tell(
            world,
            trait,
            text,
            living_on_site(world),
            tell_id="early_hunt_in_dark",
            sanity=int(event.sanity),
        )


def setup(mod: Mod) -> None:
    """Register `BolderInTheDark`, its stat modifiers and its tell."""
    mod.parts(BolderInTheDark)
    mod.replace(HUNT_THRESHOLD, later("its room's lights"), _get_hunt_threshold)
    mod.replace(LONG_ROAM_CHANCE, later("in the light"), _get_long_roam_chance)
    mod.on(HuntRolled, _on_hunt_rolled)
