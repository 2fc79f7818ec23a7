"""Investigator movement: turning, walking, sprinting, crouching and stairs."""

import math
from collections.abc import Collection

from game.components.investigator import Alive, InteractionTarget, InvestigatorConfig, Keys, Legs
from game.components.room import BlockedHidingArea, Door, SiteEntities
from game.components.sanity import Medicated
from game.components.settings import Difficulty
from game.components.spatial import Facing, Position
from game.engine.geometry import (
    clamp,
    compute_angle_difference,
    compute_heading,
    compute_segment_distance,
    is_in_polygon,
    iterate_edges,
)
from game.engine.mod import Mod
from game.engine.names import parse_number
from game.engine.stats import Stat
from game.engine.system import Phase, System
from game.engine.text import later
from game.engine.world import Entity, World
from game.site.collision import move_and_slide, resolve_penetration
from game.site.floor_geometry import Barrier
from game.site.site import Site
from game.systems.investigator.actions import ACTIONS, Verb, set_action_held
from game.systems.rooms.doors import build_body_barrier_filter, move_door

HELD_MOVEMENT_ACTIONS = (
    "up",
    "down",
    "left",
    "right",
    "sprint",
    "turn_left",
    "turn_right",
    "strafe",
)


def is_crouching(world: World, investigator: Entity) -> bool:
    """Return whether `investigator` is crouching."""
    return "crouch" in world.get(investigator, Keys).held


def get_input_direction(held_actions: list[str]) -> tuple[int, int]:
    """Return the `(dx, dy)` that `held_actions` request. Each is -1, 0 or 1, with y downward."""
    return ("right" in held_actions) - ("left" in held_actions), ("down" in held_actions) - (
        "up" in held_actions
    )


def is_walking(world: World, who: Entity) -> bool:
    """Return whether the held keys of the investigator `who` request movement."""
    return any(get_input_direction(world.get(who, Keys).held))


def _is_sprint_requested(held_actions: list[str], legs: Legs) -> bool:
    """Return whether `held_actions` request a sprint that the stamina in `legs` allows."""
    return (
        "sprint" in held_actions
        and "crouch" not in held_actions
        and not legs.winded
        and any(get_input_direction(held_actions))
    )


def _blocks_dead_investigator(barrier: Barrier) -> bool:
    """Return whether `barrier` stops the dead, who pass through doors as they cannot open them."""
    return barrier.door is None


def _collides_with_blocked_area(
    world: World, position: Position, x: float, y: float, radius: float
) -> bool:
    """Return whether a step from `position` to `x`, `y` is stopped by a blocked hiding area.

    A body may always leave such an area or move along it, but may not enter it or approach within
    half of `radius`.
    """
    for _entity, (area, area_position) in world.query(BlockedHidingArea, Position):
        if area_position.floor == position.floor and not is_in_polygon(
            area.outline, position.x, position.y
        ):
            current_distance, next_distance = (
                min(compute_segment_distance(side, *point) for side in iterate_edges(area.outline))
                for point in ((position.x, position.y), (x, y))
            )
            if (
                is_in_polygon(area.outline, x, y)
                or next_distance < min(current_distance, radius / 2) - 1e-9
            ):
                return True
    return False


def is_sprinting(world: World, investigator: Entity) -> bool:
    """Return whether `investigator` is sprinting, which the difficulty may disable."""
    is_allowed = world.given(Difficulty).sprint != "off"
    return is_allowed and _is_sprint_requested(
        world.get(investigator, Keys).held, world.get(investigator, Legs)
    )


def _get_base_speed(world: World, investigator: Entity) -> float:
    """Return the sprint, crouch or walk speed of `investigator`, in metres per second."""
    config, held_actions = world.given(InvestigatorConfig), world.get(investigator, Keys).held
    if is_sprinting(world, investigator):
        return config.sprint_speed
    return config.crouch_speed if "crouch" in held_actions else config.walk_speed


WALK_SPEED: Stat[Entity] = Stat("speed", _get_base_speed, later("pace"), " m/s")


class Movement(System):
    """Converts each investigator's held keys to rotation, displacement and stamina changes."""

    phase = Phase.MOVE

    def process(self, dt: float) -> None:
        for investigator, (keys, legs) in self.world.query(Keys, Legs):
            if keys.held or legs.stamina < 1:
                step_movement(self.world, investigator, dt)


def step_movement(
    world: World,
    investigator: Entity,
    dt: float,
    predicted_open_doors: Collection[Entity] | None = None,
) -> None:
    """Turn and move `investigator` by its held keys for `dt` seconds, and update its stamina.

    A prediction passes `predicted_open_doors`, which do not block. It then changes no other entity.
    """
    held_actions, legs = world.get(investigator, Keys).held, world.get(investigator, Legs)
    _update_facing(world, investigator, held_actions, dt)
    if any(get_input_direction(held_actions)):
        _update_position(world, investigator, held_actions, legs, dt, predicted_open_doors)
    _update_stamina(world, investigator, held_actions, legs, dt)


def _update_facing(world: World, investigator: Entity, held_actions: list[str], dt: float) -> None:
    """Rotate by the turn keys, or toward the movement direction unless strafing.

    Turning clears the interaction target that the investigator cycled to.
    """
    config, facing = world.given(InvestigatorConfig), world.get(investigator, Facing)
    if turn_direction := ("turn_right" in held_actions) - ("turn_left" in held_actions):
        turn_degrees = turn_direction * config.swivel_speed * dt
    elif any(get_input_direction(held_actions)) and "strafe" not in held_actions:
        max_degrees = config.turn_speed * dt
        turn_degrees = clamp(
            compute_angle_difference(
                facing.degrees, compute_heading(*get_input_direction(held_actions))
            ),
            -max_degrees,
            max_degrees,
        )
    else:
        return
    facing.degrees = (facing.degrees + turn_degrees) % 360
    world.get(investigator, InteractionTarget).target = None


def _update_position(
    world: World,
    investigator: Entity,
    held_actions: list[str],
    legs: Legs,
    dt: float,
    predicted_open_doors: Collection[Entity] | None,
) -> None:
    """Move for `dt` seconds with collision, push open doors that are ajar, and take stairs."""
    site, position = world.given(Site), world.get(investigator, Position)
    floor_geometry, radius, is_blocking = (
        site.floors[position.floor],
        site.config.body_radius,
        build_body_barrier_filter(world, predicted_open_doors or ()),
    )
    if not (is_alive := world.has(investigator, Alive)):
        is_blocking = _blocks_dead_investigator
    dx, dy = get_input_direction(held_actions)
    step_scale = world.stat(WALK_SPEED, investigator) * dt / math.hypot(dx, dy)
    x, y = move_and_slide(
        floor_geometry,
        (position.x, position.y),
        (dx * step_scale, dy * step_scale),
        radius,
        is_blocking,
    )
    if _collides_with_blocked_area(world, position, x, y, radius):
        return
    legs.walked += math.hypot(x - position.x, y - position.y)
    position.x, position.y = x, y
    pushes_doors = is_alive and predicted_open_doors is None
    for doorway in floor_geometry.doorway_grid.query_point(x, y) if pushes_doors else ():
        door = world.single(SiteEntities).doors[doorway.name]
        is_ajar = 0 < world.get(door, Door).openness < 1
        if is_ajar and compute_segment_distance(doorway.barrier, x, y) < radius:
            move_door(world, door, 1.0)
    stairs = floor_geometry.find_stairs(x, y)
    if stairs is None:
        legs.on_stairs = False
    elif not legs.on_stairs and stairs.properties.to is not None:
        destination_floor = site.floors[stairs.properties.to]
        is_clear = destination_floor.find_stairs(x, y) and not destination_floor.find_solid(x, y)
        if is_clear and resolve_penetration(destination_floor, x, y, radius, is_blocking) == (
            x,
            y,
        ):
            position.floor, legs.on_stairs = destination_floor.floor, True


def _update_stamina(
    world: World, investigator: Entity, held_actions: list[str], legs: Legs, dt: float
) -> None:
    """Spend stamina while sprinting, and recover it otherwise.

    An investigator who runs out cannot sprint until stamina is full again.
    """
    medicated = world.find(investigator, Medicated)
    has_unlimited_stamina = world.given(Difficulty).sprint != "on" or not world.has(
        investigator, Alive
    )
    if has_unlimited_stamina or (medicated and medicated.free_sprint):
        legs.winded, legs.stamina = False, 1.0
        return
    config = world.given(InvestigatorConfig)
    signed_duration = (
        -config.sprint_seconds
        if _is_sprint_requested(held_actions, legs)
        else config.recovery_seconds
    )
    legs.stamina = clamp(round(legs.stamina + dt / signed_duration, 9), 0.0, 1.0)
    if legs.stamina < 1e-6:
        legs.winded = True
    elif legs.stamina > 1 - 1e-6:
        legs.winded, legs.stamina = False, 1.0


def _set_facing(world: World, investigator: Entity, degrees: str) -> None:
    """Set the facing of `investigator` to the angle parsed from `degrees`."""
    world.get(investigator, Facing).degrees = parse_number(degrees) % 360


def _toggle_crouch(world: World, investigator: Entity) -> None:
    """Invert the crouch state of `investigator`."""
    set_action_held(world, investigator, "crouch", not is_crouching(world, investigator))


def setup(mod: Mod) -> None:
    """Register the `Movement` system and the movement actions."""
    mod.systems(Movement)
    for name in HELD_MOVEMENT_ACTIONS:
        mod.hook(ACTIONS, name, Verb(held=True))
    mod.hook(ACTIONS, "crouch", Verb(_toggle_crouch, held=True))
    mod.hook(ACTIONS, "face", Verb(_set_facing, takes=range(1, 2), when_dead=True))
