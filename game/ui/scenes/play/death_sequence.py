"""Handles the death of the local seat's investigator."""

from game.components.investigator import Alive
from game.engine.clock import FixedTimestep
from game.session.game_session import GameSession
from game.systems.investigator.team import get_investigators_by_name
from game.ui.scenes.play.play_input import PlayInput

DEATH_SCENE_SECONDS = 2.5


class DeathSequence:
    """After a delay, takes over a living teammate that has no player, or opens the death menu."""

    def __init__(self, session: GameSession, play_input: PlayInput) -> None:
        """Watch the local seat of `session`."""
        self._session, self._play_input = session, play_input
        self._elapsed_seconds, self._has_opened_menu = 0.0, False

    def update(self, dt: float) -> None:
        """Advance the sequence by `dt` real seconds. A revival resets it."""
        session = self._session
        world, team = session.world, get_investigators_by_name(session.world)
        if world.has(team[session.local_seat.investigator_name], Alive):
            self._elapsed_seconds, self._has_opened_menu = 0.0, False
            return
        self._elapsed_seconds += min(dt, FixedTimestep.MAX_FRAME_SECONDS)
        if self._elapsed_seconds < DEATH_SCENE_SECONDS or self._has_opened_menu:
            return
        self._elapsed_seconds = 0.0
        for name, investigator in team.items():
            if world.has(investigator, Alive) and not session.seats.find_occupant(name):
                self._play_input.take_over(name)
                return
        self._has_opened_menu = True
        self._play_input.open_death_menu()
