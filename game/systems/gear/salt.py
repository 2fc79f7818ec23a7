"""Salt: pouring it, detecting when the ghost steps in it, and the resulting footprints."""

from game.components.evidence import Footprint, SaltedFeet, UltravioletPrint
from game.components.gear import GearUsed
from game.components.ghost import GhostAiState
from game.components.investigator import Refused
from game.components.noise import Noise
from game.components.settings import Difficulty
from game.components.spatial import Facing, Name, Position, Sprite
from game.components.tools import PouredSalt, Salt, SaltTrodden, ToolConfig
from game.engine.geometry import compute_direction, compute_segment_distance
from game.engine.mod import Mod
from game.engine.stats import Stat, constant
from game.engine.system import Phase, System
from game.engine.text import counted, later
from game.engine.world import Entity, World
from game.systems.gear.hands import find_drop_position, use_up
from game.systems.gear.readout import DIALS, Dial, Readout
from game.systems.ghost.roaming import walk_to_favorite_room
from game.systems.hunt.speed import HUNT_SPEED
from game.systems.queries import (
    apart,
    generate_unique_name,
    gives,
    is_hunting_or_manifesting,
    place_of,
    room_at,
    the_ghost,
)
from game.systems.reach import can_reach

TREADS_SALT: Stat[Entity] = constant("treads_salt", 1.0)
_PILE_SIZE, _LINE_WIDTH = 0.5, 0.24  # metres


def _on_gear_used(world: World, event: GearUsed) -> None:
    """Spend one charge to pour salt in front of the user. Refuse if that is not in a room."""
    if not (salt := world.find(event.item, Salt)):
        return
    position = find_drop_position(world, event.who)
    if not room_at(world, position):
        world.emit(Refused(event.who, later("Save it for inside.")))
        return
    sprite = Sprite("effects/salt_pile", (_PILE_SIZE, _PILE_SIZE))
    if salt.length:
        sprite = Sprite("effects/salt_line", (_LINE_WIDTH, salt.length))
    facing = Facing(world.get(event.who, Facing).degrees)
    salt_entity = world.spawn(
        PouredSalt(salt.length, salt.pace, salt.seconds), Position(*position), facing, sprite
    )
    world.add(salt_entity, Name(generate_unique_name(world, "poured_salt", salt_entity)))
    world.emit(Noise("salt_pour", position, event.who))
    salt.charges -= 1
    if not salt.charges:
        use_up(world, event.item)


def is_in_salt(
    world: World, ghost: Entity, salt: PouredSalt, salt_position: Position, facing: Facing
) -> bool:
    """Return whether `ghost` touches the pile or line of `salt`, with no barrier between them.

    A line is centered on `salt_position` and perpendicular to `facing`.
    """
    position = place_of(world, ghost)
    dx, dy = (axis * salt.length / 2 for axis in compute_direction(facing.degrees + 90))
    segment = (
        salt_position.x - dx,
        salt_position.y - dy,
        salt_position.x + dx,
        salt_position.y + dy,
    )
    is_touching = (
        compute_segment_distance(segment, position.x, position.y)
        <= world.given(ToolConfig).salt_touch
    )
    return is_touching and can_reach(world, position, salt_position.point)


class Treading(System):
    """Detects the ghost stepping in salt, and spawns the footprints that follow."""

    phase = Phase.ROOMS
    period = 0.1
    derives = True

    def process(self, dt: float) -> None:
        world = self.world
        for entity, (salt, salt_position, facing) in world.query(PouredSalt, Position, Facing):
            ghost = the_ghost(world)
            is_touching = not salt.trodden and is_in_salt(world, ghost, salt, salt_position, facing)
            if is_touching and world.stat(TREADS_SALT, ghost):
                self._step_in_salt(ghost, entity, salt)
        for ghost, salted_feet in world.each(SaltedFeet):
            spacing = world.given(ToolConfig).footprint_spacing
            if (
                salted_feet.remaining_steps
                and apart(salted_feet.last_step_position, place_of(world, ghost)) >= spacing
            ):
                self._leave_footprint(ghost, salted_feet)
            if not salted_feet.remaining_steps and world.time >= salted_feet.slowed_until:
                world.remove(ghost, SaltedFeet)

    def _step_in_salt(self, ghost: Entity, salt_entity: Entity, salt: PouredSalt) -> None:
        """Mark `salt` as trodden, start the footprint trail, and apply any slowdown to `ghost`.

        Salt that slows also sends the ghost to its favorite room, unless it is visible or frozen.
        """
        world, position = self.world, place_of(self.world, ghost)
        salt.trodden = True
        world.get(salt_entity, Sprite).art += "_trodden"
        world.emit(SaltTrodden(salt_entity))
        world.emit(Noise("salt_step", position))
        salted_feet = world.find(ghost, SaltedFeet) or SaltedFeet(0, position, 1.0, 0.0)
        salted_feet.remaining_steps = world.given(ToolConfig).footprints
        if salt.slowdown_seconds:
            salted_feet.speed_multiplier, salted_feet.slowed_until = (
                salt.speed_multiplier,
                world.time + salt.slowdown_seconds,
            )
        world.add(ghost, salted_feet)
        self._leave_footprint(ghost, salted_feet)
        if (
            salt.speed_multiplier < 1
            and not is_hunting_or_manifesting(world, ghost)
            and not world.get(ghost, GhostAiState).frozen
        ):
            walk_to_favorite_room(world, ghost)

    def _leave_footprint(self, ghost: Entity, salted_feet: SaltedFeet) -> None:
        """Consume one salted step, and spawn a footprint if the ghost has ultraviolet evidence."""
        world = self.world
        salted_feet.remaining_steps, salted_feet.last_step_position = (
            salted_feet.remaining_steps - 1,
            place_of(world, ghost),
        )
        if gives(world, "ultraviolet"):
            ultraviolet_print = UltravioletPrint(
                world.given(Difficulty).print_life, is_variant=salted_feet.remaining_steps % 2 == 0
            )
            facing = Facing(world.get(ghost, Facing).degrees)
            world.spawn(
                Footprint(), ultraviolet_print, Position(*salted_feet.last_step_position), facing
            )


def _get_speed_multiplier(world: World, ghost: Entity) -> float | None:
    """Return the hunt speed multiplier while salt slows `ghost`, or None."""
    salted_feet = world.find(ghost, SaltedFeet)
    return (
        salted_feet.speed_multiplier
        if salted_feet and world.time < salted_feet.slowed_until
        else None
    )


def _get_readout(world: World, item: Entity) -> Readout:
    """Return the remaining charges of the salt `item`, as a readout."""
    return Readout(counted("{count} left", "{count} left", world.get(item, Salt).charges))


def setup(mod: Mod) -> None:
    """Register the salt part, its system, its handler, its speed modifier and its dial."""
    mod.parts(Salt)
    mod.systems(Treading)
    mod.on(GearUsed, _on_gear_used)
    mod.multiply(HUNT_SPEED, later("salt"), _get_speed_multiplier)
    mod.hook(DIALS, "salt", Dial(Salt, _get_readout))
