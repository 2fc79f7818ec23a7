"""The `manifests` trait: fixed probabilities for manifestation kinds and looks."""

from collections.abc import Mapping
from dataclasses import field
from typing import Annotated

from game.components.ghost import ManifestationConfig, ManifestationDefinition
from game.engine.component import component
from game.engine.ids import refers_to
from game.engine.mod import Mod
from game.engine.rules import Rules
from game.engine.text import _, format_number, later
from game.engine.world import World
from game.systems.ghost.manifestation import LOOK_WEIGHT, MANIFESTATION_WEIGHT
from game.systems.queries import the_ghost

_LOOK_LABELS = frozendict(
    {
        "full": later("in full form"),
        "translucent": later("see-through"),
        "shadow": later("as a shadow"),
    }
)


@component("manifests")
class Manifests:
    """Fixes the probabilities of the ids in `kinds` and `looks`.

    The other ids divide the remainder in proportion to their base weights.
    """

    kinds: dict[Annotated[str, refers_to("manifestations")], float] = field(default_factory=dict)
    looks: dict[str, float] = field(default_factory=dict)

    def tell(self, rules: Rules) -> str:
        """Return the trait's journal description."""
        probability_by_label = {
            rules.table(ManifestationDefinition)[key].name: probability
            for key, probability in self.kinds.items()
        }
        probability_by_label |= {
            _LOOK_LABELS.get(key, key): probability for key, probability in self.looks.items()
        }
        descriptions = (
            f"{_(label)} {format_number(probability, '.0%')}"
            for label, probability in probability_by_label.items()
        )
        return _("Its manifestations: {shares}.", shares=", ".join(descriptions))


def _compute_probability(
    key: str, fixed_probabilities: Mapping[str, float], base_weights: Mapping[str, float]
) -> float:
    """Return the fixed probability of `key`, or its weighted part of the remainder."""
    if key in fixed_probabilities:
        return fixed_probabilities[key]
    remaining_weight = sum(
        weight for name, weight in base_weights.items() if name not in fixed_probabilities
    )
    return (1 - sum(fixed_probabilities.values())) * base_weights[key] / (remaining_weight or 1)


def _get_kind_weight(world: World, kind_id: str) -> float | None:
    """Return the probability of the manifestation kind `kind_id`, or None without the trait."""
    trait = world.find(the_ghost(world), Manifests)
    base_weights = {
        name: definition.weight for name, definition in world.table(ManifestationDefinition).items()
    }
    return _compute_probability(kind_id, trait.kinds, base_weights) if trait else None


def _get_look_weight(world: World, look_id: str) -> float | None:
    """Return the probability of the manifestation look `look_id`, or None without the trait."""
    trait = world.find(the_ghost(world), Manifests)
    return (
        _compute_probability(look_id, trait.looks, world.given(ManifestationConfig).looks)
        if trait
        else None
    )


def setup(mod: Mod) -> None:
    """Register `Manifests` and its weight modifiers."""
    mod.parts(Manifests)
    mod.replace(MANIFESTATION_WEIGHT, later("its type"), _get_kind_weight)
    mod.replace(LOOK_WEIGHT, later("its type"), _get_look_weight)
