"""Ordered delivery over datagrams: each one repeats every item that is not yet acknowledged.

A lost datagram then delays an item by one send interval, instead of by a round trip.
"""

from collections.abc import Sequence

from game.net.codec import ProtocolError


class SequenceSender[T]:
    """The sending side. `items` are the unacknowledged ones, from the index `first` on."""

    def __init__(self) -> None:
        self.first = 0
        self.items: list[T] = []

    @property
    def total_count(self) -> int:
        """The number of items ever added, which is the index of the next."""
        return self.first + len(self.items)

    def acknowledge_items(self, received_count: int) -> None:
        """Forget the items before the index `received_count`."""
        if received_count > self.total_count:
            raise ProtocolError(f"{received_count} items acknowledged, {self.total_count} sent")
        if received_count > self.first:
            del self.items[: received_count - self.first]
            self.first = received_count


class SequenceReceiver:
    """The receiving side. `received_count` is the number of items delivered so far."""

    def __init__(self) -> None:
        self.received_count = 0

    def take_new_items[T](self, first: int, items: Sequence[T]) -> Sequence[T] | None:
        """Return the undelivered ones of `items`, which start at the index `first`.

        Returns None if items before `first` are missing, because a datagram has overtaken them.
        """
        if first > self.received_count:
            return None
        new_items = items[self.received_count - first :]
        self.received_count += len(new_items)
        return new_items
