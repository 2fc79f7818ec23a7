"""Each ghost type's evidence, as it was when a contract started.

A save keeps this, so that a mod update cannot make the journal rule out the real ghost.
"""

from collections.abc import Iterable, Mapping
from typing import Annotated

from pydantic import Field

from game.components.evidence import EvidenceDefinition
from game.components.ghost import Ghost, GhostType
from game.components.settings import Difficulty
from game.engine.rules import Data, Rules
from game.engine.world import World

_EvidenceIds = Annotated[tuple[str, ...], Field(max_length=32)]


class TypeEvidence(Data):
    """The fields of `GhostType` that the journal reads."""

    evidence: _EvidenceIds
    forced: _EvidenceIds = ()
    fakes: _EvidenceIds = ()


class EvidenceRules(Data):
    """The evidence of each ghost type by id, and how many of them the difficulty shows."""

    shown_count: Annotated[int, Field(ge=0, le=3)]  # `Difficulty.evidence`
    types: dict[str, TypeEvidence]

    @classmethod
    def from_world(cls, world: World) -> EvidenceRules:
        """Return the rules that the journal of `world` applies."""
        types = {
            type_id: TypeEvidence(evidence=entry.evidence, forced=entry.forced, fakes=entry.fakes)
            for type_id, entry in world.table(GhostType).items()
        }
        return cls(shown_count=world.given(Difficulty).evidence, types=types)

    @classmethod
    def infer(cls, rules: Rules, shown_count: int, ghosts: Iterable[Ghost]) -> EvidenceRules:
        """Return the smallest change to `rules` under which `ghosts` show valid evidence.

        This serves a save that stores no evidence rules. `shown_count` is its difficulty's.
        """
        types = {}
        for ghost in ghosts:
            entry, shown = rules.table(GhostType)[ghost.type], [*ghost.evidence, *ghost.fakes]
            if frozenset(shown) in entry.list_evidence_sets(shown_count):
                continue
            shown_count = min(len(ghost.evidence), 3)
            unseen = [evidence_id for evidence_id in entry.evidence if evidence_id not in shown]
            hidden = unseen[: max(0, len(entry.evidence) - len(ghost.evidence))]
            types[ghost.type] = TypeEvidence(
                evidence=(*ghost.evidence, *hidden), fakes=tuple(ghost.fakes)
            )
        return cls(shown_count=shown_count, types=types)

    def apply_to_types(self, rules: Rules) -> Mapping[str, GhostType]:
        """Return the ghost table of `rules`, with the stored evidence in place of its own.

        Evidence ids that no longer exist are left out.
        """
        known_evidence = rules.table(EvidenceDefinition)
        table = dict(rules.table(GhostType))
        for type_id in table.keys() & self.types.keys():
            stored_fields = {
                field_name: tuple(filter(known_evidence.__contains__, evidence_ids))
                for field_name, evidence_ids in self.types[type_id]
            }
            table[type_id] = table[type_id].copy_with(**stored_fields)
        return table
