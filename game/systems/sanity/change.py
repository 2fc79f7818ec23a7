"""Sanity changes and team averages. Every change goes through `change_sanity`."""

from game.components.contract import Setup
from game.components.investigator import Alive
from game.components.sanity import FULL_SANITY, Sanity, SanityChanged, SanityConfig
from game.engine.geometry import clamp
from game.engine.world import Entity, World

_MIN_REPORTED_CHANGE = 1.0  # A smaller requested change emits no `SanityChanged` event.


def get_minimum_sanity(world: World) -> float:
    """Return the value below which no loss takes sanity: positive during setup, otherwise 0."""
    return world.given(SanityConfig).setup_floor if world.single(Setup).left else 0.0


def change_sanity(
    world: World, who: Entity, by: float, cause: str, respect_minimum: bool = True
) -> float:
    """Add `by` points to the sanity of the investigator `who`, and return the actual change.

    The change is recorded under `cause`. During setup a loss stops at the setup minimum, unless
    `respect_minimum` is False. Sanity that is already below that minimum is not raised to it.
    """
    sanity = world.get(who, Sanity)
    lower_bound = min(sanity.value, get_minimum_sanity(world)) if respect_minimum else 0.0
    value = clamp(sanity.value + by, lower_bound, FULL_SANITY)
    if change := value - sanity.value:
        sanity.value = value
        sanity.by_cause[cause] = sanity.by_cause.get(cause, 0.0) + change
        if abs(by) >= _MIN_REPORTED_CHANGE:
            world.emit(SanityChanged(who, change, cause))
    return change


def team_sanity(world: World) -> float:
    """Return the mean sanity of the living investigators, on the site or not, or 0 if none."""
    rows = world.query(Sanity, Alive)
    return (
        sum(sanity.value for _investigator, (sanity, _alive) in rows) / len(rows) if rows else 0.0
    )


def get_lost_sanity_fraction(world: World) -> float:
    """Return the fraction of full sanity that the team has lost, from 0 to 1."""
    return 1 - team_sanity(world) / FULL_SANITY
