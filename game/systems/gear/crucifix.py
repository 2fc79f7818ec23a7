"""The crucifix, which spends charges to prevent hunts that would start in its range."""

from game.components.gear import Gear, GearUsed, Reading
from game.components.noise import Noise
from game.components.tools import Crucifix, ToolConfig
from game.engine.mod import Mod
from game.engine.stats import Stat, constant
from game.engine.system import Phase, System
from game.engine.text import _
from game.engine.world import Entity, World
from game.systems.emf.sources import leave_emf
from game.systems.gear.hands import put_down_item
from game.systems.gear.readout import DIALS, Dial, Readout
from game.systems.gear_state import is_working
from game.systems.hunt.attempt import WARDS, Ward
from game.systems.hunt.lifecycle import return_to_favorite_room
from game.systems.queries import apart, place_of

CRUCIFIX_FACTOR: Stat[Entity] = constant("crucifix_factor", 1.0)


class CrucifixReading(System):
    """Sets each crucifix's reading to its remaining charges."""

    phase = Phase.SENSES
    period = 0.5
    derives = True

    def process(self, dt: float) -> None:
        for _item, (crucifix, reading) in self.world.query(Crucifix, Reading):
            reading.value = crucifix.charges


def _try_prevent_hunt(world: World, ghost: Entity, is_cursed: bool = False) -> bool:
    """Burn the first usable crucifix in range of `ghost`, and return whether there was one.

    It works held or placed, through walls but not across floors. A cursed hunt requires an unused
    `holy` crucifix and consumes all of its charges.
    """
    for item, crucifix in world.each(Crucifix):
        position = place_of(world, item)
        max_distance = crucifix.range * world.stat(CRUCIFIX_FACTOR, ghost)
        can_prevent = (crucifix.holy and not crucifix.burn_count) if is_cursed else crucifix.charges
        if (
            can_prevent
            and is_working(world, item)
            and apart(position, place_of(world, ghost)) <= max_distance
        ):
            crucifix.charges = 0 if is_cursed else crucifix.charges - 1
            crucifix.burn_count += 1
            world.get(item, Gear).state = "" if crucifix.charges else "burnt"
            leave_emf(world, position, world.given(ToolConfig).crucifix_emf)
            world.emit(Noise("crucifix_burn", position))
            return_to_favorite_room(world, ghost)
            return True
    return False


def _on_gear_used(world: World, event: GearUsed) -> None:
    """Put a used crucifix down."""
    if world.has(event.item, Crucifix):
        put_down_item(world, event.item)


def _get_readout(world: World, item: Entity) -> Readout:
    """Return the remaining charges of the crucifix `item`, as a readout."""
    charges = world.get(item, Crucifix).charges
    return Readout(_("{count} left", count=charges)) if charges else Readout(_("Burnt"), "alarm")


def setup(mod: Mod) -> None:
    """Register the crucifix part, its system, its handler, its ward and its dial."""
    mod.parts(Crucifix)
    mod.systems(CrucifixReading)
    mod.on(GearUsed, _on_gear_used)
    mod.hook(
        WARDS,
        "crucifix",
        Ward(
            _try_prevent_hunt,
            stops_cursed=lambda world, ghost: _try_prevent_hunt(world, ghost, is_cursed=True),
        ),
    )
    mod.hook(DIALS, "crucifix", Dial(Crucifix, _get_readout))
