"""The parts of specific tools, and their events. assets/data/gear.toml composes gear from them."""

from dataclasses import dataclass, field

from game.components.light import Color
from game.components.settings import Positive, Range
from game.engine.component import component
from game.engine.events import Event
from game.engine.geometry import Point
from game.engine.rules import Data
from game.engine.world import Entity


class ToolConfig(Data):
    """The `[tools]` section."""

    answers: dict[str, tuple[str, ...]]  # of the spirit box, by topic
    answer_seconds: float  # for which an answer is displayed
    answers_near_within: float  # the distance below which the ghost says that it is near
    auto_ask: float  # seconds between automatic questions
    breathes_within: float  # the range of the breathing answer
    whisper_interval: Range  # seconds
    whisper_seconds: float
    strike_seconds: float  # the fuel used to light something
    flame_first_timer: float  # seconds until the first attempt to blow out a flame
    flame_timer: Range  # seconds between later attempts
    blow_out_range: float
    blow_out_chance: float
    incense_block: float  # seconds for which incense prevents hunts
    incense_blind: float  # seconds for which it blinds a hunting ghost
    incense_agitation: Range  # the activity points that it adds
    crucifix_emf: int  # the EMF level at a burning crucifix
    salt_touch: float  # the distance at which the ghost steps in salt
    footprints: int  # the number that it leaves afterwards
    footprint_spacing: float
    line_width: float  # of a sensor's line coverage
    motion_seconds: Positive  # for which a motion sensor stays triggered
    sensor_loudness: Range  # of one sound: at the edge of the range, and at the sensor
    sensor_loudest: float  # the maximum reading of a sound sensor


@component("beam")
class Beam:
    """The part of gear that emits a cone of light."""

    range: float
    cone: float  # degrees
    color: Color
    strength: float = 1.0  # the current fraction of `range`
    sweep: float = 0.0  # degrees that it oscillates to each side once placed


@component("glowstick")
class Glowstick:
    """The part of a light that dims until it is shaken again."""

    seconds: float  # at full strength
    dimmed: float  # `Beam.strength` afterwards
    remaining_seconds: float = 0.0


@component("ultraviolet")
class Ultraviolet:
    """The part of gear whose beam reveals prints."""

    charge_seconds: Positive  # of exposure for a print's maximum afterglow


@component("emf_sensor")
class EmfSensor:
    """The part of an EMF reader."""

    range: float
    needle: bool = False  # it has an analog display
    locates: bool = False  # it shows the distance and direction of the source
    source: Point | None = None  # the position of the strongest source in range
    interference_level: int = 0  # displayed instead of the real level, unless 0


@component("thermometer")
class Thermometer:
    """The part of gear that measures the air temperature."""

    error: float  # the maximum by which a reading is too warm
    period: float  # seconds between readings
    glide: float = 1.0  # the interpolation factor from the last reading to a new one
    reading_timer: float = 0.0  # seconds until the next reading


@component("medicine")
class Medicine:
    """The part of sanity medication."""

    seconds: Positive  # over which a dose takes effect
    free_sprint: bool = False  # sprinting uses no stamina meanwhile


@component("lens")
class Lens:
    """The part of a video camera."""

    range: float
    cone: float  # the field of view
    grain: float  # the image noise when the ghost interferes


@component("book")
class Book:
    """The part of a ghost writing book."""

    range: float
    chance: float  # that an interaction within `range` becomes writing


@component("spirit_box")
class SpiritBox:
    """The part of a spirit box."""

    range: float
    chance: float  # of an answer when all its conditions hold
    auto: bool = False  # it asks questions automatically
    next_question_time: float = 0.0
    answer: str = ""
    shown_until: float = 0.0  # the time until which `answer` is displayed


@component("projector")
class Projector:
    """The part of a D.O.T.S. projector."""


@component("crucifix")
class Crucifix:
    """The part of gear that prevents a hunt within `range`, at the cost of one charge."""

    range: float
    charges: int
    holy: bool = False  # while unused, it also prevents a cursed hunt
    burn_count: int = 0


@component("incense")
class Incense:
    """The part of an incense stick, which delays hunts and blinds a hunting ghost."""

    range: float
    seconds: float  # the remaining burn time
    pace: float = 1.0  # the speed multiplier of the blinded ghost
    burning: bool = False
    spent: bool = False  # it has affected the ghost, which it does only once


@component("flame")
class Flame:
    """The part of gear that burns."""

    fuel: float | None = None  # remaining seconds; None is unlimited
    portion: float = 0.0  # the fuel of one match; 0 if fuel is used continuously
    rainproof: bool = False
    lit: bool = False
    extinguish_at_fuel: float = 0.0  # the fuel level at which it goes out
    blow_out_timer: float | None = None  # seconds until the ghost may blow it out


@component("igniter")
class Igniter:
    """The part of gear that lights other gear."""


@component("shelter")
class Shelter:
    """The part of a flame that reduces the sanity drain within `range`."""

    range: float
    protection: float  # the fraction of the drain that it prevents


@component("salt")
class Salt:
    """The part of a salt container."""

    charges: int
    length: float = 0.0  # of the poured line; 0 pours a pile
    pace: float = 1.0  # the speed multiplier of a hunting ghost that steps in it
    seconds: float = 0.0  # for which `pace` applies


@component("poured_salt")
class PouredSalt:
    """A pile or line of salt on the floor, with the values of the `Salt` that poured it."""

    length: float
    speed_multiplier: float
    slowdown_seconds: float
    trodden: bool = False


@component("microphone")
class Microphone:
    """The part of a parabolic microphone."""

    range: Positive
    cone: float
    shows_loudness: bool = False
    shows_direction: bool = False
    other_floors: bool = False  # it also detects sounds on other floors
    loudness: float = 0.0  # of recent sounds, from 0 to 1
    source: Point | None = None  # the position of the last sound


@component("coverage")
class Coverage:
    """The part with the selectable detection areas of a sensor."""

    # (range, cone); a cone of 0 is a line
    modes: list[tuple[Positive, float]] = field(default_factory=list)
    mode: int = 0  # the index of the selected mode


@component("motion_sensor")
class MotionSensor:
    """The part of a motion sensor."""

    beeps: bool = False
    senses_people: bool = True
    tripped_until: float = 0.0  # the time until which it stays triggered


@component("sound_sensor")
class SoundSensor:
    """The part of a sound sensor."""

    accumulated_loudness: float = 0.0  # during the current second


@dataclass(frozen=True)
class Answered(Event, name="answered"):
    """The investigator `who` heard the ghost's voice through `item`."""

    who: Entity
    item: Entity
    answer: str


@dataclass(frozen=True)
class Overheard(Event, name="overheard"):
    """A sound at the position `at` that only the investigator `who` hears."""

    who: Entity
    sound: str
    at: Point


@dataclass(frozen=True)
class Swallowed(Event, name="swallowed"):
    """The investigator `who` took sanity medication."""

    who: Entity


@dataclass(frozen=True)
class Smudged(Event, name="smudged"):
    """Incense reached the ghost. `hunting` and `chasing` describe its state at that moment."""

    ghost: Entity
    hunting: bool
    chasing: bool


@dataclass(frozen=True)
class BlownOut(Event, name="blown_out"):
    """The ghost extinguished the item `flame`."""

    flame: Entity


@dataclass(frozen=True)
class SaltTrodden(Event, name="salt_trodden"):
    """The ghost stepped in the poured `salt`."""

    salt: Entity


@dataclass(frozen=True)
class MotionSensed(Event, name="motion_sensed"):
    """The ghost or investigator `body` triggered the motion sensor `sensor`."""

    sensor: Entity
    body: Entity
