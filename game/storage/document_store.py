"""Stores a document safely against crashes, corruption, newer versions and concurrent writers."""

import glob
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

lazy from filelock import FileLock

from game.engine.errors import BadInput
from game.engine.files import resolve_links
from game.engine.text import _
from game.storage.documents import Document, UnreadableFileError, UnsupportedVersionError

_LOCK_TIMEOUT_SECONDS = 10


class DocumentStore[D: Document]:
    """Holds the document at `path` as `value`, and appends file errors to `notices`.

    Each write also writes a backup. An update that cannot be written stays pending, and is retried.
    With `read_only`, no file is created, locked, renamed or written.
    """

    def __init__(
        self, path: Path, document_type: type[D], notices: list[str], *, read_only: bool = False
    ) -> None:
        self._path, self._document_type, self._notices = path, document_type, notices
        self._backup_path, self._read_only = get_backup_path(path), read_only
        self._saved_callbacks: list[Callable[[], None]] = []
        self._pending_updates: list[Callable[[D], D]] = []
        # Cleared by a successful write, so that a persistent error is reported once.
        self._reported_notices: set[str] = set()
        self.value: D = document_type.model_validate({})
        self.refresh()

    def refresh(self) -> None:
        """Reload `value`. Unless read-only, retry pending updates and restore a missing file."""
        if self._read_only:
            self.value, _is_writable = self._load_document()
        elif (
            os.path.lexists(self._path)
            or os.path.lexists(self._backup_path)
            or self._pending_updates
        ):
            self.update(None)

    @property
    def is_saved(self) -> bool:
        """Whether every update has been written."""
        return not self._pending_updates

    def call_when_saved(self, callback: Callable[[], None]) -> None:
        """Call `callback` once, as soon as every change so far is on disk."""
        if self.is_saved:
            callback()
        else:
            self._saved_callbacks.append(callback)

    def update(self, transform: Callable[[D], D] | None) -> None:
        """Apply the pending updates and `transform`, if any, to the document, and write it.

        The file is reread under a lock first, so that another process's writes are preserved.
        """
        transforms = [*self._pending_updates, *filter(None, [transform])]
        with self._hold_file_lock() as lock_error:
            stored, is_writable = self._load_document()
            value = stored
            for pending_transform in transforms:
                value = pending_transform(value)
            self.value, self._pending_updates = value, transforms
            if is_writable and (
                transforms or (self._backup_path.exists() and not self._path.exists())
            ):
                self._write_with_backup(value, lock_error)

    def _write_with_backup(self, value: D, lock_error: str | None) -> None:
        """Write `value` and its backup, unless `lock_error` is set. A failure adds a notice."""
        try:
            if lock_error:
                raise BadInput(lock_error)
            value.write(self._path)
        except BadInput as error:
            self._report_once(describe_write_error(error))
            return
        self._pending_updates, self._reported_notices = [], set()
        # The main file is written, and an older backup is still valid.
        with suppress(BadInput):
            value.write(self._backup_path)
        while self._saved_callbacks:
            self._saved_callbacks.pop()()

    @contextmanager
    def _hold_file_lock(self) -> Iterator[str | None]:
        """Hold the file lock and yield None, or yield the error message if it cannot be acquired.

        Without the lock, only reading is safe.
        """
        with ExitStack() as stack:
            try:
                lock_path = f"{resolve_links(self._path)}.lock"
                stack.enter_context(FileLock(lock_path, timeout=_LOCK_TIMEOUT_SECONDS))
                lock_error = None
            except OSError as error:
                lock_error = f"{self._path}: {error.strerror or error}"
            yield lock_error

    def _load_document(self) -> tuple[D, bool]:
        """Return the stored document, and whether its file may be overwritten.

        A damaged file falls back to the backup and then to the defaults, and is quarantined unless
        the store is read-only.
        """
        is_damaged, is_writable = False, True
        for path in (self._path, self._backup_path):
            try:
                if path.is_file():
                    stored = self._document_type.read(path)
                    if is_damaged:
                        self._report_once(
                            _("The last good copy of {name} is in use.", name=self._path.name)
                        )
                    return stored, is_writable
            except (UnsupportedVersionError, UnreadableFileError, OSError) as error:
                self._report_once(
                    _(
                        "{error}. It is left untouched, and nothing will be saved in it.",
                        error=error,
                    )
                )
                return self._document_type.model_validate({}), False
            except BadInput as error:
                is_damaged = True
                if self._read_only:
                    self._report_once(_("{why}. It is left untouched.", why=error))
                else:
                    is_writable = quarantine_file(path, error, self._report_once) and is_writable
        if is_damaged:
            self._report_once(_("There is no good copy of {name}.", name=self._path.name))
        return self._document_type.model_validate({}), is_writable

    def _report_once(self, notice: str) -> None:
        """Append `notice`, unless it has been reported since the last successful write."""
        if notice not in self._reported_notices:
            self._reported_notices.add(notice)
            self._notices.append(notice)


def get_backup_path(path: Path) -> Path:
    """Return the path of the backup of `path`: `a.spare.json` for `a.json`."""
    return path.with_name(f"{path.stem}.spare{path.suffix}")


def describe_write_error(error: BadInput) -> str:
    """Return the notice for a write that failed with `error`."""
    return _("Could not save: {error}. Play goes on, and it will be tried again.", error=error)


def find_quarantined_files(path: Path) -> list[Path]:
    """Return the damaged versions of `path` that `quarantine_file` has renamed."""
    target = Path(os.path.realpath(path))
    return sorted(target.parent.glob(f"{glob.escape(target.name)}.damaged-*"))


def quarantine_file(path: Path, error: BadInput, report_notice: Callable[[str], None]) -> bool:
    """Rename the damaged file `path` to an unused name, and return whether that succeeded.

    `report_notice` receives a message with `error` and the result. If `path` is a symbolic link,
    its target is renamed, so that the next write goes through the link.
    """
    path = resolve_links(path)
    candidate_paths = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    quarantine_path = next(
        candidate_path for candidate_path in candidate_paths if not candidate_path.exists()
    )
    try:
        path.rename(quarantine_path)
    except OSError:
        report_notice(_("{why}. It is left untouched.", why=error))
        return False
    report_notice(
        _("{why}. It has been set aside as {name}.", why=error, name=quarantine_path.name)
    )
    return True
