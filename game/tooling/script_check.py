"""Runs a script for `coldspot check`, continuing after errors and leaving no files behind."""

import errno
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from game.engine.errors import BadInput, add_error_context
from game.engine.rules import Rules
from game.lab.commands import files
from game.lab.grammar import resolve_command
from game.lab.outputs import OutputGuard
from game.lab.script import ScriptListener, read_script
from game.lab.session import ScreenshotCallback, Session
from game.session.errors import NoContractError
from game.session.script_lines import split_lines

_OUTPUT_COMMANDS = (
    files.write_save,
    files.write_recording,
    files.export_scenario,
    files.write_screenshot,
)


class _OverlayOutputGuard(OutputGuard):
    """Validates the real path, and redirects the write to the same path under `overlay_root`."""

    def __init__(self, overlay_root: Path) -> None:
        super().__init__()
        self._overlay_root = overlay_root

    def find_redirected_file(self, target: Path) -> Path | None:
        """Return the overlay path of `target` if the script has written it, else None."""
        overlay_path = self._get_overlay_path(target)
        return overlay_path if overlay_path.exists() else None

    def _get_destination(self, target: Path) -> Path:
        """Return the overlay path of `target`. Raises `PermissionError` if it is not writable."""
        directory = next(parent for parent in target.parents if parent.exists())
        if not os.access(directory, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        return self._get_overlay_path(target)

    def _get_overlay_path(self, target: Path) -> Path:
        """Return the absolute path `target` relocated under the overlay root."""
        drive = target.drive.replace(":", "").lstrip("\\")
        return self._overlay_root.joinpath(drive, *target.parts[1:])


class _DryRunSession(Session):
    """A session whose output files are written to, and read back from, `overlay_root`."""

    def __init__(
        self, rules: Rules, overlay_root: Path, take_screenshot: ScreenshotCallback
    ) -> None:
        super().__init__(rules)
        self.screenshot_callback, self.reload_callback = take_screenshot, lambda: rules
        self.output_guard = _OverlayOutputGuard(overlay_root)

    def execute_tokens(self, tokens: Sequence[str]) -> None:
        """Execute the command in `tokens`, with its input files redirected to the overlay."""
        with suppress(BadInput):  # `Session.execute_tokens` raises it again, with a hint
            tokens = list(self._redirect_input_paths(tokens))
        super().execute_tokens(tokens)

    def _redirect_input_paths(self, tokens: Sequence[str]) -> Iterator[str]:
        """Yield `tokens`, replacing each input file that the script wrote with its overlay path."""
        command = resolve_command(self.rules, tokens)
        for index, token in enumerate(tokens):
            slot = command.get_slot(index)
            if slot and slot.name == "FILE" and command not in _OUTPUT_COMMANDS:
                yield str(
                    self.output_guard.find_redirected_file((self.base_directory / token).resolve())
                    or token
                )
            else:
                yield token


def list_script_errors(rules: Rules, path: Path, take_screenshot: ScreenshotCallback) -> list[str]:
    """Run the script at `path` under `rules`, and return every error and failed `expect`."""
    listener = ScriptListener()
    with (
        TemporaryDirectory() as overlay_root,
        _DryRunSession(rules, Path(overlay_root), take_screenshot) as session,
    ):
        session.set_script_path(path)
        session.listener = listener
        for line_number, line in enumerate(split_lines(read_script(path)), start=1):
            listener.location = f"{path}:{line_number}"
            try:
                with add_error_context(listener.location):
                    session.run(line)
            except NoContractError as error:
                if not listener.failures:  # otherwise it follows from a `start` that failed
                    listener.failures.append(str(error))
            except BadInput as error:
                listener.failures.append(str(error).replace(overlay_root, ""))
    return listener.failures
