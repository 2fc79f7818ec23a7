"""Sound effects and ambient loops. Without an audio device, every call is a no-op."""

from collections.abc import Mapping
from functools import cache

import pygame

from game.career.preferences import Preferences
from game.engine.geometry import clamp
from game.engine.rules import Rules
from game.modding.asset_paths import find_asset
lazy from game.components.noise import SoundDefinition

_CHANNEL_COUNT = 32
_MAX_LOOPS = 6
_FADE_PER_SECOND = 1.5
_MAX_PAN = 0.6


def open_audio() -> None:
    """Open a stereo mixer, whose output SDL converts to the device's channel count.

    Effects get their volume from SDL_mixer's panning, which a mono or 7.1 mixer ignores.
    """
    try:
        pygame.mixer.init(44100, channels=2, allowedchanges=pygame.AUDIO_ALLOW_FREQUENCY_CHANGE)
    except pygame.error, NotImplementedError:
        return
    pygame.mixer.set_num_channels(_CHANNEL_COUNT)


def _find_effect_channel() -> pygame.Channel | None:
    """Return an idle channel, or None. The first `_MAX_LOOPS` are reserved for ambient loops."""
    channels = map(pygame.Channel, range(_MAX_LOOPS, _CHANNEL_COUNT))
    return next((channel for channel in channels if not channel.get_busy()), None)


class AudioMixer:
    """Plays the sounds that `rules` define, at the preferred volumes, or none if it is None."""

    def __init__(self, rules: Rules | None = None) -> None:
        self._sound_definitions = rules.table(SoundDefinition) if rules else {}
        self._mod_directories = rules.asset_directories if rules else {}
        self._loops: dict[str, tuple[int, float]] = {}  # (channel index, level) by sound id
        if self._can_play:
            pygame.mixer.stop()  # stops the loops of the previous rules
        self._get_sound = cache(self._load_sound)
        self._effects_volume, self._ambience_volume, self._is_mono = 1.0, 1.0, False
        self.keeps_ambience = False  # set while a contract runs under a menu, which would mute it

    def apply_preferences(self, preferences: Preferences) -> None:
        """Apply the volumes and mono setting of `preferences`.

        A change of mono restarts the loops.
        """
        self._effects_volume = preferences.volume * preferences.effects / 100**2
        self._ambience_volume = preferences.volume * preferences.ambience / 100**2
        if preferences.mono != self._is_mono:
            self._is_mono = preferences.mono
            self._get_sound.cache_clear()
            for sound_id, (channel_index, _level) in self._loops.items():
                pygame.Channel(channel_index).play(self._get_sound(sound_id), loops=-1)
            self.update_ambience(
                {sound_id: level for sound_id, (_index, level) in self._loops.items()}, 0
            )

    @property
    def _can_play(self) -> bool:
        """Whether an audio device is open, and there are sounds to play on it."""
        return bool(self._sound_definitions) and pygame.mixer.get_init() is not None

    def _load_sound(self, sound_id: str) -> pygame.Sound:
        """Load the file of `sound_id`, downmixed if mono is enabled."""
        sound = pygame.Sound(str(find_asset(self._mod_directories, "sounds", sound_id)))
        if self._is_mono:  # a mod's sound may be in stereo
            samples = pygame.sndarray.samples(sound)
            samples[:] = samples.mean(axis=-1, keepdims=True)
        return sound

    def play_sound(self, sound_id: str, volume: float = 1.0, pan: float = 0.0) -> None:
        """Play `sound_id` once, if a channel is idle. `pan` ranges from -1 (left) to 1 (right)."""
        if self._can_play and (channel := _find_effect_channel()):
            volume = clamp(
                volume * self._sound_definitions[sound_id].volume * self._effects_volume, 0, 1
            )
            balance = 0 if self._is_mono else pan * _MAX_PAN
            # The volume is set first, because the audio thread may mix between the two calls.
            channel.set_volume(volume * min(1, 1 - balance), volume * min(1, 1 + balance))
            channel.play(self._get_sound(sound_id))

    def update_ambience(self, target_levels: Mapping[str, float], dt: float) -> None:
        """Fade each loop toward its entry in `target_levels`, or else out, for `dt` seconds."""
        if not self._can_play or (self.keeps_ambience and not target_levels):
            return
        for sound_id in target_levels.keys() - self._loops.keys():
            used_channels = {channel_index for channel_index, _level in self._loops.values()}
            if free_channels := set(range(_MAX_LOOPS)) - used_channels:
                self._loops[sound_id] = min(free_channels), 0.0
                pygame.Channel(min(free_channels)).set_volume(0)
                pygame.Channel(min(free_channels)).play(self._get_sound(sound_id), loops=-1)
        for sound_id, (channel_index, level) in list(self._loops.items()):
            max_change = _FADE_PER_SECOND * dt
            level = clamp(target_levels.get(sound_id, 0.0), level - max_change, level + max_change)
            self._loops[sound_id] = channel_index, level
            pygame.Channel(channel_index).set_volume(
                level * self._sound_definitions[sound_id].volume * self._ambience_volume
            )
            if not level and sound_id not in target_levels:
                pygame.Channel(self._loops.pop(sound_id)[0]).stop()
