"""Money, levels and gear purchases. Each transaction maps a profile to a new profile."""

import math

from game.career import tasks
from game.career.profile import Profile
from game.components.gear import GearDefinition
from game.components.reward import CareerConfig
from game.engine.rules import Rules
from game.engine.text import _
from game.systems.gear.stock import LoadoutEntry, format_loadout


class Shop:
    """Computes prices, limits and transactions under `rules`, for all gear that is not cursed."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._config = rules, rules.figures[CareerConfig]
        self.gear_definitions = {
            gear_id: definition
            for gear_id, definition in rules.table(GearDefinition).items()
            if not definition.cursed
        }

    def get_balance(self, profile: Profile) -> int:
        """Return the dollars available to `profile`, including the starting money."""
        return int(self._config.starting_money + profile.money)

    def compute_level(self, profile: Profile) -> int:
        """Return the level, from 1, for the XP of `profile`."""
        return 1 + math.isqrt(profile.xp // self._config.xp_per_level)

    def compute_required_xp(self, level: int) -> int:
        """Return the total XP that `level` requires."""
        return int(self._config.xp_per_level * (level - 1) * (level - 1))

    def get_owned_count(self, profile: Profile, gear_id: str) -> int:
        """Return the supplied plus purchased copies of `gear_id`, up to the truck's limit."""
        return min(
            self.gear_definitions[gear_id].most,
            self.gear_definitions[gear_id].supplied + profile.bought.get(gear_id, 0),
        )

    def get_tier(self, profile: Profile, gear_id: str) -> int:
        """Return the tier of `gear_id` that `profile` owns, from 1 to the highest defined."""
        return min(profile.tiers.get(gear_id, 1), len(self.gear_definitions[gear_id].tiers))

    def format_loadout(self, profile: Profile) -> str:
        """Return the gear of `profile` as a value of the `loadout` setting."""
        stocks = (
            LoadoutEntry(
                gear_id, self.get_owned_count(profile, gear_id), self.get_tier(profile, gear_id)
            )
            for gear_id in self.gear_definitions
        )
        return format_loadout(stock for stock in stocks if stock.copies)

    def get_upgrade_terms(self, profile: Profile, gear_id: str) -> tuple[int, int] | None:
        """Return the required level and price of the next tier of `gear_id`, if there is one."""
        tier, config = self.get_tier(profile, gear_id), self._config
        if tier >= min(len(self.gear_definitions[gear_id].tiers), len(config.tier_levels)):
            return None
        return config.tier_levels[tier], config.tier_prices[tier] * self.gear_definitions[
            gear_id
        ].price

    def get_purchase_error(self, profile: Profile, gear_id: str) -> str | None:
        """Return the reason that `profile` cannot buy `gear_id`, or None if it can."""
        if self.get_owned_count(profile, gear_id) >= self.gear_definitions[gear_id].most:
            return _("The truck holds no more of these.")
        return self._get_payment_error(profile, self.gear_definitions[gear_id].price)

    def get_sale_error(self, profile: Profile, gear_id: str) -> str | None:
        """Return the reason that `profile` cannot sell `gear_id`, or None if it can."""
        return None if profile.bought.get(gear_id) else _("Only what you bought can be sold.")

    def compute_resale_price(self, gear_id: str) -> int:
        """Return the dollars paid for selling one copy of `gear_id`."""
        return int(self.gear_definitions[gear_id].price * self._config.resale)

    def get_upgrade_error(self, profile: Profile, gear_id: str) -> str | None:
        """Return the reason that `profile` cannot upgrade `gear_id`, or None if it can."""
        if not (upgrade_terms := self.get_upgrade_terms(profile, gear_id)):
            return _("There is no higher tier.")
        if self.compute_level(profile) < upgrade_terms[0]:
            return _("That tier needs level {level}.", level=upgrade_terms[0])
        return self._get_payment_error(profile, upgrade_terms[1])

    def _get_payment_error(self, profile: Profile, price: int) -> str | None:
        """Return an error message if `price` exceeds the balance of `profile`, else None."""
        return _("You cannot afford it.") if self.get_balance(profile) < price else None

    def buy_gear(self, gear_id: str, profile: Profile) -> Profile:
        """Return `profile` after buying one `gear_id`, or unchanged if that is not allowed."""
        if self.get_purchase_error(profile, gear_id):
            return profile
        purchased_counts = profile.bought | {gear_id: profile.bought.get(gear_id, 0) + 1}
        return profile.copy_with(
            money=profile.money - self.gear_definitions[gear_id].price, bought=purchased_counts
        )

    def record_purchases(self, purchase_count: int, profile: Profile) -> Profile:
        """Advance the daily tasks by `purchase_count` purchases that cannot be undone any more."""
        return tasks.advance_tasks(self._rules, profile, {"purchase": purchase_count})[0]

    def sell_gear(self, gear_id: str, profile: Profile) -> Profile:
        """Return `profile` after selling one `gear_id`, or unchanged if it has purchased none."""
        return self._remove_copy(gear_id, self.compute_resale_price(gear_id), profile)

    def undo_purchase(self, gear_id: str, profile: Profile) -> Profile:
        """Refund the full price of a copy that `record_purchases` has not counted."""
        return self._remove_copy(gear_id, self.gear_definitions[gear_id].price, profile)

    def _remove_copy(self, gear_id: str, refund: int, profile: Profile) -> Profile:
        """Return `profile` with one purchased `gear_id`, if any, exchanged for `refund` dollars."""
        if self.get_sale_error(profile, gear_id):
            return profile
        purchased_counts = profile.bought | {gear_id: profile.bought[gear_id] - 1}
        return profile.copy_with(money=profile.money + refund, bought=purchased_counts)

    def upgrade_gear(self, gear_id: str, profile: Profile) -> Profile:
        """Return `profile` with the next tier of `gear_id`, or unchanged if that is not allowed."""
        if self.get_upgrade_error(profile, gear_id) or not (
            upgrade_terms := self.get_upgrade_terms(profile, gear_id)
        ):
            return profile
        return profile.copy_with(
            money=profile.money - upgrade_terms[1],
            tiers=profile.tiers | {gear_id: self.get_tier(profile, gear_id) + 1},
        )
