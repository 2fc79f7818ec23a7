"""The `prefers` trait: multipliers on the ghost's interactions and decisions."""

from dataclasses import field
from typing import Annotated

from game.components.id_types import InteractionId
from game.components.interaction import InteractionDefinition
from game.engine.component import component
from game.engine.ids import refers_to
from game.engine.mod import Mod
from game.engine.rules import Rules
from game.engine.text import _, later
from game.systems.ghost.decisions import DEED_FACTOR
from game.systems.interactions.selection import INTERACTION_WEIGHT
from game.traits.queries import build_ghost_modifier


@component("prefers")
class Prefers:
    """Multiplies interaction weights by `interactions`, and decision chances by `deeds`.

    A multiplier of 0 disables the interaction or decision.
    """

    interactions: dict[InteractionId, float]
    deeds: dict[Annotated[str, refers_to("deeds")], float] = field(default_factory=dict)

    def tell(self, rules: Rules) -> str:
        """Return the journal description of each entry in `interactions`."""

        def describe_preference(interaction_id: str, multiplier: float) -> str:
            action_name = _(rules.table(InteractionDefinition)[interaction_id].name)
            if multiplier:
                return _(
                    "It is {factor:g} times as likely to {deed}.",
                    factor=multiplier,
                    deed=action_name,
                )
            return _("It will never {deed}.", deed=action_name)

        return " ".join(
            describe_preference(*preference) for preference in self.interactions.items()
        )


def setup(mod: Mod) -> None:
    """Register `Prefers` and its stat modifiers."""
    mod.parts(Prefers)
    label = later("its type")
    mod.multiply(
        INTERACTION_WEIGHT,
        label,
        build_ghost_modifier(Prefers, lambda trait, key: trait.interactions.get(key)),
    )
    mod.multiply(
        DEED_FACTOR, label, build_ghost_modifier(Prefers, lambda trait, key: trait.deeds.get(key))
    )
