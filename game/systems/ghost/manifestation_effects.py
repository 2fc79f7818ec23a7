"""Effects of a manifestation on a room's doors and lights. They do not count as interactions."""

from game.components.ghost import ManifestationConfig, ManifestationDefinition
from game.components.light import Bulb
from game.components.noise import Noise
from game.components.spatial import Position, Sprite
from game.engine.world import Entity, World
from game.systems.emf.sources import leave_emf
from game.systems.lights.power import refresh_lights, turn_off_lights
from game.systems.lights.wiring import find_room_switches
from game.systems.queries import place_of
from game.systems.rooms.doors import find_open_room_doors, swing_door

_SHARDS_SIZE_METRES = 0.6


def _find_room_bulbs(world: World, room: Entity) -> list[tuple[Entity, Bulb]]:
    """Return the entity and `Bulb` of each light wired to a main switch of `room`."""
    switches = find_room_switches(world, room)
    return [(light, bulb) for light, bulb in world.each(Bulb) if bulb.switch in switches]


def burst_bulbs(world: World, room: Entity) -> None:
    """Permanently break each intact bulb of `room`, with a shards sprite and a noise."""
    for light, bulb in _find_room_bulbs(world, room):
        if not bulb.broken:
            bulb.broken = True
            world.spawn(
                Position(*place_of(world, light)),
                Sprite("effects/shards", (_SHARDS_SIZE_METRES, _SHARDS_SIZE_METRES)),
            )
            world.emit(Noise("bulb_burst", place_of(world, light)))
    refresh_lights(world)


def _set_bulbs_red(world: World, room: Entity, is_red: bool) -> None:
    """Turn the red light of the bulbs of `room` on or off."""
    for _light, bulb in _find_room_bulbs(world, room):
        bulb.red = is_red
    refresh_lights(world)


def apply_start_effects(world: World, definition: ManifestationDefinition, room: Entity) -> None:
    """Apply the light and door effects with which `definition` starts in `room`."""
    if definition.lights == "off":
        turn_off_lights(world, find_room_switches(world, room))
    elif definition.lights == "red":
        _set_bulbs_red(world, room, True)
    for door in find_open_room_doors(world, room) if definition.shuts_doors else ():
        swing_door(world, door, 0.0)
        leave_emf(world, place_of(world, door), world.given(ManifestationConfig).door_emf)


def apply_end_effects(world: World, definition: ManifestationDefinition, room: Entity) -> None:
    """Restore the red bulbs of `room`, or burst its bulbs, as `definition` specifies."""
    if definition.lights == "red":
        _set_bulbs_red(world, room, False)
    elif definition.lights == "burst":
        burst_bulbs(world, room)
