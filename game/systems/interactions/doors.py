"""The ghost's `door` interaction."""

from game.components.contract import Setup
from game.components.hunt import Hunting
from game.components.interaction import InteractionConfig
from game.components.room import Door
from game.engine.mod import Mod
from game.engine.stats import Stat
from game.engine.text import later
from game.engine.world import Entity, World
from game.systems.interactions.selection import EFFECTS, Effect
from game.systems.rooms.doors import get_doorway, swing_door

# The minimum change of openness per push. At 1 a door opens or shuts fully.
DOOR_STRENGTH: Stat[Entity] = Stat("door_strength", lambda _world, _ghost: 0.0, later("usual"))


def _push_door(world: World, ghost: Entity, door: Entity) -> None:
    """Open or shut `door` by a random amount. A door left almost shut is shut fully."""
    config, rng = world.given(InteractionConfig), world.random("doors")
    current_openness = world.get(door, Door).openness
    push_amount = max(rng.uniform(*config.door_push), world.stat(DOOR_STRENGTH, ghost))
    is_opening = current_openness == 0 or (current_openness < 1 and rng.chance(0.5))
    openness = min(
        1.0, current_openness + push_amount if is_opening else current_openness - push_amount
    )
    swing_door(world, door, 0.0 if openness < config.door_shuts_under else openness)


def _can_push_door(world: World, ghost: Entity, door: Entity) -> bool:
    """Return whether `ghost` can move `door`.

    It cannot move a locked door, an exit before the investigation begins, or a closet door during a
    hunt.
    """
    doorway = get_doorway(world, door)
    return not (
        world.get(door, Door).locked
        or (doorway.exit and not world.single(Setup).begun)
        or (doorway.closet and world.has(ghost, Hunting))
    )


def setup(mod: Mod) -> None:
    """Register the `door` effect."""
    mod.hook(EFFECTS, "door", Effect(_push_door, _can_push_door))
