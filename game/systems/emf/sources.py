"""EMF sources: their creation and expiry."""

from game.components.emf import EmfConfig, EmfSource
from game.components.spatial import Position
from game.engine.clock import count_down
from game.engine.geometry import Point
from game.engine.mod import Mod
from game.engine.system import Phase, System
from game.engine.world import World
from game.systems.queries import gives


def leave_emf(
    world: World,
    at: Point,
    level: int,
    can_be_emf5: bool = True,
    photo_position: Point | None = None,
) -> int:
    """Spawn an EMF source of `level` at the position `at`, and return its actual level.

    If `can_be_emf5` is true and the ghost has the `emf5` evidence, the level may be raised to the
    maximum. A source with a `photo_position` can be photographed there as an interaction.
    """
    config, rng = world.given(EmfConfig), world.random("emf")
    if can_be_emf5 and gives(world, "emf5") and rng.chance(config.strongest_chance):
        level = config.strongest
    activity = max(0, level - rng.integer(0, config.activity_error))
    world.spawn(
        EmfSource(
            level, config.seconds, activity, photo_position or at, photo_position is not None
        ),
        Position(*at),
    )
    return level


class EmfDecay(System):
    """Counts down each EMF source and deletes it on expiry."""

    phase = Phase.ROOMS

    def process(self, dt: float) -> None:
        for entity, source in self.world.each(EmfSource):
            source.left = count_down(source.left, dt)
            if not source.left:
                self.world.delete(entity)


def setup(mod: Mod) -> None:
    """Register the EMF config and the decay system."""
    mod.figures("emf", EmfConfig)
    mod.systems(EmfDecay)
