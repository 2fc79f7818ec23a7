"""The ghost's interactions with light switches, appliances and the breaker."""

from game.components.hunt import Hunting
from game.components.interaction import InteractionConfig
from game.components.light import Power, Switch
from game.engine.mod import Mod
from game.engine.world import Entity, World
from game.systems.ghost.decisions import DEEDS
from game.systems.interactions.selection import EFFECTS, Effect, interact_with
from game.systems.lights.power import flip_switch, get_breaker, set_power


def _toggle_switch(world: World, _ghost: Entity, switch: Entity) -> None:
    """Invert the state of `switch`."""
    flip_switch(world, switch, not world.get(switch, Switch).on)


def _build_light_effect(on: bool) -> Effect:
    """Return the effect that sets a light switch to `on`."""

    def can_switch(world: World, ghost: Entity, switch: Entity) -> bool:
        """Return whether `switch` is in the opposite state and `ghost` is not hunting."""
        return world.get(switch, Switch).on != on and not world.has(ghost, Hunting)

    return Effect(_toggle_switch, can_switch)


def _build_breaker_effect(on: bool) -> Effect:
    """Return the effect that sets the power to `on`, if it differs and the breaker works."""
    return Effect(
        lambda world, _ghost, _breaker: set_power(world, on),
        lambda world, _ghost, _breaker: (
            world.single(Power).on != on and not world.single(Power).broken
        ),
    )


def _has_power(world: World, _ghost: Entity, _appliance: Entity) -> bool:
    """Return whether the site's power is on."""
    return world.single(Power).on


def _toggle_breaker_remotely(world: World, ghost: Entity) -> None:
    """Cut the power from any distance, or restore it with probability `breaker_on_chance`."""
    chance = world.given(InteractionConfig).breaker_on_chance
    if world.single(Power).on or world.random("breaker").chance(chance):
        interact_with(world, ghost, [get_breaker(world)])


def setup(mod: Mod) -> None:
    """Register the light, breaker and appliance effects, and the `breaker` deed."""
    mod.hook(EFFECTS, "light_on", _build_light_effect(True))
    mod.hook(EFFECTS, "light_off", _build_light_effect(False))
    mod.hook(EFFECTS, "breaker_on", _build_breaker_effect(True))
    mod.hook(EFFECTS, "breaker_off", _build_breaker_effect(False))
    mod.hook(EFFECTS, "appliance", Effect(_toggle_switch, _has_power))
    mod.hook(DEEDS, "breaker", _toggle_breaker_remotely)
