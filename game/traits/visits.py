"""The `visits` trait: the ghost's power walks it, invisibly, toward an investigator."""

from game.components.ghost import Arrived, PathFollower, PowerTried
from game.components.settings import Range
from game.engine.component import component
from game.engine.mod import Mod
from game.engine.rules import Rules
from game.engine.text import _, later
from game.engine.world import World
from game.site.pathfinding import compute_path_length
from game.systems.emf.sources import leave_emf
from game.systems.ghost.walking import truncate_path, walk_to
from game.systems.queries import place_of
from game.traits.queries import find_visit_targets
from game.traits.tells import show_tell
from game.traits.witnesses import find_emf_witnesses

_VISIT_PURPOSE = "visit"


@component("visits")
class Visits:
    """Stops a distance drawn from `stops_short` before the investigator, and leaves level `emf`."""

    stops_short: Range
    emf: int

    def tell(self, _rules: Rules) -> str:
        """Return the trait's journal description."""
        return _("It can walk unseen to anyone inside, and leaves EMF where it stops.")


def _on_power_tried(world: World, event: PowerTried) -> None:
    """Start a walk toward a random reachable investigator."""
    trait, candidates, rng = (
        world.find(event.ghost, Visits),
        find_visit_targets(world, event.ghost),
        world.random("visits"),
    )
    if (
        trait
        and candidates
        and walk_to(world, event.ghost, place_of(world, rng.choice(candidates)), _VISIT_PURPOSE)
    ):
        path_follower = world.get(event.ghost, PathFollower)
        truncate_path(
            path_follower, compute_path_length(path_follower.path) - rng.uniform(*trait.stops_short)
        )
        # Extend the timeout by 1 s per metre, so that a path of any length can finish.
        path_follower.timeout_seconds += compute_path_length(path_follower.path)


def _on_arrived(world: World, event: Arrived) -> None:
    """Leave EMF and show the tell at the end of a visit."""
    for ghost, trait in world.each(Visits) if event.purpose == _VISIT_PURPOSE else ():
        leave_emf(world, place_of(world, ghost), trait.emf)
        text = later("It walked unseen to someone, and left EMF where nothing was touched.")
        show_tell(
            world,
            trait,
            text,
            find_emf_witnesses(world, place_of(world, ghost)),
            tell_id="visit_emf",
        )


def setup(mod: Mod) -> None:
    """Register `Visits`, its power and its arrival handler."""
    mod.parts(Visits)
    mod.on(PowerTried, _on_power_tried)
    mod.on(Arrived, _on_arrived)
