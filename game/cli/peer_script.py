"""`--script` of `coldspot host` and `coldspot join`: connects a peer to the process's devices."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from types import FrameType

import typer

from game.career.career import Career
from game.career.preferences import read_preferences
from game.cli.options import EXIT_FAILED
from game.cli.script_io import JsonPrinter, TextPrinter, read_script_argument
from game.engine.signals import handle_quit_signals
from game.lab.peer.loop import PeerLoop
from game.lab.peer.permissions import validate_script
from game.lab.peer.scripted_peer import ScriptedPeer, build_host_settings
from game.loading import ModSelection
from game.net.launching import HostOptions, JoinOptions, open_guest_group, open_host_group
from game.testing import write_screenshot
lazy from game.ui.headless.contract_audio import ContractAudio

_SIGNAL_STATUS_BASE = 128


def run_peer_script(
    mod_selection: ModSelection,
    options: HostOptions | JoinOptions,
    script_argument: str,
    as_json: bool,
    has_audio: bool,
) -> None:
    """Host or join as `options` say, run the script `script_argument`, and leave the group."""
    script, rules = read_script_argument(script_argument), mod_selection.load()
    if isinstance(options, HostOptions):
        settings = build_host_settings(rules, options.setting_tokens)
        validate_script(rules, script, "p1", is_lab_host=options.is_lab)
    else:
        validate_script(rules, script, None, is_lab_host=False)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True)  # so that a pipe's reader follows in real time
    notices: list[str] = []
    career, preferences = Career(rules, notices), read_preferences(notices)
    printer = JsonPrinter() if as_json else TextPrinter()
    with ExitStack() as cleanup:
        exit_if_signalled = cleanup.enter_context(_defer_signals())
        audio = (
            cleanup.enter_context(closing(ContractAudio(rules, preferences))) if has_audio else None
        )
        group = (
            open_host_group(rules, preferences, options)
            if isinstance(options, HostOptions)
            else open_guest_group(rules, preferences, options)
        )
        loop = PeerLoop(group)
        loop.frame_callbacks.append(lambda _frame_seconds: exit_if_signalled())
        peer = cleanup.enter_context(closing(ScriptedPeer(loop, career, notices)))
        if isinstance(options, HostOptions):
            peer.host_contract(settings, options.setting_tokens)
        peer.run_script(script, printer, write_screenshot, audio)
    if printer.failures:
        raise typer.Exit(EXIT_FAILED)


@contextmanager
def _defer_signals() -> Iterator[Callable[[], None]]:
    """Yield a function that exits if a quit signal has arrived, to be called between ticks.

    A second signal raises `KeyboardInterrupt` at once, for a frame that never ends.
    """
    received_signals: list[int] = []

    def on_signal(signal_number: int, _frame: FrameType | None) -> None:
        """Store `signal_number`."""
        if received_signals:
            raise KeyboardInterrupt
        received_signals.append(signal_number)

    def exit_if_signalled() -> None:
        """Raise `SystemExit` with the shell's status for the stored signal, if any."""
        if received_signals:
            sys.exit(_SIGNAL_STATUS_BASE + received_signals[0])

    with handle_quit_signals(on_signal):
        yield exit_if_signalled
