"""Sounds of an investigator's footsteps and heartbeat."""

from tools.sounds.bodies import (
    CERAMIC,
    METAL,
    PLASTIC,
    WOOD,
    synthesize_creak,
    synthesize_impact,
    synthesize_rattle,
    synthesize_thud,
)
from tools.sounds.filters import apply_band_pass, apply_overdrive
from tools.sounds.recipe import FAINT, NORMAL, register_sound
from tools.sounds.sources import (
    generate_crackle,
    generate_noise,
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
)


def _mix_footstep(heel: Signal, toe: Signal) -> Signal:
    """Mix `heel` with a softer `toe` that follows 65 ms later."""
    return mix_signals(heel, delay_signal(0.065, 0.4 * toe))


def _synthesize_scuff(rng: Rng, low_hertz: float, high_hertz: float) -> Signal:
    """Return the scuff of a sole: a short noise burst from `low_hertz` to `high_hertz`."""
    return apply_decay(generate_noise(rng, 0.16, low_hertz, high_hertz), 0.012)


@register_sound("step_wood", FAINT, reverb_seconds=0.25)
def _synthesize_step_wood(rng: Rng) -> Signal:
    """Return the sound of a footstep on a wooden floor."""
    heel = mix_signals(synthesize_impact(rng, WOOD, 175), 0.6 * synthesize_thud(rng, 100, 0.12))
    return _mix_footstep(
        heel,
        mix_signals(synthesize_impact(rng, WOOD, 240), 0.6 * _synthesize_scuff(rng, 600, 3000)),
    )


@register_sound("step_hard", FAINT, reverb_seconds=0.35)
def _synthesize_step_hard(rng: Rng) -> Signal:
    """Return the sound of a footstep on concrete or stone."""
    heel = mix_signals(synthesize_impact(rng, PLASTIC, 720), 0.6 * synthesize_thud(rng, 135, 0.07))
    return _mix_footstep(
        heel,
        mix_signals(synthesize_impact(rng, PLASTIC, 980), 0.6 * _synthesize_scuff(rng, 1500, 6000)),
    )


@register_sound("step_soft", FAINT - 3, reverb_seconds=0)
def _synthesize_step_soft(rng: Rng) -> Signal:
    """Return the sound of a footstep on carpet."""
    heel = mix_signals(synthesize_thud(rng, 95, 0.14), 0.4 * _synthesize_scuff(rng, 250, 1200))
    return _mix_footstep(heel, _synthesize_scuff(rng, 400, 1900))


@register_sound("step_grass", FAINT - 1, reverb_seconds=0)
def _synthesize_step_grass(rng: Rng) -> Signal:
    """Return the sound of a footstep on grass."""
    blades = apply_fade(generate_crackle(rng, 0.22, 1400, 1200, 6000), 0.02, 0.19)
    return _mix_footstep(
        mix_signals(blades, 0.4 * synthesize_thud(rng, 90, 0.12)), _synthesize_scuff(rng, 900, 5000)
    )


@register_sound("step_tile", FAINT, reverb_seconds=0.5)
def _synthesize_step_tile(rng: Rng) -> Signal:
    """Return the sound of a footstep on tiles."""
    heel = mix_signals(
        synthesize_impact(rng, PLASTIC, 1250), 0.2 * synthesize_impact(rng, CERAMIC, 1700)
    )
    toe = mix_signals(
        synthesize_impact(rng, PLASTIC, 1600), 0.4 * _synthesize_scuff(rng, 2500, 8000)
    )
    return _mix_footstep(mix_signals(heel, 0.5 * synthesize_thud(rng, 150, 0.06)), toe)


@register_sound("step_planks", FAINT, reverb_seconds=0.25)
def _synthesize_step_planks(rng: Rng) -> Signal:
    """Return the sound of a footstep on creaking planks."""
    heel = mix_signals(synthesize_impact(rng, WOOD, 125), 0.8 * synthesize_thud(rng, 80, 0.2))
    return _mix_footstep(heel, 0.6 * synthesize_creak(rng, build_curve(0.2, 70, 130, 90), 420))


@register_sound("step_metal", FAINT, reverb_seconds=0.2)
def _synthesize_step_metal(rng: Rng) -> Signal:
    """Return the sound of a footstep on a metal plate."""
    heel = mix_signals(
        apply_decay(synthesize_impact(rng, METAL, 190)), 0.8 * synthesize_thud(rng, 105, 0.12)
    )
    return _mix_footstep(
        heel,
        mix_signals(
            apply_decay(synthesize_impact(rng, METAL, 270)),
            0.5 * _synthesize_scuff(rng, 1200, 5000),
        ),
    )


@register_sound("step_gravel", FAINT, reverb_seconds=0)
def _synthesize_step_gravel(rng: Rng) -> Signal:
    """Return the sound of a footstep on gravel."""
    crunch = apply_fade(generate_crackle(rng, 0.2, 900, 500, 4500), 0.01, 0.16)
    heel = mix_signals(
        crunch,
        0.4 * synthesize_rattle(rng, PLASTIC, 1900, 0.12, 14),
        0.35 * synthesize_thud(rng, 100, 0.1),
    )
    return _mix_footstep(heel, synthesize_rattle(rng, PLASTIC, 2400, 0.14, 18))


@register_sound("step_earth", FAINT - 2, reverb_seconds=0)
def _synthesize_step_earth(rng: Rng) -> Signal:
    """Return the sound of a footstep on earth."""
    grit = apply_fade(generate_crackle(rng, 0.14, 500, 700, 3000), 0.01, 0.12)
    return _mix_footstep(
        mix_signals(synthesize_thud(rng, 85, 0.13), 0.35 * grit), _synthesize_scuff(rng, 350, 2200)
    )


@register_sound("step_canvas", FAINT - 2, reverb_seconds=0)
def _synthesize_step_canvas(rng: Rng) -> Signal:
    """Return the sound of a footstep on canvas."""
    rustle = apply_fade(generate_swept_noise(rng, 0.2, 1400, 3200, 2000), 0.03, 0.15)
    return _mix_footstep(
        mix_signals(0.8 * synthesize_thud(rng, 90, 0.11), 0.5 * rustle),
        _synthesize_scuff(rng, 1800, 6000),
    )


@register_sound("step_water", FAINT, reverb_seconds=0)
def _synthesize_step_water(rng: Rng) -> Signal:
    """Return the sound of a footstep in shallow water."""
    splash = apply_fade(generate_swept_noise(rng, 0.3, 700, 2200, 1300), 0.015, 0.26)
    drops = (
        delay_signal(
            rng.uniform(0.05, 0.3),
            apply_decay(generate_tone(build_curve(0.06, pitch, pitch * 1.6), (1,)), 0.003),
        )
        for pitch in rng.uniform(500, 1500, 7)
    )
    return mix_signals(splash, 0.3 * mix_signals(*drops))


@register_sound("heartbeat", NORMAL - 3, reverb_seconds=0)
def _synthesize_heartbeat(rng: Rng) -> Signal:
    """Return the sound of one low-passed double heartbeat."""
    beats = mix_signals(
        synthesize_thud(rng, 58, 0.3), delay_signal(0.24, 0.75 * synthesize_thud(rng, 72, 0.24))
    )
    return apply_band_pass(apply_overdrive(beats, 1.8), 35, 260)
