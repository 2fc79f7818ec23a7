"""Weather sounds. The loops are periodic in the same way as those in `loops`."""

import numpy as np

from tools.sounds.filters import apply_band_pass
from tools.sounds.recipe import BACKGROUND, FAINT, LOUD, QUIET, register_sound
from tools.sounds.recipes.loops import LOOP_SECONDS, generate_loop_noise, generate_loop_tone
from tools.sounds.sources import (
    generate_crackle,
    generate_noise,
    generate_sine,
    generate_tone,
    modulate_randomly,
)
from tools.sounds.timeline import (
    Rng,
    Signal,
    apply_decay,
    apply_envelope,
    apply_fade,
    build_curve,
    delay_signal,
    mix_signals,
    sequence_signals,
)


def _synthesize_bird(
    rng: Rng,
    glide_hertz: tuple[float, ...],
    note_seconds: float,
    note_count: int,
    *start_times: float,
) -> Signal:
    """Return a loop with a bird phrase of `note_count` notes at each of `start_times`."""
    phrases = []
    for start in start_times:
        pitches = [
            build_curve(note_seconds, *glide_hertz) * rng.uniform(0.93, 1.07)
            for _ in range(note_count)
        ]
        calls = [
            apply_fade(generate_tone(pitch, (1, 0.08)), note_seconds / 4, note_seconds / 2)
            for pitch in pitches
        ]
        phrases.append(
            delay_signal(start, rng.uniform(0.6, 1) * sequence_signals(1.4 * note_seconds, calls))
        )
    return mix_signals(build_curve(LOOP_SECONDS, 0, 0), *phrases)


@register_sound("rain", FAINT, is_loop=True)
def _synthesize_rain(rng: Rng) -> Signal:
    """Return a loop of light rain."""
    patter = generate_crackle(rng, LOOP_SECONDS, 900, 1200, 5500) + 0.5 * generate_crackle(
        rng, LOOP_SECONDS, 40, 500, 1800
    )
    return (
        patter
        + 0.6 * generate_loop_noise(rng, 700, 5000, 0.15)
        + 0.25 * generate_loop_noise(rng, 120, 600, 0.2)
    )


@register_sound("heavy_rain", QUIET - 1, is_loop=True)
def _synthesize_heavy_rain(rng: Rng) -> Signal:
    """Return a loop of heavy rain."""
    drumming = generate_crackle(rng, LOOP_SECONDS, 2500, 700, 5000) + 0.6 * generate_crackle(
        rng, LOOP_SECONDS, 200, 200, 900
    )
    return (
        0.8 * drumming
        + generate_loop_noise(rng, 400, 4500, 0.3)
        + 0.9 * generate_loop_noise(rng, 60, 400, 0.35)
    )


@register_sound("wind", FAINT + 2, is_loop=True)
def _synthesize_wind(rng: Rng) -> Signal:
    """Return a loop of gusting, whistling wind."""
    whistles = mix_signals(
        *(
            modulate_randomly(
                rng,
                apply_band_pass(
                    apply_band_pass(generate_noise(rng, LOOP_SECONDS, hertz, hertz), hertz, hertz),
                    hertz,
                    hertz,
                ),
                0.4,
                1,
            )
            for hertz in (420, 610, 880)
        )
    )
    return modulate_randomly(rng, generate_loop_noise(rng, 70, 420, 0.4) + 0.4 * whistles, 0.3, 0.5)


@register_sound("snow", BACKGROUND + 2, is_loop=True)
def _synthesize_snow(rng: Rng) -> Signal:
    """Return a loop of soft, muffled wind."""
    return generate_loop_noise(rng, 110, 450, 0.35) + 0.07 * generate_loop_noise(
        rng, 900, 2200, 0.6
    )


@register_sound("dawn", FAINT - 1, is_loop=True)
def _synthesize_dawn(rng: Rng) -> Signal:
    """Return a loop of three birds over light wind."""
    birds = (
        _synthesize_bird(rng, (2500, 3400, 2900), 0.11, 4, 0.4, 3.9, 7.1)
        + 0.7 * _synthesize_bird(rng, (2300, 2200, 1800), 0.26, 2, 2.0, 5.6, 8.7)
        + 0.5 * _synthesize_bird(rng, (4600, 3700), 0.04, 9, 1.3, 4.9, 8.0)
    )
    echoes = mix_signals(*(0.2 * np.roll(birds, lag) for lag in (3100, 5900, 9700)))
    return (
        generate_loop_noise(rng, 100, 600, 0.4)
        + 0.04 * generate_loop_noise(rng, 1800, 4500, 0.7)
        + 0.17 * (birds + echoes)
    )


@register_sound("blood_moon", FAINT - 1, is_loop=True)
def _synthesize_blood_moon(rng: Rng) -> Signal:
    """Return a loop of wind over a faint tritone drone."""
    # It has more noise and fewer harmonics than `hunt_drone`, so players can tell them apart.
    tritone = mix_signals(
        *(
            modulate_randomly(rng, generate_loop_tone(pitch, 3), 0.3, 0.6)
            for pitch in (98, 98.3, 138.6)
        )
    )
    high_tones = modulate_randomly(
        rng, generate_loop_tone(659, 1) + generate_loop_tone(662, 1), 0.25, 1
    )
    breath = generate_loop_noise(rng, 250, 520, 0.4) * (1 + 0.6 * generate_sine(LOOP_SECONDS, 0.2))
    return (
        generate_loop_noise(rng, 50, 240, 0.4) + 0.4 * breath + 0.12 * tritone + 0.008 * high_tones
    )


@register_sound("thunder", LOUD - 2, reverb_seconds=0)
def _synthesize_thunder(rng: Rng) -> Signal:
    """Return the sound of a thunder crack and its rumble."""
    crack = apply_decay(modulate_randomly(rng, generate_noise(rng, 1.4, 250, 3000), 35, 0.9), 0.015)
    roll = apply_envelope(
        modulate_randomly(rng, generate_noise(rng, 4.0, 40, 260), 7, 0.8),
        1,
        0.9,
        0.5,
        0.65,
        0.35,
        0.2,
        0.1,
    )
    return mix_signals(0.7 * crack, apply_fade(roll, 0.08, 0.8))
