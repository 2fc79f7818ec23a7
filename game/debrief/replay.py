"""Simulates a recording again, and detects the first divergence."""

from game.contract.event_log import LogEntry, format_log_entry
from game.contract.recording import Recording
from game.engine.clock import TICKS_PER_SECOND
from game.engine.errors import BadInput
from game.engine.rules import Rules
from game.engine.text import _
from game.lab.grammar import resolve_command
from game.lab.session import Session
from game.session import script_lines


def validate_recorded_commands(rules: Rules, recording: Recording) -> None:
    """Raise `BadInput` if a step of `recording` is a command that may not be replayed.

    An unknown command passes: it may come from other rules, and only causes a divergence.
    """
    for step in recording.steps:
        try:
            is_replayable = resolve_command(
                rules, script_lines.tokenize_line(step.line)
            ).is_replayable
        except BadInput:
            continue
        if not is_replayable:
            raise BadInput(_('a recording may not contain "{line}"', line=step.line[:80]))


class Replay:
    """Simulates `recording` under `rules`, and compares its events and state hashes.

    Raises `BadInput` if the recording's initial save does not load.
    """

    def __init__(self, rules: Rules, recording: Recording) -> None:
        self.recording = recording
        self.session = Session(rules)
        self.session.load_save(recording.start)
        self.divergence: str | None = None  # describes the first one, at which the replay stops
        self._checked_event_count = 0
        if self.tick != recording.first_tick:
            raise BadInput(_("its first tick is not that of its start"))
        self._apply_steps()

    @property
    def tick(self) -> int:
        """The current tick of the simulation."""
        return self.session.contract.tick

    def seek(self, tick: int) -> None:
        """Rewind or simulate to `tick`, clamped to the recording, and stop at a divergence."""
        tick = min(tick, self.recording.last_tick)
        if tick < self.tick:
            self.session.rewind(tick)
            self._checked_event_count = len(self.session.recorder.events)
        while self.tick < tick and not self.divergence:
            if self.session.contract.is_over:
                self._report_divergence(_("the contract ended early"))
            else:
                self.session.run_ticks()
                self._apply_steps()

    def _apply_steps(self) -> None:
        """Execute the recorded steps of the current tick, then compare the events and the state."""
        recorder, steps = self.session.recorder, self.recording.steps
        while not self.divergence and len(recorder.commands) < len(steps):
            step = steps[len(recorder.commands)]
            if step.tick != self.tick:
                break
            try:
                self.session.replay_step(step)
            except BadInput as error:
                self._report_divergence(f"{step.line}: {error}")
        self._compare_events()
        self._compare_state()

    def _compare_events(self) -> None:
        """Compare the unchecked simulated events with the recorded ones, up to the current time."""
        recorded, simulated = self.recording.events, self.session.recorder.events
        current_time = round(self.session.world.time, 3)
        while not self.divergence:
            index = self._checked_event_count
            expected = recorded[index] if index < len(recorded) else None
            actual = simulated[index] if index < len(simulated) else None
            is_pending = (
                expected and expected["t"] > current_time and self.tick < self.recording.last_tick
            )
            if actual is None and (expected is None or is_pending):
                return
            if expected == actual:
                self._checked_event_count += 1
            else:
                self._report_divergence(
                    _(
                        "event {number} was recorded as {expected}, and is now {actual}",
                        number=index + 1,
                        expected=_describe_entry(expected),
                        actual=_describe_entry(actual),
                    )
                )

    def _compare_state(self) -> None:
        """Compare the latest state hash with the recording's, and on the last tick the final."""
        hashes, recording = self.session.recorder.hashes, self.recording
        is_equal = not hashes or recording.hashes[len(hashes) - 1 : len(hashes)] == hashes[-1:]
        if self.tick == recording.last_tick:
            is_equal = is_equal and self.session.contract.compute_hash() == recording.last_hash
        if not is_equal:
            self._report_divergence(_("the state's hash is not the recorded one"))

    def _report_divergence(self, description: str) -> None:
        """Set `divergence` to `description` with the current time, unless it is already set."""
        second = round(self.tick / TICKS_PER_SECOND, 2)
        self.divergence = self.divergence or _(
            "at second {second:g}: {how}", second=second, how=description
        )


def _describe_entry(entry: LogEntry | None) -> str:
    """Return the log `entry` and its time for a divergence message, or "nothing" for None."""
    return f"`{format_log_entry(entry)}` ({entry['t']} s)" if entry else _("nothing")
