"""The life of a peer that a script drives: from the lobby, through one contract, to leaving."""

import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Protocol

from game.career.active_contract import ActiveContract
from game.career.career import Career
from game.career.contract_setup import build_play_settings, is_eligible_for_pay
from game.components.settings import Settings
from game.contract.contract import Contract
from game.engine.errors import BadInput
from game.engine.rules import Rules
from game.engine.text import _
from game.lab.peer.loop import PeerLoop
from game.lab.peer.session import ActionRejectedError, PeerSession
from game.lab.replication import execute_replicated_command
from game.lab.script import ScriptListener, ScriptSource, run_script
from game.lab.session import OutputListener, ScreenshotCallback
from game.net.group import GroupStatus
from game.net.join_code import format_code
from game.net.launching import print_invitations
from game.net.messages import ContractOffer
from game.net.shared_session import SharedSession
from game.session.game_session import GameSession

# After its script, a host stays for this long plus a round trip, so that its last ticks arrive.
_HANDOVER_SECONDS = 0.5


class Audio(Protocol):
    """The sound output of a peer."""

    def attach_to(self, session: GameSession) -> None:
        """Play the events that the local seat of `session` hears."""

    def update(self, dt: float) -> None:
        """Advance the continuous sounds by `dt` seconds."""


def build_host_settings(rules: Rules, setting_tokens: Sequence[str]) -> Settings:
    """Return the settings for `setting_tokens`. Raises `BadInput` if they cannot be hosted."""
    settings = build_play_settings(rules, list(setting_tokens))
    if settings.bots == settings.players:
        raise BadInput(_("the host needs a seat, so there must be fewer bots than players"))
    Contract.start(rules, settings).close()  # reports an invalid map before anyone waits
    return settings


class ScriptedPeer:
    """Plays for `career` in the group of `loop`, and prints `notices` to standard error."""

    def __init__(self, loop: PeerLoop, career: Career, notices: list[str]) -> None:
        self._loop, self._group, self._career, self._notices = loop, loop.group, career, notices
        self._session: SharedSession | None = None
        self._active_contract: ActiveContract | None = None
        self._has_opened_group = self._group.is_host
        self._has_paid = False
        self._group.execute_command = execute_replicated_command
        self._group.update_profile(
            is_ready=True, loadout=career.shop.format_loadout(career.profile)
        )
        loop.frame_callbacks += [self._print_messages, self._require_contract]

    def host_contract(self, settings: Settings, setting_tokens: Sequence[str]) -> None:
        """Wait for the people that `settings` needs, and start its contract.

        `setting_tokens`, which gave `settings`, decide whether it pays.
        """
        group, loop = self._group, self._loop
        pays = is_eligible_for_pay(list(setting_tokens)) and not group.is_lab
        group.set_offer(ContractOffer(settings=settings, pays=pays))
        print(_("The join code is {code}", code=format_code(group.code)), file=sys.stderr)
        print_invitations(group)
        people_count = settings.players - settings.bots
        loop.run_until(
            lambda: sum(member.is_connected for member in group.state.members) >= people_count
        )
        group.start_contract(settings, pays)

    def run_script(
        self,
        script: ScriptSource,
        listener: ScriptListener,
        take_screenshot: ScreenshotCallback,
        audio: Audio | None = None,
    ) -> None:
        """Wait for the contract, then run `script` in it, with its output going to `listener`.

        Raises `BadInput` for an invalid line, or if this peer is refused or removed.
        """
        self._loop.run_until(lambda: self._group.session)
        game = self._session = self._group.session
        assert game
        self._active_contract = ActiveContract.join_shared(
            self._career,
            game,
            self._notices,
            game.contract_id,
            game.pays,
            can_suspend=not self._group.is_lab,
        )
        is_lab_host = self._has_opened_group and self._group.is_lab
        session = PeerSession(game, self._loop, listener, is_lab_host=is_lab_host)
        session.screenshot_callback = partial(self._take_screenshot, take_screenshot)
        if script.path:
            session.set_script_path(script.path)
        self._loop.frame_callbacks.append(self._update_career)
        if audio:
            audio.attach_to(game)
            self._loop.frame_callbacks.append(audio.update)
        try:
            session.clock.wait_for_seat()
            run_script(session, listener, script.name, script.text)
            session.clock.wait_for_world()
        except ActionRejectedError as error:
            raise BadInput(str(error)) from None
        session.listener = OutputListener()
        self._hand_over(session)

    def close(self) -> None:
        """Pay or suspend the contract and write its recording, then leave the group."""
        with closing(self._group):
            if self._active_contract:
                self._active_contract.close()
        with suppress(OSError):  # after SIGHUP the terminal is gone
            self._print_messages(0)

    def _hand_over(self, session: PeerSession) -> None:
        """On a host, keep the contract running until the guests have the script's last tick."""
        members = self._group.state.members
        if self._group.is_host and len(members) > 1:
            session.clock.release_world()
            self._loop.run_for(_HANDOVER_SECONDS + max(each.ping_ms for each in members) / 1000)

    def _take_screenshot(
        self, take_screenshot: ScreenshotCallback, contract: Contract, name: str, path: Path
    ) -> None:
        """Call `take_screenshot` with the other arguments, without appearing to have dropped."""
        with self._loop.group.keep_connections_alive():
            take_screenshot(contract, name, path)

    def _update_career(self, _frame_seconds: float) -> None:
        """Autosave the contract, and pay it as soon as it is over."""
        assert self._active_contract
        self._active_contract.update_autosave()
        if self._active_contract.session.contract.is_over and not self._has_paid:
            self._has_paid = True
            self._active_contract.pay_out()

    def _require_contract(self, _frame_seconds: float) -> None:
        """Raise `BadInput` if this peer has lost its group or its unfinished contract."""
        group, game = self._group, self._session
        if game and game.contract.is_over:
            return
        if group.status is GroupStatus.CLOSED:
            raise BadInput(group.failure or _("the group has closed"))
        if not (game or group.session) and group.is_host and not self._has_opened_group:
            raise BadInput(_("the host left before starting a contract"))
        if game and (game.is_suspended or group.session is not game):
            raise BadInput(_("the host has suspended or left the contract"))

    def _print_messages(self, _frame_seconds: float) -> None:
        """Print and clear the career's notices and the group's announcements."""
        for messages in (self._notices, self._group.announcements):
            while messages:
                print(messages.pop(0), file=sys.stderr)
