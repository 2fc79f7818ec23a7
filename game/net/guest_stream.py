"""A guest's side of a stream: the inputs and actions that follow one snapshot."""

from collections import deque

from game.engine.clock import DT, TICKS_PER_SECOND
from game.net.codec import ProtocolError
from game.net.connection import Connection
from game.net.messages import ActionRequest, Actions, InputRecord, Inputs
from game.net.rate_limit import ACTION_SEND_RATE, TokenBucket
from game.net.sequences import SequenceReceiver, SequenceSender

_MAX_TICK_JUMP = 120 * TICKS_PER_SECOND  # a host drops a silent guest long before that
_MAX_MESSAGE_CHARACTERS = 2500
_RESEND_SECONDS = 1.9 * DT
_ACKNOWLEDGE_SECONDS = 3.9 * DT


class GuestStream:
    """The stream `number`, whose snapshot is at `tick` and arrived at the time `now`."""

    def __init__(self, number: int, tick: int, now: float) -> None:
        self.number, self.confirmed_tick = number, tick
        self.records: deque[InputRecord] = deque()  # confirmed, and not yet applied
        self.checkpoints: dict[int, str] = {}  # the host's state hash, by tick
        self.requests: SequenceSender[ActionRequest] = SequenceSender()
        # The requests that no applied record has confirmed, each with its sequence number.
        self.pending: deque[tuple[int, ActionRequest]] = deque()
        self.is_presented = False  # a frame has run, so loading is over
        self.is_desynchronized = False
        self._receiver = SequenceReceiver()
        self._send_bucket = TokenBucket(ACTION_SEND_RATE, now)
        self._released_count = 0  # the requests that the send rate has let through
        self._send_time: float | None = None
        self._needs_acknowledgment = False

    def add_request(self, request: ActionRequest) -> None:
        """Queue `request` for the host, with a tick no earlier than its predecessor's."""
        if self.pending:
            request = request._replace(tick=max(request.tick, self.pending[-1][1].tick))
        self.pending.append((self.requests.total_count, request))
        self.requests.items.append(request)

    def confirm_request(self, sequence: int) -> None:
        """Remove the requests up to the index `sequence` from `pending`."""
        while self.pending and self.pending[0][0] <= sequence:
            self.pending.popleft()

    def receive_message(self, inputs: Inputs) -> None:
        """Store what is new in `inputs`. Raises `ProtocolError` if its ticks are impossible."""
        self.requests.acknowledge_items(inputs.received_count)
        if (records := self._receiver.take_new_items(inputs.first, inputs.records)) is None:
            return
        ticks = [self.confirmed_tick, *(record.tick for record in records), inputs.tick]
        if (records and ticks != sorted(ticks)) or inputs.tick > ticks[0] + _MAX_TICK_JUMP:
            raise ProtocolError(f"ticks out of order: {ticks[:10]}")
        self.records += records
        if inputs.checkpoint and self.confirmed_tick < inputs.checkpoint[0] <= inputs.tick:
            self.checkpoints[inputs.checkpoint[0]] = inputs.checkpoint[1]
        self.confirmed_tick = max(self.confirmed_tick, inputs.tick)
        self._needs_acknowledgment |= bool(inputs.records or inputs.checkpoint)

    def send_due_message(self, connection: Connection, now: float) -> None:
        """Send new requests at once, and repeats and acknowledgments at their intervals.

        The first message is reliable, and tells the host that this guest has loaded.
        """
        if not self.is_presented:
            return
        previous_count = self._released_count
        while self._released_count < self.requests.total_count and self._send_bucket.try_consume(
            now
        ):
            self._released_count += 1
        if self._send_time is not None and self._released_count == previous_count:
            interval = _RESEND_SECONDS if self.requests.items else _ACKNOWLEDGE_SECONDS
            is_needed = self.requests.items or self._needs_acknowledgment
            if not is_needed or now - self._send_time < interval:
                return
        message = self._build_message()
        if self._send_time is None:
            connection.send_reliable(message)
        elif connection.send_promptly(message):
            self.requests.acknowledge_items(message.first + len(message.requests))
        self._send_time, self._needs_acknowledgment = now, False

    def _build_message(self) -> Actions:
        """Return the acknowledgment, with the released requests that fit the host's size limit."""
        requests, character_count = [], 0
        for request in self.requests.items[: self._released_count - self.requests.first]:
            if character_count > _MAX_MESSAGE_CHARACTERS:
                break
            requests.append(request)
            character_count += len(str(request.action))
        return Actions(
            stream=self.number,
            tick=self.confirmed_tick,
            received_count=self._receiver.received_count,
            first=self.requests.first,
            requests=tuple(requests),
        )
