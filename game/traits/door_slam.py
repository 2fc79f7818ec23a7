"""The `door_slam` trait: the ghost's power shuts a door and drains sanity nearby."""

from game.components.ghost import PowerTried
from game.components.hunt import Hunting
from game.engine.component import component
from game.engine.mod import Mod
from game.engine.rules import Rules
from game.engine.text import _, later
from game.engine.world import Entity, World
from game.systems.interactions.doors import DOOR_STRENGTH
from game.systems.interactions.selection import record_interaction
from game.systems.queries import living_near, place_of, room_of
from game.systems.rooms.doors import find_open_room_doors, swing_door
from game.systems.sanity.change import change_sanity
from game.traits.tells import show_tell


@component("door_slam")
class DoorSlam:
    """Takes `cost` sanity from each investigator within `range` metres when it slams a door."""

    cost: float
    range: float

    def tell(self, _rules: Rules) -> str:
        """Return the trait's journal description."""
        return _(
            "It can slam an open door of its room, which takes {cost:g} sanity from everyone "
            "within {range:g} m. Outside hunts it never leaves a door ajar.",
            cost=self.cost,
            range=self.range,
        )


def _on_power_tried(world: World, event: PowerTried) -> None:
    """Shut a random open door of the ghost's room, and drain the investigators in range."""
    trait = world.find(event.ghost, DoorSlam)
    if not trait or not (doors := find_open_room_doors(world, room_of(world, event.ghost))):
        return
    door = world.random("door_slam").choice(doors)
    swing_door(world, door, 0.0)
    record_interaction(world, door, "door")
    for investigator in living_near(world, place_of(world, event.ghost), trait.range):
        if sanity_lost := -change_sanity(world, investigator, -trait.cost, "power"):
            text = later("It slammed a door shut, and that took {cost} sanity.")
            show_tell(world, trait, text, [investigator], tell_id="door_slam", cost=sanity_lost)


def _get_door_strength(world: World, ghost: Entity) -> float | None:
    """Return 1 outside hunts, so that `ghost` opens or shuts a door completely."""
    return 1.0 if world.has(ghost, DoorSlam) and not world.has(ghost, Hunting) else None


def setup(mod: Mod) -> None:
    """Register `DoorSlam`, its power and its door strength modifier."""
    mod.parts(DoorSlam)
    mod.on(PowerTried, _on_power_tried)
    mod.replace(DOOR_STRENGTH, later("door slam"), _get_door_strength)
