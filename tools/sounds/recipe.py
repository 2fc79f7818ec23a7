"""The registry of sound recipes, and the loudness levels that they use."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tools.sounds.timeline import Rng, Signal

type Synthesizer = Callable[[Rng], Signal]

# Decibels relative to full scale, as `mastering.measure_loudness` reports them.
LOUD = -15.0
NORMAL = -20.0
QUIET = -26.0
FAINT = -31.0
BACKGROUND = -38.0


@dataclass(frozen=True)
class Recipe:
    """The synthesizer of one sound, and its mastering parameters."""

    sound_id: str
    synthesizer: Synthesizer
    loudness_db: float
    reverb_seconds: float  # 0 is dry
    is_loop: bool

    def synthesize_signal(self) -> Signal:
        """Return the unmastered signal.

        The generator is seeded from `sound_id`, so adding a sound changes no other.
        """
        return self.synthesizer(np.random.default_rng(zlib.crc32(self.sound_id.encode())))


RECIPES: dict[str, Recipe] = {}


def register_sound(
    sound_id: str,
    loudness_db: float = NORMAL,
    *,
    reverb_seconds: float = 0.45,
    is_loop: bool = False,
) -> Callable[[Synthesizer], Synthesizer]:
    """Return a decorator that registers a synthesizer as `sound_id`. A loop gets no reverb."""

    def add_recipe(synthesizer: Synthesizer) -> Synthesizer:
        """Add `synthesizer` to `RECIPES`, and return it unchanged."""
        RECIPES[sound_id] = Recipe(sound_id, synthesizer, loudness_db, reverb_seconds, is_loop)
        return synthesizer

    return add_recipe
