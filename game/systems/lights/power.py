"""Switches and the breaker. Every change calls `refresh_lights`, so no system polls them."""

from collections import defaultdict
from collections.abc import Iterable

from game.components.hunt import Hunting
from game.components.investigator import Refused
from game.components.light import (
    Breaker,
    Bulb,
    LightConfig,
    MainSwitch,
    Power,
    PowerChanged,
    RoomLight,
    Switch,
    Switched,
)
from game.components.noise import Noise
from game.engine.text import later
from game.engine.world import Entity, World
from game.systems.queries import get_map_size, place_of


def is_lit(world: World, room: Entity | None) -> bool:
    """Return whether a main light of `room` is on and powered. False if `room` is None."""
    return room is not None and world.get(room, RoomLight).share > 0


def get_breaker(world: World) -> Entity:
    """Return the site's breaker entity."""
    return world.each(Breaker)[0][0]


def flip_switch(world: World, switch: Entity, on: bool, actor: Entity | None = None) -> None:
    """Set `switch` to `on` on behalf of the investigator `actor`, with its event and sound.

    During a hunt, a light switch emits `Refused` instead. Too many lights trip the breaker.
    """
    switch_state = world.get(switch, Switch)
    if switch_state.on == on:
        return
    if switch_state.load and world.each(Hunting):
        world.emit(Refused(actor, later("The switch will not move during a hunt.")))
        return
    switch_state.on = on
    world.emit(Switched(switch, on, actor))
    on_sound = switch_state.sound if world.single(Power).on else "switch"
    world.emit(Noise(on_sound if on else "switch_off", place_of(world, switch), actor))
    _update_load(world)


def set_power(world: World, on: bool, actor: Entity | None = None, overload: bool = False) -> None:
    """Set the power to `on` on behalf of `actor`. `overload` marks the change as a trip.

    Emits `Refused` instead of turning a broken breaker on.
    """
    power = world.single(Power)
    if on and power.broken:
        world.emit(Refused(actor, later("The breaker is broken.")))
    elif power.on != on:
        power.on = on
        world.emit(PowerChanged(on, overload))
        sound = "breaker_on" if on else "breaker_off"
        world.emit(Noise(sound, place_of(world, get_breaker(world)), actor))
        _update_load(world)


def turn_off_lights(world: World, switches: Iterable[Entity] | None = None) -> None:
    """Turn off `switches` (default: all light switches) with no event, sound or hunt check."""
    if switches is None:
        switches = [entity for entity, switch in world.each(Switch) if switch.load]
    for switch in switches:
        world.get(switch, Switch).on = False
    refresh_lights(world)


def _update_load(world: World) -> None:
    """Trip the breaker if more lights are on than the map size allows, then refresh them."""
    lights_on_count = sum(switch.on and switch.load for _entity, switch in world.each(Switch))
    if (
        world.single(Power).on
        and lights_on_count > world.given(LightConfig).most_on[get_map_size(world)]
    ):
        turn_off_lights(world)
        set_power(world, False, overload=True)
    refresh_lights(world)


def refresh_lights(world: World) -> None:
    """Recompute whether each bulb glows, and the lit fraction of each room."""
    is_powered = world.single(Power).on
    working_switches = set()
    for light, bulb in world.each(Bulb):
        switch = world.find(bulb.switch or light, Switch)
        is_on = not bulb.broken and (switch is None or (switch.on and is_powered))
        bulb.glowing = is_on or (bulb.red and is_powered and not bulb.broken)
        if is_on:
            working_switches.add(bulb.switch)
    states_by_room = defaultdict(list)
    for entity, main_switch in world.each(MainSwitch):
        states_by_room[main_switch.room].append(entity in working_switches)
    for room, switch_states in states_by_room.items():
        world.get(room, RoomLight).share = sum(switch_states) / len(switch_states)
