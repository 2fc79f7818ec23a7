"""The debrief as text, for the console and scripts."""

from collections.abc import Iterator
from pathlib import Path

from game.contract.recording import Recording
from game.debrief.debrief import Debrief
from game.debrief.formatting import format_name
from game.engine.clock import format_duration
from game.engine.errors import add_error_context
from game.engine.mod import Mod
from game.engine.text import _
from game.lab.grammar import add_commands, command
from game.lab.session import Session

_MAX_LISTED_ROOMS = 4


def format_event_counts(debrief: Debrief) -> str:
    """Return a line with the numbers of interactions, manifestations and hunts in `debrief`."""
    categories = [moment.category for moment in debrief.moments]
    return _(
        "Interactions: {interactions}. Manifestations: {manifestations}. Hunts: {hunts}.",
        interactions=categories.count("interaction"),
        manifestations=categories.count("manifestation"),
        hunts=len(debrief.hunts),
    )


def _format_report_lines(debrief: Debrief) -> Iterator[str]:
    """Yield the translated lines of the report for `debrief`."""
    yield f"{debrief.title} · {debrief.subtitle} · {format_duration(debrief.end_time)}"
    favorite_rooms = (
        f"{format_name(room)} ({format_duration(time)})" for time, room in debrief.favorite_rooms
    )
    yield _("Favorite room: {rooms}", rooms=", ".join(favorite_rooms))
    room_fractions = (
        f"{format_name(room)} {fraction:.0%}"
        for room, fraction in debrief.compute_room_fractions()[:_MAX_LISTED_ROOMS]
    )
    yield _("Time spent: {rooms}", rooms=", ".join(room_fractions))
    yield format_event_counts(debrief)
    for start, end in debrief.hunts:
        yield _("Hunt: {start} to {end}", start=format_duration(start), end=format_duration(end))
    for name, track in debrief.investigator_tracks.items():
        causes = (f"{cause.name} {cause.totals[-1]:+.1f}" for cause in debrief.sanity_causes[name])
        player = debrief.player_names.find_player(name)
        initial_sanity = float(track.sanity[0])
        yield _(
            "Sanity of {who}: {first:.0f} to {last:.0f}. {causes}",
            who=player.name if player else format_name(name),
            first=initial_sanity,
            last=debrief.get_sanity(name, debrief.end_time),
            causes=", ".join(causes),
        ).strip()
    yield _("Tells:") if debrief.tells else _("It gave nothing away.")
    for tell in debrief.tells:
        heading = f"{format_duration(tell.time)} {tell.room} ({tell.witness_name})"
        yield f"  {heading}: {tell.text} {tell.explanation}"


@command("debrief [FILE]")
def print_debrief(session: Session, path: Path | None = None) -> None:
    """Tell what really happened, in the contract so far or in a recording."""
    recording = Recording.read(path) if path else session.build_recording()
    with add_error_context(path or _("the recording")):
        session.listener.on_output_text(
            "\n".join(_format_report_lines(Debrief(recording, session.rules)))
        )


def setup(mod: Mod) -> None:
    """Register the `debrief` command."""
    add_commands(mod, print_debrief)
