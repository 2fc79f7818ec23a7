"""Aggregates bot trials by ghost type, and formats the result as a table."""

from collections.abc import Iterable, Sequence
from statistics import median
from typing import Any

from game.components.evidence import EvidenceDefinition
from game.components.ghost import GhostType
from game.engine.clock import format_duration
from game.engine.rules import Rules
from game.engine.text import _
from game.tooling.bot_trial import Trial

TrialSummary = dict[str, Any]


def _compute_median(values: Iterable[float | None]) -> float | None:
    """Return the median of the `values` that are not None, to one decimal, or None if all are."""
    present_values = [value for value in values if value is not None]
    return round(median(present_values), 1) if present_values else None


def summarize_trials(rules: Rules, trials: Sequence[Trial]) -> TrialSummary:
    """Return the totals of `trials`, and medians over those in which each event occurred."""
    return {
        "runs": len(trials),
        "finished": sum(trial.finished for trial in trials),
        "correct": sum(trial.correct for trial in trials),
        "deaths": sum(trial.deaths for trial in trials),
        "errors": sum(trial.error is not None for trial in trials),
        "hunts": sum(trial.hunts for trial in trials),
        "hunted": sum(trial.hunts > 0 for trial in trials),
        "seconds": _compute_median(trial.seconds for trial in trials if trial.finished),
        "room_at": _compute_median(trial.room_at for trial in trials),
        "first_hunt_at": _compute_median(trial.first_hunt_at for trial in trials),
        "first_hunt_sanity": _compute_median(trial.first_hunt_sanity for trial in trials),
        **{
            f"{evidence_id}_at": _compute_median(
                trial.evidence_at.get(evidence_id) for trial in trials
            )
            for evidence_id in rules.table(EvidenceDefinition)
        },
    }


def summarize_by_ghost(rules: Rules, trials: Sequence[Trial]) -> dict[str, TrialSummary]:
    """Return the summary of `trials` for each ghost type that occurs in them."""
    groups = {
        ghost_type: [trial for trial in trials if trial.ghost == ghost_type]
        for ghost_type in rules.table(GhostType)
    }
    return {
        ghost_type: summarize_trials(rules, group) for ghost_type, group in groups.items() if group
    }


def _format_optional_duration(seconds: float | None) -> str:
    """Return `seconds` rounded and formatted as a duration, or "-" for None."""
    return "-" if seconds is None else format_duration(round(seconds))


def format_summary_table(rules: Rules, heading: str, summaries: dict[str, TrialSummary]) -> str:
    """Return an aligned Markdown table of `summaries`, whose first column is titled `heading`."""
    evidence_ids = list(rules.table(EvidenceDefinition))
    headers = [heading, _("right"), _("deaths"), _("time"), _("room"), *evidence_ids]
    rows = [[*headers, _("hunts"), _("hunted"), _("first"), _("sanity")]]
    for name, trial_summary in summaries.items():
        times = (
            _format_optional_duration(trial_summary[key])
            for key in (
                "seconds",
                "room_at",
                *(f"{evidence_id}_at" for evidence_id in evidence_ids),
            )
        )
        sanity = (
            "-"
            if trial_summary["first_hunt_sanity"] is None
            else f"{trial_summary['first_hunt_sanity']:.0f}"
        )
        hunt_cells = (
            str(trial_summary["hunts"]),
            str(trial_summary["hunted"]),
            _format_optional_duration(trial_summary["first_hunt_at"]),
            sanity,
        )
        rows.append(
            [
                name,
                f"{trial_summary['correct']}/{trial_summary['runs']}",
                str(trial_summary["deaths"]),
                *times,
                *hunt_cells,
            ]
        )
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    return "\n".join(
        f"| {' | '.join(map(str.ljust, cells, widths, strict=False))} |" for cells in rows
    )
