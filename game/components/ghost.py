"""The ghost outside hunts: its types, config, state, manifestations and events."""

from dataclasses import dataclass, field
from itertools import combinations
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from game.components.id_types import EvidenceId, GhostId, ManifestationId, SoundId
from game.components.settings import Level, Positive, Range, SanityPoints
from game.engine.component import component
from game.engine.events import Event
from game.engine.geometry import Point
from game.engine.parts import Parts
from game.engine.rules import Data
from game.engine.text import _
from game.engine.world import Entity

Weights = dict[str, float]  # relative probabilities, by name
_RequiredEvidenceId = Annotated[EvidenceId, Field(min_length=1)]  # elsewhere, "" means none


class GhostType(Data):
    """An entry of `[ghosts]`: a type of ghost, defined by its evidence and traits."""

    name: str
    lore: str = ""
    evidence: tuple[_RequiredEvidenceId, ...]
    forced: tuple[_RequiredEvidenceId, ...] = ()  # evidence that the difficulty hides last
    fakes: tuple[_RequiredEvidenceId, ...] = ()  # always shown in addition, and never counted
    hunt_threshold: SanityPoints = 50.0  # the sanity below which it can hunt
    hunt_speed: Annotated[float, Field(gt=0, le=20)] = 1.7  # metres per second
    speeds_up: bool = True  # whether it accelerates while it sees its target
    female: bool = False  # whether it is always female
    traits: Parts = {}

    def list_evidence_sets(self, shown_count: int) -> list[frozenset[str]]:
        """Return each set of evidence, with fakes, that it can show if `shown_count` are shown."""
        shown_count = min(shown_count, len(self.evidence))
        return [
            frozenset((*shown, *self.fakes))
            for shown in combinations(self.evidence, shown_count)
            if len(set(shown) & set(self.forced)) == min(shown_count, len(self.forced))
        ]

    @model_validator(mode="after")
    def _validate_evidence(self) -> Self:
        """Require distinct `evidence` and `fakes`, and `forced` to be a subset of `evidence`."""
        if len({*self.evidence, *self.fakes}) < len(self.evidence) + len(self.fakes):
            raise ValueError(_("an evidence is listed twice"))
        if not set(self.forced) <= set(self.evidence):
            raise ValueError(_("each id in `forced` must also be in `evidence`"))
        return self


class GhostConfig(Data):
    """The `[ghost]` section. A deed is an action from `DEEDS` that the ghost can decide on.

    `most_active` is a data key that mods set, so its name is fixed.
    """

    center_height: float  # the height of the center of its interaction cube
    walk_speed: float  # metres per second, outside hunts
    shapes: int  # the number of ghost models
    rest: Range  # seconds between decisions
    solo_activity: float  # added to its activity when there is one investigator
    activity_divisor: dict[Level, Positive]  # the activity at which `most_active` is reached
    most_active: float  # the maximum chance that the activity roll passes
    active: Weights  # deed weights when the activity roll passes
    calm: Weights  # deed weights when it fails
    idling: tuple[str, ...]  # the deeds that share the probability which modifiers leave over
    special: dict[Level, Weights]  # deed weights within `special`, by `Difficulty.events`
    short_roam: float  # the radius of a short roam
    long_roam: Range  # the radius of a long roam
    long_roam_chance: dict[Level, float]
    longest_detour: float  # the maximum ratio of a roam's path length to its distance
    roam_tries: int  # the number of destinations sampled for one roam
    give_up: float  # the timeout of a walk, in seconds
    agitation_fade: float  # points per second
    shy: float  # the chance that a ghost is shy
    female_names: tuple[str, ...]
    male_names: tuple[str, ...]
    surnames: tuple[str, ...]


class ManifestationDefinition(Data):
    """An entry of `[manifestations]`: a way in which the ghost appears to an investigator."""

    name: str
    weight: float
    seconds: Range
    female_seconds: Range | None = None
    sound: SoundId = "manifest"
    sounds_every: float = 60.0  # seconds between repeats of `sound`
    mist: bool = False  # a mist approaches the target, and the ghost does not move
    walks: bool = False
    shuts_doors: bool = False
    lights: Literal["", "off", "red", "burst"] = ""
    unpowered: str = ""  # the manifestation that replaces it while the power is off
    must_be_looked_at: bool = False  # contact counts only while the target looks at it
    harmless: bool = False  # contact has no effect, and it continues if the target leaves


class ManifestationConfig(Data):
    """The `[manifestation]` section."""

    range: float  # within which the ghost selects a target
    looks: Weights  # the weight of each appearance
    appears_within: float  # the preferred distance from the target
    appearing: float  # seconds before it can move or make contact
    touch: float  # the contact distance
    cost: float  # the sanity that contact removes
    emf: int  # the EMF level at the ghost
    door_emf: int  # the EMF level at a door that it shuts


@component("ghost")
class Ghost:
    """The identity of the ghost. Its traits are other components on the same entity."""

    type: GhostId
    acts_as: GhostId  # the type whose behavior it currently has
    shape: int  # its model number, which is independent of its type
    shy: bool  # it answers the spirit box only for an investigator who is alone
    name: str = ""
    female: bool = False
    evidence: list[EvidenceId] = field(default_factory=list)  # the real evidence that it shows
    fakes: list[EvidenceId] = field(default_factory=list)


@component("agitation")
class Agitation:
    """Temporary bonuses to the ghost's activity, which decay over time."""

    points: dict[str, float] = field(default_factory=dict)  # by cause
    ignores_speech_until: float = 0.0


@component("confined")
class Confined:
    """Keeps the ghost in its favorite room, up to the time `until`."""

    until: float


@component("whisper_state")
class WhisperState:
    """The state of the ghost's whispers, which only a parabolic microphone detects."""

    seconds_until_next: float | None = None  # None until the next interval is drawn
    sound: str = ""
    remaining_seconds: float = 0.0  # of the current whisper
    heard_by: list[Entity] = field(default_factory=list)


@component("ghost_ai_state")
class GhostAiState:
    """The state of the ghost's decision cycle."""

    decision_timer: float = 0.0  # seconds until its next decision
    frozen: bool = False  # set by the lab: it neither decides nor moves
    last_action: str = ""


@component("path_follower")
class PathFollower:
    """The path that the ghost is following. An empty `path` means that it stands still."""

    path: list[Point] = field(default_factory=list)  # the remaining waypoints
    purpose: str = ""  # why it walks, such as "roam" or "chase"
    timeout_seconds: float = 0.0  # until it abandons the path
    goal: Point | None = None


@component("manifesting")
class Manifesting:
    """On the ghost during a manifestation."""

    target: Entity
    room: Entity
    kind: ManifestationId
    look: str  # a key of `ManifestationConfig.looks`
    left: float  # remaining seconds
    age: float = 0.0  # elapsed seconds
    sounds_at: float = 0.0  # the `age` at which it next makes its sound
    mist: Point | None = None  # the position of the mist, if it appears as one


@dataclass(frozen=True)
class TraitsChanged(Event, name="traits_changed"):
    """The ghost's trait components changed to match the type `acts_as`."""

    ghost: Entity
    acts_as: str


@dataclass(frozen=True)
class Decided(Event, name="decided"):
    """The ghost selected `deed`, a name in `DEEDS`."""

    deed: str


@dataclass(frozen=True)
class Arrived(Event, name="arrived"):
    """The ghost reached the end of a path that it followed for `purpose`."""

    purpose: str


@dataclass(frozen=True)
class PowerTried(Event, name="power_tried"):
    """The ghost attempted its special ability. Traits that have one handle this event."""

    ghost: Entity


@dataclass(frozen=True)
class Manifested(Event, name="manifested"):
    """A manifestation began, directed at the investigator `target`."""

    target: Entity
    kind: str
    look: str


@dataclass(frozen=True)
class Vanished(Event, name="vanished"):
    """A manifestation ended. `touched` is whether it made contact with its target."""

    touched: bool
