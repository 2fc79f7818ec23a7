"""Sounds of doors and windows."""

from tools.sounds.bodies import (
    GLASS,
    LATCH,
    PANE,
    WOOD,
    synthesize_creak,
    synthesize_impact,
    synthesize_rattle,
    synthesize_thud,
)
from tools.sounds.filters import apply_overdrive
from tools.sounds.recipe import LOUD, register_sound
from tools.sounds.sources import generate_noise, generate_swept_noise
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


def _synthesize_latch(rng: Rng) -> Signal:
    """Return the two clicks of a door latch."""
    return mix_signals(
        0.6 * synthesize_impact(rng, LATCH, 1500),
        delay_signal(0.045, synthesize_impact(rng, LATCH, 1050)),
    )


def _synthesize_frame_impact(rng: Rng, seconds: float) -> Signal:
    """Return the impact of a door on its frame, with a thud that lasts `seconds`."""
    return mix_signals(
        synthesize_thud(rng, 75, seconds),
        0.8 * synthesize_impact(rng, WOOD, 135),
        0.4 * synthesize_impact(rng, WOOD, 310),
    )


@register_sound("door_open")
def _synthesize_door_open(rng: Rng) -> Signal:
    """Return the sound of a latch, a short hinge creak and moving air."""
    hinge = synthesize_creak(rng, build_curve(0.4, 70, 150, 190), 420)
    air = apply_fade(generate_swept_noise(rng, 0.5, 200, 450, 250), 0.2, 0.3)
    return mix_signals(
        _synthesize_latch(rng),
        0.4 * synthesize_impact(rng, WOOD, 190),
        delay_signal(0.1, 0.25 * mix_signals(hinge, 0.6 * air)),
    )


@register_sound("door_shut")
def _synthesize_door_shut(rng: Rng) -> Signal:
    """Return the sound of a door that hits its frame and latches."""
    return mix_signals(
        0.3 * synthesize_impact(rng, LATCH, 1300),
        delay_signal(0.04, _synthesize_frame_impact(rng, 0.3)),
        delay_signal(0.06, 0.5 * _synthesize_latch(rng)),
    )


@register_sound("door_creak", reverb_seconds=0.7)
def _synthesize_door_creak(rng: Rng) -> Signal:
    """Return the sound of a long creak of a hinge and a panel."""
    hinge = synthesize_creak(rng, build_curve(1.7, 18, 45, 130, 310, 360, 240, 330, 90, 25), 470)
    panel = synthesize_creak(rng, build_curve(1.6, 14, 30, 55, 35, 12), 170)
    return mix_signals(0.25 * _synthesize_latch(rng), hinge, 0.35 * panel)


@register_sound("door_slam", LOUD, reverb_seconds=1.0)
def _synthesize_door_slam(rng: Rng) -> Signal:
    """Return the sound of a distorted door impact and a rattling frame."""
    impact = mix_signals(
        _synthesize_frame_impact(rng, 0.7), apply_decay(generate_noise(rng, 0.25, 250, 3500))
    )
    frame = apply_envelope(synthesize_rattle(rng, LATCH, 950, 0.3, 10), 1, 0.4, 0.1)
    return mix_signals(apply_overdrive(impact, 2.5), delay_signal(0.03, 0.35 * frame))


@register_sound("door_locked")
def _synthesize_door_locked(rng: Rng) -> Signal:
    """Return the sound of four tugs at a locked door."""
    tugs = [
        gain
        * mix_signals(
            synthesize_rattle(rng, LATCH, 1150, 0.07, 4), 0.7 * synthesize_impact(rng, WOOD, 165)
        )
        for gain in (0.9, 0.7, 1, 0.55)
    ]
    return sequence_signals(0.15, tugs)


@register_sound("knock", reverb_seconds=0.6)
def _synthesize_knock(rng: Rng) -> Signal:
    """Return the sound of three knocks on a glass pane."""
    raps = [
        gain
        * mix_signals(
            synthesize_impact(rng, PANE, 340),
            0.5 * synthesize_thud(rng, 130, 0.1),
            0.15 * synthesize_impact(rng, GLASS, 2300),
        )
        for gain in (0.9, 0.75, 1)
    ]
    return sequence_signals(0.24, raps)
