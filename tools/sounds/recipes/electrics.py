"""Sounds of switches, the breaker and appliances."""

import numpy as np

from tools.sounds.bodies import (
    BAR,
    LATCH,
    METAL,
    PLASTIC,
    WOOD,
    synthesize_impact,
    synthesize_rattle,
    synthesize_thud,
)
from tools.sounds.filters import apply_band_pass, apply_overdrive
from tools.sounds.recipe import LOUD, QUIET, register_sound
from tools.sounds.sources import (
    generate_crackle,
    generate_drift,
    generate_mains_hum,
    generate_noise,
    generate_sawtooth,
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
    count_samples,
    delay_signal,
    get_duration,
    mix_signals,
    sequence_signals,
)
from tools.sounds.voice import synthesize_murmur


def _synthesize_lever(rng: Rng) -> Signal:
    """Return the impact of a breaker lever."""
    return mix_signals(
        synthesize_impact(rng, LATCH, 620),
        0.8 * synthesize_thud(rng, 95, 0.2),
        0.2 * synthesize_impact(rng, METAL, 270),
    )


def _apply_loudspeaker(rng: Rng, program: Signal, low_hertz: float, high_hertz: float) -> Signal:
    """Return a click, then `program` through a band-limited, distorted loudspeaker with static."""
    seconds = get_duration(program)
    static = modulate_randomly(
        rng, generate_noise(rng, seconds, low_hertz, high_hertz * 1.5), 3, 0.8
    )
    received = (
        0.8 * apply_band_pass(apply_overdrive(program, 2), low_hertz, high_hertz) + 0.25 * static
    )
    received += 0.4 * generate_crackle(rng, seconds, 25, low_hertz, high_hertz)
    return mix_signals(0.6 * synthesize_impact(rng, PLASTIC, 900), apply_fade(received, 0.05, 0.25))


@register_sound("switch", QUIET)
def _synthesize_switch(rng: Rng) -> Signal:
    """Return the sound of a light switch that is turned on."""
    snap = mix_signals(
        synthesize_impact(rng, PLASTIC, 1700), 0.4 * synthesize_impact(rng, WOOD, 420)
    )
    return mix_signals(0.35 * synthesize_impact(rng, PLASTIC, 1200), delay_signal(0.022, snap))


@register_sound("switch_off", QUIET)
def _synthesize_switch_off(rng: Rng) -> Signal:
    """Return the sound of a light switch that is turned off, at a lower pitch."""
    clack = mix_signals(
        synthesize_impact(rng, PLASTIC, 950), 0.7 * synthesize_impact(rng, WOOD, 300)
    )
    return mix_signals(clack, delay_signal(0.03, 0.25 * synthesize_impact(rng, PLASTIC, 700)))


@register_sound("breaker_on", reverb_seconds=0.7)
def _synthesize_breaker_on(rng: Rng) -> Signal:
    """Return the sound of a breaker lever, sparks and a rising hum."""
    surge = apply_fade(generate_sawtooth(build_curve(1.2, 55, 100, 100, 100, 100), 18), 0.2, 0.8)
    return mix_signals(
        _synthesize_lever(rng),
        0.5 * apply_decay(generate_crackle(rng, 0.5, 300, 1500, 7000)),
        0.2 * surge,
    )


@register_sound("breaker_off", reverb_seconds=0.7)
def _synthesize_breaker_off(rng: Rng) -> Signal:
    """Return the sound of a breaker lever and a falling hum."""
    falling_hum = generate_sawtooth(build_curve(1.3, 100, 62, 40, 28), 18) + 0.3 * generate_tone(
        build_curve(1.3, 900, 330, 120), (1, 0.3)
    )
    return mix_signals(_synthesize_lever(rng), 0.22 * apply_fade(falling_hum, 0.01, 1.2))


@register_sound("flicker", QUIET)
def _synthesize_flicker(rng: Rng) -> Signal:
    """Return the intermittent arcing of a bulb."""
    contact = np.clip(5 * generate_drift(rng, 0.9, 16) + 0.7, 0.05, 1)
    arc = apply_band_pass(generate_mains_hum(0.9, 70), 250, 5000) + 0.7 * generate_crackle(
        rng, 0.9, 160, 2000, 8000
    )
    return mix_signals(
        apply_fade(arc * contact, 0.005, 0.1), 0.15 * synthesize_rattle(rng, LATCH, 2800, 0.7, 4)
    )


@register_sound("tv")
def _synthesize_tv(rng: Rng) -> Signal:
    """Return the sound of two voices and static from a television."""
    speech = mix_signals(
        synthesize_murmur(rng, 2.1, 115), delay_signal(2.1, synthesize_murmur(rng, 1.9, 195))
    )
    static = apply_envelope(
        generate_noise(rng, 3.9, 500, 8000), 1, 0.15, 0.1, 0.1, 0.7, 0.1, 0.1, 0.3, 0.9
    )
    return mix_signals(
        _apply_loudspeaker(rng, speech, 200, 3500),
        apply_fade(0.7 * static + 0.04 * generate_mains_hum(3.9, 20), 0.01, 0.15),
    )


@register_sound("radio")
def _synthesize_radio(rng: Rng) -> Signal:
    """Return the sound of tuning, a waltz and speech from a radio."""
    waltz = [
        apply_fade(
            generate_sawtooth(modulate_randomly(rng, build_curve(0.5, note, note), 7, 0.015), 6),
            0.04,
            0.25,
        )
        for note in (440, 523, 659, 587, 523, 494, 415, 440)
    ]
    tuning = apply_fade(generate_tone(build_curve(0.9, 2600, 700, 1500, 300), (1, 0.2)), 0.05, 0.4)
    music = modulate_randomly(rng, sequence_signals(0.42, waltz), 1.5, 0.8)
    return _apply_loudspeaker(
        rng,
        mix_signals(
            0.3 * tuning, delay_signal(0.5, 0.4 * music), 0.6 * synthesize_murmur(rng, 4, 135)
        ),
        450,
        2400,
    )


@register_sound("computer")
def _synthesize_computer(rng: Rng) -> Signal:
    """Return the sound of a fan, a startup chime and disk activity."""
    fan = generate_swept_noise(rng, 2.6, 200, 700, 900, 900) + 0.2 * generate_sawtooth(
        build_curve(2.6, 60, 260, 330, 340), 8
    )
    chime = sequence_signals(0.13, [synthesize_impact(rng, BAR, note) for note in (587, 880, 831)])
    disk = synthesize_rattle(rng, PLASTIC, 2100, 1.3, 34)
    return mix_signals(
        0.7 * synthesize_impact(rng, PLASTIC, 700),
        0.35 * apply_fade(fan, 0.5, 0.7),
        delay_signal(0.3, 0.6 * chime),
        delay_signal(0.8, 0.35 * disk),
    )


@register_sound("car_alarm", LOUD, reverb_seconds=0.9)
def _synthesize_car_alarm(rng: Rng) -> Signal:
    """Return the sound of six siren sweeps and a two-tone horn."""
    whoops = np.tile(build_curve(0.4, 650, 1150, 1500, 700), 6)
    two_tone = np.tile(np.repeat([1120.0, 840.0], count_samples(0.22)), 5)
    horn = generate_tone(np.concatenate([whoops, two_tone]), (1, 0.35, 0.5, 0.15, 0.25, 0.05, 0.1))
    return apply_fade(apply_band_pass(modulate_randomly(rng, horn, 60, 0.25), 600, 2800), 0.02, 0.1)
