"""The summoning circle. Lighting all of its candles summons the ghost for a cursed hunt."""

from game.components.cursed import Circle, CurseConfig, PendingCursedHunt
from game.components.gear import Gear, GearUsed
from game.components.hunt import Hunting
from game.components.noise import Noise
from game.components.sanity import Sanity
from game.components.tools import Flame, Igniter
from game.engine.mod import Mod
from game.engine.text import _
from game.engine.world import Entity, World
from game.site.site import Site
from game.systems.cursed.curse import SPENT, cursed_hunt, may_use, pay_price
from game.systems.cursed.summoning import summon_ghost
from game.systems.gear.flames import is_item_in_reach, try_obtain_fire
from game.systems.ghost.walking import teleport
from game.systems.investigator.manual_interaction import HANDLES, Handle
from game.systems.queries import apart, place_of, room_of, the_ghost
from game.systems.sanity.change import change_sanity


def _light_candle(world: World, investigator: Entity, item: Entity) -> None:
    """Light a candle of the circle `item`, charging `investigator` and everyone in its range.

    If `investigator` cannot afford the cost, the candle goes out unless it is the last one.
    """
    if not may_use(world, investigator, item) or not try_obtain_fire(world, investigator):
        return
    circle, position = world.get(item, Circle), place_of(world, item)
    for bystander, _sanity in world.each(Sanity):
        if (
            bystander != investigator
            and room_of(world, bystander)
            and apart(place_of(world, bystander), position) <= circle.range
        ):
            change_sanity(world, bystander, -circle.cost, "circle")
    can_afford = pay_price(world, investigator, circle.cost, "circle")
    is_last_candle = circle.lit_count == circle.candles - 1
    world.emit(Noise("match" if can_afford or is_last_candle else "blow_out", position))
    circle.lit_count += can_afford or is_last_candle
    if is_last_candle:
        world.get(item, Gear).state = SPENT
        _complete_summoning(world, investigator, item, can_afford)


def _complete_summoning(world: World, investigator: Entity, item: Entity, can_afford: bool) -> None:
    """Teleport the ghost to the circle `item`, and extend its hunt or start a cursed one.

    If `can_afford`, the ghost first manifests for `summoned_seconds`, and the hunt has no grace
    period.
    """
    ghost, config = the_ghost(world), world.given(CurseConfig)
    if mesh_location := world.given(Site).mesh.find_nearest_location(place_of(world, item)):
        teleport(world, ghost, mesh_location[1])
    if hunt := world.find(ghost, Hunting):
        hunt.left += config.hunt_longer
    elif can_afford:
        summon_ghost(world, ghost, investigator, config.summoned_seconds)
        world.spawn(PendingCursedHunt(config.summoned_seconds, grace_seconds=0.0))
    else:
        cursed_hunt(world)


def _on_gear_used(world: World, event: GearUsed) -> None:
    """Light a candle of each unfinished circle in reach when an igniter is lit."""
    if world.has(event.item, Igniter) and world.get(event.item, Flame).lit:
        for item, (_circle, gear) in world.query(Circle, Gear):
            if gear.state != SPENT and is_item_in_reach(world, event.who, item):
                _light_candle(world, event.who, item)


def _get_candle_prompt(world: World, item: Entity) -> str:
    """Return the translated prompt with the candle count and sanity cost of the circle `item`."""
    circle = world.get(item, Circle)
    return _(
        "Light a candle ({lit} of {all}): {cost:g} sanity",
        lit=circle.lit_count,
        all=circle.candles,
        cost=circle.cost,
    )


def _is_unfinished(world: World, _investigator: Entity, item: Entity) -> bool:
    """Return whether the circle `item` still has a candle to light."""
    return world.get(item, Gear).state != SPENT


def setup(mod: Mod) -> None:
    """Register the circle part, its igniter handler and its handle."""
    mod.parts(Circle)
    mod.on(GearUsed, _on_gear_used)
    mod.hook(HANDLES, "circle", Handle(Circle, _get_candle_prompt, _light_candle, _is_unfinished))
