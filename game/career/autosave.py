"""Periodic writing of a contract's suspended copy, without delaying a frame.

Serializing on a thread would hold the GIL, so the main thread encodes a small part in each frame,
and the thread only compresses and writes. The saved state is the recorder's latest keyframe, which
is already serialized and is immutable.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass, field
from pathlib import Path

from pydantic_core import from_json, to_json

from game.career.career import Ticket
from game.career.json_chunks import encode_object, encode_value
from game.career.suspended import (
    SuspendedContractDocument,
    get_suspended_path,
    write_suspended_json,
)
from game.contract.checksum import compute_digest, compute_save_checksum
from game.contract.contract import Contract
from game.contract.save import Save
from game.engine.clock import TICKS_PER_SECOND
from game.engine.errors import BadInput
from game.engine.ids import BASE, get_id_owner
from game.engine.snapshot import Snapshot, hash_bytes
from game.session.recorder import Recorder
from game.storage.document_store import describe_write_error

# With the time that encoding and writing take, a killed process loses under 30 s.
AUTOSAVE_INTERVAL_TICKS = 20 * TICKS_PER_SECOND
BYTES_PER_FRAME = 64_000
_CHANGING_SAVE_FIELDS = {"mod_ids", "checksum", "world"}

# A thread-safe function that returns `SuspendedContract.snapshots`.
type PhotoEncoder = Callable[[], dict[int, str]]


@dataclass
class _EncodingJob:
    """An autosave in progress: the JSON chunks encoded so far, and those that remain."""

    # The JSON of a `SuspendedContract`, without its snapshots.
    remaining_chunks: Iterator[bytes]
    encode_photos: PhotoEncoder
    chunks: list[bytes] = field(default_factory=list)


class Autosaver:
    """Writes `contract`, which must not be rewound, to the suspended file of `ticket`."""

    def __init__(
        self, ticket: Ticket, contract: Contract, recorder: Recorder, notices: list[str]
    ) -> None:
        self.contract, self.recorder = contract, recorder
        self._ticket, self._notices, self._path = ticket, notices, get_suspended_path(ticket.id)
        recording = recorder.build_recording(contract)
        changing_fields = set(recorder.collect_changing_fields(contract, recorder.keyframes[-1]))
        self._recording_base = recording.model_dump_json(exclude=changing_fields).encode()
        self._save_base = recording.start.model_dump_json(exclude=_CHANGING_SAVE_FIELDS).encode()
        self._save_digests = {
            name: compute_digest(value) for name, value in from_json(self._save_base).items()
        }
        self._document_base = (
            SuspendedContractDocument().model_dump_json(exclude={"contract"}).encode()
        )
        self._saved_tick = contract.tick
        self._job: _EncodingJob | None = None
        self._pending_write: Future[None] | None = None
        self._has_write_failed = False

    @property
    def is_due(self) -> bool:
        """Whether a keyframe exists in a new autosave interval, and no autosave is in progress."""
        keyframe_tick = self.recorder.keyframes[-1].tick
        return (
            keyframe_tick // AUTOSAVE_INTERVAL_TICKS > self._saved_tick // AUTOSAVE_INTERVAL_TICKS
            # The frame that serializes a keyframe has no time budget left.
            and self.contract.tick > keyframe_tick
            and self._job is None
            and self._pending_write is None
        )

    def mark_due(self) -> None:
        """Make the latest keyframe due for an autosave, without waiting for the next interval."""
        self._saved_tick = -1

    def start(self, recording_name: str | None, encode_photos: PhotoEncoder) -> None:
        """Begin to save the latest keyframe. `update` or `flush` does the work."""
        keyframe = self.recorder.keyframes[-1]
        fields = self.recorder.collect_changing_fields(self.contract, keyframe)
        members = {
            "save": self._encode_save(keyframe.snapshot),
            "recording": encode_object(
                {name: encode_value(value) for name, value in fields.items()}, self._recording_base
            ),
        }
        base = to_json({"ticket": self._ticket, "recorded_as": recording_name})
        self._job = _EncodingJob(encode_object(members, base), encode_photos)
        self._saved_tick = keyframe.tick

    def update(self) -> None:
        """Encode up to `BYTES_PER_FRAME`, and hand a complete document to the writer thread."""
        if self._pending_write and self._pending_write.done():
            self._wait_for_write()
        if not (job := self._job):
            return
        byte_count = 0
        for chunk in job.remaining_chunks:
            job.chunks.append(chunk)
            byte_count += len(chunk)
            if not chunk or byte_count >= BYTES_PER_FRAME:
                return
        executor = ThreadPoolExecutor(1, "autosave")
        self._job = None
        # The context carries the active translator, for the thread's error messages.
        self._pending_write = executor.submit(
            copy_context().run, _write_job, self._path, self._document_base, job
        )
        executor.shutdown(wait=False)

    def flush(self) -> bool:
        """Complete the autosave in progress, and return whether the last write succeeded."""
        while self._job:
            self.update()
        self._wait_for_write()
        return not self._has_write_failed

    def cancel(self) -> None:
        """Drop the autosave in progress. After this returns, nothing is written until `start`."""
        self._job = None
        self._wait_for_write()

    def _wait_for_write(self) -> None:
        """Wait for the writer thread, and add a notice on the first of consecutive failures."""
        pending_write, self._pending_write = self._pending_write, None
        if pending_write is None:
            return
        try:
            pending_write.result()
        except BadInput as error:
            if not self._has_write_failed:  # a notice interrupts play, so it is not repeated
                self._notices.append(describe_write_error(error))
            self._has_write_failed = True
        else:
            self._has_write_failed = False

    def _encode_save(self, snapshot: Snapshot) -> Iterator[bytes]:
        """Yield the chunks of the `Save` of `snapshot`. An empty chunk ends the frame's work."""
        yield b""  # the current frame has copied the photos
        mod_names = self.contract.world.rules.mods.keys() - {BASE}
        mod_snapshot = Snapshot(
            {
                key: value
                for key, value in snapshot.columns.items()
                if get_id_owner(key) in mod_names
            }
        )
        # Only the mods' columns are parsed. They hold the `mod_ids`, and may hold JSON that a
        # reader would write differently when it verifies the checksum, such as duplicate keys.
        mod_columns = from_json(mod_snapshot.build_json())
        rewritten_columns = Snapshot.from_parsed_columns(mod_columns).columns
        world_json = Snapshot({**snapshot.columns, **rewritten_columns}).build_json()
        digests = self._save_digests | {"world": hash_bytes(world_json)}
        members = {
            "mod_ids": [to_json(Save.from_columns(self.contract, mod_columns).mod_ids)],
            "checksum": [to_json(compute_save_checksum({}, digests))],
            "world": [world_json],
        }
        yield from encode_object(members, self._save_base)


def _write_job(path: Path, document_base: bytes, job: _EncodingJob) -> None:
    """Encode the photos of `job`, then write the document to `path` and to its backup."""
    *open_contract, closing_brace = job.chunks
    contract = [*open_contract, b',"snapshots":', to_json(job.encode_photos()), closing_brace]
    write_suspended_json(path, b"".join(encode_object({"contract": contract}, document_base)))
