"""Interpolates the poses of moving entities between two simulation ticks."""

from typing import NamedTuple

from game.components.interaction import Projectile
from game.components.investigator import Legs
from game.components.room import Occupant
from game.components.spatial import Facing, Position
from game.engine.geometry import Point
from game.engine.interpolation import interpolate_pose
from game.engine.world import Entity, World
from game.systems.queries import place_of

_TELEPORT_DISTANCE = 1.0  # metres per tick; a longer move is not interpolated


class PredictedMotion(NamedTuple):
    """How the local `investigator` is drawn ahead of the simulation. Its pose is not blended."""

    investigator: Entity
    walked_metres: float  # replaces `Legs.walked`
    reach_fraction: float  # how far the hand is stretched out in a gesture, from 0 to 1


class PoseInterpolator:
    """Blends each moving entity's previous pose with its current pose by `alpha`."""

    def __init__(self) -> None:
        self.alpha = 1.0  # 0 at the previous tick, 1 at the latest tick
        self._previous_poses: dict[Entity, tuple[Point, float]] = {}
        self.predicted_motion: PredictedMotion | None = None

    def capture_poses(self, world: World) -> None:
        """Store the pose of every occupant and projectile. Call it before each tick."""
        self._previous_poses = {
            entity: (position.point, facing.degrees)
            for component_type in (Occupant, Projectile)
            for entity, (_component, position, facing) in world.query(
                component_type, Position, Facing
            )
        }

    def find_predicted_motion(self, entity: Entity) -> PredictedMotion | None:
        """Return `predicted_motion` if it is that of `entity`, or else None."""
        motion = self.predicted_motion
        return motion if motion and motion.investigator == entity else None

    def get_walked_metres(self, world: World, investigator: Entity) -> float:
        """Return the distance that times the steps of `investigator`."""
        motion = self.find_predicted_motion(investigator)
        return motion.walked_metres if motion else world.get(investigator, Legs).walked

    def get_pose(self, world: World, entity: Entity) -> tuple[Point, float]:
        """Return the interpolated position and facing (degrees) of `entity`.

        Returns the current pose if `entity` has no captured pose, has teleported or is predicted.
        """
        facing = world.find(entity, Facing)
        position, degrees = place_of(world, entity), facing.degrees if facing else 0.0
        if entity not in self._previous_poses or self.find_predicted_motion(entity):
            return position, degrees
        current_pose = position, degrees
        return (
            interpolate_pose(
                self._previous_poses[entity], current_pose, self.alpha, _TELEPORT_DISTANCE
            )
            or current_pose
        )
