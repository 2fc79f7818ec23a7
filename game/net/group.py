"""A peer's membership of a group: the interface of co-op for the menus and the commands."""

import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from threading import Event, Thread
from typing import Self

from game.career.suspended import SuspendedContract
from game.components.settings import MAX_PLAYERS, Settings
from game.contract.migrations import strip_private_directories
from game.engine.errors import BadInput
from game.engine.rules import Rules
from game.engine.text import _
from game.net.acceptor import Acceptor
from game.net.fingerprint import Fingerprint
from game.net.group_context import GroupContext
from game.net.group_context import GroupStatus as GroupStatus
from game.net.guest import Guest
from game.net.host import Host
from game.net.join_code import Invitation
from game.net.messages import MAX_CHAT_LENGTH, ChatLine, ContractOffer, PlayerProfile, clean_text
from game.net.rate_limit import CHAT_SEND_RATE, TokenBucket
from game.net.shared_session import SharedSession
from game.net.transport import Transport
from game.systems.investigator.seats import FIRST_SEAT

_KEEPALIVE_INTERVAL_SECONDS = 0.5


class Group(GroupContext):
    """Create one with `host` or `join`, and call `update` every frame until it is closed."""

    def __init__(
        self,
        rules: Rules,
        fingerprint: Fingerprint,
        transport: Transport,
        profile: PlayerProfile,
        code: str,
        get_time: Callable[[], float],
    ) -> None:
        super().__init__(rules, fingerprint, transport, profile, code, get_time)
        self._acceptor = Acceptor(self)
        self._role: Host | Guest = Guest(self, get_time())
        self._chat_bucket = TokenBucket(CHAT_SEND_RATE, get_time())

    @classmethod
    def host(
        cls,
        rules: Rules,
        fingerprint: Fingerprint,
        transport: Transport,
        profile: PlayerProfile,
        code: str,
        port: int = 0,
        *,
        is_lab: bool = False,
        get_time: Callable[[], float] = time.monotonic,
    ) -> Self:
        """Return a new group that others can join with `code`. A `port` of 0 is any port."""
        group = cls(rules, fingerprint, transport, profile, code, get_time)
        group.state = group.state.copy_with(port=port, is_lab=is_lab)
        group._role = Host(group, group._acceptor)
        return group

    @classmethod
    def join(
        cls,
        rules: Rules,
        fingerprint: Fingerprint,
        transport: Transport,
        profile: PlayerProfile,
        invitation: Invitation,
        *,
        get_time: Callable[[], float] = time.monotonic,
    ) -> Self:
        """Return a group that is connecting to the host of `invitation`."""
        group = cls(rules, fingerprint, transport, profile, invitation.code, get_time)
        assert isinstance(group._role, Guest)
        group._role.dial_code(invitation.socket_address, get_time())
        return group

    @property
    def is_host(self) -> bool:
        """Whether this peer is the host. It can change in any `update`."""
        return isinstance(self._role, Host)

    @property
    def rtt_seconds(self) -> float:
        """The round-trip time to the host."""
        return self.statistics.rtt_seconds

    @property
    def desync_count(self) -> int:
        """The number of repairs that this peer has needed or, as the host, has served."""
        return self.statistics.desync_count

    def update(self) -> None:
        """Exchange messages, and change role if needed. Set `failure` and close on a refusal."""
        if self._has_left_contract():
            self.close()
        if self.status is GroupStatus.CLOSED:
            return
        now = self.get_time()
        for event in self.transport.poll_events():
            if not self.failure and not self._role.handle_event(event, now):
                self._acceptor.handle_event(event, now)
        if not self.failure:
            self._acceptor.close_expired(now)
            self._role.update(now)
            self._change_role(now)
            self._share_restarted_lab_contract()
        if self.failure:
            self.close()

    def send_keepalives(self) -> None:
        """Tell the peers that this one is alive. It uses no world, so a thread may call it."""
        if self.status is GroupStatus.CONNECTED:
            self._role.send_keepalives()

    @contextmanager
    def keep_connections_alive(self) -> Iterator[None]:
        """Send heartbeats from a thread during a slow block, which must not use the group."""
        finished = Event()

        def send_until_finished() -> None:
            """Send the heartbeats at intervals."""
            while not finished.wait(_KEEPALIVE_INTERVAL_SECONDS):
                self.send_keepalives()

        thread = Thread(target=send_until_finished, name="keepalive")
        thread.start()
        try:
            yield
        finally:
            finished.set()
            thread.join()

    def close(self) -> None:
        """Leave the group. If this peer is the host, another one takes over."""
        if self.status is not GroupStatus.CLOSED:
            self._role.leave_group()
            self.status = GroupStatus.CLOSED
            self.transport.close()

    def update_profile(self, **changes: object) -> None:
        """Change the `look`, `is_ready` or `loadout` that the others see."""
        profile = PlayerProfile.model_validate(self.profile.model_dump() | changes)
        if profile != self.profile:
            self.profile = profile
            self._update_host_state()

    def send_chat(self, text: str) -> None:
        """Send `text` to everyone, cut to `MAX_CHAT_LENGTH`. Empty text is ignored."""
        if not (text := clean_text(clean_text(text)[:MAX_CHAT_LENGTH])):
            return
        if self._chat_bucket.try_consume(self.get_time()):
            self._role.send_chat(ChatLine(name=self.profile.name, text=text))
        else:
            self.add_announcement(_("You are writing too fast: that message was not sent."))

    # For the host. On a guest these do nothing, since a role can change under an open menu.

    def set_offer(self, offer: ContractOffer) -> None:
        """Show `offer` in the lobby, without what would reveal the ghost or a directory."""
        settings = offer.settings.copy_with(
            map=strip_private_directories(offer.settings.map), ghost=None, room=None, seed=0
        )
        self._update_host_state(offer=offer.copy_with(settings=settings))

    def set_locked(self, is_locked: bool) -> None:
        """Refuse new players, or admit them again. Players who dropped may always return."""
        self._update_host_state(is_locked=is_locked)

    def kick_guest(self, name: str) -> None:
        """Remove the guest `name`, and refuse that name from now on."""
        if isinstance(self._role, Host):
            self._role.kick_guest(name)

    def start_contract(self, settings: Settings, pays: bool) -> None:
        """Start a contract with a seat for each member and up to `settings.bots` bots.

        If it `pays`, each player brings their own gear. Raises `BadInput` if it cannot start.
        """
        if isinstance(host := self._role, Host):
            person_count = 1 + host.guest_count
            bot_count = min(settings.bots, MAX_PLAYERS - person_count)
            session = self.create_session(secrets.token_hex(8), FIRST_SEAT, pays)
            settings = settings.copy_with(players=person_count + bot_count, bots=bot_count)
            with self.keep_connections_alive():  # a large map may outlast the guests' timeout
                session.start(settings.copy_with(loadout="") if session.pays else settings)
            _begin_contract(host, session)

    def resume_contract(self, contract: SuspendedContract) -> None:
        """Continue `contract`. Players get their seats back by name. Raises `BadInput`."""
        if isinstance(host := self._role, Host):
            ticket = contract.ticket
            session = self.create_session(ticket.id, ticket.seat, ticket.pays)
            with self.keep_connections_alive():
                session.load(contract.save, recording=contract.recording)
            _begin_contract(host, session)

    def suspend_contract(self) -> None:
        """Return everyone to the lobby, with `is_suspended` set on each peer's session."""
        if isinstance(self._role, Host):
            self._role.end_contract()

    def _update_host_state(self, **changes: object) -> None:
        """Apply `changes` to the state and broadcast it, if this peer is the host."""
        if isinstance(self._role, Host):
            self._role.update_state(**changes)

    def _has_left_contract(self) -> bool:
        """Return whether the player has closed a contract that other players are still in."""
        session = self.latest_session
        return (
            session is not None
            and session.was_closed_unfinished
            and session.contract_id == self.state.contract_id
            and len(self.state.members) > 1
        )

    def _share_restarted_lab_contract(self) -> None:
        """Begin a new shared contract if a lab's host has replaced or rewound a finished one."""
        session, host = self.session, self._role
        if (
            isinstance(host, Host)
            and session
            and self.state.contract_id is None
            and not session.contract.is_over
        ):
            session.contract_id = secrets.token_hex(8)
            try:
                host.begin_contract(session)
            except BadInput as error:
                session.is_suspended = True
                self.add_announcement(str(error))

    def _change_role(self, now: float) -> None:
        """Take over from a lost host, or yield to a rival one."""
        role = self._role
        if isinstance(role, Guest) and role.should_take_over:
            self._role = Host(self, self._acceptor)
            self._role.take_over(role.has_host_left, now)
        elif isinstance(role, Host) and (winner := role.reunion.winner):
            role.leave_group(redirect=winner)
            self._role = Guest(self, now)
            self._role.follow_redirect(winner, now)


def _begin_contract(host: Host, session: SharedSession) -> None:
    """Seat the group of `host` in `session`, which is closed if that fails."""
    with ExitStack() as cleanup:
        cleanup.callback(session.close)
        host.begin_contract(session)
        cleanup.pop_all()
