"""Logic that all cursed possessions share: placement, use checks, costs and cursed hunts."""

from collections.abc import Callable

from game.components.contract import ContractStarted, Setup, SetupEnded
from game.components.cursed import CurseConfig, CurseEffects, PendingCursedHunt, PossessionUsed
from game.components.gear import Gear, GearDefinition
from game.components.hunt import Hunting, HuntWarded
from game.components.investigator import Refused
from game.components.noise import Noise
from game.components.sanity import Sanity
from game.components.settings import Difficulty
from game.components.spatial import Position
from game.engine.clock import count_down
from game.engine.geometry import Point
from game.engine.mod import Mod
from game.engine.names import parse_integer, resolve_name
from game.engine.rng import RandomStream
from game.engine.rules import Hook, Rules
from game.engine.system import Phase, System
from game.engine.text import _, later
from game.engine.world import ROOT, Entity, World
from game.site.site import Site
from game.systems.gear.stock import spawn_gear
from game.systems.ghost.decisions import ACTIVE_CHANCE
from game.systems.hunt.attempt import WARDS
from game.systems.hunt.lifecycle import HUNT_SECONDS, start_hunt
from game.systems.queries import place_of, room_of, the_ghost
from game.systems.sanity.change import change_sanity
from game.systems.sanity.drain import DRAIN_RATE

# Effect callbacks by id. Each applies a card or a wish to the investigator who drew or made it.
FATES: Hook[Callable[[World, Entity], object]] = Hook("fates")
SPENT, BROKEN = "spent", "broken"
_MAX_PLACEMENT_ATTEMPTS = 20


def may_use(world: World, who: Entity, item: Entity) -> bool:
    """Return whether the investigator `who` can use the possession `item`.

    Emits `Refused` if the item is spent or broken, or if `who` is not in a room.
    """
    if world.get(item, Gear).state in (SPENT, BROKEN):
        world.emit(Refused(who, later("It has nothing left to give.")))
    elif not room_of(world, who):
        world.emit(Refused(who, later("It does nothing outside.")))
    else:
        return True
    return False


def pay_price(world: World, who: Entity, cost: float, cause: str) -> bool:
    """Deduct `cost` sanity from the investigator `who`, and return whether they had that much.

    `cause` labels the sanity change. The setup phase's sanity minimum still applies to this
    deduction, after which the setup phase ends.
    """
    can_afford = world.get(who, Sanity).value >= cost
    change_sanity(world, who, -cost, cause)
    world.emit(PossessionUsed(who))
    return can_afford


def _end_setup_phase(world: World) -> None:
    """End the setup phase if it is still running."""
    if (setup_state := world.single(Setup)).left:
        setup_state.left = 0.0
        world.emit(SetupEnded())


def cursed_hunt(world: World, grace: float | None = None) -> None:
    """Start a cursed hunt, which ignores sanity, the hunt cooldown and incense.

    `grace` is the grace period in seconds, and defaults to `hunt_grace`. This hunt and all later
    ones last longer. No hunt starts if the ghost is friendly or already hunting, or if a ward stops
    it. The setup phase ends in every case.
    """
    ghost = the_ghost(world)
    _end_setup_phase(world)
    if world.given(Difficulty).friendly or world.has(ghost, Hunting):
        return
    for name, ward in world.rules.hooked(WARDS).items():
        if ward.stops_cursed and ward.stops_cursed(world, ghost):
            world.emit(HuntWarded(name))
            return
    world.single(CurseEffects).longer_hunts = True
    start_hunt(world, ghost, world.given(CurseConfig).hunt_grace if grace is None else grace)


def break_possession(world: World, item: Entity) -> None:
    """Mark `item` as broken and start a cursed hunt."""
    world.get(item, Gear).state = BROKEN
    world.emit(Noise("shatter", place_of(world, item)))
    cursed_hunt(world)


def boost_ghost_activity(world: World, seconds: float) -> None:
    """Increase the ghost's chance to act for `seconds`. An existing boost is never shortened."""
    curse_effects = world.single(CurseEffects)
    curse_effects.frenzy_until = max(curse_effects.frenzy_until, world.time + seconds)


class DoomClock(System):
    """Counts down each pending cursed hunt and starts it on expiry."""

    phase = Phase.GHOST

    def process(self, dt: float) -> None:
        for entity, pending_hunt in self.world.each(PendingCursedHunt):
            pending_hunt.remaining_seconds = count_down(pending_hunt.remaining_seconds, dt)
            if not pending_hunt.remaining_seconds:
                self.world.delete(entity)
                cursed_hunt(self.world, pending_hunt.grace_seconds)


def sample_walkable_point(world: World, rng: RandomStream) -> Point:
    """Return a random walkable point, outside stairs and hiding areas if one is found in time.

    After `_MAX_PLACEMENT_ATTEMPTS` samples, the last one is returned regardless.
    """
    site = world.given(Site)
    for _attempt in range(_MAX_PLACEMENT_ATTEMPTS):
        position = site.room_samplers[rng.choice(list(site.room_samplers))].sample_point(rng)
        floor_geometry = site.floors[position.floor]
        if not floor_geometry.find_stairs(
            position.x, position.y
        ) and not floor_geometry.find_hiding_area(position.x, position.y):
            break
    return position


def get_possession_ids(rules: Rules) -> list[str]:
    """Return the gear ids of all cursed possessions in `rules`."""
    return [
        gear_id for gear_id, definition in rules.table(GearDefinition).items() if definition.cursed
    ]


def parse_cursed_setting(rules: Rules, setting: str) -> list[str] | int:
    """Parse the `cursed` setting: a count to choose at random, or comma-separated names.

    Returns the count, or the ids without duplicates. Raises `BadInput` if `setting` is invalid.
    """
    possession_ids = get_possession_ids(rules)
    if setting.isdecimal():
        return parse_integer(setting, 0, len(possession_ids))
    return list(
        dict.fromkeys(
            resolve_name(name, possession_ids, _("cursed possession"))
            for name in setting.split(",")
        )
    )


def _on_contract_started(world: World, _event: ContractStarted) -> None:
    """Create the curse state, and spawn the possessions that the `cursed` setting selects.

    Each takes an unused `cursed_spot` of the map, or else a random walkable point.
    """
    world.add(ROOT, CurseEffects())
    rng = world.random("cursed")
    selection = parse_cursed_setting(world.rules, world.given(Difficulty).cursed)
    if isinstance(selection, int):
        candidates = get_possession_ids(world.rules)
        selection = [
            candidates.pop(rng.integer(0, len(candidates) - 1)) for _index in range(selection)
        ]
    spawn_points = [shape.point for shape in world.given(Site).get_shapes("cursed_spot")]
    for gear_id in selection:
        position = (
            spawn_points.pop(rng.integer(0, len(spawn_points) - 1))
            if spawn_points
            else sample_walkable_point(world, rng)
        )
        world.add(spawn_gear(world, gear_id), Position(*position))


def _get_hunt_duration_bonus(world: World, _ghost: Entity) -> float | None:
    """Return the seconds added to each hunt once a cursed hunt has started, or None."""
    return world.given(CurseConfig).hunt_longer if world.single(CurseEffects).longer_hunts else None


def _get_activity_multiplier(world: World, _ghost: Entity) -> float | None:
    """Return the multiplier of the ghost's chance to act during an activity boost, or None."""
    is_boosted = world.time < world.single(CurseEffects).frenzy_until
    return world.given(CurseConfig).frenzy if is_boosted else None


def _get_drain_multiplier(world: World, _investigator: Entity) -> float | None:
    """Return the sanity drain multiplier once the sanity wish has been granted, or None."""
    return (
        world.given(CurseConfig).wished_drain if world.single(CurseEffects).faster_drain else None
    )


def setup(mod: Mod) -> None:
    """Register the curse config, the pending hunt system, the handlers and the stat modifiers."""
    mod.figures("curses", CurseConfig)
    mod.systems(DoomClock)
    mod.on(ContractStarted, _on_contract_started)
    mod.on(PossessionUsed, lambda world, _event: _end_setup_phase(world))
    mod.add(HUNT_SECONDS, later("cursed"), _get_hunt_duration_bonus)
    mod.multiply(ACTIVE_CHANCE, later("cursed"), _get_activity_multiplier)
    mod.multiply(DRAIN_RATE, later("wished for"), _get_drain_multiplier)
