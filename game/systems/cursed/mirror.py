"""The haunted mirror, which shows the favorite room at a cost in sanity."""

from game.components.cursed import Mirror
from game.components.gear import Gear, GearGiven, GearUsed, Hands
from game.components.investigator import Refused
from game.components.noise import Noise
from game.components.sanity import Sanity
from game.engine.geometry import Point
from game.engine.mod import Mod
from game.engine.system import Phase, System
from game.engine.text import _, later
from game.engine.world import Entity, World
from game.site.site import Site
from game.systems.cursed.curse import BROKEN, break_possession, may_use, pay_price
from game.systems.gear.readout import DIALS, Dial, Readout
from game.systems.gear_state import is_pocketed
from game.systems.investigator.movement import is_walking
from game.systems.queries import name_of, place_of, room_of
from game.systems.rooms.favorite import favorite_of
from game.systems.sanity.change import change_sanity


def find_mirror_view_position(world: World) -> Point | None:
    """Return the center of the favorite room while any mirror is in use, or None."""
    if not any(mirror.gaze_seconds is not None for _item, mirror in world.each(Mirror)):
        return None
    site = world.given(Site)
    return site.get_room_center(site.rooms[name_of(world, favorite_of(world))])


def is_using_mirror(world: World, investigator: Entity) -> bool:
    """Return whether `investigator` is looking into the mirror that they hold."""
    held_item = world.get(investigator, Hands).held
    mirror = held_item and world.find(held_item, Mirror)
    return bool(mirror and mirror.gaze_seconds is not None)


def _on_gear_used(world: World, event: GearUsed) -> None:
    """Start or stop looking into the used mirror.

    Starting costs `least_cost` sanity, and the mirror breaks if the user has less.
    """
    if not (mirror := world.find(event.item, Mirror)):
        return
    if mirror.gaze_seconds is not None:
        mirror.gaze_seconds = None
    elif is_walking(world, event.who):
        world.emit(Refused(event.who, later("Stand still to look into it.")))
    elif may_use(world, event.who, event.item):
        world.emit(Noise("mirror_hum", place_of(world, event.who), event.who))
        if pay_price(world, event.who, mirror.least_cost, "mirror"):
            mirror.gaze_seconds = 0.0
        else:
            break_possession(world, event.item)


def _on_gear_given(world: World, event: GearGiven) -> None:
    """End the use of a mirror that changes hands, so that it does not drain the recipient."""
    if mirror := world.find(event.item, Mirror):
        mirror.gaze_seconds = None


class Gazing(System):
    """Drains the sanity of a mirror's user, and breaks the mirror when it reaches 0.

    The initial cost covers the first seconds. The use ends if the user walks, leaves the rooms, or
    stops holding the mirror.
    """

    phase = Phase.SANITY
    derives = True

    def process(self, dt: float) -> None:
        world = self.world
        for item, (mirror, gear) in world.query(Mirror, Gear):
            if mirror.gaze_seconds is None:
                continue
            investigator = gear.holder
            if (
                not investigator
                or is_pocketed(world, item)
                or not room_of(world, investigator)
                or is_walking(world, investigator)
            ):
                mirror.gaze_seconds = None
                continue
            previous_cost, total_cost = (
                max(mirror.least_cost, mirror.per_second * seconds)
                for seconds in (mirror.gaze_seconds, mirror.gaze_seconds + dt)
            )
            mirror.gaze_seconds += dt
            change_sanity(world, investigator, previous_cost - total_cost, "mirror")
            if not world.get(investigator, Sanity).value:
                mirror.gaze_seconds = None
                break_possession(world, item)


def _get_readout(world: World, item: Entity) -> Readout:
    """Return the duration of the current use of `item`, or that it is broken, as a readout."""
    if world.get(item, Gear).state == BROKEN:
        return Readout(_("Broken"), "alarm")
    elapsed_seconds = world.get(item, Mirror).gaze_seconds
    return (
        Readout("")
        if elapsed_seconds is None
        else Readout(_("{seconds:.0f} s", seconds=elapsed_seconds), "alarm")
    )


def setup(mod: Mod) -> None:
    """Register the mirror part, its system, its handlers and its dial."""
    mod.parts(Mirror)
    mod.systems(Gazing)
    mod.on(GearUsed, _on_gear_used)
    mod.on(GearGiven, _on_gear_given)
    mod.hook(DIALS, "mirror", Dial(Mirror, _get_readout))
