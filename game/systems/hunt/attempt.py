"""Hunt preconditions, the random roll that starts a hunt, and the wards that can cancel it."""

from collections.abc import Callable
from typing import NamedTuple

from game.components.contract import Setup
from game.components.hunt import HuntConfig, HuntCooldown, Hunting, HuntRolled, HuntWarded
from game.components.settings import Difficulty
from game.engine.mod import Mod
from game.engine.rules import Hook
from game.engine.stats import Stat
from game.engine.text import _, later
from game.engine.world import Entity, World
from game.systems.ghost.decisions import BOLDNESS, URGES
from game.systems.hunt.lifecycle import start_hunt
from game.systems.queries import get_behavior_type, living_on_site
from game.systems.sanity.change import team_sanity
from game.systems.sanity.monitor import get_displayed_team_sanity


class Ward(NamedTuple):
    """A protection that can cancel a hunt attempt, such as a crucifix.

    `stops(world, ghost)` is called for an ordinary attempt and `stops_cursed` for a cursed one.
    Returning True cancels the hunt, and the remaining wards are not called.
    """

    stops: Callable[[World, Entity], bool]
    rank: int = 0  # Wards are called in ascending order of rank.
    stops_cursed: Callable[[World, Entity], bool] | None = None


WARDS: Hook[Ward] = Hook(
    "wards", calls=dict.fromkeys(("stops", "stops_cursed"), ("world", "ghost"))
)
# Each returns a reason while it forbids hunts, including those that the lab forces, or None.
HINDRANCES: Hook[Callable[[World, Entity], str | None]] = Hook("hindrances")

HUNT_THRESHOLD: Stat[Entity] = Stat(
    "threshold",
    lambda world, ghost: get_behavior_type(world, ghost).hunt_threshold,
    later("its type"),
)
# The sanity value that is compared with `HUNT_THRESHOLD`.
SENSED_SANITY: Stat[Entity] = Stat(
    "sensed_sanity", lambda world, _ghost: team_sanity(world), later("team")
)


def _get_base_hunt_chance(world: World, ghost: Entity) -> float:
    """Return the hunt probability per decision, which is higher far below the threshold."""
    config = world.given(HuntConfig)
    margin = world.stat(HUNT_THRESHOLD, ghost) - world.stat(SENSED_SANITY, ghost)
    return config.desperate_chance if margin >= config.desperate_under else config.chance


HUNT_CHANCE: Stat[Entity] = Stat("hunt_chance", _get_base_hunt_chance, later("per decision"))


def _list_hindrances(world: World, ghost: Entity) -> list[str]:
    """Return the reason of each `HINDRANCES` callback that currently forbids a hunt."""
    reasons = (hindrance(world, ghost) for hindrance in world.rules.hooked(HINDRANCES).values())
    return [reason for reason in reasons if reason]


def list_hunt_blockers(world: World, ghost: Entity, ignore_sanity: bool = False) -> list[str]:
    """Return a translated message for each condition that prevents a hunt attempt now.

    `ignore_sanity` skips the comparison with the hunt threshold.
    """
    setup, cooldown_seconds = world.single(Setup), world.get(ghost, HuntCooldown).until - world.time
    sanity, threshold = world.stat(SENSED_SANITY, ghost), world.stat(HUNT_THRESHOLD, ghost)
    reasons = _list_hindrances(world, ghost)
    if not setup.begun:
        reasons.append(_("no exit has been opened"))
    if setup.left:
        reasons.append(_("setup, {left:.0f} s left", left=setup.left))
    if not living_on_site(world):
        reasons.append(_("nobody is inside"))
    if not world.stat(BOLDNESS, ghost):
        reasons.append(_("it does not dare"))
    if cooldown_seconds > 0:
        reasons.append(_("cooldown, {left:.0f} s left", left=cooldown_seconds))
    if sanity >= threshold and not ignore_sanity:
        reasons.append(
            _("sanity {sanity:.1f} is not under {limit:g}", sanity=sanity, limit=threshold)
        )
    return reasons


def attempt_hunt(world: World, ghost: Entity) -> None:
    """Start a hunt unless one is in progress, or a hindrance or a ward prevents it.

    The setup phase, the sanity threshold and the cooldown are ignored.
    """
    if world.has(ghost, Hunting) or _list_hindrances(world, ghost):
        return
    for name, ward in sorted(world.rules.hooked(WARDS).items(), key=lambda pair: pair[1].rank):
        if ward.stops(world, ghost):
            world.emit(HuntWarded(name))
            return
    start_hunt(world, ghost)


def attempt_hunt_at_any_sanity(world: World, ghost: Entity) -> bool:
    """Attempt a hunt unless something other than sanity blocks it. Return whether attempted."""
    if is_allowed := not list_hunt_blockers(world, ghost, ignore_sanity=True):
        attempt_hunt(world, ghost)
    return is_allowed


def _roll_for_hunt(world: World, ghost: Entity) -> bool:
    """Attempt a hunt with probability `HUNT_CHANCE` if nothing blocks it.

    Returns whether an attempt was made, even if a ward cancelled it.
    """
    if list_hunt_blockers(world, ghost):
        return False
    if is_attempted := world.random("hunt").chance(world.stat(HUNT_CHANCE, ghost)):
        attempt_hunt(world, ghost)
        if world.has(ghost, Hunting):
            world.emit(HuntRolled(ghost, world.stat(SENSED_SANITY, ghost)))
    return is_attempted


def _get_monitor_sanity_override(world: World, _ghost: Entity) -> float | None:
    """Return the monitor's team sanity if the difficulty makes hunts use it, or None."""
    return get_displayed_team_sanity(world) if world.given(Difficulty).hunt_reads_monitor else None


def _get_friendly_hindrance(world: World, _ghost: Entity) -> str | None:
    """Return the reason that forbids hunts if the ghost is friendly, or None."""
    return _("the ghost is friendly") if world.given(Difficulty).friendly else None


def setup(mod: Mod) -> None:
    """Register the `hunt` urge, the `friendly` hindrance and the monitor's sanity override."""
    mod.hook(URGES, "hunt", _roll_for_hunt)
    mod.hook(HINDRANCES, "friendly", _get_friendly_hindrance)
    mod.replace(SENSED_SANITY, later("as the monitor shows it"), _get_monitor_sanity_override)
