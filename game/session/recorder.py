"""Records a contract as it is played, for replay and rewind."""

from typing import Any, NamedTuple

from game.components.ghost import Ghost, Manifesting
from game.components.hunt import Hunting
from game.components.investigator import Alive
from game.components.room import Occupant
from game.components.sanity import Sanity
from game.components.spatial import Facing, Name, Position
from game.contract.contract import Contract
from game.contract.event_log import LogEntry
from game.contract.recording import (
    POSE_INTERVAL_TICKS,
    SIMULATION_VERSION,
    Pose,
    RecordedCommand,
    Recording,
    RecordingSummary,
    SanitySample,
)
from game.contract.save import Save
from game.engine.clock import TICKS_PER_SECOND
from game.engine.errors import BadInput, add_error_context
from game.engine.snapshot import Snapshot, WorldSerializer
from game.engine.text import _
from game.engine.world import Entity, World
from game.systems.evidence.journal import get_seat_result
from game.systems.investigator.seats import FIRST_SEAT
from game.systems.queries import the_ghost

_KEYFRAME_INTERVAL_TICKS = 10 * TICKS_PER_SECOND
_MAX_KEYFRAMES = 120


class Keyframe(NamedTuple):
    """A serialized world to rewind to, with the lengths of the recorder's lists at its `tick`."""

    tick: int
    snapshot: Snapshot
    command_count: int
    event_count: int
    hash_count: int
    pose_count: int

    @property
    def serialized_world(self) -> bytes:
        """The JSON of `snapshot`."""
        return self.snapshot.build_json()


class Recorder:
    """Collects the commands, events, hashes, poses and keyframes of a contract."""

    def __init__(self, contract: Contract, is_from_start: bool, seat: int = FIRST_SEAT) -> None:
        self.seat = seat  # the number of the seat whose verdict the summary gives
        self.is_from_start = is_from_start  # the contract began with `start`, not from a save
        self.simulation_version = SIMULATION_VERSION
        self.commands: list[RecordedCommand] = []
        self.events: list[LogEntry] = []
        self.hashes: list[tuple[int, str]] = []
        self.tracks: dict[str, list[Pose]] = {}
        self.sanity_samples = [_sample_sanity(contract.world)]
        self.keyframes: list[Keyframe] = []
        self._pose_count, self._last_tick = 0, contract.tick
        self._serializer = WorldSerializer()
        self._record_poses(contract.world)
        self._add_keyframe(contract.tick, self._serializer.take_snapshot(contract.world))

    def resume_recording(self, recording: Recording) -> None:
        """Continue `recording`, which must end at the tick where this recorder was just created."""
        current_keyframe = self.keyframes[0]
        self.simulation_version = min(recording.simulation_version, SIMULATION_VERSION)
        self.commands, self.events = list(recording.steps), list(recording.events)
        self.hashes = list(recording.hashes)
        # The last sample is an extra one, taken at the end.
        self.sanity_samples = recording.sanity[:-1]
        self.tracks = {name: list(track) for name, track in recording.tracks.items()}
        self._pose_count = max(map(len, self.tracks.values()), default=0)
        self.keyframes = [_build_initial_keyframe(recording)]
        self._add_keyframe(current_keyframe.tick, current_keyframe.snapshot)

    def prepend_recording(self, recording: Recording) -> None:
        """Insert `recording` before what this recorder holds, so that it starts where that does.

        Raises `BadInput`, and changes nothing, unless `recording` ends in the first keyframe's
        state. Later poses are resampled to the earlier start, with an error under one interval.
        """
        first_keyframe = self.keyframes[0]
        expected_end = first_keyframe.tick, first_keyframe.snapshot.compute_hash()
        if (recording.last_tick, recording.last_hash) != expected_end:
            raise BadInput(_("the recording does not end where this one begins"))

        def count_poses(tick: int) -> int:
            """Return the number of poses from the start of `recording` to `tick`."""
            return (tick - recording.first_tick) // POSE_INTERVAL_TICKS + 1

        earlier_count, self._pose_count = (
            count_poses(first_keyframe.tick),
            count_poses(self._last_tick),
        )
        for name in recording.tracks | self.tracks:
            later_poses = self.tracks.pop(name, [])
            earlier_poses = _resize_track(
                recording.tracks.get(name) or later_poses[:1], earlier_count
            )
            self.tracks[name] = _resize_track(earlier_poses + later_poses[1:], self._pose_count)
        self.keyframes = [
            _build_initial_keyframe(recording),
            *(
                keyframe._replace(
                    command_count=keyframe.command_count + len(recording.steps),
                    event_count=keyframe.event_count + len(recording.events),
                    hash_count=keyframe.hash_count + len(recording.hashes),
                    pose_count=count_poses(keyframe.tick),
                )
                for keyframe in self.keyframes
            ),
        ]
        self.commands[:0], self.events[:0] = recording.steps, recording.events
        self.hashes[:0] = recording.hashes
        # The last sample of `recording` and the first of this recorder are extra ones.
        self.sanity_samples[:1] = recording.sanity[:-1] or self.sanity_samples[:1]
        self.simulation_version = min(recording.simulation_version, self.simulation_version)

    @property
    def first_tick(self) -> int:
        """The tick at which the recording starts."""
        return self.keyframes[0].tick

    def record_tick(self, world: World) -> None:
        """Record the poses, hash, sanity sample and keyframe that are due at the current tick."""
        tick = self._last_tick = world.clock.tick
        if (tick - self.keyframes[0].tick) % POSE_INTERVAL_TICKS == 0:
            self._record_poses(world)
        if tick % TICKS_PER_SECOND == 0:
            snapshot = self._serializer.take_snapshot(world)
            self.hashes.append((tick, snapshot.compute_hash()))
            self.sanity_samples.append(_sample_sanity(world))
            if tick % _KEYFRAME_INTERVAL_TICKS == 0:
                self._add_keyframe(tick, snapshot)

    def truncate_to_tick(self, tick: int) -> tuple[Keyframe, list[RecordedCommand]]:
        """Discard everything after the last keyframe at or before `tick`.

        Returns that keyframe, and the commands to replay from it to reach `tick`.
        """
        self.keyframes[1:] = [keyframe for keyframe in self.keyframes[1:] if keyframe.tick <= tick]
        keyframe = self.keyframes[-1]
        commands = [
            command for command in self.commands[keyframe.command_count :] if command.tick <= tick
        ]
        del self.commands[keyframe.command_count :], self.events[keyframe.event_count :]
        del self.hashes[keyframe.hash_count :]
        self.sanity_samples = [
            sample for sample in self.sanity_samples if sample.tick <= keyframe.tick
        ]
        self._pose_count, self._last_tick = keyframe.pose_count, keyframe.tick
        for track in self.tracks.values():
            del track[keyframe.pose_count :]
        return keyframe, commands

    def build_initial_save(self, contract: Contract) -> Save:
        """Return a save of `contract` as it was at the first keyframe."""
        return Save.from_contract(contract, self.keyframes[0].serialized_world)

    def build_recording(self, contract: Contract) -> Recording:
        """Return the recording of `contract` up to its current tick."""
        world = contract.world
        with add_error_context(_("the recording")):
            end = self._build_keyframe(contract.tick, self._serializer.take_snapshot(world))
            fields = self.collect_changing_fields(contract, end)
            fields["summary"] = fields["summary"].copy_with(outcome=_get_outcome(world, self.seat))
            fields["sanity"][-1] = _sample_sanity(world)
            return Recording(
                simulation_version=self.simulation_version,
                start=self.build_initial_save(contract),
                first_tick=self.first_tick,
                **fields,
            )

    def collect_changing_fields(self, contract: Contract, end: Keyframe) -> dict[str, Any]:
        """Return copies of the `Recording` fields that change in play, as they were at `end`.

        The outcome is "unfinished", and the additional last sanity sample repeats the one before.
        """
        world = contract.world
        sanity_samples = [sample for sample in self.sanity_samples if sample.tick <= end.tick]
        return {
            "summary": RecordingSummary(
                place=contract.site.plan.name,
                difficulty=contract.settings.difficulty,
                ghost=world.get(the_ghost(world), Ghost).type,
                seconds=round((end.tick - self.first_tick) / TICKS_PER_SECOND, 1),
                outcome="unfinished",
            ),
            "last_tick": end.tick,
            "steps": self.commands[: end.command_count],
            "events": self.events[: end.event_count],
            "hashes": self.hashes[: end.hash_count],
            "last_hash": end.snapshot.compute_hash(),
            "tracks": {name: track[: end.pose_count] for name, track in self.tracks.items()},
            "sanity": [*sanity_samples, *(sanity_samples[-1:] or [_sample_sanity(world)])],
        }

    def _build_keyframe(self, tick: int, snapshot: Snapshot) -> Keyframe:
        """Return a keyframe with the current lengths of the recorder's lists."""
        lengths = (len(self.commands), len(self.events), len(self.hashes), self._pose_count)
        return Keyframe(tick, snapshot, *lengths)

    def _add_keyframe(self, tick: int, snapshot: Snapshot) -> None:
        """Append a keyframe. Past `_MAX_KEYFRAMES`, drop every second one of the older half."""
        self.keyframes.append(self._build_keyframe(tick, snapshot))
        if len(self.keyframes) > _MAX_KEYFRAMES:
            del self.keyframes[1 : _MAX_KEYFRAMES // 2 : 2]

    def _record_poses(self, world: World) -> None:
        """Append the current pose of each investigator, and of the ghost, to its track."""
        self._pose_count += 1
        for entity, (name, position, facing, _occupant) in world.query(
            Name, Position, Facing, Occupant
        ):
            sanity = world.find(entity, Sanity)
            pose = Pose(
                round(position.x, 2),
                round(position.y, 2),
                position.floor,
                round(facing.degrees),
                round(sanity.value, 1) if sanity else None,
                _get_pose_state(world, entity),
            )
            self.tracks.setdefault(name.text, []).append(pose)


def _build_initial_keyframe(recording: Recording) -> Keyframe:
    """Return the keyframe of the initial save of `recording`."""
    snapshot = Snapshot.from_parsed_columns(recording.start.world)
    return Keyframe(recording.first_tick, snapshot, 0, 0, 0, 1)


def _resize_track(poses: list[Pose], pose_count: int) -> list[Pose]:
    """Return `poses` truncated to `pose_count`, or padded to it with its last pose."""
    return poses[:pose_count] + poses[-1:] * (pose_count - len(poses))


def _sample_sanity(world: World) -> SanitySample:
    """Return each investigator's cumulative sanity change by cause, at the current tick."""
    by_cause = {
        name.text: {cause: round(total, 1) for cause, total in sanity.by_cause.items()}
        for _investigator, (name, sanity) in world.query(Name, Sanity)
    }
    return SanitySample(world.clock.tick, by_cause)


def _get_outcome(world: World, seat: int) -> str:
    """Return the `RecordingSummary.outcome` of the contract in `world` for the number `seat`."""
    if not (result := get_seat_result(world, seat)):
        return "unfinished"
    if not result.verdict:
        return "undecided"
    return "right" if result.correct else "wrong"


def _get_pose_state(world: World, entity: Entity) -> str:
    """Return the `Pose.state` of `entity`, which is an investigator or the ghost."""
    if world.has(entity, Sanity):
        return "" if world.has(entity, Alive) else "dead"
    if world.has(entity, Hunting):
        return "hunting"
    return "manifesting" if world.has(entity, Manifesting) else ""
