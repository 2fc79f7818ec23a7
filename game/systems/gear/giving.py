"""The `give` action, which hands the held item to a teammate."""

from game.components.gear import GearGiven, Hands
from game.components.investigator import InvestigatorConfig, Refused
from game.components.noise import Noise
from game.components.spatial import Facing
from game.components.tools import Flame
from game.engine.mod import Mod
from game.engine.text import later
from game.engine.world import Entity, World
from game.systems.gear.hands import detach_from_holder, get_held_item_or_refuse, take_item
from game.systems.investigator.actions import ACTIONS, Verb
from game.systems.queries import apart, living, place_of
from game.systems.reach import can_reach
from game.systems.sight import compute_aim_offset


def find_give_recipient(world: World, investigator: Entity) -> Entity | None:
    """Return the living teammate in reach whom `investigator` faces best, or None."""
    origin, facing = place_of(world, investigator), world.get(investigator, Facing).degrees
    candidates = [
        (compute_aim_offset(origin, facing, position), distance, teammate)
        for teammate in living(world)
        if teammate != investigator
        and (distance := apart(origin, position := place_of(world, teammate)))
        <= world.given(InvestigatorConfig).arm_reach
        and can_reach(world, origin, position)
    ]
    return min(candidates)[-1] if candidates else None


def _give_held_item(world: World, giver: Entity) -> None:
    """Move the item that `giver` holds to a free slot of a teammate, or emit `Refused`.

    The recipient's selected slot does not change. A lit flame would go out in any other slot.
    """
    if not (item := get_held_item_or_refuse(world, giver)):
        return
    if not (recipient := find_give_recipient(world, giver)):
        world.emit(Refused(giver, later("No teammate is within reach.")))
        return
    hands, flame = world.get(recipient, Hands), world.find(item, Flame)
    if None not in hands.slots:
        world.emit(Refused(giver, later("Your teammate's hands are full.")))
    elif flame and flame.lit and hands.held:
        world.emit(Refused(giver, later("Your teammate needs an empty hand to take a flame.")))
    else:
        selected_index = hands.current
        detach_from_holder(world, item)
        take_item(world, recipient, item)
        hands.current = selected_index
        world.emit(GearGiven(giver, recipient, item))
        world.emit(Noise("pick_up", place_of(world, recipient), giver))


def setup(mod: Mod) -> None:
    """Register the `give` action."""
    mod.hook(ACTIONS, "give", Verb(_give_held_item))
