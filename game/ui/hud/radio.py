"""HUD panels for the bots' radio callouts, locations and findings."""

from game.components.bots import Bot, BotBlackboard, CalledOut
from game.components.evidence import EvidenceDefinition
from game.components.gear import GearDefinition
from game.components.ghost import GhostType
from game.components.investigator import Alive
from game.engine.text import _, later
from game.engine.world import ROOT, Entity, World
from game.systems.queries import is_in_truck
from game.ui.hud.player_labels import get_call_sign
from game.ui.hud.text_panels import TextPanel

_CALLOUT_SECONDS, _MAX_CALLOUTS = 12.0, 3
_CALLOUT_TEMPLATES = {
    "room": later("Try this room: {subject}."),
    "evidence": later("Evidence: {subject}!"),
    "ghost": later("I am sure of it: {subject}."),
    "guess": later("That is all it will show. My guess: {subject}."),
    "power": later("The power is on."),
    "no_power": later("The breaker is dead."),
    "cannot": later("I cannot get hold of this: {subject}."),
    "follow": later("Right behind you."),
    "wait": later("Waiting here."),
    "search": later("Back to work."),
    "place": later("On my way with it: {subject}."),
    "truck": later("Heading for the truck."),
}
_ORDER_TEMPLATES = {
    "follow": later("{where}, following"),
    "wait": later("{where}, waiting"),
    "place": later("{where}, bringing a tool"),
    "truck": later("{where}, on a break"),
}
_SUBJECT_TABLES: dict[str, type[EvidenceDefinition | GhostType | GearDefinition]] = {
    "evidence": EvidenceDefinition,
    **dict.fromkeys(("ghost", "guess"), GhostType),
    **dict.fromkeys(("cannot", "place"), GearDefinition),
}


def _format_callout(world: World, callout: CalledOut) -> str:
    """Return the translated text of `callout`, prefixed with the speaker's call sign."""
    table = world.table(_SUBJECT_TABLES[callout.topic]) if callout.topic in _SUBJECT_TABLES else {}
    subject = table[callout.subject].name if callout.subject in table else callout.subject
    message = (
        _(_CALLOUT_TEMPLATES[callout.topic], subject=_(subject))
        if callout.topic in _CALLOUT_TEMPLATES
        else _(subject)
    )
    return _("{who}: {what}", who=get_call_sign(world, callout.who), what=message)


def _format_bot_status(world: World, investigator: Entity, bot: Bot) -> str:
    """Return the call sign of `investigator` with its location and order, or with "Dead"."""
    if not world.has(investigator, Alive):
        status = _("Dead")
    else:
        status = _(bot.room or "") or (
            _("The truck") if is_in_truck(world, investigator) else _("Outside")
        )
        if bot.order in _ORDER_TEMPLATES:
            status = _(_ORDER_TEMPLATES[bot.order], where=status)
    return _("{who}: {what}", who=get_call_sign(world, investigator), what=status)


def get_findings_lines(world: World) -> list[str]:
    """Return the room, evidence and ghost type that the bots have reported so far."""
    team_notes = world.find(ROOT, BotBlackboard)
    if not team_notes:
        return []
    evidence_names = ", ".join(
        _(world.table(EvidenceDefinition)[evidence_id].name) for evidence_id in team_notes.found
    )
    lines = [_("Its room: {room}", room=_(team_notes.room))] if team_notes.room else []
    lines += [_("Seen: {evidence}", evidence=evidence_names)] * bool(evidence_names)
    if team_notes.is_confident and team_notes.best_guess:
        ghost_name = _(world.table(GhostType)[team_notes.best_guess].name)
        lines.append(_("They would say: {ghost}", ghost=ghost_name))
    return lines


class Radio:
    """The bots' most recent callouts, each with its simulation time."""

    def __init__(self) -> None:
        self._callouts: list[tuple[float, CalledOut]] = []

    def add_callout(self, world: World, callout: CalledOut) -> None:
        """Record `callout`, keeping only the last `_MAX_CALLOUTS`."""
        self._callouts = [*self._callouts, (world.time, callout)][-_MAX_CALLOUTS:]

    def build_panels(self, world: World) -> list[TextPanel]:
        """Return the nonempty team and radio panels, or none if there are no bots."""
        if not (bots := world.each(Bot)):
            return []
        status_lines = [_format_bot_status(world, investigator, bot) for investigator, bot in bots]
        callout_lines = [
            _format_callout(world, callout)
            for received_time, callout in self._callouts
            if 0 <= world.time - received_time < _CALLOUT_SECONDS
        ]
        panels = [
            TextPanel(_("Team"), [*status_lines, *get_findings_lines(world)]),
            TextPanel(_("Radio"), callout_lines),
        ]
        return [panel for panel in panels if panel.lines]
