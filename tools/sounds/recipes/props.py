"""Sounds of thrown props in flight and on landing."""

from tools.sounds.bodies import (
    CERAMIC,
    GLASS,
    METAL,
    WOOD,
    ModalMaterial,
    synthesize_bounce,
    synthesize_rattle,
    synthesize_thud,
)
from tools.sounds.recipe import NORMAL, QUIET, register_sound
from tools.sounds.sources import generate_noise, generate_swept_noise
from tools.sounds.timeline import Rng, Signal, apply_decay, apply_fade, delay_signal, mix_signals


def _synthesize_landing(
    rng: Rng, material: ModalMaterial, pitch: float, bounce_count: int
) -> Signal:
    """Return a thud and `bounce_count` impacts on `material` at `pitch` hertz."""
    return mix_signals(
        synthesize_bounce(rng, material, pitch, 0.15, bounce_count),
        0.45 * synthesize_thud(rng, 120, 0.13),
    )


@register_sound("whoosh", QUIET)
def _synthesize_whoosh(rng: Rng) -> Signal:
    """Return the sound of an object that flies through the air."""
    return apply_fade(generate_swept_noise(rng, 0.4, 300, 1300, 900, 350, sharpness=3), 0.13, 0.26)


@register_sound("land_ceramic")
def _synthesize_land_ceramic(rng: Rng) -> Signal:
    """Return the sound of a ceramic prop that lands and rattles."""
    return mix_signals(
        _synthesize_landing(rng, CERAMIC, 1180, 7),
        delay_signal(0.3, 0.1 * synthesize_rattle(rng, CERAMIC, 1700, 0.25, 7)),
    )


@register_sound("land_glass")
def _synthesize_land_glass(rng: Rng) -> Signal:
    """Return the sound of a glass prop that lands."""
    return _synthesize_landing(rng, GLASS, 2050, 5)


@register_sound("land_metal")
def _synthesize_land_metal(rng: Rng) -> Signal:
    """Return the sound of a metal prop that lands."""
    return _synthesize_landing(rng, METAL, 520, 6)


@register_sound("land_wood")
def _synthesize_land_wood(rng: Rng) -> Signal:
    """Return the sound of a wooden prop that lands."""
    return _synthesize_landing(rng, WOOD, 390, 4)


@register_sound("land_soft", NORMAL - 3)
def _synthesize_land_soft(rng: Rng) -> Signal:
    """Return the sound of a soft prop that lands."""
    cloth = apply_decay(generate_noise(rng, 0.3, 300, 1800), 0.01)
    return mix_signals(
        synthesize_thud(rng, 105, 0.22),
        0.6 * cloth,
        delay_signal(0.13, 0.25 * synthesize_thud(rng, 125, 0.15)),
    )
