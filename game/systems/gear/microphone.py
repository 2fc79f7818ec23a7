"""The parabolic microphone, and the ghost's whispers, which only it detects."""

import math

from game.components.contract import Setup
from game.components.gear import Gear, Reading
from game.components.ghost import WhisperState
from game.components.noise import Noise
from game.components.tools import Answered, Microphone, Overheard, ToolConfig
from game.engine.clock import count_down
from game.engine.geometry import Point
from game.engine.mod import Mod
from game.engine.stats import Stat, constant, figure
from game.engine.system import Phase, System
from game.engine.text import _, format_number
from game.engine.world import Entity, World
from game.systems.gear.beams import is_in_tool_cone
from game.systems.gear.readout import DIALS, Dial, Readout, compute_arrow_heading
from game.systems.gear_state import is_working
from game.systems.ghost.decisions import DEEDS
from game.systems.hearing import compute_loudness
from game.systems.queries import place_of

MIN_WHISPER_INTERVAL = figure("soonest_whisper", ToolConfig, lambda f: f.whisper_interval[0], " s")
SCREAM_CHANCE: Stat[Entity] = constant("scream_chance", 0.0)
_LOUDNESS_DECAY_PER_SECOND = 0.3


def _capture_sound(world: World, position: Point) -> list[tuple[Entity, Entity]]:
    """Update the held microphones that are aimed at a sound at `position`, ignoring walls.

    Returns an `(item, holder)` pair for each of them.
    """
    receivers = []
    for item, (microphone, gear) in world.query(Microphone, Gear):
        if gear.holder and is_working(world, item):
            origin = place_of(world, item)
            target = (
                Point(position.x, position.y, origin.floor) if microphone.other_floors else position
            )
            if is_in_tool_cone(world, item, target, microphone.range, microphone.cone):
                strength = 1 - math.dist(position[:2], origin[:2]) / microphone.range
                microphone.loudness, microphone.source = (
                    max(microphone.loudness, strength),
                    position,
                )
                receivers.append((item, gear.holder))
    return receivers


def _on_noise(world: World, noise: Noise) -> None:
    """Emit `Overheard` for each holder whose microphone captures a noise that they cannot hear.

    Noises that investigators make are ignored.
    """
    for _item, investigator in () if noise.by else _capture_sound(world, noise.at):
        if not compute_loudness(world, noise, place_of(world, investigator)):
            world.emit(Overheard(investigator, noise.sound, noise.at))


def start_whisper(world: World, ghost: Entity) -> None:
    """Start a whisper or a scream by `ghost`, and reset the timer for the next one."""
    whisper_state, rng = world.get(ghost, WhisperState), world.random("whispers")
    whisper_state.sound = "scream" if rng.chance(world.stat(SCREAM_CHANCE, ghost)) else "whisper"
    whisper_state.remaining_seconds = world.given(ToolConfig).whisper_seconds
    whisper_state.heard_by = []
    whisper_state.seconds_until_next = None


class Whispering(System):
    """Schedules and transmits the ghost's whispers, and decays each microphone's reading."""

    phase = Phase.SENSES
    period = 0.2
    derives = True

    def process(self, dt: float) -> None:
        world = self.world
        for ghost, whisper_state in world.each(WhisperState):
            if whisper_state.seconds_until_next is None:
                max_interval = world.given(ToolConfig).whisper_interval[1]
                whisper_state.seconds_until_next = world.random("whispers").uniform(
                    world.stat(MIN_WHISPER_INTERVAL, ghost), max_interval
                )
            whisper_state.seconds_until_next = count_down(
                whisper_state.seconds_until_next, dt * world.single(Setup).begun
            )
            if not whisper_state.seconds_until_next:
                start_whisper(world, ghost)
            if whisper_state.remaining_seconds:
                whisper_state.remaining_seconds = count_down(whisper_state.remaining_seconds, dt)
                self._transmit_whisper(ghost, whisper_state)
        for item, (microphone, reading) in world.query(Microphone, Reading):
            microphone.loudness = count_down(microphone.loudness, _LOUDNESS_DECAY_PER_SECOND * dt)
            reading.value = 10 * microphone.loudness if is_working(world, item) else None

    def _transmit_whisper(self, ghost: Entity, whisper_state: WhisperState) -> None:
        """Deliver the current whisper once to each holder of a microphone aimed at `ghost`."""
        world, position = self.world, place_of(self.world, ghost)
        for item, investigator in _capture_sound(world, position):
            if investigator not in whisper_state.heard_by:
                whisper_state.heard_by.append(investigator)
                world.emit(Overheard(investigator, whisper_state.sound, position))
                world.emit(Answered(investigator, item, whisper_state.sound))


def _get_readout(world: World, item: Entity) -> Readout:
    """Return the readout of `item`, with the loudness and direction if its tier displays them."""
    microphone = world.get(item, Microphone)
    if not microphone.shows_loudness:
        return Readout(_("Listening"))
    loudness_readout = Readout(
        format_number(10 * microphone.loudness, ".1f"), gauge=round(5 * microphone.loudness, 1)
    )
    if microphone.shows_direction and microphone.loudness and microphone.source:
        return loudness_readout._replace(
            toward=compute_arrow_heading(world, item, microphone.source)
        )
    return loudness_readout


def setup(mod: Mod) -> None:
    """Register the microphone's part, system, handler and dial, and the `whisper` ghost action."""
    mod.parts(Microphone)
    mod.systems(Whispering)
    mod.on(Noise, _on_noise)
    mod.hook(DEEDS, "whisper", start_whisper)
    mod.hook(DIALS, "microphone", Dial(Microphone, _get_readout))
