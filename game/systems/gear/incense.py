"""Incense. A burning stick affects the ghost once: it blocks hunts and blinds a hunting ghost."""

from game.components.gear import GearUsed
from game.components.ghost import PathFollower
from game.components.hunt import HuntCooldown, Hunting
from game.components.investigator import Refused
from game.components.noise import Noise
from game.components.tools import Incense, Smudged, ToolConfig
from game.engine.clock import count_down
from game.engine.mod import Mod
from game.engine.stats import figure
from game.engine.system import Phase, System
from game.engine.text import _, later
from game.engine.world import Entity, World
from game.systems.gear.flames import try_obtain_fire
from game.systems.gear.hands import use_up
from game.systems.gear.readout import DIALS, Dial, Readout
from game.systems.ghost.decisions import raise_agitation
from game.systems.ghost.walking import stop_walking
from game.systems.hunt.attempt import HINDRANCES
from game.systems.hunt.senses import CHASE_PURPOSE
from game.systems.hunt.speed import HUNT_SPEED
from game.systems.queries import apart, place_of, the_ghost

INCENSE_BLOCK = figure("incense_block", ToolConfig, lambda config: config.incense_block, " s")
INCENSE_BLIND = figure("incense_blind", ToolConfig, lambda config: config.incense_blind, " s")


class Smoldering(System):
    """Counts down burning incense, and applies its effect once when the ghost is in range."""

    phase = Phase.ROOMS
    period = 0.1
    derives = True

    def process(self, dt: float) -> None:
        world = self.world
        for item, incense in world.each(Incense):
            if not incense.burning:
                continue
            ghost = the_ghost(world)
            if (
                not incense.spent
                and apart(place_of(world, item), place_of(world, ghost)) <= incense.range
            ):
                incense.spent = True
                self._apply_incense(ghost, incense)
            incense.seconds = count_down(incense.seconds, dt)
            if not incense.seconds:
                use_up(world, item)

    def _apply_incense(self, ghost: Entity, incense: Incense) -> None:
        """Block new hunts and agitate `ghost`. If it is hunting, blind it and clear its target."""
        world = self.world
        world.get(ghost, HuntCooldown).smudged_until = world.time + world.stat(INCENSE_BLOCK, ghost)
        agitation_points = world.random("incense").uniform(
            *world.given(ToolConfig).incense_agitation
        )
        raise_agitation(world, ghost, "incense", agitation_points)
        is_chasing = world.get(ghost, PathFollower).purpose == CHASE_PURPOSE
        if hunt := world.find(ghost, Hunting):
            is_chasing = is_chasing or hunt.prey is not None
            hunt.blind, hunt.blind_pace = world.stat(INCENSE_BLIND, ghost), incense.pace
            hunt.prey = None
            stop_walking(world, ghost)
        world.emit(Smudged(ghost, hunt is not None, is_chasing))


def _on_gear_used(world: World, event: GearUsed) -> None:
    """Light the used incense if a fire source is available."""
    incense = world.find(event.item, Incense)
    if incense and incense.burning:
        world.emit(Refused(event.who, later("It is already burning.")))
    elif incense and try_obtain_fire(world, event.who):
        incense.burning = True
        world.emit(Noise("incense", place_of(world, event.who), event.who))


def _get_hunt_block_reason(world: World, ghost: Entity) -> str | None:
    """Return a label with the remaining time while incense blocks hunts by `ghost`, or None."""
    remaining_seconds = world.get(ghost, HuntCooldown).smudged_until - world.time
    return (
        _("incense, {left:.0f} s left", left=remaining_seconds)
        if remaining_seconds > 1e-6
        else None
    )


def _get_speed_multiplier(world: World, ghost: Entity) -> float | None:
    """Return the hunt speed multiplier while incense blinds `ghost`, or None."""
    hunt = world.find(ghost, Hunting)
    return hunt.blind_pace if hunt and hunt.blind else None


def _get_readout(world: World, item: Entity) -> Readout:
    """Return the remaining burn time of `item`, or that it is unlit, as a readout."""
    incense = world.get(item, Incense)
    if incense.burning:
        return Readout(_("{seconds:.0f} s", seconds=incense.seconds), "good")
    return Readout(_("Unlit"), "dim")


def setup(mod: Mod) -> None:
    """Register the incense part, its system, handler, hunt hindrance, speed modifier and dial."""
    mod.parts(Incense)
    mod.systems(Smoldering)
    mod.on(GearUsed, _on_gear_used)
    mod.hook(HINDRANCES, "incense", _get_hunt_block_reason)
    mod.multiply(HUNT_SPEED, later("incense"), _get_speed_multiplier)
    mod.hook(DIALS, "incense", Dial(Incense, _get_readout))
