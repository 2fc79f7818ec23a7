"""The `interact` and `cycle` actions: target selection, and use of doors, switches and breakers."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from operator import itemgetter
from typing import Any, NamedTuple

from game.components.investigator import Alive, InteractionTarget, InvestigatorConfig, Refused
from game.components.light import Breaker, MainSwitch, Power, Switch
from game.components.room import Door
from game.components.spatial import Facing, Position, Thing
from game.engine.geometry import Vec
from game.engine.mod import Mod
from game.engine.rules import Hook
from game.engine.text import _, later
from game.engine.world import Entity, World
from game.site.catalog import ObjectDefinition
from game.systems.investigator.actions import ACTIONS, Verb
from game.systems.lights.power import flip_switch, set_power
from game.systems.queries import apart, name_of, place_of
from game.systems.reach import can_reach
from game.systems.rooms.closets import find_closet_doors
from game.systems.rooms.doors import operate_door
from game.systems.sight import compute_aim_offset

# In the ranking of targets, this angle from the facing costs as much as one metre of distance.
_RANK_DEGREES_PER_METRE = 45


@dataclass(frozen=True)
class Handle:
    """Defines what the `interact` action does to entities that have `component`.

    `prompt(world, entity)` returns the on-screen text. `work(world, investigator, entity)` performs
    the action, and `offered`, with the same parameters, returns whether it is available.
    """

    component: type[Any]
    prompt: Callable[[World, Entity], str]
    work: Callable[[World, Entity, Entity], None]
    offered: Callable[[World, Entity, Entity], bool] = lambda _world, _investigator, _entity: True
    for_the_living: bool = True
    for_the_dead: bool = False


HANDLES: Hook[Handle] = Hook(
    "handles", calls={"prompt": ("world", "thing"), "work": ("world", "who", "thing")}
)
# A faster `query(component_type, Position)` that may omit entities beyond a radius from a point.
SpatialQuery = Callable[[World, type[Any], Vec, float], list[tuple[Entity, tuple[Any, Position]]]]


class HandleTarget(NamedTuple):
    """An entity in reach, and the `Handle` that applies to it."""

    entity: Entity
    handle: Handle


def list_reachable_targets(world: World, investigator: Entity) -> list[HandleTarget]:
    """Return the targets that `investigator` can use, the best ranked first."""
    return list(iter_reachable_targets(world, investigator))


def iter_reachable_targets(
    world: World, investigator: Entity, spatial_query: SpatialQuery | None = None
) -> Iterator[HandleTarget]:
    """Yield the targets that `investigator` can use, ranked by distance and aim offset.

    The costly reach test runs lazily, as each target is requested. A closet's door is in range from
    anywhere in that closet. `spatial_query` optionally replaces `World.query`.
    """
    origin, facing = place_of(world, investigator), world.get(investigator, Facing).degrees
    max_distance = world.given(InvestigatorConfig).arm_reach
    min_x, max_x, ranked = origin.x - max_distance, origin.x + max_distance, []
    is_alive, closet_doors = world.has(investigator, Alive), find_closet_doors(world, origin)
    for handle in world.rules.hooked(HANDLES).values():
        if not (handle.for_the_living if is_alive else handle.for_the_dead):
            continue
        component_type = handle.component
        rows = (
            spatial_query(world, component_type, origin[:2], max_distance)
            if spatial_query
            else world.query(component_type, Position)
        )
        in_range = {
            entity: position.point
            for entity, (_component, position) in rows
            if min_x <= position.x <= max_x and apart(position, origin) <= max_distance
        }
        for door in closet_doors:
            if world.has(door, component_type):
                in_range[door] = place_of(world, door)
        for entity, point in in_range.items():
            rank = (
                apart(point, origin)
                + compute_aim_offset(origin, facing, point) / _RANK_DEGREES_PER_METRE
            )
            ranked.append((rank, entity, handle, point))
    for _rank, entity, handle, point in sorted(ranked, key=itemgetter(0)):
        if handle.offered(world, investigator, entity) and can_reach(world, origin, point):
            yield HandleTarget(entity, handle)


def select_target(
    world: World, investigator: Entity, targets: list[HandleTarget]
) -> HandleTarget | None:
    """Return the target that `investigator` cycled to, else the first of `targets`, or None."""
    selected_entity = world.get(investigator, InteractionTarget).target
    return next(
        (target for target in targets if target.entity == selected_entity),
        targets[0] if targets else None,
    )


def _interact_with_target(world: World, investigator: Entity) -> None:
    """Use the selected target, or emit `Refused` if nothing is in reach."""
    if target := select_target(world, investigator, list_reachable_targets(world, investigator)):
        target.handle.work(world, investigator, target.entity)
    else:
        world.emit(Refused(investigator, later("Nothing is within reach.")))


def _cycle_target(world: World, investigator: Entity) -> None:
    """Select the next target in reach, or emit `Refused` if there is none."""
    targets = list_reachable_targets(world, investigator)
    if target := select_target(world, investigator, targets):
        world.get(investigator, InteractionTarget).target = targets[
            (targets.index(target) + 1) % len(targets)
        ].entity
    else:
        world.emit(Refused(investigator, later("Nothing is within reach.")))


def _get_door_prompt(world: World, door: Entity) -> str:
    """Return the translated prompt for the current state of `door`."""
    door_state = world.get(door, Door)
    if door_state.locked:
        return _("Locked")
    return _("Shut the door") if door_state.openness else _("Open the door")


def _get_switch_prompt(world: World, switch: Entity) -> str:
    """Return the translated prompt for `switch`, which names its room or its appliance."""
    if main_switch := world.find(switch, MainSwitch):
        label = _("{room} lights", room=_(name_of(world, main_switch.room)))
    else:
        label = _(world.table(ObjectDefinition)[world.get(switch, Thing).kind].name)
    if world.get(switch, Switch).on:
        return _("{what}: switch off", what=label)
    return _("{what}: switch on", what=label)


def _get_breaker_prompt(world: World, _breaker: Entity) -> str:
    """Return the translated prompt for the current power state."""
    return _("Cut the power") if world.single(Power).on else _("Turn the power on")


def _toggle_door(world: World, investigator: Entity, door: Entity) -> None:
    """Open `door` if it is shut, otherwise shut it."""
    operate_door(world, door, not world.get(door, Door).openness, investigator)


def _toggle_switch(world: World, investigator: Entity, switch: Entity) -> None:
    """Invert `switch`, and tell `investigator` if it was turned on without power."""
    on = not world.get(switch, Switch).on
    flip_switch(world, switch, on, investigator)
    if on and world.get(switch, Switch).on and not world.single(Power).on:
        world.emit(Refused(investigator, later("No power. Find the breaker.")))


def _toggle_breaker(world: World, investigator: Entity, _breaker: Entity) -> None:
    """Invert the power state on behalf of `investigator`."""
    set_power(world, not world.single(Power).on, investigator)


def setup(mod: Mod) -> None:
    """Register the `interact` and `cycle` actions, and the door, switch and breaker handles."""
    mod.hook(ACTIONS, "interact", Verb(_interact_with_target, when_dead=True))
    mod.hook(ACTIONS, "cycle", Verb(_cycle_target, when_dead=True))
    mod.hook(HANDLES, "door", Handle(Door, _get_door_prompt, _toggle_door))
    mod.hook(HANDLES, "switch", Handle(Switch, _get_switch_prompt, _toggle_switch))
    mod.hook(HANDLES, "breaker", Handle(Breaker, _get_breaker_prompt, _toggle_breaker))
