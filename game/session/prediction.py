"""Predicts the local investigator's pose ahead of the confirmed state, to hide latency.

It runs the simulation's own movement on the real components, and then restores their fields.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import fields
from typing import Any

from game.components.investigator import Alive, InteractionTarget, Keys, Legs
from game.components.room import Door
from game.components.spatial import Facing, Position
from game.engine.clock import DT
from game.engine.errors import BadInput
from game.engine.interpolation import Pose, interpolate_pose
from game.engine.world import Entity, World
from game.systems.investigator.actions import Action, perform_action
from game.systems.investigator.manual_interaction import list_reachable_targets, select_target
from game.systems.investigator.movement import HELD_MOVEMENT_ACTIONS, step_movement

MAX_PREDICTED_TICKS = 30

_MOVEMENT_COMPONENTS = (Position, Facing, Legs, Keys, InteractionTarget)
_BLEND_SECONDS = 0.1  # the time constant with which a correction fades
_TELEPORT_METRES = 2.0  # a larger correction is shown at once
# A standing figure keeps a smaller offset, which would show as a recoil after each key release.
_MAX_STANDING_OFFSET_METRES = 0.12


@contextmanager
def _restore_fields(components: Iterable[Any]) -> Iterator[None]:
    """Restore each field of the dataclass instances `components` when the block ends."""
    saved_values = [
        (component, field.name, getattr(component, field.name))
        for component in components
        for field in fields(component)
    ]
    try:
        yield
    finally:
        for component, field_name, value in saved_values:
            setattr(component, field_name, value)


class PosePredictor:
    """Holds a predicted trajectory, and the pose to draw on it."""

    def __init__(self) -> None:
        self.correction_metres = 0.0  # how far the last `update` moved the trajectory
        self._first_tick, self._trajectory = 0, list[Pose]()
        self._time = 0.0  # in ticks
        self._offset = 0j  # from the trajectory to the drawn position, as x + yj
        self._input_version: object = None

    def reset(self) -> None:
        """Forget the trajectory, so that the next one is not blended with it."""
        self._trajectory, self._offset, self._input_version = [], 0j, None

    def update(
        self,
        world: World,
        investigator: Entity,
        pending: Sequence[tuple[int, Action]],
        time: float,
        input_version: object,
    ) -> None:
        """Move the drawn pose to `time`, in ticks, given the `pending` actions and their ticks.

        The trajectory is simulated again only when `input_version` or the whole tick changes.
        """
        time = min(time, world.clock.tick + MAX_PREDICTED_TICKS)
        self.correction_metres = 0.0
        if (version := (int(time), input_version)) != self._input_version:
            self._input_version = version
            # The time of the previous frame, unless it is outside either trajectory.
            common_time = max(self._time, world.clock.tick)
            previous_position = self._sample_position(common_time) if self._trajectory else None
            self._first_tick = world.clock.tick
            self._trajectory = _simulate_trajectory(world, investigator, pending, int(time) + 2)
            if previous_position is not None:
                correction = previous_position - self._sample_position(common_time)
                self.correction_metres, self._offset = abs(correction), self._offset + correction
        is_standing = self._sample_position(time) == self._sample_position(time + 1)
        if abs(self._offset) > _TELEPORT_METRES:
            self._offset = 0j
        elif not is_standing or abs(self._offset) > _MAX_STANDING_OFFSET_METRES:
            self._offset *= math.exp(-max(0.0, time - self._time) * DT / _BLEND_SECONDS)
        self._time = time

    @contextmanager
    def use_pose(self, world: World, investigator: Entity) -> Iterator[None]:
        """Give `investigator` the drawn pose within the block. Its floor is not predicted."""
        position, facing = world.get(investigator, Position), world.get(investigator, Facing)
        with _restore_fields((position, facing)):
            if self._trajectory:
                point, facing.degrees = self._sample_pose(self._time)
                position.x, position.y = point.x + self._offset.real, point.y + self._offset.imag
            yield

    def _sample_pose(self, time: float) -> Pose:
        """Return the pose on the trajectory at `time`, which is clamped to its ends."""
        index, alpha = divmod(max(0.0, time - self._first_tick), 1)
        start, end = (
            self._trajectory[min(int(index) + step, len(self._trajectory) - 1)] for step in (0, 1)
        )
        return interpolate_pose(start, end, alpha, _TELEPORT_METRES) or end

    def _sample_position(self, time: float) -> complex:
        """Return the position on the trajectory at `time`, as x + yj."""
        return complex(*self._sample_pose(time)[0][:2])


def _simulate_trajectory(
    world: World, investigator: Entity, pending: Sequence[tuple[int, Action]], last_tick: int
) -> list[Pose]:
    """Return the pose of `investigator` at each tick from the current one to `last_tick`."""
    position, facing = world.get(investigator, Position), world.get(investigator, Facing)
    trajectory, remaining = list[Pose](), list(reversed(pending))
    opened_doors: set[Entity] = set()
    with _restore_fields(world.get(investigator, type_) for type_ in _MOVEMENT_COMPONENTS):
        for tick in range(world.clock.tick, last_tick + 1):
            if trajectory:
                step_movement(world, investigator, DT, predicted_open_doors=opened_doors)
            while remaining and remaining[-1][0] <= tick:
                _predict_action(world, investigator, remaining.pop()[1], opened_doors)
            trajectory.append((position.point, facing.degrees))
    return trajectory


def _predict_action(
    world: World, investigator: Entity, action: Action, opened_doors: set[Entity]
) -> None:
    """Apply the effect of `action` on movement. A door that it opens goes in `opened_doors`."""
    is_alive = world.has(investigator, Alive)  # refusing a dead one's action would emit an event
    if action.name in (*HELD_MOVEMENT_ACTIONS, "face") or (action.name == "crouch" and is_alive):
        with suppress(BadInput):
            perform_action(world, investigator, action.name, action.mode, action.args)
    elif action.name == "interact" and is_alive:
        target = select_target(world, investigator, list_reachable_targets(world, investigator))
        if target and (door := world.find(target.entity, Door)) and not door.locked:
            opened_doors.add(target.entity)
