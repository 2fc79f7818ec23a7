"""FFT filters. The time-invariant ones are circular, so a loop stays seamless."""

from collections.abc import Callable, Sequence

import numpy as np

from tools.sounds.timeline import SAMPLE_RATE, Signal, normalize_peak

FRAME_SAMPLES = 1024
HOP_SAMPLES = FRAME_SAMPLES // 4


def apply_equalizer(signal: Signal, compute_gain: Callable[[Signal], Signal]) -> Signal:
    """Scale each frequency of `signal` by `compute_gain(hertz)`, treating it as circular."""
    return np.fft.irfft(
        np.fft.rfft(signal) * compute_gain(_compute_bin_frequencies(len(signal))), len(signal)
    )


def compute_band_gain(hertz: Signal, low_hertz: float, high_hertz: float) -> Signal:
    """Return the gain at `hertz` of a pass band that falls by 12 dB per octave on either side."""
    return np.asarray(((1 + (low_hertz / hertz) ** 4) * (1 + (hertz / high_hertz) ** 4)) ** -0.5)


def apply_band_pass(signal: Signal, low_hertz: float, high_hertz: float) -> Signal:
    """Return `signal` filtered to `low_hertz` through `high_hertz`, and normalized."""
    return normalize_peak(
        apply_equalizer(signal, lambda hertz: compute_band_gain(hertz, low_hertz, high_hertz))
    )


def convolve_signals(signal: Signal, impulse_response: Signal) -> Signal:
    """Return the full linear convolution of `signal` and `impulse_response`."""
    length = len(signal) + len(impulse_response) - 1
    fft_size = 1 << length.bit_length()
    return np.fft.irfft(np.fft.rfft(signal, fft_size) * np.fft.rfft(impulse_response, fft_size))[
        :length
    ]


def apply_resonance_sweep(
    signal: Signal, keyframes: Sequence[Sequence[float]], sharpness: float
) -> Signal:
    """Filter `signal` through moving resonances whose quality factor is `sharpness`.

    `keyframes` lists the resonances' frequencies, in hertz, at even intervals of time.
    """
    padded = np.pad(signal, FRAME_SAMPLES)
    result = np.zeros(len(padded))
    window, hertz = np.hanning(FRAME_SAMPLES), _compute_bin_frequencies(FRAME_SAMPLES)
    tracks = np.array(keyframes, dtype=np.float64).T
    keyframe_samples = np.linspace(0, len(signal), len(keyframes))
    for start in range(0, len(padded) - FRAME_SAMPLES, HOP_SAMPLES):
        centers = [
            np.interp(start - FRAME_SAMPLES / 2, keyframe_samples, track) for track in tracks
        ]
        gain = sum(
            1 / np.hypot(1, sharpness * (hertz / center - center / hertz)) for center in centers
        )
        frame = slice(start, start + FRAME_SAMPLES)
        result[frame] += window * np.fft.irfft(np.fft.rfft(padded[frame] * window) * gain)
    return normalize_peak(result[FRAME_SAMPLES:-FRAME_SAMPLES])


def apply_overdrive(signal: Signal, drive: float) -> Signal:
    """Return `signal` soft-clipped with the input gain `drive`, and normalized."""
    return normalize_peak(np.tanh(drive * normalize_peak(signal)))


def _compute_bin_frequencies(sample_count: int) -> Signal:
    """Return the frequency in hertz of each real FFT bin for `sample_count` samples."""
    # The first bin is slightly above 0 Hz, because the gains divide by frequency.
    return np.asarray(np.maximum(np.fft.rfftfreq(sample_count, 1 / SAMPLE_RATE), 1e-3))
