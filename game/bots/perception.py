"""Records what bots see and hear in their `Bot` components and the shared blackboard."""

from collections.abc import Iterator

from game.bots import deduction, room_inference
from game.bots.interface import Me
from game.components.bots import Bot, BotBlackboard, HeardSound
from game.components.evidence import EvidenceSeen
from game.components.gear import Gear, GearMoved
from game.components.hunt import HuntAppearance, HuntEnded, HuntStarted
from game.components.investigator import Alive, Death, Keys
from game.components.light import Breaker, Switched
from game.components.noise import HearingConfig, Noise, SoundDefinition
from game.components.room import BlockedHidingArea
from game.components.sanity import SanityConfig
from game.components.spatial import Name, Position
from game.components.tools import Thermometer
from game.engine.geometry import Point, compute_direction, compute_heading
from game.engine.mod import Mod
from game.engine.world import ROOT, World
from game.systems.hearing import compute_loudness
from game.systems.queries import get_map_size, is_solo, place_of
from game.systems.sanity.monitor import get_displayed_sanity

_SOUND_DEBOUNCE_SECONDS = 3
_MAX_REMEMBERED_SOUNDS = 6


def _iterate_living_bots(world: World) -> Iterator[Me]:
    """Yield a `Me` for each living bot."""
    return (
        Me(world, investigator, state) for investigator, (state, _alive) in world.query(Bot, Alive)
    )


def update_perception(world: World, bot: Me, dt: float) -> None:
    """Record what `bot` perceives, `dt` seconds after its previous update.

    That is its room, items and sanity, the temperature, the breaker, blocked hiding places and a
    visible hunting ghost.
    """
    state, blackboard, room = bot.state, bot.blackboard, bot.site.find_room(bot.position)
    if blackboard.start_time is None and bot.has_investigation_begun:
        blackboard.start_time = bot.now
    if (room_name := room.name if room else None) != state.room:
        state.room, state.entered = room_name, bot.now
    state.carried = list(filter(None, bot.hands.slots))
    _estimate_sanity(world, bot, dt)
    if room_name is None:
        return
    blackboard.visit_times[room_name] = bot.now
    blackboard.is_power_on = blackboard.is_power_on or bot.is_room_lit
    held_item = bot.hands.held
    is_reading_stable = bot.now - state.entered >= bot.config.reading_seconds
    if (
        held_item
        and is_reading_stable
        and world.has(held_item, Thermometer)
        and (degrees := bot.get_reading(held_item))
    ):
        room_inference.record_temperature(bot, room_name, degrees)
    for breaker, (_breaker, position) in (
        world.query(Breaker, Position) if blackboard.breaker is None else ()
    ):
        blackboard.breaker = breaker if bot.can_see(position.point) else None
    for _blocker, (_blocked, label, position) in world.query(BlockedHidingArea, Name, Position):
        if label.text not in blackboard.excluded_locations and bot.can_see(position.point):
            blackboard.excluded_locations.append(label.text)
    for _ghost, (appearance, position) in world.query(HuntAppearance, Position):
        if (
            appearance.blink_count
            and appearance.hidden_seconds < dt
            and bot.can_see(position.point)
        ):
            state.ghost_seen = bot.now, position.point


def _estimate_sanity(world: World, bot: Me, dt: float) -> None:
    """Read the sanity of `bot` from the truck's monitor, or deduct `dt` seconds of darkness."""
    if (
        bot.is_in_truck
        and (displayed_sanity := get_displayed_sanity(world, bot.investigator)) is not None
    ):
        bot.state.sanity = displayed_sanity
    elif bot.state.room and not bot.is_room_lit:
        config = world.given(SanityConfig)
        drain_rate = config.drain[get_map_size(world)][1] * bot.difficulty.drain
        bot.state.sanity -= drain_rate * dt * (config.solo if is_solo(world) else 1)


def _estimate_noise_position(world: World, bot: Me, noise: Noise, volume: float) -> Point:
    """Estimate the source of `noise` from a player's cues.

    The cues are one of eight directions, whether it is above or below, and `volume`.
    """
    wall_factor = world.given(HearingConfig).through_wall
    audible_range = (noise.range or world.table(SoundDefinition)[noise.sound].range) * wall_factor
    metres = max(1.0, audible_range * (1 - volume / wall_factor))
    dx, dy = compute_direction(
        round(compute_heading(noise.at.x - bot.position.x, noise.at.y - bot.position.y) / 45) * 45
    )
    floor_offset = (noise.at.floor > bot.position.floor) - (noise.at.floor < bot.position.floor)
    return Point(
        bot.position.x + dx * metres,
        bot.position.y + dy * metres,
        bot.position.floor + floor_offset,
    )


def _on_noise(world: World, noise: Noise) -> None:
    """Record a captioned `noise` that no investigator made as a clue, and interrupt idle bots."""
    if (
        noise.by
        or not world.has(ROOT, BotBlackboard)
        or not world.table(SoundDefinition)[noise.sound].caption
    ):
        return
    listeners = [
        (compute_loudness(world, noise, bot.position), bot) for bot in _iterate_living_bots(world)
    ]
    volume, bot = max(listeners, key=lambda pair: pair[0], default=(0.0, None))
    if not bot or not volume:
        return
    blackboard = bot.blackboard
    if noise.sound in ("breaker_on", "breaker_off"):
        blackboard.is_power_on = noise.sound == "breaker_on"
    is_repeat = blackboard.sounds and bot.now - blackboard.sounds[-1].time < _SOUND_DEBOUNCE_SECONDS
    if is_repeat or bot.is_hunt_active or noise.sound in bot.config.misleading:
        return
    is_source_visible = any(
        other.can_see(noise.at) for other_volume, other in listeners if other_volume
    )
    position = (
        noise.at if is_source_visible else _estimate_noise_position(world, bot, noise, volume)
    )
    blackboard.sounds = [*blackboard.sounds, HeardSound(position, bot.now)][
        -_MAX_REMEMBERED_SOUNDS:
    ]
    blackboard.last_sound_time = bot.now
    room_inference.record_sound(bot, position, is_source_visible)
    for _volume, other in listeners:
        if other.state.idling:
            other.state.plan = []


def _on_evidence_seen(world: World, event: EvidenceSeen) -> None:
    """Record evidence that a bot has witnessed, and call it out the first time."""
    if state := world.find(event.who, Bot):
        bot = Me(world, event.who, state)
        room_inference.record_evidence(bot, event.evidence, event.at)
        if event.evidence not in bot.blackboard.found:
            bot.blackboard.found.append(event.evidence)
            bot.call_out("evidence", event.evidence)
            deduction.update_deduction(bot)


def _on_switched(world: World, event: Switched) -> None:
    """Track which switches a player operated last, and which ones bots turned on."""
    if blackboard := event.by and world.find(ROOT, BotBlackboard):
        blackboard.player_switches = [
            switch for switch in blackboard.player_switches if switch != event.switch
        ]
        blackboard.bot_switches = [
            switch for switch in blackboard.bot_switches if switch != event.switch
        ]
        if not world.has(event.by, Bot):
            blackboard.player_switches.append(event.switch)
        elif event.on:
            blackboard.bot_switches.append(event.switch)


def _on_gear_moved(world: World, event: GearMoved) -> None:
    """Stop tracking an item that anyone picks up, so that bots do not move it afterwards."""
    if event.held and (blackboard := world.find(ROOT, BotBlackboard)):
        blackboard.dropped_gear.pop(event.item, None)
        blackboard.deployed_gear = [item for item in blackboard.deployed_gear if item != event.item]


def _on_death(world: World, event: Death) -> None:
    """Lower every bot's sanity estimate. For a dead bot, record its dropped items and stop it."""
    for bot in _iterate_living_bots(world):
        bot.state.sanity -= world.given(SanityConfig).death
    if state := world.find(event.who, Bot):
        death_position = place_of(world, event.who)
        dropped_items = (
            item for item, _components in world.query(Gear, Position) if item in state.carried
        )
        world.single(BotBlackboard).dropped_gear |= dict.fromkeys(dropped_items, death_position)
        state.plan, state.job, state.path = [], "", []
        world.get(event.who, Keys).held = []


def _on_hunt_started_or_ended(world: World, event: HuntStarted | HuntEnded) -> None:
    """Cancel every bot's plan, and count a hunt that has ended."""
    for _investigator, state in world.each(Bot):
        state.plan, state.ghost_seen = [], None
    if (blackboard := world.find(ROOT, BotBlackboard)) and isinstance(event, HuntEnded):
        blackboard.hunt_count, blackboard.last_sound_time = blackboard.hunt_count + 1, world.time


def setup(mod: Mod) -> None:
    """Register the event handlers through which bots perceive."""
    mod.on(Noise, _on_noise)
    mod.on(EvidenceSeen, _on_evidence_seen)
    mod.on(Switched, _on_switched)
    mod.on(GearMoved, _on_gear_moved)
    mod.on(Death, _on_death)
    mod.on(HuntStarted, _on_hunt_started_or_ended)
    mod.on(HuntEnded, _on_hunt_started_or_ended)
