"""The lasting effects of wishes: sealed doors, impaired vision and movement, and exposure."""

from collections.abc import Iterable

from game.components.cursed import (
    CurseConfig,
    Dazed,
    Dimmed,
    Dulled,
    Exposed,
    PendingCursedHunt,
    SealedDoor,
)
from game.components.hunt import Hunting
from game.components.room import Door
from game.engine.clock import count_down
from game.engine.geometry import lerp
from game.engine.mod import Mod
from game.engine.system import Phase, System
from game.engine.text import later
from game.engine.world import Entity, World
from game.systems.hunt.senses import TARGET_EXPOSURE
from game.systems.investigator.movement import WALK_SPEED
from game.systems.rooms.doors import get_doorway, swing_door


def seal_doors(world: World, doors: Iterable[Entity], seconds: float) -> None:
    """Close and lock `doors` for `seconds`. An existing seal is never shortened."""
    for door in doors:
        door_state, sealed = world.get(door, Door), world.find(door, SealedDoor)
        if door_state.openness:
            swing_door(world, door, 0.0)
        door_state.locked = True
        world.add(door, SealedDoor(max(sealed.until if sealed else 0, world.time + seconds)))


def compute_blindness(world: World, investigator: Entity) -> float:
    """Return the vision impairment of `investigator` for rendering, from 0 (none) to 1 (full)."""
    dazed = world.find(investigator, Dazed)
    is_dimmed = world.has(investigator, Dimmed) or world.has(investigator, Dulled)
    baseline = world.given(CurseConfig).dulled_sight if is_dimmed else 0.0
    return max(baseline, dazed.remaining_seconds / dazed.total_seconds if dazed else 0.0)


class WearingOff(System):
    """Keeps sealed doors locked, and removes expired seals, dazes and dimmed vision."""

    phase = Phase.HUNT
    after = ("Chase",)

    def process(self, dt: float) -> None:
        world = self.world
        for door, sealed in world.each(SealedDoor):
            is_sealed = world.time < sealed.until - 1e-6
            is_locked_by_hunt = bool(world.each(Hunting)) and get_doorway(world, door).exit
            world.get(door, Door).locked = is_sealed or is_locked_by_hunt
            if not is_sealed:
                world.remove(door, SealedDoor)
        for investigator, dazed in world.each(Dazed):
            dazed.remaining_seconds = count_down(dazed.remaining_seconds, dt)
            if not dazed.remaining_seconds:
                world.remove(investigator, Dazed)
        for investigator, _dimmed in world.each(Dimmed):
            if not world.each(PendingCursedHunt) and not world.each(Hunting):
                world.remove(investigator, Dimmed)


def _get_daze_speed_multiplier(world: World, investigator: Entity) -> float | None:
    """Return the walk speed multiplier of a slowing daze, which recovers to 1, or None."""
    dazed = world.find(investigator, Dazed)
    if not dazed or not dazed.slows_movement:
        return None
    return lerp(
        1, world.given(CurseConfig).dazed_pace, dazed.remaining_seconds / dazed.total_seconds
    )


def setup(mod: Mod) -> None:
    """Register the expiry system and the walk speed and exposure modifiers."""
    mod.systems(WearingOff)
    mod.multiply(WALK_SPEED, later("dazed"), _get_daze_speed_multiplier)
    mod.add(
        TARGET_EXPOSURE,
        later("wished for"),
        lambda world, investigator: world.has(investigator, Exposed) or None,
    )
