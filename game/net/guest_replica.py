"""Keeps a guest's contract equal to the host's: snapshots, inputs, history and repairs."""

from contextlib import suppress

from game.contract.save import Save
from game.engine import snapshot
from game.engine.errors import BadInput
from game.engine.text import _
from game.net.codec import ProtocolError
from game.net.connection import Connection
from game.net.desync_report import write_desync_report
from game.net.group_context import GroupContext
from game.net.guest_stream import GuestStream
from game.net.messages import History, Inputs, RepairRequest, Snapshot, StreamStart
from game.net.shared_session import SharedSession

_MAX_DESYNC_REPORTS = 5  # a faulty mod would otherwise write one every few seconds


class GuestReplica:
    """Handles the contract messages of one connection to a host."""

    def __init__(self, context: GroupContext) -> None:
        self._context = context
        self._save: Save | None = None  # of the `Snapshot` that awaits its `StreamStart`
        self._stream: GuestStream | None = None
        self._has_requested_repair = False

    def handle_message(
        self, message: Inputs | Snapshot | StreamStart | History, now: float
    ) -> None:
        """Act on `message`. Raises `ProtocolError` if it makes no sense."""
        if isinstance(message, Snapshot):
            self._save = message.save
        elif isinstance(message, StreamStart):
            self._start_stream(message, now)
        elif isinstance(message, Inputs):
            if self._stream and self._stream.number == message.stream:
                self._stream.receive_message(message)
        elif session := self._context.session:
            _prepend_history(session, message)

    def send_due_messages(self, connection: Connection, now: float) -> None:
        """Send the local actions, and ask for a snapshot once a state hash has differed."""
        if (stream := self._stream) and self._context.session:
            stream.send_due_message(connection, now)
            if stream.is_desynchronized and not self._has_requested_repair:
                self._has_requested_repair = True
                self._context.statistics.desync_count += 1
                connection.send_reliable(RepairRequest(stream=stream.number))

    def _start_stream(self, start: StreamStart, now: float) -> None:
        """Load the stored snapshot, in the current session if its contract and seat are kept."""
        context, save, self._save = self._context, self._save, None
        if save is None:
            raise ProtocolError("a stream starts without a snapshot")
        session = context.session
        if session and (session.contract_id, session.local_seat.number) != (
            start.contract_id,
            start.seat,
        ):
            context.end_contract()
            session = None
        if session and self._stream:
            self._stream.requests.acknowledge_items(start.received_count)
            session.run_confirmed_inputs()  # the host has sent every input up to the snapshot
        session = session or context.create_session(start.contract_id, start.seat, start.pays)
        own_world = (
            snapshot.serialize_world(session.world)
            if self._has_requested_repair and session.is_open
            else None
        )
        self._stream, self._has_requested_repair = GuestStream(start.stream, start.tick, now), False
        try:
            session.follow_snapshot(save, self._stream)
        except BadInput as error:
            context.failure = _("The host's contract cannot be loaded: {why}", why=error)
            return
        context.latest_session = session
        if own_world:
            self._report_desync(session, own_world, save)

    def _report_desync(self, session: SharedSession, own_world: bytes, host_save: Save) -> None:
        """Write how the dump `own_world` differed from `host_save`, and tell the player."""
        context, text = self._context, _("Your game differed from the host's, and was repaired.")
        if context.statistics.desync_count <= _MAX_DESYNC_REPORTS:
            with suppress(OSError):
                path = write_desync_report(session.contract, own_world, host_save)
                text += " " + _("The report is desyncs/{name}.", name=path.name)
            context.add_announcement(text)


def _prepend_history(session: SharedSession, history: History) -> None:
    """Extend the recording of `session` back with `history`. Raises `ProtocolError`."""
    try:
        session.recorder.prepend_recording(history.build_recording(session.contract.site))
    except BadInput:
        return  # this peer's hashes differ, so its recording starts at the snapshot
    except (ValueError, TypeError) as error:
        raise ProtocolError(f"invalid history: {type(error).__name__}") from None
    for listener in session.listeners:
        listener.on_history_received()
