"""The recording format: inputs to simulate a contract again, and tracks to show it without that."""

from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import Field, TypeAdapter, model_validator
from pydantic_core import from_json

from game.contract.event_log import LogEntry
from game.contract.migrations import migrate_recording_v1_to_v2
from game.contract.save import Save
from game.engine.clock import TICKS_PER_SECOND
from game.engine.component import get_stored_name
from game.engine.errors import add_error_context
from game.engine.files import ENCODING
from game.engine.ids import BASE
from game.engine.rules import Data
from game.engine.text import _
from game.storage.documents import Document

# Increase it when a release changes the outcome or the state hash of any recorded contract.
SIMULATION_VERSION = 2
POSE_INTERVAL_TICKS = 6
MAX_RECORDING_HOURS = 24
_SUMMARY_PREFIX_BYTES = 4096

Tick = Annotated[int, Field(ge=0)]


class RecordedCommand(NamedTuple):
    """An action or a lab command as a script `line`, executed after `tick` had run."""

    tick: Tick
    line: str


class Pose(NamedTuple):
    """One sample of the track of an investigator or the ghost. The ghost's `sanity` is None."""

    x: float
    y: float
    floor: int
    degrees: float
    sanity: float | None
    state: str  # "", "dead", "hunting" or "manifesting"


class SanitySample(NamedTuple):
    """The cumulative sanity change at `tick`, by investigator name and then by cause."""

    tick: Tick
    by_cause: dict[str, dict[str, float]]


class RecordingSummary(Data):
    """The overview of a recording. It is first in the file, so a listing reads only a prefix."""

    place: str  # the map's name
    difficulty: str
    ghost: str
    seconds: Annotated[float, Field(ge=0, le=1e9)]
    outcome: Literal["right", "wrong", "undecided", "unfinished"]

    @classmethod
    def read_from_prefix(cls, path: Path) -> Self | None:
        """Return the summary at the start of the recording file `path`, or None on any error."""
        try:
            with path.open("rb") as stream:
                prefix = stream.read(_SUMMARY_PREFIX_BYTES).decode(ENCODING, "ignore")
            return cls.model_validate(from_json(prefix, allow_partial=True)["summary"])
        except OSError, ValueError, LookupError, TypeError:
            return None  # `Recording.read` reports the cause


class Recording(Document):
    """A stored contract: its initial save, its commands, and the results that they produced."""

    MAX_MEGABYTES = 64
    MIGRATIONS = (migrate_recording_v1_to_v2,)

    format: str = "coldspot-recording"
    version: int = 2
    summary: RecordingSummary | None = None
    simulation_version: Annotated[int, Field(ge=1)]  # the lowest version that ran any part
    start: Save
    first_tick: Tick
    last_tick: Tick
    steps: list[RecordedCommand]
    events: list[LogEntry]
    hashes: list[tuple[Tick, str]]  # one a second
    last_hash: str
    tracks: dict[str, Annotated[list[Pose], Field(min_length=1)]]  # by entity name
    sanity: list[SanitySample] = []  # one a second

    def get_initial_components(self, component_type: type) -> dict[int, dict[str, Any]]:
        """Return the raw fields of each base `component_type` in the initial save, by entity.

        This needs no `Rules`, so it works for a recording made under other rules.
        """
        with add_error_context(component_type.__name__):
            rows = self.start.world.get(f"{BASE}:{get_stored_name(component_type)}", [])
            return dict(TypeAdapter(list[tuple[int, dict[str, Any]]]).validate_python(rows))

    @model_validator(mode="after")
    def _validate_timeline(self) -> Self:
        """Require ascending ticks, a duration within the limit, and a time on each event."""
        ticks = [self.first_tick, *(command.tick for command in self.steps), self.last_tick]
        if ticks != sorted(ticks):
            raise ValueError(_("its steps are out of order"))
        if self.last_tick - self.first_tick > MAX_RECORDING_HOURS * 3600 * TICKS_PER_SECOND:
            raise ValueError(_("longer than the limit of {hours} hours", hours=MAX_RECORDING_HOURS))
        if not all(isinstance(entry.get("t"), int | float) for entry in self.events):
            raise ValueError(_("an event has no time"))
        return self
