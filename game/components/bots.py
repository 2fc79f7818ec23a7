"""Bots, the computer-controlled teammates: their config, plans and shared knowledge."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from game.components.id_types import EvidenceId, GearId, GhostId, SoundId
from game.components.settings import Positive
from game.engine.component import component
from game.engine.events import Event
from game.engine.geometry import Point
from game.engine.ids import refers_to
from game.engine.rules import Data
from game.engine.world import Entity
from game.site.plan import MapSize


class BotConfig(Data):
    """The `[bots]` section.

    `patience` and `most_lights` are data keys that mods set, so their names are fixed.
    """

    sure: float  # the probability of one evidence set at which they name the ghost
    overlooked: float  # the minimum chance of missing evidence, after any number of attempts
    worth_testing: float  # the probability above which they still search for an evidence
    patience: dict[MapSize, float]  # the timeout, in seconds, after which they guess
    misleading: tuple[SoundId, ...]  # sounds that do not indicate the favorite room
    clue_fade: float  # the fraction of a room's score that decays per second
    reading_life: float  # seconds for which a temperature reading is used
    reading_seconds: float  # spent in a room before a temperature reading counts
    chill_noise: float  # the thermometer error that they allow for, in degrees
    room_found: float  # the score at which a room is taken as the favorite room
    room_lost: float  # the score below which that room is abandoned
    quiet_after: Positive  # seconds without a sound, after which they leave the room empty
    quiet_seconds: float  # for which they then stay out
    truck_penalty: float  # seconds of priority that a search loses if its tool is in the truck
    dose_under: float  # the sanity below which they take medication
    most_lights: int  # the maximum number of lights that they keep on
    follow_within: float
    flee_within: float


class EvidenceSearch(Data):
    """An entry of `[searches]`: how bots look for one evidence. The default sweeps the room."""

    way: Annotated[str, refers_to("ways")] = "sweep"  # the search strategy
    miss: Annotated[float, Field(gt=0, lt=1)] = 0.85  # the chance that one attempt misses it
    fresh: float = 0.0  # seconds for which a sound is worth following
    under: float | None = None  # degrees; an attempt in a warmer room does not count


@dataclass(slots=True)
class Step:
    """One step of a bot's plan. The meaning of its arguments depends on `do`."""

    do: Annotated[str, refers_to("bot_steps")]  # the step's name in `STEPS`
    at: Point | None = None  # the target position
    what: str = ""  # a text argument, such as a gear id or an action
    thing: Entity | None = None  # the target entity
    seconds: float = 0.0


@component("bot")
class Bot:
    """Marks an investigator as computer-controlled, and holds its plan and private memory."""

    job: str = ""  # the name in `JOBS` that produced `plan`
    plan: list[Step] = field(default_factory=list)  # the current step is first
    step_began: float | None = None  # the time at which the current step started
    idling: bool = False  # whether a sound may interrupt the plan
    order: str = ""  # the player's current order, or ""
    ordered_by: Entity | None = None
    ordered_at: Point | None = None  # the player's position when giving the order
    ordered_facing: float = 0.0
    ordered_tool: GearId = ""
    path: list[Point] = field(default_factory=list)  # the remaining waypoints
    whole_path: bool = False  # whether `path` reaches the goal, or is only its next segment
    # a recent time and position, to detect being stuck
    last_progress: tuple[float, Point] | None = None
    stumbles: int = 0  # the number of times that it was stuck during this step
    sanity: float = 0.0  # its own estimate, between readings of the monitor
    room: str | None = None
    entered: float = 0.0  # the time at which it entered `room`
    carried: list[Entity] = field(default_factory=list)
    # the time and position of the last sighting in this hunt
    ghost_seen: tuple[float, Point] | None = None


@dataclass(slots=True)
class HeardSound:
    """A noise that a bot heard."""

    at: Point  # an estimate, unless the source was in sight
    time: float
    # the evidence ids for which it has been investigated
    followed_for: list[str] = field(default_factory=list)


@component("bot_blackboard")
class BotBlackboard:
    """A singleton with the knowledge that all bots share."""

    is_power_on: bool
    room: str | None = None  # the presumed favorite room
    room_selected_at: float = 0.0
    # from sounds and evidence, by room name
    room_scores: dict[str, float] = field(default_factory=dict)
    # (time, degrees), by room name
    temperature_readings: dict[str, tuple[float, float]] = field(default_factory=dict)
    visit_times: dict[str, float] = field(default_factory=dict)  # by room name
    sounds: list[HeardSound] = field(default_factory=list)
    last_sound_time: float = 0.0
    found: list[EvidenceId] = field(default_factory=list)
    journal_marks: dict[EvidenceId, bool] = field(default_factory=dict)  # as last read
    # of failed searches, by evidence id
    attempt_counts: dict[str, int] = field(default_factory=dict)
    attempt_times: dict[str, float] = field(default_factory=dict)
    # still worth searching for
    unresolved_evidence: list[EvidenceId] = field(default_factory=list)
    best_guess: GhostId | None = None
    is_confident: bool = False  # one evidence set has reached `BotConfig.sure`
    # where the bots put down their own gear
    dropped_gear: dict[Entity, Point] = field(default_factory=dict)
    deployed_gear: list[Entity] = field(default_factory=list)  # the dropped gear that is in use
    bot_switches: list[Entity] = field(default_factory=list)  # switches that a bot turned on
    # switches that a player operated last
    player_switches: list[Entity] = field(default_factory=list)
    # blocked closets, and spots without the breaker
    excluded_locations: list[str] = field(default_factory=list)
    switch_failure_counts: dict[Entity, int] = field(default_factory=dict)  # consecutive
    is_breaker_broken: bool = False
    breaker: Entity | None = None  # None until its position is known
    start_time: float | None = None  # when the first exit was opened
    hunt_count: int = 0
    last_pathfinding_time: float = -1.0  # limits pathfinding to once per tick


@dataclass(frozen=True)
class CalledOut(Event, name="called_out"):
    """The bot `who` reported `topic` on the radio."""

    who: Entity
    topic: str
    subject: str = ""  # a room's name, or the id of an evidence, a ghost or a tool
