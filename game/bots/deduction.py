"""Bayesian inference of the ghost type: each failed search makes its evidence less likely."""

from collections import defaultdict
from collections.abc import Iterator

from game.bots.interface import Me
from game.components.bots import EvidenceSearch
from game.components.evidence import EvidenceDefinition
from game.components.gear import GearDefinition

_DEFAULT_SEARCH = EvidenceSearch()


def get_search_config(bot: Me, evidence_id: str) -> EvidenceSearch:
    """Return the `[searches]` entry for `evidence_id`, or the default room sweep."""
    return bot.rules.table(EvidenceSearch).get(evidence_id, _DEFAULT_SEARCH)


def find_evidence_tool(bot: Me, evidence_id: str) -> str | None:
    """Return the id of the first tool that detects `evidence_id`, or None."""
    definitions = bot.rules.table(GearDefinition).items()
    return next(
        (tool_id for tool_id, definition in definitions if definition.evidence == evidence_id), None
    )


def _iterate_hypotheses(bot: Me) -> Iterator[tuple[str, frozenset[str], float]]:
    """Yield each ghost type id with each evidence set that it can show, and that set's prior."""
    for type_id, ghost_type in bot.ghost_types.items():
        evidence_sets = ghost_type.list_evidence_sets(bot.difficulty.evidence)
        yield from (
            (type_id, evidence_set, 1 / len(evidence_sets)) for evidence_set in evidence_sets
        )


def update_deduction(bot: Me) -> None:
    """Recompute the likeliest ghost type and the evidence that is still worth testing.

    When one evidence set first reaches the confidence `config.sure`, `bot` calls out the type, as a
    guess if several types share that set.
    """
    blackboard, config, evidence_ids = (
        bot.blackboard,
        bot.config,
        list(bot.rules.table(EvidenceDefinition)),
    )
    found = {
        *blackboard.found,
        *(evidence_id for evidence_id, is_found in bot.journal_marks.items() if is_found),
    }
    hypotheses = list(_iterate_hypotheses(bot))
    if not any(found <= shown for _type_id, shown, _prior in hypotheses):
        found = set(blackboard.found)  # no type fits, so a player's journal mark is wrong
    miss_chances = dict.fromkeys(evidence_ids, 1.0)
    for evidence_id in evidence_ids:
        for _attempt in range(blackboard.attempt_counts.get(evidence_id, 0)):
            miss_chances[evidence_id] = max(
                config.overlooked,
                miss_chances[evidence_id] * get_search_config(bot, evidence_id).miss,
            )
    weight_by_type: dict[str, float] = defaultdict(float)
    weight_by_set: dict[frozenset[str], float] = defaultdict(float)
    for type_id, shown, weight in hypotheses:
        if found <= shown:
            for unseen in sorted(shown - found):
                weight *= miss_chances[unseen]
            weight_by_type[type_id] += weight
            weight_by_set[shown] += weight
    total_weight = sum(weight_by_set.values())
    weight_by_evidence = {
        evidence_id: sum(weight for shown, weight in weight_by_set.items() if evidence_id in shown)
        for evidence_id in evidence_ids
    }
    blackboard.unresolved_evidence = [
        evidence_id
        for evidence_id in evidence_ids
        if evidence_id not in found
        and weight_by_evidence[evidence_id] > config.worth_testing * total_weight
    ]
    was_confident, blackboard.is_confident = (
        blackboard.is_confident,
        max(weight_by_set.values(), default=0) >= config.sure * total_weight,
    )
    blackboard.best_guess = max(
        weight_by_type, key=weight_by_type.__getitem__, default=blackboard.best_guess
    )
    if blackboard.is_confident and not was_confident and blackboard.best_guess:
        is_type_certain = weight_by_type[blackboard.best_guess] >= config.sure * total_weight
        bot.call_out("ghost" if is_type_certain else "guess", blackboard.best_guess)
