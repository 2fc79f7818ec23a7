"""Merges a group that a long outage has split under two hosts.

A peer cannot tell a dead host from its own dead link, so it takes over in both cases. Each host
then keeps dialing the players it has lost. When two hosts meet, one yields to the other.
"""

from collections.abc import Collection
from typing import NamedTuple

from game.net.connection import Connection
from game.net.dialer import Dialer
from game.net.group_context import GroupContext
from game.net.guest_link import GuestLink
from game.net.messages import HostClaim
from game.net.transport import PeerAddress, TransportEvent

_SEARCH_SECONDS = 15 * 60
_MAX_MISSING_PLAYERS = 8


class MissingPlayer(NamedTuple):
    """Where a lost player was, and when they were lost."""

    address: PeerAddress
    loss_time: float


class Reunion:
    """Looks for rival hosts on behalf of the host of `links`. `winner` is one to yield to."""

    def __init__(self, context: GroupContext, links: Collection[GuestLink]) -> None:
        self.missing: dict[str, MissingPlayer] = {}  # by name
        self.winner: PeerAddress | None = None
        self.dialer = Dialer(context, self._build_claim)
        self._context, self._links = context, links

    def add_missing(self, name: str, address: PeerAddress, now: float) -> None:
        """Begin to dial the player `name` at `address`."""
        self.missing[name] = MissingPlayer(address, now)
        if len(self.missing) > _MAX_MISSING_PLAYERS:
            del self.missing[next(iter(self.missing))]

    def update(self, now: float) -> None:
        """Dial the players who were lost recently."""
        recent = (
            player for player in self.missing.values() if now - player.loss_time < _SEARCH_SECONDS
        )
        self.dialer.update([player.address for player in recent], now)

    def handle_event(self, event: TransportEvent) -> bool:
        """Handle `event`, and return whether it belongs to one of this host's dials."""
        if not (attempt := self.dialer.attempts.get(event.connection_id)):
            return False
        reply = self.dialer.handle_event(event)
        if isinstance(reply, HostClaim) and isinstance(attempt.greeting, HostClaim):
            self._compare_claims(attempt.greeting, reply.copy_with(address=attempt.address))
        return True

    def answer_claim(self, connection: Connection, claim: HostClaim) -> None:
        """Reply to the verified `claim` of another host, and close `connection`."""
        own_claim = self._build_claim()
        connection.close(own_claim)
        self._compare_claims(own_claim, claim)

    def _compare_claims(self, own_claim: HostClaim, rival_claim: HostClaim) -> None:
        """Yield if `rival_claim` has the higher rank. Both hosts compare the same two claims."""
        if rival_claim.rank > own_claim.rank:
            self.winner = rival_claim.address

    def _build_claim(self) -> HostClaim:
        """Return this host's claim, which counts the guests who are heard."""
        context, now = self._context, self._context.get_time()
        return HostClaim(
            proof=context.proof,
            address=context.transport.address,
            member_count=1 + sum(not link.is_silent(now) for link in self._links),
            host_change_count=context.state.host_change_count,
        )
