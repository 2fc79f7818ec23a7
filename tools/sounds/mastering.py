"""The processing that all sounds share: reverb, trimming, loudness and limiting."""

import numpy as np

from tools.sounds.filters import (
    apply_band_pass,
    apply_equalizer,
    compute_band_gain,
    convolve_signals,
)
from tools.sounds.recipe import Recipe
from tools.sounds.sources import generate_noise
from tools.sounds.timeline import (
    Signal,
    apply_decay,
    apply_fade,
    count_samples,
    delay_signal,
    mix_signals,
    normalize_peak,
)

PEAK_CEILING = 0.8  # leaves headroom, because Vorbis overshoots peaks
SILENCE_THRESHOLD = 0.002
REVERB_LEVEL = 0.3
LOUDNESS_WINDOW_SECONDS = 0.2
SEAM_SAMPLES = 256
LEAD_IN_SECONDS = 0.004  # holds the pre-echo that Vorbis adds before an attack


def render_recipe(recipe: Recipe) -> Signal:
    """Return the finished signal of `recipe`, at its `loudness_db`."""
    signal = recipe.synthesize_signal()
    if recipe.is_loop:
        signal = _rotate_to_quietest_point(signal)
    else:
        signal = _trim_signal(
            _apply_reverb(signal, recipe.reverb_seconds) if recipe.reverb_seconds else signal
        )
    signal = signal * 10 ** ((recipe.loudness_db - measure_loudness(signal)) / 20)
    # Soft-limit the few peaks that would clip. Lower samples are almost unchanged.
    return PEAK_CEILING * np.tanh(signal / PEAK_CEILING)


def measure_loudness(signal: Signal) -> float:
    """Return the power of the loudest 0.2 s of `signal`, in decibels relative to full scale.

    The weighting approximates hearing: it attenuates bass and boosts treble.
    """
    weighted = apply_equalizer(
        signal,
        lambda hertz: (
            compute_band_gain(hertz, 100, 14_000)
            * (1 + 0.6 * compute_band_gain(hertz, 1500, 20_000))
        ),
    )
    window_samples = count_samples(LOUDNESS_WINDOW_SECONDS)
    return float(
        10 * np.log10(convolve_signals(weighted**2, np.ones(window_samples) / window_samples).max())
    )


def _apply_reverb(signal: Signal, reverb_seconds: float) -> Signal:
    """Mix `signal` with a synthetic room reverb that lasts `reverb_seconds`."""
    rng = np.random.default_rng(0)
    # In a furnished room, treble decays sooner than bass.
    echoes = mix_signals(
        apply_decay(generate_noise(rng, reverb_seconds, 120, 1800)),
        apply_decay(generate_noise(rng, reverb_seconds / 2, 1800, 6000)),
    )
    impulse_response = delay_signal(0.012, echoes / np.linalg.norm(echoes))
    wet = convolve_signals(signal, impulse_response)
    return mix_signals(
        signal, REVERB_LEVEL * wet * float(np.linalg.norm(signal) / np.linalg.norm(wet))
    )


def _rotate_to_quietest_point(loop: Signal) -> Signal:
    """Rotate `loop` so that it starts where its local energy is lowest.

    Vorbis encodes the two ends separately, and they match best near zero.
    """
    nearby_energy = np.convolve(loop**2, np.hanning(SEAM_SAMPLES), mode="valid")
    return np.roll(loop, -(int(nearby_energy.argmin()) + SEAM_SAMPLES // 2))


def _trim_signal(signal: Signal) -> Signal:
    """Remove rumble and the silence at both ends, so that playback starts without latency."""
    # The padding keeps the circular filter from wrapping the attack around to the end.
    padding_samples = count_samples(0.1)
    signal = normalize_peak(
        apply_band_pass(np.pad(signal, padding_samples), 25, 16_000)[
            padding_samples:-padding_samples
        ]
    )
    audible_indices = np.flatnonzero(np.abs(signal) > SILENCE_THRESHOLD)
    return delay_signal(
        LEAD_IN_SECONDS, apply_fade(signal[audible_indices[0] : audible_indices[-1]], 0.0005, 0.015)
    )
