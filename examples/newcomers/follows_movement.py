"""A stateless trait that modifies two stats."""

from dataclasses import dataclass

from game.api import Entity, Mod, Rules, World, _, is_walking, living_near, place_of

from .hunt_profile import HuntProfile, register_hunt_profile


@dataclass
class FollowsMovement:
    """Uses `moving` if an investigator within `range` metres walks, else `still`."""

    range: float
    moving: HuntProfile
    still: HuntProfile

    def tell(self, _rules: Rules) -> str:
        """Return the trait's journal description."""
        return _(
            "It hunts at {fast:g} m/s if someone near it walks, and {slow:g} if they keep still.",
            fast=self.moving.speed,
            slow=self.still.speed,
        )


def _get_hunt_profile(world: World, ghost: Entity) -> HuntProfile | None:
    """Return the profile for the movement near `ghost`, or None if nobody is in range."""
    trait = world.find(ghost, FollowsMovement)
    if not trait or not (nearby := living_near(world, place_of(world, ghost), trait.range)):
        return None
    return (
        trait.moving
        if any(is_walking(world, investigator) for investigator in nearby)
        else trait.still
    )


def setup(mod: Mod) -> None:
    """Register `FollowsMovement` and its stat modifiers."""
    mod.parts(FollowsMovement)
    register_hunt_profile(mod, "movement nearby", _get_hunt_profile)
