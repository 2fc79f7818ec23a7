"""The HUD's one-line suggestion for the player's next step."""

from game.components.bots import BotBlackboard
from game.components.contract import Setup
from game.components.gear import Hands, WatchingCamera
from game.components.hunt import Hunting
from game.components.investigator import Alive
from game.components.room import InRoom
from game.engine.text import _
from game.engine.world import ROOT, Entity, World
from game.systems.cursed.mirror import is_using_mirror
from game.systems.evidence.journal import can_end_contract, get_journal
from game.systems.investigator.players import is_shared
from game.ui.input.key_bindings import KeyBindings


def get_advice_text(world: World, investigator: Entity, key_bindings: KeyBindings) -> str:
    """Return the translated suggestion with the highest priority for `investigator`."""
    journal = get_journal(world, investigator)
    if is_shared(world) and not world.has(investigator, Alive):
        return _("You are dead, and pass through doors. Your journal's verdict still counts.")
    if not can_end_contract(world, investigator):
        return _("You are dead, and pass through doors. A living teammate must end the contract.")
    if not world.has(investigator, Alive):
        return _("You are dead, and pass through doors. To end it, go to the far end of the truck.")
    if world.has(investigator, WatchingCamera):
        return _(
            "{key} shows the next camera. Walk to stop watching.",
            key=key_bindings.get_label("interact"),
        )
    if is_using_mirror(world, investigator):
        return _("The mirror shows its favorite room. Walk to look away.")
    if world.each(Hunting) and world.has(investigator, InRoom):
        return _("The exits are locked. Switch your gear off and get out of its sight.")
    if journal.pick and is_shared(world):
        return _("When you are sure, vote to leave at the far end of the truck.")
    if journal.pick:
        return _("When you are sure, drive away from the far end of the truck.")
    if not world.single(Setup).begun:
        if None in world.get(investigator, Hands).slots:
            movement_keys = " ".join(key_bindings.get_labels("up", "left", "down", "right"))
            return _(
                "Walk with {keys}. Take the flashlight and two tools from the shelf.",
                keys=movement_keys,
            )
        return _(
            "Go and open the front door. {key} works the flashlight.",
            key=key_bindings.get_label("flashlight"),
        )
    if any(journal.marks.values()):
        return _("Find more evidence, then pick the ghost in the journal.")
    if (team_notes := world.find(ROOT, BotBlackboard)) and team_notes.room:
        return _("The team suspects a room. The journal's plan shows where it is.")
    return _("Follow the noises and the cold to its room. Mark evidence in the journal.")
