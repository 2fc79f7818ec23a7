"""Guesses the visible and audible effects of an action, without changing the world.

A wrong guess is harmless: it is shown only until the simulation has applied the action.
"""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, NamedTuple

from game.components.evidence import Journal
from game.components.gear import Electronic, Gear, Hands
from game.components.ghost import GhostType
from game.components.hunt import Hunting
from game.components.investigator import Alive, InteractionTarget
from game.components.light import Breaker, Power, Switch
from game.components.room import Door
from game.components.tools import Beam
from game.engine.world import ROOT, Entity, World
from game.systems.evidence.journal import MARKS, is_ghost_type_possible
from game.systems.gear.stock import find_gear_in_truck
from game.systems.investigator.actions import Action
from game.systems.investigator.manual_interaction import list_reachable_targets, select_target


class FieldOverride(NamedTuple):
    """The expected `value` of `field_name` in the `component_type` of `entity`."""

    entity: Entity
    component_type: type[Any]
    field_name: str
    value: object


class SlotOverride(NamedTuple):
    """The `item`, or None, that is expected in the slot `slot_index` of `investigator`."""

    investigator: Entity
    slot_index: int
    item: Entity | None


type Override = FieldOverride | SlotOverride


class ExpectedEffects(NamedTuple):
    """The component fields that an action should change, and the id of its sound, if any."""

    overrides: tuple[Override, ...] = ()
    sound_id: str = ""


@contextmanager
def apply_overrides(world: World, overrides: Iterable[Override]) -> Iterator[None]:
    """Set the fields of `overrides`, in order, and restore them when the block ends."""
    with ExitStack() as restore:
        for override in overrides:
            entity, component_type, field_name, value = (
                _convert_slot_override(world, override)
                if isinstance(override, SlotOverride)
                else override
            )
            if component := world.find(entity, component_type):
                restore.callback(setattr, component, field_name, getattr(component, field_name))
                setattr(component, field_name, value)
        yield


def _convert_slot_override(world: World, override: SlotOverride) -> FieldOverride:
    """Return `override` as new `Hands.slots`. They are unchanged if its item has been deleted."""
    slots = list(world.get(override.investigator, Hands).slots)
    if override.item is None or world.has(override.item, Gear):
        slots[override.slot_index] = override.item
    return FieldOverride(override.investigator, Hands, "slots", slots)


def list_unclaimed_stock(world: World, investigator: Entity) -> dict[str, list[Entity]]:
    """Return the truck's items by gear id, except any predicted to be held by `investigator`."""
    slots = world.get(investigator, Hands).slots
    return {
        gear_id: [item for item in items if item not in slots]
        for gear_id, items in find_gear_in_truck(world).items()
    }


def predict_effects(world: World, investigator: Entity, action: Action) -> ExpectedEffects:
    """Return the expected effects of `action`, a press by `investigator`."""
    if action.name in ("mark", "pick"):
        return _predict_journal_change(world, investigator, action)
    if action.name == "ping":
        return ExpectedEffects(sound_id="ping")
    if not world.has(investigator, Alive):
        return ExpectedEffects()
    hands = world.get(investigator, Hands)
    match action.name, action.args:
        case "slot", [number] if number.isdecimal() and 0 < int(number) <= len(hands.slots):
            return _build_effects(investigator, Hands, "current", int(number) - 1)
        case "next_slot", []:
            return _build_effects(
                investigator, Hands, "current", (hands.current + 1) % len(hands.slots)
            )
        case "interact", []:
            return _predict_interaction(world, investigator)
        case "cycle", []:
            targets = list_reachable_targets(world, investigator)
            if target := select_target(world, investigator, targets):
                next_target = targets[(targets.index(target) + 1) % len(targets)]
                return _build_effects(investigator, InteractionTarget, "target", next_target.entity)
        case "use", [] if hands.held:
            return _predict_use(world, hands.held)
        case "flashlight", []:
            for item in filter(None, hands.slots):
                electronic = world.find(item, Electronic)
                if electronic and electronic.in_pocket and world.has(item, Beam):
                    return _predict_use(world, item)
        case "drop", [] if hands.held:
            return ExpectedEffects((SlotOverride(investigator, hands.current, None),), "drop")
        case "fetch", [gear_id] if items := list_unclaimed_stock(world, investigator).get(gear_id):
            return _predict_taking(world, investigator, items[0])
    return ExpectedEffects()


def _build_effects(
    entity: Entity, component_type: type[Any], field_name: str, value: object, sound_id: str = ""
) -> ExpectedEffects:
    """Return the effects of an action that sets one field to `value` and plays `sound_id`."""
    return ExpectedEffects((FieldOverride(entity, component_type, field_name, value),), sound_id)


def _predict_journal_change(world: World, investigator: Entity, action: Action) -> ExpectedEffects:
    """Return the marks and the pick of `investigator` after the `mark` or `pick` `action`."""
    if not (journal := world.find(investigator, Journal)):
        return ExpectedEffects()
    marks, pick = dict(journal.marks), journal.pick
    match action.name, action.args:
        case "mark", [evidence_id, mark_name] if mark_name in MARKS:
            marks.pop(evidence_id, None)
            if (is_found := MARKS[mark_name]) is not None:
                marks[evidence_id] = is_found
        case "pick", []:
            pick = None
        case "pick", [type_id] if type_id in world.table(GhostType):
            pick = type_id if is_ghost_type_possible(world, type_id, investigator) else pick
    marks_override = FieldOverride(investigator, Journal, "marks", marks)
    with apply_overrides(world, [marks_override]):
        if pick and not is_ghost_type_possible(world, pick, investigator):
            pick = None
    return ExpectedEffects((marks_override, FieldOverride(investigator, Journal, "pick", pick)))


def _predict_interaction(world: World, investigator: Entity) -> ExpectedEffects:
    """Return the effects of `interact` on the target of `investigator`."""
    if not (
        target := select_target(world, investigator, list_reachable_targets(world, investigator))
    ):
        return ExpectedEffects()
    entity, power = target.entity, world.single(Power)
    if door := world.find(entity, Door):
        if door.locked:
            return ExpectedEffects(sound_id="door_locked")
        sound_id = "door_shut" if door.openness else "door_open"
        return _build_effects(entity, Door, "openness", float(not door.openness), sound_id)
    if (switch := world.find(entity, Switch)) and not (switch.load and world.each(Hunting)):
        sound_id = "switch_off" if switch.on else switch.sound if power.on else "switch"
        return _build_effects(entity, Switch, "on", not switch.on, sound_id)
    if world.has(entity, Breaker) and (power.on or not power.broken):
        sound_id = "breaker_off" if power.on else "breaker_on"
        return _build_effects(ROOT, Power, "on", not power.on, sound_id)
    slots = world.get(investigator, Hands).slots
    if world.has(entity, Gear) and None in slots and entity not in slots:
        return _predict_taking(world, investigator, entity)
    return ExpectedEffects()


def _predict_taking(world: World, investigator: Entity, item: Entity) -> ExpectedEffects:
    """Return the effects of `investigator` taking `item`, in exchange if no slot is free."""
    hands = world.get(investigator, Hands)
    index = hands.slots.index(None) if hands.held and None in hands.slots else hands.current
    overrides = (
        SlotOverride(investigator, index, item),
        FieldOverride(investigator, Hands, "current", index),
    )
    return ExpectedEffects(overrides, "pick_up")


def _predict_use(world: World, item: Entity) -> ExpectedEffects:
    """Return the effects of using `item`. Only those of electronic gear are known."""
    electronic = world.find(item, Electronic)
    if not electronic or electronic.in_hand:
        return ExpectedEffects()
    if electronic.placed:
        return ExpectedEffects(sound_id="click")
    return _build_effects(item, Electronic, "on", not electronic.on, "click")
