"""Sounds of fire, salt and sensors."""

from tools.sounds.bodies import PLASTIC, WOOD, synthesize_impact, synthesize_thud
from tools.sounds.filters import apply_overdrive
from tools.sounds.recipe import NORMAL, QUIET, register_sound
from tools.sounds.sources import (
    generate_crackle,
    generate_noise,
    generate_sine,
    generate_swept_noise,
    generate_tone,
    modulate_randomly,
)
from tools.sounds.timeline import (
    Rng,
    Signal,
    apply_decay,
    apply_fade,
    build_curve,
    delay_signal,
    mix_signals,
    sequence_signals,
)


def _synthesize_flame(rng: Rng, seconds: float) -> Signal:
    """Return `seconds` of a fluttering flame."""
    return modulate_randomly(
        rng, generate_swept_noise(rng, seconds, 350, 1100, 600, 400, sharpness=1), 20, 0.6
    )


@register_sound("match", QUIET, reverb_seconds=0.2)
def _synthesize_match(rng: Rng) -> Signal:
    """Return the sound of a match that is struck and flares."""
    scrape = apply_fade(
        generate_noise(rng, 0.15, 1800, 7000) + generate_crackle(rng, 0.15, 700, 1200, 6000),
        0.02,
        0.04,
    )
    flare = apply_fade(
        _synthesize_flame(rng, 0.8) + 0.5 * generate_noise(rng, 0.8, 2500, 7000), 0.05, 0.7
    )
    return mix_signals(0.7 * scrape, delay_signal(0.14, flare))


@register_sound("incense", QUIET, reverb_seconds=0.3)
def _synthesize_incense(rng: Rng) -> Signal:
    """Return the sound of a flame and crackling embers."""
    embers = generate_crackle(rng, 1.9, 45, 1200, 6000) + 0.12 * generate_noise(
        rng, 1.9, 2000, 6000
    )
    return mix_signals(
        apply_fade(_synthesize_flame(rng, 0.7), 0.12, 0.5),
        delay_signal(0.15, apply_fade(embers, 0.2, 1.1)),
    )


@register_sound("crucifix_burn", reverb_seconds=0.6)
def _synthesize_crucifix_burn(rng: Rng) -> Signal:
    """Return the sound of a wooden crack, a sizzle and a flame."""
    sizzle = modulate_randomly(
        rng, generate_noise(rng, 1.9, 3000, 8000), 50, 0.7
    ) + generate_crackle(rng, 1.9, 220, 1200, 7000)
    return mix_signals(
        0.5 * synthesize_impact(rng, WOOD, 620),
        apply_fade(sizzle + 0.8 * _synthesize_flame(rng, 1.9), 0.06, 1.2),
    )


@register_sound("blow_out", NORMAL - 3, reverb_seconds=0.3)
def _synthesize_blow_out(rng: Rng) -> Signal:
    """Return the sound of a puff of air and a guttering flame."""
    puff = apply_fade(generate_swept_noise(rng, 0.32, 1400, 900, 500, sharpness=1), 0.025, 0.25)
    gutter = apply_fade(
        generate_noise(rng, 0.55, 120, 600) * (1 + 0.9 * generate_sine(0.55, 17)), 0.05, 0.4
    )
    return mix_signals(puff, delay_signal(0.1, 0.4 * gutter))


@register_sound("salt_pour", QUIET - 1, reverb_seconds=0.2)
def _synthesize_salt_pour(rng: Rng) -> Signal:
    """Return the sound of salt that is poured from a container."""
    grains = generate_crackle(rng, 0.9, 2500, 3000, 9000) + 0.3 * generate_noise(
        rng, 0.9, 1500, 5000
    )
    return mix_signals(
        0.3 * synthesize_impact(rng, PLASTIC, 650),
        apply_fade(modulate_randomly(rng, grains, 9, 0.4), 0.12, 0.4),
    )


@register_sound("salt_step", NORMAL - 2, reverb_seconds=0.25)
def _synthesize_salt_step(rng: Rng) -> Signal:
    """Return the sound of a footstep that crunches on salt."""
    heel, toe = (
        apply_fade(apply_overdrive(generate_crackle(rng, 0.2, 900, 900, 6000), 2), 0.01, 0.16)
        for _ in range(2)
    )
    return mix_signals(0.5 * synthesize_thud(rng, 85, 0.16), heel, delay_signal(0.11, 0.7 * toe))


@register_sound("motion_beep", NORMAL - 2, reverb_seconds=0.3)
def _synthesize_motion_beep(rng: Rng) -> Signal:
    """Return the three beeps of a motion sensor."""
    beeps = [
        apply_decay(generate_tone(build_curve(0.3, pitch, pitch), (1, 0.1, 0.25)), 0.004)
        for pitch in (1480, 1976, 1976)
    ]
    return mix_signals(0.15 * synthesize_impact(rng, PLASTIC, 1400), sequence_signals(0.12, beeps))
