"""`coldspot replay`: plays back a recording, or verifies it by simulation."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from game.cli.options import EXIT_FAILED, ModsOption, RendererOption
from game.engine.errors import BadInput, add_error_context
from game.engine.text import _
lazy from game.career.preferences import read_preferences
lazy from game.contract.recording import SIMULATION_VERSION, Recording
lazy from game.debrief.replay import Replay, validate_recorded_commands
lazy from game.engine.clock import TICKS_PER_SECOND
lazy from game.loading import ModSelection


def _require_same_simulation(path: Path, recording: Recording) -> None:
    """Exit with `EXIT_FAILED` if another release's rules played `recording`."""
    if recording.simulation_version == SIMULATION_VERSION:
        return
    if recording.simulation_version < SIMULATION_VERSION:
        message = _("{file} predates the current rules, so it cannot be checked.", file=path)
    else:
        message = _("{file} was played under newer rules, so it cannot be checked.", file=path)
    print(message, _("It still plays from its tracks, and has its debrief."), file=sys.stderr)
    raise typer.Exit(EXIT_FAILED)


def replay_recording(
    file: Path,
    check: Annotated[
        bool, typer.Option("--check", help="Simulate it again with no window, and compare.")
    ] = False,
    debrief: Annotated[
        bool, typer.Option("--debrief", help="Open its debrief: the plan, the timeline, the tells.")
    ] = False,
    mods: ModsOption = None,
    renderer: RendererOption = None,
) -> None:
    """Show a recording."""
    if check and debrief:
        raise BadInput(_("give --check or --debrief, not both"))
    recording = Recording.read(file)
    # A recording never enables a mod: of the mods that it names, only the enabled ones are loaded.
    notices: list[str] = []
    enabled_mods = read_preferences(notices).mods
    for notice in notices:
        print(f"coldspot: {notice}", file=sys.stderr)
    rules = ModSelection(mods or []).load(
        [name for name in enabled_mods if name in recording.start.mods]
    )
    with add_error_context(file):
        validate_recorded_commands(rules, recording)
        if check:
            _require_same_simulation(file, recording)
            replay = Replay(rules, recording)
            replay.seek(recording.last_tick)
    if not check:
        from game.ui import launch

        launch.launch_replay(rules, recording, debrief, renderer)
    elif replay.divergence:
        print(_("{file} differs {how}", file=file, how=replay.divergence), file=sys.stderr)
        raise typer.Exit(EXIT_FAILED)
    else:
        seconds = (recording.last_tick - recording.first_tick) / TICKS_PER_SECOND
        summary = _(
            "the same: {seconds:.1f} s, {events} events",
            seconds=seconds,
            events=len(recording.events),
        )
        print(f"{file}: {summary}")
