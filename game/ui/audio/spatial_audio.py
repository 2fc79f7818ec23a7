"""Plays and captions the sounds that one investigator hears."""

from dataclasses import replace

from game.components.bots import CalledOut
from game.components.contract import LeaveVoteChanged
from game.components.cursed import CurseConfig, Dulled
from game.components.evidence import EvidenceDefinition, EvidenceSeen
from game.components.gear import Reading, WatchingCamera
from game.components.hunt import HuntEnded, Hunting, HuntStarted
from game.components.investigator import Alive, Legs, Pinged, Refused
from game.components.noise import Noise, SoundDefinition
from game.components.reward import ObjectiveMet
from game.components.tools import EmfSensor, Overheard, SpiritBox
from game.engine.events import Event
from game.engine.geometry import clamp
from game.engine.world import Entity, World
from game.site.site import Site
from game.systems.gear_state import has_active_electronics, is_working
from game.systems.hearing import compute_loudness
from game.systems.hunt.heartbeat import can_hear_heartbeat
from game.systems.lights.flicker import is_disturbed
from game.systems.queries import get_weather, is_outdoors, place_of, room_of
from game.ui.audio.mixer import AudioMixer
from game.ui.hud.captions import Captions
from game.ui.render.weather_effects import THUNDER_PERIOD_SECONDS

_STRIDE_METRES, _INDOOR_WEATHER_VOLUME = 0.85, 0.25
_FULL_PAN_METRES = 6.0  # horizontal distance from the listener
_INTERVAL_SECONDS_BY_TIMER = {
    "emf": 0.5,
    "heartbeat": 0.75,
    "interference": 1.7,
    "house_creak": 23.0,
}


class SpatialAudio:
    """Converts events and world state to sounds on `audio` and text in `captions`."""

    def __init__(self, audio: AudioMixer, captions: Captions) -> None:
        self.audio = audio
        self.captions = captions
        self.expected_sound_ids: list[str] = []  # played ahead of the local player's own `Noise`
        self._stride_count = self._thunder_count = 0
        self._remaining_seconds_by_timer = dict(_INTERVAL_SECONDS_BY_TIMER)

    def play_expected_noise(self, sound_id: str) -> None:
        """Play `sound_id` for an unconfirmed action, instead of when its `Noise` arrives."""
        self.audio.play_sound(sound_id)
        self.expected_sound_ids.append(sound_id)

    def handle_event(self, world: World, investigator: Entity, event: Event) -> None:
        """Play and caption the sound of `event`, if `investigator` hears one."""
        if isinstance(event, Noise):
            if event.by == investigator and event.sound in self.expected_sound_ids:
                self.expected_sound_ids.remove(event.sound)
            else:
                self._play_noise(world, investigator, event)
        elif isinstance(event, Pinged):
            if event.who == investigator and "ping" in self.expected_sound_ids:
                self.expected_sound_ids.remove("ping")
            else:
                offset = event.at.x - place_of(world, investigator).x
                self.audio.play_sound("ping", pan=clamp(offset / _FULL_PAN_METRES, -1, 1))
        elif isinstance(event, LeaveVoteChanged):
            self.audio.play_sound("chat")
        elif isinstance(event, HuntStarted | HuntEnded):
            self.audio.play_sound("hunt_start" if isinstance(event, HuntStarted) else "hunt_end")
        elif isinstance(event, Overheard) and event.who == investigator:
            self.audio.play_sound(event.sound, 0.7)
            self.captions.add_noise(
                world, place_of(world, investigator), Noise(event.sound, event.at)
            )
        elif isinstance(event, EvidenceSeen) and event.who == investigator:
            evidence, listener_position = (
                world.table(EvidenceDefinition)[event.evidence],
                place_of(world, investigator),
            )
            if evidence.sound:
                self.audio.play_sound(evidence.sound)
            position = listener_position if world.has(investigator, WatchingCamera) else event.at
            self.captions.add_noise(
                world,
                listener_position,
                Noise(evidence.sound, position),
                evidence.caption or evidence.name,
            )
        elif isinstance(event, CalledOut):
            self.audio.play_sound("box_static", 0.5)
        elif isinstance(event, ObjectiveMet):
            self.audio.play_sound("objective")
        elif isinstance(event, Refused) and event.who == investigator:
            self.audio.play_sound("refuse")

    def update(
        self, world: World, investigator: Entity, dt: float, walked_metres: float | None = None
    ) -> None:
        """Advance the ambient loops, footsteps and periodic sounds by `dt` seconds.

        `walked_metres` times the footsteps, and defaults to the distance in the simulation.
        """
        position, is_in_room = (
            place_of(world, investigator),
            room_of(world, investigator) is not None,
        )
        location_loop = (
            "room_tone"
            if is_in_room
            else "truck_hum"
            if world.given(Site).truck.contains_point(position)
            else ""
        )
        hunt_loop = "hunt_drone" if is_in_room and world.each(Hunting) else ""
        weather = get_weather(world)
        loop_levels = {
            location_loop: 1,
            hunt_loop: 1,
            weather.sound: 1 if is_outdoors(world, position) else _INDOOR_WEATHER_VOLUME,
        }
        self.audio.update_ambience(
            {sound_id: level for sound_id, level in loop_levels.items() if sound_id}, dt
        )
        previous_thunder_count, self._thunder_count = (
            self._thunder_count,
            int(world.time / THUNDER_PERIOD_SECONDS),
        )
        if weather.thunder and self._thunder_count == previous_thunder_count + 1:
            self._play_noise(world, investigator, Noise("thunder", position))
        if walked_metres is None:
            walked_metres = world.get(investigator, Legs).walked
        stride_count = int(walked_metres / _STRIDE_METRES)
        if stride_count != self._stride_count and world.has(investigator, Alive):
            self._stride_count = stride_count
            self.audio.play_sound(world.given(Site).materials.get_material(position).step)
        if self._advance_timer("house_creak", dt) and is_in_room:
            self.audio.play_sound("house_creak")
        if self._advance_timer("heartbeat", dt) and can_hear_heartbeat(world, investigator):
            self._play_noise(world, investigator, Noise("heartbeat", position))
        if (
            self._advance_timer("interference", dt)
            and is_disturbed(world, position)
            and has_active_electronics(world, investigator)
        ):
            self._play_noise(world, investigator, Noise("interference", position))
        if self._advance_timer("emf", dt):
            for item, _box in world.each(SpiritBox):
                if is_working(world, item):
                    self._play_noise(
                        world, investigator, Noise("box_static", place_of(world, item))
                    )
            for item, (_sensor, reading) in world.query(EmfSensor, Reading):
                if reading.value and reading.value > 1:
                    self._play_noise(
                        world,
                        investigator,
                        Noise(f"emf_{reading.value:.0f}", place_of(world, item)),
                    )

    def _advance_timer(self, timer_name: str, dt: float) -> bool:
        """Advance `timer_name` by `dt` seconds. Return whether it expired, and if so restart it."""
        self._remaining_seconds_by_timer[timer_name] -= dt
        if has_expired := self._remaining_seconds_by_timer[timer_name] <= 0:
            self._remaining_seconds_by_timer[timer_name] = _INTERVAL_SECONDS_BY_TIMER[timer_name]
        return has_expired

    def _play_noise(self, world: World, investigator: Entity, noise: Noise) -> None:
        """Play and caption `noise`, attenuated and panned for the position of `investigator`."""
        listener_position = place_of(world, investigator)
        if world.has(investigator, Dulled):
            range_metres = noise.range or world.table(SoundDefinition)[noise.sound].range
            noise = replace(noise, range=range_metres * world.given(CurseConfig).dulled_hearing)
        if volume := compute_loudness(world, noise, listener_position):
            pan = clamp((noise.at.x - listener_position.x) / _FULL_PAN_METRES, -1, 1)
            self.audio.play_sound(noise.sound, 0.15 + 0.85 * volume, pan)
            if noise.by is None:  # a teammate's noise would be mistaken for a clue
                self.captions.add_noise(world, listener_position, noise)
