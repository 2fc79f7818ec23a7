"""Continuous signal sources: noise, tones and slow random modulation."""

from collections.abc import Sequence

import numpy as np

from tools.sounds.filters import apply_band_pass, apply_equalizer, apply_resonance_sweep
from tools.sounds.timeline import (
    SAMPLE_RATE,
    Rng,
    Signal,
    build_curve,
    build_time_axis,
    count_samples,
    get_duration,
    normalize_peak,
)

MAX_HARMONIC_HERTZ = 16_000


def generate_noise(rng: Rng, seconds: float, low_hertz: float, high_hertz: float) -> Signal:
    """Return `seconds` of noise, band-limited to `low_hertz` through `high_hertz`."""
    return apply_band_pass(rng.standard_normal(count_samples(seconds)), low_hertz, high_hertz)


def generate_drift(rng: Rng, seconds: float, rate_hertz: float) -> Signal:
    """Return a periodic random signal from -1 to 1 that varies at up to about `rate_hertz`."""
    white_noise = rng.standard_normal(count_samples(seconds))
    return normalize_peak(
        apply_equalizer(
            white_noise, lambda hertz: np.exp(-((hertz / rate_hertz) ** 2)) * (hertz > 0.01)
        )
    )


def modulate_randomly(rng: Rng, signal: Signal, rate_hertz: float, depth: float) -> Signal:
    """Scale `signal` by a random factor within `depth` of 1 that varies at up to `rate_hertz`."""
    return signal * (1 + depth * generate_drift(rng, get_duration(signal), rate_hertz))


def generate_sine(seconds: float, hertz: float) -> Signal:
    """Return `seconds` of a sine wave at `hertz`."""
    return np.sin(2 * np.pi * hertz * build_time_axis(seconds))


def integrate_cycles(pitch_curve: Signal) -> Signal:
    """Return the number of periods elapsed at each sample of `pitch_curve`, which is in hertz."""
    return np.cumsum(pitch_curve) / SAMPLE_RATE


def generate_tone(pitch_curve: Signal, harmonic_gains: Sequence[float]) -> Signal:
    """Return a tone that follows `pitch_curve`, with one harmonic for each of `harmonic_gains`."""
    phase = 2 * np.pi * integrate_cycles(pitch_curve)
    total = np.zeros(len(pitch_curve))
    for harmonic, gain in enumerate(
        harmonic_gains[: int(MAX_HARMONIC_HERTZ / pitch_curve.max())], 1
    ):
        total += gain * np.sin(harmonic * phase)
    return normalize_peak(total)


def generate_sawtooth(pitch_curve: Signal, harmonic_count: int = 40) -> Signal:
    """Return a sawtooth that follows `pitch_curve`, with `harmonic_count` harmonics."""
    return generate_tone(pitch_curve, [1 / harmonic for harmonic in range(1, harmonic_count + 1)])


def generate_mains_hum(seconds: float, harmonic_count: int) -> Signal:
    """Return `seconds` of a 100 Hz sawtooth with `harmonic_count` harmonics."""
    return generate_sawtooth(build_curve(seconds, 100, 100), harmonic_count)


def generate_swept_noise(
    rng: Rng, seconds: float, *centers_hertz: float, sharpness: float = 2
) -> Signal:
    """Return the sound of moving air: noise whose resonance glides through `centers_hertz`."""
    return apply_resonance_sweep(
        generate_noise(rng, seconds, 60, 6000), [[center] for center in centers_hertz], sharpness
    )


def generate_crackle(
    rng: Rng, seconds: float, impulses_per_second: float, low_hertz: float, high_hertz: float
) -> Signal:
    """Return random impulses, band-limited to `low_hertz` through `high_hertz`."""
    sample_count = count_samples(seconds)
    impulses = (rng.random(sample_count) < impulses_per_second / SAMPLE_RATE) * rng.standard_normal(
        sample_count
    )
    return apply_band_pass(impulses, low_hertz, high_hertz)
