"""Sounds of disembodied voices, and of objects that the ghost interacts with."""

import numpy as np

from tools.sounds.bodies import (
    GLASS,
    LATCH,
    METAL,
    PLASTIC,
    WOOD,
    synthesize_bounce,
    synthesize_creak,
    synthesize_impact,
    synthesize_rattle,
    synthesize_thud,
)
from tools.sounds.filters import apply_band_pass, apply_overdrive
from tools.sounds.recipe import LOUD, NORMAL, QUIET, register_sound
from tools.sounds.sources import (
    generate_crackle,
    generate_mains_hum,
    generate_noise,
    generate_sawtooth,
    generate_sine,
    generate_swept_noise,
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
from tools.sounds.voice import synthesize_voice, synthesize_whisper


@register_sound("singing", reverb_seconds=1.2)
def _synthesize_singing(rng: Rng) -> Signal:
    """Return the sound of a wordless melody with vibrato."""
    # Repeating each note holds it, and leaves a short slide to the next.
    tune = np.repeat([330, 392, 370, 330, 494, 440, 392, 370, 311, 311], 6)
    pitch = build_curve(3.6, *tune) * (1 + 0.012 * generate_sine(3.6, 5.5))
    sung_voice = apply_band_pass(synthesize_voice(rng, pitch, "uoauoaou", 0.03), 200, 2200)
    song = (
        sung_voice
        + 0.4 * generate_tone(pitch, (1,))
        + 0.1 * synthesize_whisper(rng, 3.6, "uoauoaou")
    )
    return apply_fade(apply_envelope(song, *[0.45, 1, 0.9, 0.8] * 10, 0.45), 0.15, 0.6)


@register_sound("whisper", NORMAL - 3, reverb_seconds=0.7)
def _synthesize_whisper(rng: Rng) -> Signal:
    """Return the sound of five whispered syllables."""
    syllables = [
        mix_signals(
            0.5
            * apply_fade(
                generate_noise(rng, 0.14, sibilance_hertz, 2 * sibilance_hertz), 0.05, 0.07
            ),
            delay_signal(
                0.09, apply_fade(synthesize_whisper(rng, seconds, vowels), 0.05, 0.6 * seconds)
            ),
        )
        for sibilance_hertz, vowels, seconds in (
            (4200, "ei", 0.24),
            (2000, "ao", 0.2),
            (3400, "ie", 0.28),
            (1200, "ea", 0.2),
            (4200, "aou", 0.55),
        )
    ]
    return sequence_signals(0.31, syllables)


@register_sound("scream", reverb_seconds=1.8)
def _synthesize_scream(rng: Rng) -> Signal:
    """Return the sound of a distant, band-limited scream."""
    wail = synthesize_voice(rng, build_curve(1.9, 480, 790, 850, 820, 730, 430), "eaaao", 0.4)
    return apply_fade(apply_band_pass(apply_overdrive(wail, 2), 400, 1600), 0.25, 0.9)


@register_sound("teddy", reverb_seconds=0.35)
def _synthesize_teddy(rng: Rng) -> Signal:
    """Return the laugh of a toy, falling in pitch."""
    # The pitch falls, as with a weak battery.
    laughs = [
        apply_fade(
            synthesize_voice(rng, build_curve(0.14, pitch, 1.15 * pitch, pitch), "ie", 0.2),
            0.02,
            0.07,
        )
        for pitch in (600, 640, 590, 540, 490, 430)
    ]
    last_laugh = apply_fade(
        synthesize_voice(rng, build_curve(0.5, 420, 380, 240), "ea", 0.4), 0.03, 0.3
    )
    return apply_band_pass(
        apply_overdrive(sequence_signals(0.18, [*laughs, last_laugh]), 2), 500, 3500
    )


@register_sound("bulb_burst", NORMAL + 1, reverb_seconds=0.6)
def _synthesize_bulb_burst(rng: Rng) -> Signal:
    """Return the sound of a surge, a pop and falling glass."""
    surge = 0.25 * apply_fade(
        modulate_randomly(rng, generate_mains_hum(0.12, 50), 60, 0.8), 0.08, 0.01
    )
    pop = apply_overdrive(
        mix_signals(
            apply_decay(generate_noise(rng, 0.18, 500, 8000)), 0.6 * synthesize_thud(rng, 220, 0.1)
        ),
        3,
    )
    return mix_signals(
        surge,
        delay_signal(0.11, pop),
        delay_signal(0.2, 0.5 * synthesize_rattle(rng, GLASS, 3000, 0.5, 14)),
    )


@register_sound("bear_trap", LOUD - 2, reverb_seconds=0.5)
def _synthesize_bear_trap(rng: Rng) -> Signal:
    """Return the sound of a trigger, snapping jaws and a chain."""
    jaws = mix_signals(
        synthesize_impact(rng, METAL, 410),
        synthesize_impact(rng, LATCH, 1250),
        synthesize_thud(rng, 110, 0.2),
    )
    chain = 0.25 * synthesize_rattle(rng, LATCH, 2300, 0.35, 10)
    trigger = 0.3 * synthesize_impact(rng, LATCH, 1900)
    return mix_signals(
        trigger, delay_signal(0.06, apply_overdrive(jaws, 3)), delay_signal(0.15, chain)
    )


@register_sound("painting_fall", NORMAL + 1)
def _synthesize_painting_fall(rng: Rng) -> Signal:
    """Return the sound of a frame that slides off a wall and bounces."""
    slide = 0.2 * apply_fade(generate_swept_noise(rng, 0.3, 900, 1700), 0.05, 0.15)
    frame = mix_signals(
        synthesize_bounce(rng, WOOD, 230, 0.2, 4), 0.7 * synthesize_thud(rng, 90, 0.25)
    )
    return mix_signals(
        slide,
        delay_signal(0.36, frame),
        delay_signal(0.38, 0.3 * synthesize_rattle(rng, GLASS, 2400, 0.12, 5)),
    )


@register_sound("mannequin", NORMAL - 2)
def _synthesize_mannequin(rng: Rng) -> Signal:
    """Return the sound of a creaking joint, a scrape and a plastic bounce."""
    joint = mix_signals(
        synthesize_creak(rng, build_curve(0.5, 40, 210, 320, 70), 820),
        0.3 * synthesize_impact(rng, PLASTIC, 700),
    )
    scrape = apply_fade(
        modulate_randomly(rng, generate_swept_noise(rng, 0.6, 500, 1100, 700), 70, 0.9), 0.08, 0.15
    )
    return mix_signals(
        joint,
        delay_signal(0.45, 0.8 * scrape),
        delay_signal(1.0, 0.6 * synthesize_bounce(rng, PLASTIC, 380, 0.09, 3)),
    )


@register_sound("strike")
def _synthesize_strike(rng: Rng) -> Signal:
    """Return the sound of a slap on a hard surface."""
    slap = apply_decay(generate_noise(rng, 0.14, 600, 4500))
    return apply_overdrive(
        mix_signals(
            slap, 0.7 * synthesize_thud(rng, 115, 0.25), 0.5 * synthesize_impact(rng, WOOD, 210)
        ),
        2,
    )


@register_sound("guitar", reverb_seconds=0.7)
def _synthesize_guitar(rng: Rng) -> Signal:
    """Return the sound of one plucked guitar string."""
    # An open D string, plucked about a fifth of the way along.
    partials = (
        apply_decay(generate_sine(3.2 / harmonic**0.6, 146.8 * harmonic), 0.002)
        * np.sin(harmonic * 0.6)
        / harmonic
        for harmonic in range(1, 26)
    )
    return mix_signals(*partials, 0.25 * synthesize_impact(rng, WOOD, 200))


@register_sound("mobile_phone", NORMAL + 1, reverb_seconds=0.3)
def _synthesize_mobile_phone(rng: Rng) -> Signal:
    """Return the sound of two rings of a vibrating mobile phone."""
    motor = apply_fade(
        apply_band_pass(generate_sawtooth(build_curve(0.45, 140, 172, 175, 170)), 150, 1400),
        0.03,
        0.05,
    )
    notes = [
        apply_decay(generate_tone(build_curve(0.4, pitch, pitch), (1, 0.2, 0.3)), 0.004)
        for pitch in (988, 1319, 1175, 1568, 1319, 988, 1175, 1319)
    ]
    ring = mix_signals(
        0.35 * sequence_signals(0.8, [motor, motor]),
        delay_signal(0.2, sequence_signals(0.17, notes)),
    )
    return sequence_signals(2.1, [ring, ring])


@register_sound("shower", reverb_seconds=0.6)
def _synthesize_shower(rng: Rng) -> Signal:
    """Return the sound of a squeaking tap and running spray."""
    spray = modulate_randomly(rng, generate_noise(rng, 3.8, 1800, 8000), 40, 0.25)
    drops = generate_crackle(rng, 3.8, 900, 700, 4500)
    tray = modulate_randomly(rng, generate_noise(rng, 3.8, 180, 600), 30, 0.6)
    tap = 0.4 * synthesize_creak(rng, build_curve(0.18, 450, 800), 950)
    return mix_signals(tap, delay_signal(0.1, apply_fade(spray + drops + 0.35 * tray, 0.25, 0.6)))


@register_sound("shower_off", reverb_seconds=0.6)
def _synthesize_shower_off(rng: Rng) -> Signal:
    """Return the sound of spray that stops, a squeaking tap and drips."""
    spray = apply_fade(
        modulate_randomly(rng, generate_noise(rng, 0.6, 1800, 8000), 40, 0.25), 0.02, 0.5
    )
    tap = 0.6 * synthesize_creak(rng, build_curve(0.18, 800, 450), 950)
    drips = apply_fade(generate_crackle(rng, 1.4, 25, 700, 3000), 0.05, 0.9)
    return mix_signals(spray, delay_signal(0.1, tap), delay_signal(0.4, 0.3 * drips))


@register_sound("interference", QUIET, reverb_seconds=0)
def _synthesize_interference(rng: Rng) -> Signal:
    """Return the sound of bursts of electrical crackle."""
    sparks = apply_overdrive(
        generate_crackle(rng, 0.5, 260, 600, 6000), 3
    ) + 0.2 * generate_mains_hum(0.5, 60)
    return apply_fade(apply_envelope(sparks, 1, 0.9, 0.1, 1, 0.3, 0.1, 0.9, 0.5), 0.005, 0.05)
