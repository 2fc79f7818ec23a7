"""The `homebody` trait: custom decision weights for a calm ghost."""

from game.engine.component import component
from game.engine.mod import Mod
from game.engine.rules import Rules
from game.engine.text import _, later
from game.systems.ghost.decisions import CALM_WEIGHT
from game.traits.queries import build_ghost_modifier


@component("homebody")
class Homebody:
    """Replaces the weights of the decisions that follow a failed activity roll."""

    calm: dict[str, float]  # decision id to weight

    def tell(self, _rules: Rules) -> str:
        """Return the trait's journal description."""
        return _(
            "It roams {share:.0%} of the time when calm.",
            share=self.calm.get("roam", 0) / (sum(self.calm.values()) or 1),
        )


def setup(mod: Mod) -> None:
    """Register `Homebody` and its weight modifier."""
    mod.parts(Homebody)
    mod.replace(
        CALM_WEIGHT,
        later("homebody"),
        build_ghost_modifier(Homebody, lambda trait, decision: trait.calm.get(decision)),
    )
