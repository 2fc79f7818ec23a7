"""Random throws and door movements by a hunting ghost."""

from game.components.ghost import GhostAiState
from game.components.hunt import HuntConfig, Hunting
from game.engine.mod import Mod
from game.engine.stats import Stat
from game.engine.system import Phase, System
from game.engine.text import later
from game.engine.world import Entity, World
from game.systems.interactions.cube import in_cube
from game.systems.interactions.selection import interact_with

HUNT_THROW_CHANCE: Stat[Entity] = Stat(
    "hunt_throw_chance", lambda world, _ghost: world.given(HuntConfig).throw_chance, later("usual")
)


def _interact_with_chance(world: World, ghost: Entity, interaction_id: str, chance: float) -> None:
    """With probability `chance`, perform `interaction_id` on an object in the ghost's cube."""
    if not world.get(ghost, GhostAiState).frozen and world.random("havoc").chance(chance):
        interact_with(world, ghost, in_cube(world, ghost), interaction_id)


class HuntThrows(System):
    """Periodically gives a hunting ghost a chance to throw a prop."""

    phase = Phase.HUNT
    period = 0.5

    def process(self, dt: float) -> None:
        for ghost, _hunt in self.world.each(Hunting):
            _interact_with_chance(
                self.world, ghost, "throw", self.world.stat(HUNT_THROW_CHANCE, ghost)
            )


class HuntDoors(System):
    """Periodically gives a hunting ghost a chance to move a door."""

    phase = Phase.HUNT
    period = 1.0

    def process(self, dt: float) -> None:
        for ghost, _hunt in self.world.each(Hunting):
            _interact_with_chance(
                self.world, ghost, "door", self.world.given(HuntConfig).door_chance
            )


def setup(mod: Mod) -> None:
    """Register the `HuntThrows` and `HuntDoors` systems."""
    mod.systems(HuntThrows, HuntDoors)
