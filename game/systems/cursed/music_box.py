"""The music box, which makes the ghost sing and lures it into a cursed hunt."""

from game.components.cursed import CurseConfig, MusicBox
from game.components.gear import Gear, GearMoved, GearUsed
from game.components.ghost import GhostAiState
from game.components.hunt import Hunting
from game.components.investigator import Alive, Refused
from game.components.noise import Noise
from game.components.sanity import Sanity
from game.engine.mod import Mod
from game.engine.stats import figure
from game.engine.system import Phase, System
from game.engine.text import _, later
from game.engine.world import Entity, World
from game.systems.cursed.curse import SPENT, cursed_hunt, may_use, pay_price
from game.systems.cursed.summoning import summon_ghost
from game.systems.gear.readout import DIALS, Dial, Readout
from game.systems.ghost.roaming import can_enter_room
from game.systems.ghost.walking import follow_target
from game.systems.investigator.movement import is_sprinting
from game.systems.queries import apart, living_near, place_of, room_at, the_ghost
from game.systems.reach import can_reach
from game.systems.sanity.change import change_sanity

LURE_RANGE = figure("lure_range", CurseConfig, lambda config: config.lure_range, " m")
PLAYING = "playing"


def _on_gear_used(world: World, event: GearUsed) -> None:
    """Start the used music box. Refuse if it is already playing."""
    if not (box := world.find(event.item, MusicBox)):
        return
    gear = world.get(event.item, Gear)
    if gear.state == PLAYING:
        world.emit(Refused(event.who, later("It will not stop. Set it down and step away.")))
    elif may_use(world, event.who, event.item):
        gear.state, box.player = PLAYING, event.who
        pay_price(world, event.who, 0, "music box")


def _close_and_start_hunt(world: World, item: Entity) -> None:
    """Mark the music box `item` as spent and start a cursed hunt."""
    world.get(item, Gear).state = SPENT
    cursed_hunt(world)


def _on_gear_moved(world: World, event: GearMoved) -> None:
    """Track who holds a playing box.

    Dropping it while sprinting is a throw, which starts a hunt.
    """
    box = world.find(event.item, MusicBox)
    if not box or world.get(event.item, Gear).state != PLAYING:
        return
    if event.held:
        box.player = world.get(event.item, Gear).holder
    elif box.player and world.has(box.player, Alive) and is_sprinting(world, box.player):
        _close_and_start_hunt(world, event.item)


class Playing(System):
    """Advances each playing music box: its sounds, its sanity drain and its lure.

    A cursed hunt starts when a listener's sanity reaches 0 or the lure completes.
    """

    phase = Phase.SANITY

    def process(self, dt: float) -> None:
        world = self.world
        for item, (box, gear) in world.query(MusicBox, Gear):
            if gear.state != PLAYING:
                continue
            position, ghost = place_of(world, item), the_ghost(world)
            if box.played_seconds // box.bar != (box.played_seconds - dt) // box.bar:
                world.emit(Noise("music_box", position))
                if apart(place_of(world, ghost), position) <= box.sings_within:
                    world.emit(Noise("singing", place_of(world, ghost), range=box.sings_within))
            box.played_seconds += dt
            listeners = living_near(world, position, box.drains_within)
            for investigator in listeners:
                change_sanity(world, investigator, -box.drain * dt, "music box")
            if any(
                not world.get(investigator, Sanity).value for investigator in listeners
            ) or self._advance_lure(ghost, item, box, dt):
                _close_and_start_hunt(world, item)
            elif box.played_seconds >= box.seconds - 1e-6:
                gear.state = SPENT

    def _advance_lure(self, ghost: Entity, item: Entity, box: MusicBox, dt: float) -> bool:
        """Move a lured `ghost` toward the box, and return whether it arrived or timed out."""
        world, position = self.world, place_of(self.world, item)
        room = room_at(world, position)
        can_approach = room and can_enter_room(world, ghost, room) and not world.has(ghost, Hunting)
        if not can_approach or world.get(ghost, GhostAiState).frozen or not box.player:
            box.lured_seconds = 0.0
            return False
        distance = apart(place_of(world, ghost), position)
        if not box.lured_seconds and distance > world.stat(LURE_RANGE, ghost):
            return False
        if not box.lured_seconds:
            summon_ghost(world, ghost, box.player, box.patience)
        follow_target(world, ghost, position, "music")
        box.lured_seconds += dt
        has_arrived = distance <= box.reached_within and can_reach(
            world, place_of(world, ghost), position
        )
        return has_arrived or box.lured_seconds >= box.patience - 1e-6


def _get_readout(world: World, item: Entity) -> Readout:
    """Return the remaining play time of `item`, or whether it is spent, as a readout."""
    box, state = world.get(item, MusicBox), world.get(item, Gear).state
    if state == PLAYING:
        return Readout(_("{seconds:.0f} s", seconds=box.seconds - box.played_seconds), "alarm")
    return Readout(_("Silent") if state else _("Wound"), "dim")


def setup(mod: Mod) -> None:
    """Register the music box part, its system, its handlers and its dial."""
    mod.parts(MusicBox)
    mod.systems(Playing)
    mod.on(GearUsed, _on_gear_used)
    mod.on(GearMoved, _on_gear_moved)
    mod.hook(DIALS, "music_box", Dial(MusicBox, _get_readout))
