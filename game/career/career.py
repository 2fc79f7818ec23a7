"""The player's career: issues a ticket for each contract, and pays each ticket exactly once."""

import atexit
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from typing import Annotated

from pydantic import Field

from game.career import tasks
from game.career.profile import GhostRecord, Profile
from game.career.shop import Shop
from game.components.contract import Setup
from game.components.ghost import Ghost
from game.components.reward import ObjectiveProgress, PhotoAlbum
from game.components.settings import MAX_PLAYERS, Difficulty, Settings
from game.engine.rules import Data, Rules
from game.engine.text import _
from game.engine.world import World
from game.storage.document_store import DocumentStore
from game.storage.user_directories import get_user_data_directory
from game.systems.evidence.journal import get_seat_result
from game.systems.gear.own_gear import count_seat_gear
from game.systems.investigator.casualties import has_seat_died
from game.systems.investigator.seats import FIRST_SEAT
from game.systems.objectives.pay import compute_pay, has_seat_survived
from game.systems.objectives.photos import get_photo_pay
from game.systems.queries import the_ghost

_MAX_UNPAID_TICKETS = 1000  # Stale tickets accumulate only after crashes.
_MAX_SETTLED_IDS = 1000


class Ticket(Data):
    """Identifies a contract in the career, and records whether it pays and to which seat."""

    # Also the stem of the suspended contract's file name.
    id: Annotated[str, Field(pattern=r"^[0-9a-f]{16}$")]
    pays: bool
    # The number of the seat that receives the pay.
    seat: Annotated[int, Field(ge=FIRST_SEAT, le=MAX_PLAYERS)] = FIRST_SEAT
    is_shared: bool = False  # If true, `id` is the co-op contract's id, the same on every peer.


@dataclass
class Receipt:
    """The result of paying a ticket.

    `extra_lines` holds a `(label, dollars)` pair for each task reward and insurance refund.
    """

    is_paid: bool = False
    extra_lines: list[tuple[str, int]] = field(default_factory=list)


@dataclass(frozen=True)
class _ContractOutcome:
    """The results of a contract for one seat.

    They are copied from the world, because a failed profile update is retried after the world is
    closed.
    """

    pay: int
    ghost_type: str
    is_correct: bool
    has_died: bool
    achievement_counts: dict[str, int]
    lost_gear_counts: dict[str, int]
    insurance_fraction: float


def create_ticket(pays: bool, seat: int = FIRST_SEAT) -> Ticket:
    """Return a ticket with a random id, for the seat number `seat`."""
    return Ticket(id=secrets.token_hex(8), pays=pays, seat=seat)


class Career:
    """Reads and updates the stored `Profile`.

    File errors are appended to `notices`. `get_today` returns the local date, which selects the
    daily tasks.
    """

    def __init__(
        self, rules: Rules, notices: list[str], get_today: Callable[[], date] = date.today
    ) -> None:
        self.store = DocumentStore(get_user_data_directory() / "profile.json", Profile, notices)
        self._get_today = get_today
        self.set_rules(rules)
        if self.profile.clock_set_back_to not in ("", self.store.value.clock_set_back_to):
            # Stores the current date, so that the next date selects new tasks.
            self.update_profile(lambda profile: profile)

    def set_rules(self, rules: Rules) -> None:
        """Use `rules` for tasks, prices and gear."""
        self._rules, self.shop = rules, Shop(rules)

    @property
    def profile(self) -> Profile:
        """The stored profile, with the daily tasks of the current date."""
        return tasks.select_daily_tasks(self._rules, self.store.value, self._get_today())

    def update_profile(self, transform: Callable[[Profile], Profile]) -> None:
        """Apply `transform` to the profile and write it.

        A failed write is retried, also at exit.
        """
        rules, today = self._rules, self._get_today()
        self.store.update(lambda stored: transform(tasks.select_daily_tasks(rules, stored, today)))
        atexit.unregister(self.store.refresh)
        if not self.store.is_saved:  # Disk space may be available again at exit.
            atexit.register(self.store.refresh)

    def is_unpaid(self, ticket: Ticket) -> bool:
        """Reload the profile, and return whether it lists `ticket` as unpaid."""
        self.store.refresh()
        return ticket.id in self.profile.unpaid

    def apply_loadout(self, settings: Settings) -> Settings:
        """Reload the profile, and return `settings` with the player's gear as the loadout."""
        self.store.refresh()
        return settings.copy_with(loadout=self.shop.format_loadout(self.profile))

    def issue_ticket(self, seat: int = FIRST_SEAT) -> Ticket:
        """Return a paying ticket for the seat number `seat`, and list it as unpaid."""
        ticket = create_ticket(pays=True, seat=seat)
        self.register_ticket(ticket)
        return ticket

    def register_ticket(self, ticket: Ticket) -> bool:
        """List `ticket` as unpaid. Return False, and list nothing, if it is already settled."""
        self.update_profile(partial(_add_ticket, ticket))
        return ticket.id in self.profile.unpaid

    def pay_out(self, ticket: Ticket, world: World) -> Receipt:
        """Pay `ticket`, if still unpaid, for the contract in `world`, and return the receipt."""
        receipt = Receipt()
        if ticket.pays:
            self.update_profile(
                partial(
                    self._apply_outcome, ticket, self._compute_outcome(world, ticket.seat), receipt
                )
            )
        return receipt

    def abandon_contract(self, ticket: Ticket, world: World) -> None:
        """Close `ticket` without pay. If its investigator died, purchased gear is still lost."""
        if ticket.pays:
            outcome = self._compute_outcome(world, ticket.seat)
            self.update_profile(
                lambda profile: (
                    self._apply_gear_loss(_remove_ticket(profile, ticket), outcome, Receipt())
                    if ticket.id in profile.unpaid
                    else profile
                )
            )

    def _compute_outcome(self, world: World, seat: int) -> _ContractOutcome:
        """Return the results of the contract in `world` for the seat number `seat`."""
        progress, difficulty = world.single(ObjectiveProgress), world.given(Difficulty)
        has_survived, has_died = has_seat_survived(world, seat), has_seat_died(world, seat)
        result = get_seat_result(world, seat)
        is_correct, definitions = bool(result and result.correct), self.shop.gear_definitions
        purchased_counts = {
            gear_id: count
            for gear_id, copies in count_seat_gear(world, seat).items()
            if (count := copies - definitions[gear_id].supplied) > 0
        }
        achievement_counts = progress.achievement_counts | {
            "contract": 1,
            "identify": int(is_correct),
            "objective": sum(key in progress.achievement_counts for key in progress.objectives),
            "photo_money": sum(
                get_photo_pay(world, photo) for photo in world.single(PhotoAlbum).photos
            ),
            "survive_with_starter_gear": int(
                has_survived and not purchased_counts and world.single(Setup).begun
            ),
        }
        pay = compute_pay(world, seat)
        return _ContractOutcome(
            pay=pay.total,
            ghost_type=world.get(the_ghost(world), Ghost).type,
            is_correct=is_correct,
            has_died=has_died,
            achievement_counts=achievement_counts
            if all(factor for _label, factor in pay.factors)
            else {},
            lost_gear_counts=purchased_counts if has_died and not difficulty.keep_gear else {},
            insurance_fraction=difficulty.insurance,
        )

    def _apply_outcome(
        self, ticket: Ticket, outcome: _ContractOutcome, receipt: Receipt, profile: Profile
    ) -> Profile:
        """Return `profile` with `outcome` applied if `ticket` is unpaid, and fill in `receipt`."""
        receipt.is_paid, receipt.extra_lines = ticket.id in profile.unpaid, []
        if not receipt.is_paid:
            return profile
        previous_record = profile.ghosts.get(outcome.ghost_type, GhostRecord())
        record = GhostRecord(
            met=previous_record.met + 1,
            named=previous_record.named + outcome.is_correct,
            deaths=previous_record.deaths + outcome.has_died,
        )
        profile = _remove_ticket(profile, ticket).copy_with(
            money=profile.money + outcome.pay,
            xp=profile.xp + outcome.pay,
            contracts=profile.contracts + 1,
            ghosts=profile.ghosts | {outcome.ghost_type: record},
        )
        profile, completed_tasks = tasks.advance_tasks(
            self._rules, profile, outcome.achievement_counts
        )
        receipt.extra_lines += [
            (_("Task: {text}", text=_(task.text)), task.pay) for task in completed_tasks
        ]
        return self._apply_gear_loss(profile, outcome, receipt)

    def _apply_gear_loss(
        self, profile: Profile, outcome: _ContractOutcome, receipt: Receipt
    ) -> Profile:
        """Return `profile` less the lost gear, plus the insurance refund listed in `receipt`."""
        lost_counts = {
            gear_id: min(count, profile.bought.get(gear_id, 0))
            for gear_id, count in outcome.lost_gear_counts.items()
        }
        lost_value = sum(
            self.shop.gear_definitions[gear_id].price * count
            for gear_id, count in lost_counts.items()
            if gear_id in self.shop.gear_definitions
        )
        refund = int(lost_value * outcome.insurance_fraction)
        if any(lost_counts.values()):
            receipt.extra_lines.append(
                (_("Insurance, on ${worth} of lost gear", worth=lost_value), refund)
            )
        remaining_counts = {
            gear_id: count - lost_counts.get(gear_id, 0)
            for gear_id, count in profile.bought.items()
        }
        return profile.copy_with(money=profile.money + refund, bought=remaining_counts)


def _add_ticket(ticket: Ticket, profile: Profile) -> Profile:
    """Return `profile` with `ticket` among its unpaid tickets, unless it is there or settled."""
    if ticket.id in (*profile.unpaid, *profile.settled):
        return profile
    return profile.copy_with(unpaid=(*profile.unpaid, ticket.id)[-_MAX_UNPAID_TICKETS:])


def _remove_ticket(profile: Profile, ticket: Ticket) -> Profile:
    """Return `profile` with `ticket` no longer unpaid, and listed as settled if it is shared."""
    return profile.copy_with(
        unpaid=tuple(ticket_id for ticket_id in profile.unpaid if ticket_id != ticket.id),
        settled=(*profile.settled, *[ticket.id] * ticket.is_shared)[-_MAX_SETTLED_IDS:],
    )
