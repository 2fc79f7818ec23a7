"""The accessibility preferences that rendering and the HUD read."""

from dataclasses import dataclass


@dataclass(frozen=True)
class AccessibilitySettings:
    """An immutable copy of the accessibility preferences, replaced when one of them changes."""

    reduces_flashing: bool = False  # disables flashing and shaking
    brightness_percent: int = 100
    shows_captions: bool = True
