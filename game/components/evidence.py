"""Evidence, the traces that show it, and the journal that records it."""

from dataclasses import dataclass, field

from game.components.id_types import EvidenceId, GhostId, SoundId
from game.components.settings import Positive
from game.engine.component import component
from game.engine.events import Event
from game.engine.geometry import Point
from game.engine.rules import Data
from game.engine.world import Entity


class EvidenceDefinition(Data):
    """An entry of `[evidence]`."""

    name: str
    how: str = ""  # tells the player how to find it
    caption: str = ""  # shown when it is witnessed
    sound: SoundId = ""


class EvidenceConfig(Data):
    """The `[finding]` section."""

    witnessed_again_after: Positive  # minimum seconds between two reports of one evidence
    longest_glow: float  # seconds for which a fully charged print stays visible
    orb_speed: float  # metres per second
    orb_hop: float  # seconds between jumps of the orb to a new position
    dots_chance: float  # that a roam becomes a D.O.T.S. walk
    dots_seconds: float
    breath_under: float  # the temperature at or below which breath is visible
    reading_distance: float  # within which a display, a page or a print can be read


@component("ultraviolet_print")
class UltravioletPrint:
    """A handprint or footprint that ultraviolet light reveals."""

    remaining_seconds: float
    is_variant: bool = False  # an abnormal handprint, or the other foot
    glow_seconds: float = 0.0  # for which it stays visible without the light


@component("footprint")
class Footprint:
    """Marks an entity that exists only for its print, and is deleted when that expires."""


@component("salted_feet")
class SaltedFeet:
    """On a ghost that has stepped in salt, while it leaves footprints or is slowed."""

    remaining_steps: int
    last_step_position: Point
    speed_multiplier: float  # during a hunt, up to the time `slowed_until`
    slowed_until: float


@component("orb")
class Orb:
    """A ghost orb, which drifts in the favorite room."""

    degrees: float = 0.0  # its heading
    jump_timer: float = 0.0  # seconds until it jumps to a new position


@component("visible_in_dots")
class VisibleInDots:
    """On the ghost while a D.O.T.S. projector can reveal it."""

    remaining_seconds: float


@component("witnessed_evidence")
class WitnessedEvidence:
    """The time at which this investigator last reported each evidence."""

    times: dict[EvidenceId, float] = field(default_factory=dict)


@component("journal")
class Journal:
    """Evidence marks and a picked ghost type: the team's on `ROOT`, and one on each `Player`."""

    marks: dict[EvidenceId, bool] = field(default_factory=dict)  # True: found; False: ruled out
    pick: GhostId | None = None


@component("stopwatch")
class Stopwatch:
    """The start and stop times of a stopwatch: the team's on `ROOT`, and one on each `Player`."""

    started: float | None = None
    stopped: float | None = None


@component("ignition")
class Ignition:
    """Marks the truck's ignition, which ends the contract when it is used."""


@component("camera_desk")
class CameraDesk:
    """Marks the truck's desk, whose screens show the placed cameras."""


@dataclass(frozen=True)
class EvidenceSeen(Event, name="evidence_seen"):
    """The investigator `who` witnessed `evidence` at the position `at`."""

    who: Entity
    evidence: str
    at: Point


@dataclass(frozen=True)
class DotsBegan(Event, name="dots_began"):
    """The ghost became visible to D.O.T.S. projectors."""

    ghost: Entity
