"""Light flicker. It changes the appearance of lights, never whether a room counts as lit."""

import math

from game.components.contract import Setup
from game.components.hunt import HuntConfig
from game.components.light import Bulb, Flickered, LightConfig
from game.components.noise import Noise
from game.components.spatial import Position
from game.engine.geometry import Point, lerp
from game.engine.mod import Mod
from game.engine.stats import Stat
from game.engine.system import Phase, System
from game.engine.text import later
from game.engine.world import Entity, World
from game.systems.queries import apart, is_hunting_or_manifesting, living_near, place_of, the_ghost
from game.systems.sanity.change import get_lost_sanity_fraction

DISTURBANCE_RANGE: Stat[Entity] = Stat(
    "disturbance", lambda world, _ghost: world.given(HuntConfig).disturbs, later("usual"), " m"
)


def is_disturbed(world: World, position: Point) -> bool:
    """Return whether a hunting or manifesting ghost disturbs electronics at `position`."""
    ghost = the_ghost(world)
    if not is_hunting_or_manifesting(world, ghost):
        return False
    return apart(position, place_of(world, ghost)) <= world.stat(DISTURBANCE_RANGE, ghost)


class Flicker(System):
    """Flickers lights continuously near a hunting or manifesting ghost, and at random far off.

    The random flickers become more frequent as team sanity falls.
    """

    phase = Phase.SENSES
    period = 0.5

    def process(self, dt: float) -> None:
        world = self.world
        ghost, config = the_ghost(world), world.given(LightConfig)
        ghost_position = place_of(world, ghost)
        if is_hunting_or_manifesting(world, ghost):
            disturbance_range = world.stat(DISTURBANCE_RANGE, ghost)
            for _light, (bulb, position) in world.query(Bulb, Position):
                if apart(position, ghost_position) <= disturbance_range:
                    bulb.flickers_until = max(bulb.flickers_until, world.time + dt)
        mean_interval = lerp(*config.flicker_interval, 1 - get_lost_sanity_fraction(world))
        if world.single(Setup).begun and world.random("flicker").chance(dt / mean_interval):
            self._flicker_lights_in_range(config, ghost)

    def _flicker_lights_in_range(self, config: LightConfig, ghost: Entity) -> None:
        """Flicker the glowing bulbs within `flicker_range` of `ghost`, on every floor.

        Each living investigator on the ghost's floor gets a noise from the nearest of those bulbs.
        """
        world = self.world
        end_time = world.time + world.random("flicker").uniform(*config.flicker_seconds)
        ghost_position = place_of(world, ghost)
        light_positions = []
        for _light, (bulb, position) in world.query(Bulb, Position):
            if (
                bulb.glowing
                and math.dist(position.point[:2], ghost_position[:2]) <= config.flicker_range
            ):
                bulb.flickers_until = end_time
                light_positions.append(position.point)
        if light_positions:
            world.emit(Flickered(len(light_positions)))
        for investigator in living_near(world, ghost_position) if light_positions else ():
            listener = place_of(world, investigator)
            distances = {point: apart(point, listener) for point in light_positions}
            world.emit(Noise("flicker", min(light_positions, key=distances.__getitem__)))


def setup(mod: Mod) -> None:
    """Register the `Flicker` system."""
    mod.systems(Flicker)
