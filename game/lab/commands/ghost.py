"""The commands that control the ghost."""

from game.components.ghost import Arrived, GhostAiState
from game.engine.world import Entity
from game.lab.commands.world import get_room_center
from game.lab.grammar import command
from game.lab.session import Session
from game.systems.ghost import manifestation
from game.systems.ghost.decisions import DEEDS, try_power
from game.systems.ghost.walking import teleport
from game.systems.hunt.attempt import attempt_hunt
from game.systems.interactions import selection
from game.systems.queries import the_ghost
from game.systems.rooms.favorite import LONG_ROAM_PURPOSE


@command("ghost freeze|thaw", changes=True)
def set_frozen(session: Session, state: str) -> None:
    """A frozen ghost decides nothing, stays put and kills nobody, but obeys commands."""
    session.world.get(the_ghost(session.world), GhostAiState).frozen = state == "freeze"


@command("ghost interact [OBJECT]", changes=True)
def force_interaction(session: Session, target: Entity | None = None) -> None:
    """Interact now, with this object or any, if the rules allow it."""
    selection.interact(session.world, the_ghost(session.world), target)


@command("ghost power", changes=True)
def force_power(session: Session) -> None:
    """Use its power now, if it has one and the rules allow it."""
    try_power(session.world, the_ghost(session.world))


@command("ghost manifest [FORM]", changes=True)
def force_manifestation(session: Session, manifestation_id: str | None = None) -> None:
    """Show itself now to the nearest investigator in range."""
    manifestation.manifest(session.world, the_ghost(session.world), manifestation_id)


@command("ghost hunt", changes=True)
def force_hunt(session: Session) -> None:
    """Hunt now, whatever the setup, threshold and cooldown. Incense and wards still stop it."""
    attempt_hunt(session.world, the_ghost(session.world))


@command("ghost do DEED", changes=True)
def force_action(session: Session, action_id: str) -> None:
    """Do one deed now, such as dots, whisper, breaker or home."""
    session.rules.hooked(DEEDS)[action_id](session.world, the_ghost(session.world))


@command("ghost roam ROOM", changes=True)
def force_roam(session: Session, room: Entity) -> None:
    """End a long roam in that room now, with the rolls that follow."""
    teleport(session.world, the_ghost(session.world), get_room_center(session.world, room))
    session.world.emit(Arrived(LONG_ROAM_PURPOSE))
