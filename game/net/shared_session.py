"""A `GameSession` that every peer of a group runs in lockstep."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass

from game.components.bots import Bot
from game.contract.contract import Contract
from game.contract.recording import Recording
from game.contract.save import Save
from game.engine.errors import BadInput
from game.engine.rules import Rules
from game.engine.text import _
from game.engine.world import Entity
from game.net.guest_clock import GuestClock
from game.net.guest_stream import GuestStream
from game.net.messages import ActionRecord, ActionRequest, CommandRecord, InputRecord
from game.net.seating import require_player_action
from game.session import script_lines
from game.session.action_queue import StampedAction
from game.session.errors import SeatError
from game.session.game_session import GameSession, PausePolicy
from game.session.prediction import PosePredictor
from game.session.seats import Controller, Seat, SeatTable
from game.systems.investigator.actions import Action
from game.systems.investigator.team import get_investigators_by_name

_AIM_INTERVAL_TICKS = 2  # a mouse changes its aim every frame, which would dominate the traffic
_WAITING_SECONDS = 0.6

type CommandExecutor = Callable[[GameSession, str], None]


@dataclass
class LinkStatistics:
    """What a peer knows about its link. `rtt_seconds` is 0 on the host."""

    rtt_seconds: float = 0.0
    desync_count: int = 0
    host_seat: int = 1


class SharedSession(GameSession):
    """Runs the contract `contract_id` from the seat `seat_number`, as the host or as a guest.

    The host applies inputs as in solo play, and passes each to `on_input`. A guest has a `stream`:
    it sends its actions there, and applies only the inputs and ticks that the host confirms.
    """

    def __init__(
        self,
        rules: Rules,
        contract_id: str,
        seat_number: int,
        statistics: LinkStatistics,
        *,
        pays: bool,
        is_lab: bool,
    ) -> None:
        super().__init__(rules, {seat_number: Controller.LOCAL})
        self.pause_policy = PausePolicy.NEVER
        self.contract_id, self.statistics = contract_id, statistics
        self.pays, self.is_lab = pays, is_lab
        self.is_suspended = False  # the group has stopped playing this contract
        self.was_closed_unfinished = False
        self.is_held = False  # the host runs no tick until its guests have loaded
        self.tick_limit: int | None = None  # no frame runs past it, so that a script can read it
        self.on_input: Callable[[InputRecord], None] = lambda _record: None
        self.execute_command: CommandExecutor | None = None
        self.stream: GuestStream | None = None
        self.predictor = PosePredictor()
        self._clock = GuestClock(0, 0.0)
        self._input_count = 0  # changes whenever the prediction may
        self._held_actions: set[str] = set()
        self._deferred_aim: Action | None = None
        self._aim_tick = -_AIM_INTERVAL_TICKS
        self._stalled_seconds = 0.0

    @property
    def is_open(self) -> bool:
        """Whether the session has a contract that the group has not suspended."""
        return self._current is not None and not self.is_suspended

    @property
    def is_waiting(self) -> bool:
        """Whether no ticks are coming, because peers are loading or the host is silent."""
        return self.is_held or self._stalled_seconds > _WAITING_SECONDS

    @property
    def input_tick(self) -> int:
        """The tick after which an action that is submitted now would apply."""
        return int(self._input_time)

    @property
    def has_pending_actions(self) -> bool:
        """Whether a local action has yet to take effect."""
        return bool(self._deferred_aim or (self.stream and self.stream.pending))

    @property
    def interpolation_alpha(self) -> float:
        """The fraction, from 0 to 1, of the way from the previous tick at which to draw."""
        return self._clock.world_time % 1 if self.stream else super().interpolation_alpha

    def use_predicted_pose(self) -> AbstractContextManager[None]:
        """Return a block in which the local investigator has its predicted pose. Only read."""
        return self.predictor.use_pose(self.world, self._local_investigator)

    def close(self) -> None:
        """Close the contract, if any, and set `was_closed_unfinished`."""
        if self._current:
            self.was_closed_unfinished = not (self.contract.is_over or self.is_suspended)
        super().close()

    # Roles

    def follow_snapshot(self, save: Save, stream: GuestStream) -> None:
        """Load the host's `save` and follow `stream`. Unacknowledged actions move to `stream`."""
        previous_stream, self.stream = self.stream, stream
        self._clock = GuestClock(stream.confirmed_tick, self.statistics.rtt_seconds)
        self.is_held, self.speed = False, 1.0
        for request in previous_stream.requests.items if previous_stream else ():
            stream.add_request(request._replace(tick=self.input_tick))
        self.load(save)
        self._resend_held_actions()

    def run_confirmed_inputs(self) -> None:
        """On a guest, apply everything that the host has confirmed."""
        if self.stream:
            self.run_ticks(self.stream.confirmed_tick - self.contract.tick)
            self._clock.world_time = max(self._clock.world_time, self.contract.tick)

    def become_host(self) -> None:
        """Stop following the stream, and apply the local actions that it never confirmed."""
        self.run_confirmed_inputs()
        stream, self.stream, self._stalled_seconds = self.stream, None, 0.0
        for _sequence, request in stream.pending if stream else ():
            self.enqueue_action(StampedAction(self.contract.tick, request.action, self.local_seat))

    # Time

    def advance_frame(self, frame_seconds: float, is_menu_open: bool = False) -> bool:
        """Run the frame's ticks and update the prediction. Return False only after an error."""
        if self.is_halted:
            return False
        if stream := self.stream:
            stream.is_presented, previous_tick = True, self.contract.tick
            self._clock.advance_time(
                frame_seconds, stream.confirmed_tick, self.statistics.rtt_seconds
            )
            self.run_ticks(0)
            self.run_frame_ticks(max(0, int(self._clock.world_time) - self.contract.tick))
            has_ticked = self.contract.tick > previous_tick
            self._stalled_seconds = 0.0 if has_ticked else self._stalled_seconds + frame_seconds
        elif not self.is_held:
            super().advance_frame(frame_seconds)
        if self.input_tick >= self._aim_tick + _AIM_INTERVAL_TICKS or self.is_held:
            self._submit_deferred_aim()
        self._update_prediction()
        return True

    def run_frame_ticks(self, tick_count: int) -> None:
        """Run `tick_count` ticks, or as many as `tick_limit` allows."""
        if self.tick_limit is not None:
            tick_count = max(0, min(tick_count, self.tick_limit - self.contract.tick))
        super().run_frame_ticks(tick_count)

    def run_ticks(self, tick_count: int) -> None:
        """Run `tick_count` ticks. A guest runs only confirmed ones, and checks their hashes."""
        if not (stream := self.stream):
            super().run_ticks(tick_count)
            return
        self._apply_due_records(stream)
        for _index in range(min(tick_count, stream.confirmed_tick - self.contract.tick)):
            super().run_ticks(1)
            tick = self.contract.tick
            if expected_hash := stream.checkpoints.pop(tick, None):
                stream.is_desynchronized |= self.recorder.hashes[-1:] != [(tick, expected_hash)]
            self._apply_due_records(stream)

    # Input

    def submit_action(self, action: Action, seat: Seat | None, tick: int | None = None) -> None:
        """Apply `action` as `GameSession` does or, on a guest, request it from the host.

        A guest raises `BadInput` for an action that the host would disconnect it for.
        """
        is_local = action.who == self.local_seat.investigator_name
        if self.stream:
            require_player_action(self.rules, action, self.local_seat)
            script_lines.validate_line(script_lines.format_action(action))
        if is_local and action.mode != "press":
            update = self._held_actions.add if action.mode == "on" else self._held_actions.discard
            update(action.name)
        if is_local and action.name == "face" and seat and tick is None:
            self._deferred_aim, self._input_count = action, self._input_count + 1
            return
        self._submit_deferred_aim()
        if self.stream:
            self._request_action(self.stream, action, self.input_tick if tick is None else tick)
        else:
            super().submit_action(action, seat, tick)

    def enqueue_action(self, stamped: StampedAction) -> None:
        """Apply `stamped` at its tick. If it is invalid, `on_action_rejected` is called."""
        self._queue.push(stamped)
        if not self._is_updating:  # otherwise the running tick or action applies it afterwards
            self._apply_due_actions()

    def apply_command(self, line: str, change_world: Callable[[], None]) -> None:
        """Apply a lab command, which the host passes on. Raises `BadInput` outside a lab."""
        if not self.is_lab:
            raise BadInput(_("only a host with --lab can change a shared contract"))
        if not self.stream:
            script_lines.validate_line(line)
            self.on_input(CommandRecord(self.contract.tick, line))
        self._input_count += 1
        super().apply_command(line, change_world)

    def take_over(self, seat: Seat, investigator_name: str) -> None:
        """Raise `SeatError` unless `seat` is on `investigator_name`: shared seats never move."""
        if seat.investigator_name != investigator_name:
            raise SeatError(_("a player cannot change seats in a shared contract"))

    @property
    def _local_investigator(self) -> Entity:
        """The entity of the local seat's investigator."""
        return get_investigators_by_name(self.world)[self.local_seat.investigator_name]

    @property
    def _input_time(self) -> float:
        """The time, in ticks, at which the local investigator is drawn."""
        if self.stream:
            return self._clock.input_time
        return self.contract.tick + self._timestep.accumulator

    def _replace_contract(
        self, contract: Contract, is_fresh: bool, recording: Recording | None = None
    ) -> None:
        """Run `contract`, with seat N on its investigator N."""
        seat_numbers = range(1, len(get_investigators_by_name(contract.world)) + 1)
        local_number = min(self.local_seat.number, len(seat_numbers))
        self.close()  # while the seats are still those of the previous contract
        self.seats = SeatTable(
            dict.fromkeys(seat_numbers, Controller.REMOTE) | {local_number: Controller.LOCAL},
            is_fixed=True,
        )
        self.predictor.reset()
        self._aim_tick = -_AIM_INTERVAL_TICKS
        super()._replace_contract(contract, is_fresh, recording)
        self.was_closed_unfinished = False

    def _apply_action(self, stamped: StampedAction) -> None:
        """Apply `stamped`. The host passes it on even if it is invalid: every peer rejects it."""
        action, seat = stamped.action, stamped.seat
        if not self.stream:
            seat_number = seat.number if seat else None
            self.on_input(ActionRecord(self.contract.tick, action, seat_number, stamped.sequence))
            self._input_count += seat in (None, self.local_seat)
        super()._apply_action(stamped)

    def _apply_due_records(self, stream: GuestStream) -> None:
        """Apply the records of `stream` that belong after the current tick."""
        while stream.records and stream.records[0].tick <= self.contract.tick:
            record = stream.records.popleft()
            if isinstance(record, ActionRecord):
                self._apply_action_record(stream, record)
            elif self.is_lab and self.execute_command:
                with suppress(BadInput):  # the host has reported it
                    self.execute_command(self, record.line)

    def _apply_action_record(self, stream: GuestStream, record: ActionRecord) -> None:
        """Apply `record`, and resend the held keys if it gives the local seat back."""
        seat = self.seats.find_seat(record.seat)
        if seat is self.local_seat and record.sequence is not None:
            stream.confirm_request(record.sequence)
        self.enqueue_action(StampedAction(record.tick, record.action, seat))
        if record.action[:2] == (self.local_seat.investigator_name, "seat_player"):
            self._resend_held_actions()

    def _request_action(self, stream: GuestStream, action: Action, tick: int) -> None:
        """Queue `action` for the host on `stream`, and tell the listeners."""
        stream.add_request(ActionRequest(tick, action))
        self._input_count += 1
        for listener in self.listeners:
            listener.on_action_submitted(action)

    def _submit_deferred_aim(self) -> None:
        """Submit the latest `face` action, if one is waiting for its interval."""
        if action := self._deferred_aim:
            self._deferred_aim, self._aim_tick = None, self.input_tick
            if self.stream:
                self._request_action(self.stream, action, self.input_tick)
            else:
                self.enqueue_action(StampedAction(self.contract.tick, action, self.local_seat))

    def _resend_held_actions(self) -> None:
        """Request each held key again, since seating a player releases them all."""
        for name in sorted(self._held_actions):
            self.submit_action(
                Action(self.local_seat.investigator_name, name, "on"), self.local_seat
            )

    def _update_prediction(self) -> None:
        """Predict the local investigator's pose from the unconfirmed actions."""
        investigator = self._local_investigator
        if self.contract.is_over or self.world.has(investigator, Bot):
            self.predictor.reset()
            return
        pending = [request for _sequence, request in self.stream.pending] if self.stream else []
        if self._deferred_aim:
            pending.append(ActionRequest(self.input_tick, self._deferred_aim))
        self.predictor.update(
            self.world, investigator, pending, self._input_time, self._input_count
        )
