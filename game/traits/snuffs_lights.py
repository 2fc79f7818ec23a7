"""The `snuffs_lights` trait: the ghost may switch off a light just after it is switched on."""

from dataclasses import field

from game.components.light import Switch, Switched
from game.components.settings import Range
from game.engine.component import component
from game.engine.mod import Mod
from game.engine.rules import Rules
from game.engine.system import Phase, System
from game.engine.text import _, later
from game.engine.world import Entity, World
from game.systems.interactions.selection import interact_with
from game.systems.queries import apart, is_ghost_active, place_of
from game.traits.tells import show_tell
from game.traits.witnesses import who_sees


@component("snuffs_lights")
class SnuffsLights:
    """Switches off a light within `range` metres with probability `chance`, after `delay`.

    It rolls for each switch at most once in `cooldown` seconds.
    """

    range: float
    chance: float
    delay: Range
    cooldown: float
    # (switch, world time at which to switch it off)
    pending_switches: list[tuple[Entity, float]] = field(default_factory=list)
    # (switch, world time at which its cooldown ends)
    switch_cooldowns: list[tuple[Entity, float]] = field(default_factory=list)

    def tell(self, _rules: Rules) -> str:
        """Return the trait's journal description."""
        return _(
            "Switch a light on within {range:g} m of it, and {chance:.0%} of the time it goes "
            "straight off.",
            range=self.range,
            chance=self.chance,
        )


def _on_switched(world: World, event: Switched) -> None:
    """Roll for a light that was switched on in range, and schedule its switch-off on success."""
    for ghost, trait in world.each(SnuffsLights):
        trait.switch_cooldowns = [
            entry for entry in trait.switch_cooldowns if entry[1] > world.time
        ]
        is_active = is_ghost_active(world, ghost)
        is_light_on = event.on and world.get(event.switch, Switch).load
        is_in_range = apart(place_of(world, ghost), place_of(world, event.switch)) <= trait.range
        if (
            is_active
            and is_light_on
            and is_in_range
            and event.switch not in dict(trait.switch_cooldowns)
        ):
            rng = world.random("snuffs_lights")
            trait.switch_cooldowns.append((event.switch, world.time + trait.cooldown))
            if rng.chance(trait.chance):
                trait.pending_switches.append(
                    (event.switch, world.time + rng.uniform(*trait.delay))
                )


class Snuffing(System):
    """Switches off each light in `pending_switches` when its time is reached."""

    phase = Phase.GHOST

    def process(self, dt: float) -> None:
        world = self.world
        for ghost, trait in world.each(SnuffsLights):
            for switch, due_time in [
                entry for entry in trait.pending_switches if entry[1] <= world.time
            ]:
                trait.pending_switches.remove((switch, due_time))
                if world.get(switch, Switch).on and interact_with(world, ghost, [switch]):
                    text = later("It put a light out the moment that it was switched on.")
                    show_tell(
                        world,
                        trait,
                        text,
                        who_sees(world, place_of(world, switch)),
                        tell_id="light_switched_off",
                    )


def setup(mod: Mod) -> None:
    """Register `SnuffsLights`, its system and its switch handler."""
    mod.parts(SnuffsLights)
    mod.systems(Snuffing)
    mod.on(Switched, _on_switched)
