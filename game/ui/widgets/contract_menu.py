"""The base scene for menus over a contract, which may run or be replaced while they are open."""

from game.engine.world import Entity, World
from game.ui.input.device_input import DeviceInput
from game.ui.widgets.menu import Menu
from game.ui.window import Window


class ContractMenu(Menu):
    """An overlay that reads the current world, and submits actions through `device_input`."""

    is_overlay = supports_text_scaling = True

    def __init__(self, window: Window, device_input: DeviceInput) -> None:
        super().__init__(window)
        self.device_input = device_input

    @property
    def world(self) -> World:
        """The session's current world. Do not store it."""
        return self.device_input.session.world

    @property
    def investigator(self) -> Entity:
        """The investigator that the local seat controls."""
        return self.device_input.investigator
