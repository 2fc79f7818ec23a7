"""The contract setup menu, as the host of a lobby uses it."""

from collections.abc import Callable

from game.components.settings import Settings
from game.engine.text import _
from game.ui.scenes.career.contract_setup_scene import ContractSetupScene
from game.ui.scenes.lobby.contract_choice import ContractChoice
from game.ui.scenes.play.play_scene import PlayScene
from game.ui.widgets.list_menu import MenuRow
from game.ui.window import Window


class OfferSetupScene(ContractSetupScene):
    """Passes the selected contract to `on_choose` instead of starting it."""

    def __init__(self, window: Window, on_choose: Callable[[ContractChoice], None]) -> None:
        super().__init__(window, PlayScene)
        self.title, self._on_choose = _("Next contract"), on_choose

    def accept_settings(self, settings: Settings, pays: bool) -> None:
        self._on_choose(ContractChoice(settings, pays))

    def build_accept_row(self, summary: str) -> MenuRow:
        return super().build_accept_row(summary)._replace(label=_("Offer it to the group"))

    def build_bots_row(self) -> MenuRow:
        description = _(
            "Bots fill the seats that no player has. Whoever joins later takes a bot's seat."
        )
        return super().build_bots_row()._replace(label=_("Bots"), description=description)
