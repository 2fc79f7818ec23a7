"""Storage of suspended contracts, with one file for each ticket."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from filelock import FileLock, Timeout
from pydantic import Field, field_validator

from game.career.career import Ticket
from game.career.migrations import migrate_suspended_v1_to_v2
from game.career.suspended_paths import get_suspended_path as get_suspended_path
from game.career.suspended_paths import list_suspended_ids as list_suspended_ids
from game.components.reward import PhotoAlbum
from game.contract.recording import Recording
from game.contract.save import Save
from game.engine.component import get_stored_name
from game.engine.errors import BadInput, add_error_context
from game.engine.files import check_size, resolve_links, write_atomically
from game.engine.ids import BASE
from game.engine.rules import Data
from game.engine.text import _
from game.storage.document_store import DocumentStore, describe_write_error, get_backup_path
from game.storage.documents import Document


class SuspendedContract(Data):
    """The data needed to resume a contract. `recorded_as` is the file name of its recording."""

    ticket: Ticket
    save: Save
    recording: Recording
    recorded_as: Annotated[str, Field(pattern=r"^[\d_-]+\.json$")] | None = None
    snapshots: dict[int, str] = {}  # Base64 PNG images, by album index.

    def select_snapshots(self, other_save: Save) -> dict[int, str]:
        """Return the `snapshots` of the photos that `other_save` has at the same album index.

        Two copies of a shared contract have different photos after they are played apart.
        """
        pairs = zip(_get_raw_photos(self.save), _get_raw_photos(other_save), strict=False)
        return {
            index: self.snapshots[index]
            for index, (photo, other_photo) in enumerate(pairs)
            if photo == other_photo and index in self.snapshots
        }


def _get_raw_photos(save: Save) -> list[object]:
    """Return the album of `save` as parsed JSON."""
    albums = save.world.get(f"{BASE}:{get_stored_name(PhotoAlbum)}", [])
    return [*album["photos"] for _entity, album in albums]


class SuspendedContractDocument(Document):
    """The file format of a suspended contract. `contract` is None in the default document."""

    MAX_MEGABYTES = 100
    MIGRATIONS = (migrate_suspended_v1_to_v2,)

    format: str = "coldspot-suspended"
    version: int = 2
    contract: SuspendedContract | None = None

    @field_validator("contract")
    @classmethod
    def _verify_checksums(cls, contract: SuspendedContract | None) -> SuspendedContract | None:
        """Verify both saves' checksums on reading, so that any corruption selects the backup."""
        saves = (contract.save, contract.recording.start) if contract else ()
        if any(save.with_checksum().checksum != save.checksum for save in saves):
            raise ValueError(_("damaged or edited: its checksum does not match"))
        return contract


class ContractLock:
    """A file lock held by the process that plays a contract. The OS releases it on any exit."""

    def __init__(self, ticket_id: str) -> None:
        self._path = get_suspended_path(ticket_id)
        self._lock: FileLock | None = None

    def acquire(self) -> bool:
        """Acquire the lock without blocking. Return False if another process holds it.

        In a directory that cannot be written, this returns True with no lock, because no process
        can overwrite the contract there.
        """
        if self._lock is None:
            try:
                lock = FileLock(f"{resolve_links(self._path)}.playing.lock", blocking=False)
                lock.acquire()
            except Timeout:
                return False
            except OSError:
                return True
            self._lock = lock
        return True

    def release(self) -> None:
        """Release the lock, if held, and delete the lock file if the contract's files are gone."""
        if self._lock is None:
            return
        lock, self._lock = self._lock, None
        is_discarded = not any(map(os.path.lexists, (self._path, get_backup_path(self._path))))
        lock.release()
        if is_discarded:
            with suppress(OSError):
                Path(lock.lock_file).unlink()


def write_suspended(contract: SuspendedContract, notices: list[str]) -> bool:
    """Write `contract` to its file, and return whether that succeeded. Errors go to `notices`."""
    document = SuspendedContractDocument().copy_with(contract=contract)
    try:
        write_suspended_json(
            get_suspended_path(contract.ticket.id), document.model_dump_json().encode()
        )
    except BadInput as error:
        notices.append(describe_write_error(error))
        return False
    return True


def write_suspended_json(path: Path, content: bytes) -> None:
    """Replace the suspended file `path` and its backup. Raises `BadInput` if `path` is not written.

    The file is not read first: the holder of its `ContractLock` is its only writer.
    """
    with add_error_context(path):
        check_size(len(content), SuspendedContractDocument.MAX_MEGABYTES)
        write_atomically(path, content)
    with suppress(OSError):  # The main file is written, and an older backup is still valid.
        write_atomically(get_backup_path(path), content)


def load_suspended(
    ticket_id: str, notices: list[str], *, read_only: bool = False
) -> SuspendedContract | None:
    """Return the suspended contract of `ticket_id`, or None if it is missing or unreadable.

    The file is kept until the contract ends, so a crash loses only later progress.
    """
    return DocumentStore(
        get_suspended_path(ticket_id), SuspendedContractDocument, notices, read_only=read_only
    ).value.contract


def find_latest_shared(notices: list[str]) -> SuspendedContract | None:
    """Return the newest suspended co-op contract that no other process is playing, or None."""
    for ticket_id in list_suspended_ids():
        lock = ContractLock(ticket_id)
        if lock.acquire():
            try:
                contract = load_suspended(ticket_id, notices)
            finally:
                lock.release()
            if contract and contract.ticket.is_shared:
                return contract
    return None


def delete_suspended(ticket: Ticket) -> None:
    """Delete the contract's files, with any temporary file that a killed process left."""
    path = get_suspended_path(ticket.id)
    temporary_paths = path.parent.glob(f".{ticket.id}.*.part")
    for file_path in (
        get_backup_path(path),
        path,
        path.with_suffix(".json.lock"),
        *temporary_paths,
    ):
        with suppress(OSError):
            file_path.unlink()
