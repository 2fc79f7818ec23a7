"""The introduction to the career, shown after the first paid contract."""

from collections.abc import Callable

from game.components.gear import GearDefinition
from game.components.ghost import GhostType
from game.components.settings import Difficulty
from game.engine.text import _
from game.ui.scenes.career.career_scene import CareerScene, format_money_and_level
from game.ui.scenes.career.contract_setup_scene import ContractSetupScene
from game.ui.scenes.career.loadout_scene import LoadoutScene
from game.ui.scenes.play.play_scene import PlayScene
from game.ui.widgets.list_menu import ListMenu, MenuRow
from game.ui.window import Window


class CareerIntroductionScene(ListMenu):
    """A menu that introduces the shop, the other maps and the career screen."""

    def __init__(self, window: Window) -> None:
        super().__init__(window, _("That was your first night of many"))

    def get_status_text(self) -> str:
        return format_money_and_level(self.window.career)

    def _open_contract_setup(self) -> None:
        """Replace this scene with the contract setup scene."""
        self.window.pop_scene()
        self.window.push_scene(ContractSetupScene(self.window, PlayScene))

    def _build_scene_opener(
        self, scene_factory: Callable[[Window], ListMenu]
    ) -> Callable[[], None]:
        """Return a callback that pushes the scene built by `scene_factory`."""
        return lambda: self.push_scene(scene_factory(self.window))

    def get_rows(self) -> list[MenuRow]:
        rules = self.window.rules
        purchasable_gear = [
            gear
            for gear in rules.table(GearDefinition).values()
            if not gear.cursed and not gear.supplied
        ]
        shop_description = _(
            "The right ghost, objectives and photos all pay. There are {tools} more tools to buy, "
            "from medication to the crucifix, and better tiers of them all.",
            tools=len(purchasable_gear),
        )
        maps_description = _(
            "There are {places} places and {difficulties} difficulties. The larger and the harder "
            "pay more.",
            places=len(rules.maps),
            difficulties=len(rules.table(Difficulty)),
        )
        career_description = _(
            "You have met one type of ghost out of {types}. Each day also brings new tasks.",
            types=len(rules.table(GhostType)),
        )
        return [
            MenuRow(
                _("Spend your pay"),
                "",
                self._build_scene_opener(LoadoutScene),
                None,
                shop_description,
                "gear/crucifix",
            ),
            MenuRow(
                _("Choose the next place"),
                "",
                self._open_contract_setup,
                None,
                maps_description,
                "screens/icon",
            ),
            MenuRow(
                _("See your career"),
                "",
                self._build_scene_opener(CareerScene),
                None,
                career_description,
                "screens/star",
            ),
            MenuRow(_("Main menu"), on_press=self.go_back),
        ]
