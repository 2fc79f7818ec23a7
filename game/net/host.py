"""The role of the peer that admits guests, relays their messages and paces the contract."""

from collections.abc import Collection

from game.engine.errors import BadInput
from game.engine.rules import Data
from game.engine.text import _
from game.net.acceptor import Acceptor
from game.net.admission import Admission, choose_look, decide_admission
from game.net.codec import ProtocolError, decode_guest_message, encode_message
from game.net.connection import Connection
from game.net.group_context import GroupContext, GroupStatus
from game.net.guest_link import MAX_LOADING_SECONDS, GuestLink
from game.net.host_replicator import HostReplicator
from game.net.messages import (
    MAX_KICKED_NAMES,
    Actions,
    ChatLine,
    Goodbye,
    GuestMessage,
    Hello,
    Member,
    Ping,
    PlayerProfile,
    Refusal,
    RefusalReason,
    RepairRequest,
    Welcome,
)
from game.net.reunion import Reunion
from game.net.seating import choose_seat, find_own_seat
from game.net.shared_session import SharedSession
from game.net.transport import (
    CloseReason,
    ConnectionId,
    Disconnected,
    PeerAddress,
    Received,
    TransportEvent,
)
from game.systems.gear.stock import parse_loadout

DROP_AFTER_SECONDS = 20.0  # of silence; the guest must then connect again
_TAKEOVER_HOLD_SECONDS = 2.5
_STATE_CHECK_SECONDS = 0.25


class Host:
    """Hosts the group of `context`. `Group` replaces it once `reunion.winner` is set."""

    def __init__(self, context: GroupContext, acceptor: Acceptor) -> None:
        self._context, self._acceptor = context, acceptor
        self._links: dict[ConnectionId, GuestLink] = {}
        self.reunion = Reunion(context, self._links.values())
        self._replicator: HostReplicator | None = None
        self._state_check_time = float("-inf")
        context.status, context.statistics.rtt_seconds = GroupStatus.CONNECTED, 0.0
        context.transport.start_hosting(context.code, context.profile.name, context.state.port)

    @property
    def guest_count(self) -> int:
        """The number of admitted guests."""
        return len(self._links)

    def take_over(self, has_host_left: bool, now: float) -> None:
        """Continue the group of the previous host, and its contract from the local state."""
        context = self._context
        previous_host, *guests = context.state.members
        guests = [member for member in guests if member.name != context.profile.name]
        for member in guests if has_host_left else (previous_host, *guests):
            self.reunion.add_missing(member.name, member.address, now)
        if (session := context.session) and session.contract_id == context.state.contract_id:
            session.become_host()
            awaited_names = [member.name for member in guests if member.is_connected]
            self._serve_session(session, awaited_names, now + _TAKEOVER_HOLD_SECONDS)
        self.update_state(host_change_count=context.state.host_change_count + 1)

    def begin_contract(self, session: SharedSession) -> None:
        """Seat the group in the contract of `session`. Raises `BadInput` for too few seats."""
        self.end_contract()
        links, taken_seats = list(self._links.values()), {session.local_seat.number}
        if len(links) >= len(list(session.seats)):
            raise BadInput(_("That contract has fewer seats than the group has players."))
        for link in sorted(links, key=lambda link: not find_own_seat(session.world, link.name)):
            link.seat = choose_seat(session.world, link.name, taken_seats)
            link.snapshot_due_time = float("-inf")
            taken_seats.add(link.seat or 0)
        now = self._context.get_time()
        awaited_names = [link.name for link in links if not link.is_silent(now)]
        self._serve_session(session, awaited_names, now + MAX_LOADING_SECONDS).seat_everyone()
        self._context.latest_session = session
        self.update_state()

    def end_contract(self) -> None:
        """Return the group to the lobby. An unfinished contract is suspended on every peer."""
        if replicator := self._replicator:
            replicator.detach_session()
            self._replicator = None
            self._context.end_contract()
            for link in self._links.values():
                link.profile = link.profile.copy_with(is_ready=False)
            self.update_state()

    def update_state(self, **changes: object) -> None:
        """Rebuild the group's state with `changes`, and send it to the guests if it differs."""
        context, now = self._context, self._context.get_time()
        session = self._replicator.session if self._replicator else None
        host_member = Member(
            profile=context.profile,
            address=context.transport.address,
            seat=session.local_seat.number if session else None,
        )
        state = context.state.copy_with(
            members=(host_member, *(link.build_member(now) for link in self._links.values())),
            contract_id=session.contract_id if session else None,
            **changes,
        )
        self._state_check_time = now
        if state != context.state:
            context.set_state(state)
            self._broadcast_message(state)

    def send_chat(self, line: ChatLine) -> None:
        """Show `line` here and on every guest."""
        self._context.add_chat_line(line)
        self._broadcast_message(line)

    def send_keepalives(self) -> None:
        """Send each guest a ping that it did not request, and so does not measure."""
        for link in self._links.values():
            link.connection.send_promptly(Ping(number=0))

    def kick_guest(self, name: str) -> None:
        """Remove the guest `name`, and refuse that name from now on."""
        for link in [link for link in self._links.values() if link.name == name]:
            self._remove_link(link, Refusal(reason=RefusalReason.KICKED))
            self.update_state(
                kicked_names=(*self._context.state.kicked_names, name)[-MAX_KICKED_NAMES:]
            )

    def leave_group(self, redirect: PeerAddress | None = None) -> None:
        """Stop hosting. The guests go to the host at `redirect`, or else one of them takes over."""
        self.update_state()
        if self._replicator:
            self._replicator.detach_session()
        for link in self._links.values():
            link.connection.close(Goodbye(redirect=redirect))
        self.reunion.dialer.cancel_attempts()
        self._context.transport.stop_hosting()

    def handle_event(self, event: TransportEvent, now: float) -> bool:
        """Handle `event`, and return whether it belongs to a connection of this role."""
        if not (link := self._links.get(event.connection_id)):
            return self.reunion.handle_event(event)
        try:
            if isinstance(event, Received):
                link.connection.count_received_message(now)
                self._handle_message(link, decode_guest_message(event.payload), now)
            elif isinstance(event, Disconnected) and event.reason is CloseReason.OVERSIZED:
                raise ProtocolError("oversized message")
            else:
                self._drop_link(link, now)
        except ProtocolError:
            self._context.banned_endpoints.add(link.connection.endpoint_id)
            self._remove_link(link, Refusal(reason=RefusalReason.PROTOCOL_ERROR))
        return True

    def update(self, now: float) -> None:
        """Answer greetings, drop long-silent guests, and send what is due."""
        session = self._replicator.session if self._replicator else None
        if session and (not session.is_open or session.contract.is_over):
            self.end_contract()
        for connection_id, greeting in list(self._acceptor.greetings.items()):
            if isinstance(greeting, Hello):
                self._answer_hello(self._acceptor.connections[connection_id], greeting, now)
            else:
                self.reunion.answer_claim(self._acceptor.take_connection(connection_id), greeting)
        for link in list(self._links.values()):
            if now - link.connection.last_receive_time > DROP_AFTER_SECONDS:
                self._drop_link(link, now)
            elif self._replicator and not self._replicator.session.seats.find_seat(link.seat):
                self._remove_link(link, Refusal(reason=RefusalReason.FULL))  # a lab's new contract
        if now - self._state_check_time >= _STATE_CHECK_SECONDS:
            self.update_state()
            self.reunion.update(now)
        if self._replicator:
            self._replicator.update(now)

    def _serve_session(
        self, session: SharedSession, awaited_names: Collection[str], hold_deadline: float
    ) -> HostReplicator:
        """Create and return the replicator of `session`."""
        self._replicator = HostReplicator(
            self._context, session, self._links.values(), awaited_names, hold_deadline
        )
        return self._replicator

    def _broadcast_message(self, message: Data) -> None:
        """Send `message` reliably to every guest who has been welcomed."""
        payload = encode_message(message)
        for link in self._links.values():
            if link.is_welcomed:
                link.connection.send_reliable(payload)

    def _answer_hello(self, connection: Connection, hello: Hello, now: float) -> None:
        """Admit or refuse the guest on `connection`, unless the decision must wait."""
        context, session = self._context, self._replicator.session if self._replicator else None
        answer = decide_admission(
            context, session, self._links.values(), self.reunion.missing, connection, hello, now
        )
        if isinstance(answer, Admission) and not self._is_valid_profile(hello.profile):
            answer = RefusalReason.PROTOCOL_ERROR
        if answer is None:
            return
        self._acceptor.take_connection(connection.id)
        if isinstance(answer, RefusalReason):
            fingerprint = context.fingerprint if answer is RefusalReason.MISMATCH else None
            connection.close(Refusal(reason=answer, fingerprint=fingerprint))
            return
        for replaced_link in answer.replaced:
            del self._links[replaced_link.connection.id]
            replaced_link.connection.close()
        self.reunion.missing.pop(answer.name, None)
        link = GuestLink(connection, hello, answer.name, now)
        link.seat, link.snapshot_due_time = answer.seat, now if session else None
        profiles = (context.profile, *(other.profile for other in self._links.values()))
        link.set_profile(link.profile.copy_with(look=choose_look(link.profile.look, profiles)))
        self._links[connection.id] = link
        self.update_state()
        connection.send_reliable(
            Welcome(name=link.name, look=link.profile.look, state=context.state)
        )
        link.is_welcomed = True

    def _handle_message(self, link: GuestLink, message: GuestMessage, now: float) -> None:
        """Act on `message` from `link`. Raises `ProtocolError` if it is not allowed."""
        match message:
            case Actions() | RepairRequest():
                if self._replicator and self._replicator.session.is_open:
                    self._replicator.handle_message(link, message, now)
            case Ping():
                link.set_ping(message.ping_ms)
                link.connection.send_promptly(message)
            case ChatLine() if link.lobby_bucket.try_consume(now):
                self.send_chat(message.copy_with(name=link.name))
            case PlayerProfile() if link.lobby_bucket.try_consume(now) and self._is_valid_profile(
                message
            ):
                link.set_profile(message)
                self._state_check_time = float("-inf")
            case Goodbye():
                self._remove_link(link)
            case _:
                raise ProtocolError(f"unexpected, invalid or too frequent {message.type}")

    def _is_valid_profile(self, profile: PlayerProfile) -> bool:
        """Return whether the loadout of `profile` is valid, with each tool at most once."""
        try:
            gear_ids = [
                entry.gear_id for entry in parse_loadout(self._context.rules, profile.loadout)
            ]
        except BadInput:
            return False
        return len(gear_ids) == len(set(gear_ids))

    def _drop_link(self, link: GuestLink, now: float) -> None:
        """Remove a guest who did not say goodbye, and who may be hosting on their own."""
        self._remove_link(link)
        self.reunion.add_missing(link.name, link.address, now)

    def _remove_link(self, link: GuestLink, last_message: Refusal | None = None) -> None:
        """Close the connection of `link` after `last_message`. A bot takes its seat."""
        del self._links[link.connection.id]
        link.connection.close(last_message)
        self._state_check_time = float("-inf")
        if self._replicator:
            self._replicator.forget_guest(link.name)
