"""The simulation speed control of the lab and of replays."""

from game.engine.text import _, format_number

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0)


class SpeedControl:
    """A time scale selected from `SPEEDS`, and a pause flag."""

    def __init__(self) -> None:
        self.is_paused = False
        self.selected_speed = 1.0

    @property
    def speed(self) -> float:
        """The effective time scale, which is 0 while paused."""
        return 0.0 if self.is_paused else self.selected_speed

    @property
    def label(self) -> str:
        """The translated text for the current speed."""
        return _("paused") if self.is_paused else f"×{format_number(self.selected_speed)}"

    def toggle_pause(self) -> None:
        """Pause or resume, keeping the selected speed."""
        self.is_paused = not self.is_paused

    def shift_speed(self, step_count: int) -> None:
        """Move the selection by `step_count` entries of `SPEEDS`, clamped to its ends."""
        self.selected_speed = SPEEDS[
            max(0, min(len(SPEEDS) - 1, SPEEDS.index(self.selected_speed) + step_count))
        ]
