"""Restricts where file commands write. Scripts are shared, so their paths are untrusted input."""

import os
import re
import stat
from pathlib import Path

from game.engine.errors import BadInput, add_error_context
from game.engine.text import _
from game.lab.output_formats import RECORDING_FORMAT, SAVE_FORMAT, OutputFormat
from game.storage.user_directories import get_user_data_directory

_STORE_FILE_NAMES = [
    f"{stem}{suffix}"
    for stem in ("profile", "settings")
    for suffix in (".json", ".spare.json", ".json.lock")
]
_MOD_SOURCE_SUFFIXES = (".py", ".toml")
_OUTPUT_SUFFIXES = (".json", ".scenario", ".png")
_TIMESTAMP = re.compile(r"\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d")


class OutputGuard:
    """Validates each output path before anything is written."""

    def __init__(self) -> None:
        self.running_script: Path | None = None

    def resolve_output(
        self, path: Path, output_format: OutputFormat, replace_under: Path | None = None
    ) -> Path:
        """Return the path to write to for `path`, with symlinks and `..` resolved.

        Raises `BadInput` if the path is reserved in the user directory, or if it exists and is
        not a regular file in `output_format`, is the running script, or lies outside the
        directory `replace_under`. See `_validate_creation` for a new file.
        """
        with add_error_context(path):
            target = path.resolve()
            # `path` comes first because a link such as /dev/stdout may not resolve to a name.
            existing = next(filter(_path_exists, (path, target)), None)
            existing = self.find_redirected_file(target) or existing
            # The second candidate is the directory entry itself, which may be a symlink.
            for candidate in (target, path.parent.resolve() / path.name):
                if _is_reserved(candidate, output_format, existing is not None):
                    raise BadInput(_("this path is reserved for the player's own files"))
            if existing:
                self._validate_replacement(existing, output_format)
                if replace_under and not target.is_relative_to(replace_under.resolve()):
                    raise BadInput(
                        _(
                            "it exists, and only a file under {directory} may be replaced",
                            directory=replace_under.resolve(),
                        )
                    )
            else:
                self._validate_creation(target)
            return self._get_destination(target)

    def find_redirected_file(self, target: Path) -> Path | None:
        """Return where an earlier output for `target` is, if it was written somewhere else."""
        return None

    def _get_destination(self, target: Path) -> Path:
        """Return the path at which to write the validated `target`. A subclass may redirect it."""
        return target

    def _validate_creation(self, target: Path) -> None:
        """Raise `BadInput` for a new `target` that a shell could run, such as ~/.bash_profile."""
        directory = (self.running_script.parent if self.running_script else Path()).resolve()
        if target.is_relative_to(directory) or target.suffix.lower() in _OUTPUT_SUFFIXES:
            return
        if any(
            path.name.startswith(".") and not directory.is_relative_to(path)
            for path in (target, *target.parents)
        ):
            raise BadInput(
                _(
                    "a hidden path outside the script's directory must end in one of: {suffixes}",
                    suffixes=", ".join(_OUTPUT_SUFFIXES),
                )
            )

    def _validate_replacement(self, existing: Path, output_format: OutputFormat) -> None:
        """Raise `BadInput` if `existing` is the script, or not a file in `output_format`."""
        if not stat.S_ISREG(existing.stat().st_mode):  # opening a FIFO would block
            raise BadInput(_("it exists and is not a regular file"))
        script = self.running_script
        if script and script.exists() and existing.samefile(script):
            raise BadInput(_("it is the running script, which is never replaced"))
        if not output_format.matches_file(existing):
            raise BadInput(
                _(
                    "it exists and is not {description}; delete it or use another name",
                    description=_(output_format.description),
                )
            )


def _path_exists(path: Path) -> bool:
    """Return whether `path` exists. Raises `OSError` for a symlink loop, long name or denial."""
    try:
        path.stat()
    except FileNotFoundError:
        return False
    return True


def _is_reserved(path: Path, output_format: OutputFormat, exists: bool) -> bool:
    """Return whether writing the resolved `path` would replace or obstruct the player's data."""
    # Case-folded, because the file systems of Windows and macOS ignore letter case.
    folded_path = Path(str(path).casefold())

    def resolve_user_path(name: str) -> Path:
        """Return the resolved, case-folded path of `name` in the user data directory."""
        return Path(os.path.realpath(get_user_data_directory() / name).casefold())

    stores = list(map(resolve_user_path, [*_STORE_FILE_NAMES, "suspended"]))
    recordings, mods, scenarios, quick_save = map(
        resolve_user_path, ("recordings", "mods", "scenarios", "quick.save.json")
    )
    if any(folded_path.is_relative_to(store) for store in stores):
        return True
    if any(directory.is_relative_to(folded_path) for directory in (recordings, mods, scenarios)):
        return True  # a file of this name would keep the directory from being created
    if folded_path.is_relative_to(quick_save):
        return folded_path != quick_save or output_format is not SAVE_FORMAT
    if folded_path.is_relative_to(recordings):
        # A timestamped name counts towards the retention limit, and would evict a real recording.
        is_timestamped = _TIMESTAMP.match(folded_path.relative_to(recordings).parts[0]) is not None
        return exists or is_timestamped or output_format is not RECORDING_FORMAT
    return folded_path.is_relative_to(mods) and folded_path.suffix in _MOD_SOURCE_SUFFIXES
