"""Room temperatures, under the effects of the ghost, the heating and the weather."""

from game.components.contract import ContractStarted, Setup
from game.components.evidence import EvidenceConfig
from game.components.light import Power
from game.components.room import Room, RoomConfig, Temperature
from game.components.settings import Difficulty
from game.engine.geometry import Point
from game.engine.mod import Mod
from game.engine.system import Phase, System
from game.engine.world import World
from game.systems.queries import get_weather, gives, room_at, room_of, the_ghost


def get_temperature_at(world: World, position: Point) -> float:
    """Return the temperature in degrees Celsius at `position`: off the site, the weather's high."""
    room = room_at(world, position)
    return world.get(room, Temperature).degrees if room else get_weather(world).high


def is_breath_visible(world: World, position: Point) -> bool:
    """Return whether the temperature at `position` is at or below `breath_under`.

    The limit is inclusive because an unheated room stays at exactly that value in snow.
    """
    return get_temperature_at(world, position) <= world.given(EvidenceConfig).breath_under


class RoomTemperature(System):
    """Cools the ghost's current room. Other rooms approach the heating or weather temperature."""

    phase = Phase.ROOMS
    period = 1.0

    def process(self, dt: float) -> None:
        world = self.world
        config, weather = world.given(RoomConfig), get_weather(world)
        ghost_room = room_of(world, the_ghost(world)) if world.single(Setup).begun else None
        is_heating_on = world.single(Power).on
        for entity, (room, temperature) in world.query(Room, Temperature):
            cooling_rate = config.fast_cooling
            if entity == ghost_room:
                min_degrees = (
                    config.coldest_freezing if gives(world, "freezing") else config.coldest
                )
                low, high = min(min_degrees, temperature.degrees), min_degrees
                if temperature.degrees <= weather.low + 1e-6:
                    cooling_rate = config.slow_cooling
            elif room.outdoor:
                low = high = weather.high
            elif is_heating_on:
                low = high = config.heated
            else:
                low, high = weather.low, weather.high
            if temperature.degrees > high:
                temperature.degrees = max(high, temperature.degrees - cooling_rate * dt)
            elif temperature.degrees < low:
                temperature.degrees = min(low, temperature.degrees + config.warming * dt)


def _initialize_temperatures(world: World, _event: ContractStarted) -> None:
    """Start indoor rooms heated if the breaker starts on, and all others at the weather's high."""
    for entity, room in world.each(Room):
        is_heated = world.given(Difficulty).breaker == "on" and not room.outdoor
        degrees = world.given(RoomConfig).heated if is_heated else get_weather(world).high
        world.add(entity, Temperature(degrees))


def setup(mod: Mod) -> None:
    """Register the `rooms` config, the `RoomTemperature` system and the initial temperatures."""
    mod.figures("rooms", RoomConfig)
    mod.systems(RoomTemperature)
    mod.on(ContractStarted, _initialize_temperatures)
