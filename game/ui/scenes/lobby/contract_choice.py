"""The host's choice of the group's next contract."""

from typing import NamedTuple, Self

from game.career.contract_setup import build_play_settings, is_eligible_for_pay
from game.career.suspended import SuspendedContract
from game.components.settings import Settings
from game.contract.settings import generate_seed
from game.engine.rules import Rules
from game.net.group import Group
from game.net.messages import ContractOffer


class ContractChoice(NamedTuple):
    """A new contract with `settings`, unless `suspended_contract` is set to be resumed first."""

    settings: Settings
    pays: bool
    suspended_contract: SuspendedContract | None = None

    @classmethod
    def from_tokens(cls, rules: Rules, setting_tokens: list[str]) -> Self:
        """Return the choice for the `SETTING=VALUE` `setting_tokens`, or raise `BadInput`."""
        return cls(build_play_settings(rules, setting_tokens), is_eligible_for_pay(setting_tokens))

    def build_next_choice(self) -> Self:
        """Return the choice for the contract after this one: the same settings with a new seed."""
        return type(self)(self.settings.copy_with(seed=generate_seed()), self.pays)

    def build_offer(self) -> ContractOffer:
        """Return what the lobby shows of this choice."""
        if suspended := self.suspended_contract:
            return ContractOffer(
                settings=suspended.save.settings, pays=suspended.ticket.pays, is_resumed=True
            )
        return ContractOffer(settings=self.settings, pays=self.pays)

    def start_contract(self, group: Group) -> None:
        """Start or resume the contract in `group`. Raises `BadInput` if that fails."""
        if self.suspended_contract:
            group.resume_contract(self.suspended_contract)
        else:
            group.start_contract(self.settings, self.pays)
