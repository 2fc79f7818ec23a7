"""The start of a hunt, its timers and its end."""

from game.components.contract import ContractStatistics
from game.components.cursed import SealedDoor
from game.components.hunt import (
    HuntAppearance,
    HuntConfig,
    HuntCooldown,
    HuntEnded,
    Hunting,
    HuntStarted,
)
from game.components.light import Power
from game.components.noise import Noise
from game.components.room import Door
from game.components.settings import Difficulty
from game.engine.clock import count_down
from game.engine.mod import Mod
from game.engine.stats import Stat
from game.engine.system import Phase, System
from game.engine.text import later
from game.engine.world import Entity, World
from game.systems.ghost.walking import stop_walking, teleport
from game.systems.interactions.selection import INTERACTION_WEIGHT
from game.systems.lights.power import set_power, turn_off_lights
from game.systems.queries import get_map_size, living_on_site, place_of
from game.systems.rooms.doors import get_doorway, move_door
from game.systems.rooms.favorite import favorite_of, spot_in

HUNT_COOLDOWN: Stat[Entity] = Stat(
    "cooldown", lambda world, _ghost: world.given(HuntConfig).cooldown, later("usual"), " s"
)


def _get_base_hunt_seconds(world: World, _ghost: Entity) -> float:
    """Return the hunt duration for the difficulty and the map size."""
    return world.given(HuntConfig).seconds[world.given(Difficulty).hunt_duration][
        get_map_size(world)
    ]


HUNT_SECONDS: Stat[Entity] = Stat("hunt_seconds", _get_base_hunt_seconds, later("difficulty"), " s")


def start_hunt(world: World, ghost: Entity, grace: float | None = None) -> None:
    """Start a hunt and lock the exits, unless `ghost` is already hunting.

    `grace` is the grace period in seconds, by default the difficulty's. No precondition or ward is
    checked.
    """
    grace = world.given(Difficulty).grace if grace is None else grace
    if world.has(ghost, Hunting):
        return
    duration_seconds = world.stat(HUNT_SECONDS, ghost)
    stop_walking(world, ghost)
    world.add(ghost, Hunting(duration_seconds, grace), HuntAppearance())
    world.single(ContractStatistics).hunts += 1
    world.emit(HuntStarted())
    _set_exits_locked(world, True)


def end_hunt(world: World, ghost: Entity) -> None:
    """End the hunt: send `ghost` to its favorite room, unlock the exits, turn the lights off.

    The breaker may also trip at random, unless this ghost never cuts the power.
    """
    world.remove(ghost, Hunting, HuntAppearance)
    return_to_favorite_room(world, ghost)
    _set_exits_locked(world, False)
    turn_off_lights(world)
    trips_breaker = world.random("hunt").chance(world.given(HuntConfig).breaker_chance)
    if trips_breaker and world.single(Power).on and world.stat(INTERACTION_WEIGHT, "breaker_off"):
        set_power(world, False)
    world.emit(HuntEnded())


def return_to_favorite_room(world: World, ghost: Entity) -> None:
    """Teleport `ghost` to its favorite room and start its hunt cooldown."""
    teleport(world, ghost, spot_in(world, favorite_of(world)))
    world.get(ghost, HuntCooldown).until = world.time + world.stat(HUNT_COOLDOWN, ghost)


def _set_exits_locked(world: World, locked: bool) -> None:
    """Shut and lock every exit, or unlock it, by `locked`. A sealed door stays locked."""
    for door, door_state in world.each(Door):
        if get_doorway(world, door).exit:
            door_state.locked = locked or world.has(door, SealedDoor)
            if locked and door_state.openness:
                move_door(world, door, 0.0)
                world.emit(Noise("door_slam", place_of(world, door)))


class HuntClock(System):
    """Counts down a hunt's timers, and ends it on expiry or when nobody alive is on the site."""

    phase = Phase.HUNT

    def process(self, dt: float) -> None:
        for ghost, hunt in self.world.each(Hunting):
            hunt.left, hunt.grace = count_down(hunt.left, dt), count_down(hunt.grace, dt)
            hunt.blind = count_down(hunt.blind, dt)
            if not hunt.left or not living_on_site(self.world):
                end_hunt(self.world, ghost)


def setup(mod: Mod) -> None:
    """Register the `hunt` config and the `HuntClock` system."""
    mod.figures("hunt", HuntConfig)
    mod.systems(HuntClock)
