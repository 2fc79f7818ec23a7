"""Stat callbacks, lookups and journal descriptions that are derived from trait data."""

from collections.abc import Callable

from game.components.evidence import EvidenceDefinition
from game.components.ghost import GhostType
from game.engine.errors import build_return_type_error
from game.engine.ids import get_id_owner
from game.engine.mod import AmountCallback
from game.engine.parts import build_parts
from game.engine.rules import Rules
from game.engine.text import _
from game.engine.world import Entity, World
from game.systems.ghost.roaming import can_enter_room
from game.systems.queries import living_on_site, room_of, the_ghost

# Rows of (minimum input, result), in descending order of the minimum.
ThresholdTable = list[tuple[float, float]]


def field_of[T](trait: type[T], pick: Callable[[T], float | None]) -> AmountCallback[Entity]:
    """Return a stat callback: `pick(component)` if its subject has `trait`, else None."""

    def get_amount(world: World, subject: Entity) -> float | None:
        component = world.find(subject, trait)
        return None if component is None else pick(component)

    return get_amount


def build_ghost_modifier[T](
    trait_type: type[T], get_value: Callable[[T, str], float | None]
) -> AmountCallback[str]:
    """Return a callback for a stat whose subject is an id, such as an interaction's.

    It yields `get_value(component, subject_id)` if the ghost has `trait_type`, else None.
    """

    def get_amount(world: World, subject_id: str) -> float | None:
        component = world.find(the_ghost(world), trait_type)
        return None if component is None else get_value(component, subject_id)

    return get_amount


def find_visit_targets(world: World, ghost: Entity) -> list[Entity]:
    """Return the living investigators on the site whose rooms `ghost` may enter."""
    return [
        investigator
        for investigator in living_on_site(world)
        if can_enter_room(world, ghost, room_of(world, investigator))
    ]


def look_up_threshold(table: ThresholdTable, value: float) -> float:
    """Return the result of the first row whose minimum `value` reaches, or of the last row."""
    return next((result for minimum, result in table if value >= minimum), table[-1][1])


def describe_ghost_tells(rules: Rules, ghost_type: GhostType) -> list[str]:
    """Return the translated journal lines for `ghost_type`, built from its data.

    Raises an error that names the mod if a trait's `tell` method returns anything but a string.
    """
    hunt_values = {"threshold": ghost_type.hunt_threshold, "speed": ghost_type.hunt_speed}
    descriptions = [
        _("As a rule it hunts under {threshold:g} sanity, at {speed:g} m/s.", **hunt_values)
    ]
    if not ghost_type.speeds_up:
        descriptions[0] += " " + _("Seeing you does not speed it up over time.")
    for trait_id, trait in zip(
        ghost_type.traits, build_parts(rules, ghost_type.traits), strict=True
    ):
        if hasattr(trait, "tell"):
            if not isinstance(description := trait.tell(rules), str):
                raise build_return_type_error(
                    get_id_owner(trait_id), trait.tell, "str", description
                )
            descriptions.append(description)
    evidence_table = rules.table(EvidenceDefinition)
    descriptions += (
        _("{evidence} is never the hidden one.", evidence=_(evidence_table[evidence_id].name))
        for evidence_id in ghost_type.forced
    )
    descriptions += (
        _("It always shows false {evidence} too.", evidence=_(evidence_table[evidence_id].name))
        for evidence_id in ghost_type.fakes
    )
    if ghost_type.female:
        descriptions.append(_("Its name is always a woman's."))
    return descriptions
