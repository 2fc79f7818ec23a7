"""A hunt speed and threshold that both traits select at run time."""

from collections.abc import Callable
from dataclasses import dataclass

from game.api import HUNT_PACE, HUNT_THRESHOLD, Entity, Mod, World


@dataclass
class HuntProfile:
    """A hunt `speed` in m/s, and the sanity `threshold` below which the ghost hunts."""

    speed: float
    threshold: float


def register_hunt_profile(
    mod: Mod, label: str, get_profile: Callable[[World, Entity], HuntProfile | None]
) -> None:
    """Replace the ghost's speed and threshold whenever `get_profile` returns a profile."""

    def get_speed(world: World, ghost: Entity) -> float | None:
        return profile.speed if (profile := get_profile(world, ghost)) else None

    def get_threshold(world: World, ghost: Entity) -> float | None:
        return profile.threshold if (profile := get_profile(world, ghost)) else None

    mod.replace(HUNT_PACE, label, get_speed)
    mod.replace(HUNT_THRESHOLD, label, get_threshold)
