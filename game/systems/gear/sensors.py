"""Motion and sound sensors, whose readings are displayed in the truck."""

from game.components.gear import Electronic, GearAdjusted, Reading
from game.components.investigator import Refused
from game.components.noise import Noise
from game.components.spatial import Facing, Position
from game.components.tools import Coverage, MotionSensed, MotionSensor, SoundSensor, ToolConfig
from game.engine.geometry import Point, compute_direction, compute_segment_distance, lerp
from game.engine.mod import Mod
from game.engine.system import Phase, System
from game.engine.text import _, format_number, later
from game.engine.world import Entity, World
from game.systems.gear.beams import is_in_tool_cone
from game.systems.gear.readout import DIALS, Dial, Readout
from game.systems.queries import apart, living_on_site, place_of, the_ghost
from game.systems.sight import in_sight


def is_in_coverage(world: World, item: Entity, position: Point) -> bool:
    """Return whether the selected coverage mode of `item` contains `position`, ignoring walls."""
    coverage, sensor_position = world.get(item, Coverage), place_of(world, item)
    max_distance, cone_degrees = coverage.modes[coverage.mode]
    if cone_degrees or apart(sensor_position, position) > max_distance:
        return is_in_tool_cone(world, item, position, max_distance, cone_degrees)
    dx, dy = compute_direction(world.get(item, Facing).degrees)
    segment = (
        sensor_position.x,
        sensor_position.y,
        sensor_position.x + dx * max_distance,
        sensor_position.y + dy * max_distance,
    )
    return (
        compute_segment_distance(segment, position.x, position.y)
        <= world.given(ToolConfig).line_width / 2
    )


class MotionSensing(System):
    """Sets each active motion sensor's reading to 1 while it is tripped, and otherwise to 0."""

    phase = Phase.SENSES
    period = 0.1
    derives = True

    def process(self, dt: float) -> None:
        world = self.world
        for item, (sensor, electronic, reading) in world.query(MotionSensor, Electronic, Reading):
            reading.value = None
            if electronic.on:
                self._detect_motion(item, sensor)
                reading.value = int(world.time < sensor.tripped_until)

    def _detect_motion(self, item: Entity, sensor: MotionSensor) -> None:
        """Trip `sensor` if a body that it can detect is in its coverage and in line of sight."""
        world, sensor_position = self.world, place_of(self.world, item)
        for body in [the_ghost(world), *(living_on_site(world) if sensor.senses_people else ())]:
            position = place_of(world, body)
            if is_in_coverage(world, item, position) and in_sight(world, sensor_position, position):
                if world.time >= sensor.tripped_until:
                    world.emit(MotionSensed(item, body))
                    if sensor.beeps:
                        world.emit(Noise("motion_beep", sensor_position))
                sensor.tripped_until = world.time + world.given(ToolConfig).motion_seconds


class SoundSensing(System):
    """Sets each active sound sensor's reading to the loudness accumulated in the last second."""

    phase = Phase.SENSES
    period = 1.0

    def process(self, dt: float) -> None:
        max_loudness = self.world.given(ToolConfig).sensor_loudest
        for _item, (sensor, electronic, reading) in self.world.query(
            SoundSensor, Electronic, Reading
        ):
            reading.value = (
                min(max_loudness, sensor.accumulated_loudness) if electronic.on else None
            )
            sensor.accumulated_loudness = 0.0


def _on_noise(world: World, noise: Noise) -> None:
    """Add the loudness of `noise`, scaled by proximity, to each sound sensor that covers it."""
    for item, (sensor, coverage, sensor_position) in world.query(SoundSensor, Coverage, Position):
        if is_in_coverage(world, item, noise.at):
            proximity = 1 - apart(sensor_position, noise.at) / coverage.modes[coverage.mode][0]
            sensor.accumulated_loudness += lerp(*world.given(ToolConfig).sensor_loudness, proximity)


def _on_gear_adjusted(world: World, event: GearAdjusted) -> None:
    """Select a sensor's next coverage mode. Refuse if it has only one."""
    if coverage := world.find(event.item, Coverage):
        coverage.mode = (coverage.mode + 1) % len(coverage.modes)
        if len(coverage.modes) == 1:
            world.emit(Refused(event.who, later("This tier has only one setting.")))


def _get_readout(world: World, item: Entity) -> Readout:
    """Return the readout of `item`: its coverage mode while off, and its reading while on."""
    value, coverage = world.get(item, Reading).value or 0, world.get(item, Coverage)
    if not world.get(item, Electronic).on:
        max_distance, cone_degrees = coverage.modes[coverage.mode]
        shape = _("line") if not cone_degrees else _("circle") if cone_degrees >= 360 else _("cone")
        return Readout(_("{reach:g} m {shape}", reach=max_distance, shape=shape))
    if world.has(item, SoundSensor):
        return Readout(format_number(value, ".1f"), "alarm" if value else "dim")
    return Readout(_("Motion!"), "alarm") if value else Readout(_("Still"), "dim")


def setup(mod: Mod) -> None:
    """Register the sensor parts, their systems, their handlers and their dial."""
    mod.parts(Coverage, MotionSensor, SoundSensor)
    mod.systems(MotionSensing, SoundSensing)
    mod.on(Noise, _on_noise)
    mod.on(GearAdjusted, _on_gear_adjusted)
    mod.hook(DIALS, "sensor", Dial(Coverage, _get_readout, when_off=True))
