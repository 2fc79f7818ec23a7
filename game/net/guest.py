"""The role of a peer that follows a host, and that looks for the next one when it is lost."""

from game.engine.text import _
from game.net.codec import ProtocolError, decode_host_message
from game.net.connection import Connection
from game.net.dialer import Dialer
from game.net.fingerprint import describe_differences
from game.net.group_context import GroupContext, GroupStatus
from game.net.guest_replica import GuestReplica
from game.net.messages import (
    MAX_PING_MS,
    ChatLine,
    Goodbye,
    GroupState,
    Hello,
    History,
    HostMessage,
    Inputs,
    Ping,
    Refusal,
    RefusalReason,
    Snapshot,
    StreamStart,
    Welcome,
)
from game.net.rate_limit import PROFILE_SEND_RATE, TokenBucket
from game.net.round_trip import RoundTripEstimator
from game.net.transport import (
    CloseReason,
    Connected,
    Disconnected,
    PeerAddress,
    TransportEvent,
)

JOIN_TIMEOUT_SECONDS = 11.0
SEARCH_AFTER_SECONDS = 4.0  # of silence from the host
TAKEOVER_AFTER_SECONDS = 7.0  # for the first successor; well above a 5 s outage
TAKEOVER_STEP_SECONDS = 2.5  # more for each later successor


class Guest:
    """Follows the host of `context`. `Group` replaces it once `should_take_over` is true."""

    def __init__(self, context: GroupContext, now: float) -> None:
        self.should_take_over = False
        self.has_host_left = False  # it said goodbye, so it need not be dialed again
        self._context, self._replica = context, GuestReplica(context)
        self._connection: Connection | None = None
        self._dialer = Dialer(context, self._build_hello)
        self._redirect: PeerAddress | None = None
        self._last_receive_time = now
        self._round_trip = RoundTripEstimator()
        self._sent_profile = context.profile
        self._profile_bucket = TokenBucket(PROFILE_SEND_RATE, now)

    def dial_code(self, socket_address: str | None, now: float) -> None:
        """Begin the first connection, to the host of the code."""
        transport = self._context.transport
        connection_id = transport.dial_code(self._context.code, socket_address)
        self._connection = Connection(transport, connection_id, now)

    def follow_redirect(self, address: PeerAddress, now: float) -> None:
        """Look for the host at `address`, and allow it the full timeout."""
        self._redirect, self._last_receive_time = address, now

    def send_chat(self, line: ChatLine) -> None:
        """Send `line` to the host, which relays it to everyone."""
        if self._connection and self._context.status is not GroupStatus.CONNECTING:
            self._connection.send_reliable(line)

    def send_keepalives(self) -> None:
        """Send the host a ping whose echo is not measured."""
        if self._connection:
            self._connection.send_promptly(self._build_ping(0))

    def leave_group(self) -> None:
        """Tell the host that this peer leaves, and stop dialing."""
        self._dialer.cancel_attempts()
        if self._connection:
            self._connection.close(Goodbye())
            self._connection = None

    def handle_event(self, event: TransportEvent, now: float) -> bool:
        """Handle `event`, and return whether it belongs to a connection of this role."""
        if attempt := self._dialer.attempts.get(event.connection_id):
            reply = self._dialer.handle_event(event)
            if isinstance(reply, Welcome | Refusal):
                del self._dialer.attempts[event.connection_id]
                self._dialer.cancel_attempts()
                self._drop_connection()
                self._connection = attempt.connection
                self._handle_message(reply, now)
            return True
        if not (connection := self._connection) or connection.id != event.connection_id:
            return False
        if isinstance(event, Connected):
            connection.endpoint_id = event.remote_endpoint_id
            connection.send_reliable(self._build_hello())
            self._round_trip.begin_handshake(now)
        elif isinstance(event, Disconnected):
            self._connection = None
            if self._context.status is GroupStatus.CONNECTING:
                self._context.failure = _describe_dial_failure(event.reason)
            elif event.reason is CloseReason.OVERSIZED:
                self._ban_host()
        else:
            try:
                connection.count_received_message(now)
                self._handle_message(decode_host_message(event.payload), now)
            except ProtocolError:
                self._ban_host()
        return True

    def update(self, now: float) -> None:
        """Send what is due, and search for a host or take over after a long silence."""
        context, silence_seconds = self._context, now - self._last_receive_time
        if context.status is GroupStatus.CONNECTING:
            if silence_seconds > JOIN_TIMEOUT_SECONDS:
                context.failure = _describe_dial_failure(CloseReason.UNREACHABLE)
            return
        if connection := self._connection:
            self._send_due_messages(connection, now)
        if connection and silence_seconds < SEARCH_AFTER_SECONDS:
            context.status = GroupStatus.CONNECTED
            if self._dialer.attempts:
                self._dialer.cancel_attempts(keeps_greeted=True)
            return
        context.status = GroupStatus.RECONNECTING
        if (
            silence_seconds
            >= TAKEOVER_AFTER_SECONDS + self._count_predecessors() * TAKEOVER_STEP_SECONDS
        ):
            self.should_take_over = True
            self._dialer.cancel_attempts()
            self._drop_connection()
        else:
            self._dialer.update(self._list_search_targets(), now)

    def _build_hello(self) -> Hello:
        """Return the greeting for a possible host."""
        context = self._context
        self._sent_profile = context.profile
        return Hello(
            proof=context.proof,
            fingerprint=context.fingerprint,
            profile=context.profile,
            address=context.transport.address,
        )

    def _build_ping(self, number: int) -> Ping:
        """Return the ping `number`, with the latest round-trip time."""
        ping_ms = min(MAX_PING_MS, round(1000 * self._context.statistics.rtt_seconds))
        return Ping(number=number, ping_ms=ping_ms)

    def _send_due_messages(self, connection: Connection, now: float) -> None:
        """Send the heartbeat, a changed profile, and the contract's messages."""
        context = self._context
        if (number := self._round_trip.take_due_ping(now)) is not None:
            connection.send_promptly(self._build_ping(number))
        if context.profile is not self._sent_profile and self._profile_bucket.try_consume(now):
            self._sent_profile = context.profile
            connection.send_reliable(context.profile)
        self._replica.send_due_messages(connection, now)

    def _handle_message(self, message: HostMessage, now: float) -> None:
        """Act on `message` from the host. Raises `ProtocolError` if it makes no sense."""
        context, self._last_receive_time = self._context, now
        match message:
            case Inputs() | Snapshot() | StreamStart() | History():
                self._replica.handle_message(message, now)
            case Ping():
                self._round_trip.add_echo(message.number, now)
                context.statistics.rtt_seconds = self._round_trip.seconds
            case Welcome():
                self._round_trip.end_handshake(now)
                context.statistics.rtt_seconds = self._round_trip.seconds
                context.profile = context.profile.copy_with(name=message.name, look=message.look)
                self._replica = GuestReplica(context)
                self._redirect, self.has_host_left = None, False
                self._set_state(message.state)
                context.status = GroupStatus.CONNECTED
            case GroupState():
                self._set_state(message)
            case ChatLine():
                context.add_chat_line(message)
            case Goodbye():
                self._drop_connection()
                self._last_receive_time = now - TAKEOVER_AFTER_SECONDS
                self.has_host_left = message.redirect is None
                if message.redirect:
                    self.follow_redirect(message.redirect, now)
            case Refusal():
                context.failure = _describe_refusal(message, context)
            case _:
                raise ProtocolError(f"unexpected {message.type}")

    def _set_state(self, state: GroupState) -> None:
        """Adopt `state`, and end the local contract if the group has moved on from it."""
        context = self._context
        if context.state.contract_id not in (None, state.contract_id):
            context.end_contract()
        context.set_state(state)

    def _drop_connection(self) -> None:
        """Close the connection to the host, if any."""
        if self._connection:
            self._connection.close()
            self._connection = None

    def _ban_host(self) -> None:
        """Disconnect a host that broke the protocol. The group goes on without it."""
        context = self._context
        self._drop_connection()
        if context.status is GroupStatus.CONNECTING:
            context.failure = _("The host sent something that this game cannot read.")
        context.banned_endpoints.add(context.state.members[0].address.endpoint_id)

    def _count_predecessors(self) -> int:
        """Return the number of guests that would take over before this one."""
        guests = sorted(self._context.state.members[1:], key=lambda member: not member.is_connected)
        names = [member.name for member in guests]
        name = self._context.profile.name
        return names.index(name) if name in names else len(names)

    def _list_search_targets(self) -> list[PeerAddress]:
        """Return the addresses at which the group's host may be."""
        context = self._context
        members = context.state.members[self.has_host_left :]
        addresses = [member.address for member in members if member.name != context.profile.name]
        return [self._redirect] if self._redirect else addresses


def _describe_dial_failure(reason: CloseReason) -> str:
    """Return the message for a first connection that ended for `reason`."""
    if reason is CloseReason.WRONG_CODE:
        return _("Wrong code: no game here has it. Check it with the host.")
    return _(
        "The host is unreachable. Check the code, and that you are both on one network"
        " or both online."
    )


def _describe_refusal(refusal: Refusal, context: GroupContext) -> str:
    """Return the message for `refusal`."""
    match refusal.reason:
        case RefusalReason.WRONG_CODE:
            return _describe_dial_failure(CloseReason.WRONG_CODE)
        case RefusalReason.MISMATCH:
            host_fingerprint = refusal.fingerprint or context.fingerprint
            differences = describe_differences(host_fingerprint, context.fingerprint)
            return "\n".join([_("Your game differs from the host's."), *differences])
        case RefusalReason.FULL:
            return _("The game is full.")
        case RefusalReason.NO_BOT_SEAT:
            return _("The game is full: this contract has no bot's seat. Join when it has ended.")
        case RefusalReason.LOCKED:
            return _("The lobby is closed to new players.")
        case RefusalReason.KICKED:
            return _("The host removed you from the group.")
        case RefusalReason.PROTOCOL_ERROR:
            return _("The host disconnected you, because your game sent invalid messages.")
