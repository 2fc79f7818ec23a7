"""The thermometer, which samples the temperature at its position."""

from game.components.gear import Electronic, GearUsed, Reading
from game.components.investigator import Refused
from game.components.room import RoomConfig
from game.components.tools import Thermometer
from game.engine.clock import count_down
from game.engine.geometry import lerp
from game.engine.mod import Mod
from game.engine.system import Phase, System
from game.engine.text import _, later
from game.engine.world import Entity, World
from game.systems.gear.readout import DIALS, Dial, Readout
from game.systems.gear_state import is_working
from game.systems.queries import place_of
from game.systems.rooms.temperature import get_temperature_at
from game.systems.witness import show_to_bystanders


class TemperatureReading(System):
    """Samples the temperature every `Thermometer.period` seconds.

    The measurement error is never negative, so a freezing reading is always true.
    """

    phase = Phase.SENSES
    period = 0.5
    derives = True

    def process(self, dt: float) -> None:
        world = self.world
        for item, (thermometer, reading) in world.query(Thermometer, Reading):
            thermometer.reading_timer = count_down(thermometer.reading_timer, dt)
            if not is_working(world, item):
                reading.value, thermometer.reading_timer = None, 0.0
            elif not thermometer.reading_timer:
                position = place_of(world, item)
                error_fraction = world.random("thermometer").random()
                measured_degrees = (
                    get_temperature_at(world, position) + error_fraction * thermometer.error
                )
                previous_degrees = measured_degrees if reading.value is None else reading.value
                reading.value = lerp(previous_degrees, measured_degrees, thermometer.glide)
                thermometer.reading_timer = thermometer.period
                if reading.value < world.given(RoomConfig).coldest:
                    show_to_bystanders(world, "freezing", position)


def _on_gear_used(world: World, event: GearUsed) -> None:
    """Refuse the use of a non-electronic thermometer, which has no switch."""
    if world.has(event.item, Thermometer) and not world.has(event.item, Electronic):
        world.emit(Refused(event.who, later("It works for as long as you hold it.")))


def _get_readout(world: World, item: Entity) -> Readout:
    """Return the temperature reading of `item` in degrees Celsius, as a readout."""
    if (degrees := world.get(item, Reading).value) is None:
        return Readout(_("Off"), "dim")
    # Round down, so that a reading below 1 is never displayed as 1.0.
    text = _("{degrees:.1f} °C", degrees=degrees * 10 // 1 / 10)
    return Readout(text, "cold" if degrees < world.given(RoomConfig).coldest else "plain")


def setup(mod: Mod) -> None:
    """Register the thermometer part, its system, its handler and its dial."""
    mod.parts(Thermometer)
    mod.systems(TemperatureReading)
    mod.on(GearUsed, _on_gear_used)
    mod.hook(DIALS, "thermometer", Dial(Thermometer, _get_readout))
