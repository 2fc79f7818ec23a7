"""The `timid` trait: the ghost is inactive while an investigator is in its room."""

from typing import Annotated

from pydantic import Field

from game.components.ghost import Decided, Manifested
from game.components.hunt import HuntStarted
from game.components.sanity import FULL_SANITY
from game.components.tells import TellConfig
from game.engine.component import component
from game.engine.mod import Mod
from game.engine.rules import Rules
from game.engine.text import _, later
from game.engine.world import Entity, World
from game.systems.ghost.decisions import BOLDNESS, DEED_FACTOR
from game.systems.queries import company_of, the_ghost
from game.systems.sanity.change import team_sanity
from game.traits.tells import show_tell


@component("timid")
class Timid:
    """Multiplies the interaction chance by `interactions`, and scales manifestations by sanity.

    The manifestation multiplier rises linearly from 0 at full sanity to 1 at `manifests_fully_at`.
    """

    interactions: float
    manifests_fully_at: Annotated[float, Field(lt=FULL_SANITY)]
    idle_since: float | None = None

    def tell(self, _rules: Rules) -> str:
        """Return the trait's journal description."""
        return _(
            "With someone in its room it touches nothing, shows nothing and starts no hunt. It "
            "interacts {share:.0%} as often as others, and seldom appears to the sane.",
            share=self.interactions,
        )


def _get_boldness_multiplier(world: World, ghost: Entity) -> float | None:
    """Return 0 while an investigator is in the room of a timid `ghost`."""
    return 0.0 if world.has(ghost, Timid) and company_of(world, ghost) else None


def _compute_decision_multiplier(world: World, decision: str) -> float | None:
    """Return the multiplier on the chance of `decision`, or None if it is unaffected."""
    trait = world.find(the_ghost(world), Timid)
    if trait and decision == "manifest":
        sanity_lost = FULL_SANITY - team_sanity(world)
        return min(1.0, sanity_lost / (FULL_SANITY - trait.manifests_fully_at))
    return trait.interactions if trait and decision == "interact" else None


def _on_decided(world: World, _event: Decided) -> None:
    """Update `idle_since`, and show a tell once the room has been occupied for `idle_seconds`."""
    for ghost, trait in world.each(Timid):
        room_occupants = company_of(world, ghost)
        trait.idle_since = (trait.idle_since or world.time) if room_occupants else None
        idle_seconds = world.time - (trait.idle_since or world.time)
        if idle_seconds >= world.given(TellConfig).idle_seconds:
            text = later("For {seconds} s it shared a room with someone, and dared do nothing.")
            show_tell(
                world,
                trait,
                text,
                room_occupants,
                tell_id="idle_in_company",
                seconds=round(idle_seconds),
            )


def _on_ghost_appeared(world: World, _event: HuntStarted | Manifested) -> None:
    """Reset `idle_since` when a hunt or a manifestation starts."""
    for _ghost, trait in world.each(Timid):
        trait.idle_since = None


def setup(mod: Mod) -> None:
    """Register `Timid`, its stat modifiers and its tell."""
    mod.parts(Timid)
    mod.multiply(BOLDNESS, later("in company"), _get_boldness_multiplier)
    mod.multiply(DEED_FACTOR, later("timid"), _compute_decision_multiplier)
    mod.on(Decided, _on_decided)
    mod.on(HuntStarted, _on_ghost_appeared)
    mod.on(Manifested, _on_ghost_appeared)
