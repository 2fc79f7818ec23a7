"""Sounds of the gear that investigators carry."""

from tools.sounds.bodies import (
    LATCH,
    PLASTIC,
    WOOD,
    synthesize_bounce,
    synthesize_impact,
    synthesize_rattle,
    synthesize_thud,
)
from tools.sounds.filters import apply_band_pass
from tools.sounds.recipe import FAINT, QUIET, register_sound
from tools.sounds.sources import (
    generate_noise,
    generate_sawtooth,
    generate_sine,
    generate_swept_noise,
    generate_tone,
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


def _synthesize_emf_tone(rng: Rng, pitch: float, pulse_count: int) -> Signal:
    """Return `pulse_count` pulses of a piezo buzzer at `pitch` hertz, within 0.4 s."""
    period = 0.4 / pulse_count
    buzzer = generate_tone(
        build_curve(period, pitch * 0.985, pitch, pitch), (1, 0.15, 0.35, 0.06, 0.12)
    )
    pulse = buzzer * (1 + 0.2 * generate_sine(period, 100)) + 0.08 * generate_noise(
        rng, period, pitch, pitch * 4
    )
    return sequence_signals(period, [apply_fade(pulse, 0.006, period * 0.4)] * pulse_count)


@register_sound("pick_up", QUIET, reverb_seconds=0.2)
def _synthesize_pick_up(rng: Rng) -> Signal:
    """Return the sound of a sleeve rustle and two plastic taps."""
    sleeve = apply_fade(generate_swept_noise(rng, 0.2, 800, 2400), 0.04, 0.13)
    return mix_signals(
        0.4 * sleeve,
        0.5 * synthesize_impact(rng, PLASTIC, 620),
        delay_signal(0.08, synthesize_impact(rng, PLASTIC, 930)),
    )


@register_sound("drop", QUIET, reverb_seconds=0.3)
def _synthesize_drop(rng: Rng) -> Signal:
    """Return the sound of a plastic item that bounces on the floor."""
    return mix_signals(
        synthesize_bounce(rng, PLASTIC, 480, 0.09, 3), 0.8 * synthesize_thud(rng, 115, 0.15)
    )


@register_sound("click", FAINT, reverb_seconds=0.12)
def _synthesize_click(rng: Rng) -> Signal:
    """Return the sound of a small push button."""
    return mix_signals(
        synthesize_impact(rng, PLASTIC, 2100),
        delay_signal(0.05, 0.5 * synthesize_impact(rng, PLASTIC, 2600)),
    )


@register_sound("pills", QUIET, reverb_seconds=0.2)
def _synthesize_pills(rng: Rng) -> Signal:
    """Return the sound of a shaken pill bottle and a swallow."""
    shakes = sequence_signals(
        0.16, [synthesize_rattle(rng, PLASTIC, 2500, 0.08, 14) for _ in range(3)]
    )
    gulp = apply_decay(generate_tone(build_curve(0.2, 150, 330, 190), (1, 0.4, 0.2)), 0.03)
    return mix_signals(
        synthesize_impact(rng, PLASTIC, 650),
        delay_signal(0.1, 0.8 * shakes),
        delay_signal(0.85, 0.7 * gulp),
    )


@register_sound("emf_2", QUIET - 1, reverb_seconds=0)
def _synthesize_emf_2(rng: Rng) -> Signal:
    """Return the EMF reader's tone for level 2."""
    return _synthesize_emf_tone(rng, 520, 1)


@register_sound("emf_3", QUIET + 1, reverb_seconds=0)
def _synthesize_emf_3(rng: Rng) -> Signal:
    """Return the EMF reader's tone for level 3."""
    return _synthesize_emf_tone(rng, 660, 2)


@register_sound("emf_4", QUIET + 3, reverb_seconds=0)
def _synthesize_emf_4(rng: Rng) -> Signal:
    """Return the EMF reader's tone for level 4."""
    return _synthesize_emf_tone(rng, 840, 3)


@register_sound("emf_5", QUIET + 5, reverb_seconds=0)
def _synthesize_emf_5(rng: Rng) -> Signal:
    """Return the EMF reader's tone for level 5."""
    return _synthesize_emf_tone(rng, 1180, 6)


@register_sound("refuse", FAINT, reverb_seconds=0)
def _synthesize_refuse(rng: Rng) -> Signal:
    """Return the dull tap that signals a refused action."""
    return apply_band_pass(
        mix_signals(synthesize_impact(rng, WOOD, 230), 0.5 * synthesize_thud(rng, 140, 0.08)),
        100,
        700,
    )


@register_sound("shutter", QUIET, reverb_seconds=0.15)
def _synthesize_shutter(rng: Rng) -> Signal:
    """Return the sound of a camera shutter and its winder."""
    curtains = [
        mix_signals(
            synthesize_impact(rng, LATCH, pitch), 0.7 * synthesize_impact(rng, PLASTIC, pitch / 2)
        )
        for pitch in (1900, 1400)
    ]
    winder = apply_fade(
        generate_sawtooth(build_curve(0.22, 380, 520, 480), 10)
        + generate_noise(rng, 0.22, 1500, 5000),
        0.03,
        0.06,
    )
    return mix_signals(sequence_signals(0.07, curtains), delay_signal(0.16, 0.13 * winder))
