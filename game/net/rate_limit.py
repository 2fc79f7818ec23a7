"""A token bucket, and the rates that peers must stay under."""

from typing import NamedTuple


class Rate(NamedTuple):
    """A sustained number of events per second, and the number that may come at once."""

    per_second: float
    burst: float


# What a receiver tolerates. Each burst covers the backlog of a long outage.
MAX_MESSAGE_RATE = Rate(300, 3000)
MAX_ACTION_RATE = Rate(150, 1500)
MAX_LOBBY_MESSAGE_RATE = Rate(15, 150)  # chat and profile changes, which the host relays
# What a correct sender allows itself.
ACTION_SEND_RATE = Rate(100, 100)
CHAT_SEND_RATE = Rate(2, 10)
PROFILE_SEND_RATE = Rate(5, 5)


class TokenBucket:
    """Counts events against `rate`, starting full at the time `now`."""

    def __init__(self, rate: Rate, now: float) -> None:
        self._rate, self._tokens, self._refill_time = rate, rate.burst, now

    def try_consume(self, now: float) -> bool:
        """Count one event at the time `now` and return True, or return False if over the rate."""
        earned_tokens = (now - self._refill_time) * self._rate.per_second
        self._tokens, self._refill_time = min(self._rate.burst, self._tokens + earned_tokens), now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True
