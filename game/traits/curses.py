"""The `curses` trait: hearing the ghost increases an investigator's sanity drain."""

from game.components.tools import Answered, Swallowed
from game.engine.component import component
from game.engine.mod import Mod
from game.engine.rules import Rules
from game.engine.text import _, later
from game.engine.world import World
from game.systems.sanity.drain import DRAIN_RATE, LIGHT_PROTECTION
from game.traits.queries import field_of
from game.traits.tells import show_tell


@component("curses")
class Curses:
    """Curses each investigator who hears an answer. `drain` is the drain multiplier."""

    drain: float

    def tell(self, _rules: Rules) -> str:
        """Return the trait's journal description."""
        return _(
            "Whoever hears it on a spirit box or microphone drains {drain:g} times as fast, in "
            "any light, until they take medication.",
            drain=self.drain,
        )


@component("cursed")
class Cursed:
    """Multiplies an investigator's drain by `drain`, and cancels protection, until medication."""

    drain: float


def _on_answered(world: World, event: Answered) -> None:
    """Add `Cursed` to the listener, and show the tell if they were not already cursed."""
    for _ghost, trait in world.each(Curses):
        if not world.has(event.who, Cursed):
            text = later("Hearing it made sanity drain {drain} times as fast, even in the light.")
            show_tell(world, trait, text, [event.who], tell_id="curse_drain", drain=trait.drain)
        world.add(event.who, Cursed(trait.drain))


def setup(mod: Mod) -> None:
    """Register `Curses`, `Cursed`, their event handlers and the drain modifiers."""
    mod.parts(Curses)
    mod.components(Cursed)
    mod.on(Answered, _on_answered)
    mod.on(Swallowed, lambda world, event: world.remove(event.who, Cursed))
    mod.multiply(DRAIN_RATE, later("cursed"), field_of(Cursed, lambda curse: curse.drain))
    mod.multiply(LIGHT_PROTECTION, later("cursed"), field_of(Cursed, lambda _curse: 0.0))
