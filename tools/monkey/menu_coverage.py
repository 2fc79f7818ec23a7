"""Tracks which menu buttons the monkey has pressed, and which menus they opened."""

from game.ui.widgets.menu import Menu
from game.ui.window import Scene

_MAX_DISTINCT_BUTTONS = 16  # a longer menu is a list of similar rows, so its first two cover it


class MenuCoverage:
    """Finds the buttons that have never been pressed, or that lead to a menu with one."""

    def __init__(self) -> None:
        self._button_counts: dict[type[Scene], int] = {}
        self._pressed_buttons: set[tuple[type[Scene], int]] = set()
        self._opened_types: dict[tuple[type[Scene], int], type[Scene]] = {}

    def record_press(self, menu: Menu, index: int) -> None:
        """Record a press of button `index` of `menu`."""
        self._pressed_buttons.add((type(menu), index))

    def record_result(self, menu: Menu, index: int, scenes: list[Scene]) -> None:
        """Record which scene button `index` of `menu` opened, given the stack `scenes` after it."""
        if scenes[-2:-1] == [menu]:
            self._opened_types[type(menu), index] = type(scenes[-1])

    def list_uncovered_indices(self, menu: Menu) -> list[int]:
        """Return the indices of the buttons of `menu` that lead to something untried."""
        self._button_counts[type(menu)] = len(menu.buttons)
        return self._list_uncovered_indices(type(menu), frozenset())

    def _list_uncovered_indices(
        self, menu_type: type[Scene], ancestors: frozenset[type[Scene]]
    ) -> list[int]:
        """Implement `list_uncovered_indices`. The search does not return to `ancestors`."""
        if menu_type in ancestors or not issubclass(menu_type, Menu):
            return []
        indices = range(self._button_counts.get(menu_type, 1))
        if len(indices) > _MAX_DISTINCT_BUTTONS:
            indices = range(2)
        return [
            index
            for index in indices
            if (menu_type, index) not in self._pressed_buttons
            or self._list_uncovered_indices(
                self._opened_types.get((menu_type, index), Scene), ancestors | {menu_type}
            )
        ]
