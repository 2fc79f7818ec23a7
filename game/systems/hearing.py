"""Sound propagation: the loudness of a noise at a listener's position."""

import math

from game.components.noise import HearingConfig, Noise, SoundDefinition
from game.engine.geometry import Point
from game.engine.mod import Mod
from game.engine.names import resolve_name
from game.engine.text import _
from game.engine.world import World
from game.systems.queries import get_weather
from game.systems.sight import find_sight_obstacles


def compute_loudness(world: World, noise: Noise, listener: Point) -> float:
    """Return the loudness of `noise` at `listener`, from 1 at the source to 0 out of range.

    Each wall or floor between them reduces both the range and the loudness. The weather scales the
    range.
    """
    config = world.given(HearingConfig)
    audible_range = noise.range or world.table(SoundDefinition)[noise.sound].range
    audible_range *= get_weather(world).hearing
    distance = math.dist(noise.at[:2], listener[:2])
    if distance >= audible_range:
        return 0.0
    if floor_count := abs(noise.at.floor - listener.floor):
        attenuation_factors = [config.through_floor] * floor_count
    else:
        wall_count = len(set(find_sight_obstacles(world, listener, noise.at)))
        attenuation_factors = [config.through_wall] * min(wall_count, config.most_walls)
    return max(0.0, 1 - distance / (audible_range * math.prod(attenuation_factors))) * math.prod(
        attenuation_factors
    )


def make_noise(world: World, sound: str, at: Point) -> None:
    """Emit a `Noise` event for `sound` at position `at`.

    Raises `BadInput` immediately if `sound` is not in the `sounds` table.
    """
    world.emit(Noise(resolve_name(sound, world.table(SoundDefinition), _("sound")), at))


def setup(mod: Mod) -> None:
    """Register the `hearing` config and the `sounds` table."""
    mod.figures("hearing", HearingConfig)
    mod.table("sounds", SoundDefinition)
