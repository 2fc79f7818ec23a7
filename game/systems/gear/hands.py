"""The inventory: picking up, selecting, using and dropping gear."""

from game.components.gear import (
    Gear,
    GearAdjusted,
    GearConfig,
    GearDefinition,
    GearMoved,
    GearUsed,
    Hands,
)
from game.components.interaction import Projectile
from game.components.investigator import Death, Refused
from game.components.noise import Noise
from game.components.spatial import Facing, Position
from game.engine.geometry import Point, compute_direction
from game.engine.mod import Mod
from game.engine.names import resolve_name
from game.engine.text import _, later
from game.engine.world import Entity, World
from game.site.collision import compute_separation
from game.site.site import Site
from game.systems.investigator.actions import ACTIONS, Verb
from game.systems.investigator.manual_interaction import HANDLES, Handle
from game.systems.queries import apart, is_in_truck, place_of
from game.systems.reach import can_reach

_ITEM_RADIUS = 0.1


def get_gear_definition(world: World, item: Entity) -> GearDefinition:
    """Return the entry of the gear table for `item`."""
    return world.table(GearDefinition)[world.get(item, Gear).kind]


def get_holder_or_item(world: World, item: Entity) -> Entity:
    """Return the entity that has the `Position` and `Facing` of `item`: its holder, or itself."""
    return world.get(item, Gear).holder or item


def take_item(world: World, investigator: Entity, item: Entity) -> None:
    """Put `item` in a free slot of `investigator`, and select that slot.

    If no slot is free, the held item is put down first.
    """
    hands = world.get(investigator, Hands)
    if hands.held is not None and None in hands.slots:
        hands.current = hands.slots.index(None)
    elif hands.held is not None:
        put_down_item(world, hands.held)
    hands.slots[hands.current] = item
    world.get(item, Gear).holder = investigator
    world.remove(item, Position, Projectile)
    world.emit(GearMoved(item, held=True))


def detach_from_holder(world: World, item: Entity) -> None:
    """Remove `item` from its holder's slots, if it has a holder. It receives no `Position`."""
    gear = world.get(item, Gear)
    if gear.holder is not None:
        slots = world.get(gear.holder, Hands).slots
        slots[slots.index(item)] = gear.holder = None


def use_up(world: World, item: Entity) -> None:
    """Consume `item`: remove it from its holder's slots and delete the entity."""
    detach_from_holder(world, item)
    world.delete(item)


def find_drop_position(world: World, investigator: Entity) -> Point:
    """Return the point in front of `investigator` if it is clear and reachable, else their own."""
    position, drop_distance = place_of(world, investigator), world.given(GearConfig).drop_distance
    dx, dy = compute_direction(world.get(investigator, Facing).degrees)
    x, y = position.x + dx * drop_distance, position.y + dy * drop_distance
    floor_geometry = world.given(Site).floors[position.floor]
    is_blocked = floor_geometry.find_solid(x, y) or compute_separation(
        floor_geometry, x, y, _ITEM_RADIUS, lambda _barrier: True
    )
    target = Point(x, y, position.floor)
    return target if not is_blocked and can_reach(world, position, target) else position


def put_down_item(world: World, item: Entity) -> None:
    """Place `item` in front of its holder. In the truck, return it to its shelf position."""
    holder, shelf_position = get_holder_or_item(world, item), world.get(item, Gear).shelf
    position, facing_degrees = find_drop_position(world, holder), world.get(holder, Facing).degrees
    if shelf_position and is_in_truck(world, holder):
        position, facing_degrees = shelf_position, world.given(Site).truck.angle
    detach_from_holder(world, item)
    world.add(item, Position(*position), Facing(facing_degrees))
    world.emit(GearMoved(item, held=False))


def is_shelved(world: World, item: Entity) -> bool:
    """Return whether `item` is gear that lies at its own position on the truck's shelf."""
    gear, position = world.find(item, Gear), world.find(item, Position)
    return gear is not None and position is not None and gear.shelf == position.point


def _is_pickup_target(world: World, investigator: Entity, item: Entity) -> bool:
    """Return whether `item` is offered to `investigator` for pickup.

    Fixed gear never is. Of the items on the shelf, only the nearest one is.
    """
    if not is_shelved(world, item):
        return not get_gear_definition(world, item).fixed
    position = place_of(world, investigator)
    shelf_distances = (
        (apart(position, item_position), entity)
        for entity, (gear, item_position) in world.query(Gear, Position)
        if gear.shelf == item_position.point
    )
    return min(shelf_distances)[1] == item


def get_held_item_or_refuse(world: World, investigator: Entity) -> Entity | None:
    """Return the item that `investigator` holds.

    If there is none, emit `Refused` and return None.
    """
    item = world.get(investigator, Hands).held
    if item is None:
        world.emit(Refused(investigator, later("Your hand is empty.")))
    return item


def _use_held_item(world: World, investigator: Entity) -> None:
    """Emit `GearUsed` for the item that `investigator` holds."""
    if item := get_held_item_or_refuse(world, investigator):
        world.emit(GearUsed(investigator, item))


def _adjust_held_item(world: World, investigator: Entity) -> None:
    """Emit `GearAdjusted` for the held item. Refuse if it has no adjustable setting."""
    if (item := get_held_item_or_refuse(world, investigator)) and get_gear_definition(
        world, item
    ).adjust:
        world.emit(GearAdjusted(investigator, item))
    elif item:
        world.emit(Refused(investigator, later("This has nothing to adjust.")))


def _drop_held_item(world: World, investigator: Entity) -> None:
    """Put down the item that `investigator` holds, and emit a noise."""
    if item := get_held_item_or_refuse(world, investigator):
        put_down_item(world, item)
        world.emit(Noise("drop", place_of(world, investigator), investigator))


def _pick_up_item(world: World, investigator: Entity, item: Entity) -> None:
    """Give `item` to `investigator`. Refuse if no slot is free."""
    if None in world.get(investigator, Hands).slots:
        take_item(world, investigator, item)
        world.emit(Noise("pick_up", place_of(world, investigator), investigator))
    else:
        world.emit(Refused(investigator, later("Your hands are full. Drop something first.")))


def _select_slot(world: World, investigator: Entity, input_name: str) -> None:
    """Select the slot whose 1-based number is `input_name`."""
    hands = world.get(investigator, Hands)
    slot_names = [str(index + 1) for index in range(len(hands.slots))]
    hands.current = slot_names.index(resolve_name(input_name, slot_names, _("slot")))


def _select_next_slot(world: World, investigator: Entity) -> None:
    """Select the next slot of `investigator`, wrapping around after the last."""
    hands = world.get(investigator, Hands)
    hands.current = (hands.current + 1) % len(hands.slots)


def _on_death(world: World, event: Death) -> None:
    """Put down every item that the dead investigator carries."""
    for item in filter(None, list(world.get(event.who, Hands).slots)):
        put_down_item(world, item)


def _get_pickup_prompt(world: World, item: Entity) -> str:
    """Return the translated prompt for picking up `item`."""
    return _("Take: {item}", item=_(get_gear_definition(world, item).name))


def setup(mod: Mod) -> None:
    """Register the pickup handle, the inventory actions and the death handler."""
    mod.hook(HANDLES, "gear", Handle(Gear, _get_pickup_prompt, _pick_up_item, _is_pickup_target))
    mod.hook(ACTIONS, "adjust", Verb(_adjust_held_item))
    mod.hook(ACTIONS, "use", Verb(_use_held_item))
    mod.hook(ACTIONS, "drop", Verb(_drop_held_item))
    mod.hook(ACTIONS, "slot", Verb(_select_slot, takes=range(1, 2)))
    mod.hook(ACTIONS, "next_slot", Verb(_select_next_slot))
    mod.on(Death, _on_death)
