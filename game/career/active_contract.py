"""The life cycle of a contract in the player's career, from its start to its pay."""

import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

from game.career import suspended
from game.career.autosave import PhotoEncoder
from game.career.career import Career, Receipt, Ticket, create_ticket
from game.career.persistence import ContractPersistence
from game.components.settings import Settings
from game.contract.recording import Recording
from game.contract.save import Save
from game.engine.errors import BadInput
from game.engine.rules import Rules
from game.engine.text import _
from game.session.game_session import GameSession
from game.session.listener import SessionListener
from game.session.seats import Controller
from game.site.plan import MapDefinition


class ActiveContract(SessionListener):
    """Pays, suspends, autosaves and records the contract of `session`, and closes that session.

    Messages for the player are appended to `notices`.
    """

    def __init__(
        self,
        career: Career,
        session: GameSession,
        notices: list[str],
        ticket: Ticket | None = None,
        *,
        can_suspend: bool = False,
        records_on_close: bool = True,
    ) -> None:
        """Take over the started `session`. With no `ticket`, its contract pays nothing.

        `can_suspend` enables autosaving too. `records_on_close` writes the recording of each
        contract that is closed or replaced. A shared contract has one recording in all.
        """
        self.session, self.can_suspend = session, can_suspend
        self.ticket = ticket or create_ticket(pays=False, seat=session.local_seat.number)
        self.is_first_paying_contract = self.ticket.pays and not career.profile.contracts
        # `SuspendedContract.snapshots`, if the contract was resumed.
        self.stored_photos: dict[int, str] = {}
        # A renderer replaces it, since only a renderer has the pictures of new photos.
        self.capture_photos: Callable[[], PhotoEncoder] = lambda: self.stored_photos.copy
        self._notices, self._has_refused_quit, self._is_closing = notices, False, False
        self._persistence = ContractPersistence(
            career, self.ticket, notices, lambda: self.capture_photos()
        )
        if can_suspend:
            self._persistence.enable_suspension(session.contract, session.recorder)
        if records_on_close:
            session.listeners.append(self)

    @classmethod
    def start(
        cls,
        career: Career,
        session: GameSession,
        notices: list[str],
        settings: Settings,
        *,
        pays: bool,
        can_suspend: bool = True,
        plan: MapDefinition | None = None,
    ) -> Self:
        """Start a contract in `session`. If it `pays`, it uses the career's gear.

        It never pays if a bot has the local seat. `plan` is used instead of the map file.
        Raises `BadInput` if the contract cannot start.
        """
        seat_number = session.local_seat.number
        pays = pays and seat_number <= settings.players - settings.bots
        session.start(career.apply_loadout(settings) if pays else settings, plan=plan)
        ticket = career.issue_ticket(seat_number) if pays else None
        return cls(career, session, notices, ticket, can_suspend=can_suspend)

    @classmethod
    def join_shared(
        cls,
        career: Career,
        session: GameSession,
        notices: list[str],
        contract_id: str,
        pays: bool,
        *,
        can_suspend: bool = True,
    ) -> Self:
        """Take over the started co-op `session`, whose contract has `contract_id` on every peer.

        If it `pays`, `career` is paid for that id at most once, however often it joins.
        The recording file and the photos of this player's suspended copy, if any, are kept.
        """
        ticket = Ticket(id=contract_id, pays=pays, seat=session.local_seat.number, is_shared=True)
        if pays and not career.register_ticket(ticket):
            notices.append(
                _("You have already finished or abandoned this contract, so it will pay nothing.")
            )
        contract = cls(career, session, notices, ticket, can_suspend=can_suspend)
        if can_suspend and (own_copy := contract._persistence.resume_own_copy()):
            contract.stored_photos = own_copy.select_snapshots(Save.from_contract(session.contract))
        return contract

    @classmethod
    def resume_latest(
        cls,
        career: Career,
        rules: Rules,
        notices: list[str],
        host_shared: Callable[[suspended.SuspendedContract], object] | None = None,
    ) -> Self | None:
        """Return the newest suspended contract that can be continued, or None.

        Each newer one is left untouched, and a notice gives the reason. A shared one is never
        returned: it is passed to `host_shared`, which ends the search, or else it is skipped.
        """
        for ticket_id in suspended.list_suspended_ids():
            lock = suspended.ContractLock(ticket_id)
            if not lock.acquire():
                notices.append(_("A contract is being played in another window."))
                continue
            with ExitStack() as cleanup:
                cleanup.callback(lock.release)
                suspended_contract = suspended.load_suspended(ticket_id, notices)
                if suspended_contract and suspended_contract.ticket.is_shared:
                    if host_shared:
                        cleanup.close()
                        host_shared(suspended_contract)
                        return None
                elif suspended_contract and (
                    contract := cls._restore_suspended(career, rules, notices, suspended_contract)
                ):
                    contract._persistence.resume(suspended_contract, lock)
                    cleanup.pop_all()
                    return contract
        return None

    @classmethod
    def _restore_suspended(
        cls,
        career: Career,
        rules: Rules,
        notices: list[str],
        suspended_contract: suspended.SuspendedContract,
    ) -> Self | None:
        """Load `suspended_contract` in a new session. On failure, add a notice and return None."""
        session = GameSession(rules, {suspended_contract.ticket.seat: Controller.LOCAL})
        try:
            session.load(suspended_contract.save, recording=suspended_contract.recording)
            contract = cls(career, session, notices, suspended_contract.ticket, can_suspend=True)
        except BadInput as error:
            session.close()
            notices.append(_("A contract cannot be continued: {why}", why=error))
            return None
        contract.stored_photos = suspended_contract.snapshots
        if suspended_contract.ticket.pays and not career.is_unpaid(suspended_contract.ticket):
            notices.append(
                _("Your career does not list this contract as open, so it will pay nothing.")
            )
        return contract

    @property
    def recording_path(self) -> Path | None:
        """The file that holds the recording, once it has been written."""
        return self._persistence.recording_path

    def get_recording(self) -> Recording:
        """Return the recording so far. It is rebuilt only if the contract has changed."""
        return self._persistence.get_recording(self.session.contract, self.session.recorder)

    def save_recording(self) -> str:
        """Write the recording so far. Return a message with its path, or with the error."""
        return self._persistence.save_recording(self.session.contract, self.session.recorder)

    def update_autosave(self) -> None:
        """Do one frame's part of the periodic autosave."""
        self._persistence.update()

    def suspend(self) -> bool:
        """Store the contract so that it can be continued. On failure, a notice says why."""
        return self._persistence.suspend()

    def abandon(self) -> None:
        """End the contract with no pay, and delete its suspended copy."""
        self._persistence.abandon(self.session.world)

    def pay_out(self) -> Receipt | None:
        """Pay the finished contract and write its recording. Return None if it is an unpaid one."""
        receipt = self._persistence.pay_out(self.session.world)
        self.save_recording()
        return receipt

    def prepare_to_quit(self) -> bool:
        """Pay or suspend the contract. Return False the first time that suspending fails."""
        contract = self.session.contract
        if contract.is_over:
            self._persistence.pay_out(contract.world)
        elif self.can_suspend and contract.tick and not self.suspend():
            has_refused, self._has_refused_quit = self._has_refused_quit, True
            self._notices.append(_("Quit once more to leave the contract unsaved."))
            return has_refused
        return True

    def record_active_exception(self) -> None:
        """Examine the exception being handled, so that a partly updated world is never stored."""
        self._persistence.record_active_exception()

    def close(self) -> None:
        """Pay or suspend the contract if it is still open, then close the session."""
        self._is_closing = True
        try:
            self.record_active_exception()  # this also runs while a crash unwinds
            self._persistence.close()
        finally:
            self.session.close()

    def on_world_replaced(self) -> None:
        """Autosave the new world."""
        session = self.session
        self._persistence.restart_autosave(session.contract, session.recorder, is_due=False)

    def on_history_received(self) -> None:
        """Autosave at once, so that the suspended copy has the whole recording."""
        session = self.session
        self._persistence.restart_autosave(session.contract, session.recorder, is_due=True)

    def on_contract_closing(self) -> None:
        """Write the recording if any tick has run, and print its path to standard error."""
        if self.ticket.is_shared and not self._is_closing:
            return  # A repair or a change of host replaces the world of the same contract.
        if self.session.contract.tick > self.session.recorder.first_tick:
            message = self.save_recording()
            with suppress(OSError):  # after SIGHUP the terminal is gone
                print(message, file=sys.stderr)
        self._persistence.recording_path = None
