"""Finds the investigators who can perceive a tell, and shows speed tells.

The iterators are lazy, so a tell on cooldown costs no sight or hearing checks.
"""

from collections.abc import Iterator

from game.components.evidence import SaltedFeet
from game.components.gear import Reading
from game.components.ghost import GhostAiState, GhostType, PathFollower
from game.components.hunt import Hunting
from game.components.noise import Noise
from game.components.settings import Difficulty
from game.components.tells import TellConfig
from game.components.tools import EmfSensor
from game.engine.geometry import Point
from game.engine.world import Entity, World
from game.systems.ghost.walking import GHOST_SPEED
from game.systems.hearing import compute_loudness
from game.systems.hunt.appearance import HUNT_AUDIBLE_RANGE
from game.systems.hunt.speed import HUNT_SPEED
from game.systems.queries import apart, get_weather, living_near, living_on_site, place_of
from game.systems.sight import is_surface_in_sight
from game.traits.tells import show_tell

DEFAULT_HUNT_SPEED: float = GhostType.model_fields["hunt_speed"].default
DEFAULT_HUNT_THRESHOLD: float = GhostType.model_fields["hunt_threshold"].default


def who_sees(world: World, at: Point) -> Iterator[Entity]:
    """Yield the living investigators who see the point `at` within `seen_within`, nearest first."""
    for investigator in living_near(world, at, world.given(TellConfig).seen_within):
        if is_surface_in_sight(world, place_of(world, investigator), at):
            yield investigator


def who_hears(world: World, noise: Noise) -> Iterator[Entity]:
    """Return an iterator over the living investigators on the site who can hear `noise`."""
    return (
        investigator
        for investigator in living_on_site(world)
        if compute_loudness(world, noise, place_of(world, investigator))
    )


def find_emf_witnesses(world: World, position: Point) -> Iterator[Entity]:
    """Yield the investigators who see an active EMF reader that has `position` in range."""
    for item, (sensor, reading) in world.query(EmfSensor, Reading):
        if reading.value is not None and apart(place_of(world, item), position) <= sensor.range:
            yield from who_sees(world, place_of(world, item))


def is_moving(world: World, ghost: Entity) -> bool:
    """Return whether `ghost` has a path and is not frozen."""
    return bool(world.get(ghost, PathFollower).path) and not world.get(ghost, GhostAiState).frozen


def build_footstep_noise(world: World, ghost: Entity) -> Noise:
    """Return the noise of one footstep of `ghost`, without emitting it."""
    return Noise("ghost_step", place_of(world, ghost), range=world.stat(HUNT_AUDIBLE_RANGE, ghost))


def find_speed_witnesses(world: World, ghost: Entity) -> Iterator[Entity]:
    """Yield the investigators who see `ghost` move, then those who hear its footsteps."""
    if is_moving(world, ghost):
        yield from who_sees(world, place_of(world, ghost))
        yield from who_hears(world, build_footstep_noise(world, ghost))


def compute_default_hunt_speed(world: World, hunt: Hunting) -> float:
    """Return the speed in m/s of a ghost with no traits at the same point of `hunt`."""
    return (
        DEFAULT_HUNT_SPEED
        * hunt.rush
        * world.given(Difficulty).ghost_speed
        * get_weather(world).hunt_speed
    )


def show_speed_tell(
    world: World, ghost: Entity, trait: object, text: str, *, tell_id: str, **values: float
) -> None:
    """Show a tell whose `text` has a `{speed}` field, if the hunt speed is unusual.

    The speed must differ from the default by at least `odd_speed`, and `ghost` must not be affected
    by incense or salt.
    """
    hunt = world.get(ghost, Hunting)
    speed_difference = abs(world.stat(HUNT_SPEED, ghost) - compute_default_hunt_speed(world, hunt))
    is_slowed = hunt.blind or world.has(ghost, SaltedFeet)
    if speed_difference >= world.given(TellConfig).odd_speed and not is_slowed:
        speed = world.stat(GHOST_SPEED, ghost)
        witnesses = find_speed_witnesses(world, ghost)
        show_tell(world, trait, text, witnesses, like=None, tell_id=tell_id, speed=speed, **values)
