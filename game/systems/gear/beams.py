"""The aim cones of tools, the points that their beams illuminate, and glowsticks."""

from game.components.gear import Gear, GearUsed
from game.components.noise import Noise
from game.components.spatial import Facing
from game.components.tools import Beam, Glowstick
from game.engine.clock import count_down
from game.engine.geometry import Point, compute_direction
from game.engine.mod import Mod
from game.engine.system import Phase, System
from game.engine.world import Entity, World
from game.systems.gear.hands import get_holder_or_item
from game.systems.gear_state import is_working
from game.systems.queries import apart, place_of
from game.systems.sight import compute_aim_offset, is_surface_in_sight

_OMNIDIRECTIONAL_RADIUS = 0.6  # metres within which a tool's facing is ignored
_SWEEP_PHASE_RATE = 45  # degrees of phase per second


def compute_sweep_offset(world: World, item: Entity) -> float:
    """Return the current sweep angle of a placed beam in degrees, or 0 if `item` does not sweep."""
    beam = world.find(item, Beam)
    if not beam or not beam.sweep or world.get(item, Gear).holder:
        return 0.0
    return beam.sweep * compute_direction(world.time * _SWEEP_PHASE_RATE)[1]


def is_in_tool_cone(
    world: World, item: Entity, position: Point, max_distance: float, cone_degrees: float
) -> bool:
    """Return whether `position` is in range of `item` and inside its aim cone, ignoring walls."""
    origin = place_of(world, item)
    if (distance := apart(origin, position)) > max_distance:
        return False
    aim_degrees = world.get(get_holder_or_item(world, item), Facing).degrees + compute_sweep_offset(
        world, item
    )
    return (
        distance <= _OMNIDIRECTIONAL_RADIUS
        or compute_aim_offset(origin, aim_degrees, position) <= cone_degrees / 2
    )


def is_shining(world: World, item: Entity) -> bool:
    """Return whether `item` is working and its beam has a positive strength."""
    return world.get(item, Beam).strength > 0 and is_working(world, item)


def is_in_beam(world: World, item: Entity, position: Point) -> bool:
    """Return whether the beam of `item` illuminates `position`, taking walls into account."""
    beam = world.get(item, Beam)
    return (
        is_shining(world, item)
        and is_in_tool_cone(world, item, position, beam.range * beam.strength, beam.cone)
        and is_surface_in_sight(world, place_of(world, item), position)
    )


class GlowsticksDim(System):
    """Counts down each glowstick, and dims its beam when the timer expires."""

    phase = Phase.SENSES
    period = 0.5

    def process(self, dt: float) -> None:
        for _item, (glowstick, beam) in self.world.query(Glowstick, Beam):
            if glowstick.remaining_seconds:
                glowstick.remaining_seconds = count_down(glowstick.remaining_seconds, dt)
                beam.strength = 1.0 if glowstick.remaining_seconds else glowstick.dimmed


def _on_gear_used(world: World, event: GearUsed) -> None:
    """Restore a used glowstick to full strength and restart its timer."""
    if glowstick := world.find(event.item, Glowstick):
        glowstick.remaining_seconds, world.get(event.item, Beam).strength = glowstick.seconds, 1.0
        world.emit(Noise("click", place_of(world, event.who), event.who))


def setup(mod: Mod) -> None:
    """Register the beam and glowstick parts, and the glowstick's system and handler."""
    mod.parts(Beam, Glowstick)
    mod.systems(GlowsticksDim)
    mod.on(GearUsed, _on_gear_used)
