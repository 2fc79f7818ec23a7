"""The `hates_talk` trait: nearby speech briefly raises the ghost's activity and hunt threshold."""

from collections.abc import Callable

from game.components.hunt import HuntRolled
from game.components.speech import Spoke
from game.engine.component import component
from game.engine.mod import AmountCallback, Mod
from game.engine.rules import Rules
from game.engine.text import _, later
from game.engine.world import Entity, World
from game.systems.ghost.decisions import ACTIVITY
from game.systems.hunt.attempt import HUNT_THRESHOLD
from game.systems.queries import company_of, living_on_site
from game.traits.tells import show_tell
from game.traits.witnesses import DEFAULT_HUNT_THRESHOLD


@component("hates_talk")
class HatesTalk:
    """Adds `activity` and applies `threshold` for `seconds` after nearby speech.

    Speech counts in the ghost's room or within `range` metres.
    """

    activity: float
    threshold: float
    range: float
    seconds: float
    active_until: float = 0.0

    def tell(self, _rules: Rules) -> str:
        """Return the trait's journal description."""
        return _(
            "Talk in its room makes it more active, and lets it hunt under {threshold:g} sanity.",
            threshold=self.threshold,
        )


def _on_spoke(world: World, event: Spoke) -> None:
    """Activate the trait for `seconds` if the speaker is near the ghost."""
    for ghost, trait in world.each(HatesTalk):
        if event.who in company_of(world, ghost, trait.range):
            trait.active_until = world.time + trait.seconds


def _build_active_modifier(get_value: Callable[[HatesTalk], float]) -> AmountCallback[Entity]:
    """Return a stat callback that yields `get_value(trait)` while the trait is active."""

    def get_amount(world: World, ghost: Entity) -> float | None:
        trait = world.find(ghost, HatesTalk)
        return get_value(trait) if trait and world.time < trait.active_until else None

    return get_amount


def _on_hunt_rolled(world: World, event: HuntRolled) -> None:
    """Show a tell if a hunt began after speech, at or above the default threshold."""
    trait = world.find(event.ghost, HatesTalk)
    if trait and world.time < trait.active_until and event.sanity >= DEFAULT_HUNT_THRESHOLD:
        text = later("Someone talked near it, and it hunted at {sanity} sanity.")
        show_tell(
            world,
            trait,
            text,
            living_on_site(world),
            tell_id="early_hunt_after_speech",
            sanity=int(event.sanity),
        )


def setup(mod: Mod) -> None:
    """Register `HatesTalk`, its speech handler, its stat modifiers and its tell."""
    mod.parts(HatesTalk)
    mod.on(Spoke, _on_spoke)
    mod.add(ACTIVITY, later("talk"), _build_active_modifier(lambda trait: trait.activity))
    mod.replace(
        HUNT_THRESHOLD, later("talk"), _build_active_modifier(lambda trait: trait.threshold)
    )
    mod.on(HuntRolled, _on_hunt_rolled)
