"""The single path by which play, the lab and replays change a contract."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from enum import Enum, auto

from game.components.investigator import Alive
from game.components.settings import Settings
from game.contract.contract import Contract
from game.contract.event_log import build_log_entry
from game.contract.recording import RecordedCommand, Recording
from game.contract.save import Save
from game.engine.clock import FixedTimestep
from game.engine.errors import BadInput
from game.engine.events import Event
from game.engine.rules import Rules
from game.engine.text import _
from game.engine.world import World
from game.session import script_lines
from game.session.action_queue import ActionQueue, StampedAction, is_redundant_input
from game.session.errors import LateActionError, NoContractError, SeatError
from game.session.listener import SessionListener
from game.session.recorder import Recorder
from game.session.seats import Controller, Seat, SeatTable
from game.site.plan import MapDefinition
from game.systems.investigator.actions import Action
from game.systems.investigator.seats import FIRST_SEAT
from game.systems.investigator.team import resolve_investigator


class PausePolicy(Enum):
    """When a session stops ticking for the local player. Losing focus opens a menu."""

    IN_MENUS = auto()
    NEVER = auto()


class GameSession:
    """Runs one contract at a time, applies the seats' actions between ticks, and records both."""

    def __init__(self, rules: Rules, controllers: Mapping[int, Controller] | None = None) -> None:
        """Create a session with no contract. `controllers` defaults to a local first seat."""
        self.rules = rules
        self.seats = SeatTable(controllers or {FIRST_SEAT: Controller.LOCAL})
        self.listeners: list[SessionListener] = []
        self.pause_policy = PausePolicy.IN_MENUS
        self.is_halted = False  # set after an error; it stops `advance_frame` under any policy
        self.speed = 1.0  # game seconds for each real second
        self.profile_callback: Callable[[str, float], None] | None = None  # system name, seconds
        self._timestep = FixedTimestep()
        self._queue = ActionQueue()
        self._is_updating = False  # true inside a tick or an action
        self._current: tuple[Contract, Recorder] | None = None

    @property
    def contract(self) -> Contract:
        """The current contract. Raises `NoContractError` if there is none."""
        return self._get_current()[0]

    @property
    def recorder(self) -> Recorder:
        """The recorder of the current contract."""
        return self._get_current()[1]

    @property
    def world(self) -> World:
        """The world of the current contract."""
        return self._get_current()[0].world

    @property
    def local_seat(self) -> Seat:
        """The seat of the player at this machine."""
        return self.seats.local_seat

    def build_recording(self) -> Recording:
        """Return the recording of the contract up to the current tick."""
        return self.recorder.build_recording(self.contract)

    # Starting and ending

    def start(
        self, settings: Settings, rules: Rules | None = None, plan: MapDefinition | None = None
    ) -> None:
        """Replace the contract with a new one. A given `plan` is used instead of the map file."""
        self._replace_contract(Contract.start(rules or self.rules, settings, plan), is_fresh=True)

    def load(
        self, save: Save, rules: Rules | None = None, recording: Recording | None = None
    ) -> None:
        """Replace the contract with `save`, and extend `recording`, which must end at that save.

        Raises `BadInput`, and keeps the current contract, if `save` does not run under `rules`.
        """
        save.validate_by_simulation(rules or self.rules)
        self._replace_contract(save.restore(rules or self.rules), False, recording)

    def rewind(self, tick: int, apply_step: Callable[[RecordedCommand], None]) -> None:
        """Return to the past `tick`, and discard everything later, queued actions included.

        The ticks since the nearest keyframe are simulated again without notifying the listeners.
        `apply_step` must execute each recorded script line, which needs the lab's parser.
        """
        contract, recorder = self._get_current()
        tick = min(max(tick, recorder.first_tick), contract.tick)
        keyframe, steps = recorder.truncate_to_tick(tick)
        self._current = (
            Save.from_contract(contract, keyframe.serialized_world).restore(self.rules),
            recorder,
        )
        contract.close()
        self._queue.clear()
        self.seats.assign_investigators(self.world)
        listeners, self.listeners = self.listeners, []
        try:
            for step in steps:
                self.run_ticks(step.tick - self.contract.tick)
                apply_step(step)
            self.run_ticks(tick - self.contract.tick)
        finally:
            self.listeners = listeners
            for listener in listeners:
                listener.on_world_replaced()

    def close(self) -> None:
        """Close the contract, if any, and discard its queued actions."""
        if self._current:
            for listener in self.listeners:
                listener.on_contract_closing()
            self.contract.close()
            self._current = None
            self._queue.clear()

    # Time

    @property
    def interpolation_alpha(self) -> float:
        """The fraction, from 0 to 1, of the way from the previous tick at which to draw."""
        return self._timestep.accumulator if self.speed else 1.0

    def advance_frame(self, frame_seconds: float, is_menu_open: bool = False) -> bool:
        """Run the ticks that `frame_seconds` completes at `speed`. Return False if it is paused."""
        if self.is_halted or (is_menu_open and self.pause_policy is PausePolicy.IN_MENUS):
            return False
        self.run_frame_ticks(self._timestep.consume_ticks(frame_seconds, self.speed))
        return True

    def run_frame_ticks(self, tick_count: int) -> None:
        """Run `tick_count` ticks, and call each listener's `on_before_tick` before the last."""
        if tick_count:
            self.run_ticks(tick_count - 1)
            for listener in self.listeners:
                listener.on_before_tick()
            self.run_ticks(1)

    def run_ticks(self, tick_count: int) -> None:
        """Run `tick_count` ticks, each followed by its queued actions, unless the contract ends."""
        contract, recorder = self._get_current()
        self._apply_due_actions()  # an exception may have interrupted the previous call
        for _index in range(tick_count):
            if contract.is_over:
                return
            self._is_updating = True
            try:
                if events := contract.world.step(self.profile_callback):
                    self._publish_events(events)
                recorder.record_tick(contract.world)
            finally:
                self._is_updating = False
            self._apply_due_actions()

    # Input

    def submit_action(self, action: Action, seat: Seat | None, tick: int | None = None) -> None:
        """Apply `action` after `tick` has run and before the next, in submission order.

        `tick` defaults to the current one. Such an action applies at once, even while paused,
        and raises `BadInput` if it is invalid; a queued one goes to `on_action_rejected` instead.
        `seat` may act only for its own investigator. A script passes None, and may act for any.
        Raises `SeatError` or `LateActionError` without queueing anything.
        """
        current_tick = self.contract.tick
        stamped = StampedAction(current_tick if tick is None else tick, action, seat)
        if stamped.tick < current_tick:
            message = _(
                "expected tick {current} or later, got {tick}", current=current_tick, tick=tick
            )
            raise LateActionError(message)
        _validate_seat(stamped)
        if stamped.tick > current_tick or self._is_updating:
            self._queue.push(stamped)
        else:
            self._apply_due_actions()
            self._apply_action(stamped)
            self._apply_due_actions()  # a listener may have submitted more

    def apply_command(self, line: str, change_world: Callable[[], None]) -> None:
        """Call `change_world`, publish its events, and record it as the script line `line`."""
        if self.contract.is_over:
            raise BadInput(_("the contract is over"))
        with self._record_step(line):
            change_world()
            self._publish_events(self.world.flush_events())

    def take_over(self, seat: Seat, investigator_name: str) -> None:
        """Move `seat` to `investigator_name`, and swap roles with it if it is a living bot.

        Raises `SeatError` if another player's seat is on that investigator.
        """
        if self.seats.find_occupant(investigator_name) not in (None, seat):
            raise SeatError(_("another player controls {name}", name=investigator_name))
        is_alive = self.world.has(resolve_investigator(self.world, investigator_name), Alive)
        if is_alive and self.seats.get_controller(investigator_name) is Controller.BOT:
            if self.seats.get_controller(seat.investigator_name) is Controller.BOT:
                self.seats.assign_investigators(self.world)  # it was watching a dead bot
            swap = Action(seat.investigator_name, "swap", args=(investigator_name,))
            self.submit_action(swap, seat)
        if seat.investigator_name != investigator_name:
            seat.investigator_name = investigator_name
            self._publish_seat_move(seat)

    def _get_current(self) -> tuple[Contract, Recorder]:
        """Return the contract and its recorder, or raise `NoContractError`."""
        if self._current is None:
            raise NoContractError(_("there is no contract yet; begin with `start` or `load`"))
        return self._current

    def _replace_contract(
        self, contract: Contract, is_fresh: bool, recording: Recording | None = None
    ) -> None:
        """Close the current contract and run `contract`. `is_fresh` is False for a loaded one."""
        recorder = Recorder(contract, is_fresh, self.local_seat.number)
        if recording:
            recorder.resume_recording(recording)
        self.close()
        self._current, self.rules = (contract, recorder), contract.world.rules
        self.seats.assign_investigators(contract.world)
        for listener in self.listeners:
            listener.on_world_replaced()

    def _apply_due_actions(self) -> None:
        """Apply the queued actions of the current tick, and report the invalid ones."""
        while self._queue and (stamped := self._queue.pop_due(self.contract.tick)):
            try:
                self._apply_action(stamped)
            except BadInput as error:
                for listener in self.listeners:
                    listener.on_action_rejected(stamped, error)

    def _apply_action(self, stamped: StampedAction) -> None:
        """Apply and record the action of `stamped`. Raises `BadInput` if it is invalid."""
        _validate_seat(stamped)  # the seat may have moved since it was queued
        action = stamped.action
        if stamped.seat and is_redundant_input(self.contract, action):
            return
        self._is_updating = True
        try:
            with self._record_step(script_lines.format_action(action)):
                self._publish_events(self.contract.perform_action(action))
            if moved_seat := self.seats.follow_swap(self.world, action.who):
                self._publish_seat_move(moved_seat)
        finally:
            self._is_updating = False

    @contextmanager
    def _record_step(self, line: str) -> Iterator[None]:
        """Record `line` at the current tick, unless the block raises `BadInput`."""
        # `say` is recorded in a longer form, which must be read back.
        script_lines.validate_line(line)
        # Appended first, so that the recording of a crash holds the line that caused it.
        self.recorder.commands.append(RecordedCommand(self.contract.tick, line))
        try:
            yield
        except BadInput:
            self.recorder.commands.pop()
            raise

    def _publish_events(self, events: list[Event]) -> None:
        """Append `events` to the event log, and pass each to the listeners."""
        contract, recorder = self._get_current()
        for event in events:
            recorder.events.append(entry := build_log_entry(contract.world, event))
            for listener in self.listeners:
                listener.on_event(event, entry)

    def _publish_seat_move(self, seat: Seat) -> None:
        """Tell the listeners that `seat` has moved."""
        for listener in self.listeners:
            listener.on_seat_moved(seat)


def _validate_seat(stamped: StampedAction) -> None:
    """Raise `SeatError` if the action of `stamped` is for another seat's investigator."""
    if stamped.seat:
        stamped.seat.require_control(stamped.action.who)
