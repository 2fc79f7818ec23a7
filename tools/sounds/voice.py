"""Source-filter synthesis of wordless voices: a sawtooth and noise, shaped by vowel formants."""

import numpy as np

from tools.sounds.filters import apply_resonance_sweep
from tools.sounds.sources import (
    generate_noise,
    generate_sawtooth,
    integrate_cycles,
    modulate_randomly,
)
from tools.sounds.timeline import (
    Rng,
    Signal,
    apply_fade,
    build_curve,
    get_duration,
    sequence_signals,
)

FORMANTS = {
    "a": (740, 1150, 2550),
    "e": (520, 1800, 2500),
    "i": (300, 2250, 3000),
    "o": (480, 820, 2500),
    "u": (320, 720, 2300),
}


def synthesize_voice(rng: Rng, pitch_curve: Signal, vowels: str, rasp: float) -> Signal:
    """Return a voice that follows `pitch_curve` and glides through `vowels`.

    `rasp` ranges from 0 (clear) to 1 (very rough).
    """
    pitch_curve = modulate_randomly(
        rng, modulate_randomly(rng, pitch_curve, 6, 0.03), 70, 0.07 * rasp
    )
    # Attenuating every other pulse adds a subharmonic an octave below, as in a strained voice.
    subharmonic = 1 + 0.7 * rasp * np.sin(np.pi * integrate_cycles(pitch_curve))
    breath = (0.05 + 0.45 * rasp) * generate_noise(rng, get_duration(pitch_curve), 300, 3000)
    return _apply_formants(
        modulate_randomly(
            rng, (generate_sawtooth(pitch_curve) + breath) * subharmonic, 45, 0.7 * rasp
        ),
        vowels,
    )


def synthesize_whisper(rng: Rng, seconds: float, vowels: str) -> Signal:
    """Return `seconds` of unvoiced breath that glides through `vowels`."""
    return _apply_formants(
        modulate_randomly(rng, generate_noise(rng, seconds, 250, 5000), 25, 0.4), vowels
    )


def synthesize_murmur(rng: Rng, seconds: float, pitch: float) -> Signal:
    """Return about `seconds` of random syllables near `pitch` hertz, which resemble speech."""
    syllable_interval = 0.17
    syllables = []
    for index in range(int(seconds / syllable_interval) - 1):
        syllable_seconds = syllable_interval * rng.uniform(0.8, 1.6)
        pitch_curve = build_curve(syllable_seconds, *(pitch * rng.uniform(0.85, 1.25, 2)))
        vowel = synthesize_voice(rng, pitch_curve, "".join(rng.choice(list(FORMANTS), 2)), 0.1)
        consonant = rng.uniform(0, 0.5) * generate_noise(rng, syllable_seconds, 2500, 6000)
        syllable = apply_fade(
            vowel + consonant * build_curve(syllable_seconds, 1, 0, 0, 0), 0.03, 0.06
        )
        is_pause = index % 8 == 7
        syllables.append(syllable * (0 if is_pause else rng.uniform(0.4, 1)))
    return sequence_signals(syllable_interval, syllables)


def _apply_formants(signal: Signal, vowels: str) -> Signal:
    """Filter `signal` through formants that glide through `vowels`."""
    return apply_resonance_sweep(signal, [FORMANTS[vowel] for vowel in vowels], sharpness=8)
