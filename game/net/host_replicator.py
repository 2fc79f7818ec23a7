"""Keeps each guest's contract equal to the host's, and each seat with its player or a bot."""

from collections.abc import Collection

from game.contract.save import Save
from game.engine.errors import BadInput
from game.net.codec import ProtocolError, encode_message
from game.net.group_context import GroupContext
from game.net.guest_link import MAX_LOADING_SECONDS, GuestLink
from game.net.host_stream import HostStream
from game.net.messages import (
    Actions,
    History,
    InputRecord,
    PlayerProfile,
    RepairRequest,
    Snapshot,
    StreamStart,
)
from game.net.seating import build_seating_action, find_own_seat, require_player_action
from game.net.shared_session import SharedSession
from game.net.transport import MAX_MESSAGE_BYTES
from game.session.action_queue import StampedAction
from game.session.listener import SessionListener

_MIN_REPAIR_INTERVAL_SECONDS = 3.0
_HISTORY_DELAY_SECONDS = 1.0  # after loading, so that it does not delay the first inputs


class HostReplicator(SessionListener):
    """Serves `session` to `links`, which is the host's own changing collection.

    No tick runs until the guests `awaited_names` have loaded, or the time is `hold_deadline`.
    """

    def __init__(
        self,
        context: GroupContext,
        session: SharedSession,
        links: Collection[GuestLink],
        awaited_names: Collection[str],
        hold_deadline: float,
    ) -> None:
        self.session, self._context, self._links = session, context, links
        self._awaited_names, self._hold_deadline = set(awaited_names), hold_deadline
        self._seated_profiles: dict[int, PlayerProfile | None] = {}
        self._needs_seating = False
        session.listeners.append(self)
        session.on_input, session.is_held = self._add_record, bool(awaited_names)

    def detach_session(self) -> None:
        """Send each guest the last inputs reliably, and stop serving the session."""
        self.session.listeners.remove(self)
        self.session.on_input, self.session.is_held = lambda _record: None, False
        for link in self._links:
            self._close_stream(link)
            link.seat = link.snapshot_due_time = None

    def on_contract_closing(self) -> None:
        """Send the last inputs while the contract still exists."""
        for link in self._links:
            self._close_stream(link)

    def on_world_replaced(self) -> None:
        """After a lab's start, load or rewind, hold the world until the guests have loaded it."""
        now = self._context.get_time()
        self._awaited_names = {link.name for link in self._links if not link.is_silent(now)}
        self._hold_deadline, self.session.is_held = now + MAX_LOADING_SECONDS, True
        self._seated_profiles.clear()
        self._needs_seating = True  # not yet: other listeners still hold the previous world
        for link in self._links:
            link.stream, link.history, link.snapshot_due_time = None, None, float("-inf")

    def handle_message(self, link: GuestLink, message: Actions | RepairRequest, now: float) -> None:
        """Act on `message` from `link`. Raises `ProtocolError` for a forbidden action."""
        session, stream = self.session, link.stream
        seat = session.seats.find_seat(link.seat)
        if not stream or not seat or stream.number != message.stream:
            return
        if isinstance(message, RepairRequest):
            if link.snapshot_due_time is None:
                self._context.statistics.desync_count += 1
                link.snapshot_due_time = stream.start_time + _MIN_REPAIR_INTERVAL_SECONDS
            return
        if requests := stream.receive_message(message, session.contract.tick, now):
            self._seat_profile(seat.number, link.profile)  # a bot may have stood in
        for sequence, request in requests:
            try:
                require_player_action(session.rules, request.action, seat)
            except BadInput as error:
                raise ProtocolError(str(error)) from None
            session.enqueue_action(StampedAction(request.tick, request.action, seat, sequence))

    def seat_everyone(self) -> None:
        """Give each seat to its player without waiting for them to load, or to a bot."""
        profiles = {link.seat: link.profile for link in self._links}
        profiles[self.session.local_seat.number] = self._context.profile
        for seat in self.session.seats:
            self._seat_profile(seat.number, profiles.get(seat.number))

    def update(self, now: float) -> None:
        """Update the seats, and send the snapshots, inputs and histories that are due."""
        session = self.session
        if self._needs_seating:
            self._needs_seating = False
            self.seat_everyone()
        if session.is_held:
            self._awaited_names -= {link.name for link in self._links if not link.is_loading}
            session.is_held = bool(self._awaited_names) and now < self._hold_deadline
        if not session.is_held:
            self._update_seats(now)
        if due_links := [
            link
            for link in self._links
            if link.snapshot_due_time is not None and link.snapshot_due_time <= now
        ]:
            self._start_streams(due_links, now)
        for link in self._links:
            if stream := link.stream:
                stream.send_due_message(link.connection, session, now)
                load_time = stream.load_time
                if (
                    link.history
                    and load_time is not None
                    and now > load_time + _HISTORY_DELAY_SECONDS
                ):
                    link.connection.send_reliable(link.history)
                    link.history = None

    def forget_guest(self, name: str) -> None:
        """Stop waiting for the guest `name` to load."""
        self._awaited_names.discard(name)

    def _add_record(self, record: InputRecord) -> None:
        """Queue `record` on every stream."""
        for link in self._links:
            if link.stream:
                link.stream.records.items.append(record)

    def _update_seats(self, now: float) -> None:
        """Give each seat to its player if they are heard, and otherwise to a bot."""
        links_by_seat = {link.seat: link for link in self._links}
        for seat in self.session.seats:
            link = links_by_seat.get(seat.number)
            if seat is self.session.local_seat:
                self._seat_profile(seat.number, self._context.profile)
            elif not link or link.is_silent(now):
                self._seat_profile(seat.number, None)
            elif not link.is_loading:
                self._seat_profile(seat.number, link.profile)

    def _seat_profile(self, seat_number: int, profile: PlayerProfile | None) -> None:
        """Give the seat `seat_number` to `profile`, or to a bot for None, unless that is done."""
        session = self.session
        if self._seated_profiles.get(seat_number, ...) is profile:
            return
        if profile and find_own_seat(session.world, profile.name) not in (None, seat_number):
            return  # until the newcomer in the player's former seat has loaded
        self._seated_profiles[seat_number], seat = profile, session.seats[seat_number]
        if action := build_seating_action(session.world, seat, profile, session.pays):
            session.enqueue_action(StampedAction(session.contract.tick, action, None))

    def _close_stream(self, link: GuestLink) -> None:
        """Send the rest of the stream of `link` reliably, with its history, and end it."""
        if link.stream:
            if link.history:
                link.connection.send_reliable(link.history)
            link.connection.send_reliable(link.stream.build_message(self.session))
        link.stream = link.history = None

    def _start_streams(self, links: list[GuestLink], now: float) -> None:
        """Send the current state to each of `links`, and prepare its history."""
        session, tick = self.session, self.session.contract.tick
        payload = encode_message(
            Snapshot.model_construct(save=Save.from_contract(session.contract))
        )
        for link in links:
            assert link.seat, f"{link.name} has no seat"
            received_count = link.stream.receiver.received_count if link.stream else 0
            link.history = None
            self._close_stream(link)
            link.stream_count, link.snapshot_due_time = link.stream_count + 1, None
            link.stream = HostStream(link.stream_count, tick, now)
            link.connection.send_reliable(payload)
            link.connection.send_reliable(
                StreamStart(
                    stream=link.stream_count,
                    tick=tick,
                    contract_id=session.contract_id,
                    pays=session.pays,
                    seat=link.seat,
                    received_count=received_count,
                )
            )
        if tick > session.recorder.first_tick:
            history = encode_message(History.from_recording(session.build_recording()))
            for link in links:
                link.history = history if len(history) <= MAX_MESSAGE_BYTES else None
