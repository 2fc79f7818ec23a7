"""The dialog shown when a mod raises an exception during play."""

from game.engine.errors import ModFailure
from game.engine.text import _
from game.ui.render import theme
from game.ui.render.ui_painter import UiPainter
from game.ui.scenes.play.play_scene import PlayScene
from game.ui.widgets.dialog import Dialog
from game.ui.window import Window


class ModFailureScene(Dialog):
    """Reports `failure`. If a contract is running, halts it and saves its recording.

    The scene is opaque, because drawing the scene below may be what fails.
    """

    is_overlay = False

    def __init__(self, window: Window, failure: ModFailure) -> None:
        text = failure.message
        if play_scene := next(
            (scene for scene in window.scenes if isinstance(scene, PlayScene)), None
        ):
            play_scene.session.is_halted = True
            play_scene.device_input.release_all()
            play_scene.active_contract.record_active_exception()
            text += f"\n\n{play_scene.active_contract.save_recording()}"
        choices = [(_("Try to go on"), None), (_("Leave it"), self._close_failed_scene)]
        if reload_mods := getattr(play_scene, "reload", None):
            choices.insert(0, (_("Reload the mods"), reload_mods))
        super().__init__(window, _("The mod {name} failed", name=failure.mod), text, *choices)
        self.play_scene = play_scene

    def close(self) -> None:
        """Resume the halted session."""
        if self.play_scene:
            self.play_scene.session.is_halted = False

    def _close_failed_scene(self) -> None:
        """Close the contract's scene, or the top scene if no contract is running."""
        self.window.pop_scene(self.play_scene)

    def draw(self, painter: UiPainter, dt: float) -> None:
        """Draw the dialog on a plain background."""
        painter.draw_list.fill(theme.BACKGROUND)
        super().draw(painter, dt)
