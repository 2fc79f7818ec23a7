"""Converts recorded events to debrief moments. Malformed events are skipped."""

from typing import Literal, NamedTuple

from game.components.evidence import EvidenceDefinition
from game.components.ghost import GhostType, ManifestationDefinition
from game.components.interaction import InteractionDefinition
from game.contract.event_log import LogEntry
from game.debrief.formatting import (
    fill_template,
    format_investigator_name,
    format_name,
    format_tell_explanation,
    get_display_name,
    sanitize_text,
)
from game.debrief.player_names import PlayerNames
from game.engine.rules import Rules
from game.engine.text import _

MomentCategory = Literal[
    "tell", "interaction", "manifestation", "hunt", "death", "move", "evidence", "note"
]


class Moment(NamedTuple):
    """A notable event at `time` seconds, with its translated `text`."""

    time: float
    category: MomentCategory
    text: str
    explanation: str = ""
    room: str = ""  # the ghost's room
    witness_name: str = ""


def _format_actor(entry: LogEntry, player_names: PlayerNames | None) -> str:
    """Return the label of the investigator `who` of the log `entry`, at the entry's time."""
    name = str(entry.get("who"))
    return (
        player_names.get_label(name, entry["t"]) if player_names else format_investigator_name(name)
    )


def build_tell_moment(
    rules: Rules, entry: LogEntry, player_names: PlayerNames | None = None
) -> Moment | None:
    """Return the moment for `entry` if it is a well-formed `tell_shown` event, or None."""
    match entry:
        case {
            "event": "tell_shown",
            "text": str(text),
            "values": dict(values),
            "types": list(ghost_types),
            "copiers": list(imitator_types),
        }:
            explanation = format_tell_explanation(
                rules, list(map(str, ghost_types)), list(map(str, imitator_types))
            )
            witness_name = _format_actor(entry, player_names)
            return Moment(
                entry["t"],
                "tell",
                fill_template(text, values),
                explanation,
                witness_name=witness_name,
            )
    return None


def build_moment(
    rules: Rules, entry: LogEntry, player_names: PlayerNames | None = None
) -> Moment | None:
    """Return the moment for the log `entry`, or None if the debrief does not show that event."""
    category: MomentCategory = "note"
    match entry:
        case {"event": "noise"}:  # checked first, as the most frequent event
            return None
        case {"event": "interaction", "kind": str(definition_id), "emf": int(emf)}:
            interaction_name = get_display_name(rules, InteractionDefinition, definition_id)
            category, text = (
                "interaction",
                _("It chose to {deed}: EMF {emf}.", deed=interaction_name, emf=emf),
            )
        case {"event": "manifested", "kind": str(definition_id)}:
            manifestation_name = get_display_name(rules, ManifestationDefinition, definition_id)
            category, text = (
                "manifestation",
                _("It showed itself: {form}.", form=manifestation_name),
            )
        case {"event": "hunt_started"}:
            category, text = "hunt", _("A hunt began.")
        case {"event": "hunt_warded"}:
            text = _("It tried to hunt, and was stopped.")
        case {"event": "smudged"}:
            text = _("Incense reached it.")
        case {"event": "death", "who": str()}:
            category, text = (
                "death",
                _("{who} died.", who=_format_actor(entry, player_names)),
            )
        case {"event": "player_seated", "player_name": str(player_name)}:
            text = _("{who} joined.", who=sanitize_text(player_name))
        case {"event": "bot_seated", "player_name": str(player_name)} if player_name:
            text = _("A bot stood in for {who}.", who=sanitize_text(player_name))
        case {"event": "favorite_changed", "room": str(room)}:
            category, text = (
                "move",
                _("It took a new favorite room: {room}.", room=format_name(room)),
            )
        case {"event": "evidence_seen", "evidence": str(definition_id)}:
            evidence_name = get_display_name(rules, EvidenceDefinition, definition_id)
            category, text = (
                "evidence",
                _("Evidence was in sight: {evidence}.", evidence=evidence_name.rstrip(".")),
            )
        case {"event": "traits_changed", "acts_as": str(definition_id)}:
            text = _(
                "It began to act as another type: {ghost}.",
                ghost=get_display_name(rules, GhostType, definition_id),
            )
        case {"event": "investigation_began"}:
            text = _("The way in was opened.")
        case {"event": "setup_ended"}:
            text = _("The setup time ran out.")
        case _:
            return build_tell_moment(rules, entry, player_names)
    return Moment(entry["t"], category, text)
