"""Builds the debug overlays that are text panels."""

from collections.abc import Sequence

from game.components.contract import Setup
from game.components.ghost import Ghost, GhostAiState, Manifesting, PathFollower
from game.components.hunt import Hunting
from game.contract.event_log import LogEntry, format_log_entry
from game.contract.recording import POSE_INTERVAL_TICKS, Pose
from game.engine.clock import TICKS_PER_SECOND
from game.engine.stats import explain_stat
from game.engine.text import _, format_number
from game.engine.world import Entity, World
from game.lab.explanations import explain_hunting, explain_sanity
from game.systems.ghost.decisions import ACTIVITY, compute_deed_probabilities
from game.systems.hunt.attempt import HUNT_THRESHOLD
from game.systems.hunt.speed import HUNT_PACE, HUNT_SPEED
from game.systems.interactions.cube import in_cube
from game.systems.interactions.selection import find_possible_interactions
from game.systems.queries import name_of, room_of, the_ghost
from game.systems.sanity.change import team_sanity
from game.systems.sanity.drain import DRAIN_RATE
from game.ui.hud.text_panels import TextPanel

_GRAPH_SECONDS = 120
_MAX_LOG_ROWS = 8


def build_ghost_panel(world: World) -> TextPanel:
    """Return a panel with the ghost's identity, state and next-action probabilities."""
    ghost = the_ghost(world)
    ai_state, path_follower, identity = (
        world.get(ghost, GhostAiState),
        world.get(ghost, PathFollower),
        world.get(ghost, Ghost),
    )
    room = room_of(world, ghost)
    if ai_state.frozen:
        state = _("frozen")
    elif world.has(ghost, Hunting) or world.has(ghost, Manifesting):
        state = _("hunting") if world.has(ghost, Hunting) else _("manifesting")
    elif not world.single(Setup).begun:
        state = _("dormant until an exit opens")
    elif path_follower.path:
        state = _(
            "walking ({why}), then rests {left:.1f} s",
            why=path_follower.purpose,
            left=ai_state.decision_timer,
        )
    else:
        state = _("decides in {left:.1f} s", left=ai_state.decision_timer)
    probabilities = sorted(
        compute_deed_probabilities(world, ghost).items(), key=lambda pair: -pair[1]
    )
    lines = [
        ", ".join(
            [
                *identity.evidence,
                *(_("false {key}", key=evidence_id) for evidence_id in identity.fakes),
            ]
        ),
        f"{identity.name}, {_('shy') if identity.shy else _('not shy')}",
        _("{name}: {text}", name=_(name_of(world, room)) if room else "", text=state),
        _(
            "Next: {odds}",
            odds=", ".join(
                f"{action} {format_number(probability, '.0%')}"
                for action, probability in probabilities
            ),
        ),
    ]
    lines.append(_("Activity: {terms}", terms=explain_stat(world, ACTIVITY, ghost)))
    if identity.acts_as != identity.type:
        lines.insert(0, _("Acting as: {type}", type=identity.acts_as))
    return TextPanel(_("Ghost: {type}", type=identity.type), lines)


def build_cube_panel(world: World) -> TextPanel:
    """Return a panel with the interactions available in the ghost's interaction cube."""
    ghost = the_ghost(world)
    entities = in_cube(world, ghost)
    summaries = (
        f"{interaction_id} ({len(targets)})"
        for interaction_id, targets in find_possible_interactions(world, ghost, entities).items()
    )
    line = _("Possible now: {kinds}", kinds=", ".join(summaries) or _("nothing"))
    return TextPanel(_("In reach: {count}", count=len(entities)), [line])


def build_sanity_panel(world: World, investigator: Entity, track: Sequence[Pose]) -> TextPanel:
    """Return a panel with the sanity and drain of `investigator`, and a graph of `track`."""
    samples_per_second = TICKS_PER_SECOND // POSE_INTERVAL_TICKS
    recent_values = [
        pose.sanity or 0.0
        for pose in track[-_GRAPH_SECONDS * samples_per_second :: samples_per_second]
    ]
    sanity_history = (*recent_values[:1] * (_GRAPH_SECONDS - len(recent_values)), *recent_values)
    lines = [
        explain_sanity(world, investigator),
        _("Drain: {terms}", terms=explain_stat(world, DRAIN_RATE, investigator)),
    ]
    title = _(
        "Sanity of {who} (team {team:.1f})",
        who=name_of(world, investigator),
        team=team_sanity(world),
    )
    return TextPanel(title, lines, sanity_history)


def build_hunt_panel(world: World) -> TextPanel:
    """Return a panel with the hunt threshold, what blocks a hunt, and the hunt speed."""
    ghost = the_ghost(world)
    lines = [
        _("Threshold: {terms}", terms=explain_stat(world, HUNT_THRESHOLD, ghost)),
        explain_hunting(world, ghost),
        _("Speed: {terms}", terms=explain_stat(world, HUNT_SPEED, ghost)),
        _("Pace: {terms}", terms=explain_stat(world, HUNT_PACE, ghost)),
    ]
    return TextPanel(_("Hunt"), lines)


def build_log_panel(events: Sequence[LogEntry]) -> TextPanel:
    """Return a panel with the last `_MAX_LOG_ROWS` of `events`, excluding noises."""
    # A noise entry only duplicates the event that caused it.
    entries = [entry for entry in events[-200:] if entry.get("event") != "noise"]
    lines = [
        f"{entry['t']:.1f}  {format_log_entry(entry)}"[:90] for entry in entries[-_MAX_LOG_ROWS:]
    ]
    return TextPanel(_("Events"), lines or [_("None yet.")])


def build_timing_panel(seconds_by_system: dict[str, float]) -> TextPanel:
    """Return a panel with each system's time per tick in microseconds, slowest first."""
    slowest_first = sorted(seconds_by_system.items(), key=lambda pair: -pair[1])
    cells = [f"{name}\N{NO-BREAK SPACE}{seconds * 1e6:.1f}" for name, seconds in slowest_first]
    title = _("Systems: {total:.0f} µs a tick", total=sum(seconds_by_system.values()) * 1e6)
    return TextPanel(title, [", ".join(cells)])
