"""The mixer's output, measured with SDL's `disk` audio driver."""

import numpy as np
import pygame
import pytest

from game.base import load_rules
from game.career.preferences import Preferences
from game.components.noise import SoundDefinition
from game.ui.audio.mixer import AudioMixer, open_audio

AMPLITUDE = 10_000
TOLERANCE = AMPLITUDE / 100  # SDL_mixer has 128 volume steps


@pytest.fixture
def measure_peaks(tmp_path, monkeypatch):
    """Return a function that calls `play(audio)` and returns the peak of each output channel."""
    output_path, initialize_mixer = tmp_path / "output.raw", pygame.mixer.init
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(output_path))

    def measure(play, device_channel_count=2, **preferences):
        def negotiate_format(frequency, channels, allowedchanges=-1):
            """The `disk` driver accepts any format, so imitate a device that has only one."""
            may_change = allowedchanges & pygame.AUDIO_ALLOW_CHANNELS_CHANGE
            initialize_mixer(frequency, channels=device_channel_count if may_change else channels)

        monkeypatch.setattr(pygame.mixer, "init", negotiate_format)
        pygame.mixer.quit()
        open_audio()
        channel_count = pygame.mixer.get_init()[2]
        signal = pygame.Sound(buffer=np.full(1024 * channel_count, AMPLITUDE, np.int16))
        monkeypatch.setattr(AudioMixer, "_load_sound", lambda _audio, _name: signal)
        audio = AudioMixer(load_rules())
        audio.apply_preferences(Preferences(**preferences))
        play(audio)
        # A silent sound marks the time that the signal takes to be mixed.
        marker_channel = pygame.Sound(buffer=bytes(len(signal.get_raw()))).play()
        while marker_channel.get_busy():
            pygame.time.wait(1)
        pygame.mixer.quit()
        return np.fromfile(output_path, np.int16).reshape(-1, channel_count).max(axis=0).tolist()

    yield measure
    pygame.mixer.quit()


def get_full_peak(name):
    """Return the expected peak of the sound `name` at full volume."""
    return AMPLITUDE * load_rules().table(SoundDefinition)[name].volume


@pytest.mark.parametrize("device_channel_count", [1, 2, 8])
@pytest.mark.parametrize(
    ("volume", "preferences", "gain"),
    [(1, {"volume": 0}, 0), (0.2, {}, 0.2), (1, {"volume": 50, "effects": 20}, 0.1)],
)
def test_an_effect_has_its_volume_on_any_device(
    measure_peaks, device_channel_count, volume, preferences, gain
):
    peaks = measure_peaks(
        lambda audio: audio.play_sound("switch", volume), device_channel_count, **preferences
    )
    assert max(peaks) == pytest.approx(get_full_peak("switch") * gain, abs=TOLERANCE)


@pytest.mark.parametrize(("mono", "left_gain"), [(False, 0.4), (True, 1)])
def test_an_effect_is_panned_unless_mono_is_set(measure_peaks, mono, left_gain):
    peaks = measure_peaks(lambda audio: audio.play_sound("switch", pan=1), mono=mono)
    full_peak = get_full_peak("switch")
    assert peaks == pytest.approx([full_peak * left_gain, full_peak], abs=TOLERANCE)


def test_a_volume_above_1_is_clamped(measure_peaks):
    peaks = measure_peaks(lambda audio: audio.play_sound("switch", 100))
    assert peaks == pytest.approx([AMPLITUDE] * 2, abs=TOLERANCE)


def test_the_ambience_volumes_multiply(measure_peaks):
    peaks = measure_peaks(
        lambda audio: audio.update_ambience({"night": 1}, 10), volume=50, ambience=50
    )
    assert peaks == pytest.approx([get_full_peak("night") / 4] * 2, abs=TOLERANCE)
