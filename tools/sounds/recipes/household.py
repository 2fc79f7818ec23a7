"""Sounds of furniture and household fixtures."""

import numpy as np

from tools.sounds.bodies import (
    BELL,
    GONG,
    LATCH,
    PLASTIC,
    WOOD,
    synthesize_creak,
    synthesize_impact,
    synthesize_rattle,
    synthesize_thud,
)
from tools.sounds.filters import apply_band_pass
from tools.sounds.recipe import FAINT, LOUD, register_sound
from tools.sounds.sources import generate_noise, generate_sine, generate_tone, modulate_randomly
from tools.sounds.timeline import (
    Rng,
    Signal,
    apply_decay,
    apply_fade,
    build_curve,
    delay_signal,
    mix_signals,
    normalize_peak,
    sequence_signals,
)


def _synthesize_piano_string(rng: Rng, pitch: float) -> Signal:
    """Return one piano string tuned to `pitch` hertz."""
    # Stiffness stretches the partials. The hammer, at 1/8 of the length, weakens some.
    partials = (
        apply_decay(
            generate_sine(4 / harmonic**0.55, pitch * harmonic * (1 + 0.0005 * harmonic**2) ** 0.5),
            0.002,
        )
        * np.sin(np.pi * harmonic / 8.3)
        * rng.uniform(0.6, 1)
        / harmonic
        for harmonic in range(1, 22)
    )
    return normalize_peak(mix_signals(*partials))


def _synthesize_bubble(rng: Rng) -> Signal:
    """Return one bubble: a short rising sine of random pitch and gain."""
    pitch = 450 * 2 ** rng.uniform(0, 2.6)
    return rng.uniform(0.3, 1) ** 3 * apply_decay(
        generate_tone(build_curve(45 / pitch, pitch, 1.5 * pitch), (1,))
    )


@register_sound("phone", LOUD, reverb_seconds=0.6)
def _synthesize_phone(rng: Rng) -> Signal:
    """Return the sound of three rings of a telephone bell."""
    # A clapper swings between two gongs.
    clapper = [synthesize_impact(rng, GONG, pitch) for pitch in (1046, 1290) * 13]
    ring = mix_signals(
        sequence_signals(0.043, clapper), 0.3 * synthesize_rattle(rng, PLASTIC, 600, 1.1, 40)
    )
    return sequence_signals(1.9, [ring] * 3)


@register_sound("piano", reverb_seconds=1.0)
def _synthesize_piano(rng: Rng) -> Signal:
    """Return the sound of one detuned piano note."""
    # The three strings of one key, far out of tune with each other.
    strings = (_synthesize_piano_string(rng, pitch) for pitch in (155.6, 157.3, 161.2))
    return mix_signals(*strings, 0.4 * synthesize_impact(rng, WOOD, 180))


@register_sound("clock", reverb_seconds=1.0)
def _synthesize_clock(rng: Rng) -> Signal:
    """Return the sound of a clock mechanism and three chimes."""
    chimes = sequence_signals(1.1, [synthesize_impact(rng, BELL, 440) for _ in range(3)])
    return mix_signals(
        0.15 * synthesize_rattle(rng, LATCH, 1400, 0.2, 6), delay_signal(0.2, chimes)
    )


@register_sound("rocking_chair")
def _synthesize_rocking_chair(rng: Rng) -> Signal:
    """Return the sound of three creaking rocks, each softer than the last."""
    forward = mix_signals(
        synthesize_creak(rng, build_curve(0.55, 25, 95, 140, 50), 290),
        0.3 * synthesize_thud(rng, 85, 0.2),
    )
    rocks = [
        gain
        * mix_signals(
            forward,
            delay_signal(0.7, 0.7 * synthesize_creak(rng, build_curve(0.5, 90, 60, 20), 230)),
        )
        for gain in (1, 0.85, 0.55)
    ]
    return sequence_signals(1.35, rocks)


@register_sound("water")
def _synthesize_water(rng: Rng) -> Signal:
    """Return the sound of a tap that runs into a basin."""
    bubbles = normalize_peak(
        mix_signals(
            *(
                delay_signal(start_seconds, _synthesize_bubble(rng))
                for start_seconds in rng.uniform(0, 3.7, 700)
            )
        )
    )
    spray = modulate_randomly(rng, generate_noise(rng, 3.8, 1200, 6500), 30, 0.6)
    basin = modulate_randomly(rng, generate_noise(rng, 3.8, 220, 600), 14, 0.8)
    tap = synthesize_creak(rng, build_curve(0.2, 500, 900), 1100)
    return mix_signals(
        0.3 * tap,
        delay_signal(0.08, apply_fade(mix_signals(bubbles, 0.45 * spray, 0.25 * basin), 0.2, 0.5)),
    )


@register_sound("house_creak", FAINT, reverb_seconds=0.9)
def _synthesize_house_creak(rng: Rng) -> Signal:
    """Return the muffled creak of a beam."""
    beam = synthesize_creak(rng, build_curve(1.1, 9, 24, 48, 30, 8), 125)
    return apply_band_pass(
        mix_signals(beam, delay_signal(1.15, 0.4 * synthesize_impact(rng, WOOD, 260))), 70, 1200
    )
