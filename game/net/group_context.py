"""The state of a peer's group that outlives a change of role between host and guest."""

from collections import deque
from collections.abc import Callable
from enum import Enum, auto

from game.engine.rules import Rules
from game.engine.text import _
from game.net.fingerprint import Fingerprint
from game.net.join_code import compute_proof
from game.net.messages import ChatLine, GroupState, Member, PlayerProfile
from game.net.shared_session import CommandExecutor, LinkStatistics, SharedSession
from game.net.transport import Transport

_MAX_CHAT_LINES = 100
_MAX_ANNOUNCEMENTS = 20  # a script never clears them


class GroupStatus(Enum):
    """The state of a peer's connection to its group."""

    CONNECTING = auto()
    CONNECTED = auto()
    RECONNECTING = auto()
    CLOSED = auto()


class GroupContext:
    """What the player `profile` knows about the group of `code`. `get_time` returns seconds."""

    def __init__(
        self,
        rules: Rules,
        fingerprint: Fingerprint,
        transport: Transport,
        profile: PlayerProfile,
        code: str,
        get_time: Callable[[], float],
    ) -> None:
        self.rules, self.fingerprint, self.transport = rules, fingerprint, transport
        self.profile, self.code, self.get_time = profile, code, get_time
        self.proof = compute_proof(code, transport.address.endpoint_id)
        self.status = GroupStatus.CONNECTING
        self.failure: str | None = None  # why the group closed, unless the player left
        self.state = GroupState(members=(Member(profile=profile, address=transport.address),))
        self.statistics = LinkStatistics()
        self.chat: deque[ChatLine] = deque(maxlen=_MAX_CHAT_LINES)
        self.chat_count = 0  # the number of lines that ever arrived
        self.announcements: list[str] = []  # for the interface to show and clear
        self.execute_command: CommandExecutor | None = None  # runs a lab host's commands
        self.banned_endpoints: set[str] = set()  # those that broke the protocol
        self.latest_session: SharedSession | None = None
        self._reconnecting_names: set[str] = set()  # whose arrival at a new host is no news

    @property
    def session(self) -> SharedSession | None:
        """The session of the current contract, until it is closed or suspended."""
        session = self.latest_session
        return session if session and session.is_open else None

    @property
    def is_lab(self) -> bool:
        """Whether the host may change the contract with lab commands."""
        return self.state.is_lab

    def create_session(self, contract_id: str, seat_number: int, pays: bool) -> SharedSession:
        """Return a session of this group, with no contract yet."""
        session = SharedSession(
            self.rules,
            contract_id,
            seat_number,
            self.statistics,
            pays=pays and not self.is_lab,
            is_lab=self.is_lab,
        )
        session.execute_command = self.execute_command
        return session

    def end_contract(self) -> None:
        """Run the last confirmed inputs, and suspend the contract unless they end it."""
        if session := self.session:
            session.run_confirmed_inputs()
            session.is_suspended = not session.contract.is_over
            if session.is_suspended and self.status is GroupStatus.CONNECTED:
                self.add_announcement(_("The contract is suspended. Everyone keeps a copy."))
        self.profile = self.profile.copy_with(is_ready=False)

    def set_state(self, state: GroupState) -> None:
        """Replace `state`, and announce who joined, who left and a change of host."""
        previous_names = {member.name for member in self.state.members}
        names = {member.name for member in state.members}
        previous_host, host = self.state.members[0], state.members[0]
        self.state, self.statistics.host_seat = state, host.seat or 1
        if self.status is GroupStatus.CONNECTING:
            return
        if host.address.endpoint_id != previous_host.address.endpoint_id:
            self._reconnecting_names |= previous_names - names - {previous_host.name}
            self.add_announcement(_("{name} is the host now.", name=host.name))
            return
        for name in sorted(names - previous_names - self._reconnecting_names):
            self.add_announcement(_("{name} joined.", name=name))
        for name in sorted(previous_names - names):
            is_kicked = name in state.kicked_names
            self.add_announcement(
                _("{name} was kicked.", name=name) if is_kicked else _("{name} left.", name=name)
            )
        self._reconnecting_names -= names

    def add_announcement(self, text: str) -> None:
        """Append the translated `text` to `announcements`."""
        self.announcements.append(text)
        del self.announcements[:-_MAX_ANNOUNCEMENTS]

    def add_chat_line(self, line: ChatLine) -> None:
        """Append `line` to `chat`."""
        self.chat.append(line)
        self.chat_count += 1
