"""The EMF reader, which displays the level of nearby EMF sources."""

from game.components.emf import EmfConfig, EmfSource
from game.components.gear import Electronic, Reading
from game.components.spatial import Position
from game.components.tools import EmfSensor
from game.engine.mod import Mod
from game.engine.system import Phase, System
from game.engine.text import _
from game.engine.world import Entity, World
from game.systems.gear.readout import DIALS, Dial, Readout, compute_arrow_heading
from game.systems.gear_state import is_working
from game.systems.lights.flicker import is_disturbed
from game.systems.queries import apart, place_of
from game.systems.witness import show_to_bystanders

_NEEDLE_JITTER_OFFSETS = (0.0, 0.3, -0.2, 0.15, -0.35, 0.1)


class Interference(System):
    """Gives a reader near a visible ghost a random level, always below the maximum."""

    phase = Phase.SENSES
    period = 0.2

    def process(self, dt: float) -> None:
        world = self.world
        for item, (sensor, electronic) in world.query(EmfSensor, Electronic):
            sensor.interference_level = 0
            if electronic.on and is_disturbed(world, place_of(world, item)):
                config = world.given(EmfConfig)
                rng = world.random("interference")
                sensor.interference_level = rng.integer(config.background, config.strongest - 1)


class EmfReading(System):
    """Sets each reader's reading to the strongest source in range on the same floor."""

    phase = Phase.SENSES
    derives = True

    def process(self, dt: float) -> None:
        world = self.world
        for item, (sensor, electronic, reading) in world.query(EmfSensor, Electronic, Reading):
            reading.value = sensor.source = None
            if not electronic.on or not is_working(world, item):
                continue
            config, position = world.given(EmfConfig), place_of(world, item)
            reading.value = sensor.interference_level or config.background
            for _entity, (source, source_position) in (
                () if sensor.interference_level else world.query(EmfSource, Position)
            ):
                if (
                    source.level > reading.value
                    and apart(source_position, position) <= sensor.range
                ):
                    reading.value, sensor.source = source.level, source_position.point
            if reading.value == config.strongest:
                show_to_bystanders(world, "emf5", position)


def _get_readout(world: World, item: Entity) -> Readout:
    """Return the EMF level of `item` as a needle, a number, or a number with a bearing."""
    sensor, level = world.get(item, EmfSensor), world.get(item, Reading).value or 0
    level_readout = Readout(f"{level:g}", "alarm" if level >= 5 else "plain", level)
    if sensor.needle:
        jitter = _NEEDLE_JITTER_OFFSETS[int(world.time * 6) % len(_NEEDLE_JITTER_OFFSETS)]
        return level_readout._replace(text="", gauge=min(5, level + jitter), needle=True)
    if sensor.locates and sensor.source:
        distance = apart(sensor.source, place_of(world, item))
        text = _("{level:g} at {metres:.1f} m", level=level, metres=distance)
        return level_readout._replace(
            text=text, toward=compute_arrow_heading(world, item, sensor.source)
        )
    return level_readout


def setup(mod: Mod) -> None:
    """Register the EMF sensor part, its systems and its dial."""
    mod.parts(EmfSensor)
    mod.systems(Interference, EmfReading)
    mod.hook(DIALS, "emf", Dial(EmfSensor, _get_readout))
