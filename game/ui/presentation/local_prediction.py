"""Shows the local player's movement and actions before the host has confirmed them."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from game.components.investigator import Legs
from game.engine.world import Entity
from game.net.shared_session import SharedSession
from game.systems.investigator.actions import Action
from game.systems.investigator.team import resolve_investigator
from game.systems.queries import place_of
from game.ui.presentation.action_effects import (
    ExpectedEffects,
    Override,
    apply_overrides,
    predict_effects,
)
from game.ui.presentation.game_presenter import GamePresenter
from game.ui.render.pose_interpolator import PredictedMotion

_GESTURE_ACTIONS = frozenset({"interact", "use", "adjust", "drop", "give"})
_GESTURE_SECONDS = 0.22
_MAX_STEP_METRES = 1.0  # in one frame; a longer move is a teleport, not a walk


def list_pending_actions(session: SharedSession) -> list[Action]:
    """Return the local actions that the host has not confirmed, oldest first."""
    return (
        [request.action for _sequence, request in session.stream.pending] if session.stream else []
    )


class LocalPrediction:
    """Applies the expected effects of the unconfirmed actions of `session` to `presenter`."""

    def __init__(self, session: SharedSession, presenter: GamePresenter) -> None:
        self._session, self._presenter = session, presenter
        self._effects: list[tuple[Action, ExpectedEffects]] = []  # in order of submission
        self._gesture_remaining_seconds = 0.0
        self._position = place_of(session.world, self._investigator)
        self._walked_metres = session.world.get(self._investigator, Legs).walked

    @property
    def _investigator(self) -> Entity:
        """The investigator of the local seat."""
        return resolve_investigator(self._session.world, self._session.local_seat.investigator_name)

    def _list_pending_overrides(self) -> list[Override]:
        """Return the overrides of the actions that are still unconfirmed, oldest first."""
        return [*effects.overrides for action, effects in self._effects if self._is_pending(action)]

    def _is_pending(self, action: Action) -> bool:
        """Return whether this very `action`, not an equal one, is unconfirmed."""
        return any(action is pending for pending in list_pending_actions(self._session))

    @contextmanager
    def use_predicted_state(self) -> Iterator[None]:
        """Give the world the predicted pose and fields. The block must only read the world."""
        session = self._session
        with (
            session.use_predicted_pose(),
            apply_overrides(session.world, self._list_pending_overrides()),
        ):
            yield

    def add_action(self, action: Action) -> None:
        """Play the sound of the submitted `action`, and show its effects until it is confirmed."""
        if action.mode != "press" or action.name == "face":
            return
        with self.use_predicted_state():
            effects = predict_effects(self._session.world, self._investigator, action)
        self._effects.append((action, effects))
        if effects.sound_id:
            self._presenter.spatial_audio.play_expected_noise(effects.sound_id)
        if action.name in _GESTURE_ACTIONS:
            self._gesture_remaining_seconds = _GESTURE_SECONDS

    def update(self, dt: float) -> None:
        """Advance the walk cycle and the gesture by `dt` seconds, and forget confirmed actions."""
        self._effects = [entry for entry in self._effects if self._is_pending(entry[0])]
        if not self._effects:
            self._presenter.spatial_audio.expected_sound_ids.clear()
        investigator = self._investigator
        with self._session.use_predicted_pose():
            previous_position, self._position = (
                self._position,
                place_of(self._session.world, investigator),
            )
        if (distance := math.dist(previous_position[:2], self._position[:2])) < _MAX_STEP_METRES:
            self._walked_metres += distance
        self._gesture_remaining_seconds = max(0.0, self._gesture_remaining_seconds - dt)
        reach_fraction = math.sin(math.pi * self._gesture_remaining_seconds / _GESTURE_SECONDS)
        self._presenter.view.interpolator.predicted_motion = PredictedMotion(
            investigator, self._walked_metres, reach_fraction
        )
