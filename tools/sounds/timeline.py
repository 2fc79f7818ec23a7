"""Time-domain signal operations: curves, envelopes, delays and mixing."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

type Signal = NDArray[np.float64]
type Rng = np.random.Generator

SAMPLE_RATE = 44_100


def count_samples(seconds: float) -> int:
    """Return the number of samples in `seconds`."""
    return round(seconds * SAMPLE_RATE)


def get_duration(signal: Signal) -> float:
    """Return the length of `signal` in seconds."""
    return len(signal) / SAMPLE_RATE


def build_time_axis(seconds: float) -> Signal:
    """Return the time in seconds of each sample of a signal that lasts `seconds`."""
    return np.arange(count_samples(seconds), dtype=np.float64) / SAMPLE_RATE


def build_curve(seconds: float, *values: float) -> Signal:
    """Return a signal that interpolates linearly through `values`, spread evenly over `seconds`."""
    return np.interp(build_time_axis(seconds), np.linspace(0, seconds, len(values)), values)


def apply_fade(signal: Signal, attack_seconds: float, release_seconds: float) -> Signal:
    """Fade `signal` in over `attack_seconds` and out over `release_seconds`."""
    elapsed = build_time_axis(get_duration(signal))
    ramp = np.minimum(np.minimum(elapsed / attack_seconds, elapsed[::-1] / release_seconds), 1)
    return np.asarray(signal * np.sin(ramp * np.pi / 2) ** 2)


def apply_decay(signal: Signal, attack_seconds: float = 0.0005) -> Signal:
    """Attenuate `signal` exponentially, by 60 dB over its length."""
    seconds = get_duration(signal)
    return apply_fade(signal * 10 ** build_curve(seconds, 0, -3), attack_seconds, seconds / 10)


def apply_envelope(signal: Signal, *gains: float) -> Signal:
    """Multiply `signal` by a linear envelope through the evenly spaced `gains`."""
    return signal * build_curve(get_duration(signal), *gains)


def normalize_peak(signal: Signal) -> Signal:
    """Scale `signal` to a peak of 1, so that the gains in a recipe are comparable."""
    return signal / float(np.abs(signal).max())


def delay_signal(seconds: float, signal: Signal) -> Signal:
    """Return `signal` preceded by `seconds` of silence."""
    return np.pad(signal, (count_samples(seconds), 0))


def mix_signals(*layers: Signal) -> Signal:
    """Return the sum of `layers`, aligned at their starts."""
    total = np.zeros(max(len(layer) for layer in layers))
    for layer in layers:
        total[: len(layer)] += layer
    return total


def sequence_signals(interval_seconds: float, signals: Sequence[Signal]) -> Signal:
    """Mix `signals`, each starting `interval_seconds` after the previous one starts."""
    return mix_signals(
        *(delay_signal(index * interval_seconds, signal) for index, signal in enumerate(signals))
    )
