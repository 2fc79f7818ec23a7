"""The `flees_incense` trait: incense confines the ghost to its favorite room."""

from game.components.tools import Smudged
from game.engine.component import component
from game.engine.mod import Mod
from game.engine.rules import Rules
from game.engine.text import _
from game.engine.world import World
from game.systems.ghost.manifestation import end_manifestation
from game.systems.ghost.roaming import confine_ghost


@component("flees_incense")
class FleesIncense:
    """Confines the ghost for `seconds` when incense reaches it outside a hunt."""

    seconds: float

    def tell(self, _rules: Rules) -> str:
        """Return the trait's journal description."""
        return _(
            "Outside a hunt, incense sends it to its room and holds it there for {seconds:g} s.",
            seconds=self.seconds,
        )


def _on_smudged(world: World, event: Smudged) -> None:
    """End any manifestation and confine the ghost, unless it is hunting."""
    if not event.hunting and (trait := world.find(event.ghost, FleesIncense)):
        end_manifestation(world, event.ghost)
        confine_ghost(world, event.ghost, trait.seconds)


def setup(mod: Mod) -> None:
    """Register `FleesIncense` and its incense handler."""
    mod.parts(FleesIncense)
    mod.on(Smudged, _on_smudged)
