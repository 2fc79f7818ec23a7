"""The drawing interface for render layers, and the hook that registers them."""

from collections.abc import Callable, Sequence
from typing import Protocol

from game.components.light import Color
from game.engine.geometry import Point
from game.engine.rules import Hook
from game.engine.world import Entity, World


class Canvas(Protocol):
    """The drawing target of a layer. Units are metres, and other floors are not drawn."""

    @property
    def viewer(self) -> Entity:
        """The investigator from whose viewpoint the frame is rendered."""

    @property
    def sees_all(self) -> bool:
        """Whether visibility checks are disabled, as in the lab's full view and in a replay."""

    @property
    def calm(self) -> bool:
        """Whether the player disabled flashing and shaking. If so, draw a steady equivalent."""

    def sees(self, at: Point) -> bool:
        """Return whether the point `at` is visible. Call it before drawing what walls hide."""

    def pose(self, entity: Entity) -> tuple[Point, float]:
        """Return the position and facing (degrees) of `entity`, interpolated between ticks."""

    def sprite(
        self, art: str, at: Point, width: float, degrees: float = 0, opacity: float = 1
    ) -> None:
        """Draw the image `art` centered on `at`, rotated by `degrees`, with `opacity` 0 to 1."""

    def ring(self, at: Point, radius: float, color: Color) -> None:
        """Draw the outline of a circle of `radius` centered on `at`."""

    def line(self, start: Point, end: Point, color: Color) -> None:
        """Draw a line segment from `start` to `end`."""

    def label(self, at: Point, text: str, color: Color) -> None:
        """Draw `text` at the point `at`."""

    def panel(self, title: str, lines: Sequence[str]) -> None:
        """Add a text panel with `title` and `lines` to the side of the HUD."""


# Called on every frame, in the order registered. A layer reads the world and never changes it.
LAYERS: Hook[Callable[[World, Canvas], None]] = Hook("layers")
