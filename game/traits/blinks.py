"""The `blinks` trait: custom durations for the ghost's visibility cycle during a hunt."""

from game.components.hunt import HuntAppearance
from game.components.settings import Positive, Range
from game.engine.component import component
from game.engine.mod import Mod
from game.engine.rules import Rules
from game.engine.text import _, later
from game.engine.world import Entity, World
from game.systems.hunt.appearance import BLINK_TIMINGS, BlinkTiming
from game.systems.queries import place_of
from game.traits.tells import show_tell, watch_hunts
from game.traits.witnesses import who_sees

_MIN_BLINKS_FOR_TELL = 3


@component("blinks")
class Blinks:
    """Holds the ranges, in seconds, of the visible phase, the invisible phase and the cycle."""

    visible: tuple[Positive, Positive]
    invisible: Range
    cycle: Range
    skewed: bool = False  # biased toward the visible phase

    @property
    def is_mostly_invisible(self) -> bool:
        """Whether the mean of `invisible` is more than twice the mean of `visible`."""
        return sum(self.invisible) > 2 * sum(self.visible)

    def tell(self, _rules: Rules) -> str:
        """Return the trait's journal description."""
        if self.is_mostly_invisible:
            return _(
                "In a hunt it is hard to see: it vanishes for up to {gap:g} s.",
                gap=self.invisible[1],
            )
        return _("In a hunt it is visible most of the time.")


def _get_blink_rhythm(world: World, ghost: Entity) -> BlinkTiming | None:
    """Return the blink timing of `ghost`, or None if it lacks the trait."""
    trait = world.find(ghost, Blinks)
    return BlinkTiming(trait.visible, trait.invisible, trait.cycle, trait.skewed) if trait else None


def _show_blink_tell(world: World, ghost: Entity, trait: Blinks) -> None:
    """Show the visibility tell once `ghost` has blinked `_MIN_BLINKS_FOR_TELL` times."""
    if world.get(ghost, HuntAppearance).blink_count >= _MIN_BLINKS_FOR_TELL:
        tell_id = "mostly_visible"
        text = later("As it hunted, it was visible most of the time.")
        if trait.is_mostly_invisible:
            tell_id = "mostly_invisible"
            text = later("As it hunted, it vanished for long stretches between blinks.")
        witnesses = who_sees(world, place_of(world, ghost))
        show_tell(
            world,
            trait,
            text,
            witnesses,
            lambda other: other.is_mostly_invisible == trait.is_mostly_invisible,
            tell_id=tell_id,
        )


def setup(mod: Mod) -> None:
    """Register `Blinks`, its blink timing and its tell."""
    mod.parts(Blinks)
    mod.hook(BLINK_TIMINGS, "blinks", _get_blink_rhythm)
    watch_hunts(mod, Blinks, _show_blink_tell)
