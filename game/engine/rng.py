"""Seeded, named random streams. Each state is one integer, which is saved like any component."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b

from game.engine.component import component

_UINT64_MASK = (1 << 64) - 1


@dataclass(slots=True)
class RandomStream:
    """A SplitMix64 generator. It uses integer arithmetic, so results match on every machine."""

    state: int

    def random(self) -> float:
        """Advance `state`, and return a uniform float from 0 (inclusive) to 1 (exclusive)."""
        self.state = bits = (self.state + 0x9E3779B97F4A7C15) & _UINT64_MASK
        bits = ((bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9) & _UINT64_MASK
        bits = ((bits ^ (bits >> 27)) * 0x94D049BB133111EB) & _UINT64_MASK
        return ((bits ^ (bits >> 31)) >> 11) / (1 << 53)

    def chance(self, probability: float) -> bool:
        """Return True with the given `probability`, from 0 to 1."""
        return self.random() < probability

    def uniform(self, low: float, high: float) -> float:
        """Return a uniform float between `low` and `high`."""
        return low + (high - low) * self.random()

    def integer(self, low: int, high: int) -> int:
        """Return a uniform integer from `low` to `high`, both inclusive."""
        return low + int((high - low + 1) * self.random())

    def choice[T](self, options: Sequence[T]) -> T:
        """Return a uniformly chosen element of `options`."""
        return options[self.integer(0, len(options) - 1)]

    def weighted[T](self, weights: Mapping[T, float]) -> T:
        """Return a key of `weights`, with a probability proportional to its value."""
        remaining_weight = self.random() * sum(weights.values())
        for option, weight in weights.items():
            remaining_weight -= weight
            if remaining_weight < 0:
                return option
        return max(weights, key=weights.__getitem__)


@component("random_state")
class RandomState:
    """The contract's seed and its random streams by name. It is on `ROOT`.

    Streams are independent, so extra draws from one do not change the results of another.
    """

    seed: int
    streams: dict[str, RandomStream] = field(default_factory=dict)

    def get_stream(self, name: str) -> RandomStream:
        """Return the stream `name`, seeding it from `seed` and `name` on first use."""
        if name not in self.streams:
            digest = blake2b(f"{self.seed}:{name}".encode(), digest_size=8).digest()
            self.streams[name] = RandomStream(int.from_bytes(digest))
        return self.streams[name]
