"""Sounds of evidence, including the spirit box."""

import numpy as np

from tools.sounds.bodies import GLASS, WOOD, synthesize_impact
from tools.sounds.filters import apply_band_pass, apply_overdrive
from tools.sounds.recipe import FAINT, NORMAL, QUIET, register_sound
from tools.sounds.sources import (
    generate_crackle,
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
    apply_envelope,
    apply_fade,
    build_curve,
    build_time_axis,
    delay_signal,
    mix_signals,
    sequence_signals,
)
from tools.sounds.voice import synthesize_voice, synthesize_whisper


def _synthesize_static(rng: Rng, seconds: float) -> Signal:
    """Return `seconds` of radio static that changes station eight times a second."""
    stations = generate_swept_noise(rng, seconds, *rng.uniform(700, 3200, round(seconds * 8) + 1))
    hiss = (
        stations
        + 0.5 * generate_noise(rng, seconds, 400, 5000)
        + generate_crackle(rng, seconds, 60, 600, 5000)
    )
    return apply_band_pass(
        hiss * (0.3 + np.abs(np.sin(8 * np.pi * build_time_axis(seconds))) ** 0.5), 350, 4500
    )


def _synthesize_pen_stroke(rng: Rng) -> Signal:
    """Return one pen stroke of random length and gain."""
    seconds = rng.uniform(0.09, 0.2)
    nib = generate_swept_noise(rng, seconds, *rng.uniform(1800, 5200, 3), sharpness=3)
    scratch = apply_fade(modulate_randomly(rng, nib, 110, 0.8), 0.02, 0.05)
    return rng.uniform(0.5, 1) * mix_signals(scratch, 0.12 * synthesize_impact(rng, WOOD, 420))


@register_sound("box_static", QUIET - 2, reverb_seconds=0)
def _synthesize_box_static(rng: Rng) -> Signal:
    """Return half a second of spirit box static."""
    # It is played back to back, so both ends fall in a dip between stations.
    return apply_fade(_synthesize_static(rng, 0.5), 0.004, 0.004)


@register_sound("box_voice", reverb_seconds=0)
def _synthesize_box_voice(rng: Rng) -> Signal:
    """Return the sound of a distorted word over spirit box static."""
    first = apply_fade(
        synthesize_voice(rng, build_curve(0.36, 112, 138, 124), "iea", 0.6), 0.04, 0.08
    )
    second = apply_fade(
        synthesize_voice(rng, build_curve(0.58, 130, 104, 72), "aou", 0.8), 0.03, 0.25
    )
    word = sequence_signals(0.38, [first, second])
    garbled = word * (1 + 0.6 * generate_sine(0.96, 31))
    speaker = apply_band_pass(apply_overdrive(garbled, 3), 350, 3200)
    return apply_fade(
        mix_signals(0.3 * _synthesize_static(rng, 1.2), delay_signal(0.12, speaker)), 0.01, 0.08
    )


@register_sound("box_breathing", NORMAL - 1, reverb_seconds=0)
def _synthesize_box_breathing(rng: Rng) -> Signal:
    """Return the sound of two breaths over spirit box static."""
    inhalation = 0.6 * apply_fade(synthesize_whisper(rng, 0.45, "oe"), 0.3, 0.1)
    exhalation = synthesize_whisper(rng, 0.65, "aou") + 0.2 * synthesize_voice(
        rng, build_curve(0.65, 70, 55), "aou", 1
    )
    breath = sequence_signals(0.5, [inhalation, apply_fade(exhalation, 0.06, 0.45)])
    speaker = apply_band_pass(
        apply_overdrive(sequence_signals(1.2, [breath, breath]), 2), 300, 3200
    )
    return apply_fade(mix_signals(0.16 * _synthesize_static(rng, 2.4), speaker), 0.01, 0.1)


@register_sound("writing", NORMAL - 3, reverb_seconds=0.15)
def _synthesize_writing(rng: Rng) -> Signal:
    """Return the sound of pen strokes and an underline."""
    strokes = (
        delay_signal(0.12 * index + rng.uniform(0, 0.04), _synthesize_pen_stroke(rng))
        for index in range(17)
    )
    underline = apply_fade(
        modulate_randomly(rng, generate_swept_noise(rng, 0.35, 2000, 4800, sharpness=3), 110, 0.7),
        0.03,
        0.15,
    )
    return mix_signals(*strokes, delay_signal(2.15, underline))


@register_sound("dots_pass", QUIET + 1, reverb_seconds=0.8)
def _synthesize_dots_pass(rng: Rng) -> Signal:
    """Return the shimmer of a figure that crosses the D.O.T.S. light."""
    beams = (
        modulate_randomly(
            rng, generate_tone(build_curve(1.3, pitch, 1.06 * pitch, 0.97 * pitch), (1,)), 22, 1
        )
        for pitch in (1320, 1765, 1980, 2640, 3530)
    )
    air = generate_swept_noise(rng, 1.3, 1200, 4800, 2000) + 0.12 * generate_sawtooth(
        build_curve(1.3, 120, 132, 110)
    )
    return apply_fade(air + 0.16 * mix_signals(*beams), 0.5, 0.7)


@register_sound("orb", FAINT + 2, reverb_seconds=1.2)
def _synthesize_orb(rng: Rng) -> Signal:
    """Return the sound of three soft glass chimes."""
    chimes = [
        apply_fade(synthesize_impact(rng, GLASS, pitch), 0.012, 0.1) for pitch in (1568, 2349, 2217)
    ]
    return apply_envelope(sequence_signals(0.15, chimes), 1, 0.4)


@register_sound("print_found", QUIET, reverb_seconds=1.1)
def _synthesize_print_found(rng: Rng) -> Signal:
    """Return the sound of a swelling dissonant chord."""
    notes = (
        generate_tone(build_curve(1.4, pitch, 1.02 * pitch), (1, 0.3, 0.1))
        for pitch in (220, 311, 466, 470)
    )
    return apply_fade(
        0.3 * mix_signals(*notes) + 0.4 * generate_swept_noise(rng, 1.4, 500, 1600, 900), 0.75, 0.6
    )


@register_sound("freezing", NORMAL - 3)
def _synthesize_freezing(rng: Rng) -> Signal:
    """Return the sound of a shivering breath and cracking ice."""
    shiver = apply_fade(
        synthesize_whisper(rng, 1.3, "aaou") * (1 + 0.7 * generate_sine(1.3, 9)), 0.1, 0.7
    )
    ice = generate_crackle(rng, 1.4, 70, 2500, 9000) + 0.5 * generate_crackle(
        rng, 1.4, 20, 700, 2500
    )
    return mix_signals(0.6 * shiver, delay_signal(0.45, apply_fade(ice, 0.3, 0.6)))
