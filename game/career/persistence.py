"""Writes the files of an active contract: its recording, its suspended copy and its pay."""

import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from game.career import recordings, suspended
from game.career.autosave import Autosaver, PhotoEncoder
from game.career.career import Career, Receipt, Ticket
from game.career.preferences import read_recording_limit
from game.career.suspended import ContractLock, SuspendedContract
from game.contract.contract import Contract
from game.contract.recording import Recording
from game.contract.save import Save
from game.engine.errors import BadInput
from game.engine.text import _
from game.engine.world import World
from game.session.recorder import Recorder
from game.storage.document_store import describe_write_error
from game.storage.user_directories import build_timestamped_path, get_user_data_directory

type _Revision = tuple[Contract, int, int, int]


class ContractPersistence:
    """Persists the contract of `ticket`. Messages for the player are appended to `notices`.

    `capture_photos` copies the album's pictures, and returns the function that encodes them.
    Until `enable_suspension` is called, it only writes recordings, as the lab needs.
    Several processes of one user may play the same shared contract. Only the one that holds its
    lock writes or deletes the suspended copy.
    """

    def __init__(
        self,
        career: Career,
        ticket: Ticket,
        notices: list[str],
        capture_photos: Callable[[], PhotoEncoder] = lambda: dict,
    ) -> None:
        self.ticket = ticket
        self.recording_path: Path | None = None
        self._career, self._notices, self._capture_photos = career, notices, capture_photos
        self._lock = ContractLock(ticket.id)
        self._autosaver: Autosaver | None = None  # None unless it may be suspended
        self._recording_suffix = recordings.LAB_SUFFIX
        self._cached_recording: tuple[_Revision, Recording] | None = None
        self._written_recording: tuple[_Revision, Path] | None = None
        self._suspended_revision: _Revision | None = None
        self._failed_tick: int | None = None
        self._recorded_first_tick = 0  # of the recording in `recording_path`

    def enable_suspension(self, contract: Contract, recorder: Recorder) -> None:
        """Autosave `contract` from now on. This serializes its map, so call it before play."""
        self._autosaver = Autosaver(self.ticket, contract, recorder, self._notices)
        self._recording_suffix = ".json"

    def restart_autosave(self, contract: Contract, recorder: Recorder, *, is_due: bool) -> None:
        """Autosave a replaced `contract` or an extended `recorder`, at once if `is_due`."""
        if self._autosaver:
            self._autosaver.cancel()
            self._autosaver = Autosaver(self.ticket, contract, recorder, self._notices)
            self._failed_tick = None
            if is_due:
                self._autosaver.mark_due()

    def resume_own_copy(self) -> SuspendedContract | None:
        """Take over and return the ticket's suspended copy, unless another process plays it."""
        if self._lock.acquire() and (
            own_copy := suspended.load_suspended(self.ticket.id, self._notices)
        ):
            self.resume(own_copy, self._lock)
            return own_copy
        return None

    def resume(self, suspended_contract: SuspendedContract, lock: ContractLock) -> None:
        """Take over the recording file of `suspended_contract`, and the `lock` held to read it."""
        self._lock, self._recorded_first_tick = lock, suspended_contract.recording.first_tick
        if suspended_contract.recorded_as:
            self.recording_path = (
                get_user_data_directory() / "recordings" / suspended_contract.recorded_as
            )

    def get_recording(self, contract: Contract, recorder: Recorder) -> Recording:
        """Return the recording so far. It is rebuilt only if the contract has changed."""
        revision = _get_revision(contract, recorder)
        if not self._cached_recording or self._cached_recording[0] != revision:
            self._cached_recording = revision, recorder.build_recording(contract)
        return self._cached_recording[1]

    def save_recording(self, contract: Contract, recorder: Recorder) -> str:
        """Write the recording and prune old ones. Returns a message with the path or the error."""
        if recorder.first_tick > self._recorded_first_tick:
            # A guest has not received the history, which only the existing file holds.
            self.recording_path = None
        path = self.recording_path or build_timestamped_path("recordings", self._recording_suffix)
        revision = _get_revision(contract, recorder)
        if self._written_recording != (revision, path):
            try:
                self.get_recording(contract, recorder).write(path)
            except BadInput as error:
                return _("The recording could not be kept: {error}", error=error)
            self.recording_path, self._written_recording = path, (revision, path)
            self._recorded_first_tick = recorder.first_tick
            with suppress(BadInput):  # with an unknown limit, nothing is deleted
                recordings.prune_recordings(read_recording_limit(), path)
        return _("The recording is in {path}", path=path)

    def update(self) -> None:
        """Start an autosave if one is due, and do one frame's part of it."""
        if autosaver := self._autosaver:
            if autosaver.is_due and self._acquire_lock():
                self._start_autosave(autosaver)
            autosaver.update()

    def record_active_exception(self) -> None:
        """Examine the exception being handled, if any.

        One that was raised inside a tick or an action leaves the world partly updated, so
        `suspend` then stores the last keyframe instead, until a later tick has run. The same
        holds for a call from a signal handler that has interrupted a tick.
        """
        error = sys.exception()
        frames = [
            *traceback.walk_tb(error.__traceback__ if error else None),
            *traceback.walk_stack(None),
        ]
        receivers = (frame.f_locals.get("self") for frame, _line in frames)
        if self._autosaver and any(
            isinstance(receiver, Contract | World) for receiver in receivers
        ):
            self._failed_tick = self._autosaver.contract.tick

    def suspend(self) -> bool:
        """Store the contract so that it can be continued. On failure, a notice says why."""
        if not (autosaver := self._autosaver):
            return False
        contract, recorder = autosaver.contract, autosaver.recorder
        revision = _get_revision(contract, recorder)
        if revision == self._suspended_revision:
            return True
        autosaver.cancel()
        self._career.store.refresh()  # A full disk may have prevented writing the ticket.
        self.save_recording(contract, recorder)
        if not self._acquire_lock():
            return True  # The process that holds the lock stores the same contract.
        if contract.tick != self._failed_tick:
            is_saved = self._write_current_state(contract, recorder)
        else:
            self._start_autosave(autosaver)
            is_saved = autosaver.flush()
        if is_saved:
            self._suspended_revision = revision
        return is_saved

    def pay_out(self, world: World) -> Receipt | None:
        """Pay the finished contract, and return the receipt, or None if its ticket does not pay."""
        self._stop_autosaving()
        receipt = self._career.pay_out(self.ticket, world)
        # Keep the suspended copy until the pay is written, so that the contract can be finished
        # again after a crash.
        self._career.store.call_when_saved(self._delete_suspended_copy)
        return receipt if self.ticket.pays else None

    def abandon(self, world: World) -> None:
        """Close the ticket without pay, and delete the suspended copy."""
        self._stop_autosaving()
        self._career.abandon_contract(self.ticket, world)
        self._delete_suspended_copy()

    def close(self) -> None:
        """Pay or suspend a contract that is still open, then release its lock."""
        try:
            if self._autosaver and self._autosaver.contract.is_over:
                self.pay_out(self._autosaver.contract.world)
            elif self._autosaver and self._autosaver.contract.tick:
                self.suspend()
        finally:
            self._stop_autosaving()
            self._lock.release()

    def _acquire_lock(self) -> bool:
        """Acquire the contract's lock, and return whether this process may write its copy."""
        return self._lock.acquire() or not self.ticket.is_shared

    def _delete_suspended_copy(self) -> None:
        """Delete the suspended copy, unless another process is playing that shared contract."""
        if not self.ticket.is_shared:
            suspended.delete_suspended(self.ticket)
        elif self._lock.acquire():
            suspended.delete_suspended(self.ticket)
            self._lock.release()

    def _write_current_state(self, contract: Contract, recorder: Recorder) -> bool:
        """Write `contract` at its current tick as the suspended copy. Return True on success."""
        try:
            suspended_contract = SuspendedContract(
                ticket=self.ticket,
                save=Save.from_contract(contract),
                recording=self.get_recording(contract, recorder),
                recorded_as=self._get_recording_name(),
                snapshots=self._capture_photos()(),
            )
        except BadInput as error:
            self._notices.append(describe_write_error(error))
            return False
        return suspended.write_suspended(suspended_contract, self._notices)

    def _start_autosave(self, autosaver: Autosaver) -> None:
        """Retry any failed profile write, and start `autosaver`. The lock must be held."""
        if not self._career.store.is_saved:  # A full disk may have prevented writing the ticket.
            self._career.store.refresh()
        autosaver.start(self._get_recording_name(), self._capture_photos())

    def _stop_autosaving(self) -> None:
        """Cancel any autosave in progress, and disable autosaving and suspension."""
        if autosaver := self._autosaver:
            self._autosaver = None
            autosaver.cancel()

    def _get_recording_name(self) -> str | None:
        """Return the recording's file name, or None if it has no file yet."""
        return self.recording_path.name if self.recording_path else None


def _get_revision(contract: Contract, recorder: Recorder) -> _Revision:
    """Return a value that changes with each tick, action, load, rewind and prepended history."""
    return contract, recorder.first_tick, contract.tick, len(recorder.commands)
