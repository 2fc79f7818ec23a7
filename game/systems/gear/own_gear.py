"""The gear that each player brings to a shared contract, and its layout on the shelf."""

from collections import Counter

from game.components.gear import Gear, GearBrought, GearDefinition, GearOwner
from game.components.investigator import Player, Roster
from game.components.settings import Settings
from game.components.spatial import Facing, Position
from game.engine.world import Entity, World
from game.site.site import Site
from game.systems.gear.hands import is_shelved
from game.systems.gear.stock import (
    LoadoutEntry,
    compute_shelf_positions,
    is_gear_allowed,
    parse_loadout,
    resolve_contract_loadout,
    spawn_gear,
)
from game.systems.investigator.players import find_seat_player


def count_seat_gear(world: World, seat: int) -> dict[str, int]:
    """Return the number of each tool that the seat number `seat` brought, by gear id.

    A seat without a `Player` brought the `loadout` setting.
    """
    if investigator := find_seat_player(world, seat):
        return world.single(Roster).gear_counts.get(world.get(investigator, Player).name, {})
    entries = parse_loadout(world.rules, world.given(Settings).loadout or "")
    return {
        entry.gear_id: entry.copies for entry in entries if is_gear_allowed(world, entry.gear_id)
    }


def bring_loadout(
    world: World, investigator: Entity, player_name: str, entries: list[LoadoutEntry]
) -> None:
    """Put `entries` on the shelf as the gear of `player_name`, unless that name has done so.

    Copies beyond a tool's `most` are omitted. The first loadout with a `one_each` tool also adds a
    copy for each bot that the contract started with.
    """
    gear_counts, definitions = world.single(Roster).gear_counts, world.table(GearDefinition)
    if player_name in gear_counts:
        return
    stocked_ids = {entry.gear_id for entry in resolve_contract_loadout(world)}.union(
        *gear_counts.values()
    )
    own_counts: Counter[str] = Counter()
    new_items = []
    for gear_id, copies, tier in entries:
        definition = definitions[gear_id]
        own_count = min(copies, definition.most - own_counts[gear_id])
        if not own_count or not is_gear_allowed(world, gear_id):
            continue
        own_counts[gear_id] += own_count
        for _copy in range(own_count):
            new_items.append(spawn_gear(world, gear_id, tier))
            world.add(new_items[-1], GearOwner(player_name))
        if definition.one_each and gear_id not in stocked_ids:
            stocked_ids.add(gear_id)
            new_items += [
                spawn_gear(world, gear_id, tier) for _bot in range(world.given(Settings).bots)
            ]
    gear_counts[player_name] = dict(own_counts)
    if new_items:
        _arrange_shelf(world, new_items)
        world.emit(GearBrought(investigator, own_counts.total()))


def _arrange_shelf(world: World, new_items: list[Entity]) -> None:
    """Add `new_items` to the shelf, and lay it out with one position for all copies of a tool.

    An item that is off the shelf stays where it is, and later returns to its new position.
    """
    rows = [(item, gear) for item, gear in world.each(Gear) if gear.shelf or item in new_items]
    present_ids = {gear.kind for _item, gear in rows}
    gear_ids = [gear_id for gear_id in world.table(GearDefinition) if gear_id in present_ids]
    positions = dict(zip(gear_ids, compute_shelf_positions(world, len(gear_ids)), strict=True))
    for item, gear in rows:
        if item in new_items or is_shelved(world, item):
            world.add(item, Position(*positions[gear.kind]), Facing(world.given(Site).truck.angle))
        gear.shelf = positions[gear.kind]
