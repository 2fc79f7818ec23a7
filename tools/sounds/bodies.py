"""Modal synthesis of solid objects that are struck or rubbed. Pitches are in hertz."""

from dataclasses import dataclass

import numpy as np

from tools.sounds.filters import convolve_signals
from tools.sounds.sources import (
    generate_noise,
    generate_sine,
    generate_tone,
    integrate_cycles,
    modulate_randomly,
)
from tools.sounds.timeline import (
    Rng,
    Signal,
    apply_decay,
    apply_fade,
    build_curve,
    delay_signal,
    get_duration,
    mix_signals,
    normalize_peak,
)


@dataclass(frozen=True)
class ModalMaterial:
    """The resonances of a material."""

    mode_ratios: tuple[float, ...]
    """The frequencies of the modes, as multiples of the pitch."""
    decay_seconds: float
    """The duration of a mode at the pitch itself."""
    contact_level: float
    """The gain of the impact noise, relative to the modes."""


WOOD = ModalMaterial((1, 1.47, 2.09, 2.56, 3.4, 4.3, 5.7, 7.4, 9.1), 0.14, 0.6)
PLASTIC = ModalMaterial((1, 1.62, 2.31, 3.2, 4.4), 0.04, 0.8)
LATCH = ModalMaterial((1, 1.38, 2.13, 2.87, 3.71, 4.9), 0.1, 0.6)
PANE = ModalMaterial((1, 1.9, 2.7, 4.1, 5.6, 7.9, 10.3, 13.7), 0.22, 0.35)
CERAMIC = ModalMaterial((1, 1.71, 2.63, 3.38, 4.72, 5.9), 0.22, 0.5)
GLASS = ModalMaterial((1, 1.004, 2.32, 3.9, 4.25, 6.1), 0.7, 0.25)
METAL = ModalMaterial((1, 1.51, 1.53, 2.27, 2.96, 3.83, 4.9, 6.4, 8.3, 11.2), 0.9, 0.35)
GONG = ModalMaterial((1, 1.003, 2.02, 2.71, 3.98, 5.2), 1.3, 0.15)
BELL = ModalMaterial((0.5, 1, 1.004, 1.19, 1.5, 2, 2.51, 2.67, 3.01, 4.07, 5.4), 4.0, 0.1)
BAR = ModalMaterial((1, 1.003, 2, 3.98, 6.3), 0.6, 0.05)


def synthesize_impact(rng: Rng, material: ModalMaterial, pitch: float) -> Signal:
    """Return one impact on `material`, whose modes are tuned to `pitch`."""
    # Higher modes are weaker and decay sooner. Each impact excites them with random gains.
    modes = (
        apply_decay(generate_sine(material.decay_seconds / ratio**0.5, pitch * ratio))
        * rng.choice((-1, 1))
        * rng.uniform(0.6, 1)
        / ratio**0.5
        for ratio in material.mode_ratios
    )
    contact_noise = apply_decay(generate_noise(rng, 0.035, pitch, min(pitch * 12, 9000)))
    return normalize_peak(
        mix_signals(normalize_peak(mix_signals(*modes)), material.contact_level * contact_noise)
    )


def synthesize_thud(rng: Rng, pitch: float, seconds: float) -> Signal:
    """Return a low impact near `pitch`, with overtones that small speakers can reproduce."""
    low_tone = generate_tone(
        build_curve(seconds, pitch * 1.4, pitch, pitch * 0.85, pitch * 0.8), (1, 0.5, 0.25)
    )
    return normalize_peak(
        apply_decay(low_tone + 1.2 * generate_noise(rng, seconds, pitch, pitch * 5), 0.003)
    )


def synthesize_bounce(
    rng: Rng, material: ModalMaterial, pitch: float, first_gap_seconds: float, impact_count: int
) -> Signal:
    """Return `impact_count` impacts whose gaps and gains shrink geometrically."""
    impacts, start_seconds = [], 0.0
    for index in range(impact_count):
        impacts.append(
            delay_signal(start_seconds, 0.62**index * synthesize_impact(rng, material, pitch))
        )
        start_seconds += first_gap_seconds * 0.7**index * rng.uniform(0.85, 1.15)
    return mix_signals(*impacts)


def synthesize_rattle(
    rng: Rng, material: ModalMaterial, pitch: float, seconds: float, impact_count: int
) -> Signal:
    """Return `impact_count` impacts at random times within `seconds`, at pitches near `pitch`."""
    impacts = (
        delay_signal(
            start_seconds,
            rng.uniform(0.3, 1) * synthesize_impact(rng, material, pitch * rng.uniform(0.8, 1.25)),
        )
        for start_seconds in rng.uniform(0, seconds, impact_count)
    )
    return normalize_peak(mix_signals(*impacts))


def synthesize_creak(rng: Rng, slips_per_second: Signal, pitch: float) -> Signal:
    """Return stick-slip friction: impacts on wood at the rate `slips_per_second`.

    High rates fuse into a squeal.
    """
    impulses = np.diff(
        np.floor(integrate_cycles(modulate_randomly(rng, slips_per_second, 25, 0.09))), prepend=0
    )
    seconds = get_duration(impulses)
    excitation = apply_fade(modulate_randomly(rng, impulses, 12, 0.8), seconds / 6, seconds / 4)
    return normalize_peak(convolve_signals(excitation, synthesize_impact(rng, WOOD, pitch)))
