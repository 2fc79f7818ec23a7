"""What a dead player of a shared contract does: walk on as a spirit, or watch a teammate."""

from collections.abc import Callable

from game.components.investigator import Alive
from game.engine.clock import FixedTimestep
from game.systems.evidence.journal import can_end_contract
from game.systems.investigator.team import get_investigators_by_name
from game.ui.input.device_input import DeviceInput
from game.ui.presentation.game_presenter import GamePresenter
from game.ui.scenes.play.death_sequence import DEATH_SCENE_SECONDS


class Spectator:
    """Moves the viewpoint of `presenter` between the local investigator and living teammates."""

    def __init__(self, device_input: DeviceInput, presenter: GamePresenter) -> None:
        self._device_input, self._presenter = device_input, presenter
        self.watched_name: str | None = None  # of the investigator, such as "p2"
        self._viewer_dead_seconds = 0.0
        self._has_offered_choice = self._has_offered_vote = False

    @property
    def is_dead(self) -> bool:
        """Whether the local investigator is dead."""
        return not self._device_input.session.world.has(self._device_input.investigator, Alive)

    def list_living_names(self) -> list[str]:
        """Return the names of the living investigators, in order."""
        world = self._device_input.session.world
        team = get_investigators_by_name(world).items()
        return [name for name, investigator in team if world.has(investigator, Alive)]

    def watch_next(self) -> None:
        """Watch the next living teammate, or return to the spirit after the last one."""
        names = (name for name in self.list_living_names() if name > (self.watched_name or ""))
        self._set_watched_name(next(names, None))

    def _set_watched_name(self, name: str | None) -> None:
        """Watch the investigator `name`, or the local one if it is None."""
        self.watched_name = name
        self._viewer_dead_seconds = 0.0 if name or not self.is_dead else DEATH_SCENE_SECONDS
        self._device_input.release_all()
        self.apply_viewpoint()

    def apply_viewpoint(self) -> None:
        """Show the session's world from the watched investigator, or else the local one."""
        device_input = self._device_input
        if self.watched_name not in get_investigators_by_name(device_input.session.world):
            self.watched_name = None
        self._presenter.set_viewpoint(
            device_input.session.world, self.watched_name or device_input.investigator_name
        )

    def update(
        self, dt: float, offer_choice: Callable[[], None], offer_vote: Callable[[], None]
    ) -> None:
        """Advance by `dt` seconds, and act once the viewed investigator's death has been seen.

        `offer_vote` is called when no living player is left, and else `offer_choice` after the
        local investigator's death. A revival ends the watching.
        """
        world = self._device_input.session.world
        if not self.is_dead:
            self._has_offered_choice = self._has_offered_vote = False
            self._viewer_dead_seconds = 0.0
            if self.watched_name:
                self._set_watched_name(None)
            return
        if not world.has(self._presenter.view.viewer, Alive):
            self._viewer_dead_seconds += min(dt, FixedTimestep.MAX_FRAME_SECONDS)
            if self._viewer_dead_seconds < DEATH_SCENE_SECONDS:
                return
            if self.watched_name:
                self._set_watched_name(next(iter(self.list_living_names()), None))
        can_vote = can_end_contract(world, self._device_input.investigator)
        if can_vote and not self._has_offered_vote:
            offer_vote()
        elif not self._has_offered_choice:
            offer_choice()
        self._has_offered_choice, self._has_offered_vote = True, can_vote
