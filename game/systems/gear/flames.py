"""Igniters and firelights: ignition, fuel, sanity protection and extinguishing."""

from game.components.gear import Gear, GearUsed, Hands, Reading
from game.components.investigator import InvestigatorConfig, Refused
from game.components.noise import Noise
from game.components.tools import BlownOut, Flame, Igniter, Shelter, ToolConfig
from game.engine.clock import count_down
from game.engine.mod import Mod
from game.engine.stats import figure
from game.engine.system import Phase, System
from game.engine.text import _, later
from game.engine.world import Entity, World
from game.systems.gear.hands import is_shelved
from game.systems.gear.readout import DIALS, Dial, Readout
from game.systems.gear_state import is_pocketed
from game.systems.ghost.decisions import BOLDNESS
from game.systems.interactions.selection import EFFECTS, Effect, record_interaction
from game.systems.queries import (
    apart,
    get_weather,
    is_ghost_active,
    is_outdoors,
    place_of,
    the_ghost,
)
from game.systems.reach import can_reach
from game.systems.sanity.drain import DRAIN_RATE, LIGHT_PROTECTION

BLOW_OUT_CHANCE = figure("blow_out_chance", ToolConfig, lambda config: config.blow_out_chance)
MAX_BLOW_OUT_INTERVAL = figure(
    "longest_draft", ToolConfig, lambda config: config.flame_timer[1], " s"
)


def find_lit_flames(world: World, entity: Entity, max_distance: float) -> list[Entity]:
    """Return the lit flames within `max_distance` metres of `entity`."""
    position = place_of(world, entity)
    lit_items = (item for item, flame in world.each(Flame) if flame.lit)
    return [item for item in lit_items if apart(place_of(world, item), position) <= max_distance]


def is_item_in_reach(world: World, investigator: Entity, item: Entity) -> bool:
    """Return whether `item` is unpocketed and within unobstructed reach of `investigator`."""
    start, end = place_of(world, investigator), place_of(world, item)
    is_in_range = apart(start, end) <= world.given(InvestigatorConfig).arm_reach
    return is_in_range and not is_pocketed(world, item) and can_reach(world, start, end)


def try_obtain_fire(world: World, investigator: Entity) -> bool:
    """Return whether `investigator` has a fire source, and emit `Refused` if not.

    A lit flame in reach is free. Otherwise an igniter in any slot spends the fuel of one strike.
    """
    if any(
        flame.lit and is_item_in_reach(world, investigator, item)
        for item, flame in world.each(Flame)
    ):
        return True
    for item in filter(None, world.get(investigator, Hands).slots):
        if world.has(item, Igniter) and (flame := world.get(item, Flame)).fuel != 0:
            if flame.fuel:
                fuel_cost = flame.portion or world.given(ToolConfig).strike_seconds
                flame.fuel = count_down(flame.fuel, fuel_cost)
            return True
    world.emit(Refused(investigator, later("You need an igniter, or a flame close by.")))
    return False


def _ignite_flame(world: World, item: Entity, flame: Flame) -> None:
    """Light `flame`, and start its blow-out timer if this is its first ignition."""
    flame.lit = True
    if flame.blow_out_timer is None:
        flame.blow_out_timer = world.given(ToolConfig).flame_first_timer
    if flame.portion and flame.fuel:
        flame.extinguish_at_fuel = max(0.0, flame.fuel - flame.portion)
    world.emit(Noise("match", place_of(world, item), world.get(item, Gear).holder))


def extinguish_flame(flame: Flame) -> None:
    """Put `flame` out, and discard the remaining fuel of the current match."""
    flame.lit = False
    if flame.portion and flame.fuel:
        flame.fuel = flame.extinguish_at_fuel  # a match cannot be relit


def _apply_blow_out(world: World, _ghost: Entity, item: Entity) -> None:
    """Extinguish the flame of `item` and emit `BlownOut`."""
    extinguish_flame(world.get(item, Flame))
    world.emit(BlownOut(item))


def blow_out_flame(world: World, ghost: Entity, item: Entity) -> None:
    """Make `ghost` extinguish `item`, leaving the traces of a `blow_out_flame` interaction."""
    _apply_blow_out(world, ghost, item)
    record_interaction(world, item, "blow_out")


def _is_rained_on(world: World, item: Entity) -> bool:
    """Return whether `item` is outdoors in weather that extinguishes it."""
    is_vulnerable = get_weather(world).douses and not world.get(item, Flame).rainproof
    return is_vulnerable and is_outdoors(world, place_of(world, item))


def _on_gear_used(world: World, event: GearUsed) -> None:
    """Toggle the used item's flame. Lighting an igniter also lights the firelights in reach.

    Firelights on the truck's shelf stay unlit.
    """
    if not (flame := world.find(event.item, Flame)):
        return
    if flame.lit:
        extinguish_flame(flame)
    elif flame.fuel == 0:
        world.emit(Refused(event.who, later("It is used up.")))
    elif _is_rained_on(world, event.item):
        world.emit(Refused(event.who, later("It will not light in this rain.")))
    elif world.has(event.item, Igniter):
        _ignite_flame(world, event.item, flame)
        for item, (firelight_flame, _shelter) in world.query(Flame, Shelter):
            can_ignite = (
                not firelight_flame.lit
                and firelight_flame.fuel != 0
                and not is_shelved(world, item)
            )
            if can_ignite and is_item_in_reach(world, event.who, item):
                _ignite_flame(world, item, firelight_flame)
    elif try_obtain_fire(world, event.who):
        _ignite_flame(world, event.item, flame)


class Burning(System):
    """Consumes fuel, extinguishes flames, and sets each reading to 1 while the flame is lit."""

    phase = Phase.ROOMS
    period = 0.2
    derives = True

    def process(self, dt: float) -> None:
        for item, (flame, reading) in self.world.query(Flame, Reading):
            if flame.lit:
                flame.fuel = flame.fuel and count_down(flame.fuel, dt)
                is_out_of_fuel = (
                    flame.fuel is not None and flame.fuel <= flame.extinguish_at_fuel + 1e-6
                )
                if (
                    is_out_of_fuel
                    or is_pocketed(self.world, item)
                    or _is_rained_on(self.world, item)
                ):
                    extinguish_flame(flame)
                elif dt:
                    self._update_blow_out_timer(item, flame, dt)
            reading.value = int(flame.lit)

    def _update_blow_out_timer(self, item: Entity, flame: Flame, dt: float) -> None:
        """Count down `flame`'s timer.

        On expiry, restart it and roll for a blow-out by the ghost.
        """
        world, ghost = self.world, the_ghost(self.world)
        flame.blow_out_timer = count_down(flame.blow_out_timer or 0.0, dt)
        if flame.blow_out_timer:
            return
        config, rng = world.given(ToolConfig), world.random("flames")
        flame.blow_out_timer = rng.uniform(
            config.flame_timer[0], world.stat(MAX_BLOW_OUT_INTERVAL, ghost)
        )
        is_ghost_awake = is_ghost_active(world, ghost)
        is_in_range = item in find_lit_flames(world, ghost, config.blow_out_range)
        if (
            is_ghost_awake
            and is_in_range
            and world.stat(BOLDNESS, ghost)
            and rng.chance(world.stat(BLOW_OUT_CHANCE, ghost))
        ):
            blow_out_flame(world, ghost, item)


def _get_drain_multiplier(world: World, investigator: Entity) -> float | None:
    """Return the sanity drain multiplier of the strongest lit firelight in range, or None.

    Firelights do not stack.
    """
    max_protection = 0.0
    for item, (flame, shelter) in world.query(Flame, Shelter):
        if (
            flame.lit
            and apart(place_of(world, item), place_of(world, investigator)) <= shelter.range
        ):
            max_protection = max(max_protection, shelter.protection)
    return (
        1 - max_protection * world.stat(LIGHT_PROTECTION, investigator) if max_protection else None
    )


def _get_readout(world: World, item: Entity) -> Readout:
    """Return whether `item` is lit, with its remaining matches or seconds of fuel, as a readout."""
    flame = world.get(item, Flame)
    if flame.fuel == 0:
        return Readout(_("Used up"), "dim")
    if flame.fuel is None:
        return Readout(_("Lit"), "good") if flame.lit else Readout(_("Unlit"), "dim")
    if flame.portion:
        fuel_text = _("{count} left", count=int(flame.fuel // flame.portion))
    else:
        fuel_text = _("{seconds:.0f} s", seconds=flame.fuel)
    return Readout(_("Lit, {left}", left=fuel_text), "good") if flame.lit else Readout(fuel_text)


def setup(mod: Mod) -> None:
    """Register the flame parts, their system, handler, drain modifier, blow-out effect and dial."""
    mod.parts(Flame, Igniter, Shelter)
    mod.systems(Burning)
    mod.on(GearUsed, _on_gear_used)
    mod.multiply(DRAIN_RATE, later("firelight"), _get_drain_multiplier)
    mod.hook(
        EFFECTS,
        "blow_out",
        Effect(_apply_blow_out, lambda world, _ghost, item: world.get(item, Flame).lit),
    )
    mod.hook(DIALS, "flame", Dial(Flame, _get_readout))
