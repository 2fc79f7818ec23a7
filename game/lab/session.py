"""The lab's client of a `GameSession`: it executes lines of the scenario language."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Self

from game.components.settings import Settings
from game.contract.contract import Contract
from game.contract.event_log import LogEntry
from game.contract.recording import RecordedCommand, Recording
from game.contract.save import Save
from game.engine.errors import BadInput
from game.engine.events import Event
from game.engine.rules import Rules
from game.engine.text import _
from game.engine.world import World
from game.lab.grammar import parse_command, resolve_command
from game.lab.outputs import OutputGuard
from game.session.game_session import GameSession
from game.session.listener import SessionListener
from game.session.recorder import Recorder
from game.session.restarting import find_fallback_plan
from game.session.script_lines import join_tokens, split_lines, tokenize_line
from game.systems.investigator.actions import Action

MAX_LINE_SECONDS = 86_400

type ScreenshotCallback = Callable[[Contract, str, Path], None]  # the str names an investigator


class ExpectationFailedError(AssertionError):
    """The condition of an `expect` command is false."""


class OutputListener:
    """Receives the output of script lines. By default, only `on_expect_failed` has an effect."""

    def on_output_event(self, event: Event, entry: LogEntry) -> None:
        """Handle the simulation's `event`. `entry` is its form in the event log."""

    def on_output_value(self, path: str, value: Any) -> None:
        """Handle the `value` that `get` read at `path`."""

    def on_output_text(self, text: str) -> None:
        """Handle the `text` that a command printed."""

    def on_expect_failed(self, message: str) -> None:
        """Handle a failed `expect` by raising `ExpectationFailedError` with `message`."""
        raise ExpectationFailedError(message)


class Session(SessionListener):
    """The context that each command receives. It may act for any investigator.

    It drives `game`, which is a new `GameSession` under `rules` unless one is given.
    """

    def __init__(
        self, rules: Rules, listener: OutputListener | None = None, game: GameSession | None = None
    ) -> None:
        """Subscribe to `game`, and send its events and all command output to `listener`."""
        self.game = game or GameSession(rules)
        self.game.listeners.append(self)
        self.listener = listener or OutputListener()
        self.base_directory = Path()  # the base of relative file names
        self.max_line_seconds: float = MAX_LINE_SECONDS  # in game time
        self.screenshot_callback: ScreenshotCallback | None = None  # injected for `shot`
        self.reload_callback: Callable[[], Rules] | None = None  # injected for `reload`
        self.output_guard = OutputGuard()
        self.is_replaying = False  # true while a recorded step runs

    @classmethod
    def attach_to(cls, game: GameSession, listener: OutputListener | None = None) -> Self:
        """Return a client of the existing session `game`."""
        return cls(game.rules, listener, game)

    def __enter__(self) -> Self:
        """Return this session, which is closed on exit."""
        return self

    def __exit__(self, *_exception: object) -> None:
        """Close the contract."""
        self.close()

    @property
    def rules(self) -> Rules:
        """The rules of the current contract, which the next one also uses."""
        return self.game.rules

    @property
    def contract(self) -> Contract:
        """The current contract. Raises `NoContractError` if there is none."""
        return self.game.contract

    @property
    def recorder(self) -> Recorder:
        """The recorder of the current contract."""
        return self.game.recorder

    @property
    def world(self) -> World:
        """The world of the current contract."""
        return self.game.world

    @property
    def local_investigator_name(self) -> str:
        """The name of the investigator that the local seat controls, by default `p1`."""
        return self.game.local_seat.investigator_name

    def on_event(self, event: Event, entry: LogEntry) -> None:
        """Forward `event` to `listener`."""
        self.listener.on_output_event(event, entry)

    def set_script_path(self, path: Path) -> None:
        """Resolve file names relative to the script at `path`, and never overwrite it."""
        self.base_directory, self.output_guard.running_script = path.parent, path

    def start(self, settings: Settings, rules: Rules | None = None) -> None:
        """Replace the contract with a new one, under `rules` if they are given."""
        self.game.start(settings, rules)

    def restart_contract(self) -> None:
        """Start again on the same seed, with the embedded plan if the map file is missing."""
        self.game.start(self.contract.settings, plan=find_fallback_plan(self.rules, self.contract))

    def load_save(
        self, save: Save, rules: Rules | None = None, prior_recording: Recording | None = None
    ) -> None:
        """Replace the contract with `save`, and extend `prior_recording` if it is given."""
        self.game.load(save, rules, prior_recording)

    def close(self) -> None:
        """Close the contract, if any."""
        self.game.close()

    def build_recording(self) -> Recording:
        """Return the recording of the contract up to the current tick."""
        return self.game.build_recording()

    def run_ticks(self, tick_count: int = 1) -> None:
        """Run `tick_count` ticks, or until the contract ends."""
        self.game.run_ticks(tick_count)

    def submit_action(self, action: Action) -> None:
        """Apply and record `action` at the current tick."""
        self.game.submit_action(action, seat=None)

    def run(self, text: str) -> None:
        """Execute each line of `text`."""
        for line in split_lines(text):
            if tokens := tokenize_line(line):
                self.execute_tokens(tokens)

    def execute_tokens(self, tokens: Sequence[str]) -> None:
        """Execute the line `tokens`, and record it if its command changes the world."""
        command, arguments = parse_command(self.rules, self, tokens)
        if command.changes_world:
            self.game.apply_command(join_tokens(tokens), partial(command.handler, self, *arguments))
        else:
            command.handler(self, *arguments)

    def replay_step(self, step: RecordedCommand) -> None:
        """Execute the recorded `step`. Raises `BadInput` for a command that could touch a file."""
        tokens = tokenize_line(step.line)
        if not tokens or not resolve_command(self.rules, tokens).is_replayable:
            raise BadInput(_('a recording may not contain "{line}"', line=step.line[:80]))
        self.is_replaying = True
        try:
            self.execute_tokens(tokens)
        finally:
            self.is_replaying = False

    def rewind(self, tick: int) -> None:
        """Return to the past `tick` and discard everything later, with no output to `listener`."""
        listener, self.listener = self.listener, OutputListener()
        try:
            self.game.rewind(tick, self.replay_step)
        finally:
            self.listener = listener
