"""The shop, where the player buys, sells and upgrades gear."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from game.career.profile import Profile
from game.engine.text import _
from game.ui.render import theme
from game.ui.scenes.career.career_scene import format_money_and_level
from game.ui.widgets.dialog import Dialog
from game.ui.widgets.list_menu import ListMenu, MenuRow
from game.ui.window import Window

type _Validator = Callable[[Profile, str], str | None]
type _Change = Callable[[str, Profile], Profile]


class LoadoutScene(ListMenu):
    """Lists the gear for sale. Purchases, sales and upgrades need confirmation.

    A purchase can be undone for its full price until the scene closes.
    """

    def __init__(self, window: Window) -> None:
        super().__init__(window, _("Loadout"))
        self.career, self.shop = window.career, window.career.shop
        self.career.store.refresh()
        self._last_error = -1, ""  # A row index, and the error message of its last transaction.
        # The number of items bought since the scene opened, by gear id.
        self._returnable_counts: Counter[str] = Counter()

    def close(self) -> None:
        """Record the purchases that were not undone, so that only those advance a daily task."""
        if purchase_count := self._returnable_counts.total():
            self.career.store.refresh()
            previous_xp = self.career.profile.xp
            self.career.update_profile(partial(self.shop.record_purchases, purchase_count))
            if task_pay := self.career.profile.xp - previous_xp:
                self.window.notices.append(_("A task is done: ${pay}.", pay=task_pay))

    def get_status_text(self) -> str:
        return format_money_and_level(self.career)

    def get_key_hints(self) -> list[tuple[str, str]]:
        is_returnable = (
            self._returnable_counts[list(self.shop.gear_definitions)[self.focused_index]] > 0
        )
        return [
            (_("Right"), _("Buy")),
            (_("Left"), _("Undo purchase") if is_returnable else _("Sell")),
            (self.key_bindings.get_label("accept"), _("Next tier")),
            (self.key_bindings.get_label("back"), _("Back")),
        ]

    def get_rows(self) -> list[MenuRow]:
        profile = self.career.profile
        return [self._build_row(profile, gear_id) for gear_id in self.shop.gear_definitions]

    def _build_row(self, profile: Profile, gear_id: str) -> MenuRow:
        """Return the row with the owned count, tier and prices of `gear_id`."""
        definition, shop = self.shop.gear_definitions[gear_id], self.shop
        lines = [
            _(definition.hint),
            "",
            _(
                "${price} each. Sold back for ${refund}.",
                price=definition.price,
                refund=shop.compute_resale_price(gear_id),
            ),
            _(
                "Free: {free}. The truck holds {most}.",
                free=definition.supplied,
                most=definition.most,
            ),
        ]
        if tier_requirements := shop.get_upgrade_terms(profile, gear_id):
            lines.append(
                _(
                    "Next tier: ${price}, from level {level}.",
                    level=tier_requirements[0],
                    price=tier_requirements[1],
                )
            )
        return MenuRow(
            _("{tool}, tier {tier}", tool=_(definition.name), tier=shop.get_tier(profile, gear_id)),
            str(shop.get_owned_count(profile, gear_id)),
            partial(self._offer_upgrade, gear_id),
            partial(self._adjust_quantity, gear_id),
            "\n".join(lines),
            definition.art or f"gear/{gear_id}",
        )

    def _validate_transaction(self, find_error: _Validator, gear_id: str) -> bool:
        """Return whether the stored profile passes `find_error`, and show the error otherwise."""
        self.career.store.refresh()  # Another game process may have changed the profile.
        error_message = find_error(self.career.profile, gear_id)
        self._last_error = self.focused_index, error_message or ""
        if error_message:
            self.window.audio.play_sound("refuse")
        return not error_message

    def _apply_transaction(
        self, find_error: _Validator, change: _Change, gear_id: str, returnable_delta: int = 0
    ) -> None:
        """Validate again, apply `change`, and add `returnable_delta` to the returnable count."""
        if self._validate_transaction(find_error, gear_id):
            self.window.audio.play_sound("coins")
            self.career.update_profile(partial(change, gear_id))
            self._returnable_counts[gear_id] += returnable_delta

    def _open_confirmation(
        self, title: str, text: str, confirm_label: str, on_confirm: Callable[[], None]
    ) -> None:
        """Open a dialog whose `confirm_label` button calls `on_confirm`."""
        self.push_scene(
            Dialog(self.window, title, text, (confirm_label, on_confirm), (_("Back"), None))
        )

    def _adjust_quantity(self, gear_id: str, direction: int) -> None:
        """Offer a purchase if `direction` is positive. Otherwise undo one, or offer a sale."""
        if direction > 0:
            self._offer_purchase(gear_id)
        elif self._returnable_counts[gear_id]:
            self._apply_transaction(self.shop.get_sale_error, self.shop.undo_purchase, gear_id, -1)
        else:
            self._offer_sale(gear_id)

    def _offer_purchase(self, gear_id: str) -> None:
        """Ask for confirmation to buy one `gear_id`, if the profile allows it."""
        shop, definition = self.shop, self.shop.gear_definitions[gear_id]
        if self._validate_transaction(shop.get_purchase_error, gear_id):
            text = _(
                "It costs ${price}. Until you leave the shop, you can return it for the same.",
                price=definition.price,
            )
            on_confirm = partial(
                self._apply_transaction, shop.get_purchase_error, shop.buy_gear, gear_id, 1
            )
            self._open_confirmation(_(definition.name), text, _("Buy"), on_confirm)

    def _offer_sale(self, gear_id: str) -> None:
        """Ask for confirmation to sell one `gear_id`, if the profile allows it."""
        shop, definition = self.shop, self.shop.gear_definitions[gear_id]
        if self._validate_transaction(shop.get_sale_error, gear_id):
            text = _(
                "${price} each. Sold back for ${refund}.",
                price=definition.price,
                refund=shop.compute_resale_price(gear_id),
            )
            on_confirm = partial(
                self._apply_transaction, shop.get_sale_error, shop.sell_gear, gear_id
            )
            self._open_confirmation(_(definition.name), text, _("Sell"), on_confirm)

    def _offer_upgrade(self, gear_id: str) -> None:
        """Ask for confirmation to buy the next tier of `gear_id`, if the profile allows it."""
        shop = self.shop
        if self._validate_transaction(shop.get_upgrade_error, gear_id) and (
            tier_requirements := shop.get_upgrade_terms(self.career.profile, gear_id)
        ):
            text = _(
                "It costs ${price}, once, for every copy that you ever own.",
                price=tier_requirements[1],
            )
            on_confirm = partial(
                self._apply_transaction, shop.get_upgrade_error, shop.upgrade_gear, gear_id
            )
            self._open_confirmation(_("Buy the next tier?"), text, _("Buy"), on_confirm)

    def get_footer(self) -> tuple[str, theme.Color]:
        """Return the focused row's last error, or else the reminder about losing gear."""
        row_index, error_message = self._last_error
        if row_index == self.focused_index and error_message:
            return error_message, theme.DANGER
        return _("If you die, what you bought is lost. Tiers are kept."), theme.MUTED
