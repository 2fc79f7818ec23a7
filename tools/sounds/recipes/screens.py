"""Sounds of menus, the journal and the end of a contract."""

from tools.sounds.bodies import (
    BAR,
    BELL,
    METAL,
    PLASTIC,
    WOOD,
    synthesize_bounce,
    synthesize_impact,
    synthesize_rattle,
)
from tools.sounds.filters import apply_band_pass, apply_overdrive
from tools.sounds.recipe import FAINT, QUIET, register_sound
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
    apply_envelope,
    apply_fade,
    build_curve,
    delay_signal,
    mix_signals,
    normalize_peak,
    sequence_signals,
)


def _synthesize_melody(rng: Rng, interval_seconds: float, *pitches: float) -> Signal:
    """Return `pitches`, in hertz, struck on a metal bar `interval_seconds` apart."""
    return sequence_signals(
        interval_seconds, [synthesize_impact(rng, BAR, pitch) for pitch in pitches]
    )


def _synthesize_chord(rng: Rng, *pitches: float) -> Signal:
    """Return a soft 1.9 s chord of `pitches`, in hertz."""
    sustained = mix_signals(
        *(
            generate_sawtooth(modulate_randomly(rng, build_curve(1.9, pitch, pitch), 4, 0.004), 5)
            for pitch in pitches
        )
    )
    return 0.3 * apply_fade(normalize_peak(sustained), 0.3, 1.5)


@register_sound("menu_move", FAINT, reverb_seconds=0.15)
def _synthesize_menu_move(rng: Rng) -> Signal:
    """Return the tick of a menu selection."""
    return mix_signals(
        synthesize_impact(rng, WOOD, 640), 0.2 * synthesize_impact(rng, PLASTIC, 1900)
    )


@register_sound("menu_accept", QUIET)
def _synthesize_menu_accept(rng: Rng) -> Signal:
    """Return the sound of two rising notes."""
    return mix_signals(
        0.5 * synthesize_impact(rng, WOOD, 440), _synthesize_melody(rng, 0.07, 440, 659)
    )


@register_sound("page", QUIET - 2, reverb_seconds=0.15)
def _synthesize_page(rng: Rng) -> Signal:
    """Return the sound of a page that is turned."""
    paper = modulate_randomly(rng, generate_swept_noise(rng, 0.3, 1400, 3600, 2000), 40, 0.7)
    crinkle = generate_crackle(rng, 0.3, 250, 1800, 7000)
    flap = apply_decay(generate_noise(rng, 0.12, 300, 2500), 0.004)
    return mix_signals(
        apply_fade(paper + 0.7 * crinkle, 0.08, 0.14), delay_signal(0.24, 0.7 * flap)
    )


@register_sound("pencil", QUIET - 3, reverb_seconds=0.12)
def _synthesize_pencil(rng: Rng) -> Signal:
    """Return the sound of two pencil strokes."""
    strokes = [
        apply_fade(
            modulate_randomly(rng, generate_swept_noise(rng, seconds, *centers_hertz), 220, 0.9),
            0.012,
            0.05,
        )
        for seconds, centers_hertz in ((0.09, (3200, 2300)), (0.17, (2500, 4600)))
    ]
    return mix_signals(0.4 * synthesize_impact(rng, PLASTIC, 800), sequence_signals(0.12, strokes))


@register_sound("verdict_right", reverb_seconds=1.4)
def _synthesize_verdict_right(rng: Rng) -> Signal:
    """Return the sound of a rising major arpeggio and chord."""
    return mix_signals(
        _synthesize_melody(rng, 0.14, 294, 440, 587, 740, 880),
        delay_signal(0.2, _synthesize_chord(rng, 147, 220, 370)),
    )


@register_sound("verdict_wrong", reverb_seconds=1.4)
def _synthesize_verdict_wrong(rng: Rng) -> Signal:
    """Return the sound of three falling notes, a bell and a dissonant chord."""
    toll = mix_signals(
        0.6 * synthesize_impact(rng, BELL, 147), _synthesize_chord(rng, 73.4, 104, 156)
    )
    return mix_signals(_synthesize_melody(rng, 0.26, 349, 311, 208), delay_signal(0.52, toll))


@register_sound("engine", reverb_seconds=0.3)
def _synthesize_engine(rng: Rng) -> Signal:
    """Return the sound of a truck that starts and drives away."""
    starter = generate_sawtooth(build_curve(0.7, 130, 175, 190), 14) * (
        1 + 0.8 * generate_sine(0.7, 8)
    )
    # The firing rate as the engine starts, idles, accelerates and changes gear.
    firing = modulate_randomly(
        rng, build_curve(4.0, 26, 58, 36, 44, 62, 80, 54, 66, 76, 82), 20, 0.05
    )
    pistons = generate_sawtooth(firing)
    exhaust = apply_overdrive(pistons * (1 + generate_noise(rng, 4.0, 100, 1800)), 2)
    gravel = apply_envelope(generate_crackle(rng, 4.0, 700, 700, 3500), 0, 0, 1, 0.4, 0)
    departure = apply_envelope(
        apply_band_pass(exhaust, 55, 900) + 0.3 * gravel, 1, 0.9, 1, 0.5, 0.2, 0.05
    )
    return mix_signals(
        0.3 * apply_fade(starter, 0.02, 0.15), delay_signal(0.55, apply_fade(departure, 0.08, 0.8))
    )


@register_sound("objective", QUIET, reverb_seconds=0.8)
def _synthesize_objective(rng: Rng) -> Signal:
    """Return the two-note chime of a completed objective."""
    return _synthesize_melody(rng, 0.16, 587, 880)


@register_sound("ping", QUIET, reverb_seconds=0.5)
def _synthesize_ping(rng: Rng) -> Signal:
    """Return the two quick high notes of a teammate's marker."""
    return _synthesize_melody(rng, 0.06, 1175, 1568)


@register_sound("chat", QUIET - 3, reverb_seconds=0.15)
def _synthesize_chat(rng: Rng) -> Signal:
    """Return the soft double knock of a message from the group."""
    return sequence_signals(0.08, [synthesize_impact(rng, WOOD, pitch) for pitch in (780, 1040)])


@register_sound("coins", QUIET + 1, reverb_seconds=0.2)
def _synthesize_coins(rng: Rng) -> Signal:
    """Return the sound of coins that jingle and drop."""
    return mix_signals(
        synthesize_rattle(rng, METAL, 2300, 0.3, 8),
        delay_signal(0.3, 0.7 * synthesize_bounce(rng, METAL, 2700, 0.1, 5)),
    )
