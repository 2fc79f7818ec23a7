"""The lab paths that describe this peer's connection. In solo play, the player is the host."""

from game.components.bots import Bot
from game.engine.mod import Mod
from game.engine.world import Entity
from game.lab.paths import PATHS, SessionField
from game.lab.session import Session
from game.session.game_session import PausePolicy
from game.session.seats import Controller
from game.systems.queries import name_of
lazy from game.net.shared_session import LinkStatistics, SharedSession


def _find_statistics(session: Session) -> LinkStatistics | None:
    """Return the statistics of the link of `session`, or None in solo play or a replay."""
    game = session.game
    # The first test spares solo play the import of the network code.
    if game.pause_policy is PausePolicy.NEVER and isinstance(game, SharedSession):
        return game.statistics
    return None


def _get_rtt_milliseconds(session: Session, _ghost: Entity) -> int:
    """Return the round-trip time to the host, which is 0 on the host."""
    statistics = _find_statistics(session)
    return round(statistics.rtt_seconds * 1000) if statistics else 0


def _get_desync_count(session: Session, _ghost: Entity) -> int:
    """Return the number of repairs that this peer has needed or, as the host, has served."""
    statistics = _find_statistics(session)
    return statistics.desync_count if statistics else 0


def _get_host_name(session: Session, _ghost: Entity) -> str:
    """Return the name of the host's investigator."""
    statistics = _find_statistics(session)
    return f"p{statistics.host_seat}" if statistics else session.local_investigator_name


def _get_controller(session: Session, investigator: Entity) -> str:
    """Return the value of the `Controller` of `investigator`."""
    if session.world.has(investigator, Bot):
        return Controller.BOT.value
    is_own = name_of(session.world, investigator) == session.local_investigator_name
    is_remote = not is_own and _find_statistics(session) is not None
    return (Controller.REMOTE if is_remote else Controller.LOCAL).value


def setup(mod: Mod) -> None:
    """Register the paths."""
    controller_names = [controller.value for controller in Controller]
    mod.hook(PATHS, "net.rtt", SessionField(_get_rtt_milliseconds))
    mod.hook(PATHS, "net.desyncs", SessionField(_get_desync_count))
    mod.hook(PATHS, "net.host", SessionField(_get_host_name))
    mod.hook(
        PATHS, "WHO.controller", SessionField(_get_controller, lambda _world: controller_names)
    )
