"""Initial wiring of a world: switches to rooms, ceiling lights to switches, and the breaker."""

import math

from game.components.contract import ContractStarted
from game.components.light import Breaker, Bulb, LightConfig, MainSwitch, Power, RoomLight, Switch
from game.components.room import Room, SiteEntities
from game.components.settings import Difficulty
from game.components.spatial import Name, Position, Thing
from game.engine.geometry import Point
from game.engine.mod import Mod
from game.engine.world import ROOT, Entity, World
from game.site.plan import Shape
from game.site.site import Site
from game.systems.lights.power import refresh_lights
from game.systems.queries import name_of, place_of
from game.systems.rooms.layout import align_to_wall, spawn_object


def find_room_switches(world: World, room: Entity | None) -> list[Entity]:
    """Return the main switches of `room`."""
    return [switch for switch, main_switch in world.each(MainSwitch) if main_switch.room == room]


def _spawn_ceiling_light(world: World, name: str, position: Point, switch: Entity | None) -> None:
    """Spawn a ceiling light called `name` at `position`, controlled by `switch`."""
    bulb = Bulb(world.given(LightConfig).ceiling_radius, switch=switch)
    world.spawn(Name(name), Position(*position, world.given(Site).config.storey), bulb)


def _wire_site(world: World, _event: ContractStarted) -> None:
    """Create the power state, the ceiling lights and the breaker, and connect the switches.

    Each light is wired to the nearest switch of its room. A switch with no light gets one at the
    room's center.
    """
    site = world.given(Site)
    breaker_setting = world.given(Difficulty).breaker
    world.add(ROOT, Power(breaker_setting == "on", broken=breaker_setting == "broken"))
    for room, _room in world.each(Room):
        world.add(room, RoomLight())
    rooms = world.single(SiteEntities).rooms
    switches_by_room: dict[str, list[Entity]] = {}
    for switch, thing in world.each(Thing):
        if thing.kind == "switch":
            room_name = site.wired_rooms[name_of(world, switch)].name
            switches_by_room.setdefault(room_name, []).append(switch)
            world.add(switch, MainSwitch(rooms[room_name]))
            align_to_wall(world, switch)
    for light in site.get_shapes("light"):
        switches = switches_by_room[site.wired_rooms[light.name].name]
        distances = {
            candidate: math.dist(place_of(world, candidate)[:2], light.point[:2])
            for candidate in switches
        }
        _spawn_ceiling_light(
            world, light.name, light.point, min(switches, key=distances.__getitem__)
        )
    wired_switches = {bulb.switch for _light, bulb in world.each(Bulb)}
    for switch, main_switch in world.each(MainSwitch):
        if switch not in wired_switches:
            room_center = site.get_room_center(site.rooms[name_of(world, main_switch.room)])
            _spawn_ceiling_light(world, f"{name_of(world, switch)}_light", room_center, switch)
    _spawn_breaker(world)
    refresh_lights(world)


def _spawn_breaker(world: World) -> None:
    """Spawn the breaker at one of the map's breaker shapes, or at random if the map has none."""
    site, rng = world.given(Site), world.random("breaker")
    x, y, floor = site.room_samplers[rng.choice(list(site.room_samplers))].sample_point(rng)
    fallback_shape = Shape(kind="breaker", name="breaker", x=x, y=y, floor=floor)
    align_to_wall(
        world, spawn_object(world, rng.choice(site.get_shapes("breaker") or [fallback_shape]))
    )


def setup(mod: Mod) -> None:
    """Register the `lights` config, the electrical parts and the initial wiring."""
    mod.figures("lights", LightConfig)
    mod.parts(Switch, Bulb, Breaker)
    mod.on(ContractStarted, _wire_site)
