"""Door movement and door queries, for both investigators and the ghost."""

from collections.abc import Collection

from game.components.investigator import Alive, Refused
from game.components.noise import Noise
from game.components.room import Door, DoorMoved, SiteEntities
from game.components.spatial import Position
from game.engine.geometry import Point, Vec
from game.engine.text import later
from game.engine.world import Entity, World
from game.site.collision import (
    BarrierFilter,
    compute_separation,
    find_nearest_free_position,
    resolve_penetration,
)
from game.site.doorways import Doorway
from game.site.floor_geometry import Barrier
from game.site.site import Site
from game.systems.queries import name_of, place_of, room_at


def get_doorway(world: World, door: Entity) -> Doorway:
    """Return the static geometry of the entity `door`."""
    return world.given(Site).doorways[name_of(world, door)]


def build_body_barrier_filter(
    world: World, ignored_doors: Collection[Entity] = ()
) -> BarrierFilter:
    """Return a predicate for the barriers that stop a living body, except `ignored_doors`."""
    doors = world.single(SiteEntities).doors

    def is_blocking(barrier: Barrier) -> bool:
        """Return whether `barrier` is a fixed barrier or a shut door."""
        if not barrier.door:
            return True
        door = doors[barrier.door.name]
        return not world.get(door, Door).openness and door not in ignored_doors

    return is_blocking


def move_door(world: World, door: Entity, openness: float) -> None:
    """Set `door` to `openness` (0 is shut, 1 is open), ignoring any lock and without a sound.

    A change emits `DoorMoved`. Shutting the door pushes living bodies out of the doorway.
    """
    door_state = world.get(door, Door)
    if door_state.openness != openness:
        door_state.openness = openness
        world.emit(DoorMoved(door, openness))
        if not openness:
            _clear_doorway(world, get_doorway(world, door))


def swing_door(world: World, door: Entity, openness: float) -> None:
    """Move `door` to `openness` with a creak, or with a slam if `openness` is 0."""
    move_door(world, door, openness)
    world.emit(Noise("door_creak" if openness else "door_slam", place_of(world, door)))


def operate_door(
    world: World, door: Entity, should_open: bool, actor: Entity | None = None
) -> None:
    """Open or shut `door` on behalf of `actor`, with a sound. A locked door emits `Refused`."""
    door_state, position = world.get(door, Door), place_of(world, door)
    if door_state.locked:
        world.emit(Noise("door_locked", position, actor))
        world.emit(Refused(actor, later("The door is locked.")))
    elif door_state.openness != float(should_open):
        move_door(world, door, float(should_open))
        world.emit(Noise("door_open" if should_open else "door_shut", position, actor))


def find_room_doors(world: World, room: Entity | None) -> list[Entity]:
    """Return the doors that have `room` on either side. None stands for off the site."""
    return [
        door
        for door, _door_state in world.each(Door)
        if any(
            room_at(world, get_doorway(world, door).get_side_point(offset)) == room
            for offset in (-0.3, 0.3)
        )
    ]


def find_open_room_doors(world: World, room: Entity | None) -> list[Entity]:
    """Return the doors of `room` that are open or ajar."""
    return [door for door in find_room_doors(world, room) if world.get(door, Door).openness]


def clear_shut_doorways(world: World, position: Point) -> None:
    """Push living bodies out of the shut doors near `position`, as closing those doors would."""
    doors = world.single(SiteEntities).doors
    for doorway in (
        world.given(Site).floors[position.floor].doorway_grid.query_point(position.x, position.y)
    ):
        if not world.get(doors[doorway.name], Door).openness:
            _clear_doorway(world, doorway)


def _clear_doorway(world: World, doorway: Doorway) -> None:
    """Push each living body that overlaps `doorway` out to the side that its center is on."""
    site = world.given(Site)
    floor_geometry, radius = site.floors[doorway.floor], site.config.body_radius

    def find_free_position(start: Vec) -> Vec:
        """Return a collision-free position near `start`, or `start` if there is none."""

        def is_on_same_side(point: Vec) -> bool:
            """Return whether `point` is on the same side of the doorway as `start`."""
            return doorway.is_on_positive_side(*point) == doorway.is_on_positive_side(*start)

        pushed_position = resolve_penetration(
            floor_geometry, *start, radius, build_body_barrier_filter(world)
        )
        return (
            pushed_position
            or find_nearest_free_position(floor_geometry, start, radius, is_on_same_side)
            or start
        )

    for _investigator, (position, _alive) in world.query(Position, Alive):
        penetration = compute_separation(
            floor_geometry, position.x, position.y, radius, lambda barrier: barrier.door is doorway
        )
        if position.floor == doorway.floor and penetration:
            position.x, position.y = find_free_position((position.x, position.y))
