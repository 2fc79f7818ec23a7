"""The config, components and events of hunts."""

from dataclasses import dataclass

from game.components.settings import Level, LevelOrNone, Positive, Range
from game.engine.component import component
from game.engine.events import Event
from game.engine.rules import Data
from game.engine.world import Entity
from game.site.plan import MapSize


class HuntConfig(Data):
    """The `[hunt]` section."""

    chance: float  # of a hunt attempt per decision, while sanity is below the threshold
    desperate_chance: float  # replaces `chance` from `desperate_under` below the threshold
    desperate_under: float  # in sanity points
    cooldown: float  # minimum seconds between hunts
    seconds: dict[Level, dict[MapSize, float]]
    # seconds; with 0, a kill ends the hunt
    added_per_kill: dict[LevelOrNone, dict[MapSize, float]]
    top_rush: float  # the maximum of `Hunting.rush`
    rush_gain: float  # per second, while it sees its target
    rush_loss: float  # per second, once it has stopped chasing
    kill_range: float
    hears_voices: float  # the range at which it hears speech
    senses_electronics: float  # the range at which it detects active electronics
    disturbs: float  # the range at which it interferes with lights and electronics
    heartbeat: float  # the range at which an investigator hears a heartbeat
    heard_within: float  # the range of its footsteps and voice
    throw_chance: float  # per half second
    door_chance: float  # per second
    breaker_chance: float  # that the power fails when the hunt ends
    visible: tuple[Positive, Positive]  # seconds of the visible phase of a blink
    invisible: Range  # seconds of the invisible phase
    blink_cycle: Range  # limits on the sum of both phases
    stride: float  # the distance between footsteps
    voice_interval: Range  # seconds


@component("hunt_cooldown")
class HuntCooldown:
    """The times before which the ghost cannot attempt a hunt."""

    until: float = 0.0  # set by a hunt or a crucifix
    smudged_until: float = 0.0  # set by incense


@component("hunting")
class Hunting:
    """On the ghost during a hunt."""

    left: float  # remaining seconds
    grace: float  # remaining seconds before it starts to chase
    rush: float = 1.0  # the speed multiplier gained from line of sight
    prey: Entity | None = None  # the investigator in sight on the last tick
    blind: float = 0.0  # remaining seconds of blindness from incense
    blind_pace: float = 1.0  # the speed multiplier while it is blind


@component("hunt_appearance")
class HuntAppearance:
    """The current visibility and sound timers of a hunting ghost."""

    visible: bool = False
    blink_timer: float = 0.0  # seconds until `visible` toggles
    visible_seconds: float = 0.0  # the length of the latest visible phase
    distance_since_step: float = 0.0
    voice_timer: float = 0.0  # seconds until it next makes a sound
    blink_count: int = 0
    hidden_seconds: float = 0.0  # since it was last visible
    shape: int | None = None  # overrides `Ghost.shape`
    shows_breath: bool = False


@dataclass(frozen=True)
class HuntStarted(Event, name="hunt_started"):
    """A hunt began."""


@dataclass(frozen=True)
class HuntRolled(Event, name="hunt_rolled"):
    """The hunt that just began came from the ordinary hunt roll, made at this `sanity`."""

    ghost: Entity
    sanity: float


@dataclass(frozen=True)
class HuntWarded(Event, name="hunt_warded"):
    """A hunt attempt was prevented. `by` is the ward's name in `WARDS`."""

    by: str


@dataclass(frozen=True)
class HuntEnded(Event, name="hunt_ended"):
    """The hunt ended."""
