"""Ambient loops. Noise and drift are periodic, and each tone fits whole cycles in a loop."""

import numpy as np

from tools.sounds.recipe import BACKGROUND, FAINT, QUIET, register_sound
from tools.sounds.sources import (
    generate_noise,
    generate_sawtooth,
    generate_sine,
    generate_tone,
    modulate_randomly,
)
from tools.sounds.timeline import (
    Rng,
    Signal,
    apply_fade,
    build_curve,
    count_samples,
    delay_signal,
    mix_signals,
    sequence_signals,
)

LOOP_SECONDS = 10.0


def generate_loop_tone(pitch: float, harmonic_count: int) -> Signal:
    """Return a sawtooth near `pitch` hertz that fits whole cycles in `LOOP_SECONDS`."""
    return generate_sawtooth(
        build_curve(LOOP_SECONDS, 1, 1) * round(pitch * LOOP_SECONDS) / LOOP_SECONDS, harmonic_count
    )


def generate_loop_noise(rng: Rng, low_hertz: float, high_hertz: float, gust_depth: float) -> Signal:
    """Return a loop of band-limited noise whose gain varies slowly by `gust_depth`."""
    return modulate_randomly(
        rng, generate_noise(rng, LOOP_SECONDS, low_hertz, high_hertz), 0.35, gust_depth
    )


def _synthesize_cricket(rng: Rng, pitch: float, chirp_count: int) -> Signal:
    """Return a loop of `chirp_count` cricket chirps at `pitch` hertz."""
    wing_stroke = apply_fade(
        generate_tone(build_curve(0.02, pitch * 1.02, pitch * 0.97), (1, 0.06)), 0.005, 0.012
    )
    chirp = sequence_signals(0.029, [gain * wing_stroke for gain in (0.6, 1, 1, 0.7)])
    starts = (
        (np.arange(chirp_count) + rng.uniform(0, 0.15, chirp_count)) * LOOP_SECONDS / chirp_count
    )
    song = mix_signals(
        np.zeros(count_samples(LOOP_SECONDS)), *(delay_signal(start, chirp) for start in starts)
    )
    return modulate_randomly(rng, np.roll(song, rng.integers(len(song))), 0.3, 0.7)


@register_sound("room_tone", BACKGROUND, is_loop=True)
def _synthesize_room_tone(rng: Rng) -> Signal:
    """Return a loop of indoor rumble and faint mains hum."""
    return (
        generate_loop_noise(rng, 45, 220, 0.25)
        + 0.1 * generate_loop_noise(rng, 300, 1100, 0.5)
        + 0.025 * generate_loop_tone(100, 4)
    )


@register_sound("night", FAINT - 1, is_loop=True)
def _synthesize_night(rng: Rng) -> Signal:
    """Return a loop of wind, leaves and crickets."""
    wind = generate_loop_noise(rng, 90, 380, 0.6) + 0.4 * generate_loop_noise(rng, 500, 700, 0.9)
    leaves = generate_loop_noise(rng, 1800, 4500, 0.9)
    crickets = (
        _synthesize_cricket(rng, 4300, 19)
        + 0.6 * _synthesize_cricket(rng, 4750, 26)
        + 0.4 * _synthesize_cricket(rng, 3800, 14)
    )
    return wind + 0.04 * leaves + 0.1 * crickets


@register_sound("truck_hum", FAINT - 3, is_loop=True)
def _synthesize_truck_hum(rng: Rng) -> Signal:
    """Return a loop of a generator and fans."""
    generator = modulate_randomly(rng, generate_loop_tone(58, 9), 3, 0.15) * (
        1 + 0.2 * generate_sine(LOOP_SECONDS, 14.5)
    )
    fans = generate_loop_noise(rng, 250, 1600, 0.1) + 0.06 * generate_loop_tone(437, 3)
    return generator + 0.4 * generate_loop_tone(116.3, 3) + 0.6 * fans


@register_sound("hunt_drone", QUIET - 3, is_loop=True)
def _synthesize_hunt_drone(rng: Rng) -> Signal:
    """Return the dissonant drone that loops during a hunt."""
    # Mostly low and smooth, so that the ghost's steps and voice can be heard over it.
    cluster = mix_signals(
        *(
            modulate_randomly(rng, generate_loop_tone(pitch, 8), 0.4, 0.5)
            for pitch in (55, 55.4, 58.3, 77.8)
        )
    )
    strings = mix_signals(
        *(
            modulate_randomly(rng, generate_loop_tone(pitch, 3), 0.5, 1)
            for pitch in (880, 932.3, 1244.5)
        )
    )
    return (
        cluster * (1 + 0.25 * generate_sine(LOOP_SECONDS, 0.4))
        + 0.04 * strings
        + generate_loop_noise(rng, 60, 400, 0.6)
    )
