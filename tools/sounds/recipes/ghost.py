"""Sounds of the ghost's steps, voice and hunts."""

from tools.sounds.bodies import (
    BELL,
    METAL,
    WOOD,
    synthesize_impact,
    synthesize_rattle,
    synthesize_thud,
)
from tools.sounds.filters import apply_overdrive
from tools.sounds.recipe import LOUD, NORMAL, register_sound
from tools.sounds.sources import (
    generate_noise,
    generate_sawtooth,
    generate_swept_noise,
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
    normalize_peak,
)
from tools.sounds.voice import synthesize_voice, synthesize_whisper


def _synthesize_voice_cluster(rng: Rng, pitch_curve: Signal, vowels: str, rasp: float) -> Signal:
    """Return three dissonant voices: at `pitch_curve`, a semitone above and a tritone above."""
    return normalize_peak(
        mix_signals(
            *(synthesize_voice(rng, pitch_curve * ratio, vowels, rasp) for ratio in (1, 1.06, 1.41))
        )
    )


@register_sound("ghost_step", NORMAL + 1, reverb_seconds=0.25)
def _synthesize_ghost_step(rng: Rng) -> Signal:
    """Return the sound of one heavy footstep of the ghost."""
    # Short, so that a fast ghost's steps can still be counted.
    heel = apply_overdrive(
        mix_signals(synthesize_thud(rng, 62, 0.28), 0.6 * synthesize_impact(rng, WOOD, 125)), 2
    )
    grit = apply_decay(generate_noise(rng, 0.16, 400, 2200), 0.004)
    return mix_signals(heel, 0.7 * synthesize_impact(rng, WOOD, 280), 0.5 * grit)


@register_sound("manifest", reverb_seconds=1.1)
def _synthesize_manifest(rng: Rng) -> Signal:
    """Return the sound of a swelling breath over rising voices."""
    breath = synthesize_whisper(rng, 2.6, "uoaaei") + 0.5 * generate_swept_noise(
        rng, 2.6, 250, 600, 2800
    )
    undertone = _synthesize_voice_cluster(rng, build_curve(2.6, 70, 82, 110, 175), "uoa", 0.5)
    return apply_fade(apply_envelope(breath + 0.45 * undertone, 0.12, 0.25, 0.55, 1), 0.2, 0.15)


@register_sound("hiss", NORMAL + 2, reverb_seconds=0.7)
def _synthesize_hiss(rng: Rng) -> Signal:
    """Return the sound of a sharp hiss."""
    sibilance = modulate_randomly(
        rng, generate_swept_noise(rng, 1.2, 3800, 5600, 4200, sharpness=3), 40, 0.4
    )
    return apply_fade(synthesize_whisper(rng, 1.2, "aeei") + 0.8 * sibilance, 0.04, 0.85)


@register_sound("hunt_start", LOUD, reverb_seconds=1.6)
def _synthesize_hunt_start(rng: Rng) -> Signal:
    """Return the sound of a shriek over a low impact and a bell."""
    shriek = _synthesize_voice_cluster(rng, build_curve(1.9, 520, 760, 790, 740, 610), "aeia", 0.45)
    impact = apply_overdrive(
        mix_signals(synthesize_thud(rng, 48, 1.8), 0.6 * synthesize_impact(rng, METAL, 92)), 2
    )
    return mix_signals(
        impact, 0.3 * synthesize_impact(rng, BELL, 138), 0.8 * apply_fade(shriek, 0.06, 1.5)
    )


@register_sound("hunt_end", NORMAL - 2, reverb_seconds=1.5)
def _synthesize_hunt_end(rng: Rng) -> Signal:
    """Return the sound of a falling sigh over a resolving chord."""
    sigh = synthesize_whisper(rng, 2.2, "eaou") + 0.7 * generate_swept_noise(
        rng, 2.2, 1800, 600, 250, 120
    )
    chord = generate_sawtooth(build_curve(2.2, 156, 116, 110, 110, 110), 5) + generate_sawtooth(
        build_curve(2.2, 165, 165), 3
    )
    return apply_fade(sigh + 0.15 * chord, 0.15, 1.9)


@register_sound("ghost_voice", NORMAL + 1, reverb_seconds=0.6)
def _synthesize_ghost_voice(rng: Rng) -> Signal:
    """Return the ghost's low groan during a hunt."""
    pitch = build_curve(2.3, 84, 112, 128, 116, 121, 92, 66)
    voices = synthesize_voice(rng, pitch, "uoaaou", 0.8) + 0.4 * synthesize_voice(
        rng, pitch * 1.43, "ouaeou", 0.5
    )
    return apply_fade(
        apply_overdrive(voices + 0.15 * synthesize_whisper(rng, 2.3, "oaeau"), 1.6), 0.35, 0.7
    )


@register_sound("death", LOUD, reverb_seconds=1.3)
def _synthesize_death(rng: Rng) -> Signal:
    """Return the sound of a scream, cracking bones, a fall and a last breath."""
    scream = apply_overdrive(
        _synthesize_voice_cluster(rng, build_curve(1.4, 300, 560, 610, 520, 240), "eaaao", 0.8), 2
    )
    bones = synthesize_rattle(rng, WOOD, 750, 0.1, 7)
    fall = mix_signals(
        synthesize_thud(rng, 55, 0.9), delay_signal(0.2, 0.5 * synthesize_thud(rng, 80, 0.4))
    )
    last_breath = apply_fade(synthesize_whisper(rng, 1.3, "aou"), 0.2, 1.0)
    return mix_signals(
        synthesize_thud(rng, 50, 1.0),
        0.7 * apply_fade(scream, 0.03, 0.3),
        delay_signal(1.15, 0.8 * bones),
        delay_signal(1.55, fall),
        delay_signal(1.8, 0.2 * last_breath),
    )
