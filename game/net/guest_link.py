"""The host's record of one admitted guest."""

from game.net.connection import Connection
from game.net.host_stream import HostStream
from game.net.messages import Hello, Member, PlayerProfile
from game.net.rate_limit import MAX_LOBBY_MESSAGE_RATE, TokenBucket

ABSENT_AFTER_SECONDS = 2.4  # of silence; a bot then takes the seat
MAX_LOADING_SECONDS = 10.0  # a loading guest is silent, and is allowed this long


class GuestLink:
    """The guest who sent `hello` on `connection`, and was admitted as `name` at the time `now`."""

    def __init__(self, connection: Connection, hello: Hello, name: str, now: float) -> None:
        self.connection, self.address, self.name = connection, hello.address, name
        self.profile = hello.profile.copy_with(name=name)
        self.ping_ms, self.is_welcomed = 0, False
        self.seat: int | None = None
        self.stream: HostStream | None = None
        self.stream_count = 0
        self.snapshot_due_time: float | None = None  # when to start a new stream
        self.history: bytes | None = None  # an encoded `History` that is yet to be sent
        self.lobby_bucket = TokenBucket(MAX_LOBBY_MESSAGE_RATE, now)
        connection.last_receive_time = now

    @property
    def is_loading(self) -> bool:
        """Whether the guest has a seat, but has not yet answered a snapshot."""
        return self.seat is not None and (not self.stream or self.stream.load_time is None)

    def is_silent(self, now: float) -> bool:
        """Return whether the guest should count as absent at the time `now`."""
        if self.stream and self.is_loading:
            return now - self.stream.start_time > MAX_LOADING_SECONDS
        return now - self.connection.last_receive_time > ABSENT_AFTER_SECONDS

    def set_profile(self, profile: PlayerProfile) -> None:
        """Adopt `profile`, except for its name."""
        self.profile = profile.copy_with(name=self.name)

    def set_ping(self, ping_ms: int) -> None:
        """Adopt `ping_ms` if it has changed noticeably, since each change is broadcast."""
        if abs(ping_ms - self.ping_ms) > 5 + self.ping_ms / 8 or not self.ping_ms:
            self.ping_ms = ping_ms

    def build_member(self, now: float) -> Member:
        """Return what the group is told about this guest."""
        return Member(
            profile=self.profile,
            address=self.address,
            ping_ms=self.ping_ms,
            is_connected=not (self.is_silent(now) or self.is_loading),
            seat=self.seat,
        )
