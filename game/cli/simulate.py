"""`coldspot simulate`: runs bot-only contracts in parallel, and reports statistics."""

import os
import shlex
import signal
import sys
from collections.abc import Generator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import asdict
from functools import cache, partial
from typing import Annotated
lazy import csv
lazy import json
lazy import multiprocessing

import typer

from game.cli.options import EXIT_FAILED, EXIT_INTERRUPTED, ModsOption
from game.engine.errors import BadInput, add_error_context
from game.engine.text import _
lazy from game.components.ghost import GhostType
lazy from game.components.settings import MAX_PLAYERS, Settings
lazy from game.contract.contract import Contract
lazy from game.contract.settings import format_settings, parse_settings
lazy from game.engine.names import normalize_name
lazy from game.engine.rules import Rules
lazy from game.loading import ModSelection
lazy from game.tooling.balance_report import (
    format_summary_table,
    summarize_by_ghost,
    summarize_trials,
)
lazy from game.tooling.bot_trial import Trial, simulate_trial

_MAX_RUNS, _MAX_JOBS = 100_000, 256


@cache
def _load_cached_rules(mods: tuple[str, ...]) -> Rules:
    """Return the rules with `mods`, loading them once per process."""
    return ModSelection(mods).load()


def _run_trial(mods: tuple[str, ...], settings: Settings) -> Trial:
    """Have bots play the contract of `settings` with `mods`, and return its result."""
    try:
        # A worker loads the mods itself, and they may have been edited since.
        rules = _load_cached_rules(mods)
    except BadInput as error:
        raise BadInput(str(error)) from None  # unpickling a subclass would hang the pool
    return simulate_trial(rules, settings)


@contextmanager
def _defer_sigint() -> Generator[None]:
    """Deliver SIGINT only on exit, so that Ctrl+C cannot interrupt the start-up of a child.

    Children inherit the signal mask. The mask does not cover this process's other threads,
    such as numpy's, so the handler is replaced as well.
    """
    received_signals: list[int] = []
    previous_handler = signal.signal(
        signal.SIGINT, lambda signal_number, _frame: received_signals.append(signal_number)
    )
    if sys.platform != "win32":  # it has no signal masks
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})
        signal.signal(signal.SIGINT, previous_handler)
    if received_signals:
        signal.raise_signal(signal.SIGINT)


def _run_trials(
    mods: tuple[str, ...], contracts: list[Settings], job_count: int
) -> Generator[Trial]:
    """Yield the result of each of `contracts`, in completion order, using `job_count` processes."""
    if job_count == 1:
        yield from map(partial(_run_trial, mods), contracts)
        return
    with ExitStack() as stack:
        with _defer_sigint():
            pool = stack.enter_context(
                multiprocessing.Pool(job_count, signal.signal, (signal.SIGINT, signal.SIG_IGN))
            )
        yield from pool.imap_unordered(partial(_run_trial, mods), contracts)


def _build_trial_settings(
    rules: Rules, arguments: list[str], run_count: int, every_ghost: bool
) -> list[Settings]:
    """Return the settings of `run_count` bot-only contracts with consecutive seeds.

    `every_ghost` cycles through the ghost types. Raises `BadInput` if `arguments` are invalid.
    """
    specified_names = {normalize_name(argument.partition("=")[0]) for argument in arguments}
    base_settings = parse_settings(rules, arguments)
    team_size = (
        base_settings.players
        if "players" in specified_names
        else base_settings.bots
        if "bots" in specified_names
        else MAX_PLAYERS
    )
    if "bots" in specified_names and not 0 < base_settings.bots == team_size:
        raise BadInput(_("in a simulation, every investigator is a bot"))
    if every_ghost and base_settings.ghost:
        raise BadInput(_("give either ghost= or --every-ghost"))
    base_settings = base_settings.copy_with(players=team_size, bots=team_size)
    with add_error_context(_("settings")):
        Settings.model_validate({"seed": base_settings.seed + run_count - 1})
    # Report an invalid map once, instead of for each seed.
    Contract.start(rules, base_settings).close()
    ghost_ids = list(rules.table(GhostType)) if every_ghost else [base_settings.ghost]
    return [
        base_settings.copy_with(
            seed=base_settings.seed + run_index, ghost=ghost_ids[run_index % len(ghost_ids)]
        )
        for run_index in range(run_count)
    ]


def simulate_contracts(
    settings: Annotated[list[str] | None, typer.Argument(metavar="[SETTING=VALUE]...")] = None,
    runs: Annotated[int, typer.Option(min=1, max=_MAX_RUNS, help="How many contracts.")] = 24,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=_MAX_JOBS, help="By default, one for each core.")
    ] = None,
    every_ghost: Annotated[bool, typer.Option("--every-ghost", help="Each in turn.")] = False,
    as_json: Annotated[bool, typer.Option("--json")] = False,
    as_csv: Annotated[bool, typer.Option("--csv")] = False,
    mods: ModsOption = None,
) -> None:
    """Have bots play whole contracts, on seeds counted up from `seed`, and sum them up."""
    if as_json and as_csv:
        raise BadInput(_("give either --json or --csv"))
    mod_arguments = tuple(mods or ())
    rules, results = _load_cached_rules(mod_arguments), list[Trial]()
    contracts = _build_trial_settings(rules, settings or [], runs, every_ghost)
    with (
        suppress(KeyboardInterrupt),
        closing(
            _run_trials(mod_arguments, contracts, min(runs, jobs or os.cpu_count() or 1))
        ) as trials,
        typer.progressbar(
            trials, runs, file=sys.stderr, hidden=not sys.stderr.isatty()
        ) as progress_bar,
    ):
        results.extend(progress_bar)
    results.sort(key=lambda trial: trial.seed)
    ghost_summaries, total_summary = (
        summarize_by_ghost(rules, results),
        summarize_trials(rules, results),
    )
    if as_json:
        print(
            json.dumps(
                {
                    **total_summary,
                    "ghosts": ghost_summaries,
                    "contracts": list(map(asdict, results)),
                }
            )
        )
    elif as_csv:
        rows = [
            ["ghost", *total_summary],
            *([ghost_id, *row.values()] for ghost_id, row in ghost_summaries.items()),
        ]
        csv.writer(sys.stdout, lineterminator="\n").writerows(
            [*rows, ["all", *total_summary.values()]]
        )
    else:
        print(format_summary_table(rules, _("ghost"), {**ghost_summaries, _("all"): total_summary}))
    for trial in (trial for trial in results if not trial.correct):
        print(
            _format_rerun_command(trial, contracts[trial.seed - contracts[0].seed], mod_arguments),
            file=sys.stderr,
        )
    if len(results) < runs:
        print(_("Stopped after {done} of {runs}.", done=len(results), runs=runs), file=sys.stderr)
        raise typer.Exit(EXIT_INTERRUPTED)
    if total_summary["finished"] < runs:
        raise typer.Exit(EXIT_FAILED)


def _format_rerun_command(trial: Trial, settings: Settings, mods: Sequence[str]) -> str:
    """Return the shell command that reruns the failed `trial`, with the reason as a comment."""
    reason = _("{ghost} taken for {verdict}", ghost=trial.ghost, verdict=trial.verdict or "?")
    reason = trial.error or (reason if trial.finished else _("it never ended"))
    options = [argument for mod in mods for argument in ("--mod", mod)]
    command = shlex.join(
        ["coldspot", "simulate", *format_settings(settings), *options, "--runs", "1"]
    )
    return f"{command}  # {' '.join(reason.split())}"
