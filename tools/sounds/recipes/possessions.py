"""Sounds of cursed possessions."""

import numpy as np

from tools.sounds.bodies import (
    BAR,
    GLASS,
    LATCH,
    PANE,
    PLASTIC,
    WOOD,
    ModalMaterial,
    synthesize_creak,
    synthesize_impact,
    synthesize_rattle,
    synthesize_thud,
)
from tools.sounds.filters import apply_overdrive
from tools.sounds.recipe import LOUD, NORMAL, register_sound
from tools.sounds.sources import (
    generate_crackle,
    generate_noise,
    generate_sawtooth,
    generate_sine,
    generate_swept_noise,
    modulate_randomly,
)
from tools.sounds.timeline import (
    Rng,
    Signal,
    apply_decay,
    apply_fade,
    build_curve,
    count_samples,
    delay_signal,
    mix_signals,
    sequence_signals,
)
from tools.sounds.voice import synthesize_voice, synthesize_whisper

TINE = ModalMaterial((1, 1.002, 2, 5.4), 1.5, 0.04)


@register_sound("card_burn", NORMAL - 3)
def _synthesize_card_burn(rng: Rng) -> Signal:
    """Return the sound of a card that is flicked and burns."""
    flick = apply_decay(generate_noise(rng, 0.09, 900, 5000), 0.004)
    flame = modulate_randomly(
        rng, generate_swept_noise(rng, 1.1, 350, 1300, 700, 400, sharpness=1), 20, 0.5
    )
    return mix_signals(
        0.6 * flick,
        delay_signal(
            0.1, apply_fade(flame + generate_crackle(rng, 1.1, 110, 1500, 7000), 0.12, 0.8)
        ),
    )


@register_sound("planchette", NORMAL - 3, reverb_seconds=0.2)
def _synthesize_planchette(rng: Rng) -> Signal:
    """Return the sound of a planchette that slides over wood and stops."""
    scrape = modulate_randomly(
        rng, generate_swept_noise(rng, 1.4, 500, 950, 600, 1050, 550), 60, 0.6
    )
    grain = synthesize_creak(rng, build_curve(1.3, 35, 80, 40, 90, 30), 330)
    slide = mix_signals(apply_fade(scrape, 0.15, 0.25), 0.5 * grain)
    return mix_signals(slide, delay_signal(1.33, 0.5 * synthesize_impact(rng, WOOD, 380)))


@register_sound("shatter", LOUD - 2, reverb_seconds=0.6)
def _synthesize_shatter(rng: Rng) -> Signal:
    """Return the sound of a pane that breaks into shards."""
    impact = mix_signals(
        synthesize_impact(rng, PANE, 720),
        apply_decay(generate_noise(rng, 0.4, 1200, 9000)),
        synthesize_thud(rng, 150, 0.15),
    )
    shards = 0.6 * synthesize_rattle(rng, GLASS, 2500, 0.35, 22)
    late_shards = 0.25 * synthesize_rattle(rng, GLASS, 3600, 0.6, 9)
    return mix_signals(
        0.8 * apply_overdrive(impact, 2),
        delay_signal(0.04, shards),
        delay_signal(0.35, late_shards),
    )


@register_sound("mirror_hum", NORMAL - 4, reverb_seconds=0.3)
def _synthesize_mirror_hum(rng: Rng) -> Signal:
    """Return the sound of a beating glass-like hum."""
    rim = mix_signals(
        *(modulate_randomly(rng, generate_sine(1.95, pitch), 3, 0.4) for pitch in (523, 527, 740))
    )
    body = generate_sawtooth(build_curve(1.95, 130, 132, 130), 4) + 0.2 * generate_swept_noise(
        rng, 1.95, 2000, 3200, sharpness=6
    )
    return apply_fade(0.4 * rim + body, 0.4, 0.6)


@register_sound("music_box", NORMAL - 1, reverb_seconds=0)
def _synthesize_music_box(rng: Rng) -> Signal:
    """Return the sound of a 4 s music box melody with bass and clockwork."""
    # Two bars of six in A minor. The last note is held, so a replay falls on the beat.
    beat = 1 / 3
    tune = (880, 1319, 1047, 1245, 1319, 988, 1397, 1175, 988, 1047, 831)
    melody = sequence_signals(
        beat, [rng.uniform(0.8, 1) * synthesize_impact(rng, TINE, note) for note in tune]
    )
    bass = sequence_signals(
        3 * beat, [synthesize_impact(rng, TINE, note) for note in (440, 349, 294, 330)]
    )
    clockwork = sequence_signals(beat / 2, [synthesize_impact(rng, LATCH, 2100) for _ in range(24)])
    return apply_fade(
        mix_signals(melody, 0.55 * bass, 0.03 * clockwork)[: count_samples(12 * beat)], 0.0005, 0.03
    )


@register_sound("pin", NORMAL - 4, reverb_seconds=0.2)
def _synthesize_pin(rng: Rng) -> Signal:
    """Return the sound of a pin that is pushed through cloth."""
    threads = generate_crackle(rng, 0.24, 500, 1500, 6000) + 0.5 * generate_swept_noise(
        rng, 0.24, 3500, 1500
    )
    puncture = mix_signals(
        0.6 * synthesize_thud(rng, 190, 0.1), 0.2 * synthesize_impact(rng, BAR, 3100)
    )
    return mix_signals(apply_fade(threads, 0.08, 0.05), delay_signal(0.2, puncture))


@register_sound("paw_curl", NORMAL - 4, reverb_seconds=0.3)
def _synthesize_paw_curl(rng: Rng) -> Signal:
    """Return the sound of five cracking knuckles over a creak."""
    knuckles = (
        delay_signal(
            start,
            mix_signals(
                synthesize_impact(rng, WOOD, pitch),
                synthesize_rattle(rng, PLASTIC, 2 * pitch, 0.04, 3),
            ),
        )
        for start, pitch in ((0.1, 900), (0.34, 720), (0.47, 1050), (0.8, 640), (0.88, 820))
    )
    return mix_signals(0.5 * synthesize_creak(rng, build_curve(0.95, 25, 60, 35), 560), *knuckles)


@register_sound("revive", reverb_seconds=1.2)
def _synthesize_revive(rng: Rng) -> Signal:
    """Return the sound of a gasp, a swelling chord and a heartbeat."""
    voiced = synthesize_voice(rng, build_curve(0.55, 170, 270), "oae", 0.8)
    gasp = apply_fade(synthesize_whisper(rng, 0.55, "oae") + 0.25 * voiced, 0.25, 0.06)
    chord = [
        generate_sawtooth(modulate_randomly(rng, build_curve(2.0, pitch, pitch), 4, 0.005), 5)
        for pitch in (147, 220, 370, 587)
    ]
    swell = apply_fade(np.mean(chord, axis=0), 1.0, 0.9)
    return mix_signals(
        gasp,
        delay_signal(0.4, 0.7 * swell),
        delay_signal(0.6, 0.6 * synthesize_thud(rng, 60, 0.25)),
    )
