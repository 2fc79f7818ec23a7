"""Spawning gear from its definition, parsing loadouts, and stocking the truck's shelf."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from game.components.contract import ContractStarted
from game.components.gear import Gear, GearConfig, GearDefinition, GearOwner, Reading
from game.components.investigator import Player, Refused
from game.components.noise import Noise
from game.components.settings import Difficulty, Settings
from game.components.spatial import Facing, Name, Position
from game.components.tools import ToolConfig
from game.engine.errors import BadInput
from game.engine.geometry import Point, lerp
from game.engine.mod import Mod
from game.engine.names import parse_integer, resolve_name
from game.engine.parts import build_parts
from game.engine.rules import Rules
from game.engine.text import _, later
from game.engine.world import Entity, World
from game.site.site import Site
from game.systems.gear.hands import take_item
from game.systems.investigator.actions import ACTIONS, Verb
from game.systems.investigator.players import is_shared
from game.systems.queries import generate_unique_name, is_in_truck, place_of


def spawn_gear(world: World, gear_id: str, tier: int | None = None) -> Entity:
    """Spawn an item of type `gear_id` at `tier`, which defaults to the difficulty's tier.

    The caller must give it a holder or a `Position`. Raises `BadInput` if `tier` is out of range.
    """
    definition = world.table(GearDefinition)[gear_id]
    if tier is None:
        tier = min(world.given(Difficulty).tier, len(definition.tiers))
    if not 1 <= tier <= len(definition.tiers):
        raise BadInput(_("the tier must be from 1 to {top}", top=len(definition.tiers)))
    parts = build_parts(world.rules, {**definition.parts, **definition.tiers[tier - 1]})
    item = world.spawn(Gear(gear_id, tier), Reading(), Facing(), *parts)
    world.add(item, Name(generate_unique_name(world, gear_id, item)))
    return item


def find_gear_in_truck(world: World) -> dict[str, list[Entity]]:
    """Return the items that lie in the truck, grouped by gear id."""
    items_by_id: dict[str, list[Entity]] = {}
    for item, (gear, _position) in world.query(Gear, Position):
        if is_in_truck(world, item):
            items_by_id.setdefault(gear.kind, []).append(item)
    return items_by_id


def _select_copy(world: World, investigator: Entity, items: list[Entity]) -> Entity:
    """Return the first of `items`, or when shared the one that suits `investigator` best.

    That is the player's own copy, or for a bot one without an owner, and then the highest tier.
    """
    if not is_shared(world):
        return items[0]
    player = world.find(investigator, Player)
    expected_owner = GearOwner(player.name) if player else None
    return max(
        items,
        key=lambda item: (
            world.find(item, GearOwner) == expected_owner,
            world.get(item, Gear).tier,
        ),
    )


def _fetch_item(world: World, investigator: Entity, input_name: str) -> None:
    """Give `investigator` an item of the type `input_name` from the truck.

    If no slot is free, the held item is put back.
    """
    items = find_gear_in_truck(world).get(
        resolve_name(input_name, world.table(GearDefinition), _("item"))
    )
    if not is_in_truck(world, investigator):
        world.emit(Refused(investigator, later("The shelf is in the truck.")))
    elif not items:
        world.emit(Refused(investigator, later("There is none left.")))
    else:
        take_item(world, investigator, _select_copy(world, investigator, items))
        world.emit(Noise("pick_up", place_of(world, investigator), investigator))


class LoadoutEntry(NamedTuple):
    """A gear id with its number of copies and its tier (None for the difficulty's tier)."""

    gear_id: str
    copies: int
    tier: int | None


def format_loadout(entries: Iterable[LoadoutEntry]) -> str:
    """Format `entries` as comma-separated `gear_id*copies@tier` text, for `parse_loadout`."""
    return ",".join(f"{entry.gear_id}*{entry.copies}@{entry.tier}" for entry in entries)


def parse_loadout(rules: Rules, text: str) -> list[LoadoutEntry]:
    """Parse `text`, such as `flashlight,salt*2@3`: gear names with optional `*copies` and `@tier`.

    Raises `BadInput` for an unknown or cursed item, or a number that is out of range.
    """
    definitions = rules.table(GearDefinition)
    allowed_ids = [gear_id for gear_id, definition in definitions.items() if not definition.cursed]
    entries = []
    for token in filter(None, text.split(",")):
        name_and_count, _at_sign, tier_text = token.partition("@")
        input_name, _asterisk, count_text = name_and_count.partition("*")
        gear_id = resolve_name(input_name, allowed_ids, _("item"))
        definition = definitions[gear_id]
        copies = parse_integer(count_text or "1", 0, definition.most)
        tier = parse_integer(tier_text, 1, len(definition.tiers)) if tier_text else None
        entries.append(LoadoutEntry(gear_id, copies, tier))
    return entries


def is_gear_allowed(world: World, gear_id: str) -> bool:
    """Return False if `gear_id` is a flashlight and the difficulty disables those."""
    return (
        world.given(Difficulty).flashlights or not world.table(GearDefinition)[gear_id].flashlight
    )


def resolve_contract_loadout(world: World) -> list[LoadoutEntry]:
    """Return the contract's loadout: the `loadout` setting, or else the default shelf counts.

    Per-player gear gains a copy for each additional player. Flashlights are omitted if the
    difficulty disables them.
    """
    settings, definitions = world.given(Settings), world.table(GearDefinition)
    entries = [
        LoadoutEntry(gear_id, definition.on_shelf, None)
        for gear_id, definition in definitions.items()
        if not definition.cursed
    ]
    if settings.loadout is not None:
        entries = parse_loadout(world.rules, settings.loadout)
    return [
        entry._replace(
            copies=entry.copies + definitions[entry.gear_id].one_each * (settings.players - 1)
        )
        for entry in entries
        if is_gear_allowed(world, entry.gear_id)
    ]


def compute_shelf_positions(world: World, position_count: int) -> list[Point]:
    """Return the centers of `position_count` cells of a grid that covers the truck's shelf."""
    site, column_count = world.given(Site), world.given(GearConfig).shelf_columns
    left, top, right, bottom = site.config.truck_shelf
    row_count = math.ceil(position_count / column_count)
    cells = (divmod(index, column_count) for index in range(position_count))
    return [
        site.truck.get_position(
            lerp(left, right, (column + 0.5) / column_count),
            lerp(top, bottom, (row + 0.5) / row_count),
        )
        for row, column in cells
    ]


def _on_contract_started(world: World, _event: ContractStarted) -> None:
    """Spawn the loadout in a grid on the truck's shelf."""
    shelf_items = [
        (entry.gear_id, entry.tier)
        for entry in resolve_contract_loadout(world)
        for _copy in range(entry.copies)
    ]
    positions = compute_shelf_positions(world, len(shelf_items))
    for (gear_id, tier), position in zip(shelf_items, positions, strict=True):
        item = spawn_gear(world, gear_id, tier)
        world.get(item, Gear).shelf = position
        world.add(item, Position(*position), Facing(world.given(Site).truck.angle))


def setup(mod: Mod) -> None:
    """Register the gear table and configs, the shelf stocking handler and the `fetch` action."""
    mod.figures("loadout", GearConfig)
    mod.figures("tools", ToolConfig)
    mod.table("gear", GearDefinition)
    mod.on(ContractStarted, _on_contract_started)
    mod.hook(ACTIONS, "fetch", Verb(_fetch_item, takes=range(1, 2)))
