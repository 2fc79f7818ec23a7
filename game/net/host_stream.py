"""The host's side of a stream: the inputs and actions that follow one snapshot."""

from game.engine.clock import TICKS_PER_SECOND
from game.net.codec import ProtocolError
from game.net.connection import Connection
from game.net.messages import ActionRequest, Actions, InputRecord, Inputs
from game.net.rate_limit import MAX_ACTION_RATE, TokenBucket
from game.net.sequences import SequenceReceiver, SequenceSender
from game.session.game_session import GameSession

_MAX_LEAD_TICKS = TICKS_PER_SECOND
# Packet headers are most of the traffic, so not every tick gets a datagram.
_SEND_INTERVAL_TICKS = 2
_RESEND_SECONDS = 0.1  # while no tick runs


class HostStream:
    """The stream `number` to one guest, whose snapshot of `tick` was sent at the time `now`."""

    def __init__(self, number: int, tick: int, now: float) -> None:
        self.number, self.start_time = number, now
        self.records: SequenceSender[InputRecord] = SequenceSender()
        self.receiver = SequenceReceiver()
        self.load_time: float | None = None  # when the guest first answered
        self._action_bucket = TokenBucket(MAX_ACTION_RATE, now)
        self._acknowledged_tick = self._sent_tick = self._request_tick = tick
        self._send_time = now

    def receive_message(
        self, actions: Actions, tick: int, now: float
    ) -> list[tuple[int, ActionRequest]]:
        """Return the new requests in `actions` with their indices. Raises `ProtocolError`.

        Each gets a tick from the current `tick` to a second later, in ascending order.
        """
        self.load_time = now if self.load_time is None else self.load_time
        self.records.acknowledge_items(actions.received_count)
        self._acknowledged_tick = max(self._acknowledged_tick, actions.tick)
        first_index, requests = self.receiver.received_count, []
        for request in self.receiver.take_new_items(actions.first, actions.requests) or ():
            if not self._action_bucket.try_consume(now):
                raise ProtocolError("too many actions")
            requested_tick = min(request.tick, tick + _MAX_LEAD_TICKS)
            self._request_tick = max(self._request_tick, tick, requested_tick)
            requests.append(request._replace(tick=self._request_tick))
        return list(enumerate(requests, first_index))

    def send_due_message(self, connection: Connection, session: GameSession, now: float) -> None:
        """Send the unacknowledged inputs at each interval, once the guest has loaded."""
        tick = session.contract.tick
        if self.load_time is not None and (
            tick >= self._sent_tick + _SEND_INTERVAL_TICKS
            or now - self._send_time >= _RESEND_SECONDS
        ):
            self._sent_tick, self._send_time = tick, now
            if connection.send_promptly(self.build_message(session)):
                self.records.acknowledge_items(self.records.total_count)

    def build_message(self, session: GameSession) -> Inputs:
        """Return the unacknowledged inputs, with the latest hash unless the guest has it."""
        hashes = session.recorder.hashes
        return Inputs.model_construct(
            stream=self.number,
            tick=session.contract.tick,
            received_count=self.receiver.received_count,
            first=self.records.first,
            records=tuple(self.records.items),
            checkpoint=hashes[-1] if hashes and hashes[-1][0] > self._acknowledged_tick else None,
        )
