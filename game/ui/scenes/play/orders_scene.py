"""The menu for giving orders to the bots."""

from collections.abc import Callable
from functools import partial

from game.bots.jobs import orders
from game.bots.team import ALL_BOTS
from game.components.bots import Bot, BotBlackboard
from game.components.gear import Gear, GearDefinition
from game.components.investigator import Alive
from game.engine.text import _
from game.engine.world import World
from game.systems.investigator.team import get_investigators_by_name
from game.systems.queries import is_in_truck
from game.ui.hud.player_labels import get_call_sign
from game.ui.input.device_input import DeviceInput
from game.ui.render.ui_painter import UiPainter, render_key_prompts
from game.ui.widgets.contract_menu import ContractMenu
from game.ui.widgets.list_menu import cycle_option
from game.ui.widgets.menu import build_button_column, draw_menu_frame
from game.ui.window import Window

_WIDTH = 440


def list_living_bot_names(world: World) -> list[str]:
    """Return the names of the bots that are alive."""
    team = get_investigators_by_name(world).items()
    return [name for name, member in team if world.has(member, Bot) and world.has(member, Alive)]


def _list_placeable_gear(world: World) -> list[str]:
    """Return the ids of the gear types that bots can place, without flashlights.

    Gear that they carry comes first, then gear that they left on the site or that is in the truck.
    """
    carried_ids = [
        gear.kind for _item, gear in world.each(Gear) if gear.holder and world.has(gear.holder, Bot)
    ]
    unheld_ids = [
        gear.kind
        for item, gear in world.each(Gear)
        if not gear.holder
        and (item in world.single(BotBlackboard).dropped_gear or is_in_truck(world, item))
    ]
    gear_definitions = world.table(GearDefinition)
    return [
        gear_id
        for gear_id in dict.fromkeys((*carried_ids, *unheld_ids))
        if not gear_definitions[gear_id].flashlight
    ]


class OrdersScene(ContractMenu):
    """Selects an order, its recipient and the gear to place, and sends an `order` command."""

    def __init__(self, window: Window, device_input: DeviceInput) -> None:
        super().__init__(window, device_input)
        self.gear_ids, self.recipient_name = _list_placeable_gear(self.world), ALL_BOTS
        self.selected_gear_id = next(iter(self.gear_ids), "")

    def handle_key(self, scancode: int) -> None:
        """Close on the key that opens this menu, and handle other keys as a menu."""
        if self.key_bindings.action_by_scancode.get(scancode) == "orders":
            self.go_back()
        else:
            super().handle_key(scancode)

    def _send_order(self, order: str) -> None:
        """Close the menu and send `order` to the selected recipient."""
        self.window.pop_scene()
        self.device_input.submit_press(
            "order", order, self.recipient_name, *[self.selected_gear_id] * (order == orders.PLACE)
        )

    def _cycle_recipient(self, delta: int = 1) -> None:
        """Select the recipient `delta` steps away among everyone and each living bot."""
        self.recipient_name = cycle_option(
            [ALL_BOTS, *list_living_bot_names(self.world)], self.recipient_name, delta
        )

    def _cycle_gear(self, delta: int) -> None:
        """Select the gear type `delta` steps away."""
        self.selected_gear_id = cycle_option(self.gear_ids, self.selected_gear_id, delta)

    def draw(self, painter: UiPainter, dt: float) -> None:
        """Draw the orders, the recipient selector and the key hints."""
        world = self.world
        if self.recipient_name not in list_living_bot_names(world):  # it died, or a player came
            self.recipient_name = ALL_BOTS
        labels = {
            orders.FOLLOW: _("Follow me"),
            orders.WAIT: _("Wait there"),
            orders.SEARCH: _("Search on your own"),
            orders.TRUCK: _("Back to the truck"),
        }
        if self.selected_gear_id:
            place_label = _(
                "Place here: {tool}",
                tool=_(world.table(GearDefinition)[self.selected_gear_id].name),
            )
            labels[orders.PLACE] = f"‹  {place_label}  ›"
        recipient = get_investigators_by_name(world).get(self.recipient_name)
        recipient_label = _(
            "To: {whom}", whom=get_call_sign(world, recipient) if recipient else _("everyone")
        )
        items: list[tuple[str, Callable[[], object]]] = [
            *((label, partial(self._send_order, order)) for order, label in labels.items()),
            (f"‹  {recipient_label}  ›", self._cycle_recipient),
        ]
        buttons = build_button_column(40, painter.height / 2 - 26 * len(items), _WIDTH, *items)
        for button in buttons:
            button.on_adjust = self._cycle_recipient
        if self.selected_gear_id:
            buttons[-2].on_adjust = self._cycle_gear
        frame = draw_menu_frame(painter, _("Orders"), buttons[0].rect.union(buttons[-1].rect))
        self.draw_buttons(painter, buttons)
        key_hints = (
            (self.key_bindings.get_label("choose"), _("Choose and change")),
            (self.key_bindings.get_label("accept"), _("Accept")),
            (self.key_bindings.get_label("back"), _("Back")),
        )
        painter.draw_surface(
            render_key_prompts(painter.art_library, painter.scale, key_hints),
            (frame.x, frame.bottom + 8),
        )
