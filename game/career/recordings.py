"""Lists, marks and prunes recordings. Pruning keeps the newest ones and all marked ones."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from game.contract.recording import RecordingSummary
from game.engine.errors import BadInput, add_error_context
from game.engine.text import _
from game.storage.user_directories import get_user_data_directory

LAB_SUFFIX = "_lab.json"  # The file name suffix of a recording from the lab or from practice.
_UNMARKED_NAME_PATTERN = re.compile(
    r"\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d(_(?P<copy>\d+))?(?P<suffix>(_lab)?\.json)"
)
_MARKED_NAME_PATTERN = re.compile(rf"kept\d*_(?P<name>{_UNMARKED_NAME_PATTERN.pattern})")


class RecordingFile(NamedTuple):
    """A recording's path, modification time and summary, which is None if it is unreadable."""

    path: Path
    modified_at: datetime
    summary: RecordingSummary | None

    @property
    def is_marked(self) -> bool:
        """Whether the file was marked or renamed, which exempts it from pruning."""
        return not _UNMARKED_NAME_PATTERN.fullmatch(self.path.name)


def list_recordings() -> list[RecordingFile]:
    """Return the stored recordings, newest first. Only the prefix of each file is read."""
    recordings = []
    for path in (get_user_data_directory() / "recordings").glob("[!.]*.[jJ][sS][oO][nN]"):
        with suppress(OSError, ValueError, OverflowError):
            recordings.append(
                RecordingFile(
                    path,
                    datetime.fromtimestamp(path.stat().st_mtime),
                    RecordingSummary.read_from_prefix(path),
                )
            )
    return sorted(
        recordings, key=lambda recording: (recording.modified_at, recording.path.name), reverse=True
    )


def prune_recordings(max_count: int, latest_path: Path) -> None:
    """Delete all but `max_count` recordings of the category of `latest_path` (lab or not).

    `latest_path` and the newest others are kept. Only files that still have their generated name
    are counted or deleted.
    """
    is_lab = latest_path.name.endswith(LAB_SUFFIX)
    with suppress(OSError):
        name_matches = (
            _UNMARKED_NAME_PATTERN.fullmatch(path.name)
            for path in latest_path.parent.iterdir()
            if path.name.endswith(LAB_SUFFIX) == is_lab
        )
        sorted_entries = sorted(
            (name[0][:19], int(name["copy"] or 1), name[0]) for name in name_matches if name
        )
        # `latest_path` has an old timestamp if its contract was suspended or the clock was set
        # back.
        other_names = [
            name for _timestamp, _copy, name in reversed(sorted_entries) if name != latest_path.name
        ]
        for name in other_names[max_count - 1 :]:
            latest_path.with_name(name).unlink()


def mark_recording(path: Path) -> Path:
    """Rename `path` with a `kept` prefix, to exempt it from pruning, and return the new path."""
    candidate_paths = (
        path.with_name(f"kept{copy_number if copy_number > 1 else ''}_{path.name}")
        for copy_number in count(1)
    )
    with add_error_context(path):
        return path.rename(_find_unused_path(candidate_paths))


def unmark_recording(path: Path) -> Path:
    """Remove the `kept` prefix from `path`, so that it can be pruned, and return the new path.

    Raises `BadInput` if the user has renamed the file.
    """
    with add_error_context(path):
        if not (name_match := _MARKED_NAME_PATTERN.fullmatch(path.name)):
            raise BadInput(_("the game never deletes a recording that you have named"))
        timestamp = name_match["name"][:19]
        numbered_names = (
            f"{timestamp}_{copy_number}{name_match['suffix']}" for copy_number in count(2)
        )
        candidate_paths = map(path.with_name, chain([name_match["name"]], numbered_names))
        return path.rename(_find_unused_path(candidate_paths))


def _find_unused_path(candidate_paths: Iterable[Path]) -> Path:
    """Return the first of `candidate_paths` that does not exist."""
    return next(path for path in candidate_paths if not os.path.lexists(path))
