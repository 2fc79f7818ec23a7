"""The menu of actions that have no gamepad button."""

from collections.abc import Callable
from functools import partial

from game.engine.text import _
from game.ui.render.ui_painter import UiPainter
from game.ui.widgets.list_menu import ListMenu, MenuRow
from game.ui.widgets.menu import dim_background
from game.ui.window import Window


class MoreActionsScene(ListMenu):
    """Lists the actions with no gamepad button, and passes the selected one to `on_action`.

    `is_shared` selects the actions of a shared contract.
    """

    is_overlay = True

    def __init__(
        self, window: Window, on_action: Callable[[str], None], is_shared: bool = False
    ) -> None:
        super().__init__(window, _("More actions"))
        self._on_action, self._is_shared = on_action, is_shared

    def _select_action(self, action: str) -> None:
        """Close the menu and perform `action`."""
        self.window.pop_scene()
        self._on_action(action)

    def get_rows(self) -> list[MenuRow]:
        return [
            MenuRow(
                self.key_bindings.get_description(action, self._is_shared),
                on_press=partial(self._select_action, action),
            )
            for action in self.key_bindings.list_actions_without_button(self._is_shared)
        ]

    def draw_background(self, painter: UiPainter) -> None:
        """Dim the game instead of covering it."""
        dim_background(painter)
