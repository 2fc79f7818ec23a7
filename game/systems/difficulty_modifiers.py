"""Effects of the difficulty on initial door states, blocked hiding areas and movement speeds."""

from game.components.contract import ContractStarted
from game.components.room import BlockedHidingArea, Door, RoomConfig
from game.components.settings import Difficulty, Settings
from game.components.spatial import Facing, Name, Position, Sprite
from game.engine.mod import Mod
from game.engine.stats import omit_if_one
from game.engine.text import _, later
from game.engine.world import World
from game.site.site import Site
from game.systems.hunt.speed import HUNT_SPEED
from game.systems.investigator.movement import WALK_SPEED
from game.systems.queries import get_weather
from game.systems.rooms.doors import get_doorway


def _open_initial_doors(world: World, _event: ContractStarted) -> None:
    """Open each door that is not an exit with the probability that the difficulty sets."""
    open_chance = world.given(RoomConfig).doors_open[world.given(Difficulty).doors_open]
    for door, door_state in world.each(Door):
        if not get_doorway(world, door).exit and world.random("open_doors").chance(open_chance):
            door_state.openness = 1.0


def _block_hiding_areas(world: World, _event: ContractStarted) -> None:
    """Block a random fraction of the hiding areas, which the difficulty and player count set.

    The last hiding area of a floor stays usable unless the fraction is 1.
    """
    config, unblocked_areas = world.given(RoomConfig), list(world.given(Site).get_shapes("hiding"))
    blocked_fraction = config.hiding_blocked[world.given(Difficulty).hiding]
    exempt_count = (
        config.hiding_spared[world.given(Settings).players - 1] if blocked_fraction < 1 else 0
    )
    for _index in range(int(blocked_fraction * len(unblocked_areas) + 0.5) - exempt_count):
        floors = [area.floor for area in unblocked_areas]
        if candidates := [
            area
            for area in unblocked_areas
            if blocked_fraction == 1 or floors.count(area.floor) > 1
        ]:
            area = world.random("hiding").choice(candidates)
            unblocked_areas.remove(area)
            junk_components = Sprite("effects/junk", area.size), Facing(area.angle)
            world.spawn(
                Name(area.name),
                BlockedHidingArea(list(area.outline)),
                Position(*area.point),
                *junk_components,
            )


def setup(mod: Mod) -> None:
    """Register the contract-start handlers, and the difficulty and weather speed multipliers."""
    mod.on(ContractStarted, _open_initial_doors)
    mod.on(ContractStarted, _block_hiding_areas)
    label = later("difficulty")
    mod.multiply(
        WALK_SPEED,
        label,
        lambda world, _investigator: omit_if_one(world.given(Difficulty).player_speed),
    )
    mod.multiply(
        HUNT_SPEED, label, lambda world, _ghost: omit_if_one(world.given(Difficulty).ghost_speed)
    )
    mod.multiply(
        HUNT_SPEED,
        lambda world: _(get_weather(world).name),
        lambda world, _ghost: omit_if_one(get_weather(world).hunt_speed),
    )
